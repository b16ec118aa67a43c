//! Integer arithmetic.

use super::{ELEMENTWISE, OVERFLOW_ATTR};
use crate::dialects::prelude::*;

static OPERANDS: &[Slot] = &[one("lhs", &INT_OR_INDEX_LIKE), one("rhs", &INT_OR_INDEX_LIKE)];
static BINARY: OpDef = ELEMENTWISE
    .operands(OPERANDS)
    .results(&[one("result", &INT_OR_INDEX_LIKE)])
    .traits(Traits::SAME_TYPE)
    .format("$lhs `,` $rhs attr-dict `:` type($result)");
static COMMUTATIVE: OpDef = BINARY.traits(Traits::COMMUTATIVE);
static WRAPPING: OpDef =
    BINARY.attrs(&[OVERFLOW_ATTR]).format("$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($result)");
static EXACT: OpDef = BINARY
    .attrs(&[attr("isExact", &UNIT_ATTR).optional()])
    .format("$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)");
static WIDE_PRODUCT: OpDef = ELEMENTWISE
    .operands(OPERANDS)
    .results(&[one("low", &INT_OR_INDEX_LIKE), one("high", &INT_OR_INDEX_LIKE)])
    .ties(&[Tie::Same(&["lhs", "rhs", "low", "high"])])
    .traits(Traits::COMMUTATIVE)
    .result_names(&["low", "high"])
    .format("$lhs `,` $rhs attr-dict `:` type($lhs)");

ops! {
    ADDI = WRAPPING.named("arith.addi", "Adds integers.").traits(Traits::COMMUTATIVE);
    SUBI = WRAPPING.named("arith.subi", "Subtracts integers.");
    MULI = WRAPPING.named("arith.muli", "Multiplies integers.").traits(Traits::COMMUTATIVE);
    ADDUI_EXTENDED = ELEMENTWISE.named("arith.addui_extended", "Adds unsigned integers, and gives the carry too.")
        .operands(OPERANDS)
        .results(&[one("sum", &INT_OR_INDEX_LIKE), one("overflow", &BOOL_LIKE)])
        .ties(&[Tie::Same(&["lhs", "rhs", "sum"])])
        .traits(Traits::COMMUTATIVE)
        .result_names(&["sum", "overflow"])
        .format("$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)");
    MULSI_EXTENDED = WIDE_PRODUCT.named("arith.mulsi_extended", "Gives both halves of a signed product.");
    MULUI_EXTENDED = WIDE_PRODUCT.named("arith.mului_extended", "Gives both halves of an unsigned product.");
    DIVUI = EXACT.named("arith.divui", "Divides unsigned integers, rounding down.").without(Traits::SPECULATABLE);
    DIVSI = EXACT.named("arith.divsi", "Divides signed integers, rounding toward zero.").without(Traits::SPECULATABLE);
    CEILDIVUI = BINARY.named("arith.ceildivui", "Divides unsigned integers, rounding up.").without(Traits::SPECULATABLE);
    CEILDIVSI = BINARY.named("arith.ceildivsi", "Divides signed integers, rounding up.").without(Traits::SPECULATABLE);
    FLOORDIVSI = BINARY.named("arith.floordivsi", "Divides signed integers, rounding down.");
    REMUI = BINARY.named("arith.remui", "Gives the remainder of an unsigned division.");
    REMSI = BINARY.named("arith.remsi", "Gives the remainder of a signed division, with the dividend's sign.");
    ANDI = COMMUTATIVE.named("arith.andi", "Keeps the bits that are set in both operands.").traits(Traits::IDEMPOTENT);
    ORI = COMMUTATIVE.named("arith.ori", "Keeps the bits that are set in either operand.").traits(Traits::IDEMPOTENT);
    XORI = COMMUTATIVE.named("arith.xori", "Keeps the bits in which the operands differ.");
    SHLI = WRAPPING.named("arith.shli", "Shifts left.");
    SHRUI = EXACT.named("arith.shrui", "Shifts right, filling with zeros.");
    SHRSI = EXACT.named("arith.shrsi", "Shifts right, filling with the sign bit.");
    MAXSI = COMMUTATIVE.named("arith.maxsi", "Gives the greater of two signed integers.");
    MAXUI = COMMUTATIVE.named("arith.maxui", "Gives the greater of two unsigned integers.");
    MINSI = COMMUTATIVE.named("arith.minsi", "Gives the lesser of two signed integers.");
    MINUI = COMMUTATIVE.named("arith.minui", "Gives the lesser of two unsigned integers.");
}
