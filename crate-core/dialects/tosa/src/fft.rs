//! Fourier transforms.

use crease_base::prelude::*;
use crease_engine::infer::{Components, Infer};

use super::attrs::LOCAL_BOUND;
use super::checks::{results_fit_inference, same_shape};
use super::evaluate;
use super::inference::with_input_element;
use super::syntax::OPERATOR;
use super::types::NUMBERS_3D;

static TRANSFORM: OpDef = OPERATOR
    .results(&[one("output_real", &NUMBERS_3D), one("output_imag", &NUMBERS_3D)])
    .result_names(&["output_real", "output_imag"])
    .traits(Traits::SAME_ELEMENT_TYPE)
    .semantics(&evaluate::fft::TRANSFORM);

ops! {
    FFT2D = TRANSFORM.named("tosa.fft2d", "Gives the 2-D Fourier transform of complex matrices, or its inverse.")
        .operands(&[one("input_real", &NUMBERS_3D), one("input_imag", &NUMBERS_3D)])
        .attrs(&[attr("inverse", &BOOL_ATTR), LOCAL_BOUND])
        .traits(Traits::SAME_SHAPE)
        .verify(verify_input)
        .interfaces(&[&Infer(|ir, op| both_parts(ir, op, [0, 1].map(|part| Components::shaped_like(ir, op, part))))]);

    RFFT2D = TRANSFORM
        .named("tosa.rfft2d", "Gives the non-redundant half of the 2-D Fourier transform of real matrices.")
        .operands(&[one("input_real", &NUMBERS_3D)])
        .attrs(&[LOCAL_BOUND])
        .verify(verify_real)
        .interfaces(&[&Infer(infer_real)]);
}

fn both_parts(ir: &Ir, op: Op, [real, imaginary]: [Components; 2]) -> Fallible<Vec<Components>> {
    Ok([with_input_element(ir, op, real)?, with_input_element(ir, op, imaginary)?].concat())
}

fn verify_input(ir: &Ir, op: Op) -> Fallible {
    let input = ir.operand_type(op, 0);
    require!(input.element().is_float(), "element-type", "a Fourier transform takes floats, not {input}");
    if ir.operand_types(op).iter().all(|ty| ty.is_ranked()) {
        are_powers_of_two([input.dim(1), input.dim(2)])?;
    }
    Ok(())
}

pub fn are_powers_of_two(sizes: [i64; 2]) -> Fallible {
    let fit = sizes.iter().all(|&size| size == DYNAMIC || size.count_ones() == 1);
    require!(fit, "fft-size", "the height and the width must be powers of two, but are {}", shape::describe(&sizes));
    Ok(())
}

fn verify_real(ir: &Ir, op: Op) -> Fallible {
    verify_input(ir, op)?;
    same_shape(ir.result_type(op), ir.ty(ir.result_at(op, 1)))?;
    results_fit_inference(ir, op)
}

fn infer_real(ir: &Ir, op: Op) -> Fallible<Vec<Components>> {
    let half = Components::shaped_like(ir, op, 0).with_dims(|dims| {
        if let Some(width) = dims.last_mut() {
            *width = width.derive("it is half of {}, plus 1", |width| Some(width / 2 + 1));
        }
    });
    both_parts(ir, op, [half.clone(), half])
}
