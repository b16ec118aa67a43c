//! The patterns of bitwise ops and of those with two results.

use super::defects::WIDE_PRODUCT_OF_INDEX;
use super::matching::{inputs_of_both, sides, zero};
use super::{ADDI, CMPI, EXTSI, EXTUI, MULI, Predicate, cmpi, constant};
use crate::common::elementwise::is_int;
use crate::prelude::*;

const BEFORE_EXTUI: &str = "Combines two zero-extended values before the extension.";
const BEFORE_EXTSI: &str = "Combines two sign-extended values before the extension.";
const LOW_HALF_ONLY: &str = "Uses arith.muli when the high half is not needed.";

pub static ANDI_PATTERNS: &[Pattern] =
    &[Pattern::new("AndOfExtUI", BEFORE_EXTUI, before_extui), Pattern::new("AndOfExtSI", BEFORE_EXTSI, before_extsi)];

pub static ORI_PATTERNS: &[Pattern] =
    &[Pattern::new("OrOfExtUI", BEFORE_EXTUI, before_extui), Pattern::new("OrOfExtSI", BEFORE_EXTSI, before_extsi)];

pub static XORI_PATTERNS: &[Pattern] = &[
    Pattern::new("XOrIOfExtUI", BEFORE_EXTUI, before_extui),
    Pattern::new("XOrIOfExtSI", BEFORE_EXTSI, before_extsi),
    Pattern::new("XOrINotCmpI", "Turns a negated comparison into the opposite comparison.", invert_comparison),
];

pub static ADDUI_EXTENDED_PATTERNS: &[Pattern] =
    &[Pattern::new("AddUIExtendedToAddI", "Uses arith.addi when the carry is not needed.", |rw, op| {
        first_result_only(rw, op, &ADDI)
    })];

pub static MULSI_EXTENDED_PATTERNS: &[Pattern] = &[
    Pattern::new("MulSIExtendedToMulI", LOW_HALF_ONLY, |rw, op| first_result_only(rw, op, &MULI)),
    Pattern::new("MulSIExtendedRHSOne", "Turns the halves of x * 1 into x and copies of its sign bit.", times_one),
];

pub static MULUI_EXTENDED_PATTERNS: &[Pattern] =
    &[Pattern::new("MulUIExtendedToMulI", LOW_HALF_ONLY, |rw, op| first_result_only(rw, op, &MULI))];

fn before_extui(rw: &mut Rewriter, op: Op) -> Match {
    before_extension(rw, op, &EXTUI)
}

fn before_extsi(rw: &mut Rewriter, op: Op) -> Match {
    before_extension(rw, op, &EXTSI)
}

fn before_extension(rw: &mut Rewriter, op: Op, extension: &'static OpDef) -> Match {
    let inputs = inputs_of_both(rw, op, extension)?;
    rw.fuse_locations(op, &rw.operands(op));
    let narrow = rw.value(rw.def(op).draft().operands(inputs));
    rw.replace_with(op, extension.draft().operand(narrow).result(rw.result_type(op)));
    Ok(())
}

fn invert_comparison(rw: &mut Rewriter, op: Op) -> Match {
    let comparison = rw.made_by(rw.operand(op, 0), &CMPI).ok_or("the left operand is not an integer comparison")?;
    ensure!(rw.operand_constant(op, 1).and_then(Attr::as_bool) == Some(true), "the right operand is not true");
    let (lhs, rhs) = sides(rw, comparison);
    rw.fuse_locations(op, &[rw.result(comparison)]);
    rw.replace_with(op, cmpi(Predicate::of(rw, comparison).inverted(), lhs, rhs));
    Ok(())
}

fn first_result_only(rw: &mut Rewriter, op: Op, plain: &'static OpDef) -> Match {
    ensure!(rw.is_unused(rw.result_at(op, 1)), "the second result is used");
    let first = rw.value(plain.draft().operands(rw.operands(op)));
    rw.replace(op, &[first, rw.operand(op, 0)]);
    Ok(())
}

fn times_one(rw: &mut Rewriter, op: Op) -> Match {
    let (x, factor) = sides(rw, op);
    let ty = rw.result_type(op);
    ensure!(is_int(rw, factor, |factor| factor.is_one() && !factor.is_negative()), "the right operand is not 1");
    let zero = rw.value(constant(zero(ty).ok_or("the type has no zero")?));
    let is_negative = rw.value(cmpi(Predicate::Slt, x, zero));
    let high = rw.value(EXTSI.draft().operand(is_negative).result(ty));
    rw.may_break(&WIDE_PRODUCT_OF_INDEX);
    rw.replace(op, &[x, high]);
    Ok(())
}
