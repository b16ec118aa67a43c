//! Casts between `index` and integers.

use super::{NARROW, constant_operand};
use crate::arith::kernels;
use crate::common::evaluate::BY_KERNEL;
use crate::prelude::*;

const COMPUTES: &str = "Computes a constant that becomes an index or an i1.";

static INT_OR_INDEX: Constraint = Constraint::new("an integer or index", Type::is_int_or_index);
static CAST: OpDef = OpDef::FAMILY
    .operands(&[one("input", &INT_OR_INDEX)])
    .results(&[one("output", &INT_OR_INDEX)])
    .pure()
    .format("$input attr-dict `:` type($input) `to` type($output)")
    .verify(verify)
    .semantics(&BY_KERNEL);

ops! {
    CASTS = CAST.named("index.casts", "Converts between index and a signed integer.")
        .interfaces(&[&kernels::SIGNED_RESIZE])
        .fold(COMPUTES, |rw, op| fold(rw, op, true));
    CASTU = CAST.named("index.castu", "Converts between index and an unsigned integer.")
        .interfaces(&[&kernels::UNSIGNED_RESIZE])
        .fold(COMPUTES, |rw, op| fold(rw, op, false));
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    require!(from.is_index() != to.is_index(), "cast-types", "just one of {from} and {to} must be index");
    Ok(())
}

/// It gives other integers too, which the dialect has no constant op for.
fn fold(rw: &mut Rewriter, op: Op, signed: bool) -> Option<Folded> {
    let value = constant_operand(rw, op, 0)?;
    let ty = rw.result_type(op);
    let result = value.resize(ty.width()?, signed);
    let is_portable = ty.is_index() || value.trunc(NARROW).resize(result.width(), signed) == result;
    is_portable.then(|| Attr::big_int(ty, result).into())
}
