//! The functions of libc that end a program.

use crease_engine::eval::{Datum, Declaration, Evaluated, Machine};

use super::memory::numbers;
use super::{Entry, entry};
use crate::run::flow::abort;

pub static ENTRIES: &[Entry] = &[
    entry("abort", "", |_, _, _| Err(abort("the program aborts"))),
    entry("exit", "int", exit),
    entry("_exit", "int", exit),
    entry("_Exit", "int", exit),
];

fn exit(m: &mut Machine, declaration: &Declaration, arguments: &[Datum]) -> Evaluated {
    let [status] = numbers(arguments)?;
    m.note_call(declaration, arguments)?;
    Err(abort(&format!("the program exits with status {}", status as u8)))
}
