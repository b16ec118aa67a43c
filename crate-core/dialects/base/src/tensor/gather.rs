//! Reading and writing at indices that a tensor holds.

use super::reshape::resized_splat;
use super::{defects, evaluate, preconditions};
use crate::common::encode::{move_first, move_first_two};
use crate::prelude::*;

static COORDINATES: Constraint = Constraint::new("a ranked tensor of signless integers or indices", |ty| {
    ty.is_ranked_tensor() && ty.element().is_signless_int_or_index()
});

const UNIQUE: AttrDef = attr("unique", &UNIT_ATTR).optional();

ops! {
    GATHER = OpDef::new("tensor.gather", "Collects the parts of a tensor at the given coordinates.")
        .operands(&[one("source", &RANKED_TENSOR), one("indices", &COORDINATES)])
        .results(&[one("result", &RANKED_TENSOR)])
        .attrs(&[attr("gather_dims", &I64_LIST_ATTR), UNIQUE])
        .pure()
        .format("$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? attr-dict
                 `:` functional-type(operands, results)")
        .result_names(&["gather"])
        .verify(|ir, op| verify_parts(ir, op, "gather_dims", ir.operand_type(op, 0), ir.result_type(op)))
        .fold("Gives a splat for the parts of a splat.", resized_splat)
        .semantics(&Semantics::new(evaluate::gather).encoding(move_first));

    SCATTER = OpDef::new("tensor.scatter", "Gives a copy of a tensor with the parts at the given coordinates replaced.")
        .operands(&[one("source", &RANKED_TENSOR), one("dest", &RANKED_TENSOR), one("indices", &COORDINATES)])
        .results(&[one("result", &RANKED_TENSOR)])
        .attrs(&[attr("scatter_dims", &I64_LIST_ATTR), UNIQUE])
        .pure()
        .format("$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)? attr-dict
                 `:` functional-type(operands, results)")
        .result_names(&["scatter"])
        .verify(|ir, op| {
            require!(ir.flag(op, "unique"), "scatter-unique", "a scatter must promise 'unique' coordinates");
            verify_parts(ir, op, "scatter_dims", ir.operand_type(op, 1), ir.operand_type(op, 0))
        })
        .extra_checks(&[ExtraCheck::Gap(&defects::SCATTER_RESULT, |ir, op| {
            let dest = ir.operand_type(op, 1);
            let result = ir.result_type(op);
            let fits = dest.element() == result.element() && dest.has_compatible_shape(result);
            require!(fits, "result-type", "a scatter into {dest} cannot give {result}");
            Ok(())
        })])
        .semantics(
            &Semantics::new(evaluate::scatter).deduction(preconditions::claim_dest_shape).encoding(move_first_two),
        );
}

/// Checks that `parts` is the type of what the coordinates pick out of `whole`.
fn verify_parts(ir: &Ir, op: Op, attr: &str, whole: Type, parts: Type) -> Fallible {
    let dims = ir.ints(op, attr);
    let indices = ir.ty(ir.named(op, "indices"));
    require!(!dims.is_empty(), "coordinate-dims", "'{attr}' must name at least one dimension");
    require!(
        dims.is_sorted_by(|a, b| a < b) && dims.iter().all(|dim| (0..whole.rank() as i64).contains(dim)),
        "coordinate-dims",
        "'{attr}' must name dimensions of {whole} in rising order, but is {dims:?}"
    );
    let batch = indices.shape().strip_suffix(&[dims.len() as i64]).ok_or_else(|| {
        problem!("coordinate-count", "the last size of {indices} must be {}, the length of '{attr}'", dims.len())
    })?;
    let with_picked = |picked: Option<i64>| {
        let sizes = whole
            .shape()
            .iter()
            .zip(0..)
            .filter_map(|(&size, dim)| if dims.contains(&dim) { picked } else { Some(size) });
        whole.with_shape(&batch.iter().copied().chain(sizes).collect::<Vec<_>>())
    };
    let full = with_picked(Some(1));
    let reduced = with_picked(None);
    require!(
        parts == full || parts == reduced,
        "parts-type",
        "the parts must have type {full} or {reduced}, but have {parts}"
    );
    Ok(())
}
