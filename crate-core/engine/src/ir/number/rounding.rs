//! The one routine that rounds an exact number to any float format.

use num_bigint::BigUint;

use super::float::Parts;
use super::{Float, FloatFormat};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    NearestEven,
    NearestAway,
    TowardZero,
    TowardPositive,
    TowardNegative,
}

bitflags::bitflags! {
    /// The IEEE 754 exceptions that an operation raised.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Status: u8 {
        const INVALID = 1;
        const DIVIDE_BY_ZERO = 2;
        const OVERFLOW = 4;
        const UNDERFLOW = 8;
        const INEXACT = 16;
    }
}

impl Status {
    pub const OK: Status = Status::empty();

    pub(super) fn when(self, raised: bool) -> Status {
        if raised { self } else { Status::OK }
    }
}

impl Rounding {
    /// Whether a number of this sign always moves toward zero.
    fn truncates(self, negative: bool) -> bool {
        self == Rounding::TowardZero
            || self == if negative { Rounding::TowardPositive } else { Rounding::TowardNegative }
    }

    /// Drops the low `count` bits, at least one, of a magnitude below 2^127. Also tells whether any was set.
    pub(super) fn shift_right(self, negative: bool, magnitude: u128, count: u32) -> (u128, bool) {
        let half = 1u128 << (count.min(128) - 1);
        let kept = magnitude.checked_shr(count).unwrap_or(0);
        let dropped = magnitude & (half | (half - 1));
        let away = match self {
            Rounding::NearestEven => dropped > half || dropped == half && kept & 1 == 1,
            Rounding::NearestAway => dropped >= half,
            _ => dropped != 0 && !self.truncates(negative),
        };
        (kept + u128::from(away), dropped != 0)
    }
}

/// Where a result goes.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub format: FloatFormat,
    pub rounding: Rounding,
    pub negative: bool,
}

/// Enough bits that one which stands for all lower ones lies well below the widest format's last place.
const WORKING_BITS: u64 = 120;

impl Target {
    pub fn round(self, Parts { significand, exponent }: Parts) -> (Float, Status) {
        let Target { format, rounding, negative } = self;
        if significand == 0 {
            return (Float::zero(format, negative), Status::OK);
        }
        let mut leading_exponent = (exponent + significand.ilog2() as i32).max(format.min_exponent());
        let excess = leading_exponent - (format.precision() as i32 - 1) - exponent;
        let (mut rounded, inexact) = match excess {
            ..=0 => (significand << -excess, false),
            _ => rounding.shift_right(negative, significand, excess as u32),
        };
        if rounded >> format.precision() != 0 {
            rounded >>= 1;
            leading_exponent += 1;
        }
        if leading_exponent > format.max_exponent() {
            return self.overflow();
        }
        let value = match rounded {
            0 => Float::zero(format, negative),
            _ => Float::from_parts(format, negative, rounded, leading_exponent),
        };
        if value.is_nan() {
            return self.overflow();
        }
        (value, (Status::INEXACT | Status::UNDERFLOW.when(rounded < format.leading_bit())).when(inexact))
    }

    /// Rounds `significand * 2^exponent`.
    pub fn round_wide(self, significand: &BigUint, exponent: i32) -> (Float, Status) {
        let excess = significand.bits().saturating_sub(WORKING_BITS);
        let sticky = significand.trailing_zeros().is_some_and(|zeros| zeros < excess);
        let top = low_u128(&(significand >> excess));
        self.round(Parts { significand: top | u128::from(sticky), exponent: exponent + excess as i32 })
    }

    /// Rounds `numerator / denominator * 2^exponent`. The denominator is not zero.
    pub fn round_ratio(self, numerator: &BigUint, denominator: &BigUint, exponent: i32) -> (Float, Status) {
        let scale = (WORKING_BITS + denominator.bits()).saturating_sub(numerator.bits());
        let numerator = numerator << scale;
        let mut quotient = &numerator / denominator;
        if &quotient * denominator != numerator {
            quotient.set_bit(0, true);
        }
        self.round_wide(&quotient, exponent - scale as i32)
    }

    /// LLVM reports no overflow when the result stays finite.
    fn overflow(self) -> (Float, Status) {
        if self.rounding.truncates(self.negative) || !self.format.has_nan() {
            return (Float::largest(self.format, self.negative), Status::INEXACT);
        }
        (Float::infinity(self.format, self.negative), Status::OVERFLOW | Status::INEXACT)
    }
}

pub(super) fn low_u128(value: &BigUint) -> u128 {
    value.iter_u64_digits().take(2).rev().fold(0, |high, digit| high << 64 | u128::from(digit))
}
