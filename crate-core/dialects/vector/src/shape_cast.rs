//! Giving the same elements another shape.

use crease_base::arith;
use crease_base::common::encode::move_all;
use crease_base::prelude::*;
use crease_engine::eval::{Evaluated, Machine};

use crate::broadcast::{BROADCAST, ElementOrder, broadcast, is_broadcastable};
use crate::constraints::VECTOR;
use crate::create_mask::{CONSTANT_MASK, CREATE_MASK, constant_mask};
use crate::defects::layout::{CAST_OF_BROADCAST_ORDER, CAST_OF_SCALABLE_BROADCAST};
use crate::dims::{Dim, dims};
use crate::elements::result_of;
use crate::rearrange::{dense_constant, fold_poison, verify_same_element};
use crate::transpose::{TRANSPOSE, preserves_order};

ops! {
    SHAPE_CAST = OpDef::new("vector.shape_cast", "Gives a vector's elements another shape, in the same row-major order.")
        .operands(&[one("source", &VECTOR)])
        .results(&[one("result", &VECTOR)])
        .pure()
        .format("$source attr-dict `:` type($source) `to` type($result)")
        .verify(verify)
        .fold("Drops a cast to the same type, skips an earlier op that only changed the shape, and reshapes a constant.", fold)
        .patterns(&[
            Pattern::new("ShapeCastCreateMaskFolderTrailingOneDim", "Makes a mask without the trailing unit dimensions that the cast drops.", of_mask),
            Pattern::new("ShapeCastBroadcastFolder", "Turns a cast of a broadcast into one cast or one broadcast.", of_broadcast),
        ])
        .semantics(&Semantics::new(evaluate).encoding(move_all));
}

pub fn shape_cast(source: Value, ty: Type) -> Draft {
    SHAPE_CAST.draft().operand(source).result(ty)
}

/// As MLIR counts: for a `vscale` of 1, and in 64 bits.
fn base_count(ty: Type) -> i64 {
    ty.shape().iter().fold(1, |count, &size| count.wrapping_mul(size))
}

fn scalable_count(ty: Type) -> usize {
    ty.scalable_dims().iter().filter(|&&is_scalable| is_scalable).count()
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    verify_same_element(ir, op)?;
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    require!(
        base_count(from) == base_count(to),
        "element-count",
        "a shape cast keeps the number of elements, but goes from {from} to {to}"
    );
    require!(
        scalable_count(from) == scalable_count(to),
        "scalable-dims",
        "a shape cast keeps the number of scalable dimensions, but goes from {from} to {to}"
    );
    Ok(())
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let source = rw.operand(op, 0);
    let ty = rw.result_type(op);
    if rw.ty(source) == ty {
        return Some(source.into());
    }
    let transpose = rw.made_by(source, &TRANSPOSE);
    // MLIR gives up here even if `--sccp` knows the source to be a constant.
    if transpose.is_some_and(|transpose| !preserves_order(rw, transpose)) {
        return None;
    }
    if let Some(earlier) = transpose.or(rw.made_by(source, &SHAPE_CAST)) {
        rw.set_operand(op, 0, rw.operand(earlier, 0));
        return Some(Folded::InPlace);
    }
    if let Some(earlier) = rw.made_by(source, &BROADCAST)
        && rw.operand_type(earlier, 0) == ty
    {
        return Some(rw.operand(earlier, 0).into());
    }
    let Some(dense) = dense_constant(rw, source) else { return fold_poison(rw, op) };
    let fills_result = dense.is_splat() || ty.element_count() == Some(dense.stored() as i64);
    fills_result.then(|| Attr::dense(ty, dense.bytes().to_vec()).into())
}

fn of_mask(rw: &mut Rewriter, op: Op) -> Match {
    let source = rw.operand(op, 0);
    let mask = rw.made_by(source, &CREATE_MASK).or(rw.made_by(source, &CONSTANT_MASK));
    let mask = mask.ok_or("the source is not made by create_mask or constant_mask")?;
    let ty = rw.result_type(op);
    let mut kept = dims(rw.ty(source));
    while kept.len() > 1 && kept.last() == Some(&Dim::UNIT) {
        kept.pop();
    }
    let rank = kept.len();
    ensure!(
        kept == dims(ty) && rank < rw.ty(source).rank(),
        "the cast does not just drop all trailing unit dimensions"
    );
    let draft = if rw.is(mask, &CREATE_MASK) {
        let bounds = rw.operands(mask);
        let (kept, dropped) = bounds.split_at(rank.min(bounds.len()));
        let is_one =
            |&bound: &Value| rw.made_by(bound, &arith::CONSTANT).is_some() && rw.constant_int(bound) == Some(1);
        ensure!(dropped.iter().all(is_one), "the bound of a dropped dimension is not the constant 1");
        CREATE_MASK.draft().group(kept).result(ty)
    } else {
        let bounds = rw.ints(mask, "mask_dim_sizes");
        let (kept, dropped) = bounds.split_at(rank.min(bounds.len()));
        ensure!(dropped.iter().all(|&bound| bound == 1), "the bound of a dropped dimension is not 1");
        constant_mask(kept, ty)
    };
    rw.replace_with(op, draft);
    Ok(())
}

fn of_broadcast(rw: &mut Rewriter, op: Op) -> Match {
    let producer = rw.made_by(rw.operand(op, 0), &BROADCAST).ok_or("the source is not a broadcast")?;
    let source = rw.operand(producer, 0);
    let from = rw.ty(source);
    let to = rw.result_type(op);
    if from.is_vector() && base_count(from) == base_count(to) {
        let stretches = scalable_count(from) != scalable_count(to);
        if !stretches || !rw.avoids(&CAST_OF_SCALABLE_BROADCAST) {
            rw.replace_with(op, shape_cast(source, to));
            return Ok(());
        }
    }
    ensure!(is_broadcastable(from, to), "the broadcast's source cannot be broadcast to the result type");
    let reorders = ElementOrder::of_broadcast(from, to) != ElementOrder::of_broadcast(from, rw.result_type(producer));
    ensure!(!reorders || !rw.avoids(&CAST_OF_BROADCAST_ORDER), "one broadcast would put the elements in another order");
    rw.replace_with(op, broadcast(source, to));
    Ok(())
}

fn evaluate(m: &mut Machine, op: Op) -> Evaluated {
    let source = m.tensor(m.ir.operand(op, 0))?;
    result_of(m, op, source.elements())
}
