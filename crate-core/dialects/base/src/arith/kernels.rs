//! What the integer ops mean. The index dialect shares these kernels.

use crease_engine::prove::Signedness::{Signed, Unsigned};
use crease_engine::prove::terms::Binary::{Add, Mul, Sub};
use smallvec::smallvec;

use super::{NSW, NUW, Predicate, formulas};
use crate::common::formula::Formula::{Binary, TwoResults, Unary};
use crate::common::kernel::{Computed, Fault, Kernel, Numbers, Site, int_operands, truth};
use crate::prelude::*;

/// An operation that also tells whether it overflowed.
pub(super) type Overflowing = fn(&Int, &Int) -> (Int, bool);

/// The overflow flags that a wrapping operation violates.
pub(super) fn violated_flags(a: &Int, b: &Int, flags: u64, [signed, unsigned]: [Overflowing; 2]) -> u64 {
    let violated = |flag: u64, compute: Overflowing| if flags & flag != 0 && compute(a, b).1 { flag } else { 0 };
    violated(NSW, signed) | violated(NUW, unsigned)
}

pub(super) const ADDITION: [Overflowing; 2] = [Int::sadd_overflow, Int::uadd_overflow];
pub(super) const SUBTRACTION: [Overflowing; 2] = [Int::ssub_overflow, Int::usub_overflow];
pub(super) const MULTIPLICATION: [Overflowing; 2] = [Int::smul_overflow, Int::umul_overflow];

pub(super) fn unless_poison<T>(result: T, is_poison: bool) -> Computed<T> {
    if is_poison { Err(Fault::Poison) } else { Ok(result) }
}

fn wrapping(result: Int, a: &Int, b: &Int, site: &Site, checks: [Overflowing; 2]) -> Computed<Int> {
    unless_poison(result, violated_flags(a, b, site.overflow, checks) != 0)
}

fn in_range((result, overflows): (Int, bool)) -> Option<Int> {
    (!overflows).then_some(result)
}

fn shift_left(a: &Int, b: &Int, site: &Site) -> Computed<Int> {
    let amount = b.shift_amount().ok_or(Fault::Poison)?;
    let result = a.shl(amount);
    let has = |flag: u64| site.overflow & flag != 0;
    let loses_bits = has(NSW) && result.ashr(amount) != *a || has(NUW) && result.lshr(amount) != *a;
    unless_poison(result, loses_bits)
}

fn shift_right(a: &Int, b: &Int, site: &Site, shift: fn(&Int, u32) -> Int) -> Computed<Int> {
    let amount = b.shift_amount().ok_or(Fault::Poison)?;
    unless_poison(shift(a, amount), site.is_exact && a.trailing_zeros() < amount)
}

fn wide_product(operands: &[Scalar], signed: bool) -> Computed<Numbers> {
    let [a, b] = int_operands(operands)?;
    Ok(smallvec![Scalar::Int(a.mul(b)), Scalar::Int(a.mul_high(b, signed))])
}

pub static ADD: Kernel = Kernel::PartialInts(|a, b, site| wrapping(a.add(b), a, b, site, ADDITION))
    .with_terms(Binary(|e, a, b| formulas::wrapping(e, Add, a, b)));
pub static SUB: Kernel = Kernel::PartialInts(|a, b, site| wrapping(a.sub(b), a, b, site, SUBTRACTION))
    .with_terms(Binary(|e, a, b| formulas::wrapping(e, Sub, a, b)));
pub static MUL: Kernel = Kernel::PartialInts(|a, b, site| wrapping(a.mul(b), a, b, site, MULTIPLICATION))
    .with_terms(Binary(|e, a, b| formulas::wrapping(e, Mul, a, b)));
pub static UNSIGNED_DIV: Kernel =
    Kernel::Division(Int::udiv).with_terms(Binary(|e, a, b| formulas::quotient(e, Unsigned, a, b)));
pub static SIGNED_DIV: Kernel = Kernel::Division(|a, b| in_range(a.sdiv_overflow(b)?))
    .with_terms(Binary(|e, a, b| formulas::quotient(e, Signed, a, b)));
pub static UNSIGNED_CEIL_DIV: Kernel =
    Kernel::Division(Int::udiv_ceil).with_terms(Binary(|e, a, b| formulas::ceiling(e, Unsigned, a, b)));
pub static SIGNED_CEIL_DIV: Kernel = Kernel::Division(|a, b| in_range(a.sdiv_ceil_overflow(b)?))
    .with_terms(Binary(|e, a, b| formulas::ceiling(e, Signed, a, b)));
pub static SIGNED_FLOOR_DIV: Kernel =
    Kernel::Division(|a, b| in_range(a.sdiv_floor_overflow(b)?)).with_terms(Binary(formulas::floor));
pub static UNSIGNED_REM: Kernel =
    Kernel::Division(Int::urem).with_terms(Binary(|e, a, b| formulas::remainder(e, Unsigned, a, b)));
pub static SIGNED_REM: Kernel =
    Kernel::Division(Int::srem).with_terms(Binary(|e, a, b| formulas::remainder(e, Signed, a, b)));
pub static AND: Kernel = Kernel::Ints(Int::and).with_terms(Binary(|e, a, b| e.and(a, b)));
pub static OR: Kernel = Kernel::Ints(Int::or).with_terms(Binary(|e, a, b| e.or(a, b)));
pub static XOR: Kernel = Kernel::Ints(Int::xor).with_terms(Binary(|e, a, b| e.xor(a, b)));
pub static SHL: Kernel = Kernel::PartialInts(shift_left).with_terms(Binary(formulas::shift_left));
pub static UNSIGNED_SHR: Kernel = Kernel::PartialInts(|a, b, site| shift_right(a, b, site, Int::lshr))
    .with_terms(Binary(|e, a, b| formulas::shift_right(e, Unsigned, a, b)));
pub static SIGNED_SHR: Kernel = Kernel::PartialInts(|a, b, site| shift_right(a, b, site, Int::ashr))
    .with_terms(Binary(|e, a, b| formulas::shift_right(e, Signed, a, b)));
pub static SIGNED_MAX: Kernel = Kernel::Ints(Int::smax).with_terms(Binary(|e, a, b| e.max(Signed, a, b)));
pub static UNSIGNED_MAX: Kernel = Kernel::Ints(Int::umax).with_terms(Binary(|e, a, b| e.max(Unsigned, a, b)));
pub static SIGNED_MIN: Kernel = Kernel::Ints(Int::smin).with_terms(Binary(|e, a, b| e.min(Signed, a, b)));
pub static UNSIGNED_MIN: Kernel = Kernel::Ints(Int::umin).with_terms(Binary(|e, a, b| e.min(Unsigned, a, b)));
pub static SIGNED_RESIZE: Kernel = Kernel::FromInt(|a, site| Ok(Scalar::Int(a.sext(site.width()?))))
    .with_terms(Unary(|e, a| e.resize(Signed, a, e.width)));
pub static UNSIGNED_RESIZE: Kernel = Kernel::FromInt(|a, site| Ok(Scalar::Int(a.zext(site.width()?))))
    .with_terms(Unary(|e, a| e.resize(Unsigned, a, e.width)));
pub static SIGNED_WIDE_MUL: Kernel = Kernel::General(|operands, _| wide_product(operands, true))
    .with_terms(TwoResults(|e, a, b| formulas::wide_product(e, Signed, a, b)));
pub static UNSIGNED_WIDE_MUL: Kernel = Kernel::General(|operands, _| wide_product(operands, false))
    .with_terms(TwoResults(|e, a, b| formulas::wide_product(e, Unsigned, a, b)));
pub static ADD_WITH_CARRY: Kernel = Kernel::General(|operands, _| {
    let [a, b] = int_operands(operands)?;
    let (sum, carries) = a.uadd_overflow(b);
    Ok(smallvec![Scalar::Int(sum), truth(carries)])
})
.with_terms(TwoResults(|e, a, b| formulas::checked(e, Add, Unsigned, a, b)));
pub static COMPARE: Kernel =
    Kernel::PartialInts(|a, b, site| Ok(Int::from_bool(Predicate::from_case(site.predicate).holds(a, b))))
        .with_terms(Binary(|e, a, b| formulas::compare(e, Predicate::from_case(e.site.predicate), a, b)));
