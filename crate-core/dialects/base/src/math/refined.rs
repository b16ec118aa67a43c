//! Doubles that are rounded correctly, or very nearly.
//!
//! mlir-opt folds with its host's C library. For these functions glibc gives the nearest double, while `libm` is one
//! off for up to a tenth of all arguments. So each takes `libm`'s value and corrects it in twice the precision.

use std::f64::consts::{FRAC_PI_2, LN_2};
use std::ops::{Add, Div, Mul, Sub};

/// The sum of a double and a much smaller one.
#[derive(Clone, Copy)]
struct Wide(f64, f64);

const ONE: Wide = Wide(1.0, 0.0);
const WIDE_LN_2: Wide = Wide(LN_2, 2.319_046_813_846_299_6e-17);
const WIDE_HALF_PI: Wide = Wide(FRAC_PI_2, 6.123_233_995_736_766e-17);

fn wide(x: f64) -> Wide {
    Wide(x, 0.0)
}

fn exact_sum(a: f64, b: f64) -> Wide {
    let sum = a + b;
    let from_b = a + b - a;
    Wide(sum, (a - (sum - from_b)) + (b - from_b))
}

impl Add for Wide {
    type Output = Wide;

    fn add(self, other: Wide) -> Wide {
        let sum = exact_sum(self.0, other.0);
        exact_sum(sum.0, sum.1 + self.1 + other.1)
    }
}

impl Sub for Wide {
    type Output = Wide;

    fn sub(self, other: Wide) -> Wide {
        self + Wide(-other.0, -other.1)
    }
}

impl Mul for Wide {
    type Output = Wide;

    fn mul(self, other: Wide) -> Wide {
        let product = self.0 * other.0;
        exact_sum(product, libm::fma(self.0, other.0, -product) + self.0 * other.1 + self.1 * other.0)
    }
}

impl Div for Wide {
    type Output = Wide;

    fn div(self, other: Wide) -> Wide {
        let quotient = self.0 / other.0;
        exact_sum(quotient, (self - other * wide(quotient)).0 / other.0)
    }
}

impl Wide {
    fn exp(self) -> Wide {
        let power = libm::round(self.0 / LN_2);
        let rest = self - WIDE_LN_2 * wide(power);
        let series = (1..=18).rev().fold(ONE, |tail, term| ONE + tail * rest / wide(term.into()));
        series * wide(libm::scalbn(1.0, power as i32))
    }
}

fn wide_log(x: f64) -> Wide {
    let estimate = libm::log(x);
    let error = wide(x) * wide(-estimate).exp() - ONE;
    wide(estimate) + error
}

fn wide_sin_cos(x: f64) -> (Wide, Wide) {
    let quarters = libm::round(x / FRAC_PI_2);
    let rest = wide(x) - WIDE_HALF_PI * wide(quarters);
    let series = |offset: i32| {
        let divisor = |term: i32| wide(((2 * term + offset) * (2 * term + offset - 1)).into());
        (1..=11).rev().fold(ONE, |tail, term| ONE - tail * rest * rest / divisor(term))
    };
    let quarter_turn = |(sin, cos): (Wide, Wide), _| (cos, wide(0.0) - sin);
    (0..quarters as i64 & 3).fold((rest * series(1), series(0)), quarter_turn)
}

/// The correction holds only for ordinary arguments. Elsewhere it strays, and the estimate stands.
fn corrected(estimate: f64, Wide(closer, _): Wide) -> f64 {
    let is_ordinary = (1e-290..1e290).contains(&estimate.abs());
    if is_ordinary && closer.abs().to_bits().abs_diff(estimate.abs().to_bits()) == 1 {
        closer.copysign(estimate)
    } else {
        estimate
    }
}

/// Far from zero, or near a multiple of a right angle, pi has too few digits here.
fn corrected_circular(x: f64, estimate: f64, from_sin_cos: fn((Wide, Wide)) -> Wide) -> f64 {
    let is_safe = x.abs() < 1e5 && (1e-6..1e6).contains(&estimate.abs());
    if is_safe { corrected(estimate, from_sin_cos(wide_sin_cos(x))) } else { estimate }
}

/// One step of Newton's method on an angle. `step` gets its sine and cosine.
fn corrected_angle(estimate: f64, step: &dyn Fn(Wide, Wide) -> Wide) -> f64 {
    let (sin, cos) = wide_sin_cos(estimate);
    corrected(estimate, wide(estimate) + step(sin, cos))
}

pub fn exp(x: f64) -> f64 {
    corrected(libm::exp(x), wide(x).exp())
}

pub fn log(x: f64) -> f64 {
    corrected(libm::log(x), wide_log(x))
}

pub fn log2(x: f64) -> f64 {
    corrected(libm::log2(x), wide_log(x) / WIDE_LN_2)
}

pub fn pow(x: f64, y: f64) -> f64 {
    corrected(libm::pow(x, y), (wide_log(x.abs()) * wide(y)).exp())
}

pub fn sin(x: f64) -> f64 {
    corrected_circular(x, libm::sin(x), |(sin, _)| sin)
}

pub fn cos(x: f64) -> f64 {
    corrected_circular(x, libm::cos(x), |(_, cos)| cos)
}

pub fn tan(x: f64) -> f64 {
    corrected_circular(x, libm::tan(x), |(sin, cos)| sin / cos)
}

pub fn asin(x: f64) -> f64 {
    corrected_angle(libm::asin(x), &|sin, cos| (wide(x) - sin) / cos)
}

pub fn acos(x: f64) -> f64 {
    corrected_angle(libm::acos(x), &|sin, cos| (cos - wide(x)) / sin)
}

pub fn atan2(y: f64, x: f64) -> f64 {
    corrected_angle(libm::atan2(y, x), &|sin, cos| (wide(y) * cos - wide(x) * sin) / (wide(x) * cos + wide(y) * sin))
}

pub fn atan(x: f64) -> f64 {
    atan2(x, 1.0)
}
