//! The verifier, the rules and the meaning of `vector.insert_strided_slice`.

use crease_base::prelude::*;
use crease_base::{arith, ub};
use crease_engine::eval::{Evaluated, Machine, fault};
use crease_engine::ir::Dense;
use smallvec::smallvec;

use super::{EXTRACT_STRIDED_SLICE, Slice, slice_numbers, verify_bounds, verify_unit_strides};
use crate::broadcast::splat_source;
use crate::defects::layout::INSERTED_SLICE_NOT_DENSE;
use crate::dims::dims;
use crate::rearrange::{dense_constant, verify_same_element};

/// The most elements that a constant with other uses may have for MLIR to make a changed copy of it.
const COPIED_ELEMENTS: i64 = 256;

pub const PATTERNS: &[Pattern] = &[
    Pattern::new(
        "FoldInsertStridedSliceSplat",
        "Drops the insertion of a scalar's broadcast into another of the same scalar.",
        of_splats,
    ),
    Pattern::new(
        "FoldInsertStridedSliceOfExtract",
        "Drops the insertion of a slice where it was read from.",
        of_own_slice,
    ),
    Pattern::new("InsertStridedSliceConstantFolder", "Inserts a constant into a constant.", of_constants),
];

pub fn verify(ir: &Ir, op: Op) -> Fallible {
    verify_same_element(ir, op)?;
    let part = ir.operand_type(op, 0);
    let dest = ir.operand_type(op, 1);
    let offsets = slice_numbers(ir, op, "offsets");
    require!(offsets.len() == dest.rank(), "slice-rank", "there must be an offset for each dimension of {dest}");
    require!(
        slice_numbers(ir, op, "strides").len() == part.rank(),
        "slice-rank",
        "there must be a stride for each dimension of {part}"
    );
    require!(part.rank() <= dest.rank(), "slice-rank", "{part} has more dimensions than the destination, {dest}");
    let mut sizes = vec![1; dest.rank() - part.rank()];
    sizes.extend(part.shape());
    verify_bounds(&offsets, &sizes, dest)?;
    verify_unit_strides(ir, op)?;
    for (inner, outer) in dims(part).iter().rev().zip(dims(dest).iter().rev()) {
        require!(
            inner == outer || !(inner.is_scalable || outer.is_scalable),
            "scalable-dims",
            "a dimension that is scalable in {part} or in {dest} must be the same in both"
        );
    }
    Ok(())
}

fn of_splats(rw: &mut Rewriter, op: Op) -> Match {
    let dest = rw.operand(op, 1);
    let scalar = splat_source(rw, dest).ok_or("the destination is not a broadcast of a scalar")?;
    ensure!(splat_source(rw, rw.operand(op, 0)) == Some(scalar), "the slice is not a broadcast of the same scalar");
    rw.replace(op, &[dest]);
    Ok(())
}

fn of_own_slice(rw: &mut Rewriter, op: Op) -> Match {
    let extract = rw.made_by(rw.operand(op, 0), &EXTRACT_STRIDED_SLICE).ok_or("the slice is not extracted")?;
    let dest = rw.operand(op, 1);
    ensure!(rw.operand(extract, 0) == dest, "the slice is not from the destination");
    let is_same = |name| rw.attr(extract, name) == rw.attr(op, name);
    ensure!(is_same("offsets") && is_same("strides"), "the offsets or the strides differ");
    rw.replace(op, &[dest]);
    Ok(())
}

fn of_constants(rw: &mut Rewriter, op: Op) -> Match {
    let part = rw.operand(op, 0);
    let dest = rw.operand(op, 1);
    let ty = rw.ty(dest);
    let dest_literal = rw.constant(dest).ok_or("the destination is not a constant")?;
    ensure!(!ty.is_scalable(), "the destination is scalable");
    let count = ty.element_count().unwrap_or(i64::MAX);
    ensure!(count <= COPIED_ELEMENTS || rw.has_one_use(dest), "the destination is large, and has other uses");
    let part_literal = rw.constant(part).ok_or("the slice is not a constant")?;
    ensure!(!ub::is_poison(dest_literal) && !ub::is_poison(part_literal), "an operand is poison");
    if dest_literal.as_dense().is_none() || part_literal.as_dense().is_none() {
        return Err(rw.undefined(&INSERTED_SLICE_NOT_DENSE, "it reads another kind of constant as a dense literal"));
    }
    let (Some(old), Some(new)) = (dense_constant(rw, dest), dense_constant(rw, part)) else {
        return Err("a literal has elements of another width");
    };
    ensure!(rw.ty(part).element() == ty.element(), "the element types differ");
    if count == i64::MAX || Limit::of_elements(ty).is_some() {
        return Err(rw.past_limit(Limit::ConstantBytes));
    }
    let size = Dense::element_size(ty);
    let mut bytes = old.bytes().repeat(if old.is_splat() { count as usize } else { 1 });
    ensure!(bytes.len() == count as usize * size, "the destination's literal has another number of elements");
    let mut elements = new.bytes().chunks(size).cycle();
    Slice::inserted(rw, op, rw.ty(part).shape()).each_position(ty.shape(), &mut |position| {
        if let Some(element) = elements.next() {
            bytes[position * size..][..size].copy_from_slice(element);
        }
    })?;
    rw.replace_with(op, arith::constant(Attr::dense(ty, bytes)));
    Ok(())
}

pub fn evaluate(m: &mut Machine, op: Op) -> Evaluated {
    let part = m.tensor(m.ir.operand(op, 0))?;
    let mut dest = m.copy_of(m.ir.operand(op, 1))?;
    let shape = dest.shape.clone();
    let mut elements = part.elements().iter();
    let mut store = |position: usize| {
        if let Some(element) = elements.next() {
            dest.elements_mut()[position] = element.clone();
        }
    };
    Slice::inserted(m.ir, op, &part.shape).each_position(&shape, &mut store).map_err(fault)?;
    Ok(smallvec![dest.into()])
}
