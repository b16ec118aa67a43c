//! `tensor.reshape`, which takes the new shape as a tensor.

use super::{DIM, FROM_ELEMENTS, defects, evaluate, preconditions};
use crate::common::encode::move_first;
use crate::common::preconditions::{KeepsElementCount, can_be_reshaped, require_same_count};
use crate::common::reshape::reshaped;
use crate::prelude::*;

static SHAPE: Constraint = Constraint::new("a tensor of rank 1 of signless integers or indices", |ty| {
    ty.is_tensor() && ty.rank() == 1 && ty.element().is_signless_int_or_index()
});

ops! {
    RESHAPE = OpDef::new("tensor.reshape", "Gives a tensor's elements the shape that another tensor holds.")
        .operands(&[one("source", &TENSOR), one("shape", &SHAPE)])
        .results(&[one("result", &TENSOR)])
        .pure()
        .format("$source `(` $shape `)` attr-dict `:` functional-type(operands, results)")
        .result_names(&["reshape"])
        .verify(verify)
        .fold("Reshapes a splat, skips an earlier reshape, and drops one that keeps the shape.", fold)
        .semantics(
            &Semantics::new(evaluate::reshape).encoding(move_first)
                .precondition(can_be_reshaped)
                .deduction(preconditions::claim_reshaped),
        )
        .interfaces(&[&KeepsElementCount]);
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let from = ir.operand_type(op, 0);
    let sizes = ir.operand_type(op, 1);
    let to = ir.result_type(op);
    require!(
        from.element() == to.element(),
        "element-type",
        "a reshape keeps the element type, but goes from {from} to {to}"
    );
    if from.has_static_shape() && to.has_static_shape() {
        require_same_count(from.shape(), to.shape())?;
    }
    require!(
        !to.is_ranked() || sizes.dim(0) == to.rank() as i64,
        "shape-length",
        "to give {to}, the shape must have a static length of {}, but is {sizes}",
        to.rank()
    );
    Ok(())
}

/// For an op that only picks or rearranges its first operand's elements: its result, if that operand is a splat.
pub(super) fn resized_splat(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let literal = rw.operand_constant(op, 0).filter(|&literal| is_splat(literal))?;
    let ty = rw.result_type(op);
    ty.has_static_shape().then(|| reshaped_literal(rw, literal, ty))?.map(Folded::from)
}

/// [`reshaped`], with the literals on which mlir-opt dies.
pub(super) fn reshaped_literal(rw: &mut Rewriter, literal: Attr, ty: Type) -> Option<Attr> {
    if matches!(literal.kind(), AttrKind::DenseStrings(..)) {
        rw.crash(&defects::RESHAPED_STRINGS, "it reads a literal of strings as one of numbers");
    }
    if ty.rank() == 0 && literal.as_dense()?.stored() == 0 {
        rw.undefined(&defects::RANK_ZERO_RESHAPE, "it takes an element from a literal that has none");
    }
    reshaped(literal, ty)
}

pub(super) fn is_splat(literal: Attr) -> bool {
    match literal.kind() {
        AttrKind::DenseStrings(_, strings) => strings.len() == 1,
        _ => literal.as_dense().is_some_and(|dense| dense.is_splat()),
    }
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    if let Some(splat) = resized_splat(rw, op) {
        return Some(splat);
    }
    let source = rw.operand(op, 0);
    let ty = rw.result_type(op);
    if let Some(earlier) = rw.made_by(source, &RESHAPE) {
        rw.may_break(&defects::RESHAPE_CHAIN);
        rw.set_operand(op, 0, rw.operand(earlier, 0));
        return Some(Folded::InPlace);
    }
    let is_own_size = |(&size, dim): (&Value, usize)| match rw.made_by(size, &DIM) {
        Some(query) => rw.operand(query, 0) == source && rw.constant_int(rw.operand(query, 1)) == Some(dim as i64),
        None => rw.constant_int(size) == Some(ty.dim(dim)),
    };
    let lists_own_sizes = |maker| rw.operands(maker).iter().zip(0..).all(is_own_size);
    let keeps_sizes = ty.rank() <= 1 || rw.made_by(rw.operand(op, 1), &FROM_ELEMENTS).is_some_and(lists_own_sizes);
    (ty.is_ranked() && rw.ty(source) == ty && keeps_sizes).then(|| source.into())
}
