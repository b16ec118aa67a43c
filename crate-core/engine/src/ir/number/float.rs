//! Float values: storage, special values, classification and order.

use std::cmp::Ordering;
use std::fmt;

use super::float_format::Specials;
use super::{FloatFormat, Int};

/// A value of one of MLIR's float types. `==` and hashing go by bits; [`Float::compare`] goes by value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Float {
    format: FloatFormat,
    bits: u128,
}

/// A finite magnitude, `significand * 2^exponent`.
#[derive(Clone, Copy)]
pub(super) struct Parts {
    pub significand: u128,
    pub exponent: i32,
}

impl Float {
    /// Drops bits past the format's width, and gives `f80`'s redundant encodings their canonical form.
    pub fn from_bits(format: FloatFormat, bits: u128) -> Float {
        let mut bits = bits & (u128::MAX >> (128 - format.width()));
        if format == FloatFormat::F80 {
            match (bits & format.exponent_mask() != 0, bits & format.leading_bit() != 0) {
                (true, false) => bits |= format.exponent_mask(),
                (false, true) => bits |= 1 << format.fraction_width(),
                _ => {}
            }
        }
        Float { format, bits }
    }

    pub fn from_int_bits(format: FloatFormat, bits: &Int) -> Float {
        Float::from_bits(format, bits.to_u128())
    }

    /// A format without a zero gives its smallest value.
    pub fn zero(format: FloatFormat, negative: bool) -> Float {
        let signed = format.has_zero() && format.specials() != Specials::NanIsNegativeZero;
        Float::from_magnitude(format, negative && signed, 0)
    }

    pub fn one(format: FloatFormat) -> Float {
        Float::from_parts(format, false, format.leading_bit(), 0)
    }

    /// A format without infinities gives [`Float::nan`].
    pub fn infinity(format: FloatFormat, negative: bool) -> Float {
        if !format.has_infinity() {
            return Float::nan(format, negative);
        }
        Float::from_magnitude(format, negative, format.infinity_bits())
    }

    /// The quiet NaN with no payload. A format without NaNs gives zero.
    pub fn nan(format: FloatFormat, negative: bool) -> Float {
        match format.specials() {
            Specials::Ieee => Float::from_magnitude(format, negative, format.infinity_bits() | format.quiet_bit()),
            Specials::NanIsAllOnes => Float::from_magnitude(format, negative, format.sign_bit() - 1),
            Specials::NanIsNegativeZero => Float::from_magnitude(format, true, 0),
            Specials::None => Float::zero(format, negative),
        }
    }

    /// What LLVM makes of an infinity or a plain NaN in a format that has neither, such as `f4E2M1FN`. It is a zero
    /// that MLIR prints in hex and tells from the ordinary zero. Here, bits above the format's width mark such a stray
    /// value.
    pub fn strayed_into(self, format: FloatFormat) -> Option<Float> {
        let negative = self.is_negative();
        let is_special = self.is_infinite() || self.format.has_infinity() && self == Float::nan(self.format, negative);
        if !is_special || format.has_nan() {
            return None;
        }
        let mark = 1 << (126 + u32::from(self.is_nan()));
        Some(Float { format, bits: Float::zero(format, negative).bits | mark })
    }

    pub(super) fn is_stray(self) -> bool {
        !self.format.has_nan() && self.bits >> self.format.width() != 0
    }

    pub fn largest(format: FloatFormat, negative: bool) -> Float {
        let top = Float::from_parts(format, negative, 2 * format.leading_bit() - 1, format.max_exponent());
        // Where all ones stand for NaN, the largest value is one step lower.
        Float { format, bits: top.bits - u128::from(top.is_nan()) }
    }

    /// The non-zero value nearest to zero.
    pub fn smallest(format: FloatFormat, negative: bool) -> Float {
        Float::from_parts(format, negative, 1, format.min_exponent())
    }

    pub fn smallest_normal(format: FloatFormat, negative: bool) -> Float {
        Float::from_parts(format, negative, format.leading_bit(), format.min_exponent())
    }

    pub fn format(self) -> FloatFormat {
        self.format
    }

    pub fn bits(self) -> u128 {
        self.magnitude() | if self.format.has_sign() { self.bits & self.format.sign_bit() } else { 0 }
    }

    pub fn int_bits(self) -> Int {
        Int::from_u128(self.format.width(), self.bits())
    }

    /// Whether the sign bit is set, also on zeros and NaNs.
    pub fn is_negative(self) -> bool {
        self.bits & self.format.sign_bit() != 0
    }

    pub fn is_nan(self) -> bool {
        let format = self.format;
        match format.specials() {
            Specials::Ieee => self.bits & format.exponent_mask() == format.exponent_mask() && !self.is_infinite(),
            Specials::NanIsAllOnes => self.magnitude() == format.sign_bit() - 1,
            Specials::NanIsNegativeZero => self.bits == format.sign_bit(),
            Specials::None => false,
        }
    }

    pub fn is_signaling(self) -> bool {
        self.format.has_infinity() && self.is_nan() && self.bits & self.format.quiet_bit() == 0
    }

    pub fn is_infinite(self) -> bool {
        self.format.has_infinity() && self.magnitude() == self.format.infinity_bits()
    }

    pub fn is_finite(self) -> bool {
        !self.is_nan() && !self.is_infinite()
    }

    pub fn is_zero(self) -> bool {
        self.magnitude() == 0 && self.format.has_zero() && !self.is_nan()
    }

    pub fn is_positive_zero(self) -> bool {
        self.is_zero() && !self.is_negative()
    }

    pub fn is_negative_zero(self) -> bool {
        self.is_zero() && self.is_negative()
    }

    pub fn is_one(self) -> bool {
        self == Float::one(self.format)
    }

    pub fn is_normal(self) -> bool {
        self.is_finite() && self.parts().significand >= self.format.leading_bit()
    }

    pub fn is_denormal(self) -> bool {
        self.is_finite() && !self.is_zero() && !self.is_normal()
    }

    #[expect(clippy::should_implement_trait, reason = "dialects name it as a kernel, with no trait in scope")]
    pub fn neg(self) -> Float {
        if self.format.specials() == Specials::NanIsNegativeZero && self.magnitude() == 0 {
            return self;
        }
        Float { format: self.format, bits: self.bits ^ self.format.sign_bit() }
    }

    pub fn abs(self) -> Float {
        self.with_sign(false)
    }

    pub fn copysign(self, sign: Float) -> Float {
        self.with_sign(sign.is_negative())
    }

    /// `None` if either is a NaN. The two zeros are equal.
    pub fn compare(self, other: Float) -> Option<Ordering> {
        let key = |value: Float| {
            if value.is_nan() {
                return None;
            }
            // Without a zero, the least magnitude and its negation must still differ.
            let magnitude = value.magnitude() as i128 + i128::from(!value.format.has_zero());
            Some(if value.is_negative() { -magnitude } else { magnitude })
        };
        Some(key(self)?.cmp(&key(other.in_format(self.format))?))
    }

    /// A NaN wins, and -0 is less than +0.
    pub fn minimum(self, other: Float) -> Float {
        self.extreme(other, Ordering::Less, Float::is_nan)
    }

    pub fn maximum(self, other: Float) -> Float {
        self.extreme(other, Ordering::Greater, Float::is_nan)
    }

    /// A quiet NaN loses, a signaling one wins, and -0 is less than +0.
    pub fn minnum(self, other: Float) -> Float {
        self.extreme(other, Ordering::Less, Float::is_signaling)
    }

    pub fn maxnum(self, other: Float) -> Float {
        self.extreme(other, Ordering::Greater, Float::is_signaling)
    }

    fn extreme(self, other: Float, wanted: Ordering, nan_wins: fn(Float) -> bool) -> Float {
        let other = other.in_format(self.format);
        if let Some(nan) = [self, other].into_iter().find(|&value| nan_wins(value)) {
            return nan.quieted();
        }
        let take_other = match other.compare(self) {
            Some(order) => order.then(self.is_negative().cmp(&other.is_negative())) == wanted,
            None => self.is_nan(),
        };
        if take_other { other } else { self }
    }

    pub(super) fn with_sign(self, negative: bool) -> Float {
        if self.is_negative() == negative { self } else { self.neg() }
    }

    pub(super) fn quieted(self) -> Float {
        let quiet_bit = if self.is_signaling() { self.format.quiet_bit() } else { 0 };
        Float { format: self.format, bits: self.bits | quiet_bit }
    }

    pub(super) fn magnitude(self) -> u128 {
        self.bits & (self.format.sign_bit() - 1)
    }

    pub(super) fn from_magnitude(format: FloatFormat, negative: bool, magnitude: u128) -> Float {
        Float { format, bits: magnitude | if negative { format.sign_bit() } else { 0 } }
    }

    /// Encodes a significand that fits the precision. `leading_exponent` is the weight of the format's leading bit.
    pub(super) fn from_parts(format: FloatFormat, negative: bool, significand: u128, leading_exponent: i32) -> Float {
        let normal = significand >= format.leading_bit();
        let field = if normal { leading_exponent - format.min_exponent() + format.first_normal_field() } else { 0 };
        let magnitude = (field as u128) << format.fraction_width() | significand & format.fraction_mask();
        Float::from_magnitude(format, negative, magnitude)
    }

    /// Meaningful for finite values only.
    pub(super) fn parts(self) -> Parts {
        let format = self.format;
        let steps = (self.magnitude() >> format.fraction_width()) as i32 - format.first_normal_field();
        Parts {
            significand: self.bits & format.fraction_mask() | if steps >= 0 { format.leading_bit() } else { 0 },
            exponent: format.min_exponent() + steps.max(0) - (format.precision() as i32 - 1),
        }
    }
}

impl fmt::Debug for Float {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut literal = String::new();
        self.write_literal(&mut literal);
        write!(formatter, "{literal} : {}", self.format.name())
    }
}
