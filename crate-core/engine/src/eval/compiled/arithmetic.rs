//! What the instructions compute. `None` leaves the op to its evaluator.

use super::word::{Word, sign_extended, unboxed, zero_extended};
use super::{Conversion, FloatOp, IntOp, Kind, NoWrap, Slot, Width};
use crate::eval::{Perturbation, Precision, View};
use crate::ir::number::{Float, FloatFormat};

/// A double holds each integer up to this exactly.
const LARGEST_EXACT: u64 = 1 << f64::MANTISSA_DIGITS;

/// WebAssembly has no multiplication that tells of an overflow, and calls a function for it. Small factors need none.
#[inline(always)]
pub fn checked_product(a: i64, b: i64) -> Option<i64> {
    if (a | b) as u64 >> 31 == 0 { Some(a.wrapping_mul(b)) } else { checked_large_product(a, b) }
}

#[inline(never)]
fn checked_large_product(a: i64, b: i64) -> Option<i64> {
    a.checked_mul(b)
}

/// The result of an addition, a subtraction or a multiplication whose value in 64 bits is `exact`.
#[inline(always)]
pub fn wrapped(exact: i64, a: Word, b: Word, width: Width, no_wrap: NoWrap) -> Option<Word> {
    let result = sign_extended(exact, width.0);
    let is_ordinary = match no_wrap {
        NoWrap::None => true,
        NoWrap::Signed => result == exact,
        NoWrap::Unsigned => result == exact && (a | b | result) >= 0,
    };
    if is_ordinary { unboxed(result) } else { None }
}

#[inline(always)]
pub fn integer(op: IntOp, a: Word, b: Word, Width(unused): Width) -> Option<Word> {
    let is_shift_amount = (0..64 - i64::from(unused)).contains(&b);
    let unsigned = zero_extended(a, unused);
    let result = match op {
        IntOp::And => a & b,
        IntOp::Or => a | b,
        IntOp::Xor => a ^ b,
        IntOp::SignedMin => a.min(b),
        IntOp::SignedMax => a.max(b),
        // Sign extension keeps the unsigned order.
        IntOp::UnsignedMin => (a as u64).min(b as u64) as i64,
        IntOp::UnsignedMax => (a as u64).max(b as u64) as i64,
        IntOp::Shl | IntOp::SignedShr | IntOp::UnsignedShr if !is_shift_amount => return None,
        IntOp::Shl if unused == 0 && (a << b) >> b != a => return None,
        IntOp::Shl => a << b,
        IntOp::SignedShr => a >> b,
        IntOp::UnsignedShr => (unsigned >> b) as i64,
        _ if b <= 0 => return None,
        IntOp::SignedDiv => a / b,
        IntOp::SignedRem => a % b,
        IntOp::UnsignedDiv => (unsigned / b as u64) as i64,
        IntOp::UnsignedRem => (unsigned % b as u64) as i64,
        IntOp::FloorDiv => a.div_euclid(b),
        IntOp::CeilDiv => a.div_euclid(b) + i64::from(a.rem_euclid(b) != 0),
        IntOp::Mod => a.rem_euclid(b),
    };
    unboxed(sign_extended(result, unused))
}

#[inline(always)]
pub fn resized(word: Word, old: Width, new: Width, conversion: Conversion) -> Option<Word> {
    let value = if conversion == Conversion::Unsigned { zero_extended(word, old.0) as i64 } else { word };
    unboxed(sign_extended(value, new.0))
}

/// A NaN for a boxed datum.
#[inline(always)]
pub fn to_host(word: Word, format: FloatFormat) -> f64 {
    match format {
        FloatFormat::F32 => f32::from_bits(word as u32).into(),
        FloatFormat::F64 => f64::from_bits(word as u64),
        _ => narrow_to_host(word, format),
    }
}

fn narrow_to_host(word: Word, format: FloatFormat) -> f64 {
    unboxed(word).map_or(f64::NAN, |word| Float::from_bits(format, word as u128).to_f64())
}

/// Rounds to nearest. `None` unless the result is finite.
#[inline(always)]
pub fn from_host(number: f64, format: FloatFormat) -> Option<Word> {
    match format {
        FloatFormat::F32 if (number as f32).is_finite() => Some(((number as f32).to_bits() as i32).into()),
        FloatFormat::F64 if number.is_finite() => Some(number.to_bits() as i64),
        FloatFormat::F32 | FloatFormat::F64 => None,
        _ => narrow_from_host(number, format),
    }
}

fn narrow_from_host(number: f64, format: FloatFormat) -> Option<Word> {
    let rounded = Float::from_f64(format, number);
    let is_finite = number.is_finite() && rounded.is_finite();
    is_finite.then(|| Kind::Float(format).word(&rounded.into()))
}

/// A double has over twice the precision of each narrower format, so rounding through it changes nothing.
#[inline(always)]
pub fn float(op: FloatOp, a: Word, b: Word, format: FloatFormat) -> Option<Word> {
    let x = to_host(a, format);
    let y = to_host(b, format);
    let exact = match op {
        FloatOp::Add => x + y,
        FloatOp::Sub => x - y,
        FloatOp::Mul => x * y,
        FloatOp::Div => x / y,
        FloatOp::Min | FloatOp::Max => {
            let is_decided = !x.is_nan() && !y.is_nan() && (x != y || a == b);
            let takes_first = (x < y) == (op == FloatOp::Min);
            return is_decided.then_some(if takes_first { a } else { b });
        }
    };
    from_host(exact, format)
}

#[inline(always)]
pub fn perturbed(op: FloatOp, a: Word, b: Word, format: FloatFormat, perturbation: &mut Perturbation) -> Option<Word> {
    let plain = float(op, a, b, format)?;
    let x = to_host(a, format);
    let y = to_host(b, format);
    let precision = match format {
        FloatFormat::F32 => Precision::F32,
        FloatFormat::F64 => Precision::F64,
        _ => Precision::of(format),
    };
    let moved = match op {
        FloatOp::Add => perturbation.add(x, y, precision),
        FloatOp::Sub => perturbation.add(x, -y, precision),
        FloatOp::Mul => perturbation.multiply(x, y, precision),
        FloatOp::Div => {
            perturbation.note_quotient();
            return Some(plain);
        }
        _ => return Some(plain),
    };
    from_host(moved?, format)
}

#[inline(always)]
pub fn address(view: &View, indices: &[Slot], words: &[Word], size: u8) -> Option<Word> {
    let rank = indices.len();
    if view.sizes.len() != rank || view.strides.len() != rank || view.element_size != size.into() {
        return None;
    }
    let mut address = view.offset;
    let mut axis = 0;
    while axis < rank {
        let index = unboxed(words[indices[axis].0 as usize])?;
        if index < 0 || index >= view.sizes[axis] {
            return None;
        }
        address = address.checked_add(checked_product(index, view.strides[axis])?)?;
        axis += 1;
    }
    Some(view.pointer(address) as i64)
}

pub fn converted(word: Word, old: Kind, new: Kind, conversion: Conversion) -> Option<Word> {
    let word = unboxed(word)?;
    match (old, new) {
        (Kind::Float(format), _) if conversion == Conversion::Bitcast => {
            // An equally right run may have another NaN, or the other zero, and the evaluator notes that.
            (to_host(word, format).abs() > 0.0).then_some(word)
        }
        _ if conversion == Conversion::Bitcast => Some(word),
        (Kind::Float(old), Kind::Float(new)) => from_host(to_host(word, old), new),
        (Kind::Int(_), Kind::Float(format)) => {
            let is_negative = word < 0;
            let is_exact = word.unsigned_abs() <= LARGEST_EXACT;
            match conversion {
                Conversion::Unsigned if is_negative && old.unused_bits() < 32 => None,
                Conversion::Unsigned if is_negative => from_host(zero_extended(word, old.unused_bits()) as f64, format),
                _ if is_exact => from_host(word as f64, format),
                _ => None,
            }
        }
        (Kind::Float(format), Kind::Int(_)) => {
            let number = to_host(word, format);
            let whole = number as i64;
            let is_exact = number.abs() <= LARGEST_EXACT as f64;
            let fits = sign_extended(whole, new.unused_bits()) == whole;
            let has_sign = whole >= 0 || conversion == Conversion::Signed;
            (is_exact && fits && has_sign).then_some(whole)
        }
        _ => None,
    }
}
