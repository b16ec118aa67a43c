//! The meaning check on a run of Crease's own passes, which finds the step at which the results part.

use rustc_hash::{FxHashMap, FxHashSet};

use super::changes::{self, Changed};
use super::evidence::SureFaults;
use super::subject::{Subject, Tally, Trials};
use super::{Outcome, functions, share_of};
use crate::ir::Op;
use crate::limits;
use crate::timeline::Gap;
use crate::timeline::run::Recording;

/// For how many functions the step at fault is searched.
const MOST_SEARCHES: usize = 50;

/// Which functions the passes must keep the results of.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    EachFunction,
    /// A pass that knows all callers of a private function may rightly change it, so that is run only through them.
    PublicFunctions,
}

/// What came of some steps.
pub struct Finding {
    /// `None` for the ops outside any function.
    pub function: Option<Op>,
    /// Those that changed it, of which the outcome speaks.
    pub steps: Vec<usize>,
    pub outcome: Outcome,
}

/// A check under way. It goes one input at a time, so that other questions about the run can be answered between.
pub struct Check {
    changed: Vec<Changed>,
    subjects: Vec<Subject>,
    /// By subject.
    outcomes: Vec<Option<Outcome>>,
    sure_faults: SureFaults,
    last_valid_state: usize,
    fuel: u64,
    share: u64,
    /// The subject that the stage has come to.
    next: usize,
    stage: Stage,
}

/// Each stage goes through all subjects.
enum Stage {
    Baselines(Option<Trials>),
    Judging(Tally),
    Searching { left: usize },
}

impl Check {
    /// `is_valid` tells the states that can be run.
    pub fn new(rw: &mut Recording, is_valid: &dyn Fn(usize) -> bool, scope: Scope) -> Check {
        let changed = changes::changed(rw);
        let valid_states: Vec<_> = (1..=rw.steps.len()).filter(|&state| is_valid(state)).collect();
        let mut subjects: Vec<_> = match scope {
            Scope::EachFunction => changed
                .iter()
                .filter_map(|it| Some(Subject::new(it.function?, seen_in(&valid_states, &it.steps))))
                .collect(),
            Scope::PublicFunctions if changed.is_empty() => Vec::new(),
            Scope::PublicFunctions => {
                let public = functions::members(rw).functions.into_iter().filter(|&op| rw.is_public_symbol(op));
                public.map(|function| Subject::new(function, valid_states.clone())).collect()
            }
        };
        subjects.retain(|subject| functions::is_runnable(rw, subject.function));
        Check {
            changed,
            outcomes: subjects.iter().map(|_| None).collect(),
            sure_faults: SureFaults::default(),
            last_valid_state: valid_states.last().copied().unwrap_or(0),
            fuel: limits::CHECK_FUEL,
            share: share_of(limits::CHECK_FUEL, subjects.len()),
            next: 0,
            stage: Stage::Baselines(None),
            subjects,
        }
    }

    /// Works until about that much fuel is burnt, and tells whether all is done.
    pub fn advance(&mut self, rw: &mut Recording, mut allowance: u64) -> bool {
        while allowance > 0 {
            if self.next < self.subjects.len() {
                allowance = allowance.saturating_sub(self.work(rw));
                continue;
            }
            self.stage = match self.stage {
                Stage::Baselines(_) => Stage::Judging(Tally::default()),
                Stage::Judging(_) => Stage::Searching { left: MOST_SEARCHES },
                Stage::Searching { .. } => return true,
            };
            self.next = 0;
        }
        false
    }

    /// Does the next piece of work, and gives an estimate of the fuel that it took.
    fn work(&mut self, rw: &mut Recording) -> u64 {
        let (subject, outcome) = (&mut self.subjects[self.next], &mut self.outcomes[self.next]);
        let (cost, is_done) = match &mut self.stage {
            Stage::Baselines(_) | Stage::Judging(_) if outcome.is_some() => (0, true),
            Stage::Baselines(slot) => {
                rw.seek_state(0);
                let trials = slot.get_or_insert_with(|| Trials::new(rw, subject.function, self.share.min(self.fuel)));
                let burnt = subject.run_baseline(rw, trials);
                self.fuel -= burnt;
                let ended = slot.take_if(|trials| subject.has_enough(trials));
                *outcome = ended.and_then(|trials| subject.settle(rw, trials, &self.sure_faults));
                (burnt, slot.is_none())
            }
            Stage::Judging(tally) => {
                rw.seek_state(self.last_valid_state);
                let cost = subject.cost_of_next(tally);
                *outcome = if subject.steps.is_empty() {
                    Some(Outcome::Unchecked(Gap::InvalidIr))
                } else if rw.is_live(subject.function) {
                    subject.judge_next(rw, tally)
                } else {
                    Some(Outcome::Unchecked(Gap::Gone))
                };
                (cost, outcome.is_some())
            }
            Stage::Searching { left } => {
                let is_worth_it = matches!(outcome, Some(Outcome::Differs(_))) || !subject.suspects(rw).is_empty();
                if is_worth_it && *left > 0 && rw.is_live(subject.function) {
                    *left -= 1;
                    if let Some(difference) = subject.search(rw) {
                        *outcome = Some(Outcome::Differs(Some(difference)));
                    }
                    (limits::TRIAL_FUEL, true)
                } else {
                    (0, true)
                }
            }
        };
        self.next += usize::from(is_done);
        cost
    }

    /// Accounts for every step that changed anything that computes, and for each function that was run.
    pub fn finish(mut self, rw: &mut Recording) -> Vec<Finding> {
        self.advance(rw, u64::MAX);
        let mut reached = FxHashSet::<Op>::default();
        let mut outcomes = FxHashMap::default();
        let mut are_callers_compared = true;
        rw.seek_state(0);
        for (subject, outcome) in self.subjects.iter().zip(self.outcomes) {
            match outcome {
                Some(Outcome::Unchecked(_)) => {
                    are_callers_compared &= functions::used_symbols(rw, subject.function).next().is_none();
                }
                _ => reached.extend(&subject.completed),
            }
            outcomes.extend(outcome.map(|outcome| (subject.function, outcome)));
        }
        rw.seek_state(self.last_valid_state);
        // A private function that was erased has no caller left, or the state would be invalid.
        let is_dropped = |function: Op| !rw.is_live(function) && !rw.is_public_symbol(function);
        self.changed.retain(|changed| !changed.function.is_some_and(is_dropped));
        rw.seek_state(0);
        let mut findings = Vec::new();
        for Changed { function, mut steps } in self.changed {
            let outcome = match function {
                None => Some(Outcome::Unchecked(Gap::OutsideFunctions)),
                Some(op) if !functions::is_runnable(rw, op) => {
                    Some(Outcome::Unchecked(Gap::UnknownOp(rw.name(op).into())))
                }
                Some(op) if are_callers_compared && rw.ops(rw.body(op)).any(|op| reached.contains(&op)) => {
                    outcomes.remove(&op)
                }
                Some(op) => outcomes.remove(&op).or(Some(Outcome::Unchecked(Gap::Uncalled))),
            };
            let was_compared = matches!(outcome, None | Some(Outcome::Agrees(_) | Outcome::Differs(_)));
            let valid = steps.partition_point(|&step| step <= self.last_valid_state);
            let invalid = steps.split_off(if was_compared { valid } else { steps.len() });
            findings.extend(outcome.map(|outcome| Finding { function, steps, outcome }));
            if !invalid.is_empty() {
                findings.push(Finding { function, steps: invalid, outcome: Outcome::Unchecked(Gap::InvalidIr) });
            }
        }
        // What is left are public functions that no step changed, which were run for the sake of those they call.
        for Subject { function, .. } in self.subjects {
            let outcome = outcomes.remove(&function).filter(|_| rw.is_public_symbol(function));
            findings.extend(outcome.map(|outcome| Finding { function: Some(function), steps: Vec::new(), outcome }));
        }
        findings
    }
}

/// The valid states that first show the work of these steps. What invalid states hide shows in the next valid one.
fn seen_in(valid_states: &[usize], steps: &[usize]) -> Vec<usize> {
    let next_valid = |&step: &usize| valid_states.get(valid_states.partition_point(|&state| state < step)).copied();
    let mut states: Vec<_> = steps.iter().filter_map(next_valid).collect();
    states.dedup();
    states
}
