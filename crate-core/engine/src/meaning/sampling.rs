//! Running a function on one input after another, in the state that later ones are held to.
//!
//! An input gets little fuel at first. Only if that shows nothing is the function taken to be dear, and the inputs that
//! ran out are tried again with much more.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::evidence::{self, SureFaults};
use super::judging::{Baseline, Version};
use super::meter::Meter;
use super::subject::Equivalence;
use crate::eval::{self, Datum, Evaluated, Input, Inputs, Machine, Observation, Stop, StopKind};
use crate::ir::{Block, Ir, Op};
use crate::timeline::Gap;

/// After this many inputs that could not be run for want of support or fuel, and none that could, no more are tried.
const PATIENCE: usize = 6;
/// A path that only the inputs which ran out take gets this many times their fuel.
const FACTOR_FOR_A_PATH: u64 = 40;
/// Once an input has shown what a dear function costs, others may take this many times that.
const FACTOR_FOR_OTHERS: u64 = 4;

pub enum Sample {
    Ran(Box<Baseline>),
    /// Crease cannot run the function on this input, in this state.
    Blocked(Box<Input>),
    /// The input shows nothing.
    Skipped,
    End,
}

/// An input whose run did not end within its fuel.
struct Deferred {
    input: Input,
    stop: Stop,
}

pub struct Sampler {
    inputs: Inputs,
    has_started: bool,
    is_exhausted: bool,
    /// Some input has shown something.
    pub has_evidence: bool,
    has_ended_run: bool,
    /// Why inputs gave no baseline, other than for want of fuel.
    stops: Vec<Stop>,
    deferred: VecDeque<Deferred>,
    /// What the deferred inputs are tried again with. `None` until one has ended that way.
    raised_fuel: Option<u64>,
    /// One of them did not end even with the most that it could have.
    has_given_up: bool,
    /// The blocks that took part in a run that came to its end.
    pub entered: FxHashSet<Block>,
}

impl Baseline {
    /// Among the elements of its outputs.
    pub fn poison_count(&self) -> usize {
        let elements = self.observation.outputs.iter().flat_map(|output| output.datum.elements());
        elements.filter(|&element| *element == Datum::Poison).count()
    }

    /// What a run did, if that is something which a later state must keep.
    pub fn of(machine: &Machine, mut input: Input, outcome: Evaluated<Observation>, burnt: u64) -> Evaluated<Baseline> {
        let is_telling = match &outcome {
            Ok(seen) => evidence::is_telling(&input, seen),
            // Where other inputs can be tried, one that fails an assertion says nothing of the code after it.
            Err(stop) => stop.is_abort && input.arguments.is_empty() && !machine.has_made_up_values(),
        };
        let observation = match outcome {
            Err(stop) if stop.is_abort => Observation::aborted(machine),
            outcome => outcome?,
        };
        let vscale = machine.used_vscale().or(input.is_scalable().then_some(input.vscale));
        input.vscale = vscale.unwrap_or(input.vscale);
        Ok(Baseline {
            vscale,
            input,
            observation,
            burnt,
            parallel_iterations: machine.parallel_iterations,
            is_telling,
            entered: machine.entered_blocks(),
            leeway: Default::default(),
        })
    }
}

/// A plain run, and whether it was the fuel that stopped it.
pub struct FirstRun {
    pub outcome: Evaluated<Baseline>,
    pub is_fuel_spent: bool,
}

pub fn run(version: Version, input: &Input, fuel: u64, meter: &mut Meter) -> FirstRun {
    let mut machine = meter.machine(version, input, fuel);
    let outcome = eval::observe(&mut machine, version.function, input);
    let burnt = meter.pay_for(&machine, fuel);
    FirstRun { outcome: Baseline::of(&machine, input.clone(), outcome, burnt), is_fuel_spent: machine.is_fuel_spent() }
}

/// Whether runs stop at an op and none got past it, so that it lies on a path that is never compared.
pub fn is_impassable(ir: &Ir, op: Op, entered: &FxHashSet<Block>) -> bool {
    ir.block(op).is_none_or(|block| !entered.contains(&block))
}

impl Sampler {
    pub fn new(inputs: Inputs) -> Sampler {
        Sampler {
            inputs,
            has_started: false,
            is_exhausted: false,
            has_evidence: false,
            has_ended_run: false,
            stops: Vec::new(),
            deferred: VecDeque::new(),
            raised_fuel: None,
            has_given_up: false,
            entered: FxHashSet::default(),
        }
    }

    /// No new input is made after this.
    pub fn stop(&mut self) {
        self.is_exhausted = true;
    }

    pub fn is_dear(&self) -> bool {
        self.raised_fuel.is_some()
    }

    fn is_out_of_inputs(&self) -> bool {
        let failures = self.stops.iter().filter(|stop| stop.kind != StopKind::Fault).count() + self.deferred.len();
        self.is_exhausted || !self.has_evidence && failures >= PATIENCE
    }

    /// Whether the next run is the one that finds out if the function is dear.
    pub fn is_about_to_raise(&self) -> bool {
        !self.has_evidence && !self.has_given_up && !self.deferred.is_empty() && self.is_out_of_inputs()
    }

    fn stops_at_impassable(&self, ir: &Ir, stop: &Stop) -> bool {
        stop.op.as_ref().is_some_and(|&(op, _)| is_impassable(ir, op, &self.entered))
    }

    /// Makes at most one run. `source` is the state that the inputs are made in, and a dear run may burn `most`.
    pub fn next(&mut self, source: &Ir, version: Version, most: u64, meter: &mut Meter) -> Sample {
        let most = most.min(meter.most_for_a_run());
        if !std::mem::replace(&mut self.has_started, true)
            && let Some(input) = meter.own_input.make(version.ir, version.function, self.inputs.origin())
        {
            return self.try_own(input, version, most, meter);
        }
        if self.is_about_to_raise() {
            return self.retry(0, version, most, meter);
        }
        if self.is_out_of_inputs() {
            let lone = self.deferred.iter().position(|deferred| self.stops_at_impassable(version.ir, &deferred.stop));
            return match lone {
                Some(index) if !self.has_given_up => {
                    let fuel = (FACTOR_FOR_A_PATH * meter.trial_fuel()).max(self.raised_fuel.unwrap_or(0));
                    self.retry(index, version, fuel.min(most), meter)
                }
                _ => Sample::End,
            };
        }
        let next = self.inputs.next(source);
        meter.pay(self.inputs.take_burnt());
        match next {
            Some(Ok(input)) => {
                let fuel = self.raised_fuel.map_or(0, |fuel| fuel.min(most)).max(meter.trial_fuel());
                self.try_input(input, version, fuel.min(meter.most_for_a_run()), meter)
            }
            Some(Err(stop)) => {
                self.stops.push(*stop);
                Sample::Skipped
            }
            None => {
                self.is_exhausted = true;
                Sample::Skipped
            }
        }
    }

    /// The user's input gets all the fuel that it may have at once, and the user hears if it shows nothing.
    fn try_own(&mut self, input: Input, version: Version, fuel: u64, meter: &mut Meter) -> Sample {
        let sample = self.try_input(input, version, fuel, meter);
        let gap = match (&sample, self.deferred.pop_back(), self.stops.last()) {
            (Sample::Ran(baseline), ..) => {
                if baseline.burnt > meter.trial_fuel() {
                    self.raised_fuel = Some(baseline.burnt.saturating_mul(FACTOR_FOR_OTHERS));
                }
                return sample;
            }
            (Sample::Skipped, Some(_), _) => Gap::OwnInputLacksFuel,
            (Sample::Skipped, _, Some(stop)) => Gap::OwnInputStops(match &stop.op {
                Some((op, _)) => format!("at '{}', {}", version.ir.name(*op), stop.why),
                None => stop.why.clone(),
            }),
            _ => return sample,
        };
        meter.own_input.leave_unchecked(version.ir, version.function, gap);
        sample
    }

    fn retry(&mut self, index: usize, version: Version, fuel: u64, meter: &mut Meter) -> Sample {
        let Some(Deferred { input, .. }) = self.deferred.remove(index) else { return Sample::End };
        let waiting = self.deferred.len();
        let sample = self.try_input(input, version, fuel, meter);
        self.has_given_up = self.deferred.len() > waiting;
        if let Sample::Ran(baseline) = &sample {
            self.raised_fuel = self.raised_fuel.max(Some(baseline.burnt.saturating_mul(FACTOR_FOR_OTHERS)));
        }
        sample
    }

    fn try_input(&mut self, input: Input, version: Version, fuel: u64, meter: &mut Meter) -> Sample {
        let FirstRun { outcome, is_fuel_spent } = run(version, &input, fuel, meter);
        match outcome {
            Ok(baseline) => {
                self.has_evidence |= baseline.is_telling;
                self.has_ended_run = true;
                self.entered.extend(&baseline.entered);
                Sample::Ran(Box::new(baseline))
            }
            Err(stop) if is_fuel_spent => {
                self.deferred.push_back(Deferred { input, stop: *stop });
                Sample::Skipped
            }
            Err(stop) => {
                let is_blocked = stop.kind == StopKind::Unsupported;
                self.stops.push(*stop);
                if is_blocked { Sample::Blocked(Box::new(input)) } else { Sample::Skipped }
            }
        }
    }

    /// Why some path of the function was not run, if one of this kind of stop is the reason.
    pub fn shortfall(&self, ir: &Ir, kind: StopKind, meter: &Meter) -> Option<Gap> {
        let is_lone = |stop: &Stop| stop.kind == kind && self.stops_at_impassable(ir, stop);
        if self.deferred.iter().any(|deferred| is_lone(&deferred.stop)) {
            return Some(meter.shortage());
        }
        self.stops.iter().find(|stop| is_lone(stop)).map(|stop| evidence::gap_of(ir, stop))
    }

    /// Whether the fuel is why no input has shown anything.
    pub fn lacks_fuel(&self) -> bool {
        let is_blocked = self.stops.iter().any(|stop| stop.kind == StopKind::Unsupported);
        !self.has_evidence && !is_blocked && (!self.deferred.is_empty() || !self.has_ended_run && self.stops.is_empty())
    }

    /// What it means if no input has shown anything in this state.
    pub fn lack(&self, version: Version, sure_faults: &SureFaults, meter: &Meter) -> Equivalence {
        if self.lacks_fuel() {
            Equivalence::Unchecked(meter.shortage())
        } else if self.has_ended_run {
            Equivalence::Unchecked(Gap::NoEvidence)
        } else {
            evidence::without_runs(version.ir, version.function, &self.stops, sure_faults)
        }
    }
}
