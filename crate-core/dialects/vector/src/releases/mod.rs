//! How other releases write the vector dialect.

mod lanes;
mod matrices;
mod reshape;
mod warp;

use crease_base::arith::FASTMATH_ATTR;
use crease_base::prelude::*;
use crease_engine::eval::index_at;

use crate::broadcast::BROADCAST;
use crate::contract::CONTRACT;
use crate::create_mask::CONSTANT_MASK;
use crate::elements::TO_ELEMENTS;
use crate::extract::extract_at;
use crate::memory::{COMPRESSSTORE, EXPANDLOAD, GATHER, LOAD, MASKEDLOAD, MASKEDSTORE, SCATTER, STORE};
use crate::reduction::MULTI_REDUCTION;
use crate::shape_cast::{SHAPE_CAST, shape_cast};
use crate::shuffle::SHUFFLE;
use crate::strided_slice::I64_ARRAY_ATTR;

static ACCESSES: &[&OpDef] =
    &[&LOAD, &STORE, &MASKEDLOAD, &MASKEDSTORE, &EXPANDLOAD, &COMPRESSSTORE, &GATHER, &SCATTER];

pub static SYNTAX: ReleaseSyntax = ReleaseSyntax {
    clauses: ClauseStyle::Assignments,
    forms: &[
        // No comma stands between these two clauses.
        Form::of(&[&LOAD], Releases::TRUNK).format(
            "$base `[` $indices `]` (`alignment` `=` $alignment^)? (`nontemporal` `=` $nontemporal^)? attr-dict \
             `:` type($base) `,` type($result)",
        ),
        Form::of(&[&STORE], Releases::TRUNK).format(
            "$valueToStore `,` $base `[` $indices `]` (`alignment` `=` $alignment^)? \
             (`nontemporal` `=` $nontemporal^)? attr-dict `:` type($base) `,` type($valueToStore)",
        ),
        Form::of(&[&CONTRACT], Releases::TRUNK).adds(&[FASTMATH_ATTR]),
        Form::of(&[&MULTI_REDUCTION], Releases::TRUNK).adds(&[FASTMATH_ATTR]).format(
            "$kind `,` $source `,` $acc (`fastmath` `` $fastmath^)? attr-dict $reduction_dims \
             `:` type($source) `to` type($dest)",
        ),
        Form::of(ACCESSES, Releases::UNTIL_21).in_generic_syntax().undeclared(&["alignment"]),
        Form::of(&[&BROADCAST], Releases::UNTIL_21)
            .usage(FormUsage::Alias)
            .named("vector.splat")
            .ties(&[Tie::derived("source", "vector", Type::element)])
            .format("$source attr-dict `:` type($vector)")
            .converts(require_scalar, require_scalar),
        lanes::EXTRACT_AT_INDEX,
        lanes::INSERT_AT_INDEX,
        lanes::AT_INTEGER,
        Form::of(matrices::OPS, Releases::UNTIL_21).usage(FormUsage::Retired),
        Form::of(&[&reshape::RESHAPE, &warp::WARP_EXECUTE], Releases::MLIR_19).usage(FormUsage::Retired),
        Form::of(&[&TO_ELEMENTS], Releases::UNTIL_20).absent(extract_each_element),
        Form::of(&[&SHAPE_CAST], Releases::UNTIL_20).converts(|_| Some(()), flatten_to_regroup),
        with_array(&[&SHUFFLE]).adds(&[attr("mask", &I64_ARRAY_ATTR)]),
        with_array(&[&CONSTANT_MASK]).adds(&[attr("mask_dim_sizes", &I64_ARRAY_ATTR)]),
        with_array(&[&MULTI_REDUCTION]).adds(&[attr("reduction_dims", &I64_ARRAY_ATTR)]),
    ],
    newer_words: &["maximumnumf", "minimumnumf"],
    relaxations: crate::relaxations::ALL,
    added_ops: &[AddedOps { lacked_by: Releases::UNTIL_20, names: &["vector.to_elements"] }],
    ..ReleaseSyntax::SAME
};

fn require_scalar(c: &mut Conversion) -> Option<()> {
    (!c.ir.ty(c.operand("source")?).is_vector()).then_some(())
}

fn extract_each_element(c: &mut Conversion) -> Option<()> {
    let source = c.operand("source")?;
    let ty = c.ir.ty(source);
    for position in 0..c.draft.results.len() {
        let element = c.insert(extract_at(source, &index_at(ty.shape(), position)).result(ty.element()));
        c.replace_result(position, element);
    }
    Some(())
}

/// Until MLIR 20 a shape cast to another rank either joins dimensions or splits them. To do both takes two casts.
fn flatten_to_regroup(c: &mut Conversion) -> Option<()> {
    let source = c.operand("source")?;
    let from = c.ir.ty(source);
    let to = c.result_type();
    let (coarse, fine) = if from.rank() < to.rank() { (from, to) } else { (to, from) };
    let fine_ends = group_ends(fine);
    let only_splits = group_ends(coarse).iter().all(|end| fine_ends.contains(end));
    if from.rank() != to.rank() && !only_splits && !from.is_scalable() {
        let flat = c.insert(shape_cast(source, Type::vector(&[from.element_count()?], from.element())));
        c.set_operands("source", &[flat]);
    }
    Some(())
}

/// The product of the first n sizes, for each n.
fn group_ends(vector: Type) -> Vec<i64> {
    let mut ends = vec![1_i64];
    for &size in vector.shape() {
        ends.push(ends[ends.len() - 1].saturating_mul(size));
    }
    ends
}

/// MLIR 19 has `[0, 1]` for `array<i64: 0, 1>` in the op's last attribute.
const fn with_array(ops: &'static [&'static OpDef]) -> Form {
    Form::of(ops, Releases::MLIR_19).in_generic_syntax().converts(
        |c| c.convert_attr(c.draft.def.attrs.last()?.name, to_dense_array),
        |c| c.convert_attr(c.draft.def.attrs.last()?.name, to_array),
    )
}

fn to_dense_array(array: Attr) -> Option<Attr> {
    let numbers: Option<Vec<_>> = array.as_array()?.iter().map(|item| item.as_i64()).collect();
    Some(Attr::i64s(&numbers?))
}

fn to_array(dense: Attr) -> Option<Attr> {
    Some(Attr::array(dense.as_ints()?.iter().map(|&number| Attr::i64(number))))
}
