//! One function of the meaning check: what it did in an earlier state, and whether it still does in a later one.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::evidence::{self, SureFaults};
use super::judging::{self, Baseline, Judgement, Version, Versions};
use super::meter::Meter;
use super::witness::Witness;
use crate::eval::{self, Inputs, Observation, Order, Stop, StopKind};
use crate::ir::{Ir, Op};
use crate::limits;
use crate::timeline::Gap;

/// After this many inputs that could not be run for want of support or fuel, and none that could, no more are tried.
const PATIENCE: usize = 6;
/// Setting up a run takes about as long as burning this much fuel.
const WORK_OF_A_RUN: u64 = 10;

/// Whether a function does the same in two states.
#[derive(Clone)]
pub enum Equivalence {
    /// On this many inputs.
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
    /// Whether the later state may regroup floats.
    order: Order,
    pub baselines: Vec<Baseline>,
    /// The ops that took part in a run that came to its end.
    pub completed: FxHashSet<Op>,
    /// Why agreement on the baselines would not cover the function.
    shortfall: Option<Gap>,
    phase: Phase,
}

enum Phase {
    Waiting,
    Baselines(Box<Trials>),
    Judging(Judged),
    Done(Equivalence),
}

/// The making of the baselines.
struct Trials {
    inputs: Inputs,
    fuel: u64,
    is_exhausted: bool,
    /// Of the inputs that gave no baseline.
    stops: Vec<Stop>,
    /// The inputs whose stops are failed assertions.
    aborts: Vec<Baseline>,
}

/// What the baselines so far have shown of the later state.
#[derive(Default)]
struct Judged {
    count: usize,
    agreed: usize,
    first_doubt: Option<Gap>,
}

impl Subject {
    pub fn new(function: Op, order: Order) -> Subject {
        Subject {
            function,
            order,
            baselines: Vec::new(),
            completed: FxHashSet::default(),
            shortfall: None,
            phase: Phase::Waiting,
        }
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

    /// Tries the next input in the earlier state. All inputs together may burn `share` of the meter's budget.
    pub fn run_baseline(&mut self, ir: &Ir, share: u64, sure_faults: &SureFaults, meter: &mut Meter) {
        let mut trials = match std::mem::replace(&mut self.phase, Phase::Waiting) {
            Phase::Baselines(trials) => trials,
            _ => Box::new(Trials {
                inputs: Inputs::new(ir, self.function),
                fuel: share.min(meter.budget),
                is_exhausted: false,
                stops: Vec::new(),
                aborts: Vec::new(),
            }),
        };
        self.try_input(ir, &mut trials, meter);
        self.phase =
            if self.has_enough(&trials) { self.end_trials(ir, *trials, sure_faults) } else { Phase::Baselines(trials) };
    }

    fn try_input(&mut self, ir: &Ir, trials: &mut Trials, meter: &mut Meter) {
        let fuel = trials.fuel.min(limits::TRIAL_FUEL);
        let next = trials.inputs.next(ir);
        meter.work += trials.inputs.take_burnt();
        let input = match next {
            Some(Ok(input)) => input,
            Some(Err(stop)) => return trials.stops.push(*stop),
            None => return trials.is_exhausted = true,
        };
        let mut machine = input.machine(ir, fuel);
        let outcome = eval::observe(&mut machine, self.function, &input);
        let burnt = fuel - machine.fuel();
        trials.fuel -= burnt;
        meter.budget -= burnt;
        meter.work += WORK_OF_A_RUN + burnt;

        let is_telling = outcome.as_ref().is_ok_and(|seen| evidence::is_telling(&input, seen));
        let parallel_iterations = machine.parallel_iterations;
        let vscale = machine.used_vscale().or(input.is_scalable().then_some(input.vscale));
        let baseline = |observation| Baseline {
            vscale,
            input,
            observation,
            burnt,
            parallel_iterations,
            is_telling,
            leeway: Default::default(),
        };
        match outcome {
            Ok(observation) => {
                self.completed.extend(machine.reached());
                self.baselines.push(baseline(observation));
            }
            Err(stop) => {
                if stop.is_abort {
                    trials.aborts.push(baseline(Observation::aborted(&machine)));
                }
                trials.stops.push(*stop);
            }
        }
    }

    fn has_enough(&self, Trials { fuel, stops, is_exhausted, .. }: &Trials) -> bool {
        *fuel == 0
            || *is_exhausted
            || self.baselines.is_empty() && stops.iter().filter(|stop| stop.kind != StopKind::Fault).count() >= PATIENCE
    }

    fn end_trials(&mut self, ir: &Ir, Trials { stops, aborts, fuel, .. }: Trials, sure_faults: &SureFaults) -> Phase {
        if self.baselines.is_empty() {
            return Phase::Done(evidence::without_runs(ir, self.function, &stops, sure_faults));
        }
        // An op at which runs stopped, and which none got past, lies on a path that is never compared.
        let is_impassable = |stop: &&Stop| {
            stop.kind != StopKind::Fault && stop.op.as_ref().is_some_and(|(op, _)| !self.completed.contains(op))
        };
        self.shortfall = stops.iter().find(is_impassable).map(|stop| evidence::gap_of(ir, stop));
        if !self.baselines.iter().any(|baseline| baseline.is_telling) {
            let lacked_fuel = fuel == 0 || stops.iter().any(|stop| stop.kind == StopKind::OutOfFuel);
            self.shortfall.get_or_insert(if lacked_fuel { Gap::OnlyEmptyRuns } else { Gap::NoEvidence });
        }
        self.baselines.extend(aborts);
        Phase::Judging(Judged::default())
    }

    /// Holds the function in a later state to one baseline.
    pub fn judge(&self, earlier: &Ir, later: Version, baseline: &Baseline, meter: &mut Meter) -> Judgement {
        meter.work += WORK_OF_A_RUN;
        let earlier = Version { ir: earlier, function: self.function };
        judging::judge(Versions { earlier, later, order: self.order }, baseline, meter)
    }

    /// Holds the function in the later state to the next baseline.
    pub fn judge_next(&mut self, earlier: &Ir, later: Version, meter: &mut Meter) {
        let Phase::Judging(judged) = &mut self.phase else { return };
        let mut judged = std::mem::take(judged);
        let Some(baseline) = self.baselines.get(judged.count) else {
            return self.conclude(match self.shortfall.clone().or(judged.first_doubt) {
                Some(gap) => Equivalence::Unchecked(gap),
                None if judged.agreed == 0 => Equivalence::Unchecked(Gap::LeftOpen),
                None => Equivalence::Agrees(judged.agreed),
            });
        };
        judged.count += 1;
        match self.judge(earlier, later, baseline, meter) {
            Judgement::Agrees => judged.agreed += usize::from(baseline.is_telling),
            Judgement::Open => {}
            Judgement::InDoubt(gap) => _ = judged.first_doubt.get_or_insert(gap),
            Judgement::Differs(witness) => return self.conclude(Equivalence::Differs(witness)),
        }
        self.phase = Phase::Judging(judged);
    }
}
