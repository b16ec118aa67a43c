//! One function of the meaning check: what it did in an earlier state, and whether it still does in a later one.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::evidence::SureFaults;
use super::judging::{self, Baseline, Judgement, Version, Versions};
use super::meter::Meter;
use super::sampling::{Sample, Sampler};
use super::witness::Witness;
use crate::eval::{Inputs, Order, StopKind};
use crate::ir::Op;
use crate::timeline::Gap;

/// The inputs of functions that are not dear get this fraction of the budget, as the check follows each keystroke.
const SHARES_PER_BUDGET: u64 = 100;

/// Whether a function does the same in two states.
#[derive(Clone)]
pub enum Equivalence {
    /// On this many inputs. With none, it rests on a proof.
    Agrees(usize),
    Differs(Rc<Witness>),
    /// It is sure to fault on every input, in this way.
    NothingToKeep(String),
    Unchecked(Gap),
}

/// Goes one input at a time: first [`Subject::run_baseline`] for as long as it needs baselines, and then
/// [`Subject::judge_next`] until it has an outcome.
pub struct Subject {
    /// In the earlier state.
    pub function: Op,
    pub baselines: Vec<Baseline>,
    /// The ops that took part in a run that came to its end.
    pub completed: FxHashSet<Op>,
    /// Why agreement on the baselines would not cover the function.
    shortfall: Option<Equivalence>,
    phase: Phase,
}

enum Phase {
    Waiting,
    Baselines(Box<Trials>),
    Judging(Tally),
    Done(Equivalence),
}

/// The making of the baselines.
struct Trials {
    sampler: Sampler,
    spent: u64,
}

/// What the baselines so far have shown of the later state.
#[derive(Default)]
struct Tally {
    count: usize,
    agreed: usize,
    first_doubt: Option<Gap>,
    /// A run was cut short.
    lacks_fuel: bool,
}

/// The fuel for the baselines of each of several functions.
pub fn share_of(meter: &Meter, functions: usize) -> u64 {
    let all = meter.trial_fuel().max(meter.budget() / SHARES_PER_BUDGET);
    (all / functions.max(1) as u64).clamp(meter.trial_fuel() / 16, meter.trial_fuel() * 8)
}

impl Subject {
    pub fn new(function: Op) -> Subject {
        let completed = FxHashSet::default();
        Subject { function, baselines: Vec::new(), completed, shortfall: None, phase: Phase::Waiting }
    }

    pub fn needs_baselines(&self) -> bool {
        matches!(self.phase, Phase::Waiting | Phase::Baselines(_))
    }

    pub fn outcome(&self) -> Option<&Equivalence> {
        if let Phase::Done(outcome) = &self.phase { Some(outcome) } else { None }
    }

    pub fn conclude(&mut self, outcome: Equivalence) {
        self.phase = Phase::Done(outcome);
    }

    /// Tries the next input in the earlier state. All inputs together may burn `share`, unless the function is dear.
    pub fn run_baseline(&mut self, earlier: Version, share: u64, sure_faults: &SureFaults, meter: &mut Meter) {
        let mut trials = match std::mem::replace(&mut self.phase, Phase::Waiting) {
            Phase::Baselines(trials) => trials,
            _ => Box::new(Trials { sampler: Sampler::new(Inputs::new(earlier.ir, self.function)), spent: 0 }),
        };
        let Trials { sampler, spent } = &mut *trials;
        // Half of the budget is kept for the later states.
        let spare = meter.left().saturating_sub(meter.budget() / 2);
        let wants_more = match sampler.is_dear() {
            true => *spent < spare && meter.is_worth_more(self.baselines.len() as u64, *spent),
            false => *spent < share || !sampler.has_evidence && *spent < spare / 4,
        };
        if !wants_more {
            sampler.stop();
        }
        let left = meter.left();
        let sample = sampler.next(earlier.ir, earlier, spare / 4, meter);
        *spent += left - meter.left();
        match sample {
            Sample::Ran(baseline) => self.baselines.push(*baseline),
            Sample::Blocked(_) | Sample::Skipped => {}
            Sample::End => return self.end_trials(earlier, sampler, sure_faults, meter),
        }
        self.phase = Phase::Baselines(trials);
    }

    fn end_trials(&mut self, earlier: Version, sampler: &Sampler, sure_faults: &SureFaults, meter: &Meter) {
        let ended = self.baselines.iter().filter(|baseline| !baseline.observation.has_aborted);
        let entered: FxHashSet<_> = ended.flat_map(|baseline| &baseline.entered).collect();
        self.completed.extend(entered.into_iter().flat_map(|&block| earlier.ir.ops(block)));
        let shortfall = |kind| sampler.shortfall(earlier.ir, kind, meter).map(Equivalence::Unchecked);
        self.shortfall = shortfall(StopKind::Unsupported).or_else(|| shortfall(StopKind::OutOfFuel));
        if !sampler.has_evidence {
            self.shortfall.get_or_insert_with(|| sampler.lack(earlier, sure_faults, meter));
        }
        self.phase = match &self.shortfall {
            Some(outcome) if self.baselines.is_empty() => Phase::Done(outcome.clone()),
            _ => Phase::Judging(Tally::default()),
        };
    }

    /// Holds the function in the later state to the next baseline.
    pub fn judge_next(&mut self, earlier: Version, later: Version, meter: &mut Meter) {
        let Phase::Judging(tally) = &mut self.phase else { return };
        let Some(baseline) = self.baselines.get(tally.count) else {
            let outcome = match self.shortfall.take().or(tally.first_doubt.take().map(Equivalence::Unchecked)) {
                Some(outcome) => outcome,
                None if tally.agreed > 0 => Equivalence::Agrees(tally.agreed),
                None if tally.lacks_fuel => Equivalence::Unchecked(meter.shortage()),
                None => Equivalence::Unchecked(Gap::LeftOpen),
            };
            return self.conclude(outcome);
        };
        tally.count += 1;
        match judge(earlier, later, baseline, meter) {
            Judgement::Agrees => tally.agreed += usize::from(baseline.is_telling),
            Judgement::Open => {}
            Judgement::OutOfFuel => tally.lacks_fuel = true,
            // One run that does not end is enough.
            Judgement::InDoubt(gap @ Gap::Runaway(_)) if tally.first_doubt.is_some() => {
                self.conclude(Equivalence::Unchecked(gap));
            }
            Judgement::InDoubt(gap) => _ = tally.first_doubt.get_or_insert(gap),
            Judgement::Differs(witness) => self.conclude(Equivalence::Differs(witness)),
        }
    }
}

/// Holds a function to one baseline, across rewrites that must keep every bit.
pub fn judge(earlier: Version, later: Version, baseline: &Baseline, meter: &mut Meter) -> Judgement {
    judging::judge(Versions { earlier, later, order: Order::Kept }, baseline, meter).judgement
}
