//! The meaning check: running each changed function before and after on the same inputs. Agreement is evidence, not
//! proof.

mod changes;
mod evidence;
pub mod functions;
mod judging;
pub mod record;
mod rounding;
mod run;
mod subject;

use rustc_hash::FxHashSet;

use self::evidence::SureFaults;
pub use self::run::{Check, Finding, Scope};
use self::subject::Subject;
use crate::eval::Tolerance;
use crate::ir::{Ir, Op};
use crate::problem::Span;
use crate::timeline::Gap;
use crate::timeline::run::Recording;
use crate::{limits, registry};

pub enum Outcome {
    /// On this many inputs.
    Agrees(usize),
    Differs(Option<Difference>),
    /// It is sure to fault on every input, in this way.
    NothingToKeep(String),
    Unchecked(Gap),
}

pub struct Difference {
    pub step: usize,
    pub healed_at: Option<usize>,
    pub message: String,
}

/// Which of the input's ops at these places took part in a run that ended without a fault.
pub fn passed_without_fault(rw: &mut Recording, places: FxHashSet<Span>) -> FxHashSet<Span> {
    if places.is_empty() {
        return places;
    }
    rw.seek_state(0);
    let ops = rw.pre_order(rw.root).into_iter().filter(|&op| places.contains(&rw.span(op)));
    let mut functions: Vec<_> = ops.filter_map(|op| rw.parent_of_kind(op, registry::FUNCTION)).collect();
    functions.dedup();
    let (mut passed, mut fuel) = (FxHashSet::default(), limits::CHECK_FUEL);
    let share = share_of(fuel, functions.len());
    for function in functions {
        let mut subject = Subject::new(function, Vec::new());
        subject.run_baselines(rw, share, &mut fuel);
        passed.extend(subject.completed.into_iter().map(|op| rw.span(op)));
    }
    passed
}

pub fn share_of(fuel: u64, functions: usize) -> u64 {
    (fuel / functions.max(1) as u64).clamp(limits::TRIAL_FUEL / 16, limits::TRIAL_FUEL * 8)
}

/// Two states that were read apart, as before and after a step of a log.
pub struct States<'a> {
    old: &'a Ir,
    new: &'a Ir,
    step: usize,
    sure_faults: SureFaults,
    /// The earlier state's ops that took part in runs that were compared.
    reached: FxHashSet<Op>,
}

impl<'a> States<'a> {
    pub fn new(old: &'a Ir, new: &'a Ir, step: usize) -> States<'a> {
        States { old, new, step, sure_faults: SureFaults::default(), reached: FxHashSet::default() }
    }

    /// Holds a function to an earlier one of the same type.
    pub fn compare(&mut self, was: Op, is: Op, leeway: Tolerance, share: u64, fuel: &mut u64) -> Outcome {
        let mut subject = Subject::new(was, vec![self.step]);
        let trials = subject.run_baselines(self.old, share, fuel);
        if let Some(outcome) = subject.settle(self.old, trials, &self.sure_faults) {
            return outcome;
        }
        subject.function = is;
        subject.baselines.iter_mut().for_each(|baseline| baseline.observation.tolerance |= leeway);
        let outcome = subject.judge_all(self.new);
        if !matches!(outcome, Outcome::Unchecked(_)) {
            self.reached.extend(&subject.completed);
        }
        let Outcome::Differs(_) = outcome else { return outcome };
        let told = |baseline| Some(subject.told(self.new, baseline, &subject.difference(self.new, baseline)?));
        let message = subject.baselines.iter().find_map(told);
        Outcome::Differs(message.map(|message| Difference { step: self.step, healed_at: None, message }))
    }

    /// Whether a function of the earlier state was called in a run that was compared.
    pub fn has_reached(&self, function: Op) -> bool {
        self.old.ops(self.old.body(function)).any(|op| self.reached.contains(&op))
    }
}
