//! The terms of the integer kernels.

use crease_engine::prove::Signedness::Unsigned;
use crease_engine::prove::{Term, Terms};

use crate::arith::formulas::magnitude;
use crate::common::formula::Element;
use crate::prelude::*;

/// As many bits as it takes to count those of the term. The solver is spared the zeros above them.
fn count_width(a: Term) -> u32 {
    a.width().ilog2() + 1
}

/// How many zeros come before the first set bit. `position` gives the bit that stands at each place in that order.
fn zeros_before_a_one(t: &Terms, a: Term, position: &dyn Fn(u32) -> u32) -> Term {
    let number = |count: u32| t.int(count_width(a), count.into());
    let count = (0..a.width())
        .rev()
        .fold(number(a.width()), |later, place| t.select(t.extract(a, position(place), 1), number(place), later));
    t.resize(Unsigned, count, a.width())
}

pub fn leading_zeros(t: &Terms, a: Term) -> Term {
    zeros_before_a_one(t, a, &|place| a.width() - 1 - place)
}

pub fn trailing_zeros(t: &Terms, a: Term) -> Term {
    zeros_before_a_one(t, a, &|place| place)
}

/// Adds the counts of the two halves.
pub fn set_bits(t: &Terms, a: Term) -> Term {
    let half = a.width() / 2;
    if half == 0 {
        return a;
    }
    let count = |low, width| t.resize(Unsigned, set_bits(t, t.extract(a, low, width)), count_width(a));
    t.resize(Unsigned, t.add(count(0, half), count(half, a.width() - half)), a.width())
}

pub fn power(e: &Element, base: Term, exponent: Term) -> Term {
    let is_negative = e.is_negative(exponent);
    e.fault_if(e.and(e.may_be(0, Int::zero), e.or(is_negative, e.operands[1].poison)));
    let one = e.int(e.width, 1);
    let bit = |position| e.extract(exponent, position, 1);
    let product = (0..e.width - 1).rev().fold(one, |result, position| {
        let square = e.mul(result, result);
        e.select(bit(position), e.mul(square, base), square)
    });
    let quotient = e.select(e.is(magnitude(e, base), 1), e.select(bit(0), base, one), e.int(e.width, 0));
    e.select(is_negative, quotient, product)
}
