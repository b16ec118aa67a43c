//! How a run has gone so far, and what the rewriter tells its listener about each step.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Limit, Rule};
use crate::define::Defect;
use crate::ir::{Hazard, Name, Op};
use crate::problem::Span;
use crate::verify::{Finding, IncrementalVerifier, Verifier};

/// One rule, applied to one op.
pub struct Step {
    pub rule: Rule,
    pub op: Op,
    /// The journal's mark after the step.
    pub mark: usize,
    /// `None` for the many steps that meet no defect, and neither bring nor remove an error.
    pub diagnostics: Option<Box<StepDiagnostics>>,
}

impl Step {
    pub fn defects(&self) -> &[&'static Defect] {
        self.diagnostics.as_ref().map_or(&[], |diagnostics| &diagnostics.defects)
    }
}

#[derive(Default)]
pub struct StepDiagnostics {
    pub defects: Vec<&'static Defect>,
    /// The verifier's errors that were not there before.
    pub new_errors: Vec<Finding>,
    /// The source positions that have no error left.
    pub healed: Vec<Span>,
}

impl StepDiagnostics {
    pub fn is_empty(&self) -> bool {
        self.defects.is_empty() && self.new_errors.is_empty() && self.healed.is_empty()
    }
}

/// An op that a step made, with the op whose result it took over.
#[derive(Clone, Copy)]
pub struct Replacement {
    pub old: Op,
    pub new: Op,
}

/// Hears of the steps of a run. The rewriter itself keeps none.
pub trait StepListener {
    fn notify_step(&self, step: Step, replacements: &[Replacement]);

    /// A driver has stopped the run between two steps, and blames this rule and op.
    fn notify_halt(&self, blamed: Step);
}

/// What becomes of a step's edits once it has succeeded.
#[derive(Clone, Copy, PartialEq)]
pub enum Journal {
    /// They can be undone and redone, and the listener hears of every step.
    Kept,
    /// They are forgotten, and the listener hears only of the steps that have diagnostics.
    Dropped,
}

/// Why a run stopped in the middle of a pass. Unless a limit did it, the last step is to blame.
pub enum Halt {
    /// mlir-opt would die, for this reason.
    Crash(String),
    /// mlir-opt would do what C++ leaves undefined, and may well survive it.
    Undefined(String),
    /// mlir-opt is known never to finish.
    Loop(String),
    /// Crease gave up. `rules` is a clause on the latest steps, or empty.
    Limit { limit: Limit, rules: String },
}

/// A place where the run went on, though not as mlir-opt does.
pub struct Divergence {
    /// How many steps had been taken.
    pub steps: usize,
    pub op: Op,
    pub cause: DivergenceCause,
}

#[derive(Clone, Copy)]
pub enum DivergenceCause {
    Limit(Rule, Limit),
    /// Whether the rule applies depends on this, which Crease does not know.
    Unknown(Rule, Name),
    /// Crease does not copy what mlir-opt makes of it.
    Hazard(Hazard),
}

pub struct Trace {
    pub(super) journal: Journal,
    pub(super) listener: Rc<dyn StepListener>,
    /// How many steps have been taken.
    pub count: usize,
    pub halt: Option<Halt>,
    /// The first for each op.
    pub divergences: Vec<Divergence>,
    diverged_ops: FxHashSet<Op>,
    pub(super) has_read_input: bool,
    pub(super) verifier: Verifier,
    /// Present when every step is verified.
    pub(super) incremental: Option<IncrementalVerifier>,
    /// While a conversion is under way, the IR need not be valid.
    pub(super) is_converting: bool,
    /// Whether not even a guard looks at the steps of the conversion.
    pub(super) is_unguarded: bool,
}

impl Trace {
    /// For a valid input.
    pub fn new(
        journal: Journal,
        listener: Rc<dyn StepListener>,
        verifier: Verifier,
        incremental: Option<IncrementalVerifier>,
    ) -> Trace {
        Trace {
            journal,
            listener,
            count: 0,
            halt: None,
            divergences: Vec::new(),
            diverged_ops: FxHashSet::default(),
            has_read_input: false,
            verifier,
            incremental,
            is_converting: false,
            is_unguarded: false,
        }
    }

    pub(super) fn note_divergence(&mut self, op: Op, cause: DivergenceCause) {
        if self.diverged_ops.insert(op) {
            self.divergences.push(Divergence { steps: self.count, op, cause });
        }
    }
}
