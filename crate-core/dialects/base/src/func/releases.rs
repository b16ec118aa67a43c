//! How other releases write the func dialect.

use super::FUNC;
use super::calls::CALL_INDIRECT;
use crate::builtin::DLTI;
use crate::prelude::*;

pub static SYNTAX: ReleaseSyntax = ReleaseSyntax {
    clauses: ClauseStyle::PropertyList,
    forms: &[
        Form::of(&[&CALL_INDIRECT], Releases::TRUNK).clauses(ClauseStyle::Assignments),
        Form::of(&[&FUNC], Releases::TRUNK).adds(&[DLTI]),
    ],
    hints: &[DLTI.name],
    ..ReleaseSyntax::SAME
};
