//! How other releases write the func dialect.

use super::FUNC;
use super::calls::{CALL, CALL_INDIRECT};
use crate::builtin::DLTI;
use crate::prelude::*;

pub static SYNTAX: ReleaseSyntax = ReleaseSyntax {
    clauses: ClauseStyle::PropertyList,
    forms: &[
        Form::of(&[&CALL_INDIRECT], Releases::TRUNK).clauses(ClauseStyle::Assignments),
        Form::of(&[&FUNC], Releases::TRUNK).adds(&[DLTI]),
        // MLIR 20 declares `no_inline`, but finds it among the discardable attributes too.
        Form::of(&[&CALL, &CALL_INDIRECT], Releases::UNTIL_20).in_generic_syntax().undeclared(&[
            "arg_attrs",
            "res_attrs",
            "no_inline",
        ]),
        Form::of(&[&FUNC], Releases::UNTIL_20).in_generic_syntax().undeclared(&["no_inline"]),
    ],
    hints: &[DLTI.name],
    ..ReleaseSyntax::SAME
};
