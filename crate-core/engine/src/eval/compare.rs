//! Whether one result may stand for another.

use super::Datum;
use crate::ir::Scalar;
use crate::ir::number::{Float, Int};

bitflags::bitflags! {
    /// What the ops of a run left open.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Tolerance: u8 {
        const SIGN_OF_ZERO = 1;
        /// Floats are only close to the true value: an approximated function, or a sum in any order.
        const ROUNDING = 1 << 1;
        /// Algebra may be applied to floats, which holds only for small whole numbers.
        const ALGEBRA = 1 << 2;
        /// A float may be rounded to either integer next to it.
        const LAST_UNIT = 1 << 3;
        /// As `ALGEBRA`, in any number of steps that each round.
        const LOWERING = 1 << 4 | 1 << 2;
        /// The run broke a promise that rewrites may rely on, or met a choice that they may make otherwise.
        const ANYTHING = 1 << 7;
    }
}

/// How many units in the last place an approximation may be off, after the ops that follow it.
const ULPS: f64 = 16.0;

/// The unit in the last place of 1, in the format of a number.
pub fn epsilon(of: Float) -> f64 {
    let one = Float::one(of.format());
    Float::from_bits(one.format(), one.bits() + 1).to_f64() - 1.0
}

impl Tolerance {
    /// Anything may stand for poison, and any NaN for another.
    pub fn admits(self, before: &Datum, after: &Datum) -> bool {
        self.admits_with(before, after, &|before, after| self.admits_float(before, after))
    }

    /// `is_close` decides on floats that differ.
    pub fn admits_with(self, before: &Datum, after: &Datum, is_close: &dyn Fn(Float, Float) -> bool) -> bool {
        match (before, after) {
            (Datum::Poison, _) => true,
            (Datum::Tensor(before), Datum::Poison) => before.elements().iter().all(|element| *element == Datum::Poison),
            (Datum::Tensor(before), Datum::Tensor(after)) => {
                before.shape == after.shape
                    && before
                        .elements()
                        .iter()
                        .zip(after.elements())
                        .all(|(old, new)| self.admits_with(old, new, is_close))
            }
            (Datum::Number(_), Datum::Number(_)) | (Datum::Complex(_), Datum::Complex(_)) => {
                before.numbers().iter().zip(after.numbers()).all(|pair| match pair {
                    (Scalar::Int(old), Scalar::Int(new)) => self.admits_int(old, new),
                    (Scalar::Float(old), Scalar::Float(new)) => {
                        old == new || old.is_nan() && new.is_nan() || is_close(*old, *new)
                    }
                    _ => false,
                })
            }
            _ => before == after,
        }
    }

    fn admits_int(self, before: &Int, after: &Int) -> bool {
        before == after
            || self.contains(Tolerance::LAST_UNIT)
                && before.width() == after.width()
                && before.sub(after).abs().is_one()
    }

    fn admits_float(self, before: Float, after: Float) -> bool {
        if before.is_zero() && after.is_zero() {
            return !self.difference(Tolerance::LAST_UNIT).is_empty();
        }
        let epsilon = epsilon(before);
        let old = before.to_f64();
        let new = after.to_f64();
        // Errors add up and sums cancel, so a lowering need only keep half of the digits.
        let error = (ULPS * epsilon).max(if self.contains(Tolerance::LOWERING) { epsilon.sqrt() } else { 0.0 });
        let is_close = old.is_finite() && new.is_finite() && (old - new).abs() <= error * old.abs().max(1.0);
        is_close && self.intersects(Tolerance::ROUNDING | Tolerance::ALGEBRA)
    }
}
