//! What the integer ops mean. The index dialect shares these kernels.

use smallvec::smallvec;

use super::{NSW, NUW};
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

pub static ADD: Kernel = Kernel::PartialInts(|a, b, site| wrapping(a.add(b), a, b, site, ADDITION));
pub static SUB: Kernel = Kernel::PartialInts(|a, b, site| wrapping(a.sub(b), a, b, site, SUBTRACTION));
pub static MUL: Kernel = Kernel::PartialInts(|a, b, site| wrapping(a.mul(b), a, b, site, MULTIPLICATION));
pub static UNSIGNED_DIV: Kernel = Kernel::Division(Int::udiv);
pub static SIGNED_DIV: Kernel = Kernel::Division(|a, b| in_range(a.sdiv_overflow(b)?));
pub static UNSIGNED_CEIL_DIV: Kernel = Kernel::Division(Int::udiv_ceil);
pub static SIGNED_CEIL_DIV: Kernel = Kernel::Division(|a, b| in_range(a.sdiv_ceil_overflow(b)?));
pub static SIGNED_FLOOR_DIV: Kernel = Kernel::Division(|a, b| in_range(a.sdiv_floor_overflow(b)?));
pub static UNSIGNED_REM: Kernel = Kernel::Division(Int::urem);
pub static SIGNED_REM: Kernel = Kernel::Division(Int::srem);
pub static AND: Kernel = Kernel::Ints(Int::and);
pub static OR: Kernel = Kernel::Ints(Int::or);
pub static XOR: Kernel = Kernel::Ints(Int::xor);
pub static SHL: Kernel = Kernel::PartialInts(shift_left);
pub static UNSIGNED_SHR: Kernel = Kernel::PartialInts(|a, b, site| shift_right(a, b, site, Int::lshr));
pub static SIGNED_SHR: Kernel = Kernel::PartialInts(|a, b, site| shift_right(a, b, site, Int::ashr));
pub static SIGNED_MAX: Kernel = Kernel::Ints(Int::smax);
pub static UNSIGNED_MAX: Kernel = Kernel::Ints(Int::umax);
pub static SIGNED_MIN: Kernel = Kernel::Ints(Int::smin);
pub static UNSIGNED_MIN: Kernel = Kernel::Ints(Int::umin);
pub static SIGNED_RESIZE: Kernel = Kernel::FromInt(|a, site| Ok(Scalar::Int(a.sext(site.width()?))));
pub static UNSIGNED_RESIZE: Kernel = Kernel::FromInt(|a, site| Ok(Scalar::Int(a.zext(site.width()?))));
pub static SIGNED_WIDE_MUL: Kernel = Kernel::General(|operands, _| wide_product(operands, true));
pub static UNSIGNED_WIDE_MUL: Kernel = Kernel::General(|operands, _| wide_product(operands, false));
pub static ADD_WITH_CARRY: Kernel = Kernel::General(|operands, _| {
    let [a, b] = int_operands(operands)?;
    let (sum, carries) = a.uadd_overflow(b);
    Ok(smallvec![Scalar::Int(sum), truth(carries)])
});
pub static COMPARE: Kernel =
    Kernel::PartialInts(|a, b, site| Ok(Int::from_bool(super::Predicate::from_case(site.predicate).holds(a, b))));
