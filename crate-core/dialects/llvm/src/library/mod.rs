//! The functions of libc, libm and MLIR's runtime that a program may declare and call, at any level of lowering.

mod libm;
mod memory;
mod memrefs;
mod printing;
mod process;
mod stdio;

use crease_base::prelude::*;
use crease_engine::eval::{Declaration, Routine};

use super::types;

static TABLES: &[&[Entry]] = &[memory::ENTRIES, printing::ENTRIES, process::ENTRIES, stdio::ENTRIES];

pub struct Entry {
    name: &'static str,
    /// The inputs, a colon, and any results, as in `ptr int: i32`. Each is a builtin type or one of these:
    /// `int` for any integer or `index`, `ptr` for a pointer, and a last input `...` for any others.
    signature: &'static str,
    routine: Routine,
}

pub const fn entry(name: &'static str, signature: &'static str, routine: Routine) -> Entry {
    Entry { name, signature, routine }
}

pub fn find(declaration: &Declaration) -> Option<Routine> {
    let mut entries = TABLES.iter().copied().flatten();
    let found = entries.find(|entry| entry.name == declaration.name && has_signature(declaration, entry.signature));
    found.map(|entry| entry.routine).or_else(|| libm::find(declaration)).or_else(|| memrefs::find(declaration))
}

fn has_signature(declaration: &Declaration, signature: &str) -> bool {
    let (inputs, results) = signature.split_once(':').unwrap_or((signature, ""));
    are_types(declaration.signature.inputs, inputs) && are_types(declaration.signature.results, results)
}

fn are_types(types: &[Type], words: &str) -> bool {
    let mut types = types.iter();
    for word in words.split_whitespace() {
        if word == "..." {
            return true;
        }
        if !types.next().is_some_and(|&ty| is_type(ty, word)) {
            return false;
        }
    }
    types.next().is_none()
}

fn is_type(ty: Type, word: &str) -> bool {
    match word {
        "int" => ty.is_int_or_index(),
        "ptr" => types::is_pointer(ty),
        _ => match ty.float_format() {
            Some(format) => format.name() == word,
            None => word.strip_prefix('i').and_then(|width| width.parse().ok()).is_some_and(|width| ty.is_i(width)),
        },
    }
}
