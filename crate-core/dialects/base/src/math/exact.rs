//! The float ops whose results are the same on every host: signs, rounding and classification.

use crease_engine::ir::number::Rounding;
use smallvec::smallvec;

use super::COMPUTES;
use super::elementary::FOLDED_ON_HOST;
use crate::arith::{FLOAT_BINARY, FLOAT_UNARY};
use crate::common::elementwise::fold_constants;
use crate::common::kernel::{Kernel, float_operands, truth};
use crate::common::leeway::Leeway;
use crate::prelude::*;

static UNARY: OpDef = FLOAT_UNARY.fold(COMPUTES, fold_constants);
static CLASSIFICATION: OpDef = FLOAT_UNARY
    .without(Traits::SAME_TYPE)
    .results(&[one("result", &BOOL_LIKE)])
    .ties(&[Tie::derived("result", "operand", bool_like)])
    .format("$operand attr-dict `:` type($operand)")
    .fold("Decides scalar and splat constants.", |rw, op| {
        rw.operand_constant(op, 0)?.as_uniform().and_then(|_| fold_constants(rw, op))
    });

ops! {
    ABSF = UNARY.named("math.absf", "Clears the sign of a float.").interfaces(&[&Kernel::Float(Float::abs)]);
    COPYSIGN = FLOAT_BINARY.named("math.copysign", "Gives the first float the sign of the second.")
        .interfaces(&[&Kernel::Floats(Float::copysign)])
        .fold(COMPUTES, fold_constants);
    CEIL = UNARY.named("math.ceil", "Rounds up to a whole number.")
        .interfaces(&[&Kernel::Float(|x| x.round_to_integral(Rounding::TowardPositive).0)]);
    FLOOR = UNARY.named("math.floor", "Rounds down to a whole number.")
        .interfaces(&[&Kernel::Float(|x| x.round_to_integral(Rounding::TowardNegative).0)]);
    ROUNDEVEN = UNARY.named("math.roundeven", "Rounds to the nearest whole number, and a half to the even one.")
        .interfaces(&[&Kernel::Float(|x| x.round_to_integral(Rounding::NearestEven).0)]);
    ROUND = FOLDED_ON_HOST.named("math.round", "Rounds to the nearest whole number, and a half away from zero.")
        .interfaces(&[&Kernel::Float(|x| x.round_to_integral(Rounding::NearestAway).0)]);
    TRUNC = FOLDED_ON_HOST.named("math.trunc", "Rounds toward zero to a whole number.")
        .interfaces(&[&Kernel::Float(|x| x.round_to_integral(Rounding::TowardZero).0)]);
    FMA = FLOAT_UNARY.named("math.fma", "Gives a * b + c, rounded once.")
        .operands(&[one("a", &FLOAT_LIKE), one("b", &FLOAT_LIKE), one("c", &FLOAT_LIKE)])
        .ties(&[Tie::Same(&["a", "result"])])
        .format("$a `,` $b `,` $c (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")
        .interfaces(&[&Kernel::Loose(Leeway::MultiplyAdd, &Kernel::General(|operands, _| {
            float_operands(operands).map(|[a, b, c]| smallvec![Scalar::Float(a.fma(b, c))])
        }))]);
    CLAMPF = FLOAT_UNARY.named("math.clampf", "Keeps a float between two bounds.")
        .operands(&[one("value", &FLOAT_LIKE), one("min", &FLOAT_LIKE), one("max", &FLOAT_LIKE)])
        .ties(&[Tie::Same(&["value", "result"])])
        .format("$value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict `:` type($result)")
        .interfaces(&[&Kernel::General(|operands, _| {
            float_operands(operands).map(|[x, min, max]| smallvec![Scalar::Float(x.minimum(max).maximum(min))])
        })]);
    ISFINITE = CLASSIFICATION.named("math.isfinite", "Tells whether a float is neither infinite nor NaN.")
        .interfaces(&[&Kernel::FromFloat(|x, _| Ok(truth(x.is_finite())))]);
    ISINF = CLASSIFICATION.named("math.isinf", "Tells whether a float is infinite.")
        .interfaces(&[&Kernel::FromFloat(|x, _| Ok(truth(x.is_infinite())))]);
    ISNAN = CLASSIFICATION.named("math.isnan", "Tells whether a float is NaN.")
        .interfaces(&[&Kernel::FromFloat(|x, _| Ok(truth(x.is_nan())))]);
    ISNORMAL = CLASSIFICATION.named("math.isnormal", "Tells whether a float is finite, and neither zero nor denormal.")
        .interfaces(&[&Kernel::FromFloat(|x, _| Ok(truth(x.is_normal())))]);
}
