//! Visiting one op: its precondition, then its results.

use super::knowledge::{Belief, Grounds};
use super::{Footing, Iterations, Search};
use crate::define::{Call, Callable, Semantics};
use crate::eval::{
    Claim, Composite, Counter, Datum, Fact, Known, Machine, Order, Perturbation, Precondition, StopKind,
};
use crate::ir::{Op, Type, Value, Values, shape};
use crate::limits;
use crate::problem::problem;
use crate::rewrite::effects::has_no_effects;

/// A tensor is followed element by element only if it has no more than this many, and they are integers.
const MOST_ELEMENTS: i64 = 16;
const FUEL: u64 = 4 * MOST_ELEMENTS as u64;
/// Calls are followed only this deep, counting the regions on the way.
const CALL_DEPTH: u32 = limits::NESTING / 8;

fn may_be_followed(ty: Type) -> bool {
    // A pointer, or an aggregate that may hold one, means nothing outside the run that made it.
    if Composite::of(ty).is_some() {
        return false;
    }
    let is_small = ty.element_count().is_none_or(|count| count <= MOST_ELEMENTS);
    !ty.is_shaped() || !ty.is_memref() && is_small && ty.element().is_int_or_index()
}

impl Search<'_> {
    pub(super) fn visit(&mut self, op: Op) {
        let ir = self.ir;
        self.allowance = self.allowance.saturating_sub(1 + ir.operand_count(op) / 4);
        let &Semantics { precondition, evaluator, .. } = ir.semantics(op);
        let call = ir.def(op).interface::<Call>();
        let is_computation =
            evaluator.is_some() && call.is_none() && ir.region_count(op) == 0 && has_no_effects(ir, op);
        let given = match call {
            _ if precondition.is_some_and(|precondition| !self.holds(precondition, op)) => None,
            Some(call) => Some(self.follow_call(op, call)),
            None if is_computation => self.evaluate(op),
            None => Some(self.follow_regions(op, None)),
        };
        let Some(given) = given else {
            return ir.results(op).into_iter().for_each(|result| self.known.learn(result, Belief::default()));
        };
        let mut given = given.into_iter();
        for result in ir.results(op) {
            let mut belief = match given.next() {
                Some(belief @ Belief { fact: Some(Fact::Constant(_)), .. }) => belief,
                given => self.deduce(op, result).or(given).unwrap_or_default(),
            };
            if !self.fits_type(op, result, &belief) {
                belief = Belief::default();
            }
            let is_repeatable = ir.operand_count(op) > 0 || ir.def(op).constant.is_some();
            if is_computation && is_repeatable && ir.result_count(op) == 1 && belief.identity.is_none() {
                belief.identity = self.known.identity_of_result(op);
            }
            self.known.learn(result, belief);
        }
    }

    fn holds(&mut self, precondition: Precondition, op: Op) -> bool {
        let (Err(problem), consulted) = self.known.consult(|known| precondition(self.ir, op, known)) else {
            return true;
        };
        // The report names only the facts without which the problem would be another, or none.
        let mut needed = Values::new();
        for value in consulted.into_iter().rev() {
            self.known.hidden.push(value);
            if precondition(self.ir, op, &self.known).err().is_none_or(|other| other.message != problem.message) {
                needed.extend(self.known.hidden.pop());
            }
        }
        self.known.hidden.clear();
        self.report(op, problem, &self.known.grounds(&needed));
        false
    }

    fn fits_type(&mut self, op: Op, result: Value, belief: &Belief) -> bool {
        let ty = self.ir.ty(result);
        let sizes = belief.fact.as_ref().and_then(Fact::shape);
        let misfit = sizes.filter(|sizes| ty.ranked_shape().is_some_and(|own| !shape::are_compatible(own, sizes)));
        if let Some(sizes) = misfit.map(shape::describe) {
            let problem = problem!("result-shape", "a value of type {ty} would have the shape {sizes}");
            self.report(op, problem, &belief.grounds);
        }
        misfit.is_none()
    }

    /// Runs the op if all its operands are known. `None` if it faults.
    fn evaluate(&mut self, op: Op) -> Option<Vec<Belief>> {
        let ir = self.ir;
        let operands = self.ir.operands(op);
        let data: Option<Vec<_>> = operands.iter().map(|&operand| self.known.datum(operand)).collect();
        let is_wanted = ir.result_count(op) > 0 && ir.result_types(op).into_iter().all(may_be_followed);
        let data = match data {
            Some(data) if is_wanted => data,
            _ => return Some(Vec::new()),
        };
        let mut machine = Machine::new(ir, FUEL);
        let grounds = self.known.grounds(&operands);
        machine.perturbation = Some(Perturbation::new(0, Order::Kept));
        let outcome = machine.evaluate_alone(op, &data);
        let has_chosen = machine.perturbation.as_ref().is_some_and(|perturbation| perturbation.choices > 0);
        let results = match outcome {
            // What holds for one `vscale`, or for one of the results that the op may give, is not sure for another.
            _ if has_chosen || machine.used_vscale().is_some() => Default::default(),
            Err(stop) if stop.kind == StopKind::Fault => {
                self.report(op, problem!("fault", "{}", stop.why), &grounds);
                return None;
            }
            Ok(results) if !machine.has_broken_promise => results,
            _ => Default::default(),
        };
        let belief = |datum: Datum| {
            if datum.elements().contains(&Datum::Poison) {
                Belief::default()
            } else {
                Belief::new(Fact::Constant(datum), grounds.clone())
            }
        };
        Some(results.into_iter().map(belief).collect())
    }

    fn follow_call(&mut self, op: Op, call: &Call) -> Vec<Belief> {
        let ir = self.ir;
        if self.allowance == 0 || self.depth >= CALL_DEPTH {
            return Vec::new();
        }
        let is_running = |callee: Op| self.calls.iter().chain([&op]).any(|&call| ir.contains(callee, call));
        let callee = ir.probe(op).attr(call.callee).and_then(|symbol| ir.resolve_symbol(op, symbol));
        let callee = callee.filter(|&callee| ir.def(callee).interface::<Callable>().is_some() && !is_running(callee));
        let Some(callee) = callee else { return Vec::new() };
        self.calls.push(op);
        let results = self.follow_regions(callee, Some(&ir.group(op, call.arguments)));
        self.calls.pop();
        results
    }

    /// What the op's deduction says of one of its values.
    pub(super) fn claim(&self, op: Op, value: Value) -> Option<(Claim, Grounds)> {
        let deduce = self.ir.semantics(op).deduction?;
        let (claim, consulted) = self.known.consult(|known| deduce(self.ir, op, known, value));
        Some((claim?, self.known.grounds(&consulted)))
    }

    fn deduce(&mut self, op: Op, value: Value) -> Option<Belief> {
        self.claim(op, value).map(|(claim, grounds)| self.believe(claim, grounds))
    }

    pub(super) fn believe(&mut self, claim: Claim, grounds: Grounds) -> Belief {
        match claim {
            Claim::Holds(fact) => Belief::new(fact, grounds),
            Claim::SameAs(value) => self.known.passed_on(value),
            Claim::Counts(counter) => self.count(&counter, grounds),
        }
    }

    /// May single out an iteration, for the rest of the block.
    fn count(&mut self, counter: &Counter, grounds: Grounds) -> Belief {
        self.has_counters = true;
        let chosen = match self.iterations {
            Iterations::All => None,
            Iterations::First => counter.first(),
            Iterations::Last => counter.last(),
        };
        if chosen.is_some() && self.footing == Footing::General {
            self.footing = Footing::InIteration;
        }
        let range = chosen.map_or_else(|| counter.range(), |number| number..=number);
        Belief { is_singled_out: chosen.is_some(), ..Belief::new(Fact::Range(range), grounds) }
    }
}
