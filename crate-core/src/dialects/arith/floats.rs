//! Floating-point arithmetic.

use super::{ELEMENTWISE, FASTMATH_ATTR};
use crate::dialects::prelude::*;

pub static FLOAT_UNARY: OpDef = ELEMENTWISE
    .operands(&[one("operand", &FLOAT_LIKE)])
    .results(&[one("result", &FLOAT_LIKE)])
    .attrs(&[FASTMATH_ATTR])
    .traits(Traits::SAME_TYPE)
    .format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)");
pub static FLOAT_BINARY: OpDef = FLOAT_UNARY
    .operands(&[one("lhs", &FLOAT_LIKE), one("rhs", &FLOAT_LIKE)])
    .format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)");
static COMMUTATIVE: OpDef = FLOAT_BINARY.traits(Traits::COMMUTATIVE);

ops! {
    NEGF = FLOAT_UNARY.named("arith.negf", "Flips the sign of a float.");
    ADDF = COMMUTATIVE.named("arith.addf", "Adds floats.");
    SUBF = FLOAT_BINARY.named("arith.subf", "Subtracts floats.");
    MULF = COMMUTATIVE.named("arith.mulf", "Multiplies floats.");
    DIVF = FLOAT_BINARY.named("arith.divf", "Divides floats.");
    REMF = FLOAT_BINARY.named("arith.remf", "Gives the remainder of a float division, with the dividend's sign.");
    MAXIMUMF = COMMUTATIVE.named("arith.maximumf", "Gives the greater float, or NaN if either is one.");
    MINIMUMF = COMMUTATIVE.named("arith.minimumf", "Gives the lesser float, or NaN if either is one.");
    MAXNUMF = COMMUTATIVE.named("arith.maxnumf", "Gives the greater float, passing over a NaN.");
    MINNUMF = COMMUTATIVE.named("arith.minnumf", "Gives the lesser float, passing over a NaN.");
}
