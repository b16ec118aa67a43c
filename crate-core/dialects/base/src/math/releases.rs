//! How other releases write the math dialect.

use super::FMA;
use crate::arith::ROUNDING_ATTR;
use crate::prelude::*;

pub static SYNTAX: ReleaseSyntax = ReleaseSyntax {
    clauses: ClauseStyle::Calls,
    forms: &[Form::of(&[&FMA], Releases::TRUNK)
        .adds(&[ROUNDING_ATTR])
        .format("$a `,` $b `,` $c ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")],
    added_ops: &[
        AddedOps { lacked_by: Releases::UNTIL_20, names: &["math.erfc", "math.is*"] },
        AddedOps { lacked_by: Releases::UNTIL_21, names: &["math.clampf", "math.sincos"] },
    ],
    ..ReleaseSyntax::SAME
};
