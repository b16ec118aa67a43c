//! Short runs of the function on inputs that are only tried, to learn which inputs it takes.

use std::rc::Rc;

use super::recipe::Recipe;
use super::survey::Survey;
use crate::eval::{Code, Evaluated, Input, Machine, Origin, Stop, StopKind, observe};
use crate::ir::{Block, Ir, Op};
use crate::limits;

/// Setting up a run takes about as long as burning this much fuel.
const FUEL_OF_A_RUN: u64 = 40;

pub(super) struct Prober {
    pub function: Op,
    pub origin: Rc<Origin>,
    pub survey: Survey,
    /// Those that a call may or may not enter.
    pub blocks: Vec<Block>,
    pub code: Code,
    /// By all probes, and by making inputs.
    pub burnt: u64,
}

pub(super) struct Probe {
    pub stop: Option<Box<Stop>>,
    pub cost: u64,
    /// How many ops ran to their end.
    pub progress: usize,
    /// Positions among [`Prober::blocks`].
    pub entered: Vec<usize>,
}

impl Probe {
    pub fn has_ended(&self) -> bool {
        self.stop.is_none()
    }

    pub fn stopped_by(&self, kind: StopKind) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.kind == kind)
    }

    /// The function rejects the input, by a fault or by an assertion.
    pub fn is_rejected(&self) -> bool {
        self.stopped_by(StopKind::Fault) || self.has_aborted()
    }

    pub fn has_aborted(&self) -> bool {
        self.stop.as_ref().is_some_and(|stop| stop.is_abort)
    }
}

impl Prober {
    pub fn make(&mut self, ir: &Ir, recipe: &Recipe) -> Evaluated<Input> {
        let fuel = 2 * limits::RUN_ELEMENTS;
        let mut machine = Machine::new(ir, fuel);
        let input = recipe.make(&self.origin, &self.survey, &mut machine);
        self.burnt += fuel - machine.fuel();
        input
    }

    /// `fuel` pays for making the input too.
    pub fn run(&mut self, ir: &Ir, recipe: &Recipe, fuel: u64) -> Probe {
        let mut machine = Machine::new(ir, fuel);
        machine.share_code(&self.code);
        let input = recipe.make(&self.origin, &self.survey, &mut machine);
        let stop = input.and_then(|input| observe(&mut machine, self.function, &input)).err();
        let cost = fuel - machine.fuel();
        self.burnt += FUEL_OF_A_RUN + cost + (self.origin.parameters.len() + self.blocks.len()) as u64;
        let entered = (0..self.blocks.len()).filter(|&at| machine.visits(self.blocks[at]) > 0).collect();
        let progress = if stop.is_some() { machine.reached().len() } else { usize::MAX };
        Probe { stop, cost, progress, entered }
    }
}
