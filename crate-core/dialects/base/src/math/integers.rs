//! The integer ops of math.

use crease_engine::limits::FOLDED_POWER_WIDTH;

use super::{COMPUTES, formulas};
use crate::arith::INT_BINARY;
use crate::arith::formulas::magnitude;
use crate::common::elementwise::{constant_operands, fold_constants};
use crate::common::formula::Formula::{Binary, Unary};
use crate::common::kernel::{Computed, Fault, Kernel, Site};
use crate::prelude::*;

static UNARY: OpDef = INT_BINARY
    .operands(&[one("operand", &INT_OR_INDEX_LIKE)])
    .ties(&[Tie::Same(&["operand", "result"])])
    .format("$operand attr-dict `:` type($result)")
    .fold(COMPUTES, fold_constants);

static MAGNITUDE: Kernel = Kernel::Int(Int::abs).with_terms(Unary(|e, a| magnitude(e, a)));
static LEADING_ZEROS: Kernel = Kernel::Int(|a| Int::from_u64(a.width(), a.leading_zeros().into()))
    .with_terms(Unary(|e, a| formulas::leading_zeros(e, a)));
static TRAILING_ZEROS: Kernel = Kernel::Int(|a| Int::from_u64(a.width(), a.trailing_zeros().into()))
    .with_terms(Unary(|e, a| formulas::trailing_zeros(e, a)));
static SET_BITS: Kernel =
    Kernel::Int(|a| Int::from_u64(a.width(), a.popcount().into())).with_terms(Unary(|e, a| formulas::set_bits(e, a)));
static POWER: Kernel = Kernel::PartialInts(power).with_terms(Binary(formulas::power));

ops! {
    ABSI = UNARY.named("math.absi", "Gives the magnitude of a signed integer.").interfaces(&[&MAGNITUDE]);
    CTLZ = UNARY.named("math.ctlz", "Counts the zeros above the highest set bit.").interfaces(&[&LEADING_ZEROS]);
    CTTZ = UNARY.named("math.cttz", "Counts the zeros below the lowest set bit.").interfaces(&[&TRAILING_ZEROS]);
    CTPOP = UNARY.named("math.ctpop", "Counts the set bits.").interfaces(&[&SET_BITS]);
    IPOWI = INT_BINARY.named("math.ipowi", "Raises a signed integer to a signed power.")
        .interfaces(&[&POWER])
        .fold(COMPUTES, fold_power);
}

fn fold_power(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let folded = fold_constants(rw, op);
    let is_too_wide = rw.result_type(op).element().width() > Some(FOLDED_POWER_WIDTH);
    if folded.is_none() && is_too_wide && constant_operands(rw, op).is_some() {
        rw.past_limit(Limit::IntWidth(FOLDED_POWER_WIDTH));
    }
    folded
}

/// A negative power is a quotient, rounded toward zero.
fn power(base: &Int, exponent: &Int, _: &Site) -> Computed<Int> {
    let one = Int::one(base.width());
    match exponent.is_negative() {
        true if base.is_zero() => Err(Fault::Undefined("zero is raised to a negative power")),
        true if base.abs() != one => Ok(Int::zero(base.width())),
        true => Ok(if exponent.bit(0) { base.clone() } else { one }),
        false if base.width() > FOLDED_POWER_WIDTH => Err(Fault::Unsupported),
        false => Ok((0..exponent.active_bits()).rev().fold(one, |result, bit| {
            if exponent.bit(bit) { result.mul(&result).mul(base) } else { result.mul(&result) }
        })),
    }
}
