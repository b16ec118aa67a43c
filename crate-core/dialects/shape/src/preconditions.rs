//! What the ops need in order not to fault, and what is known of their results where they cannot be run.
//!
//! An op whose result can hold an error gives one rather than fault, so most checks here are for the builtin types.

use crease_base::common::preconditions::{require_not_negative, require_within};
use crease_base::prelude::*;
use crease_engine::eval::{Claim, Datum, Fact, Known, describe_bounds, may_be_invalid};

use crate::broadcasting::{broadcast_all, surely_broadcast};
use crate::types::is_size_or_index;
use crate::values::{DIM, SHAPE_OF};

/// A shape of which only the rank is known is followed up to this rank.
const HIGHEST_RANK: i64 = 64;

/// The sizes of a shaped value, [`DYNAMIC`] where one is unknown.
fn known_sizes(ir: &Ir, known: &dyn Known, value: Value) -> Option<Vec<i64>> {
    if ir.ty(value).is_scalable() { None } else { known.shape(value) }
}

/// The extents of a shape or the one number of a size, [`DYNAMIC`] where one is unknown. `None` if the rank is unknown,
/// and for poison or an error.
fn known_extents(ir: &Ir, known: &dyn Known, shape: Value) -> Option<Vec<i64>> {
    if let Some(datum) = known.datum(shape) {
        return datum.as_indices();
    }
    if let Some(sizes) = ir.made_by(shape, &SHAPE_OF).and_then(|op| known_sizes(ir, known, ir.operand(op, 0))) {
        return Some(sizes);
    }
    match known.shape(shape)?[..] {
        [rank @ 0..=HIGHEST_RANK] => Some(vec![DYNAMIC; rank as usize]),
        _ => None,
    }
}

fn known_operands(ir: &Ir, op: Op, known: &dyn Known) -> Vec<Vec<i64>> {
    // The op's evaluator decides on poison, and on an extent that is the very number which MLIR takes for unknown.
    let is_open = |datum: Datum| datum.as_indices().is_none_or(|extents| extents.contains(&DYNAMIC));
    if ir.operands(op).into_iter().filter_map(|operand| known.datum(operand)).any(is_open) {
        return Vec::new();
    }
    ir.operands(op).into_iter().filter_map(|operand| known_extents(ir, known, operand)).collect()
}

fn describe_all(shapes: &[Vec<i64>]) -> String {
    shapes.iter().map(|extents| shape::describe(extents)).collect::<Vec<_>>().join(" and ")
}

fn can_give_error(ir: &Ir, op: Op) -> bool {
    ir.result_types(op).into_iter().all(may_be_invalid)
}

fn claim_truth(holds: bool) -> Option<Claim> {
    Some(Claim::Holds(Fact::Constant(Int::from_bool(holds).into())))
}

pub fn is_size(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    require_not_negative(&known.bounds(ir.operand(op, 0).into()), "negative-size", "a size")
}

pub fn can_divide(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    let dividend = known.bounds(ir.operand(op, 0).into());
    let divisor = known.bounds(ir.operand(op, 1).into());
    require!(divisor != (0..=0), "zero-divisor", "the divisor is zero");
    require!(*dividend.end() != i64::MIN || divisor != (-1..=-1), "overflow", "the quotient does not fit an index");
    if !can_give_error(ir, op) {
        return Ok(());
    }
    require_not_negative(&dividend, "negative-size", "the dividend of sizes")?;
    require_not_negative(&divisor, "negative-size", "the divisor of sizes")
}

fn require_broadcast(ir: &Ir, op: Op, known: &dyn Known, code: &'static str) -> Fallible {
    let shapes = known_operands(ir, op, known);
    require!(broadcast_all(&shapes).is_some(), code, "the shapes {} do not broadcast", describe_all(&shapes));
    Ok(())
}

pub fn can_broadcast(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    if can_give_error(ir, op) { Ok(()) } else { require_broadcast(ir, op, known, "operand-shape") }
}

pub fn may_be_broadcastable(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    require_broadcast(ir, op, known, "assertion")
}

fn require_equal(ir: &Ir, op: Op, known: &dyn Known, code: &'static str) -> Fallible {
    let shapes = known_operands(ir, op, known);
    let mut common = shapes.first().cloned().unwrap_or_default();
    for extents in &shapes {
        require!(shape::are_compatible(&common, extents), code, "the shapes {} differ", describe_all(&shapes));
        common = shape::most_static(&common, extents);
    }
    Ok(())
}

pub fn can_meet(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    if can_give_error(ir, op) {
        return Ok(());
    }
    if !is_size_or_index(ir.result_type(op)) {
        return require_equal(ir, op, known, "operand-shape");
    }
    if let Some((lhs, rhs)) = known.int(ir.operand(op, 0)).zip(known.int(ir.operand(op, 1))) {
        require!(shape::sizes_are_compatible(lhs, rhs), "operand-shape", "the sizes {lhs} and {rhs} differ");
    }
    Ok(())
}

pub fn may_be_equal(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    require_equal(ir, op, known, "assertion")
}

pub fn can_split(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    let Some(extents) = known_extents(ir, known, ir.operand(op, 0)) else { return Ok(()) };
    let rank = extents.len() as i64;
    let position = known.bounds(ir.operand(op, 1).into());
    require!(
        can_give_error(ir, op) || *position.start() <= rank && *position.end() >= -rank,
        "index-bounds",
        "the position is {}, which is outside a shape of rank {rank}",
        describe_bounds(&position)
    );
    Ok(())
}

/// The shape that `shape.get_extent` or `shape.dim` picks from.
fn source_extents(ir: &Ir, op: Op, known: &dyn Known) -> Option<Vec<i64>> {
    let source = ir.operand(op, 0);
    if ir.is(op, &DIM) { known_sizes(ir, known, source) } else { known_extents(ir, known, source) }
}

pub fn extent_exists(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    if can_give_error(ir, op) {
        return Ok(());
    }
    let rank = source_extents(ir, op, known).map_or(DYNAMIC, |extents| extents.len() as i64);
    require_within([known.bounds(ir.operand(op, 1).into())], &[rank])
}

pub fn witness_may_pass(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    require!(known.int(ir.operand(op, 0)) != Some(0), "witness", "the witness that the region relies on fails");
    Ok(())
}

pub fn claim_extent(ir: &Ir, op: Op, known: &dyn Known, _: Value) -> Option<Claim> {
    let position = usize::try_from(known.int(ir.operand(op, 1))?).ok()?;
    let extent = *source_extents(ir, op, known)?.get(position)?;
    (extent != DYNAMIC).then(|| Claim::range(extent..=extent))
}

pub fn claim_rank(ir: &Ir, op: Op, known: &dyn Known, _: Value) -> Option<Claim> {
    let rank = known_extents(ir, known, ir.operand(op, 0))?.len() as i64;
    Some(Claim::range(rank..=rank))
}

pub fn claim_shape_of(ir: &Ir, op: Op, known: &dyn Known, _: Value) -> Option<Claim> {
    let sizes = known_sizes(ir, known, ir.operand(op, 0))?;
    let rank = vec![sizes.len() as i64];
    if sizes.contains(&DYNAMIC) {
        return Some(Claim::shape(rank));
    }
    Some(Claim::Holds(Fact::Constant(Datum::tensor(rank, sizes.into_iter().map(Datum::index).collect()))))
}

pub fn claim_broadcastable(ir: &Ir, op: Op, known: &dyn Known, _: Value) -> Option<Claim> {
    let shapes = known_operands(ir, op, known);
    match broadcast_all(&shapes) {
        None => claim_truth(false),
        Some(_) if shapes.len() == ir.operand_count(op) && surely_broadcast(&shapes) => claim_truth(true),
        Some(_) => None,
    }
}

pub fn claim_all_pass(ir: &Ir, op: Op, known: &dyn Known, _: Value) -> Option<Claim> {
    let has_failure = ir.operands(op).into_iter().any(|witness| known.int(witness) == Some(0));
    if has_failure { claim_truth(false) } else { None }
}
