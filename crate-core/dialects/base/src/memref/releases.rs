//! How other releases write the memref dialect.

use super::access::{LOAD, NONTEMPORAL, STORE};
use super::allocation::ALIGNMENT;
use crate::prelude::*;

/// It promises that the memory never changes, so a program that keeps the promise computes the same without it.
const INVARIANT: AttrDef = attr("invariant", &BOOL_ATTR).default(|| Attr::bool(false)).assumed();

pub static SYNTAX: ReleaseSyntax = ReleaseSyntax {
    clauses: ClauseStyle::Assignments,
    forms: &[
        Form::of(&[&LOAD], Releases::TRUNK).clauses(ClauseStyle::Calls).adds(&[ALIGNMENT, NONTEMPORAL, INVARIANT]),
        Form::of(&[&STORE], Releases::TRUNK).clauses(ClauseStyle::Calls).adds(&[ALIGNMENT, NONTEMPORAL]),
    ],
    hints: &[INVARIANT.name],
    ..ReleaseSyntax::SAME
};
