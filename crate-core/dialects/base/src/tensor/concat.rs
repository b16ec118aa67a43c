//! `tensor.concat`.

use super::cast::replace_with_cast_of;
use super::{cast, defects, evaluate, preconditions, preserves_static_information};
use crate::common::encode::move_all;
use crate::common::preconditions::{ResultSizes, sized};
use crate::prelude::*;

ops! {
    CONCAT = OpDef::new("tensor.concat", "Joins tensors along one dimension.")
        .operands(&[variadic("inputs", &RANKED_TENSOR)])
        .results(&[one("result", &RANKED_TENSOR)])
        .attrs(&[attr("dim", &I64_ATTR)])
        .pure()
        .format("`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)")
        .result_names(&["concat"])
        .verify(verify)
        .fold("Drops the concatenation of one tensor that has the result's type.", |rw, op| {
            (rw.operand_types(op) == rw.result_types(op)).then(|| rw.operand(op, 0).into())
        })
        .patterns(&[
            Pattern::new("SingleInputConcatOp", "Turns the concatenation of one tensor into a cast.", |rw, op| {
                ensure!(rw.operand_count(op) == 1, "it has several inputs");
                rw.replace_with(op, cast(rw.operand(op, 0), rw.result_type(op)));
                Ok(())
            }),
            Pattern::new("InferConcatOperandTypes", "Casts each input to the sizes that the others show.", refine_inputs),
            Pattern::new("InferConcatResultType", "Gives the result the sizes that the inputs show, and casts it back.", refine_result),
        ])
        .semantics(&sized(evaluate::concat).encoding(move_all))
        .interfaces(&[&ResultSizes(preconditions::joined_sizes)]);
}

/// The dimension along which it joins, and the type that the inputs add up to.
pub fn joined_type(ir: &Ir, op: Op) -> Fallible<(usize, Type)> {
    let inputs = ir.operand_types(op);
    let result = ir.result_type(op);
    let given = ir.int_attr(op, "dim").unwrap_or(0);
    require!(!inputs.is_empty(), "operand-count", "a concatenation needs at least one input");
    for input in &inputs {
        require!(input.rank() == result.rank(), "rank", "the input {input} must have the rank of the result {result}");
        require!(
            input.element() == result.element(),
            "element-type",
            "the input {input} must have the element type of the result {result}"
        );
    }
    let axis = usize::try_from(given).ok().filter(|&axis| axis < result.rank());
    let axis = axis.ok_or_else(|| problem!("axis", "{result} has no dimension {given}"))?;
    let sizes = joined_shape(axis, &mut inputs.iter().map(|input| input.shape()))?;
    Ok((axis, Type::tensor(&sizes, result.element())))
}

pub(super) fn joined_shape(axis: usize, inputs: &mut dyn Iterator<Item = &[i64]>) -> Fallible<Vec<i64>> {
    let mut sizes = inputs.next().unwrap_or_default().to_vec();
    for input in inputs {
        for (dim, (known, &size)) in sizes.iter_mut().zip(input).enumerate() {
            if dim == axis {
                *known = if [*known, size].contains(&DYNAMIC) { DYNAMIC } else { known.wrapping_add(size) };
            } else if size != DYNAMIC {
                require!(
                    shape::sizes_are_compatible(*known, size),
                    "concat-size",
                    "the inputs must agree in dimension {dim}, but have sizes {known} and {size}"
                );
                *known = size;
            }
        }
    }
    Ok(sizes)
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let (_, joined) = joined_type(ir, op)?;
    let result = ir.result_type(op);
    require!(
        joined.has_compatible_shape(result),
        "concat-result",
        "the inputs join to {joined}, but the result is {result}"
    );
    Ok(())
}

const MISFIT: Why = "the inputs do not fit together";

fn refine_inputs(rw: &mut Rewriter, op: Op) -> Match {
    let (axis, joined) = joined_type(rw, op).or(Err(MISFIT))?;
    let mut sizes = joined.shape().to_vec();
    let mut outcome = Err("each input shows all sizes that the others do");
    for (index, input) in rw.operands(op).into_iter().enumerate() {
        sizes[axis] = rw.ty(input).dim(axis);
        let refined = joined.with_shape(&sizes);
        if !preserves_static_information(refined, rw.ty(input)) {
            let input = rw.value(cast(input, refined));
            rw.set_operand(op, index, input);
            outcome = Ok(());
        }
    }
    outcome
}

fn refine_result(rw: &mut Rewriter, op: Op) -> Match {
    let (_, joined) = joined_type(rw, op).or(Err(MISFIT))?;
    ensure!(!preserves_static_information(joined, rw.result_type(op)), "the result shows all sizes that the inputs do");
    rw.may_break(&defects::CONCAT_OVERFLOW);
    let new = rw.create(CONCAT.draft().group(&rw.operands(op)).attr("dim", rw.attr(op, "dim")).result(joined));
    replace_with_cast_of(rw, op, new);
    Ok(())
}
