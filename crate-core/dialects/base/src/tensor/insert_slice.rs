//! `tensor.insert_slice` and `tensor.parallel_insert_slice`.

use super::extract_slice::{STATIC_CONSTANTS, ensure_no_constant_index, refined_type, verify_last_index, verify_slice};
use super::{
    EXTRACT_SLICE, cast_if_needed, defects, evaluate, foldable_cast_source, preconditions, replace_with_casts,
};
use crate::common::destination::DestinationStyle;
use crate::common::encode::move_first_two;
use crate::common::mixed::{self, DYNAMIC_INDEX_LIST};
use crate::common::preconditions::{ResultSizes, sized};
use crate::common::slices::{self, OFFSETS, SIZES, STRIDES, Slice};
use crate::prelude::*;

static INSERTION: OpDef = OpDef::FAMILY
    .operands(&[one("source", &RANKED_TENSOR), one("dest", &RANKED_TENSOR), OFFSETS, SIZES, STRIDES])
    .attrs(slices::ATTRS)
    .format(
        "$source `into` $dest `` custom<DynamicIndexList>($offsets, $static_offsets)
         custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides)
         attr-dict `:` type($source) `into` type($dest)",
    )
    .directives(&[&DYNAMIC_INDEX_LIST])
    .extra_checks(&[ExtraCheck::Gap(&defects::SLICE_BELOW_ZERO, verify_last_index)])
    .verify(|ir, op| verify_slice(ir, op, ir.operand_type(op, 1), ir.operand_type(op, 0)));

const ABSORB_CASTS: &str =
    "Uses the sources of casts that only forget sizes, and makes the slice's sizes static to match.";
const CAST_SOURCE: &str = "Casts the inserted tensor to the sizes that are constant.";

ops! {
    INSERT_SLICE = INSERTION.named("tensor.insert_slice", "Gives a copy of a tensor with a part replaced.")
        .results(&[one("result", &RANKED_TENSOR)])
        .ties(&[Tie::Same(&["dest", "result"])])
        .pure()
        .interfaces(&[
            &DestinationStyle { inits: "dest", absorbs_casts: false },
            &ResultSizes(preconditions::inserted_sizes),
        ])
        .result_names(&["inserted_slice"])
        .fold("Drops an insertion that replaces everything or changes nothing, and skips one that this overwrites.", fold)
        .patterns(&[
            Pattern::new("InsertSliceOpConstantArgumentFolder<InsertSliceOp>", STATIC_CONSTANTS, make_constants_static),
            Pattern::new("InsertSliceOpCastFolder<InsertSliceOp>", ABSORB_CASTS, absorb_casts),
            Pattern::new("InsertSliceOpSourceCastInserter<InsertSliceOp>", CAST_SOURCE, cast_source),
        ])
        .semantics(&sized(evaluate::insert_slice).encoding(move_first_two));

    PARALLEL_INSERT_SLICE = INSERTION.named("tensor.parallel_insert_slice", "Writes one thread's part of a parallel loop's result.")
        .parents(&["scf.forall.in_parallel"])
        .patterns(&[
            Pattern::new("InsertSliceOpConstantArgumentFolder<ParallelInsertSliceOp>", STATIC_CONSTANTS, make_constants_static),
            Pattern::new("InsertSliceOpCastFolder<ParallelInsertSliceOp>", ABSORB_CASTS, absorb_casts),
            Pattern::new("InsertSliceOpSourceCastInserter<ParallelInsertSliceOp>", CAST_SOURCE, cast_source),
        ])
        .semantics(&sized(evaluate::parallel_insert_slice))
        .interfaces(&[&ResultSizes(preconditions::inserted_sizes)]);
}

pub fn insert_slice(source: Value, dest: Value, slice: &Slice) -> Draft {
    INSERT_SLICE.draft().operands([source, dest]).slice(slice)
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let source = rw.operand(op, 0);
    let dest = rw.operand(op, 1);
    let slice = Slice::of(rw, op);
    let ty = rw.ty(source);
    if ty.has_static_shape() && ty == rw.ty(dest) && slice.covers(rw, ty.shape()) {
        return Some(source.into());
    }
    let same_part = |value, def| rw.made_by(value, def).filter(|&other| Slice::of(rw, other) == slice);
    if let Some(earlier) = same_part(dest, &INSERT_SLICE).filter(|&earlier| rw.operand_type(earlier, 0) == ty) {
        rw.set_operand(op, 1, rw.operand(earlier, 1));
        return Some(Folded::InPlace);
    }
    let puts_back = same_part(source, &EXTRACT_SLICE).is_some_and(|extract| rw.operand(extract, 0) == dest);
    (puts_back || mixed::constants(rw, &slice.sizes).contains(&0)).then(|| dest.into())
}

fn rebuild(rw: &mut Rewriter, op: Op, source: Value, dest: Value, slice: &Slice) {
    let new = rw.create(rw.def(op).draft().operands([source, dest]).slice(slice));
    replace_with_casts(rw, op, &rw.results(new));
}

fn make_constants_static(rw: &mut Rewriter, op: Op) -> Match {
    let source = rw.operand(op, 0);
    let dest = rw.operand(op, 1);
    let shape = rw.ty(dest).shape();
    let slice = Slice::with_static_constants(rw, op, shape, |stride| stride != 0)?;
    rw.may_break(&defects::SLICE_STRIDE);
    let ty = refined_type(rw, op, rw.ty(dest), rw.ty(source), &slice);
    // Only insertions may stand in the op around a parallel one.
    let outer = rw.parent(op).filter(|_| rw.is(op, &PARALLEL_INSERT_SLICE));
    rw.insert_at(rw.before(outer.unwrap_or(op)));
    let source = cast_if_needed(rw, source, ty);
    rw.insert_at(rw.before(op));
    rebuild(rw, op, source, dest, &slice);
    Ok(())
}

fn absorb_casts(rw: &mut Rewriter, op: Op) -> Match {
    const MISFIT: Why = "the slice's sizes would not fit the inserted tensor";
    let old = [rw.operand(op, 0), rw.operand(op, 1)];
    let [source, dest] = old.map(|value| foldable_cast_source(rw, value).unwrap_or(value));
    ensure!([source, dest] != old, "neither tensor comes from a cast that only forgets sizes");
    ensure_no_constant_index(rw, op)?;
    let part = rw.ty(source);
    let whole = rw.ty(dest);
    let mut slice = Slice::of(rw, op);
    let dropped = slices::dropped_dims(rw.ints(op, "static_sizes"), part.shape(), true).ok_or(MISFIT)?;
    let kept = slice.sizes.iter_mut().zip(dropped).filter(|pair| !pair.1);
    // MLIR takes over no size that comes after a dynamic one.
    for ((size, _), &known) in kept.zip(part.shape()).take_while(|&(_, &known)| known != DYNAMIC) {
        *size = Mixed::index(known);
    }
    ensure!(slices::verify_rank_reduction(whole.with_shape(&mixed::statics(&slice.sizes)), part).is_ok(), MISFIT);
    ensure!(slice.verify_bounds(whole.shape()).is_ok(), "the slice would be out of bounds");
    rebuild(rw, op, source, dest, &slice);
    Ok(())
}

fn cast_source(rw: &mut Rewriter, op: Op) -> Match {
    let source = rw.operand(op, 0);
    let dest = rw.operand(op, 1);
    let slice = Slice::of(rw, op);
    let ty = rw.ty(source);
    ensure!(ty.rank() == rw.ty(dest).rank(), "the slice drops dimensions");
    let constants = slice.sizes.iter().map(|&size| rw.constant_int(size));
    ensure!(constants.clone().flatten().all(|size| size >= 0), "a size is negative");
    let sizes: Vec<_> = constants.zip(ty.shape()).map(|(constant, &size)| constant.unwrap_or(size)).collect();
    ensure!(
        sizes != ty.shape() && shape::are_compatible(&sizes, ty.shape()),
        "the inserted tensor's type has all constant sizes"
    );
    rw.may_break(&defects::INSERTED_SOURCE_CAST);
    let source = cast_if_needed(rw, source, ty.with_shape(&sizes));
    rebuild(rw, op, source, dest, &slice);
    Ok(())
}
