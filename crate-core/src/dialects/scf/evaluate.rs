//! What loops and conditionals do. Parallel loops run in order.

use std::cmp::Ordering;

use super::forall;
use crate::dialects::prelude::*;
use crate::eval::{
    Data, Datum, Evaluated, Evaluator, Known, Machine, Precondition, Tolerance, each_index, fault, unsupported,
};

pub fn evaluator(def: &OpDef) -> Option<Evaluator> {
    Some(match def.name {
        "scf.execute_region" => |m, op| m.run(m.ir.region(op, 0), &[]),
        "scf.if" => |m, op| m.run(m.ir.region(op, m.integer(m.ir.operand(op, 0))?.is_zero().into()), &[]),
        "scf.index_switch" => index_switch,
        "scf.for" => for_loop,
        "scf.while" => while_loop,
        "scf.parallel" => parallel,
        "scf.forall" => forall,
        "scf.forall.in_parallel" => |m, op| m.run(m.ir.region(op, 0), &[]),
        _ => return None,
    })
}

pub fn precondition(def: &OpDef) -> Option<Precondition> {
    ["scf.for", "scf.parallel", "scf.forall"].contains(&def.name).then_some(steps_are_positive)
}

fn bounds(ir: &Ir, op: Op) -> [Vec<Mixed>; 3] {
    if ir.is(op, &super::FORALL) {
        return forall::bounds(ir, op);
    }
    ["lowerBound", "upperBound", "step"].map(|slot| ir.group(op, slot).into_iter().map(Mixed::from).collect())
}

fn steps_are_positive(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    let [_, _, steps] = bounds(ir, op);
    for step in steps {
        let range =
            step.value().map_or_else(|| ir.constant_int(step).map(|step| step..=step), |step| known.range(step));
        let Some((lowest, highest)) = range.map(|range| range.into_inner()) else { continue };
        let is_fine = highest > 0 || ir.flag(op, "unsignedCmp") && lowest < 0;
        let bound = if lowest == highest { "" } else { "at most " };
        require!(is_fine, "loop-step", "the step must be positive, but is {bound}{highest}");
    }
    Ok(())
}

fn index_switch(m: &mut Machine, op: Op) -> Evaluated {
    let flag = m.index(m.ir.operand(op, 0))?;
    let case = m.ir.ints(op, "cases").iter().position(|&case| case == flag);
    m.run(m.ir.region(op, case.map_or(0, |case| case + 1)), &[])
}

fn for_loop(m: &mut Machine, op: Op) -> Evaluated {
    let (ir, is_signed) = (m.ir, !m.ir.flag(op, "unsignedCmp"));
    let [mut counter, end, step] =
        [m.integer(ir.operand(op, 0))?, m.integer(ir.operand(op, 1))?, m.integer(ir.operand(op, 2))?];
    if counter.width() != end.width() || counter.width() != step.width() {
        return Err(unsupported("the bounds differ in width"));
    }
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

fn while_loop(m: &mut Machine, op: Op) -> Evaluated {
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
    let [starts, ends, steps] = bounds(m.ir, op).map(|list| m.indices(&list));
    let axes: Vec<_> = starts?.into_iter().zip(ends?).zip(steps?).collect();
    let count = |&((start, end), step): &((i64, i64), i64)| {
        let count = if end > start { end.abs_diff(start).div_ceil(step.max(1) as u64) } else { 0 };
        i64::try_from(count).unwrap_or(i64::MAX)
    };
    each_index(&axes.iter().map(count).collect::<Vec<_>>(), &mut |index| {
        let point = index
            .iter()
            .zip(&axes)
            .map(|(&at, &((start, _), step))| Datum::index(start.wrapping_add(at.wrapping_mul(step))));
        visit(m, point.collect())
    })
}

fn parallel(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    let (mut totals, reduce) = (m.all(&ir.group(op, "initVals"))?, ir.terminator(ir.body(op)));
    if ir.result_types(op).iter().any(|ty| ty.element().is_float()) {
        m.tolerate(Tolerance::ALGEBRA);
    }
    each_point(m, op, &mut |m, point| {
        let parts = m.run(ir.region(op, 0), &point)?;
        for ((total, part), region) in totals.iter_mut().zip(parts).zip(ir.regions(reduce)) {
            *total = m.run(region, &[total.clone(), part])?.pop().unwrap_or(Datum::Poison);
        }
        Ok(())
    })?;
    Ok(totals)
}

/// The ops in the terminator update the shared tensors by setting the body's arguments.
fn forall(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    let mut shared = m.all(&ir.group(op, "outputs"))?;
    each_point(m, op, &mut |m, mut arguments| {
        arguments.append(&mut shared);
        m.run(ir.region(op, 0), &arguments)?;
        m.all(&forall::shared_args(ir, op)).map(|updated| shared = updated)
    })?;
    Ok(shared)
}
