//! The meaning check of one function in two states that are in no timeline.

use std::rc::Rc;

use super::evidence::SureFaults;
use super::judging::{Version, Versions};
use super::meter::Meter;
use super::proofs::{self, Attempt, Claim, Confirmer};
use super::subject::{Equivalence, Subject, share_of};
use super::witness::Witness;
use crate::data::Settings;
use crate::eval::{self, Code, Order};
use crate::ir::{Ir, Op};
use crate::prove::Arguments;

/// Both states are valid, and the function has the same id in both. Every bit must be kept.
pub struct Pair<'a> {
    pub earlier: &'a Ir,
    pub later: &'a Ir,
    pub function: Op,
}

/// An input on which the interpreter has seen the two differ.
pub struct Disagreement {
    /// Names the input and what differs, as a break does.
    pub message: String,
    /// Each argument as an attribute.
    pub spelled: Vec<String>,
    pub arguments: Arguments,
}

pub enum Compared {
    Differs(Disagreement),
    Agrees,
    Unknown,
}

impl Disagreement {
    /// `None` if it rests on values that were made up.
    fn of(witness: &Witness) -> Option<Disagreement> {
        if witness.suspicion.is_some() {
            return None;
        }
        let spelled = witness.input.typed_arguments().map(|(datum, ty)| eval::spell(datum, ty, None)).collect();
        let arguments = witness.input.arguments.iter().cloned().map(Some).collect();
        Some(Disagreement { message: witness.message.clone(), spelled, arguments })
    }
}

fn differs(witness: &Witness) -> Compared {
    Disagreement::of(witness).map_or(Compared::Unknown, Compared::Differs)
}

impl Pair<'_> {
    fn compare(&self, compare: &mut dyn FnMut(Versions, &mut Meter) -> Compared) -> Compared {
        let codes = [Code::default(), Code::default()];
        let earlier = Version { ir: self.earlier, function: self.function, code: &codes[0] };
        let later = Version { ir: self.later, code: &codes[1], ..earlier };
        compare(
            Versions { earlier, later, order: Order::Kept },
            &mut Meter::for_proofs(&Settings::default(), Rc::new(drop)),
        )
    }

    pub fn on(&self, arguments: &Arguments) -> Compared {
        self.compare(&mut |versions, meter| {
            Confirmer::new(versions)
                .confirm(arguments, meter)
                .map_or(Compared::Unknown, |found| differs(&found.witness))
        })
    }

    /// On the usual inputs of the tests.
    pub fn on_some_inputs(&self) -> Compared {
        self.compare(&mut |Versions { earlier, later, .. }, meter| {
            let mut subject = Subject::new(self.function);
            let sure_faults = SureFaults::default();
            loop {
                match subject.outcome() {
                    Some(Equivalence::Differs(witness)) => return differs(witness),
                    Some(Equivalence::Agrees(_)) => return Compared::Agrees,
                    Some(_) => return Compared::Unknown,
                    None if subject.needs_baselines() => {
                        subject.run_baseline(earlier, share_of(meter, 1), &sure_faults, meter)
                    }
                    None => subject.judge_next(earlier, later, meter),
                }
            }
        })
    }

    /// Takes what it spends from `fuel`.
    pub fn on_all_inputs(&self, fuel: &mut u64) -> Compared {
        self.compare(&mut |versions, meter| {
            let size = self.later.pre_order(self.function).len();
            let attempt = proofs::attempt(Claim { versions, size }, *fuel, meter);
            *fuel = fuel.saturating_sub(meter.burnt());
            match attempt {
                Attempt::Refuted(found) => differs(&found.witness),
                Attempt::Stands(standing) if standing.is_proved() => Compared::Agrees,
                Attempt::Stands(_) => Compared::Unknown,
            }
        })
    }
}
