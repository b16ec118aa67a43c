//! How often a loop runs, as far as constants tell.

use super::defects::TRIP_COUNT_OVERFLOW;
use crate::arith;
use crate::common::mixed;
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trips {
    Zero,
    One,
    Several,
}

/// One dimension of a loop.
#[derive(Clone, Copy)]
pub struct Dimension {
    pub lower: Mixed,
    pub upper: Mixed,
    pub step: Mixed,
    pub is_signed: bool,
}

fn constant(ir: &Ir, item: Mixed) -> Option<&'static Int> {
    item.value().map_or(item, |value| mixed::of_value(ir, value)).attr()?.as_int()
}

impl Dimension {
    /// From lists of lower bounds, upper bounds and steps.
    pub fn all([lower, upper, step]: [Vec<Mixed>; 3]) -> Vec<Dimension> {
        let bounds = lower.into_iter().zip(upper).zip(step);
        bounds.map(|((lower, upper), step)| Dimension { lower, upper, step, is_signed: true }).collect()
    }

    /// The reverse of [`Dimension::all`].
    pub fn lists(dimensions: &[Dimension]) -> [Vec<Mixed>; 3] {
        [0, 1, 2].map(|list| dimensions.iter().map(|one| [one.lower, one.upper, one.step][list]).collect())
    }

    /// What mlir-opt makes of it, or the truth where that is wrong and guarded.
    pub fn trips(self, rw: &mut Rewriter) -> Option<Trips> {
        // mlir-opt gives static and dynamic bounds different types, and so cannot compare them.
        if self.lower.value().is_some() != self.upper.value().is_some() {
            return None;
        }
        let count = self.count(rw);
        let right = count.as_ref().map(|count| match count {
            _ if count.is_zero() => Trips::Zero,
            _ if count.is_one() => Trips::One,
            _ => Trips::Several,
        });
        let believed = match count {
            _ if self.looks_negative(rw) => Some(Trips::Zero),
            Some(count) if count.to_u64() == 1 => Some(Trips::One),
            _ => right,
        };
        if believed != right && rw.avoids(&TRIP_COUNT_OVERFLOW) { right } else { believed }
    }

    /// Whether mlir-opt reads a sign into the step or the distance.
    fn looks_negative(self, ir: &Ir) -> bool {
        let reads_sign = self.is_signed || constant(ir, self.lower).is_none();
        constant(ir, self.step).is_some_and(Int::is_negative)
            || reads_sign && self.distance(ir).is_some_and(|distance| distance.is_negative())
    }

    /// How far the upper bound is above the lower, without a sign.
    fn distance(self, ir: &Ir) -> Option<Int> {
        if let Some((lower, upper)) = constant(ir, self.lower).zip(constant(ir, self.upper)) {
            let is_ahead = (lower.width() == upper.width()).then(|| upper.compare(lower, self.is_signed).is_gt())?;
            return Some(if is_ahead { upper.sub(lower) } else { Int::zero(lower.width()) });
        }
        let sum = ir.made_by(self.upper.value()?, &arith::ADDI).filter(|_| constant(ir, self.lower).is_none())?;
        let cannot_wrap = ir.case(sum, "overflowFlags") & if self.is_signed { arith::NSW } else { arith::NUW } != 0;
        let offset = ir.operand_constant(sum, 1)?.as_int()?;
        let distance = if self.is_signed && offset.is_negative() { Int::zero(offset.width()) } else { offset.clone() };
        (cannot_wrap && self.lower.value() == Some(ir.operand(sum, 0))).then_some(distance)
    }

    /// A step that is not positive is undefined behaviour, and counts as no trips.
    fn count(self, ir: &Ir) -> Option<Int> {
        let step = constant(ir, self.step);
        let distance = self.distance(ir);
        let is_stalled = step.is_some_and(|step| step.is_zero() || self.is_signed && step.is_negative());
        if self.lower == self.upper || is_stalled || distance.as_ref().is_some_and(Int::is_zero) {
            return Some(Int::zero(1));
        }
        let (distance, step) = distance.zip(step).filter(|(distance, step)| distance.width() == step.width())?;
        distance.udiv_ceil(step)
    }
}
