//! Fixed-width integers: storage, conversion and inspection.

use std::borrow::Cow;
use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};

/// A bit pattern of a fixed width. Like MLIR's integers it has no sign; each operation chooses one.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Int {
    width: u32,
    bits: Bits,
}

/// The width alone picks the variant, and bits past the width are zero, so equal values compare equal.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Bits {
    Word(u64),
    Wide(Box<BigUint>),
}

fn word_mask(width: u32) -> u64 {
    if width >= 64 { u64::MAX } else { (1 << width) - 1 }
}

impl Int {
    /// The widest integer type that MLIR accepts.
    pub const MAX_WIDTH: u32 = (1 << 24) - 1;

    /// Sign-extends or truncates `value` to `width`.
    pub fn new(width: u32, value: i64) -> Int {
        if width <= 64 { Int::from_u64(width, value as u64) } else { Int::from_signed(width, value.into()) }
    }

    /// Zero-extends or truncates `value` to `width`.
    pub fn from_u64(width: u32, value: u64) -> Int {
        let bits = if width <= 64 { Bits::Word(value & word_mask(width)) } else { Bits::Wide(Box::new(value.into())) };
        Int { width, bits }
    }

    pub fn from_u128(width: u32, value: u128) -> Int {
        if width <= 64 { Int::from_u64(width, value as u64) } else { Int::from_unsigned(width, value.into()) }
    }

    pub fn from_bool(value: bool) -> Int {
        Int::from_u64(1, value.into())
    }

    pub fn zero(width: u32) -> Int {
        Int::from_u64(width, 0)
    }

    pub fn one(width: u32) -> Int {
        Int::from_u64(width, 1)
    }

    /// Minus one, which is also the unsigned maximum.
    pub fn all_ones(width: u32) -> Int {
        Int::new(width, -1)
    }

    pub fn signed_min(width: u32) -> Int {
        Int::one_bit(width, width.saturating_sub(1))
    }

    pub fn signed_max(width: u32) -> Int {
        Int::signed_min(width).not()
    }

    pub fn one_bit(width: u32, position: u32) -> Int {
        Int::one(width).shl(position)
    }

    /// Reads bare digits as an unsigned number, as wide as it needs and at least one bit.
    /// Fails on any other character and on numbers wider than [`Int::MAX_WIDTH`].
    pub fn parse_magnitude(digits: &str, radix: u32) -> Option<Int> {
        if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
            return None;
        }
        if let Ok(value) = u64::from_str_radix(digits, radix) {
            return Some(Int::from_u64((64 - value.leading_zeros()).max(1), value));
        }
        let digits = digits.trim_start_matches('0');
        if digits.len() > (Int::MAX_WIDTH / radix.ilog2()) as usize + 1 {
            return None;
        }
        let value = parse_digits(digits.as_bytes(), radix)?;
        let width = u32::try_from(value.bits()).ok().filter(|&width| width <= Int::MAX_WIDTH)?;
        Some(Int::from_unsigned(width, value))
    }

    /// Missing bytes count as zero, and bits past `width` are dropped.
    pub fn from_le_bytes(width: u32, bytes: &[u8]) -> Int {
        let bytes = &bytes[..bytes.len().min(width.div_ceil(8) as usize)];
        if width > 64 {
            return Int::from_unsigned(width, BigUint::from_bytes_le(bytes));
        }
        Int::from_u64(width, bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)))
    }

    /// Appends `ceil(width / 8)` bytes.
    pub fn write_le_bytes(&self, out: &mut Vec<u8>) {
        let length = self.width.div_ceil(8) as usize;
        match &self.bits {
            Bits::Word(word) => out.extend_from_slice(&word.to_le_bytes()[..length]),
            Bits::Wide(value) => {
                let end = out.len() + length;
                out.extend(value.to_bytes_le());
                out.resize(end, 0);
            }
        }
    }

    pub fn write_decimal(&self, signed: bool, out: &mut String) {
        match &self.bits {
            Bits::Word(_) if signed => *out += itoa::Buffer::new().format(self.to_i64()),
            Bits::Word(word) => *out += itoa::Buffer::new().format(*word),
            Bits::Wide(_) => *out += &self.value(signed).to_string(),
        }
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    /// The low 64 bits, sign-extended.
    pub fn to_i64(&self) -> i64 {
        let spare = 64 - self.width.clamp(1, 64);
        (self.to_u64() << spare) as i64 >> spare
    }

    /// The low 64 bits, zero-extended.
    pub fn to_u64(&self) -> u64 {
        match &self.bits {
            Bits::Word(word) => *word,
            Bits::Wide(value) => value.iter_u64_digits().next().unwrap_or(0),
        }
    }

    /// The low 128 bits, zero-extended.
    pub fn to_u128(&self) -> u128 {
        u128::from(self.lshr(64).to_u64()) << 64 | u128::from(self.to_u64())
    }

    /// The signed value, if it fits.
    pub fn try_i64(&self) -> Option<i64> {
        (self.width <= 64 || self.significant_bits() <= 64).then(|| self.to_i64())
    }

    /// The unsigned value, if it fits.
    pub fn try_u64(&self) -> Option<u64> {
        (self.active_bits() <= 64).then(|| self.to_u64())
    }

    /// The unsigned value as a shift amount for this width, or `None` if it would shift every bit out.
    pub fn shift_amount(&self) -> Option<u32> {
        self.try_u64().filter(|&amount| amount < self.width.into()).map(|amount| amount as u32)
    }

    pub fn bit(&self, position: u32) -> bool {
        match &self.bits {
            Bits::Word(word) => position < 64 && word >> position & 1 == 1,
            Bits::Wide(value) => value.bit(position.into()),
        }
    }

    pub fn is_zero(&self) -> bool {
        self.active_bits() == 0
    }

    pub fn is_one(&self) -> bool {
        self.active_bits() == 1
    }

    pub fn is_all_ones(&self) -> bool {
        self.popcount() == self.width
    }

    pub fn is_negative(&self) -> bool {
        self.width > 0 && self.bit(self.width - 1)
    }

    pub fn is_strictly_positive(&self) -> bool {
        !self.is_negative() && !self.is_zero()
    }

    pub fn is_signed_min(&self) -> bool {
        self.is_negative() && self.is_power_of_two()
    }

    pub fn is_signed_max(&self) -> bool {
        !self.is_negative() && self.popcount() + 1 == self.width
    }

    pub fn is_power_of_two(&self) -> bool {
        self.popcount() == 1
    }

    /// The narrowest width that holds the unsigned value.
    pub fn active_bits(&self) -> u32 {
        match &self.bits {
            Bits::Word(word) => 64 - word.leading_zeros(),
            Bits::Wide(value) => value.bits() as u32,
        }
    }

    /// The narrowest width that holds the signed value.
    pub fn significant_bits(&self) -> u32 {
        1 + if self.is_negative() { self.not().active_bits() } else { self.active_bits() }
    }

    pub fn leading_zeros(&self) -> u32 {
        self.width - self.active_bits()
    }

    pub fn trailing_zeros(&self) -> u32 {
        match &self.bits {
            Bits::Word(word) => word.trailing_zeros().min(self.width),
            Bits::Wide(value) => value.trailing_zeros().map_or(self.width, |count| count as u32),
        }
    }

    pub fn popcount(&self) -> u32 {
        match &self.bits {
            Bits::Word(word) => word.count_ones(),
            Bits::Wide(value) => value.count_ones() as u32,
        }
    }

    /// Zero-extends, or truncates if `width` is narrower.
    pub fn zext(&self, width: u32) -> Int {
        if width <= 64 {
            return Int::from_u64(width, self.to_u64());
        }
        Int::from_unsigned(width, self.unsigned().into_owned())
    }

    /// Sign-extends, or truncates if `width` is narrower.
    pub fn sext(&self, width: u32) -> Int {
        if width <= 64 { Int::new(width, self.to_i64()) } else { Int::from_signed(width, self.value(true)) }
    }

    /// Truncates, or zero-extends if `width` is wider.
    pub fn trunc(&self, width: u32) -> Int {
        self.zext(width)
    }

    pub fn resize(&self, width: u32, signed: bool) -> Int {
        if signed { self.sext(width) } else { self.zext(width) }
    }

    pub(super) fn from_unsigned(width: u32, mut value: BigUint) -> Int {
        if width <= 64 {
            return Int::from_u64(width, value.iter_u64_digits().next().unwrap_or(0));
        }
        if value.bits() > width.into() {
            value &= (BigUint::from(1u32) << width) - 1u32;
        }
        Int { width, bits: Bits::Wide(Box::new(value)) }
    }

    pub(super) fn from_signed(width: u32, value: BigInt) -> Int {
        let (sign, magnitude) = value.into_parts();
        let magnitude = Int::from_unsigned(width, magnitude);
        if sign != Sign::Minus {
            return magnitude;
        }
        Int::from_unsigned(width, (BigUint::from(1u32) << width) - &*magnitude.unsigned())
    }

    pub(super) fn unsigned(&self) -> Cow<'_, BigUint> {
        match &self.bits {
            Bits::Word(word) => Cow::Owned((*word).into()),
            Bits::Wide(value) => Cow::Borrowed(value),
        }
    }

    /// The number that the bits stand for.
    pub(super) fn value(&self, signed: bool) -> BigInt {
        if signed && self.is_negative() {
            return BigInt::from_biguint(Sign::Minus, (BigUint::from(1u32) << self.width) - &*self.unsigned());
        }
        self.unsigned().into_owned().into()
    }
}

/// Splits long numbers in halves, because reading them digit by digit takes quadratic time.
fn parse_digits(digits: &[u8], radix: u32) -> Option<BigUint> {
    if digits.len() <= 4096 || radix.is_power_of_two() {
        return BigUint::parse_bytes(digits, radix);
    }
    let (high, low) = digits.split_at(digits.len() / 2);
    Some(parse_digits(high, radix)? * BigUint::from(radix).pow(low.len() as u32) + parse_digits(low, radix)?)
}

impl fmt::Debug for Int {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} : i{}", self.value(true), self.width)
    }
}
