//! How other releases write the math dialect.

use super::FMA;
use crate::arith::ROUNDING_ATTR;
use crate::prelude::*;

pub static SYNTAX: ReleaseSyntax = ReleaseSyntax {
    clauses: ClauseStyle::Calls,
    forms: &[Form::of(&[&FMA], Releases::TRUNK)
        .adds(&[ROUNDING_ATTR])
        .format("$a `,` $b `,` $c ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")],
    ..ReleaseSyntax::SAME
};
