//! Comparing the functions of two states, a piece at a time: parsing either state, pairing, and then single runs.

use rustc_hash::FxHashSet;

use super::pairing::{self, Pair};
use crate::define::Traits;
use crate::eval::{Adapter, Order, Origin};
use crate::input::source::Source;
use crate::ir::{Ir, Op};
use crate::log::{self, Reading};
use crate::meaning::evidence::SureFaults;
use crate::meaning::judging::Version;
use crate::meaning::meter::{Meter, share_of};
use crate::meaning::subject::{Equivalence, Subject};
use crate::meaning::{Status, functions};
use crate::order;
use crate::problem::Span;
use crate::syntax::Module;
use crate::timeline::{Author, Gap, Snapshots, Transition};

/// Holds the state after one step to the state before the same or an earlier one.
pub struct StateComparison {
    pub first_step: usize,
    last_step: usize,
    /// The fuel for the baselines of all functions.
    share: u64,
    stage: Stage,
    pub outcomes: Vec<FunctionOutcome>,
    /// What could not be checked apart from the functions.
    pub gap: Option<Gap>,
}

pub struct FunctionOutcome {
    pub name: String,
    pub op_name: &'static str,
    pub span: Span,
    pub outcome: Equivalence,
}

enum Stage {
    Waiting,
    ParsedBefore(Box<Reading>),
    ParsedBoth { before: Box<Reading>, after: Box<Reading> },
    Running(Box<Functions>),
    Done,
}

/// The functions of two states that both parse.
struct Functions {
    /// Those that are yet to be compared, last first.
    waiting: Vec<Pair>,
    /// That of the last of `waiting`, once it is being run.
    running: Option<Subject>,
    /// The fuel for the baselines of each.
    share: u64,
    /// It is not across a single step.
    spans_several_steps: bool,
    /// No result may change by a bit.
    is_exact: bool,
    /// A private function may be changed to suit its callers.
    may_know_callers: bool,
    is_valid: bool,
    /// Where to report a function that the later state lacks.
    header: Span,
    /// No function that may call another has gone unchecked so far.
    are_callers_compared: bool,
    /// The earlier state's ops that took part in runs that were compared.
    reached: FxHashSet<Op>,
    /// Of the earlier state.
    sure_faults: SureFaults,
    old: Ir,
    new: Ir,
}

impl StateComparison {
    pub fn new(first_step: usize, last_step: usize, share: u64) -> StateComparison {
        StateComparison { first_step, last_step, share, stage: Stage::Waiting, outcomes: Vec::new(), gap: None }
    }

    pub fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done)
    }

    pub fn agrees_on(&self, function: &str) -> bool {
        self.outcomes.iter().any(|one| one.name == function && matches!(one.outcome, Equivalence::Agrees(_)))
    }

    /// Does the next piece of work.
    pub fn work(&mut self, source: &Source, snapshots: &dyn Snapshots, meter: &mut Meter) {
        self.stage = match std::mem::replace(&mut self.stage, Stage::Done) {
            Stage::Waiting => {
                meter.count_text(snapshots.transition(self.first_step).bytes_before);
                Stage::ParsedBefore(Box::new(snapshots.parse_before(source, self.first_step)))
            }
            Stage::ParsedBefore(before) => {
                meter.count_text(snapshots.transition(self.last_step).bytes_after);
                Stage::ParsedBoth { before, after: Box::new(snapshots.parse_after(source, self.last_step)) }
            }
            Stage::ParsedBoth { before, after } => {
                let transition = snapshots.transition(self.last_step);
                // Pairing prints the functions of both states.
                meter.count_text(2 * transition.bytes_after);
                self.pair(*before, *after, transition)
            }
            Stage::Running(mut functions) => match functions.work(snapshots, meter, &mut self.outcomes) {
                Status::Working => Stage::Running(functions),
                Status::Done => Stage::Done,
            },
            Stage::Done => Stage::Done,
        };
    }

    /// Across a single step, only the functions that changed are compared, and those that may call one that did.
    fn pair(&mut self, before: Reading, after: Reading, transition: Transition) -> Stage {
        let is_fragment = before.wrapper().or(after.wrapper()).is_some();
        let (Ok(Module { ir: old, .. }), Ok(Module { ir: new, .. })) = (before.module, after.module) else {
            self.gap = Some(Gap::UnreadableBefore);
            return Stage::Done;
        };
        if is_fragment {
            self.gap = Some(Gap::Fragment);
            return Stage::Done;
        }
        let spans_several_steps = self.first_step < self.last_step;
        let is_exact = match transition.author {
            Author::Rewrite => true,
            Author::ExactPass => !spans_several_steps,
            Author::OtherPass | Author::Unnamed => false,
        };
        let pairing = pairing::pair(&old, &new);
        if pairing.has_loose_changes {
            self.gap = Some(Gap::OutsideFunctions);
        }
        let mut pairs = pairing.pairs;
        let may_call = |pair: &Pair| functions::used_symbols(&old, pair.was).next().is_some();
        pairs.retain(|pair| pair.has_changed || spans_several_steps || !is_exact && may_call(pair));
        // A private function that is gone has no caller left, or the state would be invalid.
        pairs.retain(|pair| pair.is.is_some() || old.is_public_symbol(pair.was));
        // The runs of public functions show which private ones they reach.
        order::sort_by_key(&mut pairs, |pair| !old.is_public_symbol(pair.was));
        pairs.reverse();
        Stage::Running(Box::new(Functions {
            share: share_of(self.share, pairs.len()),
            waiting: pairs,
            running: None,
            spans_several_steps,
            is_exact,
            may_know_callers: !is_exact && transition.sees_all_callers,
            is_valid: transition.is_valid && log::malformed(&old).is_empty() && log::malformed(&new).is_empty(),
            header: transition.header,
            are_callers_compared: true,
            reached: FxHashSet::default(),
            sure_faults: SureFaults::default(),
            old,
            new,
        }))
    }
}

impl Functions {
    fn work(&mut self, snapshots: &dyn Snapshots, meter: &mut Meter, outcomes: &mut Vec<FunctionOutcome>) -> Status {
        let Some(&Pair { was, is, has_changed }) = self.waiting.last() else { return Status::Done };
        let Some(is) = is else {
            let outcome = Equivalence::Unchecked(Gap::Gone);
            let name = functions::name(&self.old, was);
            outcomes.push(FunctionOutcome { name, op_name: self.old.name(was), span: self.header, outcome });
            self.waiting.pop();
            return Status::Working;
        };
        let is_public = self.old.is_public_symbol(was) && self.new.is_public_symbol(is);
        let is_free_to_change = self.may_know_callers && !is_public;
        let Some(subject) = &mut self.running else {
            if is_free_to_change && self.are_callers_compared && functions::is_reached(&self.old, was, &self.reached) {
                self.waiting.pop();
            } else {
                self.running = Some(self.subject(was, is, snapshots));
            }
            return Status::Working;
        };
        let Some(outcome) = subject.outcome() else {
            if subject.needs_baselines() {
                subject.run_baseline(&self.old, self.share, &self.sure_faults, meter);
            } else {
                subject.judge_next(&self.old, Version { ir: &self.new, function: is }, meter);
            }
            return Status::Working;
        };

        let mut outcome = outcome.clone();
        match outcome {
            Equivalence::Unchecked(_) if is_free_to_change => {}
            Equivalence::Unchecked(_) => {
                self.are_callers_compared &= functions::used_symbols(&self.old, was).next().is_none();
            }
            _ => self.reached.extend(&subject.completed),
        }
        if is_free_to_change && matches!(outcome, Equivalence::Differs(_)) {
            outcome = Equivalence::Unchecked(Gap::Uncalled);
        }
        if has_changed || self.spans_several_steps || matches!(outcome, Equivalence::Differs(_)) {
            let name = functions::name(&self.new, is);
            outcomes.push(FunctionOutcome { name, op_name: self.new.name(is), span: self.new.span(is), outcome });
        }
        self.running = None;
        self.waiting.pop();
        Status::Working
    }

    /// It has its outcome already if the two functions cannot be compared.
    fn subject(&self, was: Op, is: Op, snapshots: &dyn Snapshots) -> Subject {
        let Functions { old, new, .. } = self;
        let mut subject = Subject::new(was, if self.is_exact { Order::Kept } else { Order::Free });
        if !self.is_valid {
            subject.conclude(Equivalence::Unchecked(Gap::InvalidIr));
        } else if let Some(gap) = obstacle(old, was, snapshots).or_else(|| obstacle(new, is, snapshots)) {
            subject.conclude(Equivalence::Unchecked(gap));
        } else if Adapter::find(new, is, &Origin::of(old, was)).is_err() {
            subject.conclude(Equivalence::Unchecked(Gap::TypeChanged));
        }
        subject
    }
}

/// Why the interpreter must not be given the function.
fn obstacle(ir: &Ir, function: Op, snapshots: &dyn Snapshots) -> Option<Gap> {
    if !functions::is_runnable(ir, function) {
        return Some(Gap::UnknownOp(ir.name(function).into()));
    }
    ir.pre_order(function).into_iter().find_map(|op| {
        if ir.has(op, Traits::UNCHECKED) || snapshots.doubts_op(ir.def(op).name) {
            return Some(Gap::UnknownOp(ir.name(op).into()));
        }
        log::unresolved(ir, op).next().map(|symbol| Gap::MissingSymbol(symbol.to_string()))
    })
}
