//! A step: one rule applied to one op, as a transaction that is verified, recorded or taken back.

use rustc_hash::FxHashSet;

use super::{Limit, Rewriter, Rule};
use crate::defects::INVALID_RESULT;
use crate::define::{Defect, Guards, Match, Why};
use crate::ir::{Hazard, Op};
use crate::problem::Problem;
use crate::verify::{Finding, Verifier, Watch};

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
    pub heirs: Vec<(Op, Op)>,
    /// What a rule of the user's breaks is no defect of MLIR's, and no guard takes it back.
    is_users: bool,
}

impl Attempt {
    #[inline(always)]
    fn restart(&mut self, first_new_value: usize, is_users: bool) {
        (self.first_new_value, self.is_users, self.refusal, self.suspect) = (first_new_value, is_users, None, None);
        self.fired.clear();
        self.heirs.clear();
        self.limit = None;
        if self.halt.is_some() {
            self.halt = None;
        }
    }
}

pub struct Step {
    pub rule: Rule,
    pub op: Op,
    /// The journal's mark after the step.
    pub mark: usize,
    /// `None` for the many steps that meet no defect and change no problem.
    pub trouble: Option<Box<Trouble>>,
}

impl Step {
    pub fn defects(&self) -> &[&'static Defect] {
        self.trouble.as_ref().map_or(&[], |trouble| &trouble.defects)
    }
}

#[derive(Default)]
pub struct Trouble {
    pub defects: Vec<&'static Defect>,
    /// The problems that were not there before.
    pub brought: Vec<Finding>,
    /// The source positions that have no problem left.
    pub cleared: Vec<crate::problem::Span>,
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
pub struct Gap {
    /// How many steps had been taken.
    pub steps: usize,
    pub op: Op,
    pub cause: GapCause,
}

#[derive(Clone, Copy)]
pub enum GapCause {
    Limit(Rule, Limit),
    /// Crease does not copy what mlir-opt makes of it.
    Hazard(Hazard),
}

pub struct Trace {
    /// Whether all steps are kept, with their edits. Otherwise only those in trouble are, without.
    records: bool,
    pub steps: Vec<Step>,
    pub count: usize,
    /// Each new op with the one that it replaced.
    pub heirs: Vec<(Op, Op)>,
    pub halt: Option<Halt>,
    /// The first for each op.
    pub gaps: Vec<Gap>,
    gap_ops: FxHashSet<Op>,
    pub(super) has_read_input: bool,
    pub verifier: Verifier,
    /// Present when every step is verified.
    pub watch: Option<Watch>,
    /// While a conversion is under way, the IR need not be valid.
    pub(super) is_converting: bool,
    /// Whether not even a guard looks at the steps of the conversion.
    pub(super) is_unjudged: bool,
    pub on_step: Option<Box<dyn FnMut(usize)>>,
}

impl Trace {
    /// For a valid input.
    pub fn new(records: bool, verifier: Verifier, watch: Option<Watch>) -> Trace {
        let (steps, heirs) = Default::default();
        Trace {
            records,
            steps,
            count: 0,
            heirs,
            halt: None,
            gaps: Vec::new(),
            gap_ops: FxHashSet::default(),
            has_read_input: false,
            verifier,
            watch,
            is_converting: false,
            is_unjudged: false,
            on_step: None,
        }
    }

    pub fn records(&self) -> bool {
        self.records
    }

    pub(super) fn note_gap(&mut self, op: Op, cause: GapCause) {
        if self.gap_ops.insert(op) {
            self.gaps.push(Gap { steps: self.count, op, cause });
        }
    }
}

/// For rules: where mlir-opt 22 is known to go wrong.
impl Rewriter {
    /// Whether the run guards against the defect.
    pub fn guards(&self, defect: &Defect) -> bool {
        self.guards.cover(defect)
    }

    pub fn all_guards(&self) -> &Guards {
        &self.guards
    }

    /// Call this only where the defect is about to give a wrong result. If it is guarded, the rule must take the right
    /// path or give up; otherwise the step is noted as showing the defect.
    pub fn avoids(&mut self, defect: &'static Defect) -> bool {
        if !self.guards(defect) {
            self.attempt.fired.push(defect);
        }
        self.guards(defect)
    }

    /// Declares that this rewrite leaves invalid IR on some inputs. Where it does, the defect's guard takes it back.
    pub fn may_break(&mut self, defect: &'static Defect) {
        self.attempt.suspect = Some(defect);
    }

    /// mlir-opt dies here; `how` completes "mlir-opt would die: …". The rule must give up with what this returns, or
    /// with `None` in a fold. Unless the defect is guarded, the run then ends with a `crash` break.
    pub fn crash(&mut self, defect: &'static Defect, how: &str) -> Why {
        self.end_unless_guarded(defect, Halt::Crash(how.into()))
    }

    /// Like [`Rewriter::crash`], where mlir-opt has been seen to survive on some inputs, with whatever was in memory.
    pub fn undefined(&mut self, defect: &'static Defect, how: &str) -> Why {
        self.end_unless_guarded(defect, Halt::Undefined(how.into()))
    }

    /// Like [`Rewriter::crash`], where the rule itself never returns. The break is a `loop`.
    pub fn hang(&mut self, defect: &'static Defect, how: &str) -> Why {
        self.end_unless_guarded(defect, Halt::Loop(how.into()))
    }

    fn end_unless_guarded(&mut self, defect: &'static Defect, halt: Halt) -> Why {
        // A rule may go on after the first of these, but mlir-opt's would not.
        if !self.avoids(defect) {
            self.attempt.halt.get_or_insert(halt);
        }
        WOULD_HALT
    }
}

/// For passes.
impl Rewriter {
    pub fn is_halted(&self) -> bool {
        self.trace.halt.is_some()
    }

    /// Ends the run in the step under way, whatever the guards. The rule must then give up.
    pub fn end_with(&mut self, halt: Halt) {
        self.attempt.halt = Some(halt);
    }

    /// The defects that the latest rule showed, for a pass that uses its outcome only in a later step.
    pub fn take_fired_defects(&mut self) -> Vec<&'static Defect> {
        std::mem::take(&mut self.attempt.fired)
    }

    pub fn add_fired_defects(&mut self, defects: Vec<&'static Defect>) {
        self.attempt.fired.extend(defects);
    }

    /// Lets the step stand although the op that it just made has no valid result type.
    pub fn allow_incomplete_op(&mut self) {
        self.attempt.refusal = None;
    }

    /// Stops the run at the step just taken, which applied `rule` to `op`.
    pub fn halt_after(&mut self, rule: Rule, op: Op, halt: Halt) {
        if !self.trace.records || self.trace.steps.is_empty() {
            self.trace.steps.push(Step { rule, op, mark: self.ir.mark(), trouble: None });
        }
        self.trace.halt = Some(halt);
    }

    /// Verifies an op and all in it from scratch.
    pub fn problems(&mut self, op: Op) -> Vec<Finding> {
        self.trace.verifier.problems(&self.ir, op)
    }

    /// Those that are blamed on this op itself.
    pub fn problems_of(&mut self, op: Op) -> Vec<Finding> {
        self.trace.verifier.problems_of(&self.ir, op)
    }

    /// Applies a rule with the insertion point before `op`. If it gives up, nothing has changed.
    pub fn step(&mut self, rule: Rule, op: Op, apply: &mut dyn FnMut(&mut Rewriter) -> Match) -> Match {
        if self.is_halted() {
            return Err("the run has stopped");
        }
        let (mark, events) = (self.mark(), self.events.len());
        let outcome = self.run_rule(rule, op, apply).and_then(|()| self.check_step(mark));
        if let Some(limit) = self.attempt.limit {
            self.trace.note_gap(op, GapCause::Limit(rule, limit));
        }
        match outcome {
            Ok(trouble) => self.record(rule, op, mark, trouble),
            Err(why) => {
                self.ir.roll_back(mark);
                self.events.truncate(events);
                if let Some(halt) = self.attempt.halt.take() {
                    let defects = std::mem::take(&mut self.attempt.fired);
                    self.trace.halt = Some(halt);
                    self.record(rule, op, mark, Some(Box::new(Trouble { defects, ..Trouble::default() })));
                }
                return Err(why);
            }
        }
        Ok(())
    }

    /// Whether a rule would apply in the present state, which need not be the last. Nothing changes.
    pub fn would_apply(&mut self, rule: Rule, op: Op, apply: &mut dyn FnMut(&mut Rewriter) -> Match) -> Match {
        let (mark, future) = (self.mark(), self.ir.take_future());
        let mut outcome = self.run_rule(rule, op, apply);
        let is_guarded = !self.attempt.is_users && self.guards(self.attempt.suspect.unwrap_or(&INVALID_RESULT));
        if outcome.is_ok() && is_guarded && self.brings_problem(mark) {
            outcome = Err(WOULD_BREAK);
        }
        self.ir.roll_back(mark);
        self.ir.restore_future(future);
        outcome
    }

    /// Within a step, makes changes only to see what comes of them, and takes them back.
    pub fn tentatively<T>(&mut self, change: impl FnOnce(&mut Rewriter) -> T) -> T {
        let mark = self.mark();
        let outcome = self.silently(change);
        self.ir.roll_back(mark);
        outcome
    }

    fn run_rule(&mut self, rule: Rule, op: Op, apply: &mut dyn FnMut(&mut Rewriter) -> Match) -> Match {
        self.attempt.restart(self.ir.value_capacity(), matches!(rule, Rule::User(..)));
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

    fn check_step(&mut self, mark: usize) -> Match<Option<Box<Trouble>>> {
        let may_be_checked = self.trace.watch.is_some() || self.trace.is_converting || self.attempt.suspect.is_some();
        if !may_be_checked && self.attempt.fired.is_empty() {
            return Ok(None);
        }
        let trouble = self.find_trouble(mark)?;
        let is_quiet = trouble.defects.is_empty() && trouble.brought.is_empty() && trouble.cleared.is_empty();
        Ok((!is_quiet).then(|| Box::new(trouble)))
    }

    fn find_trouble(&mut self, mark: usize) -> Match<Trouble> {
        let mut trouble = Trouble { defects: std::mem::take(&mut self.attempt.fired), ..Trouble::default() };
        let culprit = self.attempt.suspect.unwrap_or(&INVALID_RESULT);
        let Trace { watch, verifier, is_converting, is_unjudged, .. } = &mut self.trace;
        let is_broken = match watch {
            _ if *is_unjudged => false,
            // The watch hears of a conversion at its end, when it is too late for a guard.
            _ if *is_converting && self.guards.cover(culprit) => {
                return if self.brings_problem(mark) { Err(WOULD_BREAK) } else { Ok(trouble) };
            }
            Some(watch) if !*is_converting => {
                let review = watch.review(&self.ir, verifier, mark);
                let is_broken = review.is_broken();
                if is_broken && !self.attempt.is_users && self.guards.cover(review.culprit().unwrap_or(culprit)) {
                    verifier.forget_control_flow();
                    return Err(WOULD_BREAK);
                }
                trouble.defects.extend(review.culprit());
                (trouble.brought, trouble.cleared) = watch.accept(review);
                is_broken
            }
            _ => self.attempt.suspect.is_some() && self.brings_problem(mark),
        };
        if is_broken && !self.attempt.is_users && trouble.defects.is_empty() {
            trouble.defects.push(culprit);
        }
        Ok(trouble)
    }

    /// Compares the ops that changed since a mark with how they were, for runs that do not verify every step.
    fn brings_problem(&mut self, mark: usize) -> bool {
        let (now, affected) = (self.mark(), Watch::affected_by(&self.ir, mark));
        let mut problems = |ir: &crate::ir::Ir| -> Vec<Problem> {
            self.trace.verifier.forget_control_flow();
            let live = affected.iter().filter(|&&op| ir.is_live(op));
            live.flat_map(|&op| self.trace.verifier.problems_of(ir, op)).map(|finding| finding.problem).collect()
        };
        let after = problems(&self.ir);
        if after.is_empty() {
            self.trace.verifier.forget_control_flow();
            return false;
        }
        self.ir.seek(mark);
        let before = problems(&self.ir);
        self.ir.seek(now);
        self.trace.verifier.forget_control_flow();
        after.iter().any(|new| !before.iter().any(|old| (old.code, old.span) == (new.code, new.span)))
    }

    fn record(&mut self, rule: Rule, op: Op, mark: usize, trouble: Option<Box<Trouble>>) {
        if trouble.is_none() && self.mark() == mark {
            return;
        }
        self.trace.count += 1;
        if self.trace.records || trouble.is_some() {
            self.trace.steps.push(Step { rule, op, mark: self.ir.mark(), trouble });
        }
        if self.trace.records {
            self.trace.heirs.append(&mut self.attempt.heirs);
        } else {
            self.ir.forget_history();
        }
        if let Some(on_step) = &mut self.trace.on_step {
            on_step(self.trace.count);
        }
    }
}

const WOULD_HALT: Why = "mlir-opt would crash, hang or have undefined behaviour here";
const WOULD_BREAK: Why = "the result would be invalid, and a guard prevents that";
