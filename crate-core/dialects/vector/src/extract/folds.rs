//! The fold of `vector.extract`, which looks through the op that made the source.

use crease_base::common::mixed;
use crease_base::prelude::*;
use crease_base::ub;
use crease_engine::eval::row_major_strides;
use crease_engine::ir::Dense;

use super::chains::{through_extracts, through_inserted_slices, through_inserts_and_transposes};
use super::{broadcast_source, has_loose_type, part_type, read_from};
use crate::defects::elements::*;
use crate::dims::{Dim, dims};
use crate::elements::FROM_ELEMENTS;
use crate::position::{
    POISON_INDEX, element_count, fold_with_static_indices, indices, linearize, position, set_position, static_position,
    to_mixed,
};
use crate::rearrange::{dense_constant, fold_poison};
use crate::shape_cast::SHAPE_CAST;
use crate::shuffle::SHUFFLE;
use crate::strided_slice::{EXTRACT_STRIDED_SLICE, slice_numbers};

type Case = fn(&mut Rewriter, Op) -> Option<Folded>;

/// In MLIR's order.
const CASES: [Case; 9] = [
    of_literal,
    through_extracts,
    through_inserts_and_transposes,
    through_broadcast,
    through_shuffle,
    through_shape_cast,
    through_slice,
    through_inserted_slices,
    of_elements,
];

pub fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let source = rw.operand(op, 0);
    if indices(rw, op).is_empty() && rw.ty(source) == rw.result_type(op) {
        return Some(source.into());
    }
    if let Some(poison) = fold_poison(rw, op) {
        return Some(poison);
    }
    // MLIR looks for a poison index among those that were static before this fold. The cases below may meet a new one.
    if indices(rw, op).contains(&POISON_INDEX) {
        return Some(ub::poison_attr().into());
    }
    fold_with_static_indices(rw, op, rw.ty(source), &|rw| {
        if has_poison_index(rw, op) {
            rw.may_break(&LATE_POISON_INDEX);
        } else if has_loose_type(rw, op) {
            rw.may_break(&UNIT_VECTOR_FOR_SCALAR);
        }
        CASES.iter().find_map(|case| case(rw, op))
    })
}

fn has_poison_index(ir: &Ir, op: Op) -> bool {
    indices(ir, op).contains(&POISON_INDEX)
}

/// Where MLIR reads past the ends of a list, because of the position that the op has.
fn read_out_of_bounds(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let defect = if has_poison_index(rw, op) {
        &LATE_POISON_INDEX
    } else if has_loose_type(rw, op) {
        &UNIT_VECTOR_FOR_SCALAR
    } else {
        &ROW_AT_DYNAMIC_INDEX
    };
    rw.undefined(defect, "it reads outside a list of elements or indices");
    None
}

fn of_literal(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let source = rw.operand(op, 0);
    let ty = rw.result_type(op);
    let mut literal = rw.constant(source)?.as_dense()?;
    let (start, count) = if literal.is_splat() {
        (0, 1)
    } else {
        (linearize(rw.ty(source).shape(), static_position(rw, op)?), element_count(ty))
    };
    if start < 0 || start.saturating_add(count) > literal.stored() as i64 {
        return read_out_of_bounds(rw, op);
    }
    if !ty.is_vector() {
        return literal.element(start as u64).map(Folded::from);
    }
    literal = dense_constant(rw, source)?;
    let size = Dense::element_size(ty);
    Some(Attr::dense(ty, literal.bytes()[start as usize * size..][..count as usize * size].to_vec()).into())
}

fn through_broadcast(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let source = rw.operand(op, 0);
    let input = broadcast_source(rw, source)?;
    let input_type = rw.ty(input);
    let ty = rw.result_type(op);
    if input_type == ty {
        return Some(input.into());
    }
    if !input_type.is_vector() || !input_type.shape().ends_with(ty.shape()) {
        return None;
    }
    let old = position(rw, op);
    if old.contains(&Value::MISSING.into()) {
        return read_out_of_bounds(rw, op);
    }
    let added_dims = rw.ty(source).rank().checked_sub(input_type.rank())?;
    let mut new = Vec::new();
    let mut drops_scalable_index = false;
    for (dim, &Dim { size, is_scalable }) in dims(input_type)[..input_type.rank() - ty.rank()].iter().enumerate() {
        let index = old.get(added_dims + dim).copied();
        drops_scalable_index |= size == 1 && is_scalable && index.is_some_and(|index| index.value().is_some());
        new.push(if size == 1 { Mixed::index(0) } else { index? });
    }
    let is_wrong = drops_scalable_index || misreads_scalable_cast(rw, op, &new);
    if is_wrong && rw.avoids(&EXTRACT_IGNORES_VSCALE) {
        return None;
    }
    expect_part_type(rw, op, input_type, new.len());
    rw.set_operand(op, 0, input);
    set_position(rw, op, &new);
    Some(Folded::InPlace)
}

/// MLIR compares sizes alone, so what is read from `source` may differ from the result in what is scalable.
fn expect_part_type(rw: &mut Rewriter, op: Op, source: Type, index_count: usize) {
    if !has_loose_type(rw, op) && part_type(source, index_count) != rw.result_type(op) {
        rw.may_break(&EXTRACT_IGNORES_VSCALE);
    }
}

/// Whether the source is a shape cast, and `new` selects other elements of its operand if `vscale` is above 1.
fn misreads_scalable_cast(ir: &Ir, op: Op, new: &[Mixed]) -> bool {
    let Some(cast) = ir.made_by(ir.operand(op, 0), &SHAPE_CAST) else { return false };
    let from = ir.operand_type(cast, 0);
    let to = ir.result_type(cast);
    if !from.is_scalable() || has_poison_index(ir, op) {
        return false;
    }
    match static_position(ir, op) {
        Some(old) => {
            let new = mixed::statics(new);
            [2, 3].into_iter().any(|vscale| scaled_start(from, &new, vscale) != scaled_start(to, old, vscale))
        }
        None => !dims(to).ends_with(&dims(from)),
    }
}

fn scaled_start(ty: Type, indices: &[i64], vscale: i64) -> i64 {
    let scaled = |dim: &Dim| if dim.is_scalable { dim.size.wrapping_mul(vscale) } else { dim.size };
    linearize(&dims(ty).iter().map(scaled).collect::<Vec<_>>(), indices)
}

fn through_shuffle(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let indices = static_position(rw, op)?;
    let shuffle = rw.made_by(rw.operand(op, 0), &SHUFFLE)?;
    if rw.result_type(shuffle).rank() != 1 {
        return None;
    }
    let &[first_count] = rw.operand_type(shuffle, 0).shape() else {
        rw.crash(&EXTRACT_OF_RANK_ZERO_SHUFFLE, "it asks a 0-d vector for the size of its first dimension");
        return None;
    };
    let picked = indices.first().and_then(|&index| rw.ints(shuffle, "mask").get(usize::try_from(index).ok()?));
    match picked {
        Some(&index) if index < first_count => read_from(rw, op, rw.operand(shuffle, 0), &[index]),
        Some(&index) => read_from(rw, op, rw.operand(shuffle, 1), &[index - first_count]),
        None => read_out_of_bounds(rw, op),
    }
}

fn through_shape_cast(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let old = static_position(rw, op)?;
    let cast = rw.made_by(rw.operand(op, 0), &SHAPE_CAST)?;
    let from = rw.operand_type(cast, 0);
    let to = rw.result_type(cast);
    let part = rw.result_type(op).shape();
    let leading_sizes = from.shape().strip_suffix(part)?;
    // MLIR lines the indices up with the dimensions that precede the result's, which is off by one for a loose type.
    let mut part_number = 0i64;
    let mut stride = 1i64;
    for (from_end, &index) in old.iter().rev().enumerate() {
        part_number = part_number.wrapping_add(index.wrapping_mul(stride));
        stride = stride.wrapping_mul(to.dim(to.rank().saturating_sub(part.len() + from_end + 1)));
    }
    let mut new = Vec::new();
    for stride in row_major_strides(leading_sizes) {
        new.push(part_number.checked_div(stride)?);
        part_number %= stride;
    }
    let is_shifted = has_loose_type(rw, op) && linearize(from.shape(), &new) != linearize(to.shape(), old);
    if is_shifted && !has_poison_index(rw, op) && rw.avoids(&UNIT_VECTOR_FOR_SCALAR) {
        return None;
    }
    if misreads_scalable_cast(rw, op, &to_mixed(&new)) && rw.avoids(&EXTRACT_IGNORES_VSCALE) {
        return None;
    }
    expect_part_type(rw, op, from, new.len());
    read_from(rw, op, rw.operand(cast, 0), &new)
}

fn through_slice(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let mut new = static_position(rw, op)?.to_vec();
    let slice = rw.made_by(rw.operand(op, 0), &EXTRACT_STRIDED_SLICE)?;
    let whole = rw.operand_type(slice, 0);
    let offsets = slice_numbers(rw, slice, "offsets");
    let is_cut = |&dim: &usize| offsets[dim] != 0 || rw.result_type(slice).dim(dim) != whole.dim(dim);
    let cut_dims = (0..offsets.len()).rfind(is_cut).map_or(0, |last| last + 1);
    if whole.rank() == 0 || cut_dims + rw.result_type(op).rank() > whole.rank() {
        return None;
    }
    new.iter_mut().zip(offsets).for_each(|(index, offset)| *index = index.wrapping_add(offset));
    read_from(rw, op, rw.operand(slice, 0), &new)
}

fn of_elements(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let indices = static_position(rw, op)?;
    let maker = rw.made_by(rw.operand(op, 0), &FROM_ELEMENTS)?;
    let whole = rw.result_type(maker);
    if rw.result_type(op) != whole.element() {
        return None;
    }
    // MLIR computes this number in 32 bits.
    let number = linearize(whole.shape(), indices) as i32;
    if indices.len() < whole.rank() || !(0..rw.operand_count(maker) as i32).contains(&number) {
        return read_out_of_bounds(rw, op);
    }
    Some(rw.operand(maker, number as usize).into())
}
