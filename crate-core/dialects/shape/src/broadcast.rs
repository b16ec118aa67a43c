//! `shape.broadcast`, and the two ops that ask whether shapes broadcast.

use crease_base::prelude::*;
use crease_base::{tensor, ub};

use crate::broadcasting::{broadcast, surely_broadcast};
use crate::constants::{
    CONST_SHAPE, const_shape, defining_constant, folded_shapes, misread, passing_witness, read_extents,
};
use crate::constraints::{CONSTRAINT, pass_if_same, remove_duplicates, with_operands};
use crate::extents::{COMBINES_SHAPES, FROM_EXTENT_TENSOR, ON_SHAPES, require_operand};
use crate::types::{extent_tensor_type, is_shape, verify_error_fits};
use crate::values::SHAPE_OF;
use crate::{defects, evaluate, preconditions};

const SKIPS_CASTS: &str = "Uses the sources of casts that forget a shape's rank.";
const DROPS_REPEATS: &str = "Keeps one of each shape.";
const DROPS_EMPTY: &str = "Drops shapes of rank 0, which broadcast with any other.";

ops! {
    BROADCAST = COMBINES_SHAPES.named("shape.broadcast", "Gives the shape that its operands broadcast to, or an error.")
        .attrs(&[attr("error", &STRING_ATTR).optional()])
        .verify(verify_error_fits)
        .fold("Gives the only operand, or broadcasts constant shapes.", fold_broadcast)
        .patterns(&[
            Pattern::new("BroadcastConcretizeResultTypePattern", "Gives the result the highest rank among the operands.", concretize),
            Pattern::new("BroadcastFoldConstantOperandsPattern", "Broadcasts the constant operands into one.", merge_constants),
            Pattern::new("BroadcastForwardSingleOperandPattern", "Converts the only operand to the result type.", forward),
            Pattern::new("CanonicalizeCastExtentTensorOperandsPattern<BroadcastOp>", SKIPS_CASTS, skip_casts),
            Pattern::new("RemoveDuplicateOperandsPattern<BroadcastOp>", DROPS_REPEATS, remove_duplicates),
            Pattern::new("RemoveEmptyShapeOperandsPattern<BroadcastOp>", DROPS_EMPTY, remove_empty),
        ])
        .semantics(&Semantics::new(evaluate::broadcast).precondition(preconditions::can_broadcast));

    IS_BROADCASTABLE = ON_SHAPES.named("shape.is_broadcastable", "Says whether shapes broadcast.")
        .results(&[one("result", &I1)])
        .fold("Gives true for fewer than two shapes.", |rw, op| (rw.operand_count(op) < 2).then(|| Attr::bool(true).into()))
        .patterns(&[Pattern::new("RemoveDuplicateOperandsPattern<IsBroadcastableOp>", DROPS_REPEATS, remove_duplicates)])
        .semantics(&Semantics::new(evaluate::is_broadcastable).deduction(preconditions::claim_broadcastable));

    CSTR_BROADCASTABLE = CONSTRAINT.named("shape.cstr_broadcastable", "Asserts that shapes broadcast, and gives a witness of that.")
        .verify(|ir, op| {
            require!(ir.operand_count(op) >= 2, "part-count", "'shape.cstr_broadcastable' needs at least 2 shapes");
            Ok(())
        })
        .fold("Passes if the shapes are sure to broadcast.", fold_constraint)
        .patterns(&[
            Pattern::new("CanonicalizeCastExtentTensorOperandsPattern<CstrBroadcastableOp>", SKIPS_CASTS, skip_casts),
            Pattern::new("CstrBroadcastableEqOps", "Passes if all operands are one value.", pass_if_same),
            Pattern::new("RemoveDuplicateOperandsPattern<CstrBroadcastableOp>", DROPS_REPEATS, remove_duplicates),
            Pattern::new("RemoveEmptyShapeOperandsPattern<CstrBroadcastableOp>", DROPS_EMPTY, remove_empty),
        ])
        .semantics(&Semantics::new(evaluate::cstr_broadcastable).precondition(preconditions::may_be_broadcastable));
}

fn fold_broadcast(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    require_operand(rw, op)?;
    if let [only] = rw.operands(op)[..] {
        return (rw.ty(only) == rw.result_type(op)).then(|| only.into());
    }
    // MLIR reads each constant as it comes to it, before it knows that the later operands are constants too.
    let mut result = Vec::new();
    for operand in rw.operands(op) {
        result = broadcast(&result, &read_extents(rw, rw.constant(operand)?)?)?;
    }
    folded_shapes(rw, &[&result])
}

fn concretize(rw: &mut Rewriter, op: Op) -> Match {
    let ty = rw.result_type(op);
    ensure!(ty.shape() == [DYNAMIC], "the result is not an extent tensor of unknown length");
    let ranks: Vec<i64> = rw.operand_types(op).iter().flat_map(|ty| ty.shape().first()).copied().collect();
    ensure!(!ranks.contains(&DYNAMIC), "the rank of an operand is not known");
    let rank = ranks.into_iter().max().unwrap_or(0);
    let new = rw.value(BROADCAST.draft().group(&rw.operands(op)).result(extent_tensor_type(rank)));
    rw.replace_with(op, tensor::cast(new, ty));
    Ok(())
}

fn const_shape_literal(ir: &Ir, shape: Value) -> Option<Attr> {
    ir.attr(ir.made_by(shape, &CONST_SHAPE)?, "shape")
}

fn merge_constants(rw: &mut Rewriter, op: Op) -> Match {
    let mut merged = Vec::new();
    let mut others = Values::new();
    for operand in rw.operands(op) {
        let extents = const_shape_literal(rw, operand).and_then(|literal| read_extents(rw, literal));
        match extents.and_then(|extents| broadcast(&merged, &extents)) {
            Some(wider) => merged = wider,
            None => others.push(operand),
        }
    }
    ensure!(others.len() + 2 <= rw.operand_count(op), "no two operands are constant shapes that broadcast");
    others.push(rw.value(const_shape(&merged)));
    rw.replace_with(op, BROADCAST.draft().group(&others).result(rw.result_type(op)));
    Ok(())
}

fn forward(rw: &mut Rewriter, op: Op) -> Match {
    let [mut only] = rw.operands(op)[..] else { return Err("it has several operands") };
    if is_shape(rw.result_type(op)) && !is_shape(rw.ty(only)) {
        only = rw.value(FROM_EXTENT_TENSOR.draft().operand(only));
    }
    rw.may_break(&defects::FORWARDED_RANK);
    tensor::replace_with_casts(rw, op, &[only]);
    Ok(())
}

fn skip_casts(rw: &mut Rewriter, op: Op) -> Match {
    let mut operands = rw.operands(op);
    for operand in &mut operands {
        let Some(cast) = rw.made_by(*operand, &tensor::CAST) else { continue };
        if is_shape(rw.ty(*operand)) {
            return Err(rw.undefined(&defects::CAST_TO_SHAPE, "it reads !shape.shape as a tensor type"));
        }
        if rw.ty(*operand).dim(0) == DYNAMIC {
            *operand = rw.operand(cast, 0);
        }
    }
    ensure!(operands != rw.operands(op), "no operand is a cast to an extent tensor of unknown length");
    rw.may_break(&defects::UNRANKED_EXTENTS);
    // MLIR drops the attributes here, and with them the message of the error.
    rw.replace_with(op, rw.def(op).draft().group(&operands).result(rw.result_type(op)));
    Ok(())
}

fn remove_empty(rw: &mut Rewriter, op: Op) -> Match {
    let is_empty = |shape: Value| {
        let literal_type = const_shape_literal(rw, shape).and_then(Attr::ty);
        literal_type.into_iter().chain([rw.ty(shape)]).any(|ty| ty.element_count() == Some(0))
    };
    let kept: Values = rw.operands(op).into_iter().filter(|&shape| !is_empty(shape)).collect();
    ensure!(kept.is_empty() || kept.len() < rw.operand_count(op), "no operand is known to have rank 0");
    // MLIR has one pattern for both ops, and it makes no allowance for the constraint.
    let is_trivial_constraint = rw.is(op, &CSTR_BROADCASTABLE) && kept.len() < 2;
    rw.may_break(if is_trivial_constraint { &defects::EMPTY_CONSTRAINT } else { &defects::CONSTANT_TYPE });
    let new = if is_trivial_constraint && rw.guards(&defects::EMPTY_CONSTRAINT) {
        passing_witness()
    } else if kept.is_empty() {
        const_shape(&[]).result(rw.result_type(op))
    } else {
        with_operands(rw, op, kept)
    };
    rw.replace_with(op, new);
    Ok(())
}

/// Whether all shapes but one are constants of rank 0. On `None` the fold must give up.
fn has_one_with_extents(rw: &mut Rewriter, op: Op) -> Option<bool> {
    let mut with_extents = 0;
    for operand in rw.operands(op) {
        let constant = rw.constant(operand);
        if let Some(poison) = constant.filter(|&constant| ub::is_poison(constant)) {
            misread(rw, poison);
            return None;
        }
        with_extents += usize::from(constant.and_then(Attr::ty).and_then(Type::element_count) != Some(0));
        if with_extents > 1 {
            return Some(false);
        }
    }
    Some(true)
}

/// The extents of a constant, or those in the type of the value whose shape it is.
fn static_extents(rw: &mut Rewriter, shape: Value) -> Option<Vec<i64>> {
    let Some(shape_of) = rw.made_by(shape, &SHAPE_OF) else {
        return defining_constant(rw, shape)?.as_dense()?.to_i64s();
    };
    let ty = rw.operand_type(shape_of, 0);
    if !ty.is_shaped() {
        rw.crash(&defects::VALUE_SHAPE_RANK, "it asks !shape.value_shape for its rank");
    }
    ty.ranked_shape().map(<[_]>::to_vec)
}

fn fold_constraint(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let passes = Some(Attr::bool(true).into());
    if has_one_with_extents(rw, op)? {
        return passes;
    }
    let operands = rw.operands(op);
    let constants: Option<Vec<_>> = operands.iter().map(|&shape| read_extents(rw, rw.constant(shape)?)).collect();
    if constants.is_some_and(|shapes| surely_broadcast(&shapes)) {
        return passes;
    }
    let mut shapes: Vec<_> = operands.iter().map(|&shape| static_extents(rw, shape)).collect::<Option<_>>()?;
    if !surely_broadcast(&shapes) {
        return None;
    }
    for (extents, &shape) in shapes.iter_mut().zip(&operands) {
        let Some(shape_of) = rw.made_by(shape, &SHAPE_OF) else { continue };
        forget_scalable(extents, rw.operand_type(shape_of, 0));
    }
    if !surely_broadcast(&shapes) && rw.avoids(&defects::SCALABLE_EXTENT) { None } else { passes }
}

fn forget_scalable(extents: &mut [i64], ty: Type) {
    for (extent, &is_scalable) in extents.iter_mut().zip(ty.scalable_dims()) {
        if is_scalable {
            *extent = DYNAMIC;
        }
    }
}
