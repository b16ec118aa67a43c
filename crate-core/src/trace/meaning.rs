//! The meaning check: running each changed function before and after on the same inputs, and finding the step at which
//! the results part. Agreement is evidence, not proof.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::eval::{self, Data, Evaluated, Inputs, Machine, Observation, Stop, StopKind, Tolerance, Verdict};
use crate::ir::{Ir, Op};
use crate::problem::Span;
use crate::rewrite::Rewriter;
use crate::{limits, registry};

/// How many steps at which a defect fired are looked at, in one function, for a difference that heals.
const MOST_SUSPECTS: usize = 8;
/// For how many functions the step at fault is searched.
const MOST_SEARCHES: usize = 50;
/// After this many inputs that could not be run for want of support or fuel, and none that could, no more are tried.
const PATIENCE: usize = 6;
const SHOWN_ELEMENTS: usize = 12;

pub enum Outcome {
    /// On this many inputs.
    Agrees(usize),
    Differs(Option<Difference>),
    /// Why not.
    Unchecked(String),
}

pub struct Difference {
    pub step: usize,
    pub healed_at: Option<usize>,
    pub message: String,
}

/// One input that the function ran on before any step.
struct Baseline {
    number: usize,
    arguments: Data,
    observation: Observation,
}

struct Subject {
    function: Op,
    /// The steps that changed it and left valid IR.
    steps: Vec<usize>,
    baselines: Vec<Baseline>,
}

/// Each changed function with its outcome. `is_valid` tells the states that can be run. A pass that works across
/// functions may rightly change a private one, so with `only_public` those are run only through their callers.
pub fn check(rw: &mut Rewriter, is_valid: &dyn Fn(usize) -> bool, only_public: bool) -> Vec<(Op, Outcome)> {
    let mut subjects = subjects(rw, is_valid, only_public);
    rw.seek_state(0);
    let mut fuel = limits::CHECK_FUEL;
    let share = share_of(fuel, subjects.len());
    let refusal = |subject: &mut Subject| match subject.steps.is_empty() {
        true => Some("the IR is invalid after each step that changed it".into()),
        false => subject.run_baselines(rw, share, &mut fuel, None),
    };
    let refusals: Vec<_> = subjects.iter_mut().map(refusal).collect();
    let last = (0..=rw.trace.steps.len()).rfind(|&state| is_valid(state)).unwrap_or(0);
    rw.seek_state(last);
    let judged = subjects
        .iter()
        .zip(refusals)
        .map(|(subject, refusal)| refusal.map_or_else(|| subject.judge_all(rw), Outcome::Unchecked));
    let mut outcomes: Vec<_> = judged.collect();
    let is_worth_a_search = |subject: &Subject, outcome: &Outcome| {
        matches!(outcome, Outcome::Differs(_)) || !subject.suspects(rw).is_empty()
    };
    let searched: Vec<_> =
        (0..subjects.len()).filter(|&index| is_worth_a_search(&subjects[index], &outcomes[index])).collect();
    for index in searched.into_iter().take(MOST_SEARCHES) {
        if let Some(difference) = subjects[index].search(rw) {
            outcomes[index] = Outcome::Differs(Some(difference));
        }
    }
    subjects.iter().map(|subject| subject.function).zip(outcomes).collect()
}

/// Which of the input's ops at these places took part in a run that ended without a fault.
pub fn passed_without_fault(rw: &mut Rewriter, places: FxHashSet<Span>) -> FxHashSet<Span> {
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
        let mut subject = Subject { function, steps: Vec::new(), baselines: Vec::new() };
        subject.run_baselines(rw, share, &mut fuel, Some(&mut passed));
    }
    passed.into_iter().map(|op| rw.span(op)).collect()
}

pub fn share_of(fuel: u64, functions: usize) -> u64 {
    (fuel / functions.max(1) as u64).clamp(limits::TRIAL_FUEL / 16, limits::TRIAL_FUEL * 8)
}

fn subjects(rw: &mut Rewriter, is_valid: &dyn Fn(usize) -> bool, only_public: bool) -> Vec<Subject> {
    let mut steps = FxHashMap::<Option<Op>, Vec<usize>>::default();
    let mut waiting = Vec::new();
    for number in 1..=rw.trace.steps.len() {
        rw.seek_state(number - 1);
        let function = rw.ancestors(rw.trace.steps[number - 1].op).find(|&op| rw.is(op, registry::FUNCTION));
        waiting.push(function.filter(|_| !only_public));
        // What invalid states hide shows in the next valid one.
        for function in waiting.drain(..if is_valid(number) { waiting.len() } else { 0 }) {
            let steps = steps.entry(function).or_default();
            steps.extend((steps.last() != Some(&number)).then_some(number));
        }
    }
    rw.seek_state(0);
    let functions = rw
        .pre_order(rw.root)
        .into_iter()
        .filter(|&op| rw.is(op, registry::FUNCTION) && rw.first_op(rw.body(op)).is_some());
    let subject = |function: Op| {
        let steps = if only_public {
            steps.get(&None).filter(|_| rw.is_public_symbol(function))
        } else {
            steps.get(&Some(function))
        };
        let steps = steps.cloned().or(waiting.contains(&Some(function)).then(Vec::new))?;
        Some(Subject { function, steps, baselines: Vec::new() })
    };
    functions.filter_map(subject).collect()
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
    /// Gives the reason if no input could be run. `passed` gets the ops of the runs that came to their end.
    fn run_baselines(
        &mut self,
        ir: &Ir,
        share: u64,
        total: &mut u64,
        mut passed: Option<&mut FxHashSet<Op>>,
    ) -> Option<String> {
        let (inputs, mut share, mut stops) = (Inputs::new(ir, self.function), share.min(*total), Vec::new());
        for number in 0..inputs.count() {
            let given = share.min(limits::TRIAL_FUEL);
            let mut machine = Inputs::machine(ir, number, given);
            machine.completed = passed.is_some().then(FxHashSet::default);
            let run = |arguments: Data| Ok((eval::observe(&mut machine, self.function, &arguments)?, arguments));
            let outcome: Evaluated<_> = inputs.set(number, &mut Machine::new(ir, given)).and_then(run);
            let burnt = given - machine.fuel();
            (share, *total) = (share - burnt, *total - burnt);
            if let Some((passed, completed)) = passed.as_mut().zip(machine.completed).filter(|_| outcome.is_ok()) {
                passed.extend(completed);
            }
            match outcome {
                Ok((observation, arguments)) => self.baselines.push(Baseline { number, arguments, observation }),
                Err(stop) => stops.push(stop),
            }
            if share == 0
                || self.baselines.is_empty()
                    && stops.iter().filter(|stop| stop.kind != StopKind::Fault).count() >= PATIENCE
            {
                break;
            }
        }
        let stop = stops.iter().find(|stop| stop.kind != StopKind::Fault).or(stops.first());
        let prefix = |stop: &Stop| {
            if stop.kind == StopKind::Fault { "it faults on every input that was tried; on the first, " } else { "" }
        };
        stop.filter(|_| self.baselines.is_empty()).map(|stop| format!("{}{}", prefix(stop), described(ir, stop)))
    }

    /// In the present state: whether the input agrees, or else what differs. `None` if that cannot be told.
    fn judge(&self, ir: &Ir, baseline: &Baseline) -> Option<Result<(), String>> {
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

    fn judge_all(&self, ir: &Ir) -> Outcome {
        if !ir.is_live(self.function) {
            return Outcome::Unchecked("the function was erased".into());
        }
        match self
            .baselines
            .iter()
            .filter_map(|baseline| self.judge(ir, baseline))
            .try_fold(0, |count, one| one.map(|()| count + 1))
        {
            Err(_) => Outcome::Differs(None),
            Ok(0) => Outcome::Unchecked("it could be run before the passes, but not compared after them".into()),
            Ok(count) => Outcome::Agrees(count),
        }
    }

    /// The positions among its steps of those at which a known defect fired.
    fn suspects(&self, rw: &Rewriter) -> Vec<usize> {
        let has_defect = |position: &usize| !rw.trace.steps[self.steps[*position] - 1].defects().is_empty();
        (0..self.steps.len()).filter(has_defect).take(MOST_SUSPECTS).collect()
    }

    fn difference_at(&self, rw: &mut Rewriter, position: usize, baseline: &Baseline) -> Option<String> {
        rw.seek_state(self.steps[position]);
        self.judge(rw, baseline)?.err()
    }

    fn search(&self, rw: &mut Rewriter) -> Option<Difference> {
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

    fn told(&self, ir: &Ir, baseline: &Baseline, difference: &str) -> String {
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

/// Holds a function to an earlier one of the same type in other IR, as before and after a step of a log.
pub fn compare(old: (&Ir, Op), new: (&Ir, Op), step: usize, leeway: Tolerance, share: u64, fuel: &mut u64) -> Outcome {
    let mut subject = Subject { function: old.1, steps: vec![step], baselines: Vec::new() };
    if let Some(refusal) = subject.run_baselines(old.0, share, fuel, None) {
        return Outcome::Unchecked(refusal);
    }
    subject.function = new.1;
    subject.baselines.iter_mut().for_each(|baseline| baseline.observation.tolerance |= leeway);
    let told = |baseline| Some(subject.told(new.0, baseline, &subject.judge(new.0, baseline)?.err()?));
    match subject.judge_all(new.0) {
        Outcome::Differs(_) => Outcome::Differs(subject.baselines.iter().find_map(told).map(|message| Difference {
            step,
            healed_at: None,
            message,
        })),
        outcome => outcome,
    }
}
