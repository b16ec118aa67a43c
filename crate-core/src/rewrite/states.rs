//! The states of a recorded run. State `n` is the IR after step `n`; state 0 is the input.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Rewriter, Step, Trace};
use crate::ir::{Edit, Op, Value};
use crate::problem::Fallible;

fn sorted(mut ops: Vec<Op>) -> Vec<Op> {
    ops.sort_unstable();
    ops.dedup();
    ops
}

impl Rewriter {
    fn mark_of(&self, state: usize) -> usize {
        self.trace.steps[..state.min(self.trace.steps.len())].last().map_or(0, |step| step.mark)
    }

    pub fn seek_state(&mut self, state: usize) {
        self.ir.seek(self.mark_of(state));
        self.trace.verifier.forget_control_flow();
    }

    pub fn rule_name(&self, step: &Step) -> String {
        step.rule.name(self.name(step.op))
    }

    fn edits_between(&self, states: Range<usize>) -> &[Edit] {
        self.edits(self.mark_of(states.start)..self.mark_of(states.end))
    }

    /// The ops that were made, moved or erased between two states, oldest first.
    pub fn placed_ops(&self, states: Range<usize>) -> Vec<Op> {
        let placed = |edit: &Edit| if let Edit::PlaceOp(op, _) = *edit { Some(op) } else { None };
        sorted(self.edits_between(states).iter().filter_map(placed).collect())
    }

    pub fn retyped_values(&self, states: Range<usize>) -> impl Iterator<Item = Value> {
        let retyped = |edit: &Edit| if let Edit::Retype(value, _) = *edit { Some(value) } else { None };
        self.edits_between(states).iter().filter_map(retyped)
    }

    /// The ops that changed in any way between two states, oldest first.
    pub fn edited_ops(&self, states: Range<usize>) -> Vec<Op> {
        let subject = |edit: &Edit| match *edit {
            Edit::PlaceOp(op, _) | Edit::Uses(op, _) | Edit::Attrs(op, _) | Edit::Location(op, _) => Some(op),
            Edit::Target { slot, .. } => Some(self.user(slot)),
            Edit::Retype(value, _) => self.defining_op(value).or_else(|| self.block_parent(self.argument_of(value)?)),
            Edit::Arguments(block, _) => self.block_parent(block),
            Edit::PlaceBlock(..) => None,
        };
        sorted(self.edits_between(states).iter().filter_map(subject).collect())
    }

    /// Runs passes from the present state, which need not be the last, and takes all their steps back.
    pub fn trial<T>(&mut self, run: impl FnOnce(&mut Rewriter) -> T) -> T {
        let (mark, future) = (self.mark(), self.ir.take_future());
        let scratch = Trace::new(true, std::mem::take(&mut self.trace.verifier), None);
        let real = std::mem::replace(&mut self.trace, scratch);
        let outcome = run(self);
        self.trace.verifier = std::mem::replace(&mut self.trace, real).verifier;
        self.trace.verifier.forget_control_flow();
        self.ir.roll_back(mark);
        self.ir.restore_future(future);
        outcome
    }

    /// Runs a conversion, whose steps may leave the IR half converted. Only what is invalid at the end is a break.
    pub fn convert(&mut self, run: &mut dyn FnMut(&mut Rewriter) -> Fallible) -> Fallible {
        self.trace.is_converting = true;
        let outcome = run(self);
        self.trace.is_converting = false;
        self.trace.verifier.forget_control_flow();
        outcome
    }

    /// Runs steps that no guard judges, such as changes of types in place, of which none is valid without the others.
    pub fn verified_as_one(&mut self, run: &mut dyn FnMut(&mut Rewriter) -> Fallible) -> Fallible {
        self.trace.is_unjudged = true;
        let outcome = self.convert(run);
        self.trace.is_unjudged = false;
        outcome
    }

    /// Verifies all of `root` after a pass that began at a state. Each problem that no step has answered for, as in a
    /// conversion, is blamed on the last step that changed its op.
    pub fn settle(&mut self, root: Op, since: usize) {
        let last = self.trace.steps.len();
        let Some(watch) = self.trace.watch.as_mut().filter(|_| last > since) else { return };
        self.trace.verifier.forget_control_flow();
        let ops = sorted(self.ir.pre_order(root).into_iter().chain(watch.findings().map(|found| found.op)).collect());
        let (brought, cleared) = watch.accept(watch.review_ops(&self.ir, &mut self.trace.verifier, &ops));
        if !cleared.is_empty() {
            self.trace.steps[last - 1].trouble.get_or_insert_default().cleared.extend(cleared);
        }
        if brought.is_empty() {
            return;
        }
        let edits =
            (since..last).flat_map(|index| self.edited_ops(index..index + 1).into_iter().map(move |op| (op, index)));
        let last_edit: FxHashMap<Op, usize> = edits.collect();
        for found in brought {
            let index = last_edit.get(&found.op).copied().unwrap_or(last - 1);
            self.trace.steps[index].trouble.get_or_insert_default().brought.push(found);
        }
    }
}
