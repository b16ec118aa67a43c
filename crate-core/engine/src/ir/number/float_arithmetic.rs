//! Arithmetic on [`Float`]: compute the exact result, then round it once.
//!
//! Rules also run on invalid IR, so operands may differ in format. They then take the left operand's.

use num_bigint::{BigInt, BigUint, Sign};

use super::float::Parts;
use super::rounding::Target;
use super::{Float, Rounding, Status};

type Outcome = (Float, Status);

/// How the quotient behind a remainder is rounded.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Quotient {
    Truncated,
    Nearest,
}

/// Operations that round to nearest and report no status.
#[expect(clippy::should_implement_trait, reason = "dialects name these as kernels, with no trait in scope")]
impl Float {
    pub fn add(self, other: Float) -> Float {
        self.nearest(other, |a, b| a + b, Float::add_rounded)
    }

    pub fn sub(self, other: Float) -> Float {
        self.nearest(other, |a, b| a - b, Float::sub_rounded)
    }

    pub fn mul(self, other: Float) -> Float {
        self.nearest(other, |a, b| a * b, Float::mul_rounded)
    }

    pub fn div(self, other: Float) -> Float {
        self.nearest(other, |a, b| a / b, Float::div_rounded)
    }

    /// `self * factor + addend`, rounded once.
    pub fn fma(self, factor: Float, addend: Float) -> Float {
        let (value, _) = self.fma_rounded(factor, addend, Rounding::NearestEven);
        value
    }

    /// A double has over twice the precision of each narrower format, so rounding through it changes nothing.
    /// Hosts disagree on NaNs, so those take the exact path.
    #[inline]
    fn nearest(self, other: Float, host: fn(f64, f64) -> f64, exact: fn(Float, Float, Rounding) -> Outcome) -> Float {
        let format = self.format();
        if format.width() <= 64 && format == other.format() && self.is_finite() && other.is_finite() {
            let result = host(self.to_f64(), other.to_f64());
            if result.is_finite() {
                return Float::from_f64(format, result);
            }
        }
        let (value, _) = exact(self, other, Rounding::NearestEven);
        value
    }
}

/// Operations that report their status.
impl Float {
    pub fn add_rounded(self, other: Float, rounding: Rounding) -> Outcome {
        self.binary(other, |a, b| match (a.is_infinite(), b.is_infinite()) {
            (true, true) if a != b => a.invalid(),
            (true, _) => (a, Status::OK),
            (_, true) => (b, Status::OK),
            _ => a.round_sum(Exact::of(a), Exact::of(b), rounding),
        })
    }

    pub fn sub_rounded(self, other: Float, rounding: Rounding) -> Outcome {
        self.binary(other, |a, b| a.add_rounded(b.neg(), rounding))
    }

    pub fn mul_rounded(self, other: Float, rounding: Rounding) -> Outcome {
        self.binary(other, |a, b| {
            let target = a.product_target(b, rounding);
            if a.is_finite() && b.is_finite() {
                let product = Exact::product(a, b);
                target.round_wide(&product.significand, product.exponent)
            } else if a.is_zero() || b.is_zero() {
                a.invalid()
            } else {
                (Float::infinity(target.format, target.negative), Status::OK)
            }
        })
    }

    pub fn div_rounded(self, other: Float, rounding: Rounding) -> Outcome {
        self.binary(other, |a, b| {
            let target = a.product_target(b, rounding);
            if a.is_infinite() && b.is_infinite() || a.is_zero() && b.is_zero() {
                a.invalid()
            } else if a.is_infinite() || b.is_zero() {
                (Float::infinity(target.format, target.negative), Status::DIVIDE_BY_ZERO.when(a.is_finite()))
            } else if b.is_infinite() {
                (Float::zero(target.format, target.negative), Status::OK)
            } else {
                let a = Exact::of(a);
                let b = Exact::of(b);
                target.round_ratio(&a.significand, &b.significand, a.exponent - b.exponent)
            }
        })
    }

    pub fn fma_rounded(self, factor: Float, addend: Float, rounding: Rounding) -> Outcome {
        let factor = factor.in_format(self.format());
        let addend = addend.in_format(self.format());
        if !self.is_finite() || !factor.is_finite() {
            return match self.mul_rounded(factor, rounding) {
                (product, Status::OK) => product.add_rounded(addend, rounding),
                invalid => invalid,
            };
        }
        if !addend.is_finite() {
            return self.add_rounded(addend, rounding);
        }
        self.round_sum(Exact::product(self, factor), Exact::of(addend), rounding)
    }

    /// C's `fmod`: what is left by the quotient rounded toward zero.
    pub fn fmod(self, other: Float) -> Outcome {
        self.remainder_of(other, Quotient::Truncated)
    }

    /// IEEE 754's remainder: what is left by the quotient rounded to nearest.
    pub fn remainder(self, other: Float) -> Outcome {
        self.remainder_of(other, Quotient::Nearest)
    }

    /// `self * 2^power`.
    pub fn scalbn(self, power: i64, rounding: Rounding) -> Outcome {
        if !self.is_finite() {
            return (self.quieted(), Status::INVALID.when(self.is_signaling()));
        }
        // Any power past this one overflows or underflows every format.
        const LIMIT: i64 = 1 << 16;
        let Parts { significand, exponent } = self.parts();
        let scaled = Parts { significand, exponent: exponent + power.clamp(-LIMIT, LIMIT) as i32 };
        Target { format: self.format(), rounding, negative: self.is_negative() }.round(scaled)
    }

    fn remainder_of(self, other: Float, quotient: Quotient) -> Outcome {
        self.binary(other, |a, b| {
            if a.is_infinite() || b.is_zero() {
                return a.invalid();
            }
            if b.is_infinite() {
                return (a, Status::OK);
            }
            let (dividend, divisor, exponent) = Exact::of(a).align(Exact::of(b));
            let mut target = Target { format: a.format(), rounding: Rounding::NearestEven, negative: a.is_negative() };
            let mut rest = &dividend % &divisor;
            if quotient == Quotient::Nearest {
                let short = &divisor - &rest;
                if short < rest || short == rest && (dividend / divisor).bit(0) {
                    rest = short;
                    target.negative = !target.negative;
                }
            }
            target.round_wide(&rest, exponent)
        })
    }

    /// The first NaN among the operands is the result. Otherwise `compute` gives it.
    fn binary(self, other: Float, compute: impl FnOnce(Float, Float) -> Outcome) -> Outcome {
        let other = other.in_format(self.format());
        match [self, other].into_iter().find(|value| value.is_nan()) {
            Some(nan) => (nan.quieted(), Status::INVALID.when(self.is_signaling() || other.is_signaling())),
            None => compute(self, other),
        }
    }

    fn invalid(self) -> Outcome {
        (Float::nan(self.format(), false), Status::INVALID)
    }

    fn product_target(self, other: Float, rounding: Rounding) -> Target {
        Target { format: self.format(), rounding, negative: self.is_negative() != other.is_negative() }
    }

    /// Rounds `a + b` to the format of `self`.
    fn round_sum(self, a: Exact, b: Exact, rounding: Rounding) -> Outcome {
        let a_sign = a.sign;
        let b_sign = b.sign;
        let (a, b, exponent) = a.align(b);
        let sum = BigInt::from_biguint(a_sign, a) + BigInt::from_biguint(b_sign, b);
        let negative = match sum.sign() {
            Sign::NoSign if a_sign == b_sign => a_sign == Sign::Minus,
            Sign::NoSign => rounding == Rounding::TowardNegative,
            sign => sign == Sign::Minus,
        };
        Target { format: self.format(), rounding, negative }.round_wide(sum.magnitude(), exponent)
    }
}

/// A finite number of any precision. Zero has a sign too.
struct Exact {
    sign: Sign,
    significand: BigUint,
    exponent: i32,
}

impl Exact {
    fn of(value: Float) -> Exact {
        let Parts { significand, exponent } = value.parts();
        Exact {
            sign: if value.is_negative() { Sign::Minus } else { Sign::Plus },
            significand: significand.into(),
            exponent,
        }
    }

    fn product(a: Float, b: Float) -> Exact {
        let a = Exact::of(a);
        let b = Exact::of(b);
        Exact { sign: a.sign * b.sign, significand: a.significand * b.significand, exponent: a.exponent + b.exponent }
    }

    /// Both significands over one exponent.
    fn align(self, other: Exact) -> (BigUint, BigUint, i32) {
        let exponent = self.exponent.min(other.exponent);
        let scale = |value: Exact| value.significand << value.exponent.abs_diff(exponent);
        (scale(self), scale(other), exponent)
    }
}
