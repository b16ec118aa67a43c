//! Floating-point arithmetic.

use super::integer_folds::or_constants;
use super::matching::{input_of, inputs_of_both, sides};
use super::{ELEMENTWISE, FASTMATH_ATTR, NNAN, NSZ, formulas};
use crate::common::bulk::Bulk;
use crate::common::elementwise::{fold_constants, is_float};
use crate::common::formula::Formula;
use crate::common::kernel::Kernel;
use crate::common::leeway::Leeway;
use crate::prelude::*;

pub static FLOAT_UNARY: OpDef = ELEMENTWISE
    .operands(&[one("operand", &FLOAT_LIKE)])
    .results(&[one("result", &FLOAT_LIKE)])
    .attrs(&[FASTMATH_ATTR])
    .traits(Traits::SAME_TYPE)
    .ties(&[Tie::Same(&["operand", "result"])])
    .format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)");
pub static FLOAT_BINARY: OpDef = FLOAT_UNARY
    .operands(&[one("lhs", &FLOAT_LIKE), one("rhs", &FLOAT_LIKE)])
    .ties(&[Tie::Same(&["lhs", "result"])])
    .format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)");
static COMMUTATIVE: OpDef = FLOAT_BINARY.traits(Traits::COMMUTATIVE);

static NEGATE: Kernel = Kernel::Float(Float::neg).with_terms(Formula::Unary(formulas::negate_float));
static FLOAT_ADD: Kernel = Kernel::Loose(Leeway::Sum, &Kernel::Floats(Float::add));
static FLOAT_SUB: Kernel = Kernel::Loose(Leeway::Difference, &Kernel::Floats(Float::sub));
static FLOAT_MUL: Kernel = Kernel::Loose(Leeway::Product, &Kernel::Floats(Float::mul));
static FLOAT_DIV: Kernel = Kernel::Loose(Leeway::Rounded, &Kernel::Floats(Float::div));
static MAXIMUM: Kernel = Kernel::Floats(Float::maximum);
static MINIMUM: Kernel = Kernel::Floats(Float::minimum);
static MAX_NUMBER: Kernel = Kernel::Loose(Leeway::EitherZero, &Kernel::Floats(Float::maxnum));
static MIN_NUMBER: Kernel = Kernel::Loose(Leeway::EitherZero, &Kernel::Floats(Float::minnum));

const EXTREME: &str = "Computes constants, and decides for equal operands or against the infinity that always loses.";
const EXTREME_NUMBER: &str = "Computes constants, and decides for equal operands or against a NaN.";
const BOTH_NEGATED: &str = "Drops the negation of both operands.";

ops! {
    NEGF = FLOAT_UNARY.named("arith.negf", "Flips the sign of a float.")
        .interfaces(&[&NEGATE])
        .fold("Computes constants, and cancels two negations.", |rw, op| {
            or_constants(input_of(rw, rw.operand(op, 0), &NEGF), rw, op)
        });
    ADDF = COMMUTATIVE.named("arith.addf", "Adds floats.")
        .interfaces(&[&FLOAT_ADD, &Bulk::Add])
        .fold("Computes constants, and simplifies x + -0.0.", |rw, op| fold(rw, op, Float::is_negative_zero));
    SUBF = FLOAT_BINARY.named("arith.subf", "Subtracts floats.")
        .interfaces(&[&FLOAT_SUB, &Bulk::Sub])
        .fold("Computes constants, and simplifies x - 0.0.", |rw, op| fold(rw, op, Float::is_positive_zero));
    MULF = COMMUTATIVE.named("arith.mulf", "Multiplies floats.")
        .interfaces(&[&FLOAT_MUL, &Bulk::Mul])
        .fold("Computes constants, and simplifies x * 1.0 and, under nnan and nsz, x * 0.0.", fold_product)
        .patterns(&[Pattern::new("MulFOfNegF", BOTH_NEGATED, drop_negations)]);
    DIVF = FLOAT_BINARY.named("arith.divf", "Divides floats.")
        .interfaces(&[&FLOAT_DIV, &Bulk::Div])
        .fold("Computes constants, and simplifies x / 1.0.", |rw, op| fold(rw, op, Float::is_one))
        .patterns(&[Pattern::new("DivFOfNegF", BOTH_NEGATED, drop_negations)]);
    REMF = FLOAT_BINARY.named("arith.remf", "Gives the remainder of a float division, with the dividend's sign.")
        .interfaces(&[&Kernel::Floats(|a, b| a.fmod(b).0)])
        .fold("Computes constants.", fold_constants);
    MAXIMUMF = COMMUTATIVE.named("arith.maximumf", "Gives the greater float, or NaN if either is one.")
        .interfaces(&[&MAXIMUM, &Bulk::Max])
        .fold(EXTREME, |rw, op| fold_extreme(rw, op, |x| x.is_infinite() && x.is_negative()));
    MINIMUMF = COMMUTATIVE.named("arith.minimumf", "Gives the lesser float, or NaN if either is one.")
        .interfaces(&[&MINIMUM, &Bulk::Min])
        .fold(EXTREME, |rw, op| fold_extreme(rw, op, |x| x.is_infinite() && !x.is_negative()));
    MAXNUMF = COMMUTATIVE.named("arith.maxnumf", "Gives the greater float, passing over a NaN.")
        .interfaces(&[&MAX_NUMBER, &Bulk::Max])
        .fold(EXTREME_NUMBER, |rw, op| fold_extreme(rw, op, Float::is_nan));
    MINNUMF = COMMUTATIVE.named("arith.minnumf", "Gives the lesser float, passing over a NaN.")
        .interfaces(&[&MIN_NUMBER, &Bulk::Min])
        .fold(EXTREME_NUMBER, |rw, op| fold_extreme(rw, op, Float::is_nan));
}

fn fold(rw: &mut Rewriter, op: Op, is_neutral: fn(Float) -> bool) -> Option<Folded> {
    let (lhs, rhs) = sides(rw, op);
    or_constants(is_float(rw, rhs, is_neutral).then_some(lhs), rw, op)
}

fn fold_product(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let rhs = rw.operand(op, 1);
    let allows_zero = rw.case(op, "fastmath") & (NNAN | NSZ) == NNAN | NSZ;
    if allows_zero && is_float(rw, rhs, Float::is_zero) { Some(rhs.into()) } else { fold(rw, op, Float::is_one) }
}

fn fold_extreme(rw: &mut Rewriter, op: Op, always_loses: fn(Float) -> bool) -> Option<Folded> {
    let (lhs, rhs) = sides(rw, op);
    if lhs == rhs { Some(rhs.into()) } else { fold(rw, op, always_loses) }
}

fn drop_negations(rw: &mut Rewriter, op: Op) -> Match {
    let inputs = inputs_of_both(rw, op, &NEGF)?;
    rw.fuse_locations(op, &rw.operands(op));
    rw.replace_with(op, rw.def(op).draft().operands(inputs).attr("fastmath", rw.attr(op, "fastmath")));
    Ok(())
}
