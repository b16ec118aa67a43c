//! The binary ops of index.

use super::defects::CEILING_OF_MINIMUM;
use super::{NARROW, constant_operand};
use crate::arith::{kernels, sides, sides_of};
use crate::common::evaluate::BY_KERNEL;
use crate::common::kernel::{Kernel, Site};
use crate::prelude::*;

const COMPUTES: &str = "Computes constants, if 32 and 64 bits agree on the result.";
const ADDS: &str = "Computes constants, and drops a zero on the right.";

static BINARY: OpDef = OpDef::FAMILY
    .operands(&[one("lhs", &INDEX), one("rhs", &INDEX)])
    .results(&[one("result", &INDEX)])
    .pure()
    .format("$lhs `,` $rhs attr-dict")
    .fold(COMPUTES, |rw, op| fold_by(rw, op, &|a, b| by_kernel(rw, op, a, b)))
    .semantics(&BY_KERNEL);
static ASSOCIATIVE: OpDef = BINARY
    .traits(Traits::COMMUTATIVE)
    .patterns(&[Pattern::method("Merges the constants of two such ops in a row.", merge_constants)]);
static DIVISION: OpDef = BINARY.without(Traits::SPECULATABLE);

ops! {
    ADD = ASSOCIATIVE.named("index.add", "Adds indices.").interfaces(&[&kernels::ADD]).fold(ADDS, fold_sum);
    SUB = BINARY.named("index.sub", "Subtracts indices.").interfaces(&[&kernels::SUB]).fold(ADDS, fold_sum);
    MUL = ASSOCIATIVE.named("index.mul", "Multiplies indices.")
        .interfaces(&[&kernels::MUL])
        .fold("Computes constants, and simplifies x * 0 and x * 1.", fold_product);
    DIVS = DIVISION.named("index.divs", "Divides signed indices, rounding toward zero.")
        .interfaces(&[&kernels::SIGNED_DIV])
        .fold(COMPUTES, |rw, op| fold_by(rw, op, &Int::sdiv));
    DIVU = DIVISION.named("index.divu", "Divides unsigned indices, rounding down.")
        .interfaces(&[&kernels::UNSIGNED_DIV]);
    CEILDIVS = DIVISION.named("index.ceildivs", "Divides signed indices, rounding up.")
        .interfaces(&[&kernels::SIGNED_CEIL_DIV])
        .fold(COMPUTES, fold_ceiling);
    CEILDIVU = DIVISION.named("index.ceildivu", "Divides unsigned indices, rounding up.")
        .interfaces(&[&kernels::UNSIGNED_CEIL_DIV]);
    FLOORDIVS = DIVISION.named("index.floordivs", "Divides signed indices, rounding down.")
        .interfaces(&[&kernels::SIGNED_FLOOR_DIV])
        .fold(COMPUTES, |rw, op| fold_by(rw, op, &|a, b| Some(a.sdiv_floor_overflow(b)?.0)));
    REMS = DIVISION.named("index.rems", "Gives the remainder of a signed division.")
        .interfaces(&[&kernels::SIGNED_REM]);
    REMU = DIVISION.named("index.remu", "Gives the remainder of an unsigned division.")
        .interfaces(&[&kernels::UNSIGNED_REM]);
    MAXS = ASSOCIATIVE.named("index.maxs", "Gives the greater signed index.").interfaces(&[&kernels::SIGNED_MAX]);
    MAXU = ASSOCIATIVE.named("index.maxu", "Gives the greater unsigned index.").interfaces(&[&kernels::UNSIGNED_MAX]);
    MINS = ASSOCIATIVE.named("index.mins", "Gives the lesser signed index.").interfaces(&[&kernels::SIGNED_MIN]);
    MINU = ASSOCIATIVE.named("index.minu", "Gives the lesser unsigned index.").interfaces(&[&kernels::UNSIGNED_MIN]);
    SHL = BINARY.named("index.shl", "Shifts left.").interfaces(&[&kernels::SHL]);
    SHRS = BINARY.named("index.shrs", "Shifts right, filling with the sign bit.").interfaces(&[&kernels::SIGNED_SHR]);
    SHRU = BINARY.named("index.shru", "Shifts right, filling with zeros.").interfaces(&[&kernels::UNSIGNED_SHR]);
    AND = ASSOCIATIVE.named("index.and", "Keeps the bits that are set in both operands.").interfaces(&[&kernels::AND]);
    OR = ASSOCIATIVE.named("index.or", "Keeps the bits that are set in either operand.").interfaces(&[&kernels::OR]);
    XOR = ASSOCIATIVE.named("index.xor", "Keeps the bits in which the operands differ.").interfaces(&[&kernels::XOR]);
}

fn by_kernel(ir: &Ir, op: Op, a: &Int, b: &Int) -> Option<Int> {
    let operands = [a, b].map(|number| Scalar::Int(number.clone()));
    ir.def(op).interface::<Kernel>()?.value(&operands, &Site::giving(Type::index()))?.as_int().cloned()
}

/// The result for constant operands, if its low bits are those that a narrow index would give.
fn for_both_widths(ir: &Ir, op: Op, compute: &dyn Fn(&Int, &Int) -> Option<Int>) -> Option<Int> {
    let a = constant_operand(ir, op, 0)?;
    let b = constant_operand(ir, op, 1)?;
    let wide = compute(a, b)?;
    let narrow = compute(&a.trunc(NARROW), &b.trunc(NARROW))?;
    (wide.trunc(NARROW) == narrow).then_some(wide)
}

fn fold_by(ir: &Ir, op: Op, compute: &dyn Fn(&Int, &Int) -> Option<Int>) -> Option<Folded> {
    for_both_widths(ir, op, compute).map(|result| Attr::index(result.to_i64()).into())
}

fn fold_sum(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let computed = fold_by(rw, op, &|a, b| by_kernel(rw, op, a, b));
    computed.or_else(|| constant_operand(rw, op, 1)?.is_zero().then(|| rw.operand(op, 0).into()))
}

fn fold_product(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    fold_by(rw, op, &|a, b| by_kernel(rw, op, a, b)).or_else(|| match constant_operand(rw, op, 1)?.to_i64() {
        0 => Some(Attr::index(0).into()),
        1 => Some(rw.operand(op, 0).into()),
        _ => None,
    })
}

fn fold_ceiling(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    // MLIR negates a negative dividend, which leaves the minimum as it is.
    let has_wrong_sign = |a: &Int, b: &Int| a.is_signed_min() && b.is_strictly_positive();
    let result = for_both_widths(rw, op, &|a, b| {
        let quotient = a.sdiv_ceil_overflow(b)?.0;
        Some(if has_wrong_sign(a, b) { quotient.neg() } else { quotient })
    })?;
    let right = by_kernel(rw, op, constant_operand(rw, op, 0)?, constant_operand(rw, op, 1)?);
    let corrected = right.filter(|right| *right != result && rw.avoids(&CEILING_OF_MINIMUM));
    Some(Attr::index(corrected.unwrap_or(result).to_i64()).into())
}

fn merge_constants(rw: &mut Rewriter, op: Op) -> Match {
    let (lhs, outer) = sides(rw, op);
    let def = rw.def(op);
    ensure!(rw.constant(outer).is_some(), "the right operand is not a constant");
    let (x, inner) = sides_of(rw, lhs, def).ok_or("the left operand comes from another kind of op")?;
    ensure!(rw.constant(inner).is_some(), "the inner op's right operand is not a constant");
    let merged = rw.value_or_fold(def.draft().operands([outer, inner]));
    ensure!(rw.made_by(merged, def).is_none(), "the two constants do not fold");
    rw.replace_with(op, def.draft().operands([x, merged]));
    Ok(())
}
