//! The functions of libc that end a program.

use super::{Entry, entry};
use crate::run::flow::abort;

pub static ENTRIES: &[Entry] = &[entry("abort", ":", |_, _, _| Err(abort("the program aborts")))];
