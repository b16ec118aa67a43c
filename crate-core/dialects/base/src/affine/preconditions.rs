//! When the affine ops fault, and what is known of their results and counters when they do not.

use crease_engine::eval::{Bounds, Claim, Counter, Known};

use super::application::Application;
use super::{basis, condition, for_loop, parallel};
use crate::common::indexing::{as_bounds, interval};
use crate::common::preconditions::{require_positive, require_within};
use crate::prelude::*;

pub(super) fn map_is_defined(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    subscripts(ir, op, known).map(drop)
}

pub(super) fn is_in_bounds(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    require_within(subscripts(ir, op, known)?, &known.sizes(ir.named(op, "memref")))
}

pub(super) fn can_count(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    counters(ir, op, known).map(drop)
}

pub(super) fn claim_least(ir: &Ir, op: Op, known: &dyn Known, _: Value) -> Option<Claim> {
    Some(Claim::range(extreme(subscripts(ir, op, known).ok()?, i64::min)))
}

pub(super) fn claim_greatest(ir: &Ir, op: Op, known: &dyn Known, _: Value) -> Option<Claim> {
    Some(Claim::range(extreme(subscripts(ir, op, known).ok()?, i64::max)))
}

pub(super) fn claim_counter(ir: &Ir, op: Op, known: &dyn Known, value: Value) -> Option<Claim> {
    ir.argument_of(value)?;
    counters(ir, op, known).ok()?.into_iter().nth(ir.position(value)).map(Claim::Counts)
}

pub(super) fn claim_coordinate(ir: &Ir, op: Op, known: &dyn Known, coordinate: Value) -> Option<Claim> {
    // The outermost coordinate takes what is left of the index, however large.
    if coordinate == ir.result(op) {
        return None;
    }
    let size = basis::padded(ir, op, ir.result_count(op)).ok()?[ir.position(coordinate)]?;
    Some(Claim::range(0..=known.bounds(size).end().saturating_sub(1).max(0)))
}

pub(super) fn basis_is_positive(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    let mut sizes = basis::stated(ir, op).into_iter().map(|size| known.bounds(size));
    sizes.try_for_each(|size| require_positive(&size, "basis-size", "each size of the basis"))
}

impl Application {
    /// Of each result.
    fn bounds(&self, known: &dyn Known) -> Fallible<Vec<Bounds>> {
        let input =
            |position: usize| known.bounds(self.operands.get(position).copied().unwrap_or(Value::MISSING).into());
        self.map.results.iter().map(|result| interval(result, self.map.dims, &input).map(as_bounds)).collect()
    }
}

/// The results of an op's one map.
fn subscripts(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Vec<Bounds>> {
    Application::trailing(ir, op).map_or(Ok(Vec::new()), |application| application.bounds(known))
}

pub(super) fn claim_result(ir: &Ir, op: Op, known: &dyn Known, _: Value) -> Option<Claim> {
    let application = Application::trailing(ir, op).ok()?;
    cancelled(&application, known).or_else(|| application.bounds(known).ok()?.pop()).map(Claim::range)
}

/// The result of a sum whose terms cancel, as in `d0 - d1` of one value.
fn cancelled(Application { map, operands }: &Application, known: &dyn Known) -> Option<Bounds> {
    const MOST_TERMS: usize = 8;
    let sum = map.results.first().filter(|_| (2..=MOST_TERMS).contains(&operands.len()))?;
    let flat = sum.flatten(map.dims, map.symbols).filter(|flat| flat.locals.is_empty())?;
    let terms = || flat.dims.iter().chain(&flat.symbols).zip(operands);
    let cancels = |&value: &Value| {
        terms().filter(|term| known.are_same(*term.1, value)).map(|term| i128::from(*term.0)).sum::<i128>() == 0
    };
    operands.iter().all(cancels).then_some(flat.constant..=flat.constant)
}

fn extreme(all: Vec<Bounds>, pick: fn(i64, i64) -> i64) -> Bounds {
    let picked = all.into_iter().reduce(|a, b| pick(*a.start(), *b.start())..=pick(*a.end(), *b.end()));
    picked.unwrap_or(i64::MIN..=i64::MAX)
}

/// For each dimension of a loop: its lower bounds, its upper bounds and its step.
pub(super) fn axes(ir: &Ir, op: Op) -> Vec<(Application, Application, i64)> {
    if ir.is(op, &super::PARALLEL) {
        return parallel::axes(ir, op);
    }
    let [lower, upper] = [for_loop::LOWER, for_loop::UPPER].map(|bound| bound.get(ir, op).unwrap_or_default());
    vec![(lower, upper, ir.int_attr(op, "step").unwrap_or(1))]
}

fn counters(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Vec<Counter>> {
    let counter = |(lower, upper, step): (Application, Application, i64)| {
        require_positive(&(step..=step), "loop-step", "the step")?;
        let start = extreme(lower.bounds(known)?, i64::max);
        let end = extreme(upper.bounds(known)?, i64::min);
        Ok(Counter { start, end, step: step..=step })
    };
    axes(ir, op).into_iter().map(counter).collect()
}

/// Whether the condition of an `affine.if` holds, if that is known.
pub(super) fn decide(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Option<bool>> {
    let set = condition::condition(ir, op);
    let mut answer = Some(true);
    for (expr, is_equality) in &set.constraints {
        let sides = interval(expr, set.dims, &|position| known.bounds(ir.operand(op, position).into()))?;
        match sides {
            Some((low, high)) if high < 0 || *is_equality && low > 0 => answer = Some(false),
            Some((low, high)) if low >= 0 && (high == 0 || !is_equality) => {}
            _ => answer = answer.filter(|holds| !holds),
        }
    }
    Ok(answer)
}
