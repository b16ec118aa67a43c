//! Integer arithmetic.

use super::{ELEMENTWISE, OVERFLOW_ATTR, integer_folds as folds, integer_patterns as patterns, kernels, reassociate};
use crate::common::bulk::Bulk;
use crate::prelude::*;

static OPERANDS: &[Slot] = &[one("lhs", &INT_OR_INDEX_LIKE), one("rhs", &INT_OR_INDEX_LIKE)];
pub static INT_BINARY: OpDef = ELEMENTWISE
    .operands(OPERANDS)
    .results(&[one("result", &INT_OR_INDEX_LIKE)])
    .traits(Traits::SAME_TYPE)
    .ties(&[Tie::Same(&["lhs", "result"])])
    .format("$lhs `,` $rhs attr-dict `:` type($result)");
static COMMUTATIVE: OpDef = INT_BINARY.traits(Traits::COMMUTATIVE);
static WRAPPING: OpDef = INT_BINARY
    .attrs(&[OVERFLOW_ATTR])
    .format("$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($result)");
static EXACT: OpDef = INT_BINARY
    .attrs(&[attr("isExact", &UNIT_ATTR).optional()])
    .format("$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)");
static WIDE_PRODUCT: OpDef = ELEMENTWISE
    .operands(OPERANDS)
    .results(&[one("low", &INT_OR_INDEX_LIKE), one("high", &INT_OR_INDEX_LIKE)])
    .ties(&[Tie::Same(&["lhs", "rhs", "low", "high"])])
    .traits(Traits::COMMUTATIVE)
    .result_names(&["low", "high"])
    .format("$lhs `,` $rhs attr-dict `:` type($lhs)");

const QUOTIENT: &str = "Computes constants, and simplifies x / 1.";
const UNDOES_PRODUCT: &str = "Computes constants, and simplifies x / 1 and (a * b) / b where the product cannot wrap.";
const REMAINDER: &str = "Computes constants, and turns x % 1 into 0.";
const SHIFT: &str = "Computes constants, and drops a shift by 0.";
const EXTREME: &str = "Computes constants, and decides for equal operands or against the least or greatest integer.";

ops! {
    ADDI = WRAPPING.named("arith.addi", "Adds integers.")
        .traits(Traits::COMMUTATIVE)
        .interfaces(&[&kernels::ADD, &Bulk::Add])
        .fold("Computes constants, and simplifies x + 0 and (a - b) + b.", folds::add)
        .patterns(reassociate::ADDI_PATTERNS);
    SUBI = WRAPPING.named("arith.subi", "Subtracts integers.")
        .interfaces(&[&kernels::SUB, &Bulk::Sub])
        .fold("Computes constants, and simplifies x - x, x - 0 and (a + b) - b.", folds::sub)
        .patterns(reassociate::SUBI_PATTERNS);
    MULI = WRAPPING.named("arith.muli", "Multiplies integers.")
        .traits(Traits::COMMUTATIVE)
        .name_value(name_multiple_of_vscale)
        .interfaces(&[&kernels::MUL, &Bulk::Mul])
        .fold("Computes constants, and simplifies x * 0 and x * 1.", folds::mul)
        .patterns(reassociate::MULI_PATTERNS);
    ADDUI_EXTENDED = ELEMENTWISE.named("arith.addui_extended", "Adds unsigned integers, and gives the carry too.")
        .operands(OPERANDS)
        .results(&[one("sum", &INT_OR_INDEX_LIKE), one("overflow", &BOOL_LIKE)])
        .ties(&[Tie::Same(&["lhs", "rhs", "sum"])])
        .traits(Traits::COMMUTATIVE)
        .result_names(&["sum", "overflow"])
        .format("$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)")
        .interfaces(&[&kernels::ADD_WITH_CARRY])
        .fold("Computes constants, and simplifies x + 0.", folds::add_with_carry)
        .patterns(patterns::ADDUI_EXTENDED_PATTERNS);
    MULSI_EXTENDED = WIDE_PRODUCT.named("arith.mulsi_extended", "Gives both halves of a signed product.")
        .interfaces(&[&kernels::SIGNED_WIDE_MUL])
        .fold("Computes constants, and simplifies x * 0.", folds::wide_product)
        .patterns(patterns::MULSI_EXTENDED_PATTERNS);
    MULUI_EXTENDED = WIDE_PRODUCT.named("arith.mului_extended", "Gives both halves of an unsigned product.")
        .interfaces(&[&kernels::UNSIGNED_WIDE_MUL])
        .fold("Computes constants, and simplifies x * 0 and x * 1.", folds::unsigned_wide_product)
        .patterns(patterns::MULUI_EXTENDED_PATTERNS);
    DIVUI = EXACT.named("arith.divui", "Divides unsigned integers, rounding down.")
        .without(Traits::SPECULATABLE)
        .interfaces(&[&kernels::UNSIGNED_DIV])
        .fold(UNDOES_PRODUCT, |rw, op| folds::div(rw, op, super::NUW));
    DIVSI = EXACT.named("arith.divsi", "Divides signed integers, rounding toward zero.")
        .without(Traits::SPECULATABLE)
        .interfaces(&[&kernels::SIGNED_DIV])
        .fold(UNDOES_PRODUCT, |rw, op| folds::div(rw, op, super::NSW));
    CEILDIVUI = INT_BINARY.named("arith.ceildivui", "Divides unsigned integers, rounding up.")
        .without(Traits::SPECULATABLE)
        .interfaces(&[&kernels::UNSIGNED_CEIL_DIV])
        .fold(QUOTIENT, folds::unsigned_ceil_div);
    CEILDIVSI = INT_BINARY.named("arith.ceildivsi", "Divides signed integers, rounding up.")
        .without(Traits::SPECULATABLE)
        .interfaces(&[&kernels::SIGNED_CEIL_DIV])
        .fold(QUOTIENT, folds::signed_ceil_div);
    FLOORDIVSI = INT_BINARY.named("arith.floordivsi", "Divides signed integers, rounding down.")
        .interfaces(&[&kernels::SIGNED_FLOOR_DIV])
        .fold(QUOTIENT, folds::floor_div);
    REMUI = INT_BINARY.named("arith.remui", "Gives the remainder of an unsigned division.")
        .interfaces(&[&kernels::UNSIGNED_REM])
        .fold(REMAINDER, folds::rem);
    REMSI = INT_BINARY.named("arith.remsi", "Gives the remainder of a signed division, with the dividend's sign.")
        .interfaces(&[&kernels::SIGNED_REM])
        .fold(REMAINDER, folds::rem);
    ANDI = COMMUTATIVE.named("arith.andi", "Keeps the bits that are set in both operands.")
        .traits(Traits::IDEMPOTENT)
        .interfaces(&[&kernels::AND, &Bulk::And])
        .fold("Computes constants, and simplifies x & 0, x & -1, x & ~x and a & (a & b).", folds::and)
        .patterns(patterns::ANDI_PATTERNS);
    ORI = COMMUTATIVE.named("arith.ori", "Keeps the bits that are set in either operand.")
        .traits(Traits::IDEMPOTENT)
        .interfaces(&[&kernels::OR, &Bulk::Or])
        .fold("Computes constants, and simplifies x | 0, x | -1 and x | ~x.", folds::or)
        .patterns(patterns::ORI_PATTERNS);
    XORI = COMMUTATIVE.named("arith.xori", "Keeps the bits in which the operands differ.")
        .interfaces(&[&kernels::XOR, &Bulk::Xor])
        .fold("Computes constants, and simplifies x ^ 0, x ^ x and (x ^ a) ^ a.", folds::xor)
        .patterns(patterns::XORI_PATTERNS);
    SHLI = WRAPPING.named("arith.shli", "Shifts left.")
        .interfaces(&[&kernels::SHL])
        .fold(SHIFT, |rw, op| folds::shift(rw, op, |a| a.shl(u32::MAX)));
    SHRUI = EXACT.named("arith.shrui", "Shifts right, filling with zeros.")
        .interfaces(&[&kernels::UNSIGNED_SHR])
        .fold(SHIFT, |rw, op| folds::shift(rw, op, |a| a.lshr(u32::MAX)));
    SHRSI = EXACT.named("arith.shrsi", "Shifts right, filling with the sign bit.")
        .interfaces(&[&kernels::SIGNED_SHR])
        .fold(SHIFT, |rw, op| folds::shift(rw, op, |a| a.ashr(u32::MAX)));
    MAXSI = COMMUTATIVE.named("arith.maxsi", "Gives the greater of two signed integers.")
        .interfaces(&[&kernels::SIGNED_MAX, &Bulk::Max])
        .fold(EXTREME, |rw, op| folds::extreme(rw, op, Int::is_signed_max, Int::is_signed_min));
    MAXUI = COMMUTATIVE.named("arith.maxui", "Gives the greater of two unsigned integers.")
        .interfaces(&[&kernels::UNSIGNED_MAX, &Bulk::UnsignedMax])
        .fold(EXTREME, |rw, op| folds::extreme(rw, op, Int::is_all_ones, Int::is_zero));
    MINSI = COMMUTATIVE.named("arith.minsi", "Gives the lesser of two signed integers.")
        .interfaces(&[&kernels::SIGNED_MIN, &Bulk::Min])
        .fold(EXTREME, |rw, op| folds::extreme(rw, op, Int::is_signed_min, Int::is_signed_max));
    MINUI = COMMUTATIVE.named("arith.minui", "Gives the lesser of two unsigned integers.")
        .interfaces(&[&kernels::UNSIGNED_MIN, &Bulk::UnsignedMin])
        .fold(EXTREME, |rw, op| folds::extreme(rw, op, Int::is_zero, Int::is_all_ones));
}

fn name_multiple_of_vscale(ir: &Ir, op: Op, result: Value) -> Option<String> {
    let is_vscale = |value| ir.defining_op(value).is_some_and(|op| ir.name(op) == "vector.vscale");
    let (lhs, rhs) = super::sides(ir, op);
    let factor = if is_vscale(lhs) { rhs } else { is_vscale(rhs).then_some(lhs)? };
    ir.constant_int(factor).filter(|_| ir.ty(result).is_index()).map(|factor| format!("c{factor}_vscale"))
}
