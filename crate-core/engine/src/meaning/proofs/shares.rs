//! Dividing the prover's budget, so that a hard function does not take it from the others.

use rustc_hash::FxHashMap;

use super::Standing;
use crate::meaning::meter::Meter;

/// An attempt may have what is left of its function's share, divided by this if as many others are waiting.
const MOST_SHARERS: u64 = 4;
/// An attempt is made again only with this many times the fuel.
const FACTOR_FOR_A_RETRY: u64 = 2;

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
        let fraction = match self {
            Round::Ends => 2,
            Round::Steps => 5,
            Round::Callers => 20,
        };
        meter.left().min(meter.budget() / fraction)
    }
}

/// What one function has in one sweep.
#[derive(Default)]
struct Share {
    spent: u64,
    waiting: u64,
}

/// Makes some attempts in order, and gives how each stands. `owners` has a number for the function of each. `attempt` takes
/// the position of one, and its fuel.
///
/// The functions get equal shares. What they leave goes to the attempts that lacked fuel, in further sweeps.
pub fn share_out(
    round: Round,
    owners: &[usize],
    meter: &mut Meter,
    attempt: &mut dyn FnMut(usize, u64, &mut Meter) -> Standing,
) -> Vec<Standing> {
    let floor = meter.left() - round.fuel(meter);
    let mut standings = vec![Standing::LacksFuel; owners.len()];
    let mut given = vec![0; owners.len()];
    loop {
        let lacks_fuel = |&position: &usize| matches!(standings[position], Standing::LacksFuel);
        let waiting: Vec<_> = (0..owners.len()).filter(lacks_fuel).collect();
        let mut shares = FxHashMap::<usize, Share>::default();
        for &position in &waiting {
            shares.entry(owners[position]).or_default().waiting += 1;
        }
        let each = meter.left().saturating_sub(floor) / shares.len().max(1) as u64;
        let mut has_tried = false;
        for position in waiting {
            let share = shares.entry(owners[position]).or_default();
            let left = meter.left();
            let fuel =
                each.saturating_sub(share.spent).min(left.saturating_sub(floor)) / share.waiting.min(MOST_SHARERS);
            share.waiting -= 1;
            if fuel > given[position] * FACTOR_FOR_A_RETRY {
                given[position] = fuel;
                standings[position] = attempt(position, fuel, meter);
                share.spent += left - meter.left();
                has_tried = true;
            }
        }
        if !has_tried {
            return standings;
        }
    }
}
