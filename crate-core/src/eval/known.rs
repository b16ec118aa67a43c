//! What must hold for an op not to fault, stated once for the analysis, which knows some values, and the interpreter,
//! which knows all. Preconditions are built from the same checks on lists of sizes as the verifiers.

use std::ops::RangeInclusive;

use crate::ir::{DYNAMIC, Ir, Mixed, Op, Value};
use crate::problem::Fallible;

/// Fails only if the op is sure to fault, given what is known. Its codes are those of the verifier's like checks.
pub type Precondition = fn(&Ir, Op, &dyn Known) -> Fallible;

pub trait Known {
    /// Where a scalar integer lies, taken as signed.
    fn range(&self, value: Value) -> Option<RangeInclusive<i64>>;

    /// The sizes of a shaped value, [`DYNAMIC`] where one is unknown; `None` if the rank is.
    fn shape(&self, value: Value) -> Option<Vec<i64>>;

    fn int(&self, value: Value) -> Option<i64> {
        self.range(value).filter(|range| range.start() == range.end()).map(|range| *range.start())
    }

    /// A list of indices, [`DYNAMIC`] where one is unknown.
    fn list(&self, items: &[Mixed]) -> Vec<i64> {
        let number = |item: &Mixed| item.value().map_or_else(|| item.attr()?.as_i64(), |value| self.int(value));
        items.iter().map(|item| number(item).unwrap_or(DYNAMIC)).collect()
    }
}
