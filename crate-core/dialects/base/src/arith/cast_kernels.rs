//! What the conversions mean.

use crease_engine::ir::number::{Rounding, Status};
use smallvec::smallvec;

use super::kernels::unless_poison;
use super::{NSW, NUW};
use crate::common::formula::Formula;
use crate::common::kernel::{Computed, Fault, Kernel, Numbers, Site, float_operands};
use crate::prelude::*;

pub fn truncate(a: &Int, site: &Site) -> Computed<Scalar> {
    let result = a.trunc(site.width()?);
    let loses = |flag: u64| site.overflow & flag != 0 && result.resize(a.width(), flag == NSW) != *a;
    unless_poison(Scalar::Int(result.clone()), loses(NSW) || loses(NUW))
}

pub fn convert(a: Float, site: &Site) -> Computed<Scalar> {
    let format = site.format()?;
    let saturates = a.is_infinite() && !format.has_nan();
    let result =
        if saturates { Float::largest(format, a.is_negative()) } else { a.convert(format, site.rounding).value };
    unless_poison(Scalar::Float(result), a.is_nan() && !format.has_nan())
}

pub fn to_float(a: &Int, site: &Site, signed: bool) -> Computed<Scalar> {
    Ok(Scalar::Float(Float::from_int(site.format()?, a, signed, Rounding::NearestEven).0))
}

pub fn to_int(a: Float, site: &Site, signed: bool) -> Computed<Scalar> {
    let (result, status) = a.to_int(site.width()?, signed, Rounding::TowardZero);
    unless_poison(Scalar::Int(result), status.contains(Status::INVALID))
}

/// Of a scale, only the exponent counts.
fn power_of_two(scale: Float, format: FloatFormat) -> Float {
    scale.abs().convert(FloatFormat::F8E8M0FNU, Rounding::TowardZero).value.in_format(format)
}

pub fn scale_up(operands: &[Scalar], site: &Site) -> Computed<Numbers> {
    let [a, scale] = float_operands(operands)?;
    let format = site.format()?;
    Ok(smallvec![Scalar::Float(a.in_format(format).mul(power_of_two(scale, format)))])
}

pub fn scale_down(operands: &[Scalar], site: &Site) -> Computed<Numbers> {
    let [a, scale] = float_operands(operands)?;
    Ok(smallvec![convert(a.div(power_of_two(scale, a.format())), site)?])
}

/// The same bits as another type. Of a complex number, the real part has the low ones.
pub static REINTERPRET: Kernel = Kernel::General(|operands, site| {
    let bits_of = |number: &Scalar| match number {
        Scalar::Int(bits) => bits.clone(),
        Scalar::Float(number) => number.int_bits(),
    };
    let join = |low: Int, high: Int| {
        let width = low.width().saturating_add(high.width()).min(Int::MAX_WIDTH);
        low.zext(width).or(&high.zext(width).shl(low.width()))
    };
    let bits = operands.iter().map(bits_of).reduce(join).ok_or(Fault::Unsupported)?;
    let (part, count) = site.result.complex_part().map_or((site.result, 1), |part| (part, 2));
    let width = part.width().ok_or(Fault::Unsupported)?;
    let read = |bits: Int| match part.float_format() {
        Some(format) => Scalar::Float(Float::from_int_bits(format, &bits)),
        None => Scalar::Int(bits),
    };
    Ok((0..count).map(|index| read(bits.lshr(index * width).trunc(width))).collect())
})
.with_terms(Formula::Unary(|_, bits| bits));
