//! Convolutions and the matrix product.

use crease_base::prelude::*;
use crease_base::quant;
use crease_engine::infer::{Components, Dimension, Infer};
use crease_engine::ir::number::FloatFormat::{BF16, F8E4M3, F8E4M3FN, F8E5M2, F16, F32};

use super::attrs::{ACC_TYPE, FOUR_SIZES, LOCAL_BOUND, SIX_SIZES, THREE_SIZES, TWO_SIZES};
use super::checks::{at_least, first_known};
use super::inference::{int_accumulator, with_specified_element};
use super::syntax::OPERATOR;
use super::types::{NUMBERS_1D, NUMBERS_3D, NUMBERS_4D, NUMBERS_5D, ZERO_POINT, is_int_of, stored_element};
use super::window::{self, entry, known, windows};
use super::{absorb_pad, evaluate, zero_points};

const fn operands(image: &'static Constraint) -> [Slot; 5] {
    let zero_points = [one("input_zp", &ZERO_POINT), one("weight_zp", &ZERO_POINT)];
    [one("input", image), one("weight", image), one("bias", &NUMBERS_1D), zero_points[0], zero_points[1]]
}

static CONVOLUTION: OpDef = OPERATOR
    .operands(&operands(&NUMBERS_4D))
    .results(&[one("output", &NUMBERS_4D)])
    .attrs(&[attr("pad", &FOUR_SIZES), attr("stride", &TWO_SIZES), attr("dilation", &TWO_SIZES), ACC_TYPE, LOCAL_BOUND])
    .verify(verify)
    .extra_checks(&[zero_points::ONLY_BYTES_ARE_OFFSET])
    .interfaces(&[&Infer(infer)])
    .semantics(&evaluate::products::CONVOLUTION);

ops! {
    CONV2D = CONVOLUTION.named("tosa.conv2d", "Convolves an image with filters, and adds a bias.")
        .patterns(&[absorb_pad::INTO_CONV]);

    DEPTHWISE_CONV2D = CONVOLUTION.named("tosa.depthwise_conv2d", "Convolves each channel of an image by itself.")
        .patterns(&[absorb_pad::INTO_DEPTHWISE_CONV]);

    CONV3D = CONVOLUTION.named("tosa.conv3d", "Convolves a volume with filters, and adds a bias.")
        .operands(&operands(&NUMBERS_5D))
        .results(&[one("output", &NUMBERS_5D)])
        .attrs(&[
            attr("pad", &SIX_SIZES),
            attr("stride", &THREE_SIZES),
            attr("dilation", &THREE_SIZES),
            ACC_TYPE,
            LOCAL_BOUND,
        ]);

    TRANSPOSE_CONV2D = CONVOLUTION.named("tosa.transpose_conv2d", "Spreads each pixel over a window of a larger image.")
        .attrs(&[attr("out_pad", &FOUR_SIZES), attr("stride", &TWO_SIZES), ACC_TYPE, LOCAL_BOUND])
        .verify(verify_transposed);

    MATMUL = OPERATOR.named("tosa.matmul", "Multiplies batches of matrices.")
        .operands(&[one("a", &NUMBERS_3D), one("b", &NUMBERS_3D), one("a_zp", &ZERO_POINT), one("b_zp", &ZERO_POINT)])
        .results(&[one("output", &NUMBERS_3D)])
        .verify(verify_matmul)
        .extra_checks(&[zero_points::ONLY_BYTES_ARE_OFFSET])
        .interfaces(&[&Infer(infer_matmul)])
        .semantics(&evaluate::products::MATRIX_PRODUCT);
}

pub fn is_convolution(ir: &Ir, op: Op) -> bool {
    ir.def(op).is_inherent("acc_type") && OPS.contains(&ir.def(op))
}

/// The spatial sizes of the weights.
fn kernel(ir: &Ir, op: Op) -> Vec<i64> {
    let first = usize::from(!ir.is(op, &DEPTHWISE_CONV2D));
    (0..ir.ints(op, "stride").len()).map(|axis| ir.operand_type(op, 1).dim(first + axis)).collect()
}

pub fn is_fp8(ty: Type) -> bool {
    matches!(ty.float_format(), Some(F8E5M2 | F8E4M3FN))
}

fn verify_elements(ir: &Ir, op: Op) -> Fallible {
    let [input, weight, bias] = [0, 1, 2].map(|operand| stored_element(ir.operand_type(op, operand)));
    let result = stored_element(ir.result_type(op));
    let bias_fits = bias == result || !bias.is_float() || !result.is_float();
    require!(bias_fits, "element-type", "'bias' holds {bias}, but the result holds {result}");
    let weight_fits =
        if is_fp8(input) || is_fp8(weight) { input == weight } else { input.is_float() == weight.is_float() };
    require!(weight_fits, "element-type", "an input of {input} cannot be convolved with weights of {weight}");
    zero_points::belongs_to(ir, op, 3, input)?;
    zero_points::belongs_to(ir, op, 4, weight)?;
    let accumulator = match input.float_format() {
        Some(F8E5M2 | F8E4M3) => Some(Type::float(F16)),
        _ => [8, 16]
            .into_iter()
            .find(|&width| is_int_of(input, width))
            .and_then(|width| int_accumulator(Type::int(width))),
    };
    window::verify_accumulator(ir, op, input, accumulator)
}

fn verify_bias(ir: &Ir, op: Op) -> Fallible {
    let found = ir.operand_type(op, 2).dim(0);
    let channels = ir.result_type(op).shape().last().copied().unwrap_or(DYNAMIC);
    bias_fits(found, channels)
}

pub fn bias_fits(found: i64, channels: i64) -> Fallible {
    let fits = found == 1 || shape::sizes_are_compatible(found, channels);
    require!(
        fits,
        "bias-size",
        "'bias' must have 1 element or one for each of the {channels} channels, but has {found}"
    );
    Ok(())
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    verify_elements(ir, op)?;
    window::verify_steps(ir, op)?;
    at_least(ir, op, "dilation", 1)?;
    let result = ir.result_type(op);
    windows(ir, op, &kernel(ir, op))
        .iter()
        .filter(|_| result.is_ranked())
        .try_for_each(|window| window.verify(result))?;
    verify_bias(ir, op)
}

/// The size of the result of a transposed convolution along one axis.
pub fn spread(ir: &Ir, op: Op, axis: usize, input: i64, kernel: i64) -> Option<i128> {
    let padding = entry(ir, op, "out_pad", 2 * axis)? + entry(ir, op, "out_pad", 2 * axis + 1)?;
    Some((known(input)? - 1) * entry(ir, op, "stride", axis)? + padding + known(kernel)?)
}

fn declared_spread(ir: &Ir, op: Op, axis: usize) -> Option<i128> {
    let [input, kernel] = [0, 1].map(|operand| ir.operand_type(op, operand).dim(axis + 1));
    spread(ir, op, axis, input, kernel)
}

fn verify_transposed(ir: &Ir, op: Op) -> Fallible {
    verify_elements(ir, op)?;
    at_least(ir, op, "stride", 1)?;
    for (axis, (sides, size)) in ir.ints(op, "out_pad").chunks(2).zip(kernel(ir, op)).enumerate() {
        let fits = size == DYNAMIC || sides.iter().all(|&side| side > -size);
        require!(
            fits,
            "window-padding",
            "'out_pad' must cut off less than the kernel's {size}, but has {}",
            listed(sides)
        );
        let dim = axis + 1;
        let is_weight_ranked = ir.operand_type(op, 1).is_ranked();
        if let (Some(_), Some(declared)) = (known(ir.operand_type(op, 0).dim(dim)), known(ir.result_type(op).dim(dim)))
        {
            let size = declared_spread(ir, op, axis);
            let fits = size == Some(declared) || !is_weight_ranked;
            let size = || size.map_or("?".into(), |size| size.to_string());
            require!(fits, "result-shape", "dimension {dim} of the result must be {}, but is {declared}", size());
        }
    }
    verify_bias(ir, op)
}

fn output_channels(ir: &Ir, op: Op) -> Dimension {
    let from_weights = if ir.is(op, &DEPTHWISE_CONV2D) {
        let multiplier = Dimension::of(ir, op, 1, 3).known();
        let how = "it is {} times the last dimension of 'weight'";
        first_known(ir, op, &[(0, 3), (1, 2)]).derive(how, |channels| channels.checked_mul(multiplier?))
    } else {
        Dimension::of(ir, op, 1, 0)
    };
    // A bias of one element serves any number of channels.
    Some(Dimension::of(ir, op, 2, 0)).filter(|bias| bias.size != 1).into_iter().fold(from_weights, Dimension::or)
}

fn infer(ir: &Ir, op: Op) -> Fallible<Vec<Components>> {
    let mut dims = vec![Dimension::of(ir, op, 0, 0)];
    if ir.is(op, &TRANSPOSE_CONV2D) {
        let how = "it is {} spread by the stride and the kernel";
        dims.extend((0..2).map(|axis| {
            Dimension::of(ir, op, 0, axis + 1).derive(how, |_| declared_spread(ir, op, axis)?.try_into().ok())
        }));
    } else {
        dims.extend(windows(ir, op, &kernel(ir, op)).iter().map(|window| window.dimension(ir, op)));
    }
    dims.push(output_channels(ir, op));
    let input = ir.operand_type(op, 0).element();
    let element = match input.float_format() {
        Some(F16 | BF16 | F32) => Some(input),
        _ if is_fp8(input) => Some(Type::float(F16)),
        _ => int_accumulator(input),
    };
    with_specified_element(Components::ranked(dims), element)
}

fn verify_matmul(ir: &Ir, op: Op) -> Fallible {
    let [a, b] = [0, 1].map(|operand| ir.operand_type(op, operand).element());
    let quantized_width = |ty: Type| stored_element(ty).width().filter(|_| quant::is_per_tensor(ty));
    let agree = quantized_width(a) == quantized_width(b);
    require!(agree, "element-type", "{a} and {b} must both be quantized, to one width, or neither");
    zero_points::belongs_to(ir, op, 2, a)?;
    zero_points::belongs_to(ir, op, 3, b)
}

fn infer_matmul(ir: &Ir, op: Op) -> Fallible<Vec<Components>> {
    let dims = [first_known(ir, op, &[(0, 0), (1, 0)]), Dimension::of(ir, op, 0, 1), Dimension::of(ir, op, 1, 2)];
    let input = ir.operand_type(op, 0).element();
    let element =
        if matches!(input.float_format(), Some(BF16 | F32)) { Some(Type::float(F32)) } else { int_accumulator(input) };
    with_specified_element(Components::ranked(dims), element)
}
