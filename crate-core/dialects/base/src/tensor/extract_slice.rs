//! `tensor.extract_slice`, and what the ops that insert a slice share with it.

use super::cast::source_before_cast;
use super::reshape::resized_splat;
use super::{INSERT_SLICE, can_fold_into_producer, defects, evaluate, preconditions, replace_with_casts};
use crate::common::encode::move_first;
use crate::common::mixed::{self, DYNAMIC_INDEX_LIST};
use crate::common::preconditions::{ResultSizes, sized};
use crate::common::slices::{self, OFFSETS, SIZES, STRIDES, Slice};
use crate::prelude::*;

ops! {
    EXTRACT_SLICE = OpDef::new("tensor.extract_slice", "Gives a part of a tensor, by offsets, sizes and strides.")
        .operands(&[one("source", &RANKED_TENSOR), OFFSETS, SIZES, STRIDES])
        .results(&[one("result", &RANKED_TENSOR)])
        .attrs(slices::ATTRS)
        .pure()
        .directives(&[&DYNAMIC_INDEX_LIST])
        .format("$source `` custom<DynamicIndexList>($offsets, $static_offsets)
                 custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides)
                 attr-dict `:` type($source) `to` type($result)")
        .result_names(&["extracted_slice"])
        .verify(|ir, op| verify_slice(ir, op, ir.operand_type(op, 0), ir.result_type(op)))
        .extra_checks(&[ExtraCheck::Gap(&defects::SLICE_BELOW_ZERO, verify_last_index)])
        .fold("Slices a splat, drops a slice of the whole tensor, and gives back a slice that was just inserted.", fold)
        .patterns(&[
            Pattern::new(
                "OpWithOffsetSizesAndStridesConstantArgumentFolder<ExtractSliceOp, SliceReturnTypeCanonicalizer, SliceCanonicalizer>",
                STATIC_CONSTANTS,
                make_constants_static,
            ),
            Pattern::new("ExtractSliceOpCastFolder", "Slices the source of a cast that only forgets sizes.", absorb_source_cast),
        ])
        .semantics(&sized(evaluate::extract_slice).encoding(move_first))
        .interfaces(&[&ResultSizes(preconditions::extracted_sizes)]);
}

pub(super) const STATIC_CONSTANTS: &str =
    "Makes constant offsets, sizes or strides static, with a cast where the slice's type changes.";

/// A slice that drops no dimension.
pub fn extract_slice(ir: &Ir, source: Value, slice: &Slice) -> Draft {
    extract_slice_as(source, slice, ir.ty(source).with_shape(&mixed::statics(&slice.sizes)))
}

fn extract_slice_as(source: Value, slice: &Slice, ty: Type) -> Draft {
    EXTRACT_SLICE.draft().operand(source).slice(slice).result(ty)
}

pub(super) fn verify_slice(ir: &Ir, op: Op, whole: Type, part: Type) -> Fallible {
    slices::verify_lists(ir, op, whole.rank(), whole.rank())?;
    slices::verify_rank_reduction(whole.with_shape(ir.ints(op, "static_sizes")), part)?;
    slices::verify_static_bounds(ir, op, whole.shape())
}

/// A negative stride may lead out of the tensor at its low end.
pub(super) fn verify_last_index(ir: &Ir, op: Op) -> Fallible {
    let [offsets, sizes, strides] = ["static_offsets", "static_sizes", "static_strides"].map(|name| ir.ints(op, name));
    for (dim, ((&offset, &size), &stride)) in offsets.iter().zip(sizes).zip(strides).enumerate() {
        let last = i128::from(offset) + (i128::from(size) - 1) * i128::from(stride);
        let is_known = size > 0 && offset != DYNAMIC && stride != DYNAMIC;
        require!(!is_known || last >= 0, "slice-below-zero", "the slice reaches index {last} in dimension {dim}");
    }
    Ok(())
}

/// The type that an op's `part` of `whole` gets for a slice with more static sizes.
pub(super) fn refined_type(rw: &mut Rewriter, op: Op, whole: Type, part: Type, slice: &Slice) -> Type {
    let sizes = mixed::statics(&slice.sizes);
    if sizes.len() <= part.rank() {
        return whole.with_shape(&sizes);
    }
    let without = |is_dropped: &dyn Fn(usize) -> bool| {
        let kept: Vec<_> = (0..sizes.len()).filter(|&dim| !is_dropped(dim)).map(|dim| sizes[dim]).collect();
        Type::tensor(&kept, whole.element())
    };
    let first_units: Vec<_> = (0..sizes.len()).filter(|&dim| sizes[dim] == 1).take(sizes.len() - part.rank()).collect();
    let guessed = without(&|dim| first_units.contains(&dim));
    let dropped = slices::dropped_dims(rw.ints(op, "static_sizes"), part.shape(), false);
    let right = dropped.map_or(guessed, |dropped| without(&|dim| dropped[dim]));
    if right != guessed && rw.avoids(&defects::SLICE_DROPPED_DIMS) { right } else { guessed }
}

/// Casts are absorbed only once the constants are static.
pub(super) fn ensure_no_constant_index(ir: &Ir, op: Op) -> Match {
    let has_constant = ir.operands(op).into_iter().any(|operand| ir.constant_int(operand).is_some());
    ensure!(!has_constant, "an offset, size or stride is a constant operand");
    Ok(())
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    if let Some(splat) = resized_splat(rw, op) {
        return Some(splat);
    }
    let source = rw.operand(op, 0);
    let ty = rw.result_type(op);
    if rw.ty(source) == ty && Slice::of(rw, op).covers(rw, ty.shape()) {
        return Some(source.into());
    }
    let insert = rw.made_by(source, &INSERT_SLICE)?;
    (rw.operand_type(insert, 0) == ty && Slice::of(rw, insert) == Slice::of(rw, op))
        .then(|| rw.operand(insert, 0).into())
}

fn make_constants_static(rw: &mut Rewriter, op: Op) -> Match {
    let source = rw.operand(op, 0);
    let whole = rw.operand_type(op, 0);
    let slice = Slice::with_static_constants(rw, op, whole.shape(), |_| true)?;
    rw.may_break(&defects::SLICE_STRIDE);
    let ty = refined_type(rw, op, whole, rw.result_type(op), &slice);
    let new = rw.value(extract_slice_as(source, &slice, ty));
    replace_with_casts(rw, op, &[new]);
    Ok(())
}

fn absorb_source_cast(rw: &mut Rewriter, op: Op) -> Match {
    let source = source_before_cast(rw, op)?;
    ensure_no_constant_index(rw, op)?;
    ensure!(slices::verify_static_bounds(rw, op, rw.ty(source).shape()).is_ok(), "the slice would be out of bounds");
    rw.replace_with(op, extract_slice_as(source, &Slice::of(rw, op), rw.result_type(op)));
    Ok(())
}

pub(super) fn absorb_result_cast(rw: &mut Rewriter, cast: Op) -> Match {
    let op = rw.made_by(rw.operand(cast, 0), &EXTRACT_SLICE).ok_or("the source is not a slice")?;
    let from = rw.result_type(op);
    let to = rw.result_type(cast);
    ensure!(can_fold_into_producer(rw, cast) && from != to, "the cast does not only add sizes");
    let mut slice = Slice::of(rw, op);
    let dropped = slices::dropped_dims(rw.ints(op, "static_sizes"), from.shape(), false);
    let kept =
        slice.sizes.iter_mut().zip(dropped.ok_or("the slice's sizes do not fit its type")?).filter(|pair| !pair.1);
    for ((size, _), &known) in kept.zip(to.shape()).filter(|&(_, &known)| known != DYNAMIC) {
        *size = Mixed::index(known);
    }
    rw.may_break(&defects::SLICE_RESULT_CAST);
    rw.replace_with(cast, extract_slice_as(rw.operand(op, 0), &slice, to));
    Ok(())
}
