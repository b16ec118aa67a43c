//! Pooling.

use crease_base::prelude::*;
use crease_engine::infer::{Components, Dimension, Infer};

use super::attrs::{ACC_TYPE, FOUR_SIZES, NAN_MODE, TWO_SIZES};
use super::checks::{at_least, keeps_element};
use super::inference::with_input_element;
use super::syntax::{OPERATOR, with_bare_enums};
use super::types::{NUMBERS_4D, ZERO_POINT, stored_element};
use super::window::{self, windows};
use super::{absorb_pad, evaluate, zero_points};

static POOL: OpDef = OPERATOR.results(&[one("output", &NUMBERS_4D)]).interfaces(&[&Infer(infer)]);
const KERNEL: AttrDef = attr("kernel", &TWO_SIZES);
const STRIDE: AttrDef = attr("stride", &TWO_SIZES);
const PAD: AttrDef = attr("pad", &FOUR_SIZES);

ops! {
    AVG_POOL2D = POOL.named("tosa.avg_pool2d", "Averages each window of an image.")
        .operands(&[one("input", &NUMBERS_4D), one("input_zp", &ZERO_POINT), one("output_zp", &ZERO_POINT)])
        .attrs(&[KERNEL, STRIDE, PAD, ACC_TYPE])
        .verify(verify_average)
        .extra_checks(&[zero_points::ONLY_BYTES_ARE_OFFSET])
        .semantics(&evaluate::pool::AVERAGE);

    MAX_POOL2D = with_bare_enums(POOL)
        .named("tosa.max_pool2d", "Gives the greatest element of each window of an image.")
        .operands(&[one("input", &NUMBERS_4D)])
        .attrs(&[KERNEL, STRIDE, PAD, NAN_MODE])
        .verify(|ir, op| keeps_element(ir, op, 0).and_then(|()| verify_windows(ir, op)))
        .patterns(&[
            Pattern::new("MaxPool2dIsNoOp", "Drops the pooling of a 1x1 image to a 1x1 image.", drop_single_pixel),
            absorb_pad::INTO_MAX_POOL,
        ])
        .semantics(&evaluate::pool::GREATEST);
}

/// Whether every window reaches past the padding.
pub fn is_padding_within(kernel: &[i64], pad: &[i64]) -> bool {
    pad.chunks(2).zip(kernel).all(|(sides, size)| sides.iter().all(|side| side < size))
}

fn verify_windows(ir: &Ir, op: Op) -> Fallible {
    at_least(ir, op, "kernel", 1)?;
    window::verify_steps(ir, op)?;
    let kernel = ir.ints(op, "kernel");
    let pad = ir.ints(op, "pad");
    let result = ir.result_type(op);
    let fits = is_padding_within(kernel, pad);
    require!(fits, "window-padding", "the padding {} must be less than the kernel {}", listed(pad), listed(kernel));
    windows(ir, op, kernel).iter().filter(|_| result.is_ranked()).try_for_each(|window| window.verify(result))
}

fn verify_average(ir: &Ir, op: Op) -> Fallible {
    verify_windows(ir, op)?;
    let element = stored_element(ir.operand_type(op, 0));
    window::verify_accumulator(ir, op, element, element.is_int().then(Type::i32))?;
    zero_points::belongs_to(ir, op, 1, element)?;
    zero_points::belongs_to(ir, op, 2, ir.result_type(op))
}

fn infer(ir: &Ir, op: Op) -> Fallible<Vec<Components>> {
    let spatial = windows(ir, op, ir.ints(op, "kernel")).into_iter().map(|window| window.dimension(ir, op));
    let dims = [Dimension::of(ir, op, 0, 0)].into_iter().chain(spatial).chain([Dimension::of(ir, op, 0, 3)]);
    with_input_element(ir, op, Components::ranked(dims))
}

fn drop_single_pixel(rw: &mut Rewriter, op: Op) -> Match {
    let is_pixel = |ty: Type| ty.has_static_shape() && ty.dim(1) == 1 && ty.dim(2) == 1;
    ensure!(
        is_pixel(rw.operand_type(op, 0)) && is_pixel(rw.result_type(op)),
        "the input or result is not a static 1x1 image"
    );
    rw.replace(op, &[rw.operand(op, 0)]);
    Ok(())
}
