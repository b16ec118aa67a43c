//! `-1` for "work it out" in a reshape or a slice: MLIR takes it, and the specification does not.

use crease_base::prelude::*;

use crate::checks::operand_name;
use crate::reshape::RESHAPE;
use crate::shapes::{UNSPECIFIED, constant_shape};
use crate::slice::SLICE;

pub fn has_no_inferable_dims(ir: &Ir, op: Op) -> Fallible {
    let input = ir.operand_type(op, 0);
    let result = ir.result_type(op);
    let violation = |operand, dim: usize, advice: &str| {
        let slot = operand_name(ir, op, operand);
        Err(problem!(
            "tosa-inferable-dims",
            "the TOSA specification does not allow -1 as entry {dim} of '{slot}'; {advice}"
        ))
    };
    let entries = |operand| constant_shape(ir, op, operand).unwrap_or_default();
    let unspecified = |operand| entries(operand).iter().position(|&entry| entry == UNSPECIFIED);
    let advice =
        |dim, size: Option<i64>, can_be_lowered| match size.into_iter().chain([result.dim(dim)]).find(|&size| size > 0)
        {
            Some(size) => format!("write {size}"),
            None if can_be_lowered => "the types do not tell the size, but the op can still be lowered".into(),
            None => "the types do not tell the size, and lowering the op needs ranked ones".into(),
        };
    if ir.is(op, &RESHAPE)
        && let Some(dim) = unspecified(1)
    {
        let others = entries(1).into_iter().filter(|&entry| entry != UNSPECIFIED).try_fold(1, i64::checked_mul);
        let whole = input.element_count().zip(others).filter(|&(count, others)| count.checked_rem(others) == Some(0));
        return match whole {
            None if input.has_static_shape() => violation(1, dim, &format!("no size in its place fits {input}")),
            _ => violation(1, dim, &advice(dim, whole.map(|(count, others)| count / others), input.is_ranked())),
        };
    }
    if !ir.is(op, &SLICE) {
        return Ok(());
    }
    if let Some(dim) = unspecified(1) {
        return violation(1, dim, "write the index at which the slice starts, counting from 0");
    }
    let Some(dim) = unspecified(2) else { return Ok(()) };
    let start = entries(1).get(dim).copied().filter(|&start| start >= 0);
    let rest = start.and_then(|start| input.dim(dim).checked_sub(start));
    violation(2, dim, &advice(dim, rest, input.is_ranked() && result.is_ranked()))
}
