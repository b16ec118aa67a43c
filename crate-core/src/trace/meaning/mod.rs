//! The meaning check: running each changed function before and after on the same inputs, and finding the step at which
//! the results part. Agreement is evidence, not proof.

mod subject;

use rustc_hash::{FxHashMap, FxHashSet};

use self::subject::{Subject, Tally, Trials};
use crate::eval::Tolerance;
use crate::ir::{Ir, Op};
use crate::problem::Span;
use crate::rewrite::Rewriter;
use crate::{limits, registry};

/// For how many functions the step at fault is searched.
const MOST_SEARCHES: usize = 50;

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

/// A check under way. It goes one input at a time, so that other questions about the run can be answered between.
pub struct Check {
    subjects: Vec<Subject>,
    /// By subject.
    outcomes: Vec<Option<Outcome>>,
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
    /// `is_valid` tells the states that can be run. A pass that works across functions may rightly change a private
    /// one, so with `only_public` those are run only through their callers.
    pub fn new(rw: &mut Rewriter, is_valid: &dyn Fn(usize) -> bool, only_public: bool) -> Check {
        let subjects = subjects(rw, is_valid, only_public);
        let refusal = || Outcome::Unchecked("the IR is invalid after each step that changed it".into());
        Check {
            outcomes: subjects.iter().map(|subject| subject.steps.is_empty().then(refusal)).collect(),
            last_valid_state: (0..=rw.trace.steps.len()).rfind(|&state| is_valid(state)).unwrap_or(0),
            fuel: limits::CHECK_FUEL,
            share: share_of(limits::CHECK_FUEL, subjects.len()),
            next: 0,
            stage: Stage::Baselines(None),
            subjects,
        }
    }

    /// Works until about that much fuel is burnt, and tells whether all is done.
    pub fn advance(&mut self, rw: &mut Rewriter, mut allowance: u64) -> bool {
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

    /// Each changed function with its outcome.
    pub fn finish(mut self, rw: &mut Rewriter) -> impl Iterator<Item = (Op, Outcome)> + use<> {
        self.advance(rw, u64::MAX);
        self.subjects.into_iter().zip(self.outcomes).filter_map(|(subject, outcome)| Some((subject.function, outcome?)))
    }

    /// Does the next piece of work, and gives an estimate of the fuel that it took.
    fn work(&mut self, rw: &mut Rewriter) -> u64 {
        let (subject, outcome) = (&mut self.subjects[self.next], &mut self.outcomes[self.next]);
        let (cost, is_done) = match &mut self.stage {
            Stage::Baselines(_) | Stage::Judging(_) if outcome.is_some() => (0, true),
            Stage::Baselines(slot) => {
                rw.seek_state(0);
                let trials = slot.get_or_insert_with(|| Trials::new(rw, subject.function, self.share.min(self.fuel)));
                let burnt = subject.run_baseline(rw, trials, None);
                self.fuel -= burnt;
                let ended = slot.take_if(|trials| subject.has_enough(trials));
                *outcome = ended.and_then(|trials| subject.refusal(rw, &trials)).map(Outcome::Unchecked);
                (burnt, slot.is_none())
            }
            Stage::Judging(tally) => {
                rw.seek_state(self.last_valid_state);
                let cost = subject.cost_of_next(tally);
                *outcome = subject.judge_next(rw, tally);
                (cost, outcome.is_some())
            }
            Stage::Searching { left } => {
                let is_worth_it = matches!(outcome, Some(Outcome::Differs(_))) || !subject.suspects(rw).is_empty();
                if is_worth_it && *left > 0 {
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
        Subject::new(function, Vec::new()).run_baselines(rw, share, &mut fuel, Some(&mut passed));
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
        Some(Subject::new(function, steps))
    };
    functions.filter_map(subject).collect()
}

/// Holds a function to an earlier one of the same type in other IR, as before and after a step of a log.
pub fn compare(old: (&Ir, Op), new: (&Ir, Op), step: usize, leeway: Tolerance, share: u64, fuel: &mut u64) -> Outcome {
    let mut subject = Subject::new(old.1, vec![step]);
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
