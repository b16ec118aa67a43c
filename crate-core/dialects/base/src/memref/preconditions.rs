//! When the memref ops fault, and what is known of their results when they do not.

use crease_engine::eval::{Claim, Datum, Known, byte_size, row_major_strides};
use crease_engine::ir::strided::{Strided, times};

use super::{CAST, subview, views};
use crate::common::preconditions::*;
use crate::common::reassociation::{group_sizes, reassociation};
use crate::common::slices::{self, Slice};
use crate::prelude::*;

pub(super) fn is_in_bounds(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    indices_are_within(ir, op, known, "memref")
}

pub(super) fn can_have_layout(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    let source = ir.operand(op, 0);
    let (Some(layout), Some(sizes)) = (layout_of(ir, source, known), known.shape(source)) else {
        return Ok(());
    };
    conformed(layout, &sizes, ir.result_type(op)).map(drop)
}

/// Of the results of `extract_strided_metadata`, the sizes come after the base buffer and the offset.
pub(super) fn claim_extracted_size(ir: &Ir, op: Op, known: &dyn Known, result: Value) -> Option<Claim> {
    let size = *known.sizes(ir.operand(op, 0)).get(ir.position(result).checked_sub(2)?)?;
    (size != DYNAMIC).then(|| Claim::range(size..=size))
}

pub(super) fn allocated_sizes(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Vec<i64>> {
    given_sizes(ir, op, known, "dynamicSizes")
}

pub(super) fn reallocated_sizes(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Vec<i64>> {
    given_sizes(ir, op, known, "dynamicResultSize")
}

pub(super) fn subview_sizes(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Vec<i64>> {
    let sizes = slice_sizes(&Slice::of(ir, op), known, &known.sizes(ir.operand(op, 0)))?;
    let dropped = subview::true_dropped_dims(ir, op);
    Ok(dropped.map_or_else(|| ir.result_type(op).shape().to_vec(), |dropped| slices::kept(&sizes, &dropped)))
}

pub(super) fn reinterpreted_sizes(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Vec<i64>> {
    offsets_and_sizes(&Slice::of(ir, op), known)
}

pub(super) fn transposed_sizes(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Vec<i64>> {
    Ok(group_sizes(&known.sizes(ir.operand(op, 0)), &views::order(ir, op)))
}

pub(super) fn merged_sizes(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Vec<i64>> {
    merged_strides(ir, op, known)?;
    collapsed_sizes(ir, op, known)
}

pub(super) fn viewed_sizes(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Vec<i64>> {
    let sizes = given_sizes(ir, op, known, "sizes")?;
    let shift = known.bounds(ir.operand(op, 1).into());
    require_not_negative(&shift, "negative-offset", "the shift")?;
    let length = shape::element_count(&sizes).zip(byte_size(ir.result_type(op).element()));
    let end = length.map_or(0, |(count, bytes)| count.saturating_mul(bytes)).saturating_add(*shift.start().max(&0));
    if let [whole @ 0..=i64::MAX] = known.sizes(ir.operand(op, 0))[..] {
        require!(end <= whole, "view-bounds", "the view needs {end} bytes or more, but the source has {whole}");
    }
    Ok(sizes)
}

/// The layout that a memref has: its actual one, or else what its type and those that it was cast from say of it.
fn layout_of(ir: &Ir, memref: Value, known: &dyn Known) -> Option<Strided> {
    if let Some(Datum::View(view)) = known.datum(memref) {
        return Some(Strided { strides: view.strides.clone(), offset: view.offset });
    }
    let before = |&value: &Value| ir.made_by(value, &CAST).map(|cast| ir.operand(cast, 0));
    let layouts = std::iter::successors(Some(memref), before).take(LOOK_BACK).filter_map(|it| Strided::of(ir.ty(it)));
    layouts.reduce(|a, b| Strided {
        strides: shape::most_static(&a.strides, &b.strides),
        offset: if a.offset == DYNAMIC { b.offset } else { a.offset },
    })
}

/// Holds a layout to that of a type. Where a number cannot matter to any address, the type decides it.
pub(super) fn conformed(mut layout: Strided, sizes: &[i64], ty: Type) -> Fallible<Strided> {
    let is_row_major = ty.is_ranked() && ty.layout().is_none() && !sizes.contains(&DYNAMIC);
    let stated =
        if is_row_major { Some(Strided { strides: row_major_strides(sizes), offset: 0 }) } else { Strided::of(ty) };
    let Some(stated) = stated.filter(|_| shape::are_compatible(ty.shape(), sizes)) else { return Ok(layout) };
    let has_elements = sizes.iter().all(|&size| size > 0);
    let matters = [true].into_iter().chain(sizes.iter().map(|&size| size > 1));
    let numbers = [&mut layout.offset].into_iter().chain(&mut layout.strides).zip(matters);
    for (position, ((own, matters), stated)) in numbers.zip(stated.numbers()).enumerate() {
        let part = || position.checked_sub(1).map_or("the offset".into(), |dim| format!("stride {dim}"));
        let fits = shape::sizes_are_compatible(*own, stated) || !(has_elements && matters);
        require!(fits, "cast-layout", "{} is {own}, but {ty} calls for {stated}", part());
        *own = if stated == DYNAMIC { *own } else { stated };
    }
    Ok(layout)
}

/// The strides that a `collapse_shape` gives. The elements of each group must be evenly spaced.
pub(super) fn merged_strides(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Vec<i64>> {
    let source = ir.operand(op, 0);
    let groups = reassociation(ir, op);
    let whole = known.sizes(source);
    let layout = layout_of(ir, source, known).map(|layout| layout.strides);
    let merged = |group: &Vec<usize>| {
        let sizes = group_sizes(&whole, group);
        let strides = group_sizes(layout.as_deref().unwrap_or_default(), group);
        let stride = strides.get(sizes.iter().rposition(|&size| size != 1).unwrap_or(0)).copied().unwrap_or(1);
        let follows = |(dim, step): (usize, i64)| {
            sizes[dim] == 1 || shape::sizes_are_compatible(strides[dim], times(step, stride))
        };
        let is_even =
            whole.iter().any(|&size| size <= 0) || row_major_strides(&sizes).into_iter().enumerate().all(follows);
        require!(is_even, "not-contiguous", "the strides {} leave gaps within a group", shape::describe(&strides));
        Ok(stride)
    };
    groups.iter().map(merged).collect()
}
