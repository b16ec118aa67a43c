//! Deciding whether a condition can hold.

mod blast;
mod gates;
mod sat;

use rustc_hash::FxHashMap;

use super::terms::{Term, Terms};
use crate::ir::number::Int;

/// What the solver may spend. It is counted in conflicts and not in time, so that answers are repeatable.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// How many are left.
    pub conflicts: u64,
}

impl Budget {
    fn spend(&mut self, conflicts: u64) {
        self.conflicts = self.conflicts.saturating_sub(conflicts);
    }
}

/// Values of the variables under which a condition holds.
pub struct Model {
    values: FxHashMap<Term, Int>,
}

impl Model {
    /// A variable that does not matter is 0.
    pub fn value(&self, variable: Term) -> Int {
        self.values.get(&variable).cloned().unwrap_or_else(|| Int::zero(variable.width()))
    }
}

pub enum Answer {
    Never,
    Holds(Model),
    /// The budget ran out, or the condition is too large to try.
    Unknown,
}

/// Takes what it spends from the budget.
pub fn solve(terms: &Terms, condition: Term, budget: &mut Budget) -> Answer {
    if terms.is_false(condition) { Answer::Never } else { sat::decide(terms, condition, budget) }
}
