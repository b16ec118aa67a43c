//! The kernels of the intrinsics on floats that arith and math have no op for.

use crease_base::common::kernel::{Computed, Fault, Kernel, Numbers, Site, float_operands, truth};
use crease_base::common::leeway::{Leeway, approximate};
use crease_base::math;
use crease_base::prelude::*;
use crease_engine::ir::number::{Rounding, Status};

/// A plain run rounds once, as `vector.fma` does, which is lowered to it.
pub static MULTIPLY_ADD: Kernel =
    Kernel::Loose(Leeway::LooseMultiplyAdd, &Kernel::General(|operands, site| run(&math::FMA, operands, site)));

pub static EXP10: Kernel = approximate(&Kernel::General(|operands, site| {
    let [power] = float_operands(operands)?;
    run(&math::POWF, &[Float::from_f64(power.format(), 10.0), power].map(Scalar::Float), site)
}));

pub static LDEXP: Kernel = Kernel::General(|operands, _| {
    let [Scalar::Float(number), Scalar::Int(power)] = operands else { return Err(Fault::Unsupported) };
    // No format has a range that is nearly this wide.
    let far = 1 << 20;
    let power = power.try_i64().unwrap_or(if power.is_negative() { -far } else { far }).clamp(-far, far);
    Ok(Numbers::from_elem(Scalar::Float(number.scalbn(power, Rounding::NearestEven).0), 1))
});

pub static FREXP: Kernel = Kernel::General(|operands, site| {
    let [number] = float_operands(operands)?;
    let exponent = if number.is_finite() && !number.is_zero() { binary_exponent(number) + 1 } else { 0 };
    let fraction = number.scalbn(-exponent, Rounding::NearestEven).0;
    Ok([Scalar::Float(fraction), Scalar::Int(Int::new(site.width()?, exponent))].into())
});

pub static ROUND_TO_INTEGER: Kernel = Kernel::FromFloat(|number, site| to_integer(number, site, Rounding::NearestAway));
pub static RINT_TO_INTEGER: Kernel = Kernel::FromFloat(|number, site| to_integer(number, site, Rounding::NearestEven));

pub static FROM_SIGNED: Kernel =
    Kernel::FromInt(|number, site| Ok(Scalar::Float(Float::from_int(site.format()?, number, true, site.rounding).0)));
pub static FROM_UNSIGNED: Kernel =
    Kernel::FromInt(|number, site| Ok(Scalar::Float(Float::from_int(site.format()?, number, false, site.rounding).0)));

/// The mask has a bit for signaling NaNs, one for quiet ones, and then one for each class from -inf up to +inf.
pub static IS_OF_CLASS: Kernel = Kernel::General(|operands, _| {
    let [Scalar::Float(number), Scalar::Int(mask)] = operands else { return Err(Fault::Unsupported) };
    let classes = [number.is_zero(), number.is_denormal(), number.is_normal(), number.is_infinite()];
    let bit = match classes.iter().position(|&is_of_it| is_of_it) {
        None => u32::from(!number.is_signaling()),
        Some(class) if number.is_negative() => 5 - class as u32,
        Some(class) => 6 + class as u32,
    };
    Ok(Numbers::from_elem(truth(mask.bit(bit)), 1))
});

fn run(def: &OpDef, operands: &[Scalar], site: &Site) -> Computed<Numbers> {
    def.interface::<Kernel>().ok_or(Fault::Unsupported)?.run(operands, site)
}

/// The greatest power of two that is not above the magnitude of a finite number other than zero.
fn binary_exponent(number: Float) -> i64 {
    let quad = FloatFormat::F128;
    let lift = if number.is_denormal() { i64::from(quad.precision()) } else { 0 };
    let normal = number.abs().in_format(quad).scalbn(lift, Rounding::NearestEven).0;
    (normal.bits() >> (quad.precision() - 1)) as i64 - i64::from(quad.max_exponent()) - lift
}

/// LLVM leaves the result open where it does not fit.
fn to_integer(number: Float, site: &Site, rounding: Rounding) -> Computed<Scalar> {
    let (result, status) = number.to_int(site.width()?, true, rounding);
    if status.contains(Status::INVALID) { Err(Fault::Poison) } else { Ok(Scalar::Int(result)) }
}
