//! The budget of the meaning check: how much fuel each run gets, and how many inputs a function is worth.

use std::rc::Rc;

use super::OwnInput;
use super::judging::Version;
use crate::data::Settings;
use crate::data::views::{FuelUse, Progress};
use crate::eval::{Input, Machine};
use crate::limits;
use crate::timeline::{Gap, ProgressListener};

/// Parsing or printing this many bytes takes about as long as burning one unit of fuel.
const BYTES_PER_FUEL: usize = 4;
/// Setting up a run and reading its outputs takes about as long as burning this much.
const FUEL_OF_A_RUN: u64 = 100;
/// An input gets this fraction of the budget, until the function has shown that it needs more.
const TRIALS_PER_BUDGET: u64 = 4000;
/// Lowering may multiply the cost of a run by 50 or so. One that grows by more than this may never end.
const RUNAWAY_FACTOR: u64 = 128;
/// A function gets inputs until their number times their cost in one state is this fraction of the budget.
const EFFORTS_PER_BUDGET: u64 = 16;
/// Progress is reported between runs after this much work.
const WORK_PER_REPORT: u64 = 1_000_000;
/// The proofs get this fraction of what the tests get, on top of that.
const TESTS_PER_PROOFS: u64 = 4;

pub struct Meter {
    /// What the user is told is going on.
    phase: &'static str,
    budget: u64,
    left: u64,
    /// A run was cut short because too little was left.
    pub has_run_dry: bool,
    listener: ProgressListener,
    /// It is kept here, as the meter is at hand wherever inputs are made.
    pub own_input: OwnInput,
    /// The state that is being run.
    pub state: usize,
    /// What was done since the last report of progress.
    unreported: u64,
}

fn progress(phase: &str, state: usize, fuel: FuelUse) -> Progress {
    Progress { fuel: Some(fuel), ..Progress::new(phase, state as u32) }
}

impl Meter {
    pub fn new(settings: &Settings, listener: ProgressListener) -> Meter {
        let budget = settings.fuel.unwrap_or(limits::CHECK_FUEL);
        Meter {
            phase: "comparing results",
            budget,
            left: budget,
            has_run_dry: false,
            own_input: OwnInput::new(settings),
            listener,
            state: 0,
            unreported: WORK_PER_REPORT,
        }
    }

    pub fn for_proofs(settings: &Settings, listener: ProgressListener) -> Meter {
        let tests = Meter::new(settings, listener);
        let budget = tests.budget / TESTS_PER_PROOFS;
        Meter { phase: "proving", budget, left: budget, ..tests }
    }

    /// For the meter of the proofs: a limit that suits the usual budget, made to suit this one.
    pub fn scaled(&self, limit: u64) -> u64 {
        self.budget.saturating_mul(limit) / (limits::CHECK_FUEL / TESTS_PER_PROOFS)
    }

    pub fn budget(&self) -> u64 {
        self.budget
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    pub fn burnt(&self) -> u64 {
        self.budget - self.left
    }

    /// For a step that the budget did not reach.
    pub fn shortage(&self) -> Gap {
        Gap::OutOfFuel { budget: self.budget }
    }

    /// Reading text takes time in step with the log, so the budget does not pay for it.
    pub fn count_text(&mut self, bytes: usize) {
        self.count((bytes / BYTES_PER_FUEL) as u64);
    }

    pub fn pay(&mut self, fuel: u64) {
        self.left = self.left.saturating_sub(fuel);
        self.count(fuel);
    }

    fn count(&mut self, work: u64) {
        self.unreported = self.unreported.saturating_add(work);
        if self.unreported >= WORK_PER_REPORT {
            self.unreported = 0;
            (self.listener)(progress(self.phase, self.state, FuelUse { burnt: self.burnt(), budget: self.budget }));
        }
    }

    /// One that reports its progress. [`Meter::pay_for`] must follow its run.
    pub fn machine<'a>(&self, version: Version<'a>, input: &Input, fuel: u64) -> Machine<'a> {
        let mut machine = input.machine(version.ir, fuel);
        machine.share_code(version.code);
        let listener = self.listener.clone();
        let Meter { phase, state, budget, .. } = *self;
        let earlier = self.burnt();
        machine.on_progress =
            Some(Rc::new(move |burnt| listener(progress(phase, state, FuelUse { burnt: earlier + burnt, budget }))));
        machine
    }

    /// Gives what the run burnt of the fuel that it had.
    pub fn pay_for(&mut self, machine: &Machine, fuel: u64) -> u64 {
        let burnt = fuel - machine.fuel();
        self.pay(burnt + FUEL_OF_A_RUN);
        burnt
    }

    /// For the first run on an input. Many inputs make a loop all but endless, so it is little.
    pub fn trial_fuel(&self) -> u64 {
        self.budget.max(limits::CHECK_FUEL) / TRIALS_PER_BUDGET
    }

    /// What a later state may burn on an input for which an earlier one took `burnt`, before it counts as a runaway.
    pub fn runaway_fuel(&self, burnt: u64) -> u64 {
        burnt.saturating_mul(RUNAWAY_FACTOR).max(2 * self.trial_fuel())
    }

    /// No one run gets more, so that one which never ends leaves something for the other states.
    pub fn most_for_a_run(&self) -> u64 {
        self.left / 2
    }

    /// Whether another input is worth its fuel, after `inputs` of them that took `cost` together in one state. Their
    /// number falls with the root of what each costs, so that a small kernel takes a moment and a network gets a few.
    pub fn is_worth_more(&self, inputs: u64, cost: u64) -> bool {
        cost.saturating_mul(inputs) < self.budget.max(limits::CHECK_FUEL) / EFFORTS_PER_BUDGET
    }
}
