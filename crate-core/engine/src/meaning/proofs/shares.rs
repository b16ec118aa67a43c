//! Dividing the prover's budget, so that a hard function does not take it from the others.

use rustc_hash::FxHashMap;

use super::Standing;
use super::standing::is_in_reach;
use crate::ir::{Ir, Op};
use crate::meaning::meter::Meter;

/// An attempt may have what is left of its function's share, divided by this if as many others are waiting.
const MOST_SHARERS: u64 = 4;
/// An attempt is made again only with this many times the fuel.
const FACTOR_FOR_A_RETRY: u64 = 2;
/// Most functions on memrefs, tensors and wide floats are proved with little effort or not at all. Their attempts that fail
/// may waste this fraction of a round's fuel together.
const FRACTION_FOR_LONG_SHOTS: u64 = 10;
/// After that, such an attempt gets this fraction.
const FRACTION_FOR_A_GLANCE: u64 = 400;

/// The function of an attempt.
#[derive(Clone, Copy)]
pub struct Entrant {
    /// Tells it from the others.
    number: usize,
    is_long_shot: bool,
}

impl Entrant {
    pub fn new(number: usize, ir: &Ir, function: Op) -> Entrant {
        Entrant { number, is_long_shot: !is_in_reach(ir, function) }
    }
}

/// The rounds leave a quarter of the budget for finding the steps at fault.
#[derive(Clone, Copy)]
pub enum Round {
    /// Each function between its first state and its last.
    Ends,
    /// Each function across each step that changed it.
    Steps,
    /// Functions across the steps that changed what they call.
    Callers,
}

impl Round {
    fn fuel(self, meter: &Meter) -> u64 {
        let percent = |share: u64| meter.budget() / 100 * share;
        let fuel = match self {
            Round::Ends => percent(50),
            // The steps also get what the ends have left, as a large function has many of them.
            Round::Steps => percent(20).max(meter.left().saturating_sub(percent(30))),
            Round::Callers => percent(5),
        };
        meter.left().min(fuel)
    }
}

/// What one function has in one sweep.
#[derive(Default)]
struct Share {
    spent: u64,
    waiting: u64,
}

/// Makes some attempts in order, and gives how each stands. `attempt` takes the position of one, and its fuel.
///
/// The functions get equal shares. What they leave goes to the attempts that lacked fuel, in further sweeps.
pub fn share_out(
    round: Round,
    entrants: &[Entrant],
    meter: &mut Meter,
    attempt: &mut dyn FnMut(usize, u64, &mut Meter) -> Standing,
) -> Vec<Standing> {
    let all = round.fuel(meter);
    let floor = meter.left() - all;
    let mut to_waste = all / FRACTION_FOR_LONG_SHOTS;
    let mut standings = vec![Standing::LacksFuel; entrants.len()];
    let mut given = vec![0; entrants.len()];
    loop {
        let lacks_fuel = |&position: &usize| matches!(standings[position], Standing::LacksFuel);
        let waiting: Vec<_> = (0..entrants.len()).filter(lacks_fuel).collect();
        let mut shares = FxHashMap::<usize, Share>::default();
        for &position in &waiting {
            shares.entry(entrants[position].number).or_default().waiting += 1;
        }
        let each = meter.left().saturating_sub(floor) / shares.len().max(1) as u64;
        let mut has_tried = false;
        for position in waiting {
            let share = shares.entry(entrants[position].number).or_default();
            let left = meter.left();
            let sharers = share.waiting.min(MOST_SHARERS);
            let mut fuel = each.saturating_sub(share.spent).min(left.saturating_sub(floor)) / sharers;
            let is_long_shot = entrants[position].is_long_shot;
            if is_long_shot {
                fuel = fuel.min((to_waste / sharers).max(all / FRACTION_FOR_A_GLANCE));
            }
            share.waiting -= 1;
            if fuel > given[position] * FACTOR_FOR_A_RETRY {
                given[position] = fuel;
                standings[position] = attempt(position, fuel, meter);
                let spent = left - meter.left();
                share.spent += spent;
                if is_long_shot && !standings[position].is_proved() {
                    to_waste = to_waste.saturating_sub(spent);
                }
                has_tried = true;
            }
        }
        if !has_tried {
            return standings;
        }
    }
}
