//! Learning a function's [`Space`] from runs on small inputs.

mod base;

use super::probe::{Probe, Prober};
use super::recipe::is_array;
use super::space::{Direction, Knob, Space};
use crate::eval::datum::runs_as;
use crate::eval::{StopKind, held_as};
use crate::ir::{DYNAMIC, Ir, Type};

/// A function whose smallest run takes more fuel than this is dear.
pub(super) const PROBE_FUEL: u64 = 150_000;
/// The fuel for each stage, such as finding a base.
const STAGE_FUEL: u64 = 600_000;
/// No direction is tried further.
const FARTHEST: i64 = 600;
/// Enough to pass what the base has to spare, such as the room between an index of 0 and a size of 2.
const TEST_STEPS: i64 = 3;
/// The search for one direction tries no more sets of knobs.
const MOST_SETS: usize = 160;
const LARGEST_SET: usize = 5;
/// An integer is tried as a huge one from no more settings.
const MOST_POINTS: usize = 8;

pub(super) struct Explorer<'a> {
    ir: &'a Ir,
    prober: &'a mut Prober,
    space: Space,
    /// The present stage ends when the prober has burnt this much.
    deadline: u64,
}

/// Whether the type's values may be sizes, indices or counts.
fn may_steer(ty: Type) -> bool {
    let held = held_as(runs_as(ty).element());
    held.is_int_or_index() && held.width() > Some(1)
}

impl<'a> Explorer<'a> {
    pub fn new(ir: &'a Ir, prober: &'a mut Prober, shapes: Vec<Vec<i64>>, vscale: i64) -> Explorer<'a> {
        let mut knobs = Vec::new();
        for (argument, (sizes, parameter)) in shapes.iter().zip(&prober.origin.parameters).enumerate() {
            let open = (0..sizes.len()).filter(|&axis| sizes[axis] == DYNAMIC);
            knobs.extend(open.map(|axis| Knob { argument, axis: Some(axis), base: 2, is_free: false }));
            if may_steer(parameter.ty) {
                knobs.push(Knob { argument, axis: None, base: 1, is_free: false });
            }
        }
        let space = Space { shapes, knobs, directions: Vec::new(), vscale, cost: None };
        Explorer { ir, prober, space, deadline: 0 }
    }

    pub fn has_knobs(&self) -> bool {
        !self.space.knobs.is_empty()
    }

    /// The space as it stands before any run.
    pub fn unexplored(self) -> Space {
        self.space
    }

    /// The error is a space that nothing is known of, since the function rejected all that was tried.
    pub fn explore(mut self) -> Result<Space, Space> {
        self.start_stage();
        let Some((base, probe)) = self.find_base() else {
            self.space.knobs.retain(|knob| knob.axis.is_some());
            return Err(self.space);
        };
        for (knob, setting) in self.space.knobs.iter_mut().zip(base) {
            knob.base = setting;
        }
        self.space.cost = probe.has_ended().then_some(probe.cost);
        self.start_stage();
        self.drop_free_tensors();
        if self.space.cost.is_some() {
            self.start_stage();
            self.find_directions();
            self.start_stage();
            self.mark_free_scalars();
        }
        Ok(self.space)
    }

    fn start_stage(&mut self) {
        self.deadline = self.prober.burnt + STAGE_FUEL;
    }

    fn has_time(&self) -> bool {
        self.prober.burnt < self.deadline
    }

    fn run(&mut self, settings: &[i64], fuel: u64) -> Probe {
        self.prober.run(self.ir, &self.space.recipe(settings), fuel)
    }

    /// Whether the function fails to run from these settings once an integer is huge, of either sign.
    fn steers(&mut self, knob: usize, mut settings: Vec<i64>) -> bool {
        let cost = self.space.cost;
        [1 << 30, -(1 << 30)].into_iter().any(|huge| {
            settings[knob] = huge;
            let probe = self.run(&settings, cost.map_or(PROBE_FUEL, |cost| PROBE_FUEL.min(1000 + 32 * cost)));
            probe.is_rejected() || cost.is_some() && probe.stopped_by(StopKind::OutOfFuel)
        })
    }

    /// Most tensors of integers hold data, and are no knobs.
    fn drop_free_tensors(&mut self) {
        let mut kept = Vec::new();
        for (at, knob) in self.space.knobs.clone().into_iter().enumerate() {
            let ty = runs_as(self.prober.origin.parameters[knob.argument].ty);
            let is_index = ty.element().is_index();
            let is_kept = match self.space.cost {
                _ if knob.axis.is_some() || !is_array(ty) => true,
                // Nothing shows that a dear run would end.
                None if is_index => true,
                _ if self.has_time() => self.steers(at, self.space.base()),
                _ => is_index,
            };
            if is_kept {
                kept.push(knob);
            }
        }
        self.space.knobs = kept;
    }

    /// A scalar may steer only once something else has grown, as the stride of a slice of one element does not.
    fn mark_free_scalars(&mut self) {
        for at in 0..self.space.knobs.len() {
            let knob = self.space.knobs[at];
            let ty = runs_as(self.prober.origin.parameters[knob.argument].ty);
            if knob.axis.is_some() || is_array(ty) {
                continue;
            }
            let mut points = vec![self.space.base()];
            for direction in self.space.directions.iter().filter(|direction| !direction.knobs.contains(&at)) {
                let mut settings = self.space.base();
                direction.advance(&mut settings, 1);
                points.push(settings);
            }
            points.truncate(MOST_POINTS);
            self.space.knobs[at].is_free = if self.has_time() {
                !points.into_iter().any(|settings| self.steers(at, settings))
            } else {
                !ty.element().is_index()
            };
        }
        let knobs = &self.space.knobs;
        self.space.directions.retain(|direction| !direction.knobs.iter().all(|&at| knobs[at].is_free));
    }

    fn find_directions(&mut self) {
        for knob in 0..self.space.knobs.len() {
            let is_covered = self.space.directions.iter().any(|direction| direction.knobs.contains(&knob));
            if is_covered || !self.has_time() {
                continue;
            }
            let mut direction = self.direction_of(knob);
            direction.most_steps = self.farthest(&direction);
            if direction.most_steps > 0 {
                self.space.directions.push(direction);
            }
        }
    }

    /// Whether the function takes so many steps. A run that is only dear counts.
    fn takes(&mut self, direction: &Direction, steps: i64) -> bool {
        let mut settings = self.space.base();
        direction.advance(&mut settings, steps);
        let fuel = (2000 + 64 * self.space.cost.unwrap_or(0)).min(PROBE_FUEL);
        !self.run(&settings, fuel).is_rejected()
    }

    /// The smallest set with this knob that can grow, or else the knob alone.
    fn direction_of(&mut self, first: usize) -> Direction {
        let base = self.space.knobs[first].base;
        let sets = self.sets_with(first);
        // A size that must be a multiple of something is one in the base.
        let steps = if base > 1 { &[1, base][..] } else { &[1] };
        let even = sets.iter().flat_map(|knobs| steps.iter().map(move |&step| (knobs, step, 1)));
        let small = || sets.iter().filter(|knobs| (2..=3).contains(&knobs.len()));
        let uneven = [2, 4, 3, 8].into_iter().flat_map(|ratio| small().map(move |knobs| (knobs, 1, ratio)));
        for (knobs, step, ratio) in even.chain(uneven) {
            let direction = Direction { knobs: knobs.clone(), step, ratio, most_steps: 0 };
            if self.has_time() && self.takes(&direction, TEST_STEPS) && self.takes(&direction, 1) {
                return direction;
            }
        }
        Direction { knobs: vec![first], step: 1, ratio: 1, most_steps: 0 }
    }

    /// The likeliest come first: the knob alone, the same axis of each argument, and then all sets by their size.
    fn sets_with(&self, first: usize) -> Vec<Vec<usize>> {
        let knobs = &self.space.knobs;
        let others = || (0..knobs.len()).filter(move |&at| at != first);
        let from_end = |knob: &Knob| Some(self.space.shapes[knob.argument].len() - knob.axis?);
        let alike = |is_alike: &dyn Fn(&Knob) -> bool| -> Vec<usize> {
            [first].into_iter().chain(others().filter(|&at| is_alike(&knobs[at]))).collect()
        };
        let mut sets = vec![vec![first]];
        let mut next = 0;
        while sets.len() < MOST_SETS && sets.get(next).is_some_and(|set| set.len() < LARGEST_SET) {
            let set = sets[next].clone();
            // Two sizes of one argument are seldom tied, and the last set has them.
            let is_new = |at: usize| {
                let is_sibling = |&member: &usize| knobs[member].argument == knobs[at].argument;
                set[1..].iter().all(|&member| member < at) && (set.len() == 1 || !set.iter().any(is_sibling))
            };
            sets.extend(others().filter(|&at| is_new(at)).map(|at| [&set[..], &[at]].concat()));
            next += 1;
        }
        sets.truncate(MOST_SETS);
        if knobs[first].axis.is_some() {
            sets.insert(1, alike(&|knob| from_end(knob) == from_end(&knobs[first])));
            sets.insert(2, alike(&|knob| knob.axis == knobs[first].axis));
        }
        sets.push(alike(&|knob| knob.axis.is_some()));
        sets.push(alike(&|_| true));
        sets.dedup();
        sets
    }

    /// How many steps the function takes, by bisection.
    fn farthest(&mut self, direction: &Direction) -> i64 {
        let mut taken = 0;
        let mut rejected = FARTHEST / direction.step + 1;
        // A run that gets this far is not tried further, as it would run out of fuel before it could be rejected.
        let mut next = rejected.min(64) - 1;
        if self.takes(direction, next) {
            return rejected - 1;
        }
        rejected = next;
        while rejected - taken > 1 {
            next = (taken + rejected) / 2;
            if self.takes(direction, next) { taken = next } else { rejected = next }
        }
        taken
    }
}
