//! The canonicalization patterns of `tensor.pad`.

use super::cast::{replace_with_cast_of, source_before_cast};
use super::pad::sum;
use super::{
    EXTRACT_SLICE, PAD, Padding, can_fold_into_producer, cast, constant_padding_value, defects, extract_slice, pad,
};
use crate::common::mixed;
use crate::common::slices::Slice;
use crate::prelude::*;

pub const PATTERNS: &[Pattern] = &[
    Pattern::new("FoldStaticZeroPadding", "Turns a pad by nothing into a cast.", drop_zero_padding),
    Pattern::new("FoldSourceTensorCast", "Pads the source of a cast that only forgets sizes.", absorb_source_cast),
    Pattern::new("FoldTargetTensorCast", "Gives a pad the sizes that its only user, a cast, adds.", absorb_result_cast),
    Pattern::new(
        "FoldOrthogonalPaddings",
        "Merges two padded slices that pad different dimensions.",
        merge_padded_slices,
    ),
    Pattern::new(
        "FoldStaticPadding",
        "Makes constant padding static where that gives the result a static size.",
        make_padding_static,
    ),
    Pattern::new("FoldConsecutiveConstantPadding", "Merges two pads with the same value.", merge_pads),
];

const NOFOLD: Why = "a pad is marked 'nofold'";

/// Inserts a pad with the attributes of `op` and an empty region.
fn pad_like(rw: &mut Rewriter, op: Op, source: Value, padding: &Padding, ty: Type) -> Op {
    rw.create(pad(source, padding, ty).attr("nofold", rw.attr(op, "nofold")).attrs(&rw.discardable_attrs(op)))
}

/// Replaces a pad by one of another type, and a cast.
fn retype(rw: &mut Rewriter, op: Op, padding: &Padding, ty: Type) {
    let new = pad_like(rw, op, rw.operand(op, 0), padding, ty);
    rw.silently(|rw| rw.clone_region(rw.region(op, 0), rw.region(new, 0), &mut Mapping::default()));
    replace_with_cast_of(rw, op, new);
}

/// Replaces a pad by one that takes over its region.
fn repad(rw: &mut Rewriter, op: Op, source: Value, padding: &Padding, ty: Type) -> Value {
    let new = pad_like(rw, op, source, padding, ty);
    rw.move_region(rw.region(op, 0), rw.region(new, 0));
    rw.replace(op, &[rw.result(new)]);
    rw.result(new)
}

/// The static sizes of `preferred`, and for the rest those of `other`.
fn fill_in(preferred: &[i64], other: &[i64]) -> Vec<i64> {
    preferred.iter().zip(other).map(|(&size, &other)| if size == DYNAMIC { other } else { size }).collect()
}

fn drop_zero_padding(rw: &mut Rewriter, op: Op) -> Match {
    let padding = Padding::of(rw, op);
    ensure!(mixed::are_all(rw, &padding.low, 0) && mixed::are_all(rw, &padding.high, 0), "the padding is not all 0");
    ensure!(!rw.flag(op, "nofold"), NOFOLD);
    rw.may_break(&defects::ZERO_PADDING);
    rw.replace_with(op, cast(rw.operand(op, 0), rw.result_type(op)));
    Ok(())
}

fn absorb_source_cast(rw: &mut Rewriter, op: Op) -> Match {
    let source = source_before_cast(rw, op)?;
    let padding = Padding::as_written(rw, op);
    let old = rw.result_type(op);
    let ty = Type::tensor(&fill_in(&padding.padded(rw.ty(source).shape()), old.shape()), rw.ty(source).element());
    rw.may_break(&defects::PAD_SOURCE_CAST);
    if ty == old {
        rw.set_operand(op, 0, source);
    } else {
        retype(rw, op, &padding, ty);
    }
    Ok(())
}

fn absorb_result_cast(rw: &mut Rewriter, op: Op) -> Match {
    let user = rw.users(rw.result(op)).next().filter(|_| rw.has_one_use(rw.result(op)));
    let cast = user.filter(|&user| can_fold_into_producer(rw, user));
    let cast = cast.ok_or("the result does not go to just one cast that only adds sizes")?;
    let new = repad(rw, op, rw.operand(op, 0), &Padding::as_written(rw, op), rw.result_type(cast));
    rw.replace(cast, &[new]);
    Ok(())
}

fn make_padding_static(rw: &mut Rewriter, op: Op) -> Match {
    let padding = Padding::of(rw, op);
    let old = rw.result_type(op);
    let sizes = fill_in(old.shape(), &padding.padded(rw.operand_type(op, 0).shape()));
    ensure!(sizes != old.shape(), "no size of the result would become static");
    rw.may_break(&defects::STATIC_PADDING);
    retype(rw, op, &padding, Type::tensor(&sizes, old.element()));
    Ok(())
}

fn merge_pads(rw: &mut Rewriter, op: Op) -> Match {
    let earlier = rw.made_by(rw.operand(op, 0), &PAD).ok_or("the source is not a pad")?;
    ensure!(!rw.flag(op, "nofold") && !rw.flag(earlier, "nofold"), NOFOLD);
    let value = constant_padding_value(rw, op);
    ensure!(value.is_some() && value == constant_padding_value(rw, earlier), "the pads do not fill in one value");
    let own = Padding::of(rw, op);
    let other = Padding::of(rw, earlier);
    let mut add = |a: &[Mixed], b: &[Mixed]| a.iter().zip(b).map(|(&a, &b)| sum(rw, &[a, b])).collect();
    let padding = Padding { high: add(&own.high, &other.high), low: add(&own.low, &other.low) };
    rw.may_break(&defects::MERGED_PADDING);
    repad(rw, op, rw.operand(earlier, 0), &padding, rw.result_type(op));
    Ok(())
}

/// A slice with strides of 1, padded at its high ends only.
struct PaddedSlice {
    source: Value,
    slice: Slice,
    padding: Padding,
    fill: Attr,
}

impl PaddedSlice {
    fn of(ir: &Ir, pad: Op, rank: usize) -> Match<PaddedSlice> {
        let op = ir.made_by(ir.operand(pad, 0), &EXTRACT_SLICE).ok_or("a pad's source is not a slice")?;
        let slice = Slice::of(ir, op);
        let padding = Padding::of(ir, pad);
        let lengths = [slice.offsets.len(), slice.sizes.len(), padding.high.len()];
        ensure!(lengths == [rank; 3], "a slice drops dimensions");
        ensure!(mixed::are_all(ir, &slice.strides, 1), "a slice has a stride other than 1");
        ensure!(mixed::are_all(ir, &padding.low, 0), "a pad has low padding");
        let fill = constant_padding_value(ir, pad).and_then(|value| ir.constant(value));
        Ok(PaddedSlice {
            source: ir.operand(op, 0),
            slice,
            padding,
            fill: fill.ok_or("a pad's value is not a constant")?,
        })
    }

    fn pads(&self, dim: usize) -> bool {
        self.padding.high[dim] != Mixed::index(0)
    }

    fn keeps_origin(&self, ir: &Ir, dim: usize) -> bool {
        !self.pads(dim) && ir.constant_int(self.slice.offsets[dim]) == Some(0)
    }
}

fn merge_padded_slices(rw: &mut Rewriter, op: Op) -> Match {
    let rank = rw.operand_type(op, 0).rank();
    let mut second = PaddedSlice::of(rw, op, rank)?;
    let earlier = rw.made_by(second.source, &PAD).ok_or("the slice's source is not a pad")?;
    ensure!(!rw.flag(earlier, "nofold"), NOFOLD);
    let first = PaddedSlice::of(rw, earlier, rank)?;
    ensure!(first.fill == second.fill, "the pads fill in different values");
    for dim in 0..rank {
        ensure!(!first.pads(dim) || !second.pads(dim), "both pads pad one dimension");
        if second.keeps_origin(rw, dim) {
            second.slice.offsets[dim] = first.slice.offsets[dim];
        } else {
            ensure!(first.keeps_origin(rw, dim), "both steps shift or pad one dimension");
        }
        if first.pads(dim) {
            let is_whole = rw.constant_int(second.slice.sizes[dim]) == Some(rw.ty(second.source).dim(dim));
            ensure!(is_whole, "the second slice cuts a dimension that the first pad padded");
            (second.slice.sizes[dim], second.padding.high[dim]) = (first.slice.sizes[dim], first.padding.high[dim]);
        }
    }
    rw.may_break(&defects::ORTHOGONAL_PADDING);
    let source = rw.value(extract_slice(rw, first.source, &second.slice));
    repad(rw, op, source, &second.padding, rw.result_type(op));
    Ok(())
}
