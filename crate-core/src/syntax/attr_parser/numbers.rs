//! Numbers, which are spelt before the type that gives them a meaning.

use super::AttrParser;
use crate::ir::number::{Float, FloatFormat, Int};
use crate::ir::{Attr, Scalar, Signedness, Type, TypeKind};
use crate::problem::{Fallible, Problem, Span, problem};
use crate::syntax::TokenKind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Integer,
    Float,
    Bool,
    String,
}

/// A number, truth value or string whose type is not known yet.
#[derive(Clone, Copy)]
pub(super) struct Untyped {
    pub form: Form,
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
    pub(super) fn untyped(&mut self) -> Fallible<Untyped> {
        let is_negative = self.eat("-");
        let form = match self.kind() {
            TokenKind::Int => Form::Integer,
            TokenKind::Float => Form::Float,
            _ if is_negative => return Err(self.unexpected("a number after '-'")),
            TokenKind::Str => Form::String,
            _ if self.at("true") || self.at("false") => Form::Bool,
            _ => return Err(self.unexpected("a number, 'true', 'false' or a string")),
        };
        self.advance();
        Ok(Untyped { form, is_negative, span: self.previous })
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
        let number = self.untyped().map_err(|_| self.missing("a number after '-'"))?;
        let ty = match self.known_or_trailing_type(known)? {
            Some(ty) => ty,
            None if number.form == Form::Float => Type::float(FloatFormat::F64),
            None => Type::i64(),
        };
        match self.scalar(number, ty) {
            Ok(scalar) => Ok(scalar.to_attr(ty)),
            Err(problem) if number.form == Form::Float => Err(self.noticed_late(problem, number.span)),
            Err(problem) => Err(problem),
        }
    }

    pub(super) fn scalar(&self, number: Untyped, ty: Type) -> Fallible<Scalar> {
        match (ty.float_format(), ty.width(), number.form) {
            (Some(format), ..) => self.float_value(number, format).map(Scalar::Float),
            (_, Some(1), Form::Bool) => Ok(Scalar::Int(Int::from_bool(self.slice(number.span) == "true"))),
            (_, Some(_), Form::Integer) if number.is_negative && ty.is_unsigned_int() => {
                Err(self.misfit(number, "integer-range", &format!("a value of the unsigned type '{ty}'")))
            }
            (_, Some(width), Form::Integer) => self.integer_value(number, ty, width).map(Scalar::Int),
            _ => Err(self.misfit(number, "literal-type", &format!("a value of type '{ty}'"))),
        }
    }

    /// A signless integer may be spelt as signed or as unsigned.
    pub(super) fn integer_value(&self, number: Untyped, ty: Type, width: u32) -> Fallible<Int> {
        let is_signed = matches!(ty.kind(), TypeKind::Index | TypeKind::Int(_, Signedness::Signed));
        let value = magnitude(self.slice(number.span)).filter(|value| value.active_bits() <= width).and_then(|value| {
            let value = if number.is_negative { value.zext(width).neg() } else { value.zext(width) };
            let fits = if number.is_negative { value.is_negative() } else { !(is_signed && value.is_negative()) };
            fits.then_some(value)
        });
        value.ok_or_else(|| self.misfit(number, "integer-range", &format!("an integer in the range of '{ty}'")))
    }

    fn float_value(&self, number: Untyped, format: FloatFormat) -> Fallible<Float> {
        let text = self.slice(number.span);
        let name = format.name();
        let expected = match number.form {
            // MLIR reads every decimal as an f64 first, even for wider types.
            Form::Float => {
                let value: f64 = text.parse().unwrap_or_default();
                return Ok(Float::from_f64(format, if number.is_negative { -value } else { value }));
            }
            Form::Integer if !text.starts_with("0x") => format!("a decimal point in a value of type '{name}'"),
            Form::Integer if number.is_negative => "no sign before the bits of a float".into(),
            Form::Integer => match magnitude(text).filter(|bits| bits.active_bits() <= format.width()) {
                Some(bits) => return Ok(Float::from_bits(format, bits.to_u128())),
                None => format!("at most {} bits for '{name}'", format.width()),
            },
            Form::Bool | Form::String => format!("a value of type '{name}'"),
        };
        Err(self.misfit(number, "literal-type", &expected))
    }

    #[cold]
    pub(super) fn misfit(&self, found: Untyped, code: &'static str, expected: &str) -> Box<Problem> {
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
