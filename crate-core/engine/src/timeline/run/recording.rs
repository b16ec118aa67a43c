//! A finished run with all its steps. State `n` is the IR after step `n`; state 0 is the input.

use std::ops::{Deref, Range};

use crate::ir::{Edit, Ir, Op, Value};
use crate::rewrite::{Replacement, Rewriter, Step};

/// Reads as the [`Ir`] in the state that was last sought.
pub struct Recording {
    /// For verifying the present state, and for trying rules on it.
    pub rw: Rewriter,
    pub steps: Vec<Step>,
    pub replacements: Vec<Replacement>,
}

impl Deref for Recording {
    type Target = Ir;

    fn deref(&self) -> &Ir {
        &self.rw
    }
}

impl Recording {
    pub fn seek_state(&mut self, state: usize) {
        self.rw.restore(mark_of(&self.steps, state));
    }

    /// What a [copy](Ir::copy_with_journal) seeks for a state.
    pub fn mark_of_state(&self, state: usize) -> usize {
        mark_of(&self.steps, state)
    }

    /// `number` counts from 1.
    pub fn step(&self, number: usize) -> &Step {
        &self.steps[number - 1]
    }

    /// The name of a step's rule. It is empty for 0, which is the input.
    pub fn rule_name(&self, number: usize) -> String {
        if number == 0 { String::new() } else { rule_name(self, self.step(number)) }
    }

    /// The ops that were made, moved or erased between two states, oldest first.
    pub fn placed_ops(&self, states: Range<usize>) -> Vec<Op> {
        let placed = |edit: &Edit| if let Edit::PlaceOp(op, _) = *edit { Some(op) } else { None };
        sorted(self.edits(marks_between(&self.steps, states)).iter().filter_map(placed).collect())
    }

    pub fn retyped_values(&self, states: Range<usize>) -> impl Iterator<Item = Value> {
        let retyped = |edit: &Edit| if let Edit::Retype(value, _) = *edit { Some(value) } else { None };
        self.edits(marks_between(&self.steps, states)).iter().filter_map(retyped)
    }

    /// The ops that changed in any way between two states, oldest first.
    pub fn edited_ops(&self, states: Range<usize>) -> Vec<Op> {
        edited_ops(self, marks_between(&self.steps, states))
    }
}

pub(super) fn rule_name(ir: &Ir, step: &Step) -> String {
    step.rule.name(ir.name(step.op))
}

fn mark_of(steps: &[Step], state: usize) -> usize {
    steps[..state.min(steps.len())].last().map_or(0, |step| step.mark)
}

/// The stretch of the journal that leads from one state to another.
pub(super) fn marks_between(steps: &[Step], states: Range<usize>) -> Range<usize> {
    mark_of(steps, states.start)..mark_of(steps, states.end)
}

pub(super) fn edited_ops(ir: &Ir, marks: Range<usize>) -> Vec<Op> {
    let subject = |edit: &Edit| match *edit {
        Edit::PlaceOp(op, _) | Edit::Uses(op, _) | Edit::Attrs(op, _) | Edit::Location(op, _) => Some(op),
        Edit::Target { slot, .. } => Some(ir.user(slot)),
        Edit::Retype(value, _) => ir.defining_op(value).or_else(|| ir.block_parent(ir.argument_of(value)?)),
        Edit::Arguments(block, _) => ir.block_parent(block),
        Edit::PlaceBlock(..) => None,
    };
    sorted(ir.edits(marks).iter().filter_map(subject).collect())
}

fn sorted(mut ops: Vec<Op>) -> Vec<Op> {
    ops.sort_unstable();
    ops.dedup();
    ops
}
