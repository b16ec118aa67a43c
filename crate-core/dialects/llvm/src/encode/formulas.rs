//! The terms of the kernels of the intrinsics on integers.

use crease_base::arith::formulas::loses_high_bits;
use crease_base::common::formula::Element;
use crease_base::prelude::*;
use crease_engine::prove::Signedness::{self, Signed, Unsigned};
use crease_engine::prove::Term;
use crease_engine::prove::terms::Binary;

/// The flag makes the result poison if the operand is one number.
pub fn unless_flagged(e: &Element, result: Term, flag: Term, edge_case: fn(u32) -> Int) -> Term {
    e.poison_if(e.and(e.not(e.is(flag, 0)), e.may_be(0, edge_case)));
    result
}

pub fn order(e: &Element, signedness: Signedness, a: Term, b: Term) -> Term {
    let is_greater = e.resize(Unsigned, e.less(signedness, b, a), e.width);
    e.select(e.less(signedness, a, b), e.int(e.width, -1), is_greater)
}

/// Reverses the order of groups of so many bits.
pub fn reversed(e: &Element, a: Term, group: u32) -> Term {
    let parts = (0..a.width() / group).map(|index| e.extract(a, index * group, group));
    parts.reduce(|high, low| e.concat(high, low)).map_or(e.int(a.width(), 0), |all| e.resize(Unsigned, all, a.width()))
}

/// The amount of a funnel shift, and what it lacks of the width.
fn funnel_amounts(e: &Element, shift: Term) -> [Term; 2] {
    let width = e.int(shift.width(), shift.width().into());
    let amount = e.rem(Unsigned, shift, width);
    [amount, e.sub(width, amount)]
}

pub fn funnel_left(e: &Element, high: Term, low: Term, shift: Term) -> Term {
    let [amount, rest] = funnel_amounts(e, shift);
    e.or(e.shift_left(high, amount), e.shift_right(Unsigned, low, rest))
}

pub fn funnel_right(e: &Element, high: Term, low: Term, shift: Term) -> Term {
    let [amount, rest] = funnel_amounts(e, shift);
    e.or(e.shift_left(high, rest), e.shift_right(Unsigned, low, amount))
}

/// Where a result stops that grows away from zero. A signed one does so on the side where the first operand is.
fn bound(e: &Element, signedness: Signedness, first: Term) -> Term {
    let [least, greatest] = [Int::signed_min, Int::signed_max].map(|bound| e.constant(bound(first.width())));
    if signedness == Signed { e.select(e.is_negative(first), least, greatest) } else { e.int(first.width(), -1) }
}

pub fn saturating(e: &Element, op: Binary, signedness: Signedness, a: Term, b: Term) -> Term {
    let stops_at_zero = op == Binary::Sub && signedness == Unsigned;
    let bound = if stops_at_zero { e.int(a.width(), 0) } else { bound(e, signedness, a) };
    e.select(e.overflows(op, signedness, a, b), bound, e.binary(op, a, b))
}

pub fn saturating_shift(e: &Element, signedness: Signedness, a: Term, amount: Term) -> Term {
    e.limit_shift(amount);
    e.select(loses_high_bits(e, signedness, a, amount), bound(e, signedness, a), e.shift_left(a, amount))
}
