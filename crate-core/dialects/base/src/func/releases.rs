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
        Form::of(&[&CALL_INDIRECT], Releases::UNTIL_20).in_generic_syntax().undeclared(&["arg_attrs", "res_attrs"]),
        Form::of(&[&CALL], Releases::MLIR_20).in_generic_syntax().undeclared(&["arg_attrs", "res_attrs"]),
        Form::of(&[&CALL], Releases::MLIR_19).in_generic_syntax().undeclared(&["arg_attrs", "res_attrs", "no_inline"]),
        Form::of(&[&FUNC], Releases::MLIR_19).in_generic_syntax().undeclared(&["no_inline"]),
    ],
    hints: &[DLTI.name],
    ..ReleaseSyntax::SAME
};
