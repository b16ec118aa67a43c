//! The verifier, the rules and the meaning of `vector.extract_strided_slice`.

use crease_base::arith;
use crease_base::prelude::*;
use crease_engine::eval::{Evaluated, Machine};
use rustc_hash::FxHashSet;

use super::{
    EXTRACT_STRIDED_SLICE, INSERT_STRIDED_SLICE, Slice, i64_array, slice_numbers, slice_type, verify_bounds,
    verify_unit_strides,
};
use crate::broadcast::{BROADCAST, broadcast, rebroadcast_scalar};
use crate::create_mask::{CONSTANT_MASK, CREATE_MASK, constant_mask};
use crate::defects::layout::{
    SLICE_OF_HIGH_RANK_BROADCAST, SLICE_OF_MASK_WRAPS, SLICE_OF_NARROWER_INSERT, SLICE_SKIPS_OVERLAP,
};
use crate::extract::extract_at;
use crate::rearrange::{dense_constant, fold_splat, pick_elements};
use crate::shape_cast::shape_cast;

pub const PATTERNS: &[Pattern] = &[
    Pattern::new(
        "StridedSliceCreateMaskFolder",
        "Makes a smaller mask, with the offsets taken from its bounds.",
        of_create_mask,
    ),
    Pattern::new("StridedSliceConstantMaskFolder", "Makes the slice of a constant mask directly.", of_constant_mask),
    Pattern::new(
        "StridedSliceBroadcast",
        "Slices the source of a broadcast where needed, and broadcasts that.",
        of_broadcast,
    ),
    Pattern::new("StridedSliceSplat", "Broadcasts a scalar straight to the type of the slice.", rebroadcast_scalar),
    Pattern::new(
        "ContiguousExtractStridedSliceToExtract",
        "Turns a slice of one whole subvector into an extract and a shape cast.",
        to_extract,
    ),
];

pub fn verify(ir: &Ir, op: Op) -> Fallible {
    let source = ir.operand_type(op, 0);
    let offsets = slice_numbers(ir, op, "offsets");
    let sizes = slice_numbers(ir, op, "sizes");
    require!(
        offsets.len() == sizes.len() && offsets.len() == slice_numbers(ir, op, "strides").len(),
        "slice-rank",
        "there must be as many offsets as sizes and strides"
    );
    require!(offsets.len() <= source.rank(), "slice-rank", "there are more offsets than {source} has dimensions");
    verify_bounds(&offsets, &sizes, source)?;
    verify_unit_strides(ir, op)?;
    let expected = slice_type(source, &sizes);
    let ty = ir.result_type(op);
    require!(ty == expected, "result-type", "the slice has type {expected}, but the result is {ty}");
    for (dim, &is_scalable) in source.scalable_dims().iter().enumerate() {
        require!(
            !is_scalable || ty.dim(dim) == source.dim(dim),
            "scalable-dims",
            "dimension {dim} of {source} is scalable, so the slice must take all of it"
        );
    }
    Ok(())
}

pub fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let source = rw.operand(op, 0);
    if rw.ty(source) == rw.result_type(op) {
        return Some(source.into());
    }
    fold_insert_chain(rw, op).or_else(|| fold_splat(rw, op)).or_else(|| fold_constant(rw, op))
}

/// Reads from the latest insertion that holds the slice. MLIR compares only the dimensions that the op has offsets for.
fn fold_insert_chain(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let slice = Slice::extracted(rw, op);
    let offset_count = slice_numbers(rw, op, "offsets").len();
    let mut skips_overlap = false;
    let mut visited = FxHashSet::default();
    let mut vector = rw.operand(op, 0);
    loop {
        let insert = rw.made_by(vector, &INSERT_STRIDED_SLICE)?;
        let part = rw.operand(insert, 0);
        // In a graph region, the chain may run in a circle.
        if rw.ty(part).rank() != rw.ty(vector).rank() || !visited.insert(insert) {
            return None;
        }
        let inserted = Slice::inserted(rw, insert, rw.ty(part).shape());
        let compared = || slice.0.iter().zip(&inserted.0).take(offset_count);
        // MLIR takes a slice that starts outside the insertion to be disjoint from it.
        if !compared().all(|(read, written)| written.contains(&read.start)) {
            skips_overlap |= slice.overlaps(&inserted);
            vector = rw.operand(insert, 1);
            continue;
        }
        if compared().any(|(read, written)| read.end > written.end) {
            return None;
        }
        let is_narrower = slice.0.get(offset_count..) != inserted.0.get(offset_count..);
        if (skips_overlap && rw.avoids(&SLICE_SKIPS_OVERLAP)) || (is_narrower && rw.avoids(&SLICE_OF_NARROWER_INSERT)) {
            return None;
        }
        let offsets: Vec<i64> = compared().map(|(read, written)| read.start.wrapping_sub(written.start)).collect();
        rw.set_operand(op, 0, part);
        rw.set_attr(op, "offsets", i64_array(&offsets));
        return Some(Folded::InPlace);
    }
}

fn fold_constant(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let source = rw.operand(op, 0);
    let dense = dense_constant(rw, source)?;
    if rw.ty(source).element_count() != Some(dense.stored() as i64) {
        return None;
    }
    let mut bytes = Vec::new();
    let mut copy = |position| bytes.extend_from_slice(dense.element_bytes(position as u64).unwrap_or_default());
    Slice::extracted(rw, op).each_position(rw.ty(source).shape(), &mut copy).ok()?;
    Some(Attr::dense(rw.result_type(op), bytes).into())
}

fn of_create_mask(rw: &mut Rewriter, op: Op) -> Match {
    let mask = rw.made_by(rw.operand(op, 0), &CREATE_MASK).ok_or("the source is not made by create_mask")?;
    let mut bounds = rw.operands(mask);
    for (bound, offset) in bounds.iter_mut().zip(slice_numbers(rw, op, "offsets")) {
        let may_wrap = rw.constant_int(*bound).unwrap_or(i64::MIN).checked_sub(offset).is_none();
        ensure!(!may_wrap || !rw.avoids(&SLICE_OF_MASK_WRAPS), "subtracting the offset from a bound may overflow");
        let offset = rw.value(arith::index_constant(offset));
        *bound = rw.value(arith::SUBI.draft().operands([*bound, offset]));
    }
    rw.replace_with(op, CREATE_MASK.draft().group(&bounds).result(rw.result_type(op)));
    Ok(())
}

fn of_constant_mask(rw: &mut Rewriter, op: Op) -> Match {
    let mask = rw.made_by(rw.operand(op, 0), &CONSTANT_MASK).ok_or("the source is not made by constant_mask")?;
    let mut bounds = rw.ints(mask, "mask_dim_sizes").to_vec();
    for (bound, range) in bounds.iter_mut().zip(Slice::extracted(rw, op).0) {
        *bound = range.end.min(*bound).saturating_sub(range.start).max(0);
    }
    if bounds.contains(&0) {
        bounds.fill(0);
    }
    rw.replace_with(op, constant_mask(&bounds, rw.result_type(op)));
    Ok(())
}

fn of_broadcast(rw: &mut Rewriter, op: Op) -> Match {
    let producer = rw.made_by(rw.operand(op, 0), &BROADCAST).ok_or("the source is not a broadcast")?;
    let mut source = rw.operand(producer, 0);
    let from = rw.ty(source);
    let ty = rw.result_type(op);
    let new_count = ty.rank().checked_sub(from.rank()).ok_or("the broadcast lowers the rank")?;
    let needs_slice = from.shape().iter().zip(&ty.shape()[new_count..]).any(|(&old, &new)| old != 1 && old != new);
    if needs_slice {
        let mut offsets: Vec<i64> = slice_numbers(rw, op, "offsets").into_iter().skip(new_count).collect();
        let mut sizes: Vec<i64> = slice_numbers(rw, op, "sizes").into_iter().skip(new_count).collect();
        // MLIR resets the offset of each unit dimension, even of one that has none. Its list has room for six.
        if from.shape().iter().skip(offsets.len().max(6)).any(|&size| size == 1) {
            return Err(rw.undefined(&SLICE_OF_HIGH_RANK_BROADCAST, "it writes past the end of its list of offsets"));
        }
        for ((offset, size), &source_size) in offsets.iter_mut().zip(&mut sizes).zip(from.shape()) {
            if source_size == 1 {
                *offset = 0;
                *size = 1;
            }
        }
        let slice = EXTRACT_STRIDED_SLICE
            .draft()
            .operand(source)
            .attr("offsets", i64_array(&offsets))
            .attr("sizes", i64_array(&sizes))
            .attr("strides", i64_array(&vec![1; sizes.len()]));
        source = rw.value(slice.result(slice_type(from, &sizes)));
    }
    rw.replace_with(op, broadcast(source, ty));
    Ok(())
}

fn to_extract(rw: &mut Rewriter, op: Op) -> Match {
    let source = rw.operand(op, 0);
    let from = rw.ty(source);
    ensure!(!from.is_scalable(), "the source is scalable");
    let sizes = slice_numbers(rw, op, "sizes");
    let last_cut = sizes.iter().zip(from.shape()).rposition(|(size, whole)| size != whole);
    let mut index_count = last_cut.ok_or("the slice is the whole vector")? + 1;
    ensure!(index_count < from.rank(), "the slice cuts the last dimension");
    ensure!(sizes[..index_count].iter().all(|&size| size == 1), "the slice spans several subvectors");
    // Leading unit dimensions are indexed too, except for the last one that has a size.
    while index_count + 1 < sizes.len() && sizes[index_count] == 1 {
        index_count += 1;
    }
    let mut position = slice_numbers(rw, op, "offsets");
    position.truncate(index_count);
    let subvector = rw.value(extract_at(source, &position));
    rw.replace_with(op, shape_cast(subvector, rw.result_type(op)));
    Ok(())
}

pub fn evaluate(m: &mut Machine, op: Op) -> Evaluated {
    let slice = Slice::extracted(m.ir, op);
    pick_elements(m, op, &|index| {
        index.iter().zip(&slice.0).map(|(&at, range)| range.start.saturating_add(at)).collect()
    })
}
