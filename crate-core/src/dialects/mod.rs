//! Everything that Crease knows about particular ops, a folder for each dialect.

use crate::define::Dialect;

pub static DIALECTS: &[&Dialect] = &[];
