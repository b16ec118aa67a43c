//! Quick runs of a function, for trying all its inputs, and whether one such run may stand for another.
//!
//! Nothing is made up for them, and there is no leeway: a later result is right only if a run of the earlier state gives it.

use crate::eval::calling::Returned;
use crate::eval::{self, Adapter, Datum, Input, Machine, Order, Origin, Perturbation, Place, Printout, StopKind};
use crate::meaning::judging::Version;
use crate::meaning::meter::Meter;

/// Making a machine and handing over the arguments takes about as long as burning this much.
const FUEL_OF_A_QUICK_RUN: u64 = 20;

/// Why runs cannot show all that a function does. It completes "not proved, as …".
pub type Obstacle = &'static str;

/// One function in one state.
pub struct Runner<'a> {
    version: Version<'a>,
    adapter: Adapter,
}

/// What a run does where an op may give several results.
#[derive(Clone, Copy)]
pub enum Choices {
    Plain,
    /// With the number of the [`Perturbation`].
    Perturbed(u32),
}

enum End {
    Returns(Vec<Datum>),
    Aborts,
    /// It did something undefined, or broke a promise.
    Faults,
}

pub struct Outcome {
    end: End,
    printout: Printout,
    /// In a perturbed run: an op could have given another result.
    pub has_choices: bool,
    /// In a perturbed run: one of them was any value at all, as for frozen poison, and became poison.
    pub has_arbitrary_value: bool,
    pub has_parallel_loop: bool,
}

/// Of what a run has used besides its arguments.
fn obstacle(machine: &Machine) -> Option<Obstacle> {
    if machine.globals.keys().any(|&global| !machine.ir.probe(global).flag("constant")) {
        Some("it depends on what a global holds")
    } else if machine.used_vscale().is_some() {
        Some("it depends on vscale")
    } else if machine.has_read_outside {
        Some("it reads outside a memref")
    } else {
        None
    }
}

impl<'a> Runner<'a> {
    pub fn new(version: Version<'a>, origin: &Origin) -> Result<Runner<'a>, Obstacle> {
        let adapter = Adapter::find(version.ir, version.function, origin).or(Err("the function's type changed"))?;
        Ok(Runner { version, adapter })
    }

    pub fn run(&self, input: &Input, choices: Choices, meter: &mut Meter) -> Result<Outcome, Obstacle> {
        let fuel = meter.trial_fuel();
        let mut machine = Machine::new(self.version.ir, fuel);
        machine.share_code(self.version.code);
        machine.refuses_unknown_ops = true;
        if let Choices::Perturbed(run) = choices {
            machine.perturbation = Some(Perturbation::new(run, Order::Kept));
        }
        let returned = self.adapter.call(&mut machine, input);
        meter.pay(fuel - machine.fuel() + FUEL_OF_A_QUICK_RUN);
        if let Some(obstacle) = obstacle(&machine) {
            return Err(obstacle);
        }
        let end = match returned {
            Ok(Returned { guess: Some(_), .. }) => return Err("Crease has to guess how the two states correspond"),
            Err(stop) if stop.kind == StopKind::Unsupported => return Err("it depends on what Crease cannot run"),
            Err(stop) if stop.kind == StopKind::OutOfFuel => {
                return Err("a run of it takes too long to try every input");
            }
            _ if machine.has_broken_promise => End::Faults,
            Ok(Returned { mut results, arguments, .. }) => {
                results.extend(arguments.into_iter().map(|(_, datum)| datum));
                End::Returns(results)
            }
            Err(stop) if stop.is_abort => End::Aborts,
            Err(_) => End::Faults,
        };
        let perturbation = machine.perturbation.as_ref();
        Ok(Outcome {
            end,
            has_choices: perturbation.is_some_and(|it| it.choices > 0),
            has_arbitrary_value: perturbation.is_some_and(|it| it.has_arbitrary_value),
            has_parallel_loop: machine.parallel_iterations > 0,
            printout: std::mem::take(&mut machine.printout),
        })
    }
}

/// Poison may become any value, and a NaN any NaN.
fn is_refined(old: &Datum, new: &Datum) -> bool {
    eval::each_distance(old, new, &mut |_, distance| distance == 0.0)
}

impl Outcome {
    pub fn faults(&self) -> bool {
        matches!(self.end, End::Faults)
    }

    /// Whether `later` does the very same, but for what was poison.
    pub fn admits(&self, later: &Outcome) -> bool {
        let ends_alike = match (&self.end, &later.end) {
            (End::Returns(old), End::Returns(new)) => old.iter().zip(new).all(|(old, new)| is_refined(old, new)),
            (End::Aborts, End::Aborts) => true,
            _ => false,
        };
        let is_silent = self.printout.text.is_empty() && later.printout.text.is_empty();
        let admits = &mut |_: Place, old: &Datum, new: &Datum| is_refined(old, new);
        ends_alike && (is_silent || self.printout.compare(&later.printout, admits).is_none())
    }

    /// Whether `later` has poison where this has a number. No choice of an op excuses that.
    pub fn is_poisoned_in(&self, later: &Outcome) -> bool {
        let (End::Returns(old), End::Returns(new)) = (&self.end, &later.end) else { return false };
        let is_poisoned = |(old, new): (&Datum, &Datum)| {
            let mut elements = old.elements().iter().zip(new.elements());
            elements.any(|(old, new)| *old != Datum::Poison && *new == Datum::Poison)
        };
        old.iter().zip(new).any(is_poisoned) || later.printout.has_poison() && !self.printout.has_poison()
    }
}
