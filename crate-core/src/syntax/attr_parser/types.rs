//! Builtin types.

use super::AttrParser;
use crate::ir::number::{FloatFormat, Int};
use crate::ir::{Attr, AttrKind, DYNAMIC, Signedness, Type, TypeKind};
use crate::problem::{Fallible, Problem, Span, problem, require, suggestion};
use crate::syntax::TokenKind;
use crate::syntax::lexer::is_word_byte;

const KEYWORDS: [&str; 7] = ["tensor", "memref", "vector", "index", "complex", "tuple", "none"];

/// The signedness and the digits of `i32`, `si8` or `ui1`.
fn split_integer_type(word: &str) -> Option<(Signedness, &str)> {
    let (signedness, digits) = match word.as_bytes() {
        [b'i', _, ..] => (Signedness::Signless, &word[1..]),
        [b's', b'i', _, ..] => (Signedness::Signed, &word[2..]),
        [b'u', b'i', _, ..] => (Signedness::Unsigned, &word[2..]),
        _ => return None,
    };
    digits.bytes().all(|byte| byte.is_ascii_digit()).then_some((signedness, digits))
}

// An opaque type or attribute gets the benefit of the doubt below: only its dialect knows where it may stand.

fn is_vector_element(ty: Type) -> bool {
    match ty.kind() {
        TypeKind::Dialect(class, _) => class.is_vector_element,
        kind => ty.width().is_some() || matches!(kind, TypeKind::Opaque { .. }),
    }
}

fn is_memref_element(ty: Type) -> bool {
    match ty.kind() {
        TypeKind::Dialect(class, _) => class.is_memref_element,
        _ => ty.is_memref() || is_tensor_element(ty),
    }
}

fn is_tensor_element(ty: Type) -> bool {
    use TypeKind::{Complex, Dialect, Opaque, Vector};
    ty.width().is_some() || matches!(ty.kind(), Complex(_) | Vector { .. } | Dialect(..) | Opaque { .. })
}

fn is_memory_space(attr: Attr) -> bool {
    use AttrKind::{Dialect, Dict, Enum, Int, Opaque, Str};
    matches!(attr.kind(), Int(..) | Str(..) | Dict(_) | Enum(..) | Dialect(..) | Opaque { .. })
}

#[cold]
fn bad_element(container: &str, allowed: &str, found: Type) -> Box<Problem> {
    problem!("element-type", "the element type of {container} must be {allowed}, found '{found}'")
}

impl AttrParser<'_> {
    /// Whether a type starts here.
    pub fn at_type(&self) -> bool {
        let word = self.spelling();
        match self.kind() {
            TokenKind::Word => {
                KEYWORDS.contains(&word) || split_integer_type(word).is_some() || FloatFormat::from_name(word).is_some()
            }
            kind => kind == TokenKind::Bang || word == "(",
        }
    }

    pub fn ty(&mut self) -> Fallible<Type> {
        let start = self.span();
        let read: fn(&mut Self) -> Fallible<Type> = match self.spelling() {
            "tensor" => |reader| reader.remembered(Self::tensor_type),
            "memref" => |reader| reader.remembered(Self::memref_type),
            "vector" => Self::vector_type,
            "complex" => Self::complex_type,
            "tuple" => Self::tuple_type,
            "(" => Self::function_type,
            _ if self.kind() == TokenKind::Bang => Self::alias_or_dialect_type,
            _ => return self.scalar_type(),
        };
        let ty = self.nested(read).map_err(|problem| problem.or_at(self.span_from(start)))?;
        self.check_expansion(ty.summary(), start)?;
        Ok(ty)
    }

    /// Reads a type only once if it has no more than sizes and a scalar between its angle brackets.
    fn remembered(&mut self, read: fn(&mut Self) -> Fallible<Type>) -> Fallible<Type> {
        let Span { start, end: keyword_end } = self.span();
        let bytes = self.source.as_bytes();
        let mut last = keyword_end as usize + 1;
        while last < bytes.len() && (is_word_byte(bytes[last]) || bytes[last] == b'?') {
            last += 1;
        }
        if bytes.get(last) != Some(&b'>') {
            return read(self);
        }
        let text = self.slice(Span::new(start as usize, last + 1));
        if let Some(&ty) = self.plain_types.get(text) {
            self.reset(last as u32 + 1);
            self.previous.start -= 1;
            return Ok(ty);
        }
        let ty = read(self)?;
        if self.previous.end as usize == last + 1 {
            self.plain_types.insert(text, ty);
        }
        Ok(ty)
    }

    /// `(a, b)`, `()` or one type that is not a function type: what follows `->`.
    pub fn result_types(&mut self) -> Fallible<Vec<Type>> {
        if self.at("(") { self.delimited("()", Self::ty) } else { Ok(vec![self.ty()?]) }
    }

    /// `2x?x4x` before an element type; with `allows_dynamic`, `?` gives `DYNAMIC`.
    pub fn dimensions(&mut self, allows_dynamic: bool) -> Fallible<Vec<i64>> {
        let mut sizes = Vec::new();
        while self.at_size() || self.at("?") {
            if !allows_dynamic && self.at("?") {
                return Err(self.unexpected("a static size"));
            }
            let (size, end) = self.peek_size()?;
            sizes.push(size);
            self.times_after(end)?;
        }
        Ok(sizes)
    }

    fn at_size(&self) -> bool {
        self.kind() == TokenKind::Int || self.is_dump && self.at("-")
    }

    /// The size that is next, and where it ends: `0xf32` starts with the size 0, not with a hex number.
    fn peek_size(&mut self) -> Fallible<(i64, u32)> {
        let sign = if self.is_dump && self.eat("-") { -1 } else { 1 };
        match self.spelling() {
            "?" => Ok((DYNAMIC, self.span().end)),
            hex if hex.starts_with("0x") => Ok((0, self.span().start + 1)),
            digits => match digits.parse::<i64>() {
                Ok(size) => Ok((sign * size, self.span().end)),
                Err(_) => Err(problem!("integer-range", "a size must be below 2^63").at(self.span())),
            },
        }
    }

    /// Takes the `x` after an offset, without reading the rest of a long shape as one word.
    fn times_after(&mut self, mut offset: u32) -> Fallible {
        if self.source.as_bytes().get(offset as usize) != Some(&b'x') {
            self.reset(offset);
            if !self.spelling().starts_with('x') {
                return Err(self.missing("'x' after a size"));
            }
            offset = self.span().start;
        }
        self.reset(offset + 1);
        Ok(())
    }

    fn scalar_type(&mut self) -> Fallible<Type> {
        let word = self.spelling();
        let kind = match (word, split_integer_type(word)) {
            ("index", _) => TypeKind::Index,
            ("none", _) => TypeKind::None,
            (_, Some((signedness, digits))) => match digits.parse() {
                Ok(width @ ..=Int::MAX_WIDTH) => TypeKind::Int(width, signedness),
                _ => {
                    let problem = problem!("integer-width", "an integer type has at most {} bits", Int::MAX_WIDTH);
                    return Err(problem.at(self.span()));
                }
            },
            _ => TypeKind::Float(FloatFormat::from_name(word).ok_or_else(|| self.missing_one_of("a type", &[]))?),
        };
        self.advance();
        Ok(Type::new(kind))
    }

    /// Like [`AttrParser::missing`], suggesting the name of a type or one of `keywords`.
    pub(super) fn missing_one_of(&self, expected: &str, keywords: &[&'static str]) -> Box<Problem> {
        let mut problem = self.missing(expected);
        if self.kind() == TokenKind::Word {
            let mut names = keywords.iter().copied().chain(KEYWORDS).chain(FloatFormat::all().map(FloatFormat::name));
            problem.message += &suggestion(self.spelling(), &mut names);
        }
        problem
    }

    /// Takes a keyword and the `<` after it, and gives the keyword's place.
    pub(super) fn open_angle(&mut self) -> Fallible<Span> {
        let keyword = self.span();
        self.advance();
        self.expect("<")?;
        Ok(keyword)
    }

    /// A type and its place.
    pub(super) fn spanned_type(&mut self) -> Fallible<(Type, Span)> {
        let start = self.span();
        Ok((self.ty()?, self.span_from(start)))
    }

    fn function_type(&mut self) -> Fallible<Type> {
        let inputs = self.delimited("()", Self::ty)?;
        self.expect("->")?;
        Ok(Type::function(&inputs, &self.result_types()?))
    }

    fn tuple_type(&mut self) -> Fallible<Type> {
        self.advance();
        Ok(Type::new(TypeKind::Tuple(self.delimited("<>", Self::ty)?.into())))
    }

    fn complex_type(&mut self) -> Fallible<Type> {
        self.open_angle()?;
        let (part, span) = self.spanned_type()?;
        self.expect(">")?;
        if !part.is_int() && !part.is_float() {
            return Err(bad_element("a complex number", "an integer or a float", part).at(span));
        }
        Ok(Type::complex(part))
    }

    /// `None` for `*x`.
    fn shape(&mut self) -> Fallible<Option<Vec<i64>>> {
        if self.at("*") { self.times_after(self.span().end).map(|()| None) } else { self.dimensions(true).map(Some) }
    }

    fn tensor_type(&mut self) -> Fallible<Type> {
        self.open_angle()?;
        let shape = self.shape()?;
        let (element, span) = self.spanned_type()?;
        let encoding = if self.eat(",") && self.at_attr() { Some(self.attr()?) } else { None };
        self.expect(">")?;
        if !is_tensor_element(element) {
            return Err(bad_element("a tensor", "a number, a vector or a dialect's type", element).at(span));
        }
        if shape.is_none() && encoding.is_some() {
            return Err(self.noticed_late(problem!("tensor-encoding", "an unranked tensor takes no encoding"), span));
        }
        Ok(Type::new(TypeKind::Tensor { shape: shape.map(Into::into), element, encoding }))
    }

    fn vector_type(&mut self) -> Fallible<Type> {
        self.open_angle()?;
        let mut shape = Vec::new();
        let mut scalable = Vec::new();
        while self.at_size() || self.at("[") {
            let is_scalable = self.eat("[");
            if !self.at_size() {
                return Err(self.unexpected("a size"));
            }
            let (size, mut end) = self.peek_size()?;
            if is_scalable {
                self.reset(end);
                self.expect("]")?;
                end = self.previous.end;
            }
            shape.push(size);
            scalable.push(is_scalable);
            self.times_after(end)?;
        }
        let element = self.ty()?;
        self.expect(">")?;
        if !is_vector_element(element) {
            return Err(bad_element("a vector", "an integer, an index or a float", element));
        }
        require!(self.is_dump || !shape.contains(&0), "vector-size", "the sizes of a vector must be positive, found 0");
        Ok(Type::new(TypeKind::Vector { shape: shape.into(), scalable: scalable.into(), element }))
    }

    fn memref_type(&mut self) -> Fallible<Type> {
        self.open_angle()?;
        let shape = self.shape()?;
        let (element, span) = self.spanned_type()?;
        if !is_memref_element(element) {
            return Err(bad_element("a memref", "a number, a vector or a memref", element).at(span));
        }
        let mut layout = None;
        let mut space = None::<Attr>;
        while self.eat(",") {
            let start = self.span();
            let attr = self.attr()?;
            if layout.is_none() && shape.is_some() {
                layout = space.take_if(|first| matches!(first.kind(), AttrKind::Opaque { .. }));
            }
            let is_layout = attr.as_map().is_some() || attr.as_strided().is_some();
            let fault = match (is_layout, space) {
                (true, _) if shape.is_none() => "an unranked memref takes no layout",
                (true, Some(_)) => "a memref's layout must come before its memory space",
                (false, Some(_)) => "a memref has only one memory space",
                _ => {
                    *(if is_layout { &mut layout } else { &mut space }) = Some(attr);
                    continue;
                }
            };
            return Err(self.noticed_late(problem!("memref-layout", "{fault}"), self.span_from(start)));
        }
        self.expect(">")?;
        if self.is_dump {
            return Ok(Type::memref(shape.as_deref(), element, layout, space));
        }
        checked_memref(shape.as_deref(), element, layout, space)
    }
}

fn checked_memref(shape: Option<&[i64]>, element: Type, layout: Option<Attr>, space: Option<Attr>) -> Fallible<Type> {
    let ty = Type::memref(shape, element, layout, space);
    if let (Some(layout), Some(_)) = (layout, ty.kind().flaw()) {
        return Err(problem!("memref-layout", "expected a layout for rank {}, found '{layout}'", ty.rank()));
    }
    if let Some(space) = space.filter(|&space| !is_memory_space(space)) {
        let allowed = "an integer, a string, a dictionary or a dialect's attribute";
        return Err(problem!("memory-space", "a memory space must be {allowed}, found '{space}'"));
    }
    Ok(ty)
}
