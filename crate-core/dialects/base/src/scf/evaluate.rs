//! What loops and conditionals do. Parallel loops run in order.

use std::cmp::Ordering;

use crease_engine::eval::{
    Bounds, Claim, Counter, Data, Datum, Evaluated, Evaluator, Known, Machine, fault, unsupported,
};

use super::forall;
use super::trip_count::Dimension;
use crate::common::evaluate;
use crate::common::preconditions::require_positive;
use crate::prelude::*;

/// The semantics of a loop that counts from lower to upper bounds.
pub(super) const fn counted_loop(evaluator: Evaluator) -> Semantics {
    Semantics::new(evaluator).precondition(steps_are_positive).deduction(claim_in_loop)
}

fn bounds(ir: &Ir, op: Op) -> [Vec<Mixed>; 3] {
    if ir.is(op, &super::FORALL) {
        return forall::bounds(ir, op);
    }
    ["lowerBound", "upperBound", "step"].map(|slot| ir.group(op, slot).into_iter().map(Mixed::from).collect())
}

fn steps_are_positive(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    let [_, _, steps] = bounds(ir, op);
    let may_be_large = |step: &Bounds| ir.probe(op).flag("unsignedCmp") && *step.start() < 0;
    let mut steps = steps.into_iter().map(|step| known.bounds(step)).filter(|step| !may_be_large(step));
    steps.try_for_each(|step| require_positive(&step, "loop-step", "the step"))
}

fn claim_in_loop(ir: &Ir, op: Op, known: &dyn Known, value: Value) -> Option<Claim> {
    let lists = bounds(ir, op);
    let position = ir.position(value);
    let shared = if ir.argument_of(value).is_some() { position.checked_sub(lists[0].len()) } else { Some(position) };
    if let Some(shared) = shared {
        return known.shape(*ir.probe(op).group("outputs").get(shared)?).map(Claim::shape);
    }
    let [start, end, step] = lists.map(|list| list.get(position).map(|&item| known.bounds(item)));
    let counter = Counter { start: start?, end: end?, step: step? };
    let reads_as_signed = [&counter.start, &counter.end, &counter.step].iter().all(|bounds| *bounds.start() >= 0);
    let is_narrow = ir.ty(value).width()? <= 64;
    (is_narrow && (reads_as_signed || !ir.probe(op).flag("unsignedCmp"))).then_some(Claim::Counts(counter))
}

pub(super) fn if_else(m: &mut Machine, op: Op) -> Evaluated {
    let condition = m.integer(m.ir.operand(op, 0))?;
    m.run(m.ir.region(op, if condition.is_zero() { 1 } else { 0 }), &[])
}

pub(super) fn index_switch(m: &mut Machine, op: Op) -> Evaluated {
    let flag = m.index(m.ir.operand(op, 0))?;
    let case = m.ir.ints(op, "cases").iter().position(|&case| case == flag);
    m.run(m.ir.region(op, case.map_or(0, |case| case + 1)), &[])
}

pub(super) fn for_loop(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    let is_signed = !m.ir.flag(op, "unsignedCmp");
    let [mut counter, end, step] =
        [m.integer(ir.operand(op, 0))?, m.integer(ir.operand(op, 1))?, m.integer(ir.operand(op, 2))?];
    if counter.width() != end.width() || counter.width() != step.width() {
        return Err(unsupported("the bounds differ in width"));
    }
    // Lowerings and loop transformations compute both of these in the counter's type.
    m.has_overflowed_index |= match is_signed {
        true => end.sadd_overflow(&step).1 || end.ssub_overflow(&counter).1,
        false => end.uadd_overflow(&step).1,
    };
    let mut carried = m.all(&ir.group(op, "initArgs"))?;
    while counter.compare(&end, is_signed) == Ordering::Less {
        carried.insert(0, counter.clone().into());
        carried = m.run(ir.region(op, 0), &carried)?;
        // The loop covers the range from its lower to its upper bound, so a counter that would wrap is past its end.
        match if is_signed { counter.sadd_overflow(&step) } else { counter.uadd_overflow(&step) } {
            (next, false) => counter = next,
            (_, true) => break,
        }
    }
    Ok(carried)
}

pub(super) fn while_loop(m: &mut Machine, op: Op) -> Evaluated {
    let mut carried = m.all(&m.ir.operands(op))?;
    loop {
        let tested = m.run(m.ir.region(op, 0), &carried)?;
        let Some((Datum::Number(Scalar::Int(goes_on)), passed)) = tested.split_first() else {
            return Err(fault("the condition is poison"));
        };
        if goes_on.is_zero() {
            return Ok(passed.into());
        }
        carried = m.run(m.ir.region(op, 1), passed)?;
    }
}

/// Runs the body of a parallel loop for each point of its space, which it gets as its first arguments.
fn each_point(m: &mut Machine, op: Op, visit: &mut dyn FnMut(&mut Machine, Data) -> Evaluated<()>) -> Evaluated<()> {
    let mut axes = Vec::new();
    for Dimension { lower, upper, step, .. } in Dimension::all(bounds(m.ir, op)) {
        let [start, end] = [m.index(lower)?, m.index(upper)?];
        axes.push([start, end, m.index(step)?]);
        // As in a nest of loops, the bounds inside an empty one may be poison.
        if start >= end {
            break;
        }
    }
    evaluate::each_point(&axes, &mut |point| {
        let point = m.parallel_point(&axes, point);
        visit(m, point)
    })
}

pub(super) fn parallel(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    let mut totals = m.all(&ir.group(op, "initVals"))?;
    let reduce = ir.terminator(ir.body(op));
    each_point(m, op, &mut |m, point| {
        let parts = m.run(ir.region(op, 0), &point)?;
        for ((total, part), region) in totals.iter_mut().zip(parts).zip(ir.regions(reduce)) {
            let operands = [total.clone(), part];
            *total = m.in_any_order(&mut |m| Ok(m.run(region, &operands)?.pop().unwrap_or(Datum::Poison)))?;
        }
        Ok(())
    })?;
    Ok(totals)
}

/// The ops in the terminator update the shared tensors by setting the body's arguments.
pub(super) fn forall(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    let mut shared = m.all(&ir.group(op, "outputs"))?;
    each_point(m, op, &mut |m, mut arguments| {
        arguments.append(&mut shared);
        m.run(ir.region(op, 0), &arguments)?;
        m.all(&forall::shared_args(ir, op)).map(|updated| shared = updated)
    })?;
    Ok(shared)
}
