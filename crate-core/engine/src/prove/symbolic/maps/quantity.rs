//! The value of an affine expression, both in 64 bits and exactly.

use super::algebra::Range;
use super::polynomial::Polynomial;
use crate::ir::affine::AffineOp;
use crate::prove::Signedness::Signed;
use crate::prove::terms::Binary;
use crate::prove::{Lane, Term, Terms};

/// The interpreter computes exact values in this many bits.
const EXACT_WIDTH: u32 = 128;

/// What is known of a number wherever it is not poison.
#[derive(Clone)]
pub(super) struct Form {
    pub polynomial: Polynomial,
    pub ranges: Vec<Range>,
    /// Whether the terms of its bits divide.
    pub divides: bool,
}

#[derive(Clone)]
pub struct Quantity {
    /// In 64 bits, as `--lower-affine` computes it.
    pub(super) bits: Term,
    /// Some step on the way does not fit 64 bits.
    pub(super) overflows: Term,
    /// A signed number that is as wide as it needs to be.
    pub(super) exact: Term,
    /// Some step on the way does not even fit [`EXACT_WIDTH`].
    pub(super) is_lost: Term,
    pub(super) poison: Term,
    /// A divisor is poison or not positive.
    pub(super) misdivides: Term,
    /// Whether the expression has a division, so that `bits` means nothing once it overflows.
    pub(super) divides: bool,
    pub(super) form: Option<Form>,
}

/// Of signed numbers and a positive divisor. The terms are those of MLIR's lowering, so that the two are seen to be equal.
fn divide(t: &Terms, op: AffineOp, a: Term, b: Term) -> Term {
    let number = |number| t.int(a.width(), number);
    match op {
        AffineOp::Mod => {
            let remainder = t.rem(Signed, a, b);
            t.select(t.less(Signed, remainder, number(0)), t.add(remainder, b), remainder)
        }
        AffineOp::FloorDiv => {
            let is_negative = t.less(Signed, a, number(0));
            let mirrored = |term| t.select(is_negative, t.sub(number(-1), term), term);
            mirrored(t.div(Signed, mirrored(a), b))
        }
        _ => {
            let is_positive = t.less(Signed, number(0), a);
            let quotient = t.div(Signed, t.select(is_positive, t.sub(a, number(1)), t.neg(a)), b);
            let lowered = t.select(is_positive, t.add(quotient, number(1)), t.neg(quotient));
            // The lowering is wrong for the least number, which is its own negation.
            t.select(t.equal(a, t.constant(crate::ir::number::Int::signed_min(a.width()))), quotient, lowered)
        }
    }
}

impl Quantity {
    pub(super) fn of(t: &Terms, lane: Lane, form: Option<Form>) -> Quantity {
        let never = t.truth(false);
        let width = t.as_constant(lane.bits).map_or(64, |number| number.significant_bits().max(2));
        Quantity {
            bits: lane.bits,
            overflows: never,
            exact: t.resize(Signed, lane.bits, width),
            is_lost: never,
            poison: lane.poison,
            misdivides: never,
            divides: false,
            form,
        }
    }

    pub(super) fn combine(&self, t: &Terms, op: AffineOp, other: &Quantity, form: Option<Form>) -> Quantity {
        let [own_width, other_width] = [self.exact.width(), other.exact.width()];
        let needed = match op {
            AffineOp::Add => own_width.max(other_width) + 1,
            AffineOp::Mul => own_width + other_width,
            _ => own_width.max(other_width),
        };
        let [a, b] = [self, other].map(|operand| t.resize(Signed, operand.exact, needed.min(EXACT_WIDTH)));
        let mut result = Quantity {
            overflows: t.or(self.overflows, other.overflows),
            is_lost: t.or(self.is_lost, other.is_lost),
            poison: t.or(self.poison, other.poison),
            misdivides: t.or(self.misdivides, other.misdivides),
            divides: self.divides || other.divides,
            form,
            ..*self
        };
        if let AffineOp::Add | AffineOp::Mul = op {
            let op = if op == AffineOp::Add { Binary::Add } else { Binary::Mul };
            result.bits = t.binary(op, self.bits, other.bits);
            result.overflows = t.or(result.overflows, t.overflows(op, Signed, self.bits, other.bits));
            result.exact = t.binary(op, a, b);
            if needed > EXACT_WIDTH {
                result.is_lost = t.or(result.is_lost, t.overflows(op, Signed, a, b));
            }
        } else {
            let is_positive = t.less(Signed, t.int(other_width, 0), other.exact);
            let is_bad = t.or(other.poison, t.not(t.or(other.is_lost, is_positive)));
            result.bits = divide(t, op, self.bits, other.bits);
            result.exact =
                t.resize(Signed, divide(t, op, a, b), if op == AffineOp::Mod { other_width } else { own_width });
            result.misdivides = t.or(result.misdivides, is_bad);
            result.divides = true;
        }
        result
    }

    /// In 64 bits. They mean nothing where it is poison or has overflowed.
    pub fn bits(&self) -> Term {
        self.bits
    }

    pub fn overflows(&self) -> Term {
        self.overflows
    }

    /// The condition under which a divisor is poison or not positive.
    pub fn misdivides(&self) -> Term {
        self.misdivides
    }

    pub fn poisoned_if(self, t: &Terms, condition: Term) -> Quantity {
        Quantity { poison: t.or(self.poison, condition), ..self }
    }

    /// The same number, as another lowering computes it. The term must equal [`Quantity::bits`] where divisors are positive.
    pub fn computed_as(self, bits: Term) -> Quantity {
        Quantity { bits, ..self }
    }

    /// Makes a plain index poison unless `0 <= self < size`.
    pub fn below(mut self, t: &Terms, size: &Quantity) -> Quantity {
        if let (Some(own), Some(size)) = (&mut self.form, &size.form)
            && let Some(atom) = own.polynomial.as_atom()
        {
            own.ranges.push(Range { atom, size: size.polynomial.clone() });
        }
        let is_outside = t.or(t.less(Signed, self.bits, t.int(64, 0)), t.not(t.less(Signed, self.bits, size.bits)));
        self.poisoned_if(t, t.or(size.poison, is_outside))
    }
}
