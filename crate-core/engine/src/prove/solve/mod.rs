//! Deciding whether a condition can hold.
//!
//! The condition is simplified and split into `goals`. `search` gives each to the SAT solver, at first without the circuits
//! of its products and quotients, for which `lemmas` stand in.

mod blast;
mod gates;
mod goals;
mod guess;
mod lemmas;
mod polynomial;
mod sat;
mod search;
mod simplify;

use rustc_hash::{FxHashMap, FxHashSet};

use self::goals::{Goal, Split};
use super::terms::{Term, Terms};
use crate::ir::number::Int;

/// What the solver may spend. It is counted in conflicts and not in time, so that answers are repeatable.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// How many are left.
    pub conflicts: u64,
}

/// Work beside the SAT solver's. The number is how many such steps take about as long as a conflict.
#[derive(Clone, Copy)]
enum Work {
    Simplifying = 16,
    Evaluating = 256,
    Blasting = 64,
    Propagating = 512,
}

impl Budget {
    fn spend(&mut self, work: Work, steps: usize) {
        self.conflicts = self.conflicts.saturating_sub(steps.div_ceil(work as usize) as u64);
    }
}

/// Values of the variables under which a condition holds.
#[derive(Default)]
pub struct Model {
    /// By the number in a variable's node, which its copies keep. That is the index of the original.
    values: FxHashMap<u32, Int>,
}

impl Model {
    /// A variable that does not matter is 0.
    pub fn value(&self, variable: Term) -> Int {
        self.values.get(&(variable.index() as u32)).cloned().unwrap_or_else(|| Int::zero(variable.width()))
    }
}

pub enum Answer {
    Never,
    Holds(Model),
    /// The budget ran out, or the condition is too large to try.
    Unknown,
}

/// The guesses start from `hint`.
fn decide(terms: &Terms, condition: Term, hint: &Model, budget: &mut Budget) -> Answer {
    search::decide(&Goal::simplified(terms, condition, budget), hint, budget)
}

/// Takes what it spends from the budget.
pub fn solve(terms: &Terms, condition: Term, budget: &mut Budget) -> Answer {
    if terms.is_false(condition) {
        return Answer::Never;
    }
    let whole = Goal::simplified(terms, condition, budget);
    let t = &whole.simplifier.terms;
    let Some(split) = Split::of(t, whole.condition) else { return search::decide(&whole, &Model::default(), budget) };
    let mut answer = Answer::Never;
    let mut tried = FxHashSet::default();
    for case in &split.cases {
        let core = split.core(t, case);
        let shape = t.shape(core);
        if tried.contains(&shape) {
            continue;
        }
        if budget.conflicts == 0 {
            return Answer::Unknown;
        }
        // A hard case must leave something for the others, in which a model may be easy to find.
        let reserve = budget.conflicts / 8;
        budget.conflicts -= reserve;
        let mut outcome = decide(t, core, &Model::default(), budget);
        budget.conflicts += reserve;
        match &outcome {
            Answer::Holds(_) if core == split.whole(t, case) => {}
            Answer::Holds(hint) => outcome = decide(t, split.whole(t, case), hint, budget),
            _ => _ = tried.insert(shape),
        }
        match outcome {
            Answer::Holds(_) => return outcome,
            Answer::Unknown => answer = outcome,
            Answer::Never => {}
        }
    }
    answer
}
