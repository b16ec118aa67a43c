//! Holding a function, in a later state, to what it did on one input.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::evidence::{self, described};
use super::leeway::{Leeway, Review};
use super::made_up::Census;
use super::meter::Meter;
use super::witness::{Contrast, Ending, Witness};
use super::wording::{call, contrast, contrast_lines};
use crate::define::Traits;
use crate::eval::external::Trace;
use crate::eval::{
    self, Agreement, Callee, Code, Datum, Evaluated, Input, Machine, Misprint, Observation, Order, StopKind, VSCALES,
};
use crate::ir::{Block, Ir, Op};
use crate::timeline::Gap;

/// A perturbed run leaves the fast instructions, so it may take this many times the fuel of a later state.
const RERUN_FACTOR: u64 = 4;
/// No real size or loop bound is larger, so passes take it for granted that sums and products of such do not overflow.
const LARGEST_INDEX: f64 = (1 << 20) as f64;

/// One input that the function ran on in the earlier state.
pub struct Baseline {
    /// `None` if the run did not depend on it.
    pub vscale: Option<i64>,
    pub input: Input,
    pub observation: Observation,
    /// The fuel that the run took.
    pub burnt: u64,
    pub parallel_iterations: u64,
    /// Agreement on it counts as evidence.
    pub is_telling: bool,
    pub entered: Vec<Block>,
    /// `None` until a later state differs from it.
    pub leeway: RefCell<Option<Leeway>>,
}

/// A function in one state.
#[derive(Clone, Copy)]
pub struct Version<'a> {
    pub ir: &'a Ir,
    pub function: Op,
    /// The state's compiled functions.
    pub code: &'a Code,
}

/// What is compared.
#[derive(Clone, Copy)]
pub struct Versions<'a> {
    pub earlier: Version<'a>,
    pub later: Version<'a>,
    /// [`Order::Free`] if a pass between them is not known to be exact. Such a pass may also rely on indices not to
    /// overflow.
    pub order: Order,
}

pub enum Judgement {
    Agrees,
    Differs(Rc<Witness>),
    /// The input proves nothing either way.
    Open,
    /// It is not sure that the step is wrong, but it cannot be called right.
    InDoubt(Gap),
    /// The budget did not last for the runs that it takes to tell.
    OutOfFuel,
}

pub struct Judged {
    pub judgement: Judgement,
    /// What the later state did, for the next one to be held to. `None` if it was not run.
    pub later: Option<Evaluated<Baseline>>,
}

fn has_huge_integer(input: &Input) -> bool {
    let mut numbers = input.arguments.iter().flat_map(Datum::elements).flat_map(Datum::numbers);
    numbers.any(|number| number.as_int().is_some() && eval::magnitude(number) > LARGEST_INDEX)
}

pub fn judge(versions: Versions, baseline: &Baseline, meter: &mut Meter) -> Judged {
    let mut judged = Judged { judgement: Judgement::Agrees, later: None };
    if baseline.observation.has_broken_promise {
        return Judged { judgement: Judgement::Open, ..judged };
    }
    let mut kept = baseline.leeway.borrow_mut();
    kept.take_if(|leeway| leeway.order != versions.order);
    let leeway = kept.get_or_insert_with(|| Leeway::new(versions.order));
    let vscales = baseline.vscale.as_ref().map_or(&VSCALES[..], std::slice::from_ref);
    // What did not depend on `vscale` must be the same for each, once a step has brought in scalable vectors.
    for &vscale in vscales {
        let used_vscale = baseline.vscale;
        let mut trial = Trial {
            versions,
            baseline,
            leeway,
            meter,
            vscale,
            used_vscale,
            has_new_parallel_loops: false,
            has_run_dry: false,
            censuses: OnceCell::new(),
        };
        let Judged { judgement, later } = trial.judge();
        if judged.later.is_none() || vscale == baseline.input.vscale {
            judged.later = later;
        }
        match judgement {
            Judgement::Differs(_) | Judgement::OutOfFuel => return Judged { judgement, ..judged },
            Judgement::InDoubt(_) => judged.judgement = judgement,
            Judgement::Open if matches!(judged.judgement, Judgement::Agrees) => judged.judgement = judgement,
            _ => {}
        }
        if trial.used_vscale.is_none() {
            break;
        }
    }
    judged
}

/// In which order a run takes the iterations of parallel loops.
#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Forwards,
    Backwards,
}

/// The later state on one input, with one `vscale`.
struct Trial<'a> {
    versions: Versions<'a>,
    baseline: &'a Baseline,
    leeway: &'a mut Leeway,
    meter: &'a mut Meter,
    vscale: i64,
    /// Set once either state is seen to depend on it.
    used_vscale: Option<i64>,
    has_new_parallel_loops: bool,
    /// A run was cut short because the budget had too little left.
    has_run_dry: bool,
    /// Of the earlier and the later state.
    censuses: OnceCell<[Census; 2]>,
}

/// How a run differs from the baseline.
struct Deviation {
    text: String,
    /// `None` if they differ in how they ended.
    contrast: Option<Contrast>,
}

/// A run that has come to its end or to a stop.
struct Run<'a> {
    machine: Machine<'a>,
    function: Op,
    outcome: Evaluated<Observation>,
    burnt: u64,
}

impl Run<'_> {
    fn trace(&self) -> &Trace {
        self.outcome.as_ref().map_or(self.machine.trace(), |observation| &observation.trace)
    }

    /// Whether it faulted in an op that MLIR takes to be harmless, and so may move above an assertion.
    fn has_faulted_movably(&self) -> bool {
        let ir = self.machine.ir;
        let is_movable = |op| ir.has(op, Traits::SPECULATABLE) || ir.result_types(op).iter().any(|ty| ty.is_memref());
        self.outcome
            .as_ref()
            .is_err_and(|stop| !stop.is_abort && stop.op.as_ref().is_some_and(|&(op, _)| is_movable(op)))
    }
}

impl<'a> Trial<'a> {
    fn judge(&mut self) -> Judged {
        let mut forwards = self.run_later(Direction::Forwards);
        let mut judgement = self.judge_run(&mut forwards, Direction::Forwards);
        if matches!(judgement, Judgement::Agrees) && self.has_new_parallel_loops {
            let mut backwards = self.run_later(Direction::Backwards);
            judgement = self.judge_run(&mut backwards, Direction::Backwards);
        }
        if self.has_run_dry {
            self.meter.has_run_dry = true;
            judgement = Judgement::OutOfFuel;
        }
        let Run { machine, outcome, burnt, .. } = forwards;
        Judged { judgement, later: Some(Baseline::of(&machine, self.baseline.input.clone(), outcome, burnt)) }
    }

    fn run(&mut self, version: Version<'a>, wanted_fuel: u64, prepare: &dyn Fn(&mut Machine)) -> Run<'a> {
        let fuel = wanted_fuel.min(self.meter.most_for_a_run());
        let mut machine = self.meter.machine(version, &self.baseline.input, fuel);
        machine.has_exact_maps = true;
        prepare(&mut machine);
        let outcome = eval::observe(&mut machine, version.function, &self.baseline.input);
        self.has_run_dry |= machine.is_fuel_spent() && fuel < wanted_fuel;
        Run { burnt: self.meter.pay_for(&machine, fuel), machine, function: version.function, outcome }
    }

    fn run_later(&mut self, direction: Direction) -> Run<'a> {
        let vscale = self.vscale;
        self.run(self.versions.later, self.meter.runaway_fuel(self.baseline.burnt), &|machine| {
            machine.set_vscale(vscale);
            machine.reverses_parallel_loops = direction == Direction::Backwards;
        })
    }

    fn run_earlier(&mut self, prepare: &dyn Fn(&mut Machine)) -> Run<'a> {
        let fuel = self.meter.runaway_fuel(self.baseline.burnt).saturating_mul(RERUN_FACTOR);
        self.run(self.versions.earlier, fuel, prepare)
    }

    fn judge_run(&mut self, later: &mut Run, direction: Direction) -> Judgement {
        let Trial { versions, baseline, .. } = *self;
        self.used_vscale = self.used_vscale.or(later.machine.used_vscale());
        self.has_new_parallel_loops = ![0, baseline.parallel_iterations].contains(&later.machine.parallel_iterations);
        let has_overflowed = baseline.observation.has_overflowed_index
            || later.machine.has_overflowed_index && has_huge_integer(&baseline.input);
        let is_excused = has_overflowed && versions.order == Order::Free;
        if let Err(stop) = &later.outcome
            && stop.kind != StopKind::Fault
        {
            let mut gap = evidence::gap_of(versions.later.ir, stop);
            if later.machine.is_fuel_spent() {
                let call = call(versions.later.ir, later.function, baseline, self.used_vscale);
                let fuel = baseline.burnt;
                gap = Gap::Runaway(format!("{call} took {fuel} units of fuel, but now takes over {}", later.burnt));
            }
            return if is_excused { Judgement::Open } else { Judgement::InDoubt(gap) };
        }
        loop {
            let mut review = Review::default();
            let Some(difference) = self.difference(later, &mut review) else {
                if !baseline.observation.trace.has_same_unknown_ops(later.trace()) {
                    return Judgement::InDoubt(self.obstacle(later).unwrap_or(Gap::UnknownOpsMoved));
                }
                if !baseline.observation.trace.has_same_unordered_calls(later.trace()) {
                    let difference =
                        "a function that a parallel loop calls is now called more or less often on some arguments";
                    return Judgement::InDoubt(Gap::MayBeAllowed(difference.into()));
                }
                return if review.is_vague() { Judgement::Open } else { Judgement::Agrees };
            };
            if let Some(gap) = self.obstacle(later) {
                return Judgement::InDoubt(gap);
            }
            if is_excused || self.leeway.leaves_all_open {
                return Judgement::Open;
            }
            if !self.leeway.wants_run(baseline.burnt, &review) {
                return self.blame(later, direction, difference);
            }
            self.perturb();
        }
    }

    fn censuses(&self) -> &[Census; 2] {
        self.censuses.get_or_init(|| [self.versions.earlier, self.versions.later].map(Census::of))
    }

    fn ran_unknown_ops(&self, later: &Run) -> bool {
        self.baseline.observation.trace.has_unknown_ops() || later.trace().has_unknown_ops()
    }

    /// Why a difference shows nothing, as the two states need different things made up.
    fn obstacle(&self, later: &Run) -> Option<Gap> {
        let [was, is] = self.censuses();
        let recounted = if self.ran_unknown_ops(later) { was.recounted_op(is) } else { None };
        recounted.or_else(|| was.obstacle(is, self.versions.later))
    }

    /// How a run differs from the baseline, beyond the leeway that is known so far.
    fn difference(&self, run: &mut Run, review: &mut Review) -> Option<Deviation> {
        let admits = &mut |place, old: &Datum, new: &Datum| self.leeway.admits(place, old, new, review);
        let mut differing = None;
        let in_course = match self.baseline.observation.judge(&run.outcome, &mut run.machine, run.function, admits) {
            Agreement::Agrees => return None,
            Agreement::Differs(old, new) => {
                let text = contrast(&old, &new, review.element);
                return Some(Deviation { text, contrast: Some(Contrast::of_outputs(&old, &new, review.element)) });
            }
            Agreement::Misprints(misprint) => {
                let text = contrast_lines(&misprint);
                let Misprint { line, old, new, .. } = misprint;
                differing = Some(Contrast::of_texts(format!("printed line {line}"), old, new));
                text
            }
            Agreement::Deviates(text) => text,
            Agreement::Stops(stop) if self.baseline.observation.has_aborted => {
                format!("an assertion failed, but now {}", described(run.machine.ir, stop))
            }
            Agreement::Stops(stop) => format!("it ran without fault, but now {}", described(run.machine.ir, stop)),
            Agreement::Survives => "an assertion failed, but now none does".into(),
        };
        self.leeway.review_course(review);
        Some(Deviation { text: in_course, contrast: differing })
    }

    /// Runs the earlier state once more, and widens the leeway by how far each value moves.
    fn perturb(&mut self) {
        let perturbation = self.leeway.next_perturbation();
        let Run { mut machine, function, outcome, .. } =
            self.run_earlier(&|machine| machine.perturbation = Some(perturbation.clone()));
        if self.leeway.count_run(machine.perturbation.as_ref().unwrap_or(&perturbation)) {
            let widen = &mut |place, plain: &Datum, perturbed: &Datum| self.leeway.widen(place, plain, perturbed);
            let agreement = self.baseline.observation.judge(&outcome, &mut machine, function, widen);
            self.leeway.leaves_all_open = !matches!(agreement, Agreement::Agrees) || machine.has_broken_promise;
        }
    }

    /// For a difference that no leeway explains.
    fn blame(&mut self, later: &Run, direction: Direction, deviation: Deviation) -> Judgement {
        let Deviation { text: difference, contrast } = deviation;
        let Trial { versions, baseline, .. } = *self;
        let call = call(versions.later.ir, later.function, baseline, self.used_vscale);
        let on_input = || format!("for {call}, {difference}");
        if let Ok(Observation { guess: Some(guess), .. }) = later.outcome
            && !guess.is_shared_with(baseline.observation.guess)
        {
            return Judgement::InDoubt(Gap::Guessed(format!("{}: {}", guess.why, on_input())));
        }
        if later.outcome.is_err() && baseline.observation.has_read_outside {
            return Judgement::Open;
        }
        // Poison without a shape may become a tensor of any shape, which need not fit the ops that use it.
        if later.outcome.is_err() && baseline.observation.has_shapeless_poison {
            return Judgement::InDoubt(Gap::MayBeAllowed(on_input()));
        }
        if baseline.observation.has_aborted && later.has_faulted_movably() {
            return Judgement::InDoubt(Gap::MayBeAllowed(on_input()));
        }
        if baseline.parallel_iterations > 0 && self.earlier_depends_on_order() {
            return Judgement::InDoubt(Gap::DependsOnOrder(on_input()));
        }
        let message = match direction {
            Direction::Forwards => format!("this changes what {call} does: {difference}"),
            Direction::Backwards => {
                format!("this changes what {call} does when its parallel loops run backwards: {difference}")
            }
        };
        let mut input = baseline.input.clone();
        input.vscale = self.used_vscale.unwrap_or(1);
        let callee = Callee::of(versions.later.ir, later.function);
        let is_reversed = direction == Direction::Backwards;
        let fuel = baseline.burnt.max(later.burnt) + self.meter.trial_fuel();
        let [was, is] = self.censuses();
        let made_up = if self.ran_unknown_ops(later) {
            Some("the results of unknown ops")
        } else {
            was.excuse(is, versions.later)
        };
        let suspicion = made_up.map(|made_up| Gap::Suspect { difference: on_input(), made_up });
        let later = Ending::new(&later.machine, later.function, &later.outcome);
        Judgement::Differs(Rc::new(Witness { message, suspicion, callee, input, is_reversed, fuel, contrast, later }))
    }

    /// Whether the parallel loops that were there before already race, or print in an order that is left open.
    fn earlier_depends_on_order(&mut self) -> bool {
        let mut reversed = self.run_earlier(&|machine| machine.reverses_parallel_loops = true);
        let mut review = Review::default();
        self.difference(&mut reversed, &mut review).is_some() && !self.leeway.wants_run(self.baseline.burnt, &review)
    }
}
