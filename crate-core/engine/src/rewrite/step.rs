//! A step: one rule applied to one op, as a transaction that is verified and then committed or rolled back.

use std::rc::Rc;

use super::{
    DivergenceCause, Halt, Journal, Limit, Replacement, Rewriter, Rule, Step, StepDiagnostics, StepListener, Trace,
};
use crate::defects::INVALID_RESULT;
use crate::define::{Defect, Match, Why};
use crate::ir::{Name, Op};

pub(super) const WOULD_HALT: Why = "mlir-opt would crash, hang or have undefined behaviour here";
pub(super) const WOULD_BREAK: Why = "the result would be invalid, and a guard prevents that";

/// What the rule being tried has declared so far.
#[derive(Default)]
pub(super) struct Attempt {
    pub first_new_value: usize,
    /// Set by the rewriter when it could not do as it was told.
    pub refusal: Option<Why>,
    /// The defect to blame if the step leaves invalid IR.
    pub suspect: Option<&'static Defect>,
    pub fired: Vec<&'static Defect>,
    /// How mlir-opt would come to an end in this rule.
    pub halt: Option<Halt>,
    /// What kept the rule from doing all that mlir-opt's does.
    pub limit: Option<Limit>,
    /// What would have to be known to tell whether the rule applies.
    pub unknown: Option<Name>,
    pub replacements: Vec<Replacement>,
    /// What a rule of the user's breaks is no defect of MLIR's, and no guard takes it back.
    pub is_user_rule: bool,
}

impl Attempt {
    #[inline(always)]
    fn restart(&mut self, first_new_value: usize, rule: Rule) {
        self.first_new_value = first_new_value;
        self.is_user_rule = matches!(rule, Rule::User(..));
        self.refusal = None;
        self.suspect = None;
        self.fired.clear();
        self.replacements.clear();
        self.limit = None;
        self.unknown = None;
        if self.halt.is_some() {
            self.halt = None;
        }
    }

    /// The defect whose guard takes the step back if it leaves invalid IR.
    pub fn culprit(&self) -> &'static Defect {
        self.suspect.unwrap_or(&INVALID_RESULT)
    }
}

impl Rewriter {
    pub fn is_halted(&self) -> bool {
        self.trace.halt.is_some()
    }

    /// Ends the run in the step under way, whatever the guards. The rule must then give up.
    pub fn end_with(&mut self, halt: Halt) {
        self.attempt.halt = Some(halt);
    }

    /// Lets the step stand although the op that it just made has no valid result type.
    pub fn allow_incomplete_op(&mut self) {
        self.attempt.refusal = None;
    }

    /// Stops the run at the step just taken, which applied `rule` to `op`.
    pub fn halt_after(&mut self, rule: Rule, op: Op, halt: Halt) {
        self.trace.listener.notify_halt(Step { rule, op, mark: self.ir.mark(), diagnostics: None });
        self.trace.halt = Some(halt);
    }

    /// Applies a rule with the insertion point before `op`. If it gives up, nothing has changed.
    pub fn step(&mut self, rule: Rule, op: Op, apply: &mut dyn FnMut(&mut Rewriter) -> Match) -> Match {
        if self.is_halted() {
            return Err("the run has stopped");
        }
        let mark = self.mark();
        let event_count = self.events.len();
        let outcome = self.run_rule(rule, op, apply).and_then(|()| self.verify_step(mark));
        if let Some(limit) = self.attempt.limit {
            self.trace.note_divergence(op, DivergenceCause::Limit(rule, limit));
        }
        if let Some(unknown) = self.attempt.unknown {
            self.trace.note_divergence(op, DivergenceCause::Unknown(rule, unknown));
        }
        match outcome {
            Ok(diagnostics) => self.commit(rule, op, mark, diagnostics),
            Err(why) => {
                self.ir.roll_back(mark);
                self.events.truncate(event_count);
                // The rule in which mlir-opt would die is a step, though it changes nothing.
                if let Some(halt) = self.attempt.halt.take() {
                    let diagnostics = StepDiagnostics { defects: self.take_fired_defects(), ..Default::default() };
                    self.trace.halt = Some(halt);
                    self.commit(rule, op, mark, Some(Box::new(diagnostics)));
                }
                return Err(why);
            }
        }
        Ok(())
    }

    fn run_rule(&mut self, rule: Rule, op: Op, apply: &mut dyn FnMut(&mut Rewriter) -> Match) -> Match {
        self.attempt.restart(self.ir.value_capacity(), rule);
        if !self.disabled_rules.is_empty()
            && self.disabled_rules.iter().any(|given| rule.answers_to(self.name(op), given))
        {
            return Err("the rule is switched off");
        }
        self.insert_at(self.before(op));
        self.locate_at(op);
        let outcome = apply(self);
        if self.attempt.halt.is_some() {
            return Err(WOULD_HALT);
        }
        outcome.and(self.attempt.refusal.map_or(Ok(()), Err))
    }

    /// `start` is the journal's mark before the step.
    fn commit(&mut self, rule: Rule, op: Op, start: usize, diagnostics: Option<Box<StepDiagnostics>>) {
        if diagnostics.is_none() && self.mark() == start {
            return;
        }
        self.trace.count += 1;
        if self.trace.journal == Journal::Kept || diagnostics.is_some() {
            let step = Step { rule, op, mark: self.ir.mark(), diagnostics };
            self.trace.listener.notify_step(step, &self.attempt.replacements);
        }
        if self.trace.journal == Journal::Dropped {
            self.ir.forget_history();
        }
    }
}

/// Changes that do not last.
impl Rewriter {
    /// Within a step, makes changes only to see what comes of them, and takes them back.
    pub fn tentatively<T>(&mut self, change: impl FnOnce(&mut Rewriter) -> T) -> T {
        let mark = self.mark();
        let outcome = self.silently(change);
        self.ir.roll_back(mark);
        outcome
    }

    /// Whether a rule would apply to the IR as it is, even if some edits have been undone. Nothing changes.
    pub fn would_apply(&mut self, rule: Rule, op: Op, apply: &mut dyn FnMut(&mut Rewriter) -> Match) -> Match {
        let mark = self.mark();
        let undone = self.ir.take_future();
        let mut outcome = self.run_rule(rule, op, apply);
        let is_guarded = !self.attempt.is_user_rule && self.guards(self.attempt.culprit());
        if outcome.is_ok() && is_guarded && self.has_new_error(mark) {
            outcome = Err(WOULD_BREAK);
        }
        self.ir.roll_back(mark);
        self.ir.restore_future(undone);
        outcome
    }

    /// Like [`Rewriter::would_apply`], for whole passes. They have a trace and a listener of their own.
    pub fn dry_run<T>(&mut self, listener: Rc<dyn StepListener>, run: impl FnOnce(&mut Rewriter) -> T) -> T {
        let mark = self.mark();
        let undone = self.ir.take_future();
        let scratch = Trace::new(Journal::Kept, listener, std::mem::take(&mut self.trace.verifier), None);
        let real = std::mem::replace(&mut self.trace, scratch);
        let outcome = run(self);
        let scratch = std::mem::replace(&mut self.trace, real);
        self.trace.verifier = scratch.verifier;
        self.trace.verifier.forget_control_flow();
        self.ir.roll_back(mark);
        self.ir.restore_future(undone);
        outcome
    }

    /// Undoes or redoes edits up to a mark of the journal. The verifier's dominator trees do not survive that.
    pub fn restore(&mut self, mark: usize) {
        self.ir.seek(mark);
        self.trace.verifier.forget_control_flow();
    }
}
