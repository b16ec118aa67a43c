//! One function of the meaning check: what it did before the passes, and whether it still does.

use rustc_hash::FxHashSet;

use super::evidence::{self, SureFaults};
use super::judging::{self, Baseline, Judgement};
use super::{Difference, Outcome, rounding};
use crate::eval::{self, Data, Inputs, Machine, Observation, Stop, StopKind};
use crate::ir::{Ir, Op};
use crate::limits;
use crate::timeline::Gap;
use crate::timeline::run::Recording;

/// How many steps at which a defect fired are looked at, in one function, for a difference that heals.
const MOST_SUSPECTS: usize = 8;
/// After this many inputs that could not be run for want of support or fuel, and none that could, no more are tried.
const PATIENCE: usize = 6;

pub struct Subject {
    pub function: Op,
    /// The steps that changed it and left valid IR.
    pub steps: Vec<usize>,
    pub baselines: Vec<Baseline>,
    /// The ops that took part in a run that came to its end.
    pub completed: FxHashSet<Op>,
    /// Why agreement on the baselines would not cover the function.
    shortfall: Option<Gap>,
    /// As [`rounding::has_chain`] says of it before any step.
    has_chain: bool,
}

/// The making of one subject's baselines.
pub struct Trials {
    inputs: Inputs,
    fuel: u64,
    stops: Vec<Stop>,
    /// The inputs whose stops are failed assertions.
    aborts: Vec<Baseline>,
}

impl Trials {
    pub fn new(ir: &Ir, function: Op, fuel: u64) -> Trials {
        Trials { inputs: Inputs::new(ir, function), fuel, stops: Vec::new(), aborts: Vec::new() }
    }
}

#[derive(Default)]
pub struct Tally {
    judged: usize,
    agreed: usize,
    doubt: Option<Gap>,
}

impl Subject {
    pub fn new(function: Op, steps: Vec<usize>) -> Subject {
        Subject {
            function,
            steps,
            baselines: Vec::new(),
            completed: FxHashSet::default(),
            shortfall: None,
            has_chain: false,
        }
    }

    pub fn run_baselines(&mut self, ir: &Ir, share: u64, total: &mut u64) -> Trials {
        let mut trials = Trials::new(ir, self.function, share.min(*total));
        loop {
            *total -= self.run_baseline(ir, &mut trials);
            if self.has_enough(&trials) {
                return trials;
            }
        }
    }

    /// Tries the next input, and gives the fuel that it took.
    pub fn run_baseline(&mut self, ir: &Ir, trials: &mut Trials) -> u64 {
        let (number, given) = (self.baselines.len() + trials.stops.len(), trials.fuel.min(limits::TRIAL_FUEL));
        let mut machine = Inputs::machine(ir, number, given);
        machine.completed = Some(FxHashSet::default());
        let (arguments, outcome) = match trials.inputs.set(number, &mut Machine::new(ir, given)) {
            Ok(arguments) => (arguments.clone(), eval::observe(&mut machine, self.function, &arguments)),
            Err(stop) => (Data::new(), Err(stop)),
        };
        let burnt = given - machine.fuel();
        let parallel_iterations = machine.parallel_iterations;
        trials.fuel -= burnt;
        match outcome {
            Ok(observation) => {
                let is_telling = evidence::is_telling(ir, self.function, &arguments, &observation);
                self.completed.extend(machine.completed.unwrap_or_default());
                self.baselines.push(Baseline {
                    number,
                    arguments,
                    observation,
                    burnt,
                    parallel_iterations,
                    is_telling,
                });
            }
            Err(stop) => {
                if stop.is_abort {
                    let observation = Observation::aborted(&machine);
                    trials.aborts.push(Baseline {
                        number,
                        arguments,
                        observation,
                        burnt,
                        parallel_iterations,
                        is_telling: false,
                    });
                }
                trials.stops.push(*stop);
            }
        }
        burnt
    }

    pub fn has_enough(&self, Trials { inputs, fuel, stops, .. }: &Trials) -> bool {
        *fuel == 0
            || self.baselines.len() + stops.len() == inputs.count()
            || self.baselines.is_empty() && stops.iter().filter(|stop| stop.kind != StopKind::Fault).count() >= PATIENCE
    }

    /// Ends the trials, and gives the outcome if there is nothing to compare.
    pub fn settle(
        &mut self,
        ir: &Ir,
        Trials { stops, aborts, fuel, .. }: Trials,
        sure_faults: &SureFaults,
    ) -> Option<Outcome> {
        if self.baselines.is_empty() {
            return Some(evidence::without_runs(ir, self.function, &stops, sure_faults));
        }
        // An op at which runs stopped, and which none got past, lies on a path that is never compared.
        let is_impassable = |stop: &&Stop| {
            stop.kind != StopKind::Fault && stop.op.as_ref().is_some_and(|op| !self.completed.contains(&op.0))
        };
        self.shortfall = stops.iter().find(is_impassable).map(|stop| evidence::gap_of(ir, stop));
        if !self.baselines.iter().any(|baseline| baseline.is_telling) {
            let lacked_fuel = fuel == 0 || stops.iter().any(|stop| stop.kind == StopKind::OutOfFuel);
            self.shortfall.get_or_insert(if lacked_fuel { Gap::OnlyEmptyRuns } else { Gap::NoEvidence });
        }
        self.baselines.extend(aborts);
        self.has_chain = rounding::has_chain(ir, self.function);
        None
    }

    /// In the present state.
    fn judge(&self, ir: &Ir, baseline: &Baseline) -> Judgement {
        judging::judge(ir, self.function, baseline, self.has_chain)
    }

    pub fn cost_of_next(&self, tally: &Tally) -> u64 {
        self.baselines.get(tally.judged).map_or(0, |baseline| baseline.burnt)
    }

    /// Judges one more input. With the outcome, the tally starts afresh.
    pub fn judge_next(&self, ir: &Ir, tally: &mut Tally) -> Option<Outcome> {
        let Some(baseline) = self.baselines.get(tally.judged) else {
            let Tally { agreed, doubt, .. } = std::mem::take(tally);
            return Some(match self.shortfall.clone().or(doubt) {
                Some(gap) => Outcome::Unchecked(gap),
                None if agreed == 0 => Outcome::Unchecked(Gap::LeftOpen),
                None => Outcome::Agrees(agreed),
            });
        };
        tally.judged += 1;
        match self.judge(ir, baseline) {
            Judgement::Agrees => tally.agreed += usize::from(baseline.is_telling),
            Judgement::Open => {}
            Judgement::InDoubt(gap) => _ = tally.doubt.get_or_insert(gap),
            Judgement::Differs(_) => {
                *tally = Tally::default();
                return Some(Outcome::Differs(None));
            }
        }
        None
    }

    pub fn judge_all(&self, ir: &Ir) -> Outcome {
        let mut tally = Tally::default();
        loop {
            if let Some(outcome) = self.judge_next(ir, &mut tally) {
                return outcome;
            }
        }
    }

    /// The positions among its steps of those at which a known defect fired.
    pub fn suspects(&self, rw: &Recording) -> Vec<usize> {
        let has_defect = |position: &usize| !rw.steps[self.steps[*position] - 1].defects().is_empty();
        (0..self.steps.len()).filter(has_defect).take(MOST_SUSPECTS).collect()
    }

    pub fn difference(&self, ir: &Ir, baseline: &Baseline) -> Option<String> {
        match self.judge(ir, baseline) {
            Judgement::Differs(difference) => Some(difference),
            _ => None,
        }
    }

    fn difference_at(&self, rw: &mut Recording, position: usize, baseline: &Baseline) -> Option<String> {
        rw.seek_state(self.steps[position]);
        self.difference(rw, baseline)
    }

    pub fn search(&self, rw: &mut Recording) -> Option<Difference> {
        let last = self.steps.len().checked_sub(1)?;
        let (bad, baseline) = [last].into_iter().chain(self.suspects(rw)).find_map(|position| {
            Some((
                position,
                self.baselines.iter().find(|baseline| self.difference_at(rw, position, baseline).is_some())?,
            ))
        })?;
        let positions: Vec<_> = (0..=last).collect();
        let first = positions[..bad].partition_point(|&position| self.difference_at(rw, position, baseline).is_none());
        let healed =
            bad + positions[bad..].partition_point(|&position| self.difference_at(rw, position, baseline).is_some());
        let difference = self.difference_at(rw, first, baseline)?;
        let message = self.told(rw, baseline, &difference);
        Some(Difference { step: self.steps[first], healed_at: self.steps.get(healed).copied(), message })
    }

    pub fn told(&self, ir: &Ir, baseline: &Baseline, difference: &str) -> String {
        format!("this changes what {} does: {difference}", judging::call(ir, self.function, baseline))
    }
}
