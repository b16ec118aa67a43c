//! Ops that change the element type.

use crease_base::common::evaluate::shapes_agree;
use crease_base::common::kernel::Site;
use crease_base::prelude::*;
use crease_engine::infer::{Components, Infer};
use crease_engine::ir::number::Rounding;

use super::attrs::ROUNDING_MODE;
use super::checks::operand_name;
use super::defects::BOOL_CAST;
use super::elementwise_folds::{compute, filled, splat};
use super::syntax::{OPERATOR, with_bare_enums};
use super::types::{
    I8_LIKE, INT_LIKE, MULTIPLIERS, NUMBERS, SHIFTS, ZERO_POINT, is_builtin_number, is_int_of, stored_element,
};
use super::{evaluate, kernels, zero_points};

ops! {
    CAST = OPERATOR.named("tosa.cast", "Converts each element to another type.")
        .operands(&[one("input", &NUMBERS)])
        .traits(Traits::SAME_SHAPE)
        .fold("Drops a cast to the same type, and converts a splat constant.", fold_cast)
        .interfaces(&[
            &Infer(|ir, op| Ok(vec![converted(ir, op)])),
            &kernels::CAST,
            &evaluate::elementwise::NAN_TO_INTEGER,
        ])
        .semantics(&evaluate::elementwise::UNARY);

    RESCALE = with_bare_enums(OPERATOR).named("tosa.rescale", "Moves integers to another scale and zero point.")
        .operands(&[
            one("input", &NUMBERS),
            one("multiplier", &MULTIPLIERS),
            one("shift", &SHIFTS),
            one("input_zp", &ZERO_POINT),
            one("output_zp", &ZERO_POINT),
        ])
        .attrs(&[
            attr("scale32", &BOOL_ATTR),
            ROUNDING_MODE,
            attr("per_channel", &BOOL_ATTR),
            attr("input_unsigned", &BOOL_ATTR),
            attr("output_unsigned", &BOOL_ATTR),
        ])
        .verify(verify_rescale)
        .extra_checks(&[ExtraCheck::NonLocal(verify_constant_zero_points)])
        .interfaces(&[&Infer(infer_rescale)])
        .semantics(&evaluate::rescale::RESCALING);

    APPLY_SCALE = with_bare_enums(OPERATOR)
        .named("tosa.apply_scale", "Multiplies integers, then shifts right and rounds.")
        .operands(&[one("value", &INT_LIKE), one("multiplier", &INT_LIKE), one("shift", &I8_LIKE)])
        .results(&[one("output", &INT_LIKE)])
        .attrs(&[ROUNDING_MODE])
        .traits(Traits::ELEMENTWISE)
        .semantics(&Semantics::new(evaluate::rescale::apply_scale).precondition(shapes_agree));
}

/// The shape of the input, with an element type that only the declared result can tell.
pub fn converted(ir: &Ir, op: Op) -> Components {
    Components::shaped_like(ir, op, 0).with_element(None, "the declared result chooses what to convert to")
}

fn fold_cast(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    if rw.operand_type(op, 0) == rw.result_type(op) {
        return Some(rw.operand(op, 0).into());
    }
    let site = Some(Site::of(rw, op)).filter(|site| is_builtin_number(site.operand))?;
    let right = compute(rw, op, 1, &site)?;
    // Between floats and truth values, MLIR takes an i1 for a signed number.
    let signed = match (splat(rw, op, 0)?, site.result.float_format()) {
        (Scalar::Float(x), None) if site.result.is_i(1) => Scalar::Int(x.to_int(1, true, Rounding::NearestEven).0),
        (Scalar::Int(x), Some(format)) if site.operand.is_i(1) => {
            Scalar::Float(Float::from_int(format, &x, true, Rounding::NearestEven).0)
        }
        _ => right.clone(),
    };
    let number = if signed != right && rw.avoids(&BOOL_CAST) { right } else { signed };
    filled(rw, op, number)
}

fn verify_rescale(ir: &Ir, op: Op) -> Fallible {
    let input = ir.operand_type(op, 0);
    for (tensor, operand) in [(input, 3), (ir.result_type(op), 4)] {
        let element = stored_element(tensor);
        let zero_point = ir.operand_type(op, operand).element();
        require!(element.is_int(), "element-type", "only integers can be rescaled, not {tensor}");
        let name = operand_name(ir, op, operand);
        let fits = zero_point.is_int() && zero_point.width() == element.width();
        require!(fits, "zero-point-type", "'{name}' must hold an integer as wide as {element}, but holds {zero_point}");
    }
    let scale32 = ir.flag(op, "scale32");
    let multiplier = ir.operand_type(op, 1).element();
    let width = if scale32 { 32 } else { 16 };
    require!(multiplier.is_i(width), "multiplier-type", "with scale32 = {scale32}, 'multiplier' must hold i{width}");
    let Some(shape) = input.ranked_shape() else { return Ok(()) };
    let channels = if ir.flag(op, "per_channel") { shape.last() } else { Some(&1) };
    let &channels = channels.ok_or_else(|| problem!("rank", "per_channel needs an input of rank 1 or more"))?;
    for operand in [1, 2] {
        let name = operand_name(ir, op, operand);
        let found = ir.operand_type(op, operand);
        let fits = [DYNAMIC, channels].contains(&found.dim(0));
        require!(fits, "operand-sizes", "'{name}' must have shape {}, but is {found}", shape::describe(&[channels]));
    }
    Ok(())
}

fn verify_constant_zero_points(ir: &Ir, op: Op) -> Fallible {
    for (operand, is_unsigned) in [(3, "input_unsigned"), (4, "output_unsigned")] {
        if ir.flag(op, is_unsigned) && is_int_of(ir.operand_type(op, operand).element(), 16) {
            let value = zero_points::first_element(ir, op, operand).and_then(|value| Some(value.as_int()?.to_u64()));
            let name = operand_name(ir, op, operand);
            require!(
                matches!(value, None | Some(0 | 32768)),
                "zero-point",
                "an unsigned 16-bit '{name}' must be 0 or 32768"
            );
        } else {
            zero_points::is_zero_unless_byte(ir, op, operand)?;
        }
    }
    Ok(())
}

fn infer_rescale(ir: &Ir, op: Op) -> Fallible<Vec<Components>> {
    let shape = Components::shaped_like(ir, op, 0);
    Ok(vec![match is_builtin_number(ir.operand_type(op, 0).element()) {
        true => shape.with_element(ir.operand_type(op, 4).element(), "it is that of 'output_zp'"),
        false => shape.with_element(None, "the scale of a quantized result is not among the operands"),
    }])
}
