//! How other releases write the cf dialect.

use super::COND_BR;
use crate::prelude::*;

pub static SYNTAX: ReleaseSyntax = ReleaseSyntax {
    forms: &[Form::of(&[&COND_BR], Releases::UNTIL_20).undeclared(&["branch_weights"]).format(
        "$condition `,` $trueDest (`(` $trueDestOperands^ `:` type($trueDestOperands) `)`)? `,` \
         $falseDest (`(` $falseDestOperands^ `:` type($falseDestOperands) `)`)? attr-dict",
    )],
    ..ReleaseSyntax::SAME
};
