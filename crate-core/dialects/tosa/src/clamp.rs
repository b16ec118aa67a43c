//! `tosa.clamp`.

use std::cmp::Ordering;

use crease_base::prelude::*;
use crease_base::quant;

use super::attrs::{IGNORE, NAN_MODE, NAN_MODES, NUMBER_ATTR, PROPAGATE};
use super::defects::{BYPASS_CONFLICT, CLAMP_NOT_NOOP, CLAMP_PER_AXIS, LOW_64_BITS, UNRANKED_FOLD};
use super::elementwise::ACTIVATION;
use super::inference::LIKE_INPUT;
use super::syntax::with_bare_enums;
use super::types::stored_element;
use super::{evaluate, kernels};

ops! {
    CLAMP = with_bare_enums(ACTIVATION).named("tosa.clamp", "Limits each element to a range.")
        .attrs(&[attr("min_val", &NUMBER_ATTR), attr("max_val", &NUMBER_ATTR), NAN_MODE])
        .verify(verify)
        .extra_checks(&[ExtraCheck::Fatal(&CLAMP_PER_AXIS, has_one_scale)])
        .patterns(&[
            Pattern::new("ClampIsNoOp", "Drops a clamp to the whole range of its type.", drop_full_range),
            Pattern::new("ClampClampOptimization", "Merges two clamps whose ranges overlap.", merge),
        ])
        .interfaces(&[&LIKE_INPUT, &kernels::CLAMP])
        .semantics(&evaluate::elementwise::UNARY);
}

fn bounds(ir: &Ir, op: Op) -> Match<(Attr, Attr)> {
    ir.attr(op, "min_val").zip(ir.attr(op, "max_val")).ok_or("a bound is missing")
}

/// `None` for NaNs and for unlike types.
fn order(a: Attr, b: Attr) -> Option<Ordering> {
    kernels::order(&a.as_scalar()?, &b.as_scalar()?, a.ty()?).ok()?
}

fn is_less(a: Attr, b: Attr) -> bool {
    order(a, b) == Some(Ordering::Less)
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let (Ok((min, max)), element) = (bounds(ir, op), stored_element(ir.operand_type(op, 0))) else { return Ok(()) };
    let is_typed = min.ty() == Some(element) && max.ty() == Some(element);
    require!(is_typed, "clamp-type", "both bounds must be {element}, but they are {min} and {max}");
    let is_range = order(min, max).is_some_and(Ordering::is_le);
    require!(
        is_range,
        "clamp-range",
        "'min_val' must be a number no greater than 'max_val', but they are {min} and {max}"
    );
    Ok(())
}

fn has_one_scale(ir: &Ir, op: Op) -> Fallible {
    let element = ir.operand_type(op, 0).element();
    let holds = quant::storage_type(element).is_none() || quant::is_per_tensor(element);
    require!(holds, "clamp-type", "MLIR's verifier takes {element} for a float, as it has no single scale");
    Ok(())
}

fn drop_full_range(rw: &mut Rewriter, op: Op) -> Match {
    let (min, max) = bounds(rw, op)?;
    let ty = rw.operand_type(op, 0);
    if !ty.is_ranked() {
        return Err(rw.crash(&UNRANKED_FOLD, "it takes the input to be ranked"));
    }
    ensure!(ty.element().width().is_some(), "the elements are quantized");
    let (looks_full, is_full) = match (min.as_scalar(), max.as_scalar()) {
        (Some(Scalar::Float(min)), Some(Scalar::Float(max))) => {
            let is_unbounded = min.is_infinite() && min.is_negative() && max.is_infinite() && !max.is_negative();
            (is_unbounded, rw.case(op, NAN_MODE.name) == PROPAGATE)
        }
        (Some(Scalar::Int(min)), Some(Scalar::Int(max))) => {
            let width = min.width();
            let is_signed = kernels::is_signed(ty.element());
            let (least, greatest) = match is_signed {
                true => (Int::signed_min(width), Int::signed_max(width)),
                false => (Int::zero(width), Int::all_ones(width)),
            };
            // MLIR compares the low 64 bits, as signed numbers.
            let low = |value: &Int| value.resize(64, is_signed).to_i64();
            (low(&min) <= low(&least) && low(&max) >= low(&greatest), min == least && max == greatest)
        }
        _ => (false, false),
    };
    ensure!(looks_full, "the range leaves out some values of the type");
    ensure!(is_full || !rw.avoids(&CLAMP_NOT_NOOP), "the clamp changes some values");
    rw.replace(op, &[rw.operand(op, 0)]);
    Ok(())
}

fn low_64_bits(bound: Attr) -> Attr {
    let Some((value, ty)) = bound.as_int().zip(bound.ty()).filter(|(value, _)| value.width() > 64) else {
        return bound;
    };
    Attr::big_int(ty, value.trunc(64).resize(value.width(), kernels::is_signed(ty)))
}

fn merge(rw: &mut Rewriter, op: Op) -> Match {
    let inner = rw.made_by(rw.operand(op, 0), &CLAMP).ok_or("the input is not a clamp")?;
    let [mode, inner_mode] = [op, inner].map(|clamp| rw.case(clamp, NAN_MODE.name));
    ensure!((mode, inner_mode) != (IGNORE, PROPAGATE), "only the outer clamp ignores NaNs");
    let (min, max) = bounds(rw, op)?;
    let (inner_min, inner_max) = bounds(rw, inner)?;
    let whole = [min, max, inner_min, inner_max];
    let cut = whole.map(low_64_bits);
    let [min, max, inner_min, inner_max] = if cut != whole && rw.avoids(&LOW_64_BITS) { whole } else { cut };
    ensure!(is_less(min, inner_max) && is_less(inner_min, max), "the ranges do not overlap");
    let draft = CLAMP.draft().operand(rw.operand(inner, 0)).result(rw.result_type(op));
    let draft = draft
        .attr("min_val", if is_less(min, inner_min) { inner_min } else { min })
        .attr("max_val", if is_less(inner_max, max) { inner_max } else { max })
        .attr(NAN_MODE.name, NAN_MODES.attr(inner_mode));
    rw.may_break(&BYPASS_CONFLICT);
    rw.replace_with(op, draft);
    Ok(())
}
