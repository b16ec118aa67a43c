//! What the complex ops mean. Sums and products round at each step; the rest is computed in doubles.

use std::cmp::Ordering;

use smallvec::smallvec;

use crate::common::kernel::{Computed, Fault, Numbers, Site, float_operands};
use crate::math::{from_host, to_host};
use crate::prelude::*;

#[derive(Clone, Copy)]
pub struct Complex(f64, f64);

const ONE: Complex = Complex(1.0, 0.0);

impl Complex {
    pub fn abs(self) -> f64 {
        libm::hypot(self.0, self.1)
    }

    pub fn angle(self) -> f64 {
        libm::atan2(self.1, self.0)
    }

    fn polar(length: f64, angle: f64) -> Complex {
        Complex(length * libm::cos(angle), if angle == 0.0 { angle } else { length * libm::sin(angle) })
    }

    fn plus(self, other: Complex) -> Complex {
        Complex(self.0 + other.0, self.1 + other.1)
    }

    fn times(self, other: Complex) -> Complex {
        Complex(self.0 * other.0 - self.1 * other.1, self.1 * other.0 + self.0 * other.1)
    }

    fn times_i(self) -> Complex {
        Complex(-self.1, self.0)
    }

    fn over_i(self) -> Complex {
        Complex(self.1, -self.0)
    }

    /// Divides through by the divisor's larger part, so that no square overflows.
    pub fn over(self, divisor: Complex) -> Complex {
        let Complex(a, b) = self;
        let Complex(c, d) = divisor;
        if c == 0.0 && d == 0.0 {
            return Complex(a / c, b / c);
        }
        if c.abs() < d.abs() {
            return self.over_i().over(divisor.over_i());
        }
        let ratio = if c.is_infinite() && d.is_infinite() { d.signum() * c.signum() } else { d / c };
        Complex((a + b * ratio) / (c + d * ratio), (b - a * ratio) / (c + d * ratio))
    }

    pub fn exp(self) -> Complex {
        Complex::polar(libm::exp(self.0), self.1)
    }

    pub fn expm1(self) -> Complex {
        let half_sine = libm::sin(self.1 / 2.0);
        Complex(libm::expm1(self.0) * libm::cos(self.1) - 2.0 * half_sine * half_sine, self.exp().1)
    }

    pub fn log(self) -> Complex {
        Complex(libm::log(self.abs()), self.angle())
    }

    pub fn log1p(self) -> Complex {
        let Complex(a, b) = self;
        let plain = Complex(self.0 + 1.0, self.1).log();
        if self.abs() < 0.5 { Complex(libm::log1p(a * (2.0 + a) + b * b) / 2.0, plain.1) } else { plain }
    }

    pub fn sqrt(self) -> Complex {
        let larger = libm::sqrt(self.abs() / 2.0 + self.0.abs() / 2.0);
        let smaller = match self.1.abs() {
            0.0 => 0.0,
            f64::INFINITY => f64::INFINITY,
            imaginary => imaginary / (2.0 * larger),
        };
        if self.0 < 0.0 { Complex(smaller, larger.copysign(self.1)) } else { Complex(larger, smaller.copysign(self.1)) }
    }

    pub fn rsqrt(self) -> Complex {
        ONE.over(self.sqrt())
    }

    pub fn pow(self, power: Complex) -> Complex {
        match self.abs() {
            _ if power.abs() == 0.0 => ONE,
            0.0 if power.0 > 0.0 => Complex(0.0, 0.0),
            _ => self.log().times(power).exp(),
        }
    }

    pub fn sign(self) -> Complex {
        if self.abs() == 0.0 { self } else { Complex(self.0 / self.abs(), self.1 / self.abs()) }
    }

    pub fn sin(self) -> Complex {
        Complex(libm::sin(self.0) * libm::cosh(self.1), libm::cos(self.0) * libm::sinh(self.1))
    }

    pub fn cos(self) -> Complex {
        Complex(libm::cos(self.0) * libm::cosh(self.1), -libm::sin(self.0) * libm::sinh(self.1))
    }

    pub fn tanh(self) -> Complex {
        let hyperbolic = libm::tanh(self.0);
        let circular = libm::tan(self.1);
        Complex(hyperbolic, circular).over(Complex(1.0, hyperbolic * circular))
    }

    pub fn tan(self) -> Complex {
        self.times_i().tanh().over_i()
    }

    pub fn atan2(self, x: Complex) -> Complex {
        x.plus(self.times_i()).over(x.times(x).plus(self.times(self)).sqrt()).log().over_i()
    }
}

fn read(operands: &[Scalar]) -> Computed<(Complex, [Float; 2])> {
    let [real, imaginary] = float_operands(operands)?;
    Ok((Complex(to_host(real)?, to_host(imaginary)?), [real, imaginary]))
}

fn write(result: Complex, like: &[Float]) -> Computed<Numbers> {
    Ok(smallvec![from_host(result.0, like, false)?, from_host(result.1, like, false)?])
}

pub fn real_function(operands: &[Scalar], compute: fn(Complex) -> f64) -> Computed<Numbers> {
    let (z, parts) = read(operands)?;
    Ok(smallvec![from_host(compute(z), &parts, false)?])
}

pub fn function(operands: &[Scalar], compute: fn(Complex) -> Complex) -> Computed<Numbers> {
    let (z, parts) = read(operands)?;
    write(compute(z), &parts)
}

pub fn binary_function(operands: &[Scalar], compute: fn(Complex, Complex) -> Complex) -> Computed<Numbers> {
    let (lhs, rhs) = operands.split_at(operands.len() / 2);
    let (z, parts) = read(lhs)?;
    let (w, _) = read(rhs)?;
    write(compute(z, w), &parts)
}

pub fn whole_power(operands: &[Scalar], _: &Site) -> Computed<Numbers> {
    let [base @ .., Scalar::Int(power)] = operands else { return Err(Fault::Unsupported) };
    let (z, parts) = read(base)?;
    let power = power.try_i64().ok_or(Fault::Unsupported)?;
    let result = (0..u64::BITS - power.unsigned_abs().leading_zeros()).rev().fold(ONE, |result, bit| {
        if power.unsigned_abs() >> bit & 1 == 1 { result.times(result).times(z) } else { result.times(result) }
    });
    write(if power < 0 { ONE.over(result) } else { result }, &parts)
}

/// For the ops that need only float arithmetic on the parts.
pub fn by_parts<const N: usize>(operands: &[Scalar], compute: fn([Float; N]) -> [Float; 2]) -> Computed<Numbers> {
    Ok(compute(float_operands(operands)?).map(Scalar::Float).into())
}

pub fn are_equal(operands: &[Scalar]) -> Computed<bool> {
    let [a, b, c, d] = float_operands(operands)?;
    Ok(a.compare(c) == Some(Ordering::Equal) && b.compare(d) == Some(Ordering::Equal))
}
