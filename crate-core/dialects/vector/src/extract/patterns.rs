//! The patterns of `vector.extract`, which make the part in the way that the whole was made.

use crease_base::arith;
use crease_base::prelude::*;

use super::{broadcast_source, has_loose_type};
use crate::broadcast::{broadcast, is_broadcastable};
use crate::create_mask::CREATE_MASK;
use crate::defects::elements::{EXTRACT_IGNORES_VSCALE, EXTRACT_OF_SCALABLE_MASK, UNIT_VECTOR_FOR_SCALAR};
use crate::dims::dims;
use crate::elements::{FROM_ELEMENTS, from_elements};
use crate::position::{element_count, indices, linearize, static_position};
use crate::shape_cast::{SHAPE_CAST, shape_cast};

pub const PATTERNS: &[Pattern] = &[
    Pattern::new("ExtractOpFromBroadcast", "Broadcasts straight to the part that is read.", of_broadcast),
    Pattern::new("ExtractOpFromCreateMask", "Makes only the part of a mask that is read.", of_mask),
    Pattern::new(
        "foldExtractFromShapeCastToShapeCast",
        "Turns a read of all elements of a shape cast into one shape cast.",
        of_shape_cast,
    ),
    Pattern::new("foldExtractFromFromElements", "Makes a subvector of its own scalars.", of_elements),
];

fn vector_result(ir: &Ir, op: Op) -> Match<Type> {
    let ty = ir.result_type(op);
    ensure!(ty.is_vector(), "the result is a scalar");
    Ok(ty)
}

fn of_broadcast(rw: &mut Rewriter, op: Op) -> Match {
    let input = broadcast_source(rw, rw.operand(op, 0)).ok_or("the source is not a broadcast")?;
    let ty = vector_result(rw, op)?;
    ensure!(is_broadcastable(rw.ty(input), ty), "what is broadcast does not fit in the result");
    rw.replace_with(op, broadcast(input, ty));
    Ok(())
}

/// MLIR looks through no other constant op here.
fn constant_bound(ir: &Ir, bound: Value) -> Option<i64> {
    ir.made_by(bound, &arith::CONSTANT).and_then(|_| ir.constant_int(bound))
}

fn of_mask(rw: &mut Rewriter, op: Op) -> Match {
    let mask = rw.made_by(rw.operand(op, 0), &CREATE_MASK).ok_or("the source is not a create_mask")?;
    let ty = vector_result(rw, op)?;
    let indices = indices(rw, op);
    let bounds = rw.operands(mask);
    let mut is_all_false = bounds.iter().any(|&bound| constant_bound(rw, bound).is_some_and(|bound| bound <= 0));
    let mut is_within_bounds = true;
    let mut ignores_vscale = false;
    for ((&index, &bound), dim) in indices.iter().zip(&bounds).zip(dims(rw.result_type(mask))) {
        match constant_bound(rw, bound) {
            None => is_within_bounds = false,
            Some(bound) if index == DYNAMIC => {
                is_within_bounds &= bound >= dim.size;
                ignores_vscale |= dim.is_scalable;
            }
            Some(bound) => is_all_false |= index >= bound,
        }
    }
    if is_all_false {
        rw.replace_with(op, arith::constant(Attr::dense_ints(ty, &[0])));
        return Ok(());
    }
    ensure!(is_within_bounds, "the position may or may not be within the bounds of the mask");
    ensure!(!ignores_vscale || !rw.avoids(&EXTRACT_OF_SCALABLE_MASK), "a scalable dimension may outgrow its bound");
    if has_loose_type(rw, op) {
        rw.may_break(&UNIT_VECTOR_FOR_SCALAR);
    }
    rw.replace_with(op, CREATE_MASK.draft().group(bounds.get(indices.len()..).unwrap_or_default()).result(ty));
    Ok(())
}

fn of_shape_cast(rw: &mut Rewriter, op: Op) -> Match {
    let cast = rw.made_by(rw.operand(op, 0), &SHAPE_CAST).ok_or("the source is not a shape cast")?;
    let ty = vector_result(rw, op)?;
    let input = rw.operand(cast, 0);
    ensure!(element_count(rw.ty(input)) == element_count(ty), "only some of the elements are read");
    if rw.ty(input).is_scalable() || ty.is_scalable() {
        rw.may_break(&EXTRACT_IGNORES_VSCALE);
    }
    rw.replace_with(op, shape_cast(input, ty));
    Ok(())
}

fn of_elements(rw: &mut Rewriter, op: Op) -> Match {
    let indices = static_position(rw, op).ok_or("the position is dynamic")?;
    let ty = vector_result(rw, op)?;
    let maker = rw.made_by(rw.operand(op, 0), &FROM_ELEMENTS).ok_or("the source is not a from_elements")?;
    ensure!(!ty.is_scalable(), "the result is scalable");
    let all = rw.operands(maker);
    let start = linearize(rw.result_type(maker).shape(), indices) as usize;
    let elements = all.get(start..).and_then(|rest| rest.get(..element_count(ty) as usize));
    rw.replace_with(op, from_elements(elements.ok_or("the position is out of bounds")?, ty));
    Ok(())
}
