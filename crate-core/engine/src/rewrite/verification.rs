//! Verifying what a step did, and rolling it back if that is invalid and a guard asks for it.

use super::step::WOULD_BREAK;
use super::{Rewriter, StepDiagnostics};
use crate::define::Match;
use crate::ir::Op;
use crate::problem::Fallible;
use crate::verify::{Finding, IncrementalVerifier};

impl Rewriter {
    /// Verifies an op and all in it from scratch.
    pub fn problems(&mut self, op: Op) -> Vec<Finding> {
        self.trace.verifier.problems(&self.ir, op)
    }

    /// Those that are blamed on this op itself.
    pub fn problems_of(&mut self, op: Op) -> Vec<Finding> {
        self.trace.verifier.problems_of(&self.ir, op)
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
        self.trace.is_unguarded = true;
        let outcome = self.convert(run);
        self.trace.is_unguarded = false;
        outcome
    }

    /// Verifies all of `root`, and gives what no step has reported, such as the errors that a conversion left. A run
    /// that does not verify every step has nothing to compare with, and gives nothing.
    pub fn verify_after_pass(&mut self, root: Op) -> StepDiagnostics {
        let Some(incremental) = &mut self.trace.incremental else { return StepDiagnostics::default() };
        self.trace.verifier.forget_control_flow();
        let mut ops = self.ir.pre_order(root);
        ops.extend(incremental.findings().map(|found| found.op));
        ops.sort_unstable();
        ops.dedup();
        let (new_errors, healed) = incremental.accept(incremental.review_ops(&self.ir, &mut self.trace.verifier, &ops));
        StepDiagnostics { defects: Vec::new(), new_errors, healed }
    }

    /// Fails if a guard takes back the step that began at `mark`.
    #[inline]
    pub(super) fn verify_step(&mut self, mark: usize) -> Match<Option<Box<StepDiagnostics>>> {
        let may_be_verified =
            self.trace.incremental.is_some() || self.trace.is_converting || self.attempt.suspect.is_some();
        if !may_be_verified && self.attempt.fired.is_empty() {
            return Ok(None);
        }
        let diagnostics = self.diagnose_step(mark)?;
        Ok(if diagnostics.is_empty() { None } else { Some(Box::new(diagnostics)) })
    }

    fn diagnose_step(&mut self, mark: usize) -> Match<StepDiagnostics> {
        let mut diagnostics = StepDiagnostics { defects: self.take_fired_defects(), ..Default::default() };
        let culprit = self.attempt.culprit();
        let is_built_in = !self.attempt.is_user_rule;
        if self.trace.is_unguarded {
            return Ok(diagnostics);
        }
        // The incremental verifier hears of a conversion at its end, when it is too late for a guard.
        if self.trace.is_converting && self.guards.cover(culprit) {
            return if self.has_new_error(mark) { Err(WOULD_BREAK) } else { Ok(diagnostics) };
        }
        let is_broken = match &mut self.trace.incremental {
            Some(incremental) if !self.trace.is_converting => {
                let review = incremental.review(&self.ir, &mut self.trace.verifier, mark);
                let is_broken = review.is_broken();
                if is_broken && is_built_in && self.guards.cover(review.culprit().unwrap_or(culprit)) {
                    self.trace.verifier.forget_control_flow();
                    return Err(WOULD_BREAK);
                }
                diagnostics.defects.extend(review.culprit());
                (diagnostics.new_errors, diagnostics.healed) = incremental.accept(review);
                is_broken
            }
            _ => self.attempt.suspect.is_some() && self.has_new_error(mark),
        };
        if is_broken && is_built_in && diagnostics.defects.is_empty() {
            diagnostics.defects.push(culprit);
        }
        Ok(diagnostics)
    }

    /// Compares the ops that changed since a mark with how they were, for runs that do not verify every step.
    pub(super) fn has_new_error(&mut self, mark: usize) -> bool {
        let now = self.mark();
        let affected = IncrementalVerifier::affected_by(&self.ir, mark);
        let after = self.errors_of_live(&affected);
        if after.is_empty() {
            return false;
        }
        self.restore(mark);
        let before = self.errors_of_live(&affected);
        self.restore(now);
        let identity = |found: &Finding| (found.problem.code, found.problem.span);
        after.iter().any(|new| before.iter().all(|old| identity(old) != identity(new)))
    }

    /// Neither uses nor leaves a dominator tree, as the step may yet be rolled back.
    fn errors_of_live(&mut self, ops: &[Op]) -> Vec<Finding> {
        self.trace.verifier.forget_control_flow();
        let mut errors = Vec::new();
        for &op in ops {
            if self.is_live(op) {
                errors.extend(self.problems_of(op));
            }
        }
        self.trace.verifier.forget_control_flow();
        errors
    }
}
