//! Proofs, which follow the tests: one attempt at one function across two states.
//!
//! An attempt asks the prover about the ops that changed, and then about the whole function. If that settles nothing and
//! the inputs are few, `every_input` tries them all. An input on which the two may differ counts only once `counterexample`
//! has had it confirmed by the judge of the tests. `shares` divides the budget between the attempts.

mod counterexample;
mod every_input;
mod outcome;
mod shares;
mod standing;

pub use self::counterexample::{Confirmer, Counterexample, baseline_on};
use self::every_input::InputSpace;
pub use self::shares::{Entrant, Round, share_out};
pub use self::standing::{Method, Standing};
use super::judging::Versions;
use super::meter::Meter;
use crate::limits;
use crate::prove::{self, Budget, Proof, Undecided};

// What the prover's work costs in fuel, so that one budget bounds all of it.
const FUEL_OF_A_CONFLICT: u64 = 1000;
const FUEL_OF_AN_ATTEMPT: u64 = 2000;
const FUEL_OF_AN_OP: u64 = 10;

/// The solver gets this fraction of its conflicts where another way is still to come.
const FRACTION_BEFORE_ANOTHER_WAY: u64 = 4;

pub enum Attempt {
    Refuted(Box<Counterexample>),
    Stands(Standing),
}

/// What one attempt is about. Both states must be valid.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    pub versions: Versions<'a>,
    /// How many ops the function has, with those that it calls.
    pub size: usize,
}

/// Spends about `fuel` at most.
pub fn attempt(Claim { versions, size }: Claim, fuel: u64, meter: &mut Meter) -> Attempt {
    let floor = meter.left().saturating_sub(fuel);
    let [earlier, later] = [versions.earlier, versions.later].map(|version| (version.ir, version.function));
    let most_conflicts = meter.scaled(limits::PROOF_CONFLICTS);
    let affordable = |meter: &Meter| most_conflicts.min(meter.left().saturating_sub(floor) / FUEL_OF_A_CONFLICT);

    meter.pay(FUEL_OF_AN_ATTEMPT + size as u64 * FUEL_OF_AN_OP);
    let conflicts = affordable(meter) / FRACTION_BEFORE_ANOTHER_WAY;
    let mut budget = Budget { conflicts };
    let is_proved = prove::refines_locally(earlier, later, &mut budget);
    meter.pay((conflicts - budget.conflicts) * FUEL_OF_A_CONFLICT);
    if is_proved {
        return Attempt::Stands(Standing::Proved(Method::Prover));
    }

    let space = InputSpace::of(versions.earlier);
    let has_all_conflicts = affordable(meter) == most_conflicts;
    let conflicts = affordable(meter) / if space.is_some() { FRACTION_BEFORE_ANOTHER_WAY } else { 1 };
    let mut budget = Budget { conflicts };
    let mut confirmer = Confirmer::new(versions);
    let proof = prove::refines(earlier, later, &mut budget, &mut |found| confirmer.confirm(found, meter));
    meter.pay((conflicts - budget.conflicts) * FUEL_OF_A_CONFLICT);
    let undecided = match proof {
        Proof::Proved => return Attempt::Stands(Standing::Proved(Method::Prover)),
        Proof::Refuted(counterexample) => return Attempt::Refuted(counterexample),
        Proof::Undecided(undecided) => undecided,
    };

    let attempt = space.map(|space| space.try_all(versions, meter.left().saturating_sub(floor), meter));
    match (attempt, undecided) {
        // The terms are exact, and show a difference that runs do not.
        (Some(Attempt::Stands(_)), undecided @ Undecided::Unconfirmed) => Attempt::Stands(undecided.into()),
        (Some(attempt), _) => attempt,
        (None, Undecided::OutOfBudget) if !has_all_conflicts => Attempt::Stands(Standing::LacksFuel),
        (None, undecided) => Attempt::Stands(undecided.into()),
    }
}
