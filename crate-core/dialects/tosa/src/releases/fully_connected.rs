//! `tosa.fully_connected`, which TOSA 1.0 has dropped.

use crease_base::prelude::*;

use super::zero_points::{CONV_INFO, QUANTIZATION_INFO};
use crate::evaluate;
use crate::syntax::OPERATOR;
use crate::types::{NUMBERS_1D, NUMBERS_2D};

pub static FULLY_CONNECTED: OpDef = OPERATOR
    .named("tosa.fully_connected", "Multiplies each row of the input with each row of the weights, and adds a bias.")
    .operands(&[one("input", &NUMBERS_2D), one("weight", &NUMBERS_2D), one("bias", &NUMBERS_1D)])
    .results(&[one("output", &NUMBERS_2D)])
    .attrs(&[CONV_INFO])
    .verify(verify)
    .semantics(&evaluate::fully_connected::FULLY_CONNECTED);

fn verify(ir: &Ir, op: Op) -> Fallible {
    let input = ir.operand_type(op, 0).element();
    let weight = ir.operand_type(op, 1).element();
    require!(
        input.is_float() == weight.is_float(),
        "element-type",
        "an input of {input} cannot have weights of {weight}"
    );
    let has_info = ir.attr(op, QUANTIZATION_INFO).is_some();
    require!(
        has_info != input.is_float(),
        "zero-point",
        "'{QUANTIZATION_INFO}' must be given for integers, and only for them"
    );
    Ok(())
}
