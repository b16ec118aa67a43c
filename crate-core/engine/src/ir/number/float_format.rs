//! The float types of MLIR and how each lays out its bits.

use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatFormat {
    F4E2M1FN,
    F6E2M3FN,
    F6E3M2FN,
    F8E3M4,
    F8E4M3,
    F8E4M3FN,
    F8E4M3FNUZ,
    F8E4M3B11FNUZ,
    F8E5M2,
    F8E5M2FNUZ,
    F8E8M0FNU,
    BF16,
    F16,
    TF32,
    F32,
    F64,
    F80,
    F128,
}

/// Which non-finite values a format has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Specials {
    /// The top exponent holds infinities and NaNs with payloads.
    Ieee,
    NanIsAllOnes,
    NanIsNegativeZero,
    None,
}

struct Row {
    format: FloatFormat,
    name: &'static str,
    width: u32,
    precision: u32,
    exponents: RangeInclusive<i32>,
    specials: Specials,
}

const fn row(
    format: FloatFormat,
    name: &'static str,
    width: u32,
    precision: u32,
    exponents: RangeInclusive<i32>,
    specials: Specials,
) -> Row {
    Row { format, name, width, precision, exponents, specials }
}

/// In the order of the variants.
static ROWS: [Row; 18] = [
    row(FloatFormat::F4E2M1FN, "f4E2M1FN", 4, 2, 0..=2, Specials::None),
    row(FloatFormat::F6E2M3FN, "f6E2M3FN", 6, 4, 0..=2, Specials::None),
    row(FloatFormat::F6E3M2FN, "f6E3M2FN", 6, 3, -2..=4, Specials::None),
    row(FloatFormat::F8E3M4, "f8E3M4", 8, 5, -2..=3, Specials::Ieee),
    row(FloatFormat::F8E4M3, "f8E4M3", 8, 4, -6..=7, Specials::Ieee),
    row(FloatFormat::F8E4M3FN, "f8E4M3FN", 8, 4, -6..=8, Specials::NanIsAllOnes),
    row(FloatFormat::F8E4M3FNUZ, "f8E4M3FNUZ", 8, 4, -7..=7, Specials::NanIsNegativeZero),
    row(FloatFormat::F8E4M3B11FNUZ, "f8E4M3B11FNUZ", 8, 4, -10..=4, Specials::NanIsNegativeZero),
    row(FloatFormat::F8E5M2, "f8E5M2", 8, 3, -14..=15, Specials::Ieee),
    row(FloatFormat::F8E5M2FNUZ, "f8E5M2FNUZ", 8, 3, -15..=15, Specials::NanIsNegativeZero),
    row(FloatFormat::F8E8M0FNU, "f8E8M0FNU", 8, 1, -127..=127, Specials::NanIsAllOnes),
    row(FloatFormat::BF16, "bf16", 16, 8, -126..=127, Specials::Ieee),
    row(FloatFormat::F16, "f16", 16, 11, -14..=15, Specials::Ieee),
    row(FloatFormat::TF32, "tf32", 19, 11, -126..=127, Specials::Ieee),
    row(FloatFormat::F32, "f32", 32, 24, -126..=127, Specials::Ieee),
    row(FloatFormat::F64, "f64", 64, 53, -1022..=1023, Specials::Ieee),
    row(FloatFormat::F80, "f80", 80, 64, -16382..=16383, Specials::Ieee),
    row(FloatFormat::F128, "f128", 128, 113, -16382..=16383, Specials::Ieee),
];

impl FloatFormat {
    pub fn all() -> impl Iterator<Item = FloatFormat> {
        ROWS.iter().map(|row| row.format)
    }

    pub fn from_name(name: &str) -> Option<FloatFormat> {
        ROWS.iter().rfind(|row| row.name == name).map(|row| row.format)
    }

    pub fn name(self) -> &'static str {
        self.row().name
    }

    pub fn width(self) -> u32 {
        self.row().width
    }

    /// Bits of the significand, counting the leading one.
    pub fn precision(self) -> u32 {
        self.row().precision
    }

    /// The exponent of the smallest normal value.
    pub fn min_exponent(self) -> i32 {
        *self.row().exponents.start()
    }

    /// The exponent of the largest finite value.
    pub fn max_exponent(self) -> i32 {
        *self.row().exponents.end()
    }

    pub fn has_infinity(self) -> bool {
        self.specials() == Specials::Ieee
    }

    pub fn has_nan(self) -> bool {
        self.specials() != Specials::None
    }

    pub fn has_zero(self) -> bool {
        self != FloatFormat::F8E8M0FNU
    }

    pub fn has_sign(self) -> bool {
        self != FloatFormat::F8E8M0FNU
    }

    pub(super) fn specials(self) -> Specials {
        self.row().specials
    }

    /// Bits below the exponent field. Only `f80` stores its leading one.
    pub(super) fn fraction_width(self) -> u32 {
        self.precision() - u32::from(self != FloatFormat::F80)
    }

    /// The exponent field of the smallest normal value. Without a zero there are no denormals to make room for.
    pub(super) fn first_normal_field(self) -> i32 {
        self.has_zero().into()
    }

    /// MLIR lets a constant of an unsigned format be negative, so its sign sits just past the width.
    pub(super) fn sign_bit(self) -> u128 {
        1 << (self.width() - u32::from(self.has_sign()))
    }

    /// The leading one of a normal significand.
    pub(super) fn leading_bit(self) -> u128 {
        1 << (self.precision() - 1)
    }

    pub(super) fn quiet_bit(self) -> u128 {
        self.leading_bit() >> 1
    }

    pub(super) fn fraction_mask(self) -> u128 {
        (1 << self.fraction_width()) - 1
    }

    pub(super) fn exponent_mask(self) -> u128 {
        (self.sign_bit() - 1) & !self.fraction_mask()
    }

    /// The magnitude bits of infinity, where the format has one.
    pub(super) fn infinity_bits(self) -> u128 {
        self.exponent_mask() | self.leading_bit()
    }

    fn row(self) -> &'static Row {
        &ROWS[self as usize]
    }
}
