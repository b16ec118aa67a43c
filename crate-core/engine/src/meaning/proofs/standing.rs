//! How far the proof of a function has come, and how the report words that.

use super::every_input::InputSpace;
use crate::eval::Origin;
use crate::ir::{Ir, Op, Type};
use crate::problem::counted;
use crate::prove::{Layout, Undecided};

#[derive(Clone, Default)]
pub enum Standing {
    /// No proof was tried, or there is nothing worth saying of its failure.
    #[default]
    Tested,
    Proved(Method),
    /// The text completes "not proved, as …".
    Undecided(String),
    /// A larger share of the budget may settle it.
    LacksFuel,
}

#[derive(Clone, Copy)]
pub enum Method {
    Prover,
    /// The interpreter tried this many inputs, which are all that have no poison, and those that have.
    EveryInput(u64),
    StepByStep,
    /// The function is private, and those that can call it are proved.
    Callers,
}

impl From<Undecided> for Standing {
    fn from(undecided: Undecided) -> Standing {
        Standing::Undecided(undecided.to_string())
    }
}

/// Whether a user may well expect a proof: the arguments are integers, or have few values.
pub fn is_in_reach(ir: &Ir, function: Op) -> bool {
    let origin = Origin::of(ir, function);
    let has_only_integers =
        |&ty: &Type| matches!(Layout::of(ty), Layout::Lanes(lanes) if lanes.iter().all(|lane| lane.is_int_or_index()));
    !origin.parameters.is_empty() && (origin.types().iter().all(has_only_integers) || InputSpace::fits(&origin))
}

impl Standing {
    pub fn is_proved(&self) -> bool {
        matches!(self, Standing::Proved(_))
    }

    /// That of a function over all its steps, if this is how its ends stand.
    pub fn of_function(self, are_steps_proved: bool, ir: &Ir, function: Op) -> Standing {
        match self {
            Standing::Proved(_) => self,
            _ if are_steps_proved => Standing::Proved(Method::StepByStep),
            _ if is_in_reach(ir, function) => self,
            _ => Standing::Tested,
        }
    }

    pub fn why_not_proved(&self) -> Option<String> {
        match self {
            Standing::Tested | Standing::Proved(_) => None,
            Standing::Undecided(why) => Some(why.clone()),
            Standing::LacksFuel => Some("its share of the prover's budget ran out".into()),
        }
    }

    /// For a function that agrees. `tested` says what the tests found.
    pub fn message(&self, tested: &str) -> String {
        match (self, self.why_not_proved()) {
            (Standing::Proved(Method::Prover), _) => "proved for every input".into(),
            (Standing::Proved(Method::EveryInput(1)), _) => "proved by running it, as it has only one input".into(),
            (Standing::Proved(Method::EveryInput(count)), _) => {
                format!("proved by trying all {}", counted(*count as usize, "input"))
            }
            (Standing::Proved(Method::StepByStep), _) => "proved for every input, step by step".into(),
            (Standing::Proved(Method::Callers), _) => "proved for every input of its callers".into(),
            (_, Some(why)) => format!("{tested}; tested, not proved, as {why}"),
            (_, None) => tested.into(),
        }
    }
}
