//! What a dialect can tell the analysis about a value.

use super::{Bounds, Datum, Known, only};
use crate::ir::{DYNAMIC, Ir, Op, Value};

/// What holds of one of an op's results, or of an argument of its regions, if the op does not fault.
pub type Deduction = fn(&Ir, Op, &dyn Known, Value) -> Option<Claim>;

/// An op interface: which one region runs, where ranges can decide that and constants alone cannot.
pub struct ChosenRegion(pub fn(&Ir, Op, &dyn Known) -> Option<usize>);

pub enum Claim {
    Holds(Fact),
    /// It holds what this other value holds.
    SameAs(Value),
    Counts(Counter),
}

impl Claim {
    pub fn range(bounds: Bounds) -> Claim {
        Claim::Holds(Fact::Range(bounds))
    }

    pub fn shape(sizes: Vec<i64>) -> Claim {
        Claim::Holds(Fact::Shape(sizes))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Constant(Datum),
    Range(Bounds),
    Shape(Vec<i64>),
}

impl Fact {
    pub(super) fn range(&self) -> Option<Bounds> {
        match self {
            Fact::Constant(datum) => datum.as_int()?.try_i64().map(|number| number..=number),
            Fact::Range(bounds) => Some(bounds.clone()),
            Fact::Shape(_) => None,
        }
    }

    pub(super) fn shape(&self) -> Option<&[i64]> {
        match self {
            Fact::Constant(datum) => datum.shape(),
            Fact::Range(_) => None,
            Fact::Shape(sizes) => Some(sizes),
        }
    }

    /// What holds if one of the two does.
    pub(super) fn either(&self, other: &Fact) -> Option<Fact> {
        if self == other {
            return Some(self.clone());
        }
        if let Some((a, b)) = self.range().zip(other.range()) {
            return Some(Fact::Range(*a.start().min(b.start())..=*a.end().max(b.end())));
        }
        let (a, b) = self.shape().zip(other.shape()).filter(|(a, b)| a.len() == b.len())?;
        Some(Fact::Shape(a.iter().zip(b).map(|(a, b)| if a == b { *a } else { DYNAMIC }).collect()))
    }
}

/// A value that goes from a start up to an end, which it does not reach, in positive steps.
pub struct Counter {
    pub start: Bounds,
    pub end: Bounds,
    pub step: Bounds,
}

impl Counter {
    /// Over the indices of a dimension.
    pub fn below(size: i64) -> Counter {
        Counter { start: 0..=0, end: if size == DYNAMIC { 0..=i64::MAX } else { size..=size }, step: 1..=1 }
    }

    pub(super) fn never_runs(&self) -> bool {
        self.start.start() >= self.end.end()
    }

    pub(super) fn surely_runs(&self) -> bool {
        self.start.end() < self.end.start()
    }

    pub(super) fn first(&self) -> Option<i64> {
        only(&self.start)
    }

    pub(super) fn last(&self) -> Option<i64> {
        let start = self.first()?;
        let end = only(&self.end)?;
        let step = only(&self.step)?;
        (start < end && step > 0).then(|| end - 1 - ((end - 1).abs_diff(start) % step as u64) as i64)
    }

    pub(super) fn range(&self) -> Bounds {
        let low = *self.start.start();
        low..=self.last().unwrap_or(self.end.end().saturating_sub(1)).max(low)
    }
}
