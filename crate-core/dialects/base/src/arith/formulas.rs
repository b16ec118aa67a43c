//! The terms of the integer kernels.

use crease_engine::prove::Signedness::{self, Signed, Unsigned};
use crease_engine::prove::terms::Binary;
use crease_engine::prove::{Term, Terms};

use super::Predicate;
use crate::common::formula::Element;
use crate::prelude::*;

pub fn wrapping(e: &Element, op: Binary, a: Term, b: Term) -> Term {
    e.note_wrapping(&|signedness| e.overflows(op, signedness, a, b));
    e.binary(op, a, b)
}

/// Whether the operands may be the least number and -1.
pub fn may_overflow_quotient(e: &Element) -> Term {
    e.and(e.may_be(0, Int::signed_min), e.may_be(1, Int::all_ones))
}

/// Notes the faults of a division, however it rounds.
pub fn check_division(e: &Element, signedness: Signedness) {
    let overflows = if signedness == Signed { may_overflow_quotient(e) } else { e.truth(false) };
    e.fault_if(e.or(e.may_be(1, Int::zero), overflows));
}

pub fn quotient(e: &Element, signedness: Signedness, a: Term, b: Term) -> Term {
    check_division(e, signedness);
    if e.site.is_exact {
        e.poison_if(e.not(e.is(e.rem(signedness, a, b), 0)));
    }
    e.div(signedness, a, b)
}

pub fn ceiling(e: &Element, signedness: Signedness, a: Term, b: Term) -> Term {
    check_division(e, signedness);
    e.ceil_div(signedness, a, b)
}

pub fn floor(e: &Element, a: Term, b: Term) -> Term {
    check_division(e, Signed);
    e.floor_div(a, b)
}

pub fn remainder(e: &Element, signedness: Signedness, a: Term, b: Term) -> Term {
    e.fault_if(e.may_be(1, Int::zero));
    if signedness == Signed {
        let divisor = e.operands[1];
        e.break_promise_if(e.and(may_overflow_quotient(e), e.not(divisor.poison)));
    }
    e.rem(signedness, a, b)
}

/// Whether shifting left and back gives another number.
pub fn loses_high_bits(t: &Terms, signedness: Signedness, a: Term, amount: Term) -> Term {
    t.not(t.equal(t.shift_right(signedness, t.shift_left(a, amount), amount), a))
}

pub fn shift_left(e: &Element, a: Term, amount: Term) -> Term {
    e.limit_shift(amount);
    e.note_wrapping(&|signedness| loses_high_bits(e, signedness, a, amount));
    e.shift_left(a, amount)
}

pub fn shift_right(e: &Element, signedness: Signedness, a: Term, amount: Term) -> Term {
    e.limit_shift(amount);
    let result = e.shift_right(signedness, a, amount);
    if e.site.is_exact {
        e.poison_if(e.not(e.equal(e.shift_left(result, amount), a)));
    }
    result
}

pub fn truncate(e: &Element, a: Term) -> Term {
    e.honour_overflow_flags(&|signedness| e.not(e.fits(signedness, a, e.width)));
    e.resize(Unsigned, a, e.width)
}

pub fn wide_product(e: &Element, signedness: Signedness, a: Term, b: Term) -> [Term; 2] {
    let widened = |factor| e.resize(signedness, factor, 2 * e.width);
    [e.mul(a, b), e.extract(e.mul(widened(a), widened(b)), e.width, e.width)]
}

/// The result, and whether it wrapped.
pub fn checked(e: &Element, op: Binary, signedness: Signedness, a: Term, b: Term) -> [Term; 2] {
    [e.binary(op, a, b), e.overflows(op, signedness, a, b)]
}

pub fn magnitude(t: &Terms, a: Term) -> Term {
    t.select(t.is_negative(a), t.neg(a), a)
}

pub fn compare(t: &Terms, predicate: Predicate, a: Term, b: Term) -> Term {
    use Predicate::*;
    match predicate {
        Eq => t.equal(a, b),
        Slt => t.less(Signed, a, b),
        Ult => t.less(Unsigned, a, b),
        Sgt | Ugt => compare(t, predicate.swapped(), b, a),
        Ne | Sle | Sge | Ule | Uge => t.not(compare(t, predicate.inverted(), a, b)),
    }
}

/// The one float op that has terms, besides the bitcast.
pub fn negate_float(e: &Element, a: Term) -> Term {
    let Some(format) = e.site.result.float_format() else { return a };
    let sign = Float::one(format).int_bits().xor(&Float::one(format).neg().int_bits());
    let flipped = e.xor(a, e.constant(sign.clone()));
    let zero = Float::zero(format, false);
    if !zero.neg().int_bits().is_zero() {
        return flipped;
    }
    // The bits of -0.0 are this format's NaN.
    e.select(e.is(e.and(a, e.constant(sign.not())), 0), a, flipped)
}
