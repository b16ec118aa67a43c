//! Computing elementary functions in machine floats, with the bits that glibc on x86-64 gives where that is cheap.

use super::refined;
use crate::common::kernel::{Computed, Fault};
use crate::prelude::*;

/// A double, for the formats that one holds exactly.
pub fn to_host(x: Float) -> Computed<f64> {
    if x.format().width() <= 64 { Ok(x.to_f64()) } else { Err(Fault::Unsupported) }
}

/// Rounds to the operands' format. A NaN is that of an operand, or else the one of that sign.
pub fn from_host(result: f64, operands: &[Float], is_nan_negative: bool) -> Computed<Scalar> {
    let format = operands.first().ok_or(Fault::Unsupported)?.format();
    Ok(Scalar::Float(match operands.iter().find(|operand| operand.is_nan()) {
        _ if !result.is_nan() => Float::from_f64(format, result),
        Some(&nan) => nan.add(nan),
        None => Float::nan(format, is_nan_negative),
    }))
}

/// For functions where glibc gives about the nearest f32.
/// `rough` computes a double that is good enough to round to a narrower format.
pub fn nearest(x: Float, double: fn(f64) -> f64, rough: fn(f64) -> f64) -> Computed<Scalar> {
    let compute = if x.format() == FloatFormat::F64 { double } else { rough };
    from_host(compute(to_host(x)?), &[x], true)
}

fn compute(x: Float, double: fn(f64) -> f64, single: fn(f32) -> f32) -> Computed<f64> {
    let argument = to_host(x)?;
    Ok(if x.format() == FloatFormat::F32 { single(argument as f32).into() } else { double(argument) })
}

/// For functions where glibc and `libm` share a method for f32, and so its errors.
pub fn native(x: Float, double: fn(f64) -> f64, single: fn(f32) -> f32) -> Computed<Scalar> {
    from_host(compute(x, double, single)?, &[x], true)
}

/// Like [`native`], for the two functions whose NaN is positive.
pub fn arc(x: Float, double: fn(f64) -> f64, single: fn(f32) -> f32) -> Computed<Scalar> {
    from_host(compute(x, double, single)?, &[x], false)
}

/// The functions that glibc builds from others, rounding at each step.
macro_rules! composed {
    ($module:ident, $float:ty, $exp:expr, $expm1:expr, $log:expr, $log10_2:expr) => {
        pub mod $module {
            use super::*;

            pub fn tanh(x: $float) -> $float {
                let magnitude = match x.abs() {
                    large @ 1.0.. => 1.0 - 2.0 / ($expm1(2.0 * large) + 2.0),
                    small => -$expm1(-2.0 * small) / ($expm1(-2.0 * small) + 2.0),
                };
                magnitude.copysign(x)
            }

            pub fn cosh(x: $float) -> $float {
                match x.abs() {
                    small @ ..0.346_573_6 => 1.0 + $expm1(small) * $expm1(small) / (2.0 * (1.0 + $expm1(small))),
                    medium @ ..22.0 => 0.5 * $exp(medium) + 0.5 / $exp(medium),
                    large if $exp(large).is_finite() => 0.5 * $exp(large),
                    huge => 0.5 * $exp(0.5 * huge) * $exp(0.5 * huge),
                }
            }

            pub fn log10(x: $float) -> $float {
                let (high, low): ($float, $float) = $log10_2;
                let power = libm::frexp(x.into()).1;
                let power = if power > 0 { power - 1 } else { power };
                let rest = libm::scalbn(x.into(), -power) as $float;
                let power = power as $float;
                power * low + std::f64::consts::LOG10_E as $float * $log(rest) + power * high
            }
        }
    };
}

fn exp_single(x: f32) -> f32 {
    libm::exp(x.into()) as f32
}

fn log_single(x: f32) -> f32 {
    libm::log(x.into()) as f32
}

composed!(double, f64, refined::exp, libm::expm1, refined::log, (0.301_029_995_663_611_77, 3.694_239_077_158_931e-13));
composed!(single, f32, exp_single, libm::expm1f, log_single, (0.301_029_2, 7.903_415e-7));
