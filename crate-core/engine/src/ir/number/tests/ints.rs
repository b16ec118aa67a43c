use proptest::prelude::*;

use super::for_all;
use crate::ir::number::Int;

fn decimal(value: &Int, signed: bool) -> String {
    let mut text = String::new();
    value.write_decimal(signed, &mut text);
    text
}

/// Checks one width against the host's signed and unsigned types of that width.
macro_rules! matches_host {
    ($name:ident, $signed:ty, $unsigned:ty) => {
        #[test]
        fn $name() {
            const WIDTH: u32 = <$signed>::BITS;
            let value = || {
                let edges = prop::sample::select(vec![0, 1, -1, <$signed>::MIN, <$signed>::MAX]);
                prop_oneof![edges, (any::<$signed>(), 0..WIDTH).prop_map(|(value, shift)| value >> shift)]
            };
            for_all(1000, (value(), value(), 0..WIDTH), |(a, b, shift)| {
                let signed = |value: $signed| Int::from_u128(WIDTH, value as u128);
                let unsigned = |value: $unsigned| signed(value as $signed);
                let signed_pair = |(value, overflow)| (signed(value), overflow);
                let unsigned_pair = |(value, overflow)| (unsigned(value), overflow);
                let x = signed(a);
                let y = signed(b);
                let ua = a as $unsigned;
                let ub = b as $unsigned;
                assert_eq!(
                    [x.add(&y), x.sub(&y), x.mul(&y)],
                    [a.wrapping_add(b), a.wrapping_sub(b), a.wrapping_mul(b)].map(signed)
                );
                assert_eq!([x.and(&y), x.or(&y), x.xor(&y), x.not()], [a & b, a | b, a ^ b, !a].map(signed));
                assert_eq!([x.neg(), x.abs(), x.smin(&y)], [a.wrapping_neg(), a.wrapping_abs(), a.min(b)].map(signed));
                assert_eq!(
                    [x.shl(shift), x.lshr(shift), x.umax(&y)],
                    [ua << shift, ua >> shift, ua.max(ub)].map(unsigned)
                );
                assert_eq!(x.ashr(shift), signed(a >> shift));
                assert_eq!(x.sadd_overflow(&y), signed_pair(a.overflowing_add(b)));
                assert_eq!(x.ssub_overflow(&y), signed_pair(a.overflowing_sub(b)));
                assert_eq!(x.smul_overflow(&y), signed_pair(a.overflowing_mul(b)));
                assert_eq!(x.uadd_overflow(&y), unsigned_pair(ua.overflowing_add(ub)));
                assert_eq!(x.usub_overflow(&y), unsigned_pair(ua.overflowing_sub(ub)));
                assert_eq!(x.umul_overflow(&y), unsigned_pair(ua.overflowing_mul(ub)));
                assert_eq!(x.sdiv_overflow(&y), (b != 0).then(|| signed_pair(a.overflowing_div(b))));
                assert_eq!(x.srem(&y), (b != 0).then(|| signed(a.wrapping_rem(b))));
                assert_eq!(
                    [x.udiv(&y), x.urem(&y)],
                    [ua.checked_div(ub).map(unsigned), ua.checked_rem(ub).map(unsigned)]
                );
                assert_eq!(
                    [x.leading_zeros(), x.trailing_zeros(), x.popcount()],
                    [a.leading_zeros(), a.trailing_zeros(), a.count_ones()]
                );
                assert_eq!(
                    [x.is_signed_min(), x.is_signed_max(), x.is_all_ones()],
                    [<$signed>::MIN, <$signed>::MAX, -1].map(|edge| a == edge)
                );
                assert_eq!((x.try_i64(), x.try_u64()), (i128::from(a).try_into().ok(), u128::from(ua).try_into().ok()));
                assert_eq!([decimal(&x.sext(200), true), decimal(&x.zext(200), true)], [a.to_string(), ua.to_string()]);
                assert_eq!(Int::parse_magnitude(&decimal(&x, false), 10).unwrap().zext(WIDTH), x);
                let mut bytes = Vec::new();
                x.write_le_bytes(&mut bytes);
                assert_eq!(bytes, a.to_le_bytes());
                assert_eq!(Int::from_le_bytes(WIDTH, &bytes), x);
            });
        }
    };
}

matches_host!(width_8_matches_the_host, i8, u8);
matches_host!(width_64_matches_the_host, i64, u64);
matches_host!(width_128_matches_the_host, i128, u128);

#[test]
fn mismatched_widths_give_the_left_width() {
    let widths = [0, 1, 7, 64, 65, 200];
    for left in widths {
        for right in widths {
            let a = Int::all_ones(left);
            let b = Int::signed_min(right);
            let total = [a.add(&b), a.xor(&b), a.smax(&b), a.mul_high(&b, true), a.smul_overflow(&b).0, a.ashr(right)];
            let partial = [a.sdiv(&b), a.urem(&b), a.udiv_ceil(&b)];
            assert!(total.iter().chain(partial.iter().flatten()).all(|result| result.width() == left));
        }
    }
}

#[test]
fn division_rounds_down_and_up() {
    for (a, b, floor, ceil) in [(7, 2, 3, 4), (-7, 2, -4, -3), (7, -2, -4, -3), (-7, -2, 3, 4), (-6, 2, -3, -3)] {
        let a = Int::new(8, a);
        let b = Int::new(8, b);
        assert_eq!(a.sdiv_floor_overflow(&b), Some((Int::new(8, floor), false)));
        assert_eq!(a.sdiv_ceil_overflow(&b), Some((Int::new(8, ceil), false)));
    }
}

#[test]
fn magnitudes_are_bare_digits_of_bounded_length() {
    for digits in ["", "+1", "-1", "1_0", "a"] {
        assert_eq!(Int::parse_magnitude(digits, 10), None);
    }
    assert_eq!(Int::parse_magnitude("0fF", 16), Some(Int::all_ones(8)));
    let long = "9876500001".repeat(1000);
    assert_eq!(decimal(&Int::parse_magnitude(&long, 10).unwrap(), false), long);
    assert_eq!(Int::parse_magnitude(&"f".repeat(5 << 20), 16), None);
}
