//! How other releases write the arith dialect.

use super::{ADDF, DIVF, EXTUI, INDEX_CASTUI, MULF, ROUNDING_ATTR, SUBF, TRUNCI, UITOFP};
use crate::prelude::*;

pub static SYNTAX: ReleaseSyntax = ReleaseSyntax {
    forms: &[
        Form::of(&[&ADDF, &SUBF, &MULF, &DIVF], Releases::TRUNK)
            .adds(&[ROUNDING_ATTR])
            .format("$lhs `,` $rhs ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"),
        Form::of(&[&EXTUI, &UITOFP, &INDEX_CASTUI], Releases::TRUNK)
            .adds(&[attr("nonNeg", &UNIT_ATTR).optional()])
            .format("$in (`nneg` $nonNeg^)? attr-dict `:` type($in) `to` type($out)"),
        Form::of(&[&TRUNCI], Releases::UNTIL_20).in_generic_syntax().lacks(&["overflowFlags"]),
    ],
    added_ops: &[AddedOps { lacked_by: Releases::UNTIL_20, names: &["arith.scaling_*"] }],
    newer_ops: &[
        "arith.convertf",
        "arith.flush_denormals",
        "arith.maximumnumf",
        "arith.minimumnumf",
        "arith.subui_extended",
    ],
    ..ReleaseSyntax::SAME
};
