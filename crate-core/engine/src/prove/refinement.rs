//! Whether a later function refines an earlier one.
//!
//! It does if, on each input on which the earlier has no fault, the later has none, aborts just where the earlier does,
//! leaves the same memory and events, and gives the same results, but for those that were poison.

use std::fmt;

use super::solve::solve;
use super::symbolic::stated_attributes;
use super::{Answer, Behaviour, Budget, Encoded, Encoder, Layout, Model, Side, Symbolic, Term, Unmodelled, World};
use crate::define::{Function, Signature};
use crate::eval::{Composite, Datum};
use crate::ir::{Ir, Op, Type};

/// An input that the solver found. `None` is an argument whose contents the prover does not see.
pub type Arguments = Vec<Option<Datum>>;

/// Runs both functions on an input, and gives the evidence if they really differ on it.
pub type Confirm<'a, T> = &'a mut dyn FnMut(&Arguments) -> Option<T>;

pub enum Proof<T> {
    Proved,
    Refuted(T),
    Undecided(Undecided),
}

/// Displayed, it completes "not proved, as …".
#[derive(Clone, Debug)]
pub enum Undecided {
    Unmodelled(Unmodelled),
    OutOfBudget,
    /// The solver's input rests on what it made up for ops that have no terms.
    Uninterpreted,
    /// The interpreter does not hold the solver's input against the later function.
    Unconfirmed,
}

impl fmt::Display for Undecided {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Undecided::Unmodelled(Unmodelled(why)) => why,
            Undecided::OutOfBudget => "the solver's budget ran out",
            Undecided::Uninterpreted => "it depends on floats, memory or other ops that the prover does not model",
            Undecided::Unconfirmed => {
                "it may differ where a run cannot tell, as when an index overflows or poison is frozen"
            }
        })
    }
}

/// Two runs on the same unknown input.
pub struct Comparison<'a> {
    pub world: &'a World,
    /// Made by [`Symbolic::unknown`].
    pub arguments: Vec<Symbolic>,
    pub earlier: Behaviour,
    pub later: Behaviour,
}

/// Lowerings turn `index` into `i64`, and pack several results into a struct. Neither changes a lane.
fn have_same_lanes(earlier: &[Type], later: &[Type]) -> bool {
    let lanes = |types: &[Type]| {
        let mut lanes = Vec::new();
        for &ty in types {
            match Layout::of(ty) {
                Layout::Lanes(scalars) => lanes.extend(scalars),
                Layout::Handle(ty) => lanes.push(ty),
            }
        }
        lanes.into_iter().map(|ty| if ty.is_index() { Type::i64() } else { ty })
    };
    lanes(earlier).eq(lanes(later))
}

/// A result that changes its shape is not the same, though its lanes may be.
fn have_same_shapes(earlier: &[Type], later: &[Type]) -> bool {
    let is_reshaped = |(old, new): (&Type, &Type)| old.is_shaped() && new.is_shaped() && old.shape() != new.shape();
    !earlier.iter().zip(later).any(is_reshaped)
}

fn are_alike(earlier: &[Type], later: &[Type]) -> bool {
    earlier.len() == later.len()
        && earlier.iter().zip(later).all(|(&old, &new)| have_same_lanes(&[old], &[new]))
        && have_same_shapes(earlier, later)
}

fn is_called_alike(earlier: Signature, later: Signature) -> bool {
    let is_packed = match later.results {
        &[only] => {
            matches!(Composite::of(only), Some(Composite::Struct { fields, .. }) if are_alike(earlier.results, fields))
        }
        _ => false,
    };
    earlier.is_variadic == later.is_variadic
        && are_alike(earlier.inputs, later.inputs)
        && (are_alike(earlier.results, later.results) || is_packed && have_same_lanes(earlier.results, later.results))
}

impl<'a> Comparison<'a> {
    /// Each function comes with its state.
    pub fn of(world: &'a World, earlier: (&Ir, Op), later: (&Ir, Op)) -> Encoded<Comparison<'a>> {
        let signature = |(ir, op)| Function::of(ir, op).and_then(|it| it.signature(ir)).ok_or(Unmodelled::at(ir, op));
        let inputs = signature(earlier)?.inputs;
        if !is_called_alike(signature(earlier)?, signature(later)?) {
            return Err(Unmodelled::new("the function's type changed"));
        }
        // An attribute may be a promise, or say how the function is called or how its floats behave.
        let [old, new] = [earlier, later].map(|(ir, op)| stated_attributes(ir, op));
        let is_known = [earlier, later].iter().all(|&(ir, op)| !ir.is_unchecked(op));
        if old != new || !is_known && earlier.0.name(earlier.1) != later.0.name(later.1) {
            return Err(Unmodelled::new("the function's attributes changed"));
        }
        let arguments: Vec<_> = inputs.iter().map(|&ty| Symbolic::unknown(&world.terms, ty)).collect();
        let run = |(ir, function), side| Encoder::new(world, ir, side).run_function(function, &arguments);
        Ok(Comparison { world, earlier: run(earlier, Side::Earlier)?, later: run(later, Side::Later)?, arguments })
    }

    /// The condition under which the earlier run has nothing to keep.
    pub fn is_excused(&self) -> Term {
        self.world.terms.or(self.earlier.state.faults, self.earlier.state.breaks_promise)
    }

    /// The condition under which the later run may not stand for the earlier.
    pub fn is_violated(&self) -> Term {
        let t = &self.world.terms;
        let [old, new] = [&self.earlier, &self.later].map(|run| run.results.iter().flat_map(|result| result.iter()));
        let lanes: Vec<_> = old.zip(new).map(|(old, &new)| old.is_not_refined_by(t, new)).collect();
        let [old, new] = [self.earlier.state, self.later.state];
        let differs = t.any(&[
            new.faults,
            new.breaks_promise,
            t.xor(old.aborts, new.aborts),
            t.not(t.equal(old.memory, new.memory)),
            t.and(t.not(old.aborts), t.any(&lanes)),
        ]);
        t.and(t.not(self.is_excused()), differs)
    }

    /// Conditions that make a counterexample likelier to be confirmed, and easier to read. The strictest is first.
    fn preferences(&self) -> [Term; 3] {
        let t = &self.world.terms;
        let lanes = self.arguments.iter().flat_map(|argument| argument.iter());
        let is_defined = t.not(t.any(&lanes.map(|lane| lane.poison).collect::<Vec<_>>()));
        let keeps_promises = t.not(self.later.state.breaks_promise);
        let fits = t.not(t.or(self.earlier.state.overflows_index, self.later.state.overflows_index));
        [t.all(&[is_defined, keeps_promises, fits]), t.and(is_defined, keeps_promises), t.and(keeps_promises, fits)]
    }

    /// Looks for an input that meets `assumption` and on which the later run is wrong.
    pub fn decide<T>(
        &self,
        assumption: Term,
        budget: &mut Budget,
        confirm: &mut dyn FnMut(&Model) -> Option<T>,
    ) -> Proof<T> {
        let t = &self.world.terms;
        let violation = t.and(assumption, self.is_violated());
        let first = match solve(t, violation, budget) {
            Answer::Never => return Proof::Proved,
            Answer::Unknown => return Proof::Undecided(Undecided::OutOfBudget),
            Answer::Holds(model) => model,
        };
        let mut preferences = self.preferences().to_vec();
        preferences.dedup();
        for preference in preferences {
            if let Answer::Holds(model) = solve(t, t.and(violation, preference), budget)
                && let Some(evidence) = confirm(&model)
            {
                return Proof::Refuted(evidence);
            }
        }
        match confirm(&first) {
            Some(evidence) => Proof::Refuted(evidence),
            None if self.world.has_uninterpreted() => Proof::Undecided(Undecided::Uninterpreted),
            None => Proof::Undecided(Undecided::Unconfirmed),
        }
    }
}

/// Each function comes with its state, which must be valid.
pub fn refines<T>(earlier: (&Ir, Op), later: (&Ir, Op), budget: &mut Budget, confirm: Confirm<T>) -> Proof<T> {
    let world = World::within(budget);
    let comparison = Comparison::of(&world, earlier, later);
    world.charge(budget);
    let comparison = match comparison {
        Ok(comparison) => comparison,
        Err(_) if world.is_over_budget() => return Proof::Undecided(Undecided::OutOfBudget),
        Err(why) => return Proof::Undecided(Undecided::Unmodelled(why)),
    };
    let (ir, function) = earlier;
    let types = ir.types(&ir.args(ir.body(function)));
    comparison.decide(world.terms.truth(true), budget, &mut |model| {
        let arguments = comparison.arguments.iter().zip(&types);
        confirm(&arguments.map(|(argument, &ty)| argument.datum_in(model, ty)).collect())
    })
}
