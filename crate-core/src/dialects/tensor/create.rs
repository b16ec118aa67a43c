//! Ops that make a tensor from sizes and scalars.

use crate::dialects::common::mixed;
use crate::dialects::prelude::*;

ops! {
    EMPTY = OpDef::new("tensor.empty", "Gives a tensor of some shape, with unspecified contents.")
        .operands(&[variadic("dynamicSizes", &INDEX)])
        .results(&[one("result", &RANKED_TENSOR)])
        .pure()
        .format("`(` $dynamicSizes `)` attr-dict `:` type($result)");
}

pub fn empty(sizes: &[Mixed], element: Type) -> Draft {
    EMPTY.draft().group(&mixed::dynamics(sizes)).result(Type::tensor(&mixed::statics(sizes), element))
}
