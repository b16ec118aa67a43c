//! A number of at most 64 bits, as a slot holds it.

use crate::eval::datum::runs_as;
use crate::eval::{Composite, Datum};
use crate::ir::number::{Float, FloatFormat, Int};
use crate::ir::{Scalar, Type, TypeKind};

/// The bits of an integer or a float, sign-extended. So `true` is -1.
pub type Word = i64;

/// Says that the slot's datum is kept beside its word: poison, a tensor, or the one number that has these very bits.
/// It is a NaN both as `f32` and as `f64`, so that the check for an ordinary float covers it.
pub const BOXED: Word = 0x7fff_7a5c_7fc3_9e1d;

/// How the word of a slot is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// With its width. A pointer is one of 64 bits.
    Int(u8),
    Float(FloatFormat),
    /// The datum is always boxed.
    Other,
}

/// Keeps the low bits, and copies the highest of them into the `unused` ones.
#[inline(always)]
pub fn sign_extended(bits: i64, unused: u8) -> Word {
    bits.wrapping_shl(unused.into()).wrapping_shr(unused.into())
}

#[inline(always)]
pub fn zero_extended(word: Word, unused: u8) -> u64 {
    (word as u64).wrapping_shl(unused.into()).wrapping_shr(unused.into())
}

#[inline(always)]
pub fn unboxed(word: Word) -> Option<Word> {
    if word == BOXED { None } else { Some(word) }
}

impl Kind {
    pub fn of(ty: Type) -> Kind {
        let ty = runs_as(ty);
        if let TypeKind::Dialect(class, _) = ty.kind()
            && let Some(Composite::Pointer) = (class.composite)(ty)
        {
            return Kind::Int(64);
        }
        match (ty.float_format(), ty.width()) {
            (Some(format), _) if format.width() <= 64 => Kind::Float(format),
            (None, Some(width @ 1..=64)) if ty.is_int() || ty.is_index() => Kind::Int(width as u8),
            _ => Kind::Other,
        }
    }

    /// How many bits of the word only repeat the sign.
    #[inline(always)]
    pub fn unused_bits(self) -> u8 {
        match self {
            Kind::Int(width) => 64 - width,
            Kind::Float(format) => 64 - format.width() as u8,
            Kind::Other => 0,
        }
    }

    /// [`BOXED`] unless it is a number of this kind.
    #[inline]
    pub(in crate::eval) fn word(self, datum: &Datum) -> Word {
        match (self, datum) {
            (Kind::Int(width), Datum::Number(Scalar::Int(number))) if number.width() == width.into() => number.to_i64(),
            (Kind::Float(format), Datum::Number(Scalar::Float(number))) if number.format() == format => {
                sign_extended(number.bits() as i64, self.unused_bits())
            }
            _ => BOXED,
        }
    }

    #[inline]
    pub(in crate::eval) fn datum(self, word: Word) -> Datum {
        match self {
            Kind::Int(width) => Int::new(width.into(), word).into(),
            Kind::Float(format) => Float::from_bits(format, word as u128).into(),
            Kind::Other => Datum::Poison,
        }
    }
}
