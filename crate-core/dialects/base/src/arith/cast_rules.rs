//! The folds and patterns of conversions.

use crease_engine::ir::number::Status;

use super::defects::{DOUBLE_ROUNDING, INDEX_CAST_ROUND_TRIP, LOST_INFINITY, TRUNCATION_FLAGS};
use super::matching::{element_width, input_of, sides};
use super::{BITCAST, CONTRACT, EXTF, EXTSI, EXTUI, NSW, NUW, OVERFLOW, SHRSI, SHRUI, SITOFP, TRUNCF, TRUNCI, UITOFP};
use crate::common::elementwise::{fold_constants, fold_constants_by, poison_operand, uniform_int};
use crate::common::kernel::Site;
use crate::prelude::*;

const ROUND_TRIP: &str = "Cancels a cast and the cast back.";
const SHORTER_EXTENSION: &str = "Extends straight to the final width instead of extending and truncating.";
const STRAIGHT_TO_FLOAT: &str = "Converts an integer straight to the narrower float type.";

pub static EXTSI_PATTERNS: &[Pattern] =
    &[Pattern::new("ExtSIOfExtUI", "Merges a sign extension into the zero extension before it.", |rw, op| {
        skip(rw, op, &EXTUI, &EXTUI)
    })];

pub static TRUNCI_PATTERNS: &[Pattern] = &[
    Pattern::new("TruncIExtSIToExtSI", SHORTER_EXTENSION, |rw, op| extend_less(rw, op, &EXTSI)),
    Pattern::new("TruncIExtUIToExtUI", SHORTER_EXTENSION, |rw, op| extend_less(rw, op, &EXTUI)),
    Pattern::new(
        "TruncIShrSIToTrunciShrUI",
        "Shifts without the sign when its copies are all dropped.",
        shift_unsigned,
    ),
];

pub static TRUNCF_PATTERNS: &[Pattern] = &[
    Pattern::new("TruncFSIToFPToSIToFP", STRAIGHT_TO_FLOAT, |rw, op| round_once(rw, op, &SITOFP)),
    Pattern::new("TruncFUIToFPToUIToFP", STRAIGHT_TO_FLOAT, |rw, op| round_once(rw, op, &UITOFP)),
];

pub static INDEX_CAST_PATTERNS: &[Pattern] = &[
    Pattern::new("IndexCastOfIndexCast", ROUND_TRIP, cancel_round_trip),
    Pattern::new("IndexCastOfExtSI", "Skips a sign extension before the cast.", |rw, op| {
        skip(rw, op, &EXTSI, rw.def(op))
    }),
];

pub static INDEX_CASTUI_PATTERNS: &[Pattern] = &[
    Pattern::new("IndexCastUIOfIndexCastUI", ROUND_TRIP, cancel_round_trip),
    Pattern::new("IndexCastUIOfExtUI", "Skips a zero extension before the cast.", |rw, op| {
        skip(rw, op, &EXTUI, rw.def(op))
    }),
];

pub static BITCAST_PATTERNS: &[Pattern] =
    &[Pattern::new("BitcastOfBitcast", "Merges two bitcasts.", |rw, op| skip(rw, op, &BITCAST, &BITCAST))];

/// What the operand is made from, by an op of that kind.
fn source(ir: &Ir, op: Op, inner: &OpDef) -> Match<Value> {
    input_of(ir, ir.operand(op, 0), inner).ok_or("the operand does not come from the cast that the pattern looks for")
}

fn recast(rw: &mut Rewriter, op: Op, source: Value) -> Option<Folded> {
    rw.set_operand(op, 0, source);
    Some(Folded::InPlace)
}

pub fn fold_cast(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let is_dynamic = rw.result_type(op).is_shaped() && !rw.result_type(op).has_static_shape();
    if is_dynamic { poison_operand(rw, op).map(Folded::from) } else { fold_constants(rw, op) }
}

pub fn fold_extension(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    match source(rw, op, rw.def(op)) {
        Ok(source) => recast(rw, op, source),
        Err(_) => fold_cast(rw, op),
    }
}

/// Skips an exact extension of `source`, if what remains is a truncation or nothing.
fn skip_extension(rw: &mut Rewriter, op: Op, source: Value) -> Option<Folded> {
    let from = rw.ty(source).element();
    let to = rw.result_type(op).element();
    if from.width() > to.width() { recast(rw, op, source) } else { (from == to).then(|| source.into()) }
}

pub fn fold_trunci(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    if let Ok(source) = source(rw, op, &EXTUI).or(source(rw, op, &EXTSI)) {
        return skip_extension(rw, op, source).or_else(|| fold_cast(rw, op));
    }
    let Some(inner) = rw.made_by(rw.operand(op, 0), &TRUNCI) else { return fold_cast(rw, op) };
    let flags = rw.case(op, "overflowFlags");
    let earlier = rw.case(inner, "overflowFlags");
    // What passes nsw and then nuw is small and not negative, so it passes nuw as a whole.
    let founded = flags & if earlier & NSW != 0 { NSW | NUW } else { earlier };
    keep_only(rw, op, if founded & NUW != 0 { flags } else { founded });
    recast(rw, op, rw.operand(inner, 0))
}

/// Under the guard, takes from a truncation the flags that no longer hold.
fn keep_only(rw: &mut Rewriter, trunci: Op, founded: u64) {
    if rw.case(trunci, "overflowFlags") != founded && rw.avoids(&TRUNCATION_FLAGS) {
        rw.set_attr(trunci, "overflowFlags", OVERFLOW.attr(founded));
    }
}

fn fold_if_exact(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let site = Site::of(rw, op);
    let mut loses_infinity = false;
    let folded = fold_constants_by(rw, op, &mut |operands, value| {
        let number = operands.first()?.as_float()?;
        let format = site.format().ok()?;
        if let Some(stray) = number.strayed_into(format) {
            loses_infinity |= number.is_infinite();
            return Some(Scalar::Float(stray));
        }
        let converted = number.convert(format, site.rounding);
        value.filter(|_| !converted.loses_info && converted.status == Status::OK)
    });
    folded.filter(|_| !(loses_infinity && rw.avoids(&LOST_INFINITY)))
}

pub fn fold_extf(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let cancels = |&inner: &Op| {
        rw.operand_type(inner, 0) == rw.result_type(op)
            && rw.case(inner, "fastmath") & rw.case(op, "fastmath") & CONTRACT != 0
    };
    let inner = rw.made_by(rw.operand(op, 0), &TRUNCF).filter(cancels);
    inner.map(|inner| rw.operand(inner, 0).into()).or_else(|| fold_if_exact(rw, op))
}

pub fn fold_truncf(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let Ok(source) = source(rw, op, &EXTF) else { return fold_if_exact(rw, op) };
    let from = rw.ty(source).element().float_format()?;
    let via = rw.operand_type(op, 0).element().float_format()?;
    let is_exact = from.precision() <= via.precision()
        && from.max_exponent() <= via.max_exponent()
        && from.min_exponent() >= via.min_exponent();
    let skipped = if is_exact { skip_extension(rw, op, source) } else { None };
    skipped.or_else(|| fold_if_exact(rw, op))
}

pub fn fold_bitcast(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let value = rw.operand_constant(op, 0)?;
    let ty = rw.result_type(op);
    match value.as_dense() {
        Some(dense) => Some(Attr::dense(dense.ty().with_element(ty.element()), dense.bytes().into()).into()),
        None if ty.is_shaped() => None,
        None => fold_constants(rw, op),
    }
}

/// Replaces the op and the `inner` cast before it by one cast of kind `merged`.
fn skip(rw: &mut Rewriter, op: Op, inner: &OpDef, merged: &'static OpDef) -> Match {
    rw.fuse_locations(op, &[rw.operand(op, 0)]);
    rw.replace_with(op, merged.draft().operand(source(rw, op, inner)?).result(rw.result_type(op)));
    Ok(())
}

fn extend_less(rw: &mut Rewriter, op: Op, extension: &'static OpDef) -> Match {
    let from = rw.ty(source(rw, op, extension)?);
    ensure!(element_width(from) < element_width(rw.result_type(op)), "the result is no wider than what was extended");
    skip(rw, op, extension, extension)
}

fn shift_unsigned(rw: &mut Rewriter, op: Op) -> Match {
    let shift = rw.made_by(rw.operand(op, 0), &SHRSI).ok_or("the operand is not a signed shift")?;
    let (x, amount) = sides(rw, shift);
    let ty = rw.result_type(op);
    let dropped = element_width(rw.ty(x)).checked_sub(element_width(ty));
    let is_dropped = uniform_int(rw, amount).is_some_and(|amount| amount.shift_amount() == dropped);
    ensure!(is_dropped, "the shift is not by as many bits as are dropped");
    rw.fuse_locations(op, &[amount]);
    let amount = rw.value(super::constant(rw.constant(amount).ok_or("the shift is not by a constant")?));
    let shifted = rw.value(SHRUI.draft().operands([x, amount]).attr("isExact", rw.attr(shift, "isExact")));
    let flags = rw.case(op, "overflowFlags");
    let new =
        rw.replace_with(op, TRUNCI.draft().operand(shifted).attr("overflowFlags", OVERFLOW.attr(flags)).result(ty));
    keep_only(rw, new, if flags == NSW { 0 } else { flags });
    Ok(())
}

fn round_once(rw: &mut Rewriter, op: Op, conversion: &'static OpDef) -> Match {
    let bits = element_width(rw.ty(source(rw, op, conversion)?)).saturating_sub((*conversion == SITOFP).into());
    ensure!(rw.attr(op, "roundingmode").is_none(), "it has a rounding mode");
    let formats = [rw.operand_type(op, 0), rw.result_type(op)].map(|ty| ty.element().float_format());
    let [Some(via), Some(to)] = formats else { return Err("the types are not floats") };
    // An integer that the first step rounds is of no concern if it is too large for the result either way.
    let rounds_twice = bits > via.precision() && i64::from(to.max_exponent()) >= i64::from(via.precision());
    let is_allowed = rw.case(op, "fastmath") & CONTRACT != 0;
    ensure!(!rounds_twice || is_allowed || !rw.avoids(&DOUBLE_ROUNDING), "rounding once can give another result");
    skip(rw, op, conversion, conversion)
}

fn cancel_round_trip(rw: &mut Rewriter, op: Op) -> Match {
    let source = source(rw, op, rw.def(op))?;
    let ty = rw.result_type(op);
    ensure!(rw.ty(source) == ty, "the casts do not end at the type they start from");
    let truncates = element_width(rw.operand_type(op, 0)) < element_width(ty);
    ensure!(!truncates || !rw.avoids(&INDEX_CAST_ROUND_TRIP), "the first cast drops bits");
    rw.replace(op, &[source]);
    Ok(())
}
