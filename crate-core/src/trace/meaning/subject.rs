//! One function of the meaning check: what it did before the passes, and whether it still does.

use rustc_hash::FxHashSet;

use super::{Difference, Outcome};
use crate::eval::{self, Data, Evaluated, Inputs, Machine, Observation, Stop, StopKind, Verdict};
use crate::ir::{Ir, Op};
use crate::limits;
use crate::rewrite::Rewriter;

/// How many steps at which a defect fired are looked at, in one function, for a difference that heals.
const MOST_SUSPECTS: usize = 8;
/// After this many inputs that could not be run for want of support or fuel, and none that could, no more are tried.
const PATIENCE: usize = 6;
const SHOWN_ELEMENTS: usize = 12;

/// One input that the function ran on before any step.
pub struct Baseline {
    number: usize,
    arguments: Data,
    pub observation: Observation,
    burnt: u64,
}

pub struct Subject {
    pub function: Op,
    /// The steps that changed it and left valid IR.
    pub steps: Vec<usize>,
    pub baselines: Vec<Baseline>,
}

/// The making of one subject's baselines.
pub struct Trials {
    inputs: Inputs,
    fuel: u64,
    stops: Vec<Stop>,
}

impl Trials {
    pub fn new(ir: &Ir, function: Op, fuel: u64) -> Trials {
        Trials { inputs: Inputs::new(ir, function), fuel, stops: Vec::new() }
    }
}

#[derive(Default)]
pub struct Tally {
    judged: usize,
    agreed: usize,
}

fn described(ir: &Ir, stop: &Stop) -> String {
    let why = &stop.why;
    match (stop.kind, stop.op.as_ref().map(|op| ir.name(op.0))) {
        (StopKind::Fault, Some(op)) => format!("'{op}' faults: {why}"),
        (StopKind::Unsupported, Some(op)) => format!("Crease cannot run '{op}': {why}"),
        _ => why.clone(),
    }
}

impl Subject {
    pub fn new(function: Op, steps: Vec<usize>) -> Subject {
        Subject { function, steps, baselines: Vec::new() }
    }

    /// Gives the reason if no input could be run.
    pub fn run_baselines(
        &mut self,
        ir: &Ir,
        share: u64,
        total: &mut u64,
        mut passed: Option<&mut FxHashSet<Op>>,
    ) -> Option<String> {
        let mut trials = Trials::new(ir, self.function, share.min(*total));
        loop {
            *total -= self.run_baseline(ir, &mut trials, passed.as_deref_mut());
            if self.has_enough(&trials) {
                return self.refusal(ir, &trials);
            }
        }
    }

    /// Tries the next input, and gives the fuel that it took. `passed` gets the ops of a run that comes to its end.
    pub fn run_baseline(&mut self, ir: &Ir, trials: &mut Trials, passed: Option<&mut FxHashSet<Op>>) -> u64 {
        let (number, given) = (self.baselines.len() + trials.stops.len(), trials.fuel.min(limits::TRIAL_FUEL));
        let mut machine = Inputs::machine(ir, number, given);
        machine.completed = passed.is_some().then(FxHashSet::default);
        let run = |arguments: Data| Ok((eval::observe(&mut machine, self.function, &arguments)?, arguments));
        let outcome: Evaluated<_> = trials.inputs.set(number, &mut Machine::new(ir, given)).and_then(run);
        let burnt = given - machine.fuel();
        trials.fuel -= burnt;
        if let Some((passed, completed)) = passed.zip(machine.completed).filter(|_| outcome.is_ok()) {
            passed.extend(completed);
        }
        match outcome {
            Ok((observation, arguments)) => self.baselines.push(Baseline { number, arguments, observation, burnt }),
            Err(stop) => trials.stops.push(*stop),
        }
        burnt
    }

    pub fn has_enough(&self, Trials { inputs, fuel, stops }: &Trials) -> bool {
        *fuel == 0
            || self.baselines.len() + stops.len() == inputs.count()
            || self.baselines.is_empty() && stops.iter().filter(|stop| stop.kind != StopKind::Fault).count() >= PATIENCE
    }

    /// The reason, if no input could be run.
    pub fn refusal(&self, ir: &Ir, Trials { stops, .. }: &Trials) -> Option<String> {
        let stop = stops.iter().find(|stop| stop.kind != StopKind::Fault).or(stops.first());
        let prefix = |stop: &Stop| {
            if stop.kind == StopKind::Fault { "it faults on every input that was tried; on the first, " } else { "" }
        };
        stop.filter(|_| self.baselines.is_empty()).map(|stop| format!("{}{}", prefix(stop), described(ir, stop)))
    }

    /// In the present state: whether the input agrees, or else what differs. `None` if that cannot be told.
    pub fn judge(&self, ir: &Ir, baseline: &Baseline) -> Option<Result<(), String>> {
        let mut machine = Inputs::machine(ir, baseline.number, 2 * limits::TRIAL_FUEL);
        machine.has_exact_maps = true;
        let later = eval::observe(&mut machine, self.function, &baseline.arguments);
        let shown = |datum, ty| eval::spell(datum, ty, Some(SHOWN_ELEMENTS));
        Some(
            match baseline.observation.judge(&later, Inputs::is_tame(baseline.number) || baseline.arguments.is_empty())
            {
                Verdict::Unknown => return None,
                Verdict::Agrees => Ok(()),
                Verdict::Differs(old, new) => {
                    let (mut name, mut was, mut is) =
                        (old.name.clone(), shown(&old.datum, old.ty), shown(&new.datum, new.ty));
                    let mut pairs = old.datum.elements().iter().zip(new.datum.elements()).enumerate();
                    let first = pairs.find(|(_, (old, new))| !baseline.observation.tolerance.admits(old, new));
                    if let Some((index, (before, after))) = first.filter(|first| first.0 >= SHOWN_ELEMENTS) {
                        name = format!("element {index} of {name}");
                        (was, is) = (shown(before, old.ty), shown(after, new.ty));
                    }
                    Err(format!("{name} was {was}, but is now {is}"))
                }
                Verdict::Faults(stop) => Err(format!("it ran without fault, but now {}", described(ir, stop))),
            },
        )
    }

    pub fn cost_of_next(&self, tally: &Tally) -> u64 {
        self.baselines.get(tally.judged).map_or(0, |baseline| baseline.burnt)
    }

    /// Judges one more input. With the outcome, the tally starts afresh.
    pub fn judge_next(&self, ir: &Ir, tally: &mut Tally) -> Option<Outcome> {
        let Tally { judged, agreed } = std::mem::take(tally);
        Some(match self.baselines.get(judged) {
            _ if !ir.is_live(self.function) => Outcome::Unchecked("the function was erased".into()),
            Some(baseline) => match self.judge(ir, baseline) {
                Some(Err(_)) => Outcome::Differs(None),
                verdict => {
                    *tally = Tally { judged: judged + 1, agreed: agreed + usize::from(verdict.is_some()) };
                    return None;
                }
            },
            None if agreed > 0 => Outcome::Agrees(agreed),
            None => Outcome::Unchecked("it could be run before the passes, but not compared after them".into()),
        })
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
    pub fn suspects(&self, rw: &Rewriter) -> Vec<usize> {
        let has_defect = |position: &usize| !rw.trace.steps[self.steps[*position] - 1].defects().is_empty();
        (0..self.steps.len()).filter(has_defect).take(MOST_SUSPECTS).collect()
    }

    fn difference_at(&self, rw: &mut Rewriter, position: usize, baseline: &Baseline) -> Option<String> {
        rw.seek_state(self.steps[position]);
        self.judge(rw, baseline)?.err()
    }

    pub fn search(&self, rw: &mut Rewriter) -> Option<Difference> {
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
        let types = ir.types(&ir.args(ir.body(self.function)));
        let arguments: Vec<_> = baseline
            .arguments
            .iter()
            .zip(types)
            .map(|(datum, ty)| eval::spell(datum, ty, Some(SHOWN_ELEMENTS)))
            .collect();
        let name = String::from_utf8_lossy(ir.symbol_name(self.function).unwrap_or_default());
        format!("this changes what @{name}({}) does: {difference}", arguments.join(", "))
    }
}
