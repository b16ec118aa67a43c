//! Compares values and statuses with `rustc_apfloat`, a port of LLVM's arithmetic, on the formats that it has.

use proptest::prelude::*;
use rustc_apfloat::{FloatConvert, Round, StatusAnd, ieee};

use super::for_all;
use crate::ir::number::{Float, FloatFormat, Int, Rounding, Status};

const ROUNDINGS: [(Rounding, Round); 5] = [
    (Rounding::NearestEven, Round::NearestTiesToEven),
    (Rounding::NearestAway, Round::NearestTiesToAway),
    (Rounding::TowardZero, Round::TowardZero),
    (Rounding::TowardPositive, Round::TowardPositive),
    (Rounding::TowardNegative, Round::TowardNegative),
];

/// Favours special values, and short significands near one, which tie and cancel.
fn floats(format: FloatFormat) -> impl Strategy<Value = Float> {
    let special = [Float::zero, Float::infinity, Float::nan, Float::largest, Float::smallest, Float::smallest_normal];
    prop_oneof![
        any::<u128>().prop_map(move |bits| Float::from_bits(format, bits)),
        (0..special.len(), any::<bool>(), 0..3u128).prop_map(move |(index, negative, flip)| {
            Float::from_bits(format, special[index](format, negative).bits() ^ flip)
        }),
        (-300..300).prop_map(move |quarters| Float::from_f64(format, f64::from(quarters) / 4.0)),
    ]
}

#[track_caller]
fn assert_same<F: rustc_apfloat::Float>((value, status): (Float, Status), expected: StatusAnd<F>) {
    assert_eq!((value.bits(), status.bits()), (expected.value.to_bits(), expected.status.bits()));
}

fn matches_apfloat<F: FloatConvert<ieee::Half> + FloatConvert<ieee::Quad>>(format: FloatFormat) {
    // The port departs from LLVM on `f80` NaNs without a leading one, and on directed overflow without infinities.
    let operand = || {
        floats(format)
            .prop_filter("odd NaN", |value| !value.is_nan() || value.bits() & value.format().leading_bit() != 0)
    };
    let modes = if format.has_infinity() { ROUNDINGS.len() } else { 3 };
    let inputs = (operand(), operand(), operand(), 0..modes, any::<i128>(), 2..=128u32);
    for_all(1000, inputs, |(a, b, c, mode, integer, width)| {
        let (rounding, round) = ROUNDINGS[mode];
        let [x, y, z] = [a, b, c].map(|value| F::from_bits(value.bits()));
        assert_same(a.add_rounded(b, rounding), x.add_r(y, round));
        assert_same(a.mul_rounded(b, rounding), x.mul_r(y, round));
        assert_same(a.div_rounded(b, rounding), x.div_r(y, round));
        assert_same(a.fma_rounded(b, c, rounding), x.mul_add_r(y, z, round));
        assert_same(a.round_to_integral(rounding), x.round_to_integral(round));
        // The port flips the sign of a NaN that it subtracts, and takes one step per bit of a remainder's quotient.
        if !b.is_nan() {
            assert_same(a.sub_rounded(b, rounding), x.sub_r(y, round));
        }
        if format.width() <= 32 {
            assert_same(a.fmod(b), x.c_fmod(y));
            assert_same(a.remainder(b), x.ieee_rem(y));
        }
        assert_eq!(a.compare(b), x.partial_cmp(&y));
        assert_eq!(
            [a.is_denormal(), a.is_signaling(), a.is_integer()],
            [x.is_denormal(), x.is_signaling(), x.is_integer()]
        );
        converts_alike::<F, ieee::Half>(a, FloatFormat::F16, mode);
        converts_alike::<F, ieee::Quad>(a, FloatFormat::F128, mode);

        let integer = integer >> (128 - width);
        let from_int = Float::from_int(format, &Int::from_u128(width, integer as u128), true, rounding);
        assert_same(from_int, F::from_i128_r(integer, round));
        let signed = x.to_i128_r(width as usize, round, &mut false).map(|value| value as u128);
        for (signed, expected) in [(true, signed), (false, x.to_u128_r(width as usize, round, &mut false))] {
            let (value, status) = a.to_int(width, signed, rounding);
            assert_eq!((value, status.bits()), (Int::from_u128(width, expected.value), expected.status.bits()));
        }
    });
}

fn converts_alike<F: FloatConvert<T>, T: rustc_apfloat::Float>(value: Float, format: FloatFormat, mode: usize) {
    if value.format() != format {
        let mut loses_info = false;
        let converted = value.convert(format, ROUNDINGS[mode].0);
        let expected = F::from_bits(value.bits()).convert_r(ROUNDINGS[mode].1, &mut loses_info);
        assert_same((converted.value, converted.status), expected);
        assert_eq!(converted.loses_info, loses_info);
    }
}

macro_rules! formats_match_apfloat {
    ($($name:ident: $oracle:ident is $format:ident,)*) => {$(
        #[test]
        fn $name() {
            matches_apfloat::<ieee::$oracle>(FloatFormat::$format);
        }
    )*};
}

formats_match_apfloat! {
    f8e5m2_matches_apfloat: Float8E5M2 is F8E5M2,
    f8e4m3fn_matches_apfloat: Float8E4M3FN is F8E4M3FN,
    bf16_matches_apfloat: BFloat is BF16,
    f16_matches_apfloat: Half is F16,
    f32_matches_apfloat: Single is F32,
    f64_matches_apfloat: Double is F64,
    f80_matches_apfloat: X87DoubleExtended is F80,
    f128_matches_apfloat: Quad is F128,
}

#[test]
fn host_arithmetic_matches_exact_arithmetic() {
    for format in FloatFormat::all() {
        for_all(300, (floats(format), floats(format)), |(a, b)| {
            let exact = [Float::add_rounded, Float::sub_rounded, Float::mul_rounded, Float::div_rounded];
            assert_eq!([a.add(b), a.sub(b), a.mul(b), a.div(b)], exact.map(|op| op(a, b, Rounding::NearestEven).0));
        });
    }
}

#[test]
fn every_format_has_its_name_and_limits() {
    for (index, format) in FloatFormat::all().enumerate() {
        assert_eq!(format as usize, index);
        assert_eq!(FloatFormat::from_name(format.name()), Some(format));
        assert_eq!(Float::one(format).to_f64(), 1.0);
        let largest = Float::largest(format, false);
        assert_eq!(largest.scalbn(i64::MAX, Rounding::TowardZero), (largest, Status::INEXACT));
        assert_eq!(largest.scalbn(i64::MIN, Rounding::TowardPositive).0, Float::smallest(format, false));
    }
}
