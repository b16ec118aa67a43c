//! When the tensor ops fault, and what is known of their results when they do not.

use crease_engine::eval::{Claim, Counter, Known};

use super::{Padding, concat};
use crate::common::preconditions::*;
use crate::common::slices::{self, Slice};
use crate::prelude::*;

pub(super) fn is_in_bounds(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    indices_are_within(ir, op, known, "tensor")
}

pub(super) fn claim_dest_shape(ir: &Ir, op: Op, known: &dyn Known, _: Value) -> Option<Claim> {
    known.shape(ir.operand(op, 1)).map(Claim::shape)
}

pub(super) fn claim_reshaped(ir: &Ir, op: Op, known: &dyn Known, _: Value) -> Option<Claim> {
    reshaped_sizes(ir, op, known).ok()?.map(Claim::shape)
}

/// The region of `tensor.generate` runs for every index. That of a pad runs for only some, so it has no such claim.
pub(super) fn claim_shape_or_index(ir: &Ir, op: Op, known: &dyn Known, value: Value) -> Option<Claim> {
    let sizes = result_sizes(ir, op, known).ok()?;
    if value == ir.result(op) {
        return Some(Claim::shape(sizes));
    }
    Some(Claim::Counts(Counter::below(*sizes.get(ir.position(value))?)))
}

pub(super) fn dynamic_sizes(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Vec<i64>> {
    given_sizes(ir, op, known, "dynamicSizes")
}

pub(super) fn dynamic_extents(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Vec<i64>> {
    given_sizes(ir, op, known, "dynamicExtents")
}

pub(super) fn updated_sizes(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Vec<i64>> {
    indices_are_within(ir, op, known, "dest")?;
    Ok(known.sizes(ir.operand(op, 1)))
}

pub(super) fn extracted_sizes(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Vec<i64>> {
    part_sizes(ir, op, known, ir.operand(op, 0), ir.result_type(op))
}

/// The sizes of a slice of `whole`, without the dimensions that the type of the part drops.
fn part_sizes(ir: &Ir, op: Op, known: &dyn Known, whole: Value, part: Type) -> Fallible<Vec<i64>> {
    let sizes = slice_sizes(&Slice::of(ir, op), known, &known.sizes(whole))?;
    let dropped = slices::dropped_dims(ir.ints(op, "static_sizes"), part.shape(), false);
    Ok(dropped.map_or_else(|| part.shape().to_vec(), |dropped| slices::kept(&sizes, &dropped)))
}

/// A cast of a slice must not call for sizes that would take the slice out of bounds.
pub(super) fn slice_can_have_shape(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    let Some(maker) = ir.made_by(ir.operand(op, 0), &super::EXTRACT_SLICE) else { return Ok(()) };
    let mut slice = Slice::of(ir, maker);
    let wanted = ir.result_type(op).shape();
    if slice.sizes.len() != wanted.len() {
        return Ok(());
    }
    let stated = slice.sizes.iter_mut().zip(wanted).filter(|pair| *pair.1 != DYNAMIC);
    stated.for_each(|(size, &wanted)| *size = Mixed::index(wanted));
    let whole = known.sizes(ir.operand(maker, 0));
    // A slice that is out of bounds on its own is reported there.
    let is_new = || slice_sizes(&Slice::of(ir, maker), known, &whole).is_ok();
    match slice_sizes(&slice, known, &whole) {
        Err(why) if is_new() => Err(problem!(why.code, "with the shape {}, {}", shape::describe(wanted), why.message)),
        _ => Ok(()),
    }
}

pub(super) fn inserted_sizes(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Vec<i64>> {
    let source = ir.operand(op, 0);
    let dest = ir.operand(op, 1);
    let slice = part_sizes(ir, op, known, dest, ir.ty(source))?;
    require_same_shape(&known.sizes(source), &slice, "the source and the slice").map(|()| known.sizes(dest))
}

pub(super) fn joined_sizes(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Vec<i64>> {
    let shapes: Vec<_> = ir.operands(op).into_iter().map(|input| known.sizes(input)).collect();
    concat::joined_shape(ir.int_attr(op, "dim").unwrap_or(0) as usize, &mut shapes.iter().map(Vec::as_slice))
}

pub(super) fn padded_sizes(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Vec<i64>> {
    let Padding { low, high } = Padding::as_written(ir, op);
    let sizes = super::pad::padded_shape(&known.sizes(ir.operand(op, 0)), &known.list(&low), &known.list(&high));
    let mut known_sizes = sizes.iter().filter(|&&size| size != DYNAMIC);
    known_sizes.try_for_each(|&size| require_not_negative(&(size..=size), "negative-size", "a padded size"))?;
    Ok(sizes)
}
