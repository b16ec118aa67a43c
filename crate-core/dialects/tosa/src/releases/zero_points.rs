//! `quantization_info`, which holds the zero points in MLIR 20 and before, and the rest of their convolutions.

use crease_base::prelude::*;

use super::constants::{extended, holds, insert_constant, literal};
use crate::attrs::{CONV_QUANT, MATMUL_QUANT, PAD_QUANT, UNARY_QUANT};
use crate::conv::{MATMUL, TRANSPOSE_CONV2D, is_fp8};
use crate::shapes::UNSPECIFIED;
use crate::types::{is_int_of, stored_element};
use crate::zero_points::is_zero;

pub const QUANTIZATION_INFO: &str = "quantization_info";

static CONV_RULE: AttrRule = AttrRule::of_class("a #tosa.conv_quant", &CONV_QUANT);
static MATMUL_RULE: AttrRule = AttrRule::of_class("a #tosa.matmul_quant", &MATMUL_QUANT);
static PAD_RULE: AttrRule = AttrRule::of_class("a #tosa.pad_quant", &PAD_QUANT);
static UNARY_RULE: AttrRule = AttrRule::of_class("a #tosa.unary_quant", &UNARY_QUANT);

pub const CONV_INFO: AttrDef = attr(QUANTIZATION_INFO, &CONV_RULE).optional();
pub const MATMUL_INFO: AttrDef = attr(QUANTIZATION_INFO, &MATMUL_RULE).optional();
pub const PAD_INFO: AttrDef = attr(QUANTIZATION_INFO, &PAD_RULE).optional();
pub const UNARY_INFO: AttrDef = attr(QUANTIZATION_INFO, &UNARY_RULE).optional();

/// Those that a `quantization_info` does not give are 0.
pub fn zero_points_in(info: Option<Attr>, class: &AttrClass) -> [i64; 2] {
    let fields = info.and_then(|info| info.params(class)).unwrap_or_default();
    [0, 1].map(|field| fields.get(field).and_then(|number| number.as_i64()).unwrap_or(0))
}

/// A literal of shape `[1]`. `None` if the type cannot hold the number.
pub fn zero_point(element: Type, number: i64) -> Option<Attr> {
    let ty = Type::tensor(&[1], element);
    if number == 0 {
        return Attr::uniform_number(ty, 0);
    }
    let fits = element.is_int() && holds(element.width()?, element.is_unsigned_int(), number);
    fits.then(|| Attr::dense_ints(ty, &[number]))
}

/// How the op's `quantization_info` relates to the last two operands of MLIR 22's op.
struct ZeroPoints {
    class: &'static AttrClass,
    /// The element types of the two tensors that they belong to.
    elements: [Type; 2],
    slots: [&'static str; 2],
}

impl ZeroPoints {
    fn of(c: &Conversion) -> Option<ZeroPoints> {
        let [tensors @ .., first, second] = c.reference.operands else { return None };
        let ty = |slot: &Slot| Some(c.ir.ty(c.operand(slot.name)?));
        let (class, types) = match tensors {
            [input] => (&UNARY_QUANT, [ty(input)?, c.result_type()]),
            [a, b] if c.reference == &MATMUL => (&MATMUL_QUANT, [ty(a)?, ty(b)?]),
            [input, weight, ..] => (&CONV_QUANT, [ty(input)?, ty(weight)?]),
            [] => return None,
        };
        Some(ZeroPoints { class, elements: types.map(stored_element), slots: [first.name, second.name] })
    }

    /// Whether the op is written with `quantization_info`. A convolution of integers must have it.
    fn need_info(&self, numbers: [i64; 2]) -> bool {
        numbers != [0, 0] || std::ptr::eq(self.class, &CONV_QUANT) && !self.elements[0].is_float()
    }
}

pub fn read(c: &mut Conversion) -> Option<()> {
    let zero_points = ZeroPoints::of(c)?;
    let info = c.attr(QUANTIZATION_INFO);
    if info.is_some_and(|info| info.params(zero_points.class).is_none()) {
        return None;
    }
    let numbers = zero_points_in(info, zero_points.class);
    for ((slot, element), number) in zero_points.slots.into_iter().zip(zero_points.elements).zip(numbers) {
        // TOSA 1.0 has no other zero point for wider types.
        if number != 0 && !is_int_of(element, 8) {
            return None;
        }
        let value = insert_constant(c, zero_point(element, number)?)?;
        c.set_operands(slot, &[value]);
    }
    if zero_points.need_info(numbers) {
        c.take_attr(QUANTIZATION_INFO);
    }
    Some(())
}

pub fn write(c: &mut Conversion) -> Option<()> {
    let zero_points = ZeroPoints::of(c)?;
    let numbers = [take_zero_point(c, zero_points.slots[0])?, take_zero_point(c, zero_points.slots[1])?];
    if zero_points.need_info(numbers) || c.attr(QUANTIZATION_INFO).is_some() {
        c.set_attr(QUANTIZATION_INFO, Attr::dialect(zero_points.class, &numbers.map(Attr::i64)));
    }
    Some(())
}

fn take_zero_point(c: &mut Conversion, slot: &str) -> Option<i64> {
    let value = c.take_operand(slot)?;
    let values = literal(c.ir, value)?;
    match values.scalar(0)? {
        number if is_zero(&number) => Some(0),
        Scalar::Int(int) => Some(extended(int.width(), values.ty().element().is_unsigned_int(), int.try_i64()?)),
        Scalar::Float(_) => None,
    }
}

pub fn read_conv(c: &mut Conversion) -> Option<()> {
    if c.attr("acc_type").is_none() {
        let input = stored_element(c.ir.ty(c.operand("input")?));
        c.set_attr("acc_type", Attr::of_type(accumulator(input, c.result_type().element())));
    }
    if c.attr("out_shape") == Some(out_shape(c)) {
        c.take_attr("out_shape");
    }
    read(c)
}

pub fn write_conv(c: &mut Conversion) -> Option<()> {
    if c.reference == &TRANSPOSE_CONV2D && c.attr("out_shape").is_none() {
        c.set_attr("out_shape", out_shape(c));
    }
    write(c)
}

/// MLIR 19 has no `acc_type`, and adds in the type of the result. This is the nearest type that MLIR 22 allows.
fn accumulator(input: Type, result: Type) -> Type {
    let half = Type::float(FloatFormat::F16);
    if input.is_int() {
        Type::int(if is_int_of(input, 16) { 48 } else { 32 })
    } else if input == half && result == half || is_fp8(input) || input.float_format() == Some(FloatFormat::F8E4M3) {
        half
    } else {
        Type::float(FloatFormat::F32)
    }
}

/// The attribute in which a transposed convolution repeats the shape of its result.
fn out_shape(c: &Conversion) -> Attr {
    let sizes = [0, 1, 2, 3].map(|dim| c.result_type().dim(dim));
    Attr::i64s(&sizes.map(|size| if size == DYNAMIC { UNSPECIFIED } else { size }))
}
