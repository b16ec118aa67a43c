//! The canonicalization patterns of transfers.

use crease_base::common::mixed;
use crease_base::common::slices::Slice;
use crease_base::prelude::*;
use crease_base::tensor;

use super::folds::{Overlap, overlap, writes_before};
use super::{TRANSFER_WRITE, Transfer, in_bounds_attr};
use crate::broadcast::broadcast;
use crate::defects::memory::{
    MASKED_OVERWRITE, READ_AS_BROADCAST, READ_OF_VECTORS, SCALABLE_READ_AS_BROADCAST, SWAPPED_RANK_REDUCTION,
    WRITE_TO_ITSELF,
};
use crate::dims::{Dim, Dims, dims, vector_of};
use crate::maskable::has_partial_outer_mask;
use crate::transpose::transpose;

pub const FOR_INSERT_SLICE: ExternalPatterns = ExternalPatterns {
    to: |def| def == &tensor::INSERT_SLICE,
    rank: 1,
    patterns: &[Pattern::new(
        "SwapExtractSliceOfTransferWrite",
        "Writes a vector to a slice of the destination, rather than to a tensor that is then sliced and inserted.",
        write_to_destination,
    )],
};

pub fn read_as_broadcast(rw: &mut Rewriter, op: Op) -> Match {
    let read = Transfer::of(rw, op)?;
    let write = Transfer::that_gives(rw, read.base, &TRANSFER_WRITE).ok_or("the base does not come from a write")?;
    ensure!(read.mask.is_none() && write.mask.is_none(), "the read or the write has a mask");
    ensure!(read.indices == write.indices, "the read and the write have other indices");
    ensure!(read.is_in_bounds() && write.is_in_bounds(), "the read or the write may be out of bounds");
    let read_extents = read.extents(rw);
    let write_extents = write.extents(rw);
    let sizes = |extents: &Dims| extents.iter().map(|extent| extent.size).collect::<Vec<_>>();
    ensure!(sizes(&read_extents) == sizes(&write_extents), "the read and the write cover other slices");

    // The dimensions of the result in the order that a broadcast gives them: the new ones, then the written ones.
    let reader_of = |dim| (0..read.rank()).find(|&reader| read.base_dim(reader) == write.base_dim(dim));
    let written: Option<Vec<usize>> = (0..write.rank()).map(reader_of).collect();
    let written = written.ok_or("the read drops a dimension of the written vector")?;
    let mut order: Vec<usize> = (0..read.rank()).filter(|dim| !written.contains(dim)).collect();
    order.extend(written);

    let ty = rw.result_type(op);
    let result_dims = dims(ty);
    if order.len() != result_dims.len() {
        return Err(rw.undefined(&READ_OF_VECTORS, "it reads past the end of a permutation"));
    }
    let spreads_one_lane = |(read, write): (&Dim, &Dim)| read.size == 1 && read.is_scalable && !write.is_scalable;
    if read_extents.iter().zip(&write_extents).any(spreads_one_lane) {
        ensure!(!rw.avoids(&SCALABLE_READ_AS_BROADCAST), "the read is scalable where the write is not");
    }
    rw.may_break(&READ_AS_BROADCAST);
    let spread_dims: Dims = order.iter().map(|&dim| result_dims[dim]).collect();
    let spread = rw.value(broadcast(write.vector, vector_of(&spread_dims, ty.element())));
    let mut permutation = vec![0; order.len()];
    order.iter().zip(0..).for_each(|(&dim, position)| permutation[dim] = position);
    rw.replace_with(op, transpose(rw, spread, &permutation));
    Ok(())
}

pub fn skip_overwritten(rw: &mut Rewriter, op: Op) -> Match {
    const NONE: &str = "no earlier write to the same slice can be reached";
    let write = Transfer::of(rw, op)?;
    let mut next = op;
    let mut overwritten = None;
    for earlier in writes_before(rw, write.base) {
        if earlier.mask == write.mask && earlier.has_slice_of(rw, &write) {
            overwritten = Some(earlier);
            break;
        }
        // A write in between changes too, so nothing else may see its result. An overlap with it does no harm.
        ensure!(overlap(rw, &earlier, &write) != Overlap::Possible && rw.has_one_use(rw.result(earlier.op)), NONE);
        next = earlier.op;
    }
    let overwritten = overwritten.ok_or(NONE)?;
    ensure!(!has_partial_outer_mask(rw, op) || !rw.avoids(&MASKED_OVERWRITE), "it writes only the lanes of a mask");
    let changes_nothing = rw.operand(next, 1) == overwritten.base;
    ensure!(!changes_nothing || !rw.avoids(&WRITE_TO_ITSELF), "the earlier write is its own base");
    rw.set_operand(next, 1, overwritten.base);
    Ok(())
}

fn write_to_destination(rw: &mut Rewriter, op: Op) -> Match {
    let source = rw.operand(op, 0);
    let extract = rw.made_by(source, &tensor::EXTRACT_SLICE).ok_or("the source is not a slice")?;
    let whole = rw.operand(extract, 0);
    let write = Transfer::that_gives(rw, whole, &TRANSFER_WRITE).ok_or("the source is not a slice of a write")?;
    ensure!(rw.has_one_use(source) && rw.has_one_use(whole), "the slice or the write has another use");
    let inserted = Slice::of(rw, op);
    let extracted = Slice::of(rw, extract);
    let has_unit_strides = |slice: &Slice| mixed::are_all(rw, &slice.strides, 1);
    ensure!(has_unit_strides(&inserted) && has_unit_strides(&extracted), "a stride is not 1");
    ensure!(rw.ty(source).rank() == write.rank(), "the slice has another rank than the vector");
    let writes_at_start = write.indices.iter().all(|&index| rw.constant_int(index) == Some(0));
    ensure!(writes_at_start && mixed::are_all(rw, &extracted.offsets, 0), "the write or the slice does not start at 0");
    ensure!(mixed::lists_are_equal(rw, &inserted.sizes, &extracted.sizes), "the two slices have other sizes");
    let covered = write.map.apply(rw.ty(whole).shape());
    let covers_all = write.mask.is_none() && covered.is_some_and(|sizes| sizes == rw.ty(write.vector).shape());
    ensure!(covers_all, "the write may not cover its tensor");

    rw.may_break(&SWAPPED_RANK_REDUCTION);
    let ty = rw.ty(source);
    rw.locate_at(extract);
    let slice = rw.value(tensor::EXTRACT_SLICE.draft().operand(rw.operand(op, 1)).slice(&inserted).result(ty));
    rw.locate_at(write.op);
    let draft = TRANSFER_WRITE.draft().operands([write.vector, slice]).group(&write.indices).result(ty);
    let draft = draft.attr("permutation_map", rw.attr(write.op, "permutation_map"));
    let written = rw.value(draft.attr("in_bounds", in_bounds_attr(&vec![false; write.rank()])));
    rw.set_operand(op, 0, written);
    Ok(())
}
