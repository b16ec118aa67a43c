//! Numbers, which are spelt before the type that gives them a meaning.

use super::AttrParser;
use crate::ir::number::{Float, FloatFormat, Int};
use crate::ir::{Attr, Scalar, Signedness, Type, TypeKind};
use crate::problem::{Fallible, Problem, Span, problem};
use crate::syntax::TokenKind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LiteralKind {
    Integer,
    Float,
    Bool,
    String,
}

/// A number, truth value or string whose type is not known yet.
#[derive(Clone, Copy)]
pub(super) struct Literal {
    pub kind: LiteralKind,
    pub is_negative: bool,
    /// Without the sign.
    pub span: Span,
}

fn magnitude(digits: &str) -> Option<Int> {
    match (digits.parse(), digits.strip_prefix("0x")) {
        (Ok(small), _) => Some(Int::from_u64(64, small)),
        (_, Some(hex)) => Int::parse_magnitude(hex, 16),
        _ => Int::parse_magnitude(digits, 10),
    }
}

impl AttrParser<'_> {
    pub(super) fn literal(&mut self) -> Fallible<Literal> {
        let is_negative = self.eat("-");
        let kind = match self.kind() {
            TokenKind::Int => LiteralKind::Integer,
            TokenKind::Float => LiteralKind::Float,
            _ if is_negative => return Err(self.unexpected("a number after '-'")),
            TokenKind::Str => LiteralKind::String,
            _ if self.at("true") || self.at("false") => LiteralKind::Bool,
            _ => return Err(self.unexpected("a number, 'true', 'false' or a string")),
        };
        self.advance();
        Ok(Literal { kind, is_negative, span: self.previous })
    }

    /// An integer without a sign that fits `T`.
    pub fn natural<T: TryFrom<u64>>(&mut self, what: &str) -> Fallible<T> {
        if self.kind() != TokenKind::Int {
            return Err(self.missing(what));
        }
        let value = magnitude(self.spelling()).and_then(|value| value.try_u64()?.try_into().ok());
        let value = value.ok_or_else(|| self.unexpected(what))?;
        self.advance();
        Ok(value)
    }

    /// `1`, `-2.5 : f32` and the like.
    pub(super) fn number_attr(&mut self, known: Option<Type>) -> Fallible<Attr> {
        let start = self.span();
        let number = self.literal().map_err(|_| self.missing("a number after '-'"))?;
        let written = self.span_from(start);
        let ty = match self.known_or_trailing_type(known)? {
            Some(ty) => ty,
            None if number.kind == LiteralKind::Float => Type::float(FloatFormat::F64),
            None => Type::i64(),
        };
        if let Some(kept) = self.literal_of_newer_type(written, ty) {
            return Ok(kept);
        }
        match self.scalar(number, ty) {
            Ok(scalar) => Ok(scalar.to_attr(ty)),
            Err(problem) if number.kind == LiteralKind::Float => Err(self.reported_late(problem, number.span)),
            Err(problem) => Err(problem),
        }
    }

    pub(super) fn scalar(&self, number: Literal, ty: Type) -> Fallible<Scalar> {
        match (ty.float_format(), ty.width(), number.kind) {
            (Some(format), ..) => self.float_value(number, format).map(Scalar::Float),
            (_, Some(1), LiteralKind::Bool) => Ok(Scalar::Int(Int::from_bool(self.slice(number.span) == "true"))),
            (_, Some(_), LiteralKind::Integer) if number.is_negative && ty.is_unsigned_int() => {
                Err(self.wrong_literal(number, "integer-range", &format!("a value of the unsigned type '{ty}'")))
            }
            (_, Some(width), LiteralKind::Integer) => self.integer_value(number, ty, width).map(Scalar::Int),
            _ => Err(self.wrong_literal(number, "literal-type", &format!("a value of type '{ty}'"))),
        }
    }

    /// MLIR lets a signless integer be spelt as signed or as unsigned: `255 : i8` is -1. It wants a negated value to
    /// come out negative, and so refuses `-0 : i8`.
    pub(super) fn integer_value(&self, number: Literal, ty: Type, width: u32) -> Fallible<Int> {
        let is_signed = matches!(ty.kind(), TypeKind::Index | TypeKind::Int(_, Signedness::Signed));
        if let Some(magnitude) = magnitude(self.slice(number.span))
            && magnitude.active_bits() <= width
        {
            let value = if number.is_negative { magnitude.zext(width).neg() } else { magnitude.zext(width) };
            let fits = if number.is_negative { value.is_negative() } else { !(is_signed && value.is_negative()) };
            if fits {
                return Ok(value);
            }
        }
        Err(self.wrong_literal(number, "integer-range", &format!("an integer in the range of '{ty}'")))
    }

    fn float_value(&self, number: Literal, format: FloatFormat) -> Fallible<Float> {
        let text = self.slice(number.span);
        let name = format.name();
        let expected = match number.kind {
            // MLIR reads every decimal as an f64 first, even for wider types.
            LiteralKind::Float => {
                let value: f64 = text.parse().unwrap_or_default();
                let value = if number.is_negative { -value } else { value };
                // That may overflow, and MLIR prints `1.0e999 : f4E2M1FN`, which has no infinity, as `0x0`.
                if value.is_infinite()
                    && let Some(stray) = Float::from_f64(FloatFormat::F64, value).strayed_into(format)
                {
                    return Ok(stray);
                }
                return Ok(Float::from_f64(format, value));
            }
            LiteralKind::Integer if !text.starts_with("0x") => format!("a decimal point in a value of type '{name}'"),
            LiteralKind::Integer if number.is_negative => "no sign before the bits of a float".into(),
            LiteralKind::Integer => match magnitude(text).filter(|bits| bits.active_bits() <= format.width()) {
                Some(bits) => return Ok(Float::from_bits(format, bits.to_u128())),
                None => format!("at most {} bits for '{name}'", format.width()),
            },
            LiteralKind::Bool | LiteralKind::String => format!("a value of type '{name}'"),
        };
        Err(self.wrong_literal(number, "literal-type", &expected))
    }

    #[cold]
    pub(super) fn wrong_literal(&self, found: Literal, code: &'static str, expected: &str) -> Box<Problem> {
        let sign = if found.is_negative { "-" } else { "" };
        let text: String = self.slice(found.span).chars().take(40).collect();
        problem!(code, "expected {expected}, found '{sign}{text}'").at(found.span)
    }
}

/// The bytes of a string token of the form `"0x…"`.
pub(super) fn hex_bytes(token: &str) -> Option<Vec<u8>> {
    let unescaped;
    let mut text = &token.as_bytes()[1..token.len() - 1];
    if memchr::memchr(b'\\', text).is_some() {
        unescaped = crate::syntax::lexer::unescape(token);
        text = &unescaped;
    }
    hex_simd::decode_to_vec(text.strip_prefix(b"0x")?).ok()
}
