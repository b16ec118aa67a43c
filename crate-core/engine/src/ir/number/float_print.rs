//! Prints floats as MLIR does.
//!
//! Its digits are neither the shortest nor always the nearest: LLVM cuts off most of the surplus ones before it rounds.

use std::fmt::Write;

use num_bigint::BigUint;

use super::float::Parts;
use super::rounding::{Target, low_u128};
use super::{Float, FloatFormat, Rounding};

/// Significant digits of the short form, which pads them with one more zero.
const SHORT_DIGITS: u32 = 6;
/// The long form switches to an exponent when it would need more zeros than this.
const MAX_PADDING: i32 = 3;
/// LLVM estimates log2(10) by a fraction: so many bits hold so many decimal digits. Where it cuts digits off depends
/// on these very numbers.
const BITS: u32 = 196;
const DIGITS: u32 = 59;

impl Float {
    /// Writes the value of a float attribute, and returns whether that took hexadecimal.
    pub fn write_literal(self, out: &mut String) -> bool {
        let start = out.len();
        if self.is_finite() && !self.is_stray() {
            out.push_str(if self.is_negative() { "-" } else { "" });
            if self.write_decimal_magnitude(out) {
                return false;
            }
            out.truncate(start);
        }
        let _ = write!(out, "0x{:X}", self.bits());
        true
    }

    /// MLIR prints six digits if they read back as the same value, and else all that the format needs. This fails on
    /// whole numbers whose long form has no point, as they would read back as integers: `123456789.0` is printed in
    /// hex.
    fn write_decimal_magnitude(self, out: &mut String) -> bool {
        let short = Decimal::new(self.parts(), SHORT_DIGITS);
        if short.read_back(self.format()) == self.abs() {
            let exponent = short.write_significand(SHORT_DIGITS as usize, out);
            let _ = write!(out, "e{exponent:+03}");
            return true;
        }
        let precision = 2 + self.format().precision() * DIGITS / BITS;
        Decimal::new(self.parts(), precision).write_long(precision, out)
    }
}

/// `digits * 10^exponent`, with no trailing zeros.
struct Decimal {
    digits: u128,
    exponent: i32,
}

impl Decimal {
    fn new(parts: Parts, precision: u32) -> Decimal {
        if parts.significand == 0 {
            return Decimal { digits: 0, exponent: 0 };
        }
        let Decimal { mut digits, mut exponent } = Decimal::leading_digits(parts, precision);
        let surplus = (digits.ilog10() + 1).saturating_sub(precision);
        if surplus > 0 {
            digits = (digits / 10u128.pow(surplus - 1) + 5) / 10;
            exponent += surplus as i32;
        }
        while digits % 10 == 0 {
            digits /= 10;
            exponent += 1;
        }
        Decimal { digits, exponent }
    }

    /// The exact decimal expansion, cut off at `precision` digits or a few more.
    fn leading_digits(parts: Parts, precision: u32) -> Decimal {
        let zeros = parts.significand.trailing_zeros();
        let odd = parts.significand >> zeros;
        let power = parts.exponent + zeros as i32;
        // A negative power of two is the positive power of five over that of ten.
        let base: u128 = if power < 0 { 5 } else { 2 };
        let needed_bits = (precision * BITS).div_ceil(DIGITS);
        let surplus = |bits: u32| bits.saturating_sub(needed_bits) * DIGITS / BITS;
        let (digits, cut) = match base.checked_pow(power.unsigned_abs()).and_then(|scale| scale.checked_mul(odd)) {
            Some(all) => {
                let cut = surplus(all.ilog2() + 1);
                (all / 10u128.pow(cut), cut)
            }
            None => {
                let all = big_power(base, power.unsigned_abs()) * BigUint::from(odd);
                let cut = surplus(all.bits() as u32);
                (low_u128(&((all >> cut) / big_power(5, cut))), cut)
            }
        };
        Decimal { digits, exponent: power.min(0) + cut as i32 }
    }

    /// The nearest value of `format`, for a number of at most [`SHORT_DIGITS`] digits.
    fn read_back(&self, format: FloatFormat) -> Float {
        let power = self.exponent.unsigned_abs();
        // Both operands are exact doubles, so the host rounds once. Rounding that again is harmless when the
        // operands also fit the narrower format.
        let exact_powers = match format {
            FloatFormat::F32 => 10,
            FloatFormat::F64 => 22,
            _ => 0,
        };
        if power < exact_powers {
            let digits = self.digits as f64;
            let scale = 10u128.pow(power) as f64;
            return Float::from_f64(format, if self.exponent < 0 { digits / scale } else { digits * scale });
        }
        let target = Target { format, rounding: Rounding::NearestEven, negative: false };
        let digits = BigUint::from(self.digits);
        let fives = big_power(5, power);
        let (value, _) = if self.exponent < 0 {
            target.round_ratio(&digits, &fives, self.exponent)
        } else {
            target.round_wide(&(digits * fives), self.exponent)
        };
        value
    }

    fn length(&self) -> i32 {
        self.digits.checked_ilog10().map_or(1, |top| top as i32 + 1)
    }

    /// Writes `d.ddd` with at least `places` digits after the point, and returns the exponent that goes with it.
    fn write_significand(&self, places: usize, out: &mut String) -> i32 {
        let start = out.len();
        let _ = write!(out, "{:0<1$}", self.digits, places + 1);
        out.insert(start + 1, '.');
        self.exponent + self.length() - 1
    }

    /// Writes nothing, and fails, if the form would have no point.
    fn write_long(&self, precision: u32, out: &mut String) -> bool {
        let whole_digits = self.length() + self.exponent;
        let scientific = match self.exponent {
            0.. => self.exponent > MAX_PADDING || whole_digits > precision as i32,
            _ => 1 - whole_digits > MAX_PADDING,
        };
        if scientific {
            let exponent = self.write_significand(1, out);
            let _ = write!(out, "E{exponent:+}");
        } else if self.exponent < 0 {
            let places = self.exponent.unsigned_abs() as usize;
            let _ = write!(out, "{:01$}", self.digits, places + 1);
            out.insert(out.len() - places, '.');
        }
        scientific || self.exponent < 0
    }
}

fn big_power(base: u128, power: u32) -> BigUint {
    BigUint::from(base).pow(power)
}
