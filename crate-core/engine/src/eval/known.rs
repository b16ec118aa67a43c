//! What must hold for an op not to fault, stated once for the analysis, which knows some values, for the interpreter,
//! which knows all, and for the verifiers, which know what is static.

use std::ops::RangeInclusive;

use super::Datum;
use crate::ir::{DYNAMIC, Ir, Mixed, Op, Value};
use crate::problem::Fallible;

/// Fails only if the op is sure to fault, given what is known. Its codes are those of the verifier's like checks.
pub type Precondition = fn(&Ir, Op, &dyn Known) -> Fallible;

/// Where an integer lies, taken as signed.
pub type Bounds = RangeInclusive<i64>;

pub trait Known {
    /// Of a scalar integer.
    fn range(&self, value: Value) -> Option<Bounds>;

    /// The sizes of a shaped value, [`DYNAMIC`] where one is unknown; `None` if the rank is.
    fn shape(&self, value: Value) -> Option<Vec<i64>>;

    /// All that a value holds.
    fn datum(&self, value: Value) -> Option<Datum>;

    /// Whether two values are sure to be equal, whatever they hold.
    fn are_same(&self, a: Value, b: Value) -> bool {
        a == b
    }

    fn int(&self, value: Value) -> Option<i64> {
        only(&self.range(value)?)
    }

    /// All indices, if nothing is known.
    fn bounds(&self, item: Mixed) -> Bounds {
        let range = match item {
            Mixed::Value(value) => self.range(value),
            Mixed::Attr(attr) => attr.as_i64().map(|number| number..=number),
        };
        range.unwrap_or(i64::MIN..=i64::MAX)
    }

    /// A list of indices, [`DYNAMIC`] where one is unknown.
    fn list(&self, items: &[Mixed]) -> Vec<i64> {
        items.iter().map(|&item| only(&self.bounds(item)).unwrap_or(DYNAMIC)).collect()
    }

    /// The shape of a value whose type has a rank.
    fn sizes(&self, value: Value) -> Vec<i64> {
        self.shape(value).unwrap_or_default()
    }
}

/// What a verifier knows: types and attributes, but no values.
pub struct Static<'a>(pub &'a Ir);

impl Known for Static<'_> {
    fn range(&self, _: Value) -> Option<Bounds> {
        None
    }

    fn shape(&self, value: Value) -> Option<Vec<i64>> {
        self.0.ty(value).ranked_shape().map(<[_]>::to_vec)
    }

    fn datum(&self, _: Value) -> Option<Datum> {
        None
    }
}

/// The number, if the bounds leave just one.
pub fn only(bounds: &Bounds) -> Option<i64> {
    (bounds.start() == bounds.end()).then_some(*bounds.start())
}

/// `3`, `at most 3`, `at least 3` or `from 0 to 3`.
pub fn describe_bounds(bounds: &Bounds) -> String {
    match (*bounds.start(), *bounds.end()) {
        (low, high) if low == high => low.to_string(),
        (i64::MIN, high) => format!("at most {high}"),
        (low, i64::MAX) => format!("at least {low}"),
        (low, high) => format!("from {low} to {high}"),
    }
}
