//! `memref.subview`.

use crease_engine::ir::strided::{Strided, plus, times};

use super::casts::{replace_and_cast_back, replace_casting, source_of_forgetful_cast};
use super::defects::{CAST_ABSORBED, SUBVIEW_DIM, SUBVIEW_DROPPED_DIMS, SUBVIEW_MARKER_STRIDE, SUBVIEW_SAME_TYPE};
use super::dim::literal_index;
use super::layout::require_same_space;
use super::{evaluate, preconditions};
use crate::common::mixed::{self, DYNAMIC_INDEX_LIST};
use crate::common::preconditions::{ResultSizes, sized};
use crate::common::slices::{self, OFFSETS, SIZES, STRIDES, Slice};
use crate::prelude::*;

ops! {
    SUBVIEW = OpDef::new("memref.subview", "Views a part of a memref, and may drop dimensions of size 1.")
        .operands(&[one("source", &RANKED_MEMREF), OFFSETS, SIZES, STRIDES])
        .results(&[one("result", &RANKED_MEMREF)])
        .attrs(slices::ATTRS)
        .pure()
        .directives(&[&DYNAMIC_INDEX_LIST])
        .format(
            "$source `` custom<DynamicIndexList>($offsets, $static_offsets) \
             custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides) \
             attr-dict `:` type($source) `to` type($result)",
        )
        .result_names(&["subview"])
        .verify(verify)
        .fold("Drops a subview that keeps a static type, or that takes the whole of another subview.", fold)
        .patterns(&[
            Pattern::new(
                "OpWithOffsetSizesAndStridesConstantArgumentFolder<SubViewOp, SubViewReturnTypeCanonicalizer, \
                 SubViewCanonicalizer>",
                "Makes constant offsets, sizes or strides static, and casts back to the old type.",
                inline_constants,
            ),
            Pattern::new(
                "SubViewOpMemRefCastFolder",
                "Takes the subview before a cast that makes the type less static, and casts afterwards.",
                move_before_cast,
            ),
            Pattern::new(
                "TrivialSubViewOpFolder",
                "Replaces a subview of the whole memref by that memref, or by a cast of it.",
                drop_whole,
            ),
        ])
        .semantics(&sized(evaluate::subview))
        .interfaces(&[&ResultSizes(preconditions::subview_sizes)]);
}

/// The type of a slice with all its dimensions; `None` unless the source is strided.
fn full_type(source: Type, slice: &Slice) -> Option<Type> {
    let outer = Strided::of(source)?;
    let scaled = |list| mixed::statics(list).into_iter().zip(&outer.strides).map(|(number, &by)| times(number, by));
    let layout =
        Strided { offset: scaled(&slice.offsets).fold(outer.offset, plus), strides: scaled(&slice.strides).collect() };
    Some(layout.memref(&mixed::statics(&slice.sizes), source))
}

fn without_dims(ty: Type, dropped: &[bool]) -> Option<Type> {
    let Strided { strides, offset } = Strided::of(ty)?;
    Some(Strided { strides: slices::kept(&strides, dropped), offset }.memref(&slices::kept(ty.shape(), dropped), ty))
}

/// Which dimensions of `full` are missing from `reduced`. Where several of the sizes are 1, the strides decide.
fn dropped_dims(full: Type, reduced: Type, sizes: &[Mixed]) -> Option<Vec<bool>> {
    let surplus = full.rank().checked_sub(reduced.rank())?;
    let mut dropped: Vec<_> = sizes.iter().map(|&size| surplus > 0 && mixed::static_or_dynamic(size) == 1).collect();
    let fits = |dropped: &[bool]| dropped.iter().filter(|&&is_dropped| is_dropped).count() == surplus;
    if fits(&dropped) {
        return Some(dropped);
    }
    let strides = Strided::of(full)?.strides;
    let wanted = Strided::of(reduced)?.strides;
    let mut left: Vec<_> = strides.iter().copied().map(Some).collect();
    for (dim, (is_dropped, &stride)) in dropped.iter_mut().zip(&strides).enumerate().filter(|entry| *entry.1.0) {
        let available = left.iter().filter(|&&other| other == Some(stride)).count();
        *is_dropped = available.checked_sub(wanted.iter().filter(|&&other| other == stride).count())? > 0;
        left[dim].take_if(|_| *is_dropped);
    }
    fits(&dropped).then_some(dropped)
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let source = ir.operand_type(op, 0);
    let ty = ir.result_type(op);
    slices::verify_lists(ir, op, source.rank(), source.rank())?;
    require_same_space(source, ty)?;
    let slice = Slice::of(ir, op);
    let full = full_type(source, &slice).ok_or_else(|| problem!("layout", "the layout of {source} is not strided"))?;
    slices::verify_rank_reduction(full, ty)?;
    let expected = dropped_dims(full, ty, &slice.sizes).and_then(|dropped| Strided::of(without_dims(full, &dropped)?));
    require!(
        expected.is_some() && expected == Strided::of(ty),
        "subview-layout",
        "the offsets and strides give {full}, or that without dimensions of size 1, but the subview has type {ty}"
    );
    slices::verify_static_bounds(ir, op, source.shape())
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let source = rw.operand(op, 0);
    let ty = rw.result_type(op);
    if rw.ty(source) != ty {
        return None;
    }
    let slice = Slice::of(rw, op);
    let is_in_step = mixed::are_all(rw, &slice.offsets, 0) && mixed::are_all(rw, &slice.strides, 1);
    let is_dynamic = Strided::of(ty)?.is_dynamic();
    if ty.has_static_shape() && !(is_dynamic && ty.layout().and_then(Attr::as_strided).is_some()) {
        // Only `strided<…>` is searched for dynamic parts, not an affine map.
        let may_differ = is_dynamic && !is_in_step && ty.element_count() != Some(0);
        if !may_differ || !rw.avoids(&SUBVIEW_SAME_TYPE) {
            return Some(source.into());
        }
    }
    (is_in_step && Slice::of(rw, rw.made_by(source, &SUBVIEW)?).sizes == slice.sizes).then(|| source.into())
}

/// The dimensions that the subview drops: those that the verifier picks by strides, unless they leave another shape.
pub(super) fn true_dropped_dims(ir: &Ir, op: Op) -> Option<Vec<bool>> {
    let slice = Slice::of(ir, op);
    let ty = ir.result_type(op);
    let full = full_type(ir.operand_type(op, 0), &slice)?;
    let dropped = dropped_dims(full, ty, &slice.sizes)?;
    let fits = slices::kept(full.shape(), &dropped) == ty.shape();
    if fits { Some(dropped) } else { slices::dropped_dims(full.shape(), ty.shape(), false) }
}

/// The dimensions that patterns take the subview to drop: they go by the source's strides, not by the slice's.
fn assumed_dropped_dims(ir: &Ir, op: Op) -> Option<Vec<bool>> {
    dropped_dims(ir.operand_type(op, 0), ir.result_type(op), &Slice::of(ir, op).sizes)
}

const UNKNOWN_DIMS: &str = "it cannot tell which dimensions the subview drops, and reads memory that was never set";

/// The operand behind a dynamic dimension of a subview.
pub fn dynamic_size(rw: &mut Rewriter, op: Op, dim: usize) -> Option<Value> {
    let sizes = rw.ints(op, "static_sizes");
    let operands = rw.group(op, "sizes");
    let operand = |dropped: Vec<bool>| {
        let position = (0..dropped.len()).filter(|&position| !dropped[position]).nth(dim)?;
        operands.get(sizes.iter().take(position).filter(|&&size| size == DYNAMIC).count()).copied()
    };
    let right = operand(true_dropped_dims(rw, op)?)?;
    match assumed_dropped_dims(rw, op).and_then(operand) {
        Some(assumed) if assumed != right && !rw.avoids(&SUBVIEW_DIM) => Some(assumed),
        None if !rw.guards(&SUBVIEW_DIM) => {
            rw.undefined(&SUBVIEW_DIM, UNKNOWN_DIMS);
            None
        }
        _ => Some(right),
    }
}

fn rebuild(rw: &mut Rewriter, op: Op, source: Value, slice: &Slice, dropped: &[bool]) -> Match {
    let ty = full_type(rw.ty(source), slice).and_then(|full| without_dims(full, dropped));
    let ty = ty.ok_or("the source is not strided")?;
    if let Some(right) = true_dropped_dims(rw, op).filter(|right| right != dropped) {
        let is_misshapen = slices::kept(&mixed::statics(&slice.sizes), &right) != ty.shape();
        ensure!(!is_misshapen || !rw.avoids(&SUBVIEW_DROPPED_DIMS), "the wrong dimension would be dropped");
        rw.may_break(&SUBVIEW_DROPPED_DIMS);
    }
    replace_and_cast_back(rw, op, SUBVIEW.draft().operand(source).slice(slice).result(ty));
    Ok(())
}

fn inline_constants(rw: &mut Rewriter, op: Op) -> Match {
    let source = rw.operand(op, 0);
    let accepts: fn(i64) -> bool =
        if rw.guards(&SUBVIEW_MARKER_STRIDE) { |stride| stride != DYNAMIC } else { |_| true };
    let slice = Slice::with_static_constants(rw, op, rw.ty(source).shape(), accepts)?;
    // MLIR infers no type for such a view, even if the stride was static before.
    ensure!(!slice.strides.contains(&Mixed::index(0)), "a stride would be a static 0");
    if slice.strides.contains(&Mixed::index(DYNAMIC)) {
        return Err(rw.crash(&SUBVIEW_MARKER_STRIDE, "it reads the stride as dynamic, and finds no operand for it"));
    }
    let Some(dropped) = assumed_dropped_dims(rw, op) else {
        return Err(rw.undefined(&SUBVIEW_DROPPED_DIMS, UNKNOWN_DIMS));
    };
    rw.may_break(&SUBVIEW_DROPPED_DIMS);
    rebuild(rw, op, source, &slice, &dropped)
}

fn move_before_cast(rw: &mut Rewriter, op: Op) -> Match {
    let source = source_of_forgetful_cast(rw, rw.operand(op, 0))?;
    let has_constant = rw.operands(op).into_iter().any(|operand| literal_index(rw, operand).is_some());
    ensure!(!has_constant, "an offset, size or stride is a constant operand");
    let dropped = assumed_dropped_dims(rw, op).ok_or("it is not clear which dimensions the subview drops")?;
    rw.may_break(&CAST_ABSORBED);
    rebuild(rw, op, source, &Slice::of(rw, op), &dropped)
}

fn drop_whole(rw: &mut Rewriter, op: Op) -> Match {
    let source = rw.operand(op, 0);
    ensure!(rw.ty(source).rank() == rw.result_type(op).rank(), "the subview drops dimensions");
    ensure!(Slice::of(rw, op).covers(rw, rw.ty(source).shape()), "the subview is not known to take the whole memref");
    replace_casting(rw, op, source);
    Ok(())
}
