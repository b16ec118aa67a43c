//! Conversions between float formats, host doubles and integers.

use super::float::Parts;
use super::float_format::Specials;
use super::rounding::Target;
use super::{Float, FloatFormat, Int, Rounding, Status};

/// The outcome of [`Float::convert`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Converted {
    pub value: Float,
    pub status: Status,
    /// Unlike `status`, this also covers a NaN's payload.
    pub loses_info: bool,
}

impl Float {
    /// Rounds to nearest.
    pub fn from_f64(format: FloatFormat, value: f64) -> Float {
        if format == FloatFormat::F32 && !value.is_nan() {
            return Float::from_bits(format, (value as f32).to_bits().into());
        }
        Float::from_bits(FloatFormat::F64, value.to_bits().into()).in_format(format)
    }

    /// Exact for all formats but `f80` and `f128`, which round to nearest.
    pub fn to_f64(self) -> f64 {
        if self.format() == FloatFormat::F32 && !self.is_nan() {
            return f32::from_bits(self.bits() as u32).into();
        }
        f64::from_bits(self.in_format(FloatFormat::F64).bits() as u64)
    }

    /// Rounds to nearest. A value already in `format` stays as it is, even a signaling NaN.
    pub fn in_format(self, format: FloatFormat) -> Float {
        self.convert(format, Rounding::NearestEven).value
    }

    pub fn convert(self, format: FloatFormat, rounding: Rounding) -> Converted {
        if format == self.format() {
            return Converted { value: self, status: Status::OK, loses_info: false };
        }
        if self.is_nan() {
            return self.convert_nan(format);
        }
        let negative = self.is_negative();
        let (value, status) = if self.is_infinite() {
            (Float::infinity(format, negative), Status::INEXACT.when(!format.has_infinity()))
        } else if self.is_negative_zero() && format.specials() == Specials::NanIsNegativeZero {
            (Float::zero(format, false), Status::INEXACT)
        } else {
            Target { format, rounding, negative }.round(self.parts())
        };
        Converted { value, status, loses_info: status != Status::OK }
    }

    /// Keeps the top of the payload, and makes a signaling NaN quiet.
    fn convert_nan(self, format: FloatFormat) -> Converted {
        let source = self.format();
        let status = Status::INVALID.when(self.is_signaling());
        if !format.has_infinity() {
            let loses_info = source.has_infinity() || !format.has_nan();
            return Converted { value: Float::nan(format, self.is_negative()), status, loses_info };
        }
        if source.specials() == Specials::NanIsNegativeZero {
            return Converted { value: Float::nan(format, false), status, loses_info: false };
        }
        let aligned = (self.magnitude() & (source.leading_bit() - 1)) << (128 - source.precision());
        let payload = aligned >> (128 - format.precision());
        let quiet_bit = if self.is_signaling() { format.quiet_bit() } else { 0 };
        let value = Float::from_magnitude(format, self.is_negative(), format.infinity_bits() | payload | quiet_bit);
        // LLVM takes these two kinds of `f80` NaN for ones that no other format can hold.
        let x87_only = source == FloatFormat::F80 && (self.is_signaling() || self.bits() & source.leading_bit() == 0);
        let loses_payload = source.has_infinity() && aligned << format.precision() != 0;
        Converted { value, status, loses_info: x87_only || loses_payload }
    }

    pub fn from_int(format: FloatFormat, value: &Int, signed: bool, rounding: Rounding) -> (Float, Status) {
        let negative = signed && value.is_negative();
        let magnitude = if negative { value.neg() } else { value.clone() };
        let target = Target { format, rounding, negative };
        match magnitude.try_u64() {
            Some(word) => target.round(Parts { significand: word.into(), exponent: 0 }),
            None => target.round_wide(&magnitude.unsigned(), 0),
        }
    }

    /// Out of range the result saturates, a NaN gives zero, and both are `INVALID`.
    pub fn to_int(self, width: u32, signed: bool, rounding: Rounding) -> (Int, Status) {
        let negative = self.is_negative();
        if self.is_finite() {
            let (Parts { significand, exponent }, status) = self.integral_parts(rounding);
            let length = significand.checked_ilog2().map_or(0, |top| top + 1 + exponent as u32);
            let fits = match (signed, negative) {
                _ if length == 0 => true,
                (true, _) => length < width || negative && length == width && significand.is_power_of_two(),
                (false, _) => !negative && length <= width,
            };
            if fits {
                let magnitude = Int::from_u128(width, significand).shl(exponent as u32);
                return (if negative { magnitude.neg() } else { magnitude }, status);
            }
        }
        let limit = match (signed, negative) {
            _ if self.is_nan() => Int::zero(width),
            (true, true) => Int::signed_min(width),
            (true, false) => Int::signed_max(width),
            (false, true) => Int::zero(width),
            (false, false) => Int::all_ones(width),
        };
        (limit, Status::INVALID)
    }

    pub fn round_to_integral(self, rounding: Rounding) -> (Float, Status) {
        if !self.is_finite() {
            return (self.quieted(), Status::INVALID.when(self.is_signaling()));
        }
        let (parts, status) = self.integral_parts(rounding);
        let target = Target { format: self.format(), rounding, negative: self.is_negative() };
        let (value, _) = target.round(parts);
        (value, status)
    }

    pub fn is_integer(self) -> bool {
        if !self.is_finite() {
            return false;
        }
        let (_, status) = self.integral_parts(Rounding::TowardZero);
        status == Status::OK
    }

    /// Rounds a finite value to a whole number, whose exponent is not negative.
    fn integral_parts(self, rounding: Rounding) -> (Parts, Status) {
        let parts = self.parts();
        if parts.exponent >= 0 {
            return (parts, Status::OK);
        }
        let (significand, inexact) =
            rounding.shift_right(self.is_negative(), parts.significand, parts.exponent.unsigned_abs());
        (Parts { significand, exponent: 0 }, Status::INEXACT.when(inexact))
    }
}
