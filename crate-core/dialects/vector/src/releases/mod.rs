//! How other releases write the vector dialect.

use crease_base::arith::FASTMATH_ATTR;
use crease_base::prelude::*;

use crate::contract::CONTRACT;
use crate::memory::{LOAD, STORE};
use crate::reduction::MULTI_REDUCTION;

pub static SYNTAX: ReleaseSyntax = ReleaseSyntax {
    clauses: ClauseStyle::Assignments,
    forms: &[
        // No comma stands between these two clauses.
        Form::of(&[&LOAD], Releases::TRUNK).format(
            "$base `[` $indices `]` (`alignment` `=` $alignment^)? (`nontemporal` `=` $nontemporal^)? attr-dict \
             `:` type($base) `,` type($result)",
        ),
        Form::of(&[&STORE], Releases::TRUNK).format(
            "$valueToStore `,` $base `[` $indices `]` (`alignment` `=` $alignment^)? \
             (`nontemporal` `=` $nontemporal^)? attr-dict `:` type($base) `,` type($valueToStore)",
        ),
        Form::of(&[&CONTRACT], Releases::TRUNK).adds(&[FASTMATH_ATTR]),
        Form::of(&[&MULTI_REDUCTION], Releases::TRUNK).adds(&[FASTMATH_ATTR]).format(
            "$kind `,` $source `,` $acc (`fastmath` `` $fastmath^)? attr-dict $reduction_dims \
             `:` type($source) `to` type($dest)",
        ),
    ],
    newer_words: &["maximumnumf", "minimumnumf"],
    ..ReleaseSyntax::SAME
};
