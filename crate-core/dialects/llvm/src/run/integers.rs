//! The kernels of the intrinsics on integers that arith and math have no op for.

use crease_base::arith;
use crease_base::arith::formulas::magnitude;
use crease_base::common::formula::Formula::{Binary, Ternary, TwoResults, Unary};
use crease_base::common::kernel::{Computed, Fault, Kernel, Numbers, Site, int_operands, truth};
use crease_base::math::formulas::{leading_zeros, trailing_zeros};
use crease_base::prelude::*;
use crease_engine::prove::Signedness::{Signed, Unsigned};
use crease_engine::prove::terms::Binary::{Add, Mul, Sub};

use crate::encode::formulas;

type Overflowing = fn(&Int, &Int) -> (Int, bool);

pub static ABS: Kernel = Kernel::PartialInts(|a, flag, _| unless_flagged(a.abs(), flag, a.is_signed_min()))
    .with_terms(Binary(|e, a, flag| formulas::unless_flagged(e, magnitude(e, a), flag, Int::signed_min)));
pub static LEADING_ZEROS: Kernel = Kernel::PartialInts(|a, flag, _| {
    unless_flagged(Int::from_u64(a.width(), a.leading_zeros().into()), flag, a.is_zero())
})
.with_terms(Binary(|e, a, flag| formulas::unless_flagged(e, leading_zeros(e, a), flag, Int::zero)));
pub static TRAILING_ZEROS: Kernel = Kernel::PartialInts(|a, flag, _| {
    unless_flagged(Int::from_u64(a.width(), a.trailing_zeros().into()), flag, a.is_zero())
})
.with_terms(Binary(|e, a, flag| formulas::unless_flagged(e, trailing_zeros(e, a), flag, Int::zero)));
pub static SIGNED_ORDER: Kernel = Kernel::PartialInts(|a, b, site| order(a.compare(b, true), site))
    .with_terms(Binary(|e, a, b| formulas::order(e, Signed, a, b)));
pub static UNSIGNED_ORDER: Kernel = Kernel::PartialInts(|a, b, site| order(a.compare(b, false), site))
    .with_terms(Binary(|e, a, b| formulas::order(e, Unsigned, a, b)));
pub static REVERSE_BITS: Kernel = Kernel::Int(|a| reversed(a, 1)).with_terms(Unary(|e, a| formulas::reversed(e, a, 1)));
pub static REVERSE_BYTES: Kernel =
    Kernel::Int(|a| reversed(a, 8)).with_terms(Unary(|e, a| formulas::reversed(e, a, 8)));
pub static FUNNEL_LEFT: Kernel =
    Kernel::General(|operands, _| funnel(operands, |shift, _| shift)).with_terms(Ternary(formulas::funnel_left));
pub static FUNNEL_RIGHT: Kernel = Kernel::General(|operands, _| funnel(operands, |shift, width| width - shift))
    .with_terms(Ternary(formulas::funnel_right));

pub static CHECKED_SADD: Kernel = Kernel::General(|operands, _| checked(operands, Int::sadd_overflow))
    .with_terms(TwoResults(|e, a, b| arith::formulas::checked(e, Add, Signed, a, b)));
pub static CHECKED_UADD: Kernel = Kernel::General(|operands, _| checked(operands, Int::uadd_overflow))
    .with_terms(TwoResults(|e, a, b| arith::formulas::checked(e, Add, Unsigned, a, b)));
pub static CHECKED_SSUB: Kernel = Kernel::General(|operands, _| checked(operands, Int::ssub_overflow))
    .with_terms(TwoResults(|e, a, b| arith::formulas::checked(e, Sub, Signed, a, b)));
pub static CHECKED_USUB: Kernel = Kernel::General(|operands, _| checked(operands, Int::usub_overflow))
    .with_terms(TwoResults(|e, a, b| arith::formulas::checked(e, Sub, Unsigned, a, b)));
pub static CHECKED_SMUL: Kernel = Kernel::General(|operands, _| checked(operands, Int::smul_overflow))
    .with_terms(TwoResults(|e, a, b| arith::formulas::checked(e, Mul, Signed, a, b)));
pub static CHECKED_UMUL: Kernel = Kernel::General(|operands, _| checked(operands, Int::umul_overflow))
    .with_terms(TwoResults(|e, a, b| arith::formulas::checked(e, Mul, Unsigned, a, b)));

pub static SATURATING_SADD: Kernel = Kernel::Ints(|a, b| saturated(a.sadd_overflow(b), signed_bound(a)))
    .with_terms(Binary(|e, a, b| formulas::saturating(e, Add, Signed, a, b)));
pub static SATURATING_UADD: Kernel = Kernel::Ints(|a, b| saturated(a.uadd_overflow(b), Int::all_ones(a.width())))
    .with_terms(Binary(|e, a, b| formulas::saturating(e, Add, Unsigned, a, b)));
pub static SATURATING_SSUB: Kernel = Kernel::Ints(|a, b| saturated(a.ssub_overflow(b), signed_bound(a)))
    .with_terms(Binary(|e, a, b| formulas::saturating(e, Sub, Signed, a, b)));
pub static SATURATING_USUB: Kernel = Kernel::Ints(|a, b| saturated(a.usub_overflow(b), Int::zero(a.width())))
    .with_terms(Binary(|e, a, b| formulas::saturating(e, Sub, Unsigned, a, b)));
pub static SATURATING_SSHL: Kernel = Kernel::PartialInts(|a, b, _| shifted(a, b, Int::ashr, signed_bound(a)))
    .with_terms(Binary(|e, a, b| formulas::saturating_shift(e, Signed, a, b)));
pub static SATURATING_USHL: Kernel = Kernel::PartialInts(|a, b, _| shifted(a, b, Int::lshr, Int::all_ones(a.width())))
    .with_terms(Binary(|e, a, b| formulas::saturating_shift(e, Unsigned, a, b)));

/// The flag makes the result poison in one edge case.
fn unless_flagged(result: Int, flag: &Int, is_edge_case: bool) -> Computed<Int> {
    if is_edge_case && !flag.is_zero() { Err(Fault::Poison) } else { Ok(result) }
}

fn order(order: std::cmp::Ordering, site: &Site) -> Computed<Int> {
    Ok(Int::new(site.width()?, order as i64))
}

/// Reverses the order of groups of so many bits.
fn reversed(number: &Int, group: u32) -> Int {
    let width = number.width();
    let part = |index: u32| number.lshr(index * group).trunc(group).zext(width);
    (0..width / group).fold(Int::zero(width), |result, index| result.shl(group).or(&part(index)))
}

/// `to_the_left` turns the shift, which is less than the width, into one to the left.
fn funnel(operands: &[Scalar], to_the_left: fn(u32, u32) -> u32) -> Computed<Numbers> {
    let [high, low, shift] = int_operands(operands)?;
    let width = high.width();
    let wide = shift.width().max(32);
    let shift = shift.zext(wide).urem(&Int::from_u64(wide, width.into())).ok_or(Fault::Unsupported)?;
    let shift = to_the_left(shift.to_u64() as u32, width);
    Ok(Numbers::from_elem(Scalar::Int(high.shl(shift).or(&low.lshr(width - shift))), 1))
}

fn checked(operands: &[Scalar], compute: Overflowing) -> Computed<Numbers> {
    let [a, b] = int_operands(operands)?;
    let (result, overflows) = compute(a, b);
    Ok([Scalar::Int(result), truth(overflows)].into())
}

/// A signed result can only overflow on the side where the first operand is.
fn signed_bound(first: &Int) -> Int {
    if first.is_negative() { Int::signed_min(first.width()) } else { Int::signed_max(first.width()) }
}

fn saturated((result, overflows): (Int, bool), bound: Int) -> Int {
    if overflows { bound } else { result }
}

fn shifted(number: &Int, shift: &Int, shift_back: fn(&Int, u32) -> Int, bound: Int) -> Computed<Int> {
    let shift = shift.shift_amount().ok_or(Fault::Poison)?;
    let result = number.shl(shift);
    Ok(if shift_back(&result, shift) == *number { result } else { bound })
}
