//! How far each value of a run may move: as far as it does when the run is repeated with perturbations, and some more.

use rustc_hash::FxHashMap;

use crate::eval::{Datum, Order, Perturbation, Place, each_distance, magnitude};
use crate::ir::Scalar;

/// A value may move this many times as far as it did in any perturbed run.
const SAFETY_FACTOR: f64 = 4.0;
/// Leeway of more than this share of the largest number of an output shows nothing.
const WIDEST_SHARE: f64 = 1.0 / 8.0;

/// Before a difference is called a break, the perturbed runs burn about this much fuel, or are as many as these.
const FUEL_FOR_RUNS: u64 = 2_000_000;
const FEWEST_RUNS: u64 = 2;
const MOST_RUNS: u64 = 32;
/// However dear they are, this many are made for a difference that is not far out.
const RUNS_WHEN_NEAR: u64 = 12;
/// A difference is far out at this many times the widest move in its output,
const FAR_FACTOR: f64 = 64.0;
/// provided that this many numbers moved, or this many runs were made. One move may be small by chance.
const FEWEST_SAMPLES: u64 = 4;

/// What the perturbed runs of one input have shown so far.
pub struct Leeway {
    /// What it was asked for with.
    pub order: Order,
    /// The run has only one addition or multiplication, so there is nothing to regroup.
    has_no_chain: bool,
    runs: u64,
    /// No op left a choice, so that more runs would show nothing new.
    is_settled: bool,
    /// For each value that moved, the widest move of each of its numbers.
    moves: FxHashMap<Place, Vec<f64>>,
    /// A perturbed run took another course: it faulted, or did other things than the plain one.
    pub leaves_all_open: bool,
}

/// What holding a later run to a leeway showed, beyond whether it is within it.
#[derive(Default)]
pub struct Review {
    /// A difference is so far beyond the leeway that more perturbed runs will not explain it.
    is_far_out: bool,
    /// The element of the latest value that was not admitted.
    pub element: Option<usize>,
    has_vague_output: bool,
    printed: Tally,
}

#[derive(Default)]
struct Tally {
    numbers: usize,
    /// Those that differ within a leeway so wide that it shows nothing.
    vague: usize,
}

impl Tally {
    fn is_mostly_vague(&self) -> bool {
        self.vague * 2 > self.numbers
    }
}

impl Review {
    /// Whether the agreement rests on leeway that would have admitted a wrong result as well.
    pub fn is_vague(&self) -> bool {
        self.has_vague_output || self.printed.is_mostly_vague()
    }
}

/// How far a number may be off, given its widest move.
fn reach(number: &Scalar, moved: f64) -> f64 {
    match number {
        // A choice between two neighbours is no choice of a third.
        Scalar::Int(_) if moved <= 1.0 => moved,
        _ => moved * SAFETY_FACTOR,
    }
}

fn is_vague(number: &Scalar, reach: f64, scale: f64) -> bool {
    match number {
        Scalar::Int(number) => number.width() == 1 || reach > (scale * WIDEST_SHARE).max(1.0),
        Scalar::Float(_) => reach > (scale * WIDEST_SHARE).max(f64::MIN_POSITIVE),
    }
}

fn largest_finite(numbers: impl Iterator<Item = f64>) -> f64 {
    numbers.filter(|number| number.is_finite()).fold(0.0, f64::max)
}

impl Leeway {
    pub fn new(order: Order) -> Leeway {
        let moves = FxHashMap::default();
        Leeway { order, has_no_chain: false, runs: 0, is_settled: false, moves, leaves_all_open: false }
    }

    /// Whether another perturbed run is worth making, for a difference that is not explained yet.
    pub fn wants_run(&self, fuel_of_a_run: u64, review: &Review) -> bool {
        let affordable = (FUEL_FOR_RUNS / fuel_of_a_run.max(1)).clamp(FEWEST_RUNS, MOST_RUNS);
        let wanted = if review.is_far_out { affordable } else { affordable.max(RUNS_WHEN_NEAR) };
        !self.is_settled && self.runs < wanted
    }

    pub fn next_perturbation(&self) -> Perturbation {
        Perturbation::new(self.runs as u32, if self.has_no_chain { Order::Kept } else { self.order })
    }

    /// Counts a perturbed run, and tells whether its moves are to be taken in.
    pub fn count_run(&mut self, perturbation: &Perturbation) -> bool {
        if self.runs == 0 && perturbation.order == Order::Free && perturbation.links == 1 {
            self.has_no_chain = true;
            return false;
        }
        self.runs += 1;
        self.is_settled = perturbation.choices == 0;
        !self.is_settled
    }

    /// Takes in how a value moved. Gives false if it changed in more than its numbers.
    pub fn widen(&mut self, place: Place, plain: &Datum, perturbed: &Datum) -> bool {
        let mut distances = Vec::new();
        let is_alike = each_distance(plain, perturbed, &mut |_, distance| {
            distances.push(distance);
            true
        });
        if distances.iter().any(|&distance| distance > 0.0) {
            let moves = self.moves.entry(place).or_default();
            moves.resize(moves.len().max(distances.len()), 0.0);
            moves.iter_mut().zip(distances).for_each(|(widest, distance)| *widest = widest.max(distance));
        }
        is_alike
    }

    /// Whether `new` is within the leeway of `old`, which is the value at that place of the plain run.
    pub fn admits(&self, place: Place, old: &Datum, new: &Datum, review: &mut Review) -> bool {
        let moves = self.moves.get(&place).map_or(&[][..], Vec::as_slice);
        let numbers = old.elements().iter().flat_map(Datum::numbers);
        let scale = if moves.is_empty() { 0.0 } else { largest_finite(numbers.map(magnitude)) };
        let mut tally = Tally::default();
        let mut excess = f64::INFINITY;
        let mut is_within = |number: &Scalar, distance: f64| {
            let reach = reach(number, moves.get(tally.numbers).copied().unwrap_or(0.0));
            tally.numbers += 1;
            tally.vague += usize::from(distance > 0.0 && is_vague(number, reach, scale));
            if distance > reach {
                excess = distance;
            }
            distance <= reach
        };
        let is_admitted = if old.shape().is_some() && old.shape() == new.shape() && old.elements().len() > 1 {
            let mut pairs = old.elements().iter().zip(new.elements());
            review.element = pairs.position(|(old, new)| !each_distance(old, new, &mut is_within));
            review.element.is_none()
        } else {
            review.element = None;
            each_distance(old, new, &mut is_within)
        };
        if !is_admitted {
            let samples = self.runs.max(moves.iter().filter(|&&moved| moved > 0.0).count() as u64);
            let widest = largest_finite(moves.iter().copied());
            review.is_far_out |= samples >= FEWEST_SAMPLES && excess > FAR_FACTOR * widest;
        } else if matches!(place, Place::Printed(_)) {
            review.printed.numbers += tally.numbers;
            review.printed.vague += tally.vague;
        } else {
            review.has_vague_output |= tally.is_mostly_vague();
        }
        is_admitted
    }

    /// For a difference in what the runs do, rather than in a value.
    pub fn review_course(&self, review: &mut Review) {
        review.is_far_out |= self.runs >= FEWEST_SAMPLES;
    }
}
