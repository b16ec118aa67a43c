//! Casts, and what other ops need to absorb them.

use crease_engine::defects::INVALID_RESULT;

use super::{create, defects, evaluate, extract_slice, preconditions};
use crate::common::destination::{self, DestinationStyle};
use crate::common::encode::move_all;
use crate::common::evaluate::pass_on;
use crate::common::preconditions::{KeepsElementCount, claim_operand, claim_operand_shape};
use crate::prelude::*;

static NUMBER_TENSOR: Constraint = Constraint::new("a tensor of integers or floats", |ty| {
    ty.is_tensor() && (ty.element().is_int() || ty.element().is_float())
});

const CONVERSION: OpDef =
    OpDef::FAMILY.traits(Traits::CAST).pure().format("$source attr-dict `:` type($source) `to` type($dest)");

ops! {
    BITCAST = CONVERSION.named("tensor.bitcast", "Reads a tensor's elements as another type of the same width.")
        .operands(&[one("source", &NUMBER_TENSOR)])
        .results(&[one("dest", &NUMBER_TENSOR)])
        .verify(verify_bitcast)
        .patterns(&[Pattern::new("ChainedTensorBitcast", "Merges two bitcasts into one.", merge_bitcasts)])
        .semantics(&Semantics::new(evaluate::bitcast).encoding(super::encode::bitcast).deduction(claim_operand_shape));

    CAST = CONVERSION.named("tensor.cast", "Adds or forgets static knowledge of a tensor's shape.")
        .operands(&[one("source", &TENSOR)])
        .results(&[one("dest", &TENSOR)])
        .result_names(&["cast"])
        .verify(verify_cast)
        .patterns(&[
            Pattern::new("FoldEmptyTensorWithCastOp", "Gives an empty tensor the sizes that a cast of it adds.", create::cast_into_empty),
            Pattern::new("ChainedTensorCast", "Merges two casts, unless the type between them adds a check.", merge_casts),
            Pattern::new("TensorCastExtractSlice", "Gives a slice the sizes that a cast of it adds.", extract_slice::absorb_result_cast),
        ])
        .semantics(
            &Semantics::new(pass_on)
                .precondition(preconditions::slice_can_have_shape)
                .deduction(claim_operand)
                .encoding(move_all),
        )
        .interfaces(&[&KeepsElementCount]);
}

pub const ABSORB_CASTS: ExternalPatterns = ExternalPatterns {
    to: |def| def.interface::<DestinationStyle>().is_some_and(|style| style.absorbs_casts),
    rank: -1,
    patterns: &[Pattern::new(
        "FoldTensorCastProducerOp",
        "Has a destination-style op use the sources of casts that only forget sizes, and casts its results back.",
        absorb_into_destination_op,
    )],
};

pub fn cast(source: Value, ty: Type) -> Draft {
    CAST.draft().operand(source).result(ty)
}

/// Inserts a cast, unless the value has that type.
pub fn cast_if_needed(rw: &mut Rewriter, value: Value, ty: Type) -> Value {
    if rw.ty(value) == ty { value } else { rw.value(cast(value, ty)) }
}

/// Replaces `op` by a cast of a new op, even if the two have one type.
pub(super) fn replace_with_cast_of(rw: &mut Rewriter, op: Op, new: Op) {
    rw.replace_with(op, cast(rw.result(new), rw.result_type(op)));
}

/// Replaces an op by values, with a cast for each that has another type than its result.
pub fn replace_with_casts(rw: &mut Rewriter, op: Op, values: &[Value]) {
    let pairs = values.iter().zip(rw.result_types(op));
    let values: Values = pairs.map(|(&value, ty)| cast_if_needed(rw, value, ty)).collect();
    rw.replace(op, &values);
}

/// Whether both are ranked tensors that differ at most in sizes, and each size that is static in `source` is static
/// in `target`. The two sizes need not agree.
pub fn preserves_static_information(source: Type, target: Type) -> bool {
    source.is_ranked_tensor()
        && target.is_ranked_tensor()
        && (source.element(), source.rank(), source.encoding()) == (target.element(), target.rank(), target.encoding())
        && source.shape().iter().zip(target.shape()).all(|(&from, &to)| from == DYNAMIC || to != DYNAMIC)
}

/// Whether the op is a cast that only forgets sizes.
pub fn can_fold_into_consumer(ir: &Ir, cast: Op) -> bool {
    ir.is(cast, &CAST) && preserves_static_information(ir.result_type(cast), ir.operand_type(cast, 0))
}

/// Whether the op is a cast that only adds sizes.
pub fn can_fold_into_producer(ir: &Ir, cast: Op) -> bool {
    ir.is(cast, &CAST) && preserves_static_information(ir.operand_type(cast, 0), ir.result_type(cast))
}

/// The source of the cast that makes a value, if the cast only forgets sizes.
pub fn foldable_cast_source(ir: &Ir, value: Value) -> Option<Value> {
    ir.defining_op(value).filter(|&cast| can_fold_into_consumer(ir, cast)).map(|cast| ir.operand(cast, 0))
}

/// [`foldable_cast_source`] for the first operand of an op.
pub(super) fn source_before_cast(ir: &Ir, op: Op) -> Match<Value> {
    foldable_cast_source(ir, ir.operand(op, 0)).ok_or("the source does not come from a cast that only forgets sizes")
}

/// For a destination-style op: its operands without the casts that only forget sizes, and the result types that go
/// with them.
pub fn operands_without_casts(ir: &Ir, op: Op) -> Match<(Values, Types)> {
    let old = ir.operands(op);
    let operands: Values = old.iter().map(|&value| foldable_cast_source(ir, value).unwrap_or(value)).collect();
    ensure!(operands != old, "no operand comes from a cast that only forgets sizes");
    let mut results = ir.result_types(op);
    let inits = destination::init_range(ir, op).map(|index| ir.ty(operands[index])).filter(|ty| !ty.is_memref());
    results.iter_mut().zip(inits).for_each(|(result, init)| *result = init);
    Ok((operands, results))
}

fn absorb_into_destination_op(rw: &mut Rewriter, op: Op) -> Match {
    let (operands, results) = operands_without_casts(rw, op)?;
    rw.may_break(&defects::DESTINATION_CAST);
    let new = rw.create_with_regions_of(op, Draft { operands, results, ..rw.draft_of(op) });
    replace_with_casts(rw, op, &rw.results(new));
    Ok(())
}

fn verify_shapes(from: Type, to: Type) -> Fallible {
    require!(from.has_compatible_shape(to), "cast-shape", "no tensor has the shapes of both {from} and {to}");
    Ok(())
}

fn verify_cast(ir: &Ir, op: Op) -> Fallible {
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    require!(
        from.element() == to.element(),
        "element-type",
        "a cast keeps the element type, but goes from {from} to {to}"
    );
    verify_shapes(from, to)
}

fn verify_bitcast(ir: &Ir, op: Op) -> Fallible {
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    require!(
        from.element().width() == to.element().width(),
        "bitcast-width",
        "the elements of {from} and {to} must be equally wide"
    );
    verify_shapes(from, to)
}

fn merge_bitcasts(rw: &mut Rewriter, op: Op) -> Match {
    let inner = rw.made_by(rw.operand(op, 0), &BITCAST).ok_or("the source is not a bitcast")?;
    rw.may_break(&defects::BITCAST_CHAIN);
    rw.replace_with(op, BITCAST.draft().operand(rw.operand(inner, 0)).result(rw.result_type(op)));
    Ok(())
}

/// The type that knows all sizes that either knows; `None` if they disagree.
fn join(a: Type, b: Type) -> Option<Type> {
    let (Some(first), Some(second)) = (a.ranked_shape(), b.ranked_shape()) else {
        return Some(if a.is_ranked() { a } else { b });
    };
    let sizes = shape::most_static(first, second);
    shape::are_compatible(first, second).then(|| Type::tensor(&sizes, a.element()))
}

fn merge_casts(rw: &mut Rewriter, op: Op) -> Match {
    let inner = rw.made_by(rw.operand(op, 0), &CAST).ok_or("the source is not a cast")?;
    let from = rw.operand_type(inner, 0);
    let between = rw.result_type(inner);
    let to = rw.result_type(op);
    let Some(known) = join(from, between) else {
        return Err(rw.crash(&INVALID_RESULT, "the inner cast is invalid, and it uses a type that it failed to make"));
    };
    let known = join(known, to).ok_or("the three types disagree")?;
    ensure!(join(from, to) == Some(known), "the type in between knows a size that the others do not");
    rw.replace_with(op, cast(rw.operand(inner, 0), to));
    Ok(())
}
