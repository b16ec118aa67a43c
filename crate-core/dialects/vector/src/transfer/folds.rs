//! The folds of transfers.

use crease_base::prelude::*;
use crease_base::{arith, memref, tensor, ub};

use super::{TRANSFER_READ, TRANSFER_WRITE, Transfer, in_bounds_attr, is_minor_identity};
use crate::defects::memory::{
    IN_BOUNDS_NEGATIVE, IN_BOUNDS_OVERFLOW, IN_BOUNDS_SCALABLE, MASKED_COPY, MASKED_READ, OVERLAPPING_TRANSFERS,
};
use crate::dims::dims;
use crate::maskable::{MaskFormat, has_partial_outer_mask, mask_format, masking_op};

pub fn fold_read(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let read = Transfer::of(rw, op).ok()?;
    if let Some(vector) = written_vector(rw, &read) {
        return Some(vector.into());
    }
    fold_in_place(rw, &read).or_else(|| {
        rw.set_operand(op, 0, tensor::foldable_cast_source(rw, read.base)?);
        Some(Folded::InPlace)
    })
}

pub fn fold_write(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let write = Transfer::of(rw, op).ok()?;
    if rw.ty(write.base).is_ranked_tensor()
        && let Some(read) = Transfer::that_gives(rw, write.vector, &TRANSFER_READ)
        && (copies_whole_tensor(rw, &read, &write) || writes_back(rw, &read, &write))
    {
        return Some(read.base.into());
    }
    fold_in_place(rw, &write)
}

fn fold_in_place(rw: &mut Rewriter, transfer: &Transfer) -> Option<Folded> {
    let in_bounds = inferred_in_bounds(rw, transfer);
    if in_bounds != transfer.in_bounds {
        rw.set_attr(transfer.op, "in_bounds", in_bounds_attr(&in_bounds));
        return Some(Folded::InPlace);
    }
    if transfer.mask.is_some_and(|mask| mask_format(rw, mask) == MaskFormat::AllTrue) {
        rw.set_group(transfer.op, "mask", &[]);
        return Some(Folded::InPlace);
    }
    memref::fold_operand_casts(rw, transfer.op)
}

/// These folds look for a constant op, and so make no use of what `sccp` knows of an operand.
fn defined_constant(ir: &Ir, value: Value) -> Option<Attr> {
    let op = ir.defining_op(value)?;
    ir.def(op).constant?(ir, op)
}

fn constant_index(ir: &Ir, transfer: &Transfer, dim: usize) -> Option<i64> {
    defined_constant(ir, *transfer.indices.get(dim)?)?.as_i64()
}

fn inferred_in_bounds(rw: &mut Rewriter, transfer: &Transfer) -> Vec<bool> {
    let mut flags = transfer.in_bounds.clone();
    let mut others_fit = true;
    for (vector_dim, flag) in flags.iter_mut().enumerate().filter(|&(dim, _)| transfer.base_dim(dim).is_some()) {
        *flag = *flag || fits(rw, transfer, vector_dim) == Some(true);
        others_fit &= *flag;
    }
    // MLIR marks a broadcast dimension only once all others are in bounds.
    if others_fit {
        flags.fill(true);
    }
    flags
}

/// Whether a dimension of the vector ends within the base; `None` if that is not static.
fn fits(rw: &mut Rewriter, transfer: &Transfer, vector_dim: usize) -> Option<bool> {
    let dim = transfer.base_dim(vector_dim)?;
    let whole = *rw.ty(transfer.base).shape().get(dim)?;
    let start = constant_index(rw, transfer, dim)?;
    let extent = *dims(rw.ty(transfer.vector)).get(vector_dim)?;
    let (end, overflows) = start.overflowing_add(extent.size);
    if whole == DYNAMIC || end > whole {
        return Some(false);
    }
    let defect = if overflows {
        &IN_BOUNDS_OVERFLOW
    } else if start < 0 {
        &IN_BOUNDS_NEGATIVE
    } else if extent.is_scalable {
        &IN_BOUNDS_SCALABLE
    } else {
        return Some(true);
    };
    Some(!rw.avoids(defect))
}

/// How two transfers lie to each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overlap {
    Possible,
    /// MLIR takes them for disjoint, but they need not be.
    Overlooked,
    None,
}

pub fn overlap(ir: &Ir, write: &Transfer, other: &Transfer) -> Overlap {
    let vector = ir.ty(write.vector);
    if vector != ir.ty(other.vector) {
        return Overlap::Possible;
    }
    let leading = write.indices.len().saturating_sub(write.rank());
    let write_extents = write.extents(ir);
    let other_extents = other.extents(ir);
    let mut seem_apart = false;
    let mut are_apart = false;
    for dim in 0..write.indices.len() {
        let Some((a, b)) = constant_index(ir, write, dim).zip(constant_index(ir, other, dim)) else { continue };
        // MLIR takes each map for a minor identity, and each size for fixed.
        seem_apart |= match dim.checked_sub(leading).and_then(|dim| vector.shape().get(dim)) {
            Some(&size) => a.wrapping_sub(b).wrapping_abs() >= size,
            None => a != b,
        };
        let first = if a < b { write_extents[dim] } else { other_extents[dim] };
        are_apart |= !first.is_scalable && a.abs_diff(b) >= first.size as u64;
    }
    match (seem_apart, are_apart) {
        (false, _) => Overlap::Possible,
        (true, false) => Overlap::Overlooked,
        (true, true) => Overlap::None,
    }
}

/// The writes that led to a tensor, from the latest back. In a graph region they may form a cycle, which is cut short.
pub fn writes_before(ir: &Ir, tensor: Value) -> impl Iterator<Item = Transfer> {
    let write_to = |tensor| Transfer::that_gives(ir, tensor, &TRANSFER_WRITE);
    std::iter::successors(write_to(tensor), move |write| write_to(write.base)).take(ir.op_capacity())
}

/// The vector that a read gets from an earlier write, looking past writes to other slices.
fn written_vector(rw: &mut Rewriter, read: &Transfer) -> Option<Value> {
    let mut overlooks_write = false;
    let is_source = |write: &Transfer| {
        let is_unmasked = write.mask.is_none() && read.mask.is_none();
        let shares_mask = read.mask.is_some() && (write.mask.is_none() || write.mask == read.mask);
        write.is_in_bounds()
            && write.has_slice_of(rw, read)
            && (is_unmasked || shares_mask && is_padding(rw, write, read))
    };
    let write = writes_before(rw, read.base).find(|write| {
        is_source(write) || {
            let overlap = overlap(rw, write, read);
            overlooks_write |= overlap == Overlap::Overlooked;
            overlap == Overlap::Possible
        }
    })?;
    if !is_source(&write) || overlooks_write && rw.avoids(&OVERLAPPING_TRANSFERS) {
        return None;
    }
    if needs_outer_mask(rw, &write, read) && rw.avoids(&MASKED_READ) {
        return None;
    }
    Some(write.vector)
}

/// Whether each lane that is written equals the padding of the read.
fn is_padding(ir: &Ir, write: &Transfer, read: &Transfer) -> bool {
    let written = defined_constant(ir, write.vector).and_then(Attr::as_dense);
    let padding = defined_constant(ir, ir.named(read.op, "padding"));
    padding.is_some() && written.is_some_and(|written| written.is_splat() && written.element(0) == padding)
}

/// Whether the `vector.mask` around a read gives something else once it only yields the written vector.
fn needs_outer_mask(ir: &Ir, write: &Transfer, read: &Transfer) -> bool {
    if !has_partial_outer_mask(ir, read.op) {
        return false;
    }
    if masking_op(ir, read.op).is_some_and(|masking| ir.optional(masking, "passthru").is_some()) {
        // It then selects lane by lane, which is right if the mask is laid out as the vector is.
        return !read.map.dim_positions().is_some_and(|dims| dims.is_sorted());
    }
    !is_padding(ir, write, read) && !ir.constant(ir.named(read.op, "padding")).is_some_and(ub::is_poison)
}

/// Whether the write fills its tensor with all of another of the same type.
fn copies_whole_tensor(rw: &mut Rewriter, read: &Transfer, write: &Transfer) -> bool {
    let is_zero = |&index: &Value| rw.made_by(index, &arith::CONSTANT).is_some() && rw.constant_int(index) == Some(0);
    let is_whole = |transfer: &Transfer| {
        transfer.rank() > 0
            && is_minor_identity(transfer.map)
            && transfer.is_in_bounds()
            && transfer.indices.iter().all(is_zero)
    };
    let ty = rw.ty(write.base);
    if !is_whole(read) || !is_whole(write) || rw.ty(read.base) != ty || rw.ty(write.vector).shape() != ty.shape() {
        return false;
    }
    let is_masked = |transfer: &Transfer| {
        transfer.mask.is_some_and(|mask| mask_format(rw, mask) != MaskFormat::AllTrue)
            || has_partial_outer_mask(rw, transfer.op)
    };
    // A lane that is not written keeps the destination's value, which does no harm if that is the source's too.
    let writes_padding = is_masked(read) && read.mask != write.mask;
    let keeps_other_values = is_masked(write) && read.base != write.base;
    !((writes_padding || keeps_other_values) && rw.avoids(&MASKED_COPY))
}

/// Whether the write puts a vector back where it was read.
fn writes_back(ir: &Ir, read: &Transfer, write: &Transfer) -> bool {
    read.base == write.base && read.has_slice_of(ir, write) && read.mask.is_none() && write.mask.is_none()
}
