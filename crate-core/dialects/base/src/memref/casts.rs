//! Casts, and how other ops absorb them.

use crease_engine::ir::strided::Strided;

use super::defects::{CAST_ABSORBED, CAST_CHAIN};
use super::layout::{require_same_element, require_same_space};
use super::{evaluate, preconditions};
use crate::common::evaluate::pass_on;
use crate::common::preconditions::{KeepsElementCount, claim_operand};
use crate::prelude::*;

static CONVERSION: OpDef = OpDef::FAMILY
    .operands(&[one("source", &MEMREF)])
    .results(&[one("dest", &MEMREF)])
    .pure()
    .traits(Traits::CAST.union(Traits::SAME_SHAPE))
    .format("$source attr-dict `:` type($source) `to` type($dest)");

ops! {
    CAST = CONVERSION
        .named("memref.cast", "Changes what the type says of a memref's shape and layout, but not the memref.")
        .result_names(&["cast"])
        .verify(|ir, op| verify_cast(ir.operand_type(op, 0), ir.result_type(op)))
        .fold("Merges two casts in a row.", |rw, op| {
            let folded = fold_operand_casts(rw, op);
            rw.may_break(&CAST_CHAIN);
            folded
        })
        .semantics(
            &Semantics::new(evaluate::cast)
                .precondition(preconditions::can_have_layout)
                .deduction(claim_operand),
        )
        .interfaces(&[&KeepsElementCount]);

    MEMORY_SPACE_CAST = CONVERSION
        .named("memref.memory_space_cast", "Views a memref from another memory space.")
        .traits(Traits::SAME_ELEMENT_TYPE)
        .result_names(&["memspacecast"])
        .verify(verify_space_cast)
        .fold("Merges two memory space casts in a row.", |rw, op| {
            let earlier = rw.made_by(rw.operand(op, 0), &MEMORY_SPACE_CAST)?;
            rw.set_operand(op, 0, rw.operand(earlier, 0));
            Some(Folded::InPlace)
        })
        .semantics(&Semantics::new(pass_on).deduction(claim_operand));
}

pub fn cast(source: Value, ty: Type) -> Draft {
    CAST.draft().operand(source).result(ty)
}

/// Whether a `memref.cast` between the types is valid, which MLIR calls `areCastCompatible`.
pub fn can_cast(from: Type, to: Type) -> bool {
    from.has_compatible_shape(to) && verify_cast(from, to).is_ok()
}

fn verify_cast(from: Type, to: Type) -> Fallible {
    require_same_element(from, to)?;
    require_same_space(from, to)?;
    require!(from.is_ranked() || to.is_ranked(), "cast-types", "a cast needs a rank on at least one side");
    if from.is_ranked() && to.is_ranked() && from.layout() != to.layout() {
        let agree =
            |(a, b): (Strided, Strided)| a.numbers().zip(b.numbers()).all(|(a, b)| shape::sizes_are_compatible(a, b));
        let is_possible = Strided::of(from).zip(Strided::of(to)).is_some_and(agree);
        require!(is_possible, "cast-layout", "the layout of {from} cannot be that of {to}");
    }
    Ok(())
}

fn verify_space_cast(ir: &Ir, op: Op) -> Fallible {
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    let is_alike = from.ranked_shape() == to.ranked_shape() && from.layout() == to.layout();
    require!(is_alike, "cast-types", "{from} and {to} may differ only in memory space");
    Ok(())
}

pub const ABSORBS_CASTS: &str = "Uses the ranked memref behind a cast directly.";

/// A fold that has each operand skip a cast from a ranked memref.
pub fn fold_operand_casts(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    fold_operand_casts_except(rw, op, None)
}

/// The same for a store, whose `kept` value must stay of the element type.
pub fn fold_operand_casts_except(rw: &mut Rewriter, op: Op, kept: Option<Value>) -> Option<Folded> {
    let mut folded = None;
    for (index, operand) in rw.operands(op).into_iter().enumerate().filter(|&(_, operand)| Some(operand) != kept) {
        let source = rw.made_by(operand, &CAST).map(|cast| rw.operand(cast, 0));
        if let Some(source) = source.filter(|&source| rw.ty(source).is_ranked()) {
            rw.may_break(&CAST_ABSORBED);
            rw.set_operand(op, index, source);
            folded = Some(Folded::InPlace);
        }
    }
    folded
}

/// The source of the cast that gives a value, if that cast only forgets sizes, strides or the offset.
pub fn source_of_forgetful_cast(ir: &Ir, value: Value) -> Match<Value> {
    let source = ir.operand(ir.made_by(value, &CAST).ok_or("the source is not a cast")?, 0);
    let facts = |ty: Type| Some(Strided::of(ty)?.numbers().chain(ty.shape().iter().copied()).collect::<Vec<_>>());
    let (before, after) = facts(ir.ty(source)).zip(facts(ir.ty(value))).ok_or("a side of the cast is not strided")?;
    let adds_none = before.iter().zip(&after).all(|(&before, &after)| before != DYNAMIC || after == DYNAMIC);
    ensure!(before.len() == after.len() && adds_none, "the cast makes the type more static");
    Ok(source)
}

/// Replaces an op by a new one of another type, and a cast back.
pub fn replace_and_cast_back(rw: &mut Rewriter, op: Op, draft: Draft) {
    let new = rw.value(draft);
    rw.replace_with(op, cast(new, rw.result_type(op)));
}

/// Replaces an op by a value, through a cast if the types differ.
pub fn replace_casting(rw: &mut Rewriter, op: Op, value: Value) {
    if rw.ty(value) == rw.result_type(op) {
        rw.replace(op, &[value]);
    } else {
        rw.replace_with(op, cast(value, rw.result_type(op)));
    }
}
