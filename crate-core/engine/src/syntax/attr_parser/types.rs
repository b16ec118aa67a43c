//! Builtin types, other than the shaped ones.

use super::AttrParser;
use crate::define::TypeClass;
use crate::ir::number::{FloatFormat, Int};
use crate::ir::{Name, Signedness, Type, TypeKind};
use crate::problem::{Fallible, Problem, Span, problem, suggestion};
use crate::registry;
use crate::syntax::TokenKind;
use crate::syntax::lexer::is_word_byte;

const KEYWORDS: [&str; 7] = ["tensor", "memref", "vector", "index", "complex", "tuple", "none"];

/// The builtin types that came after MLIR 22. They are kept as text, like the types of an unknown dialect.
pub const NEWER_TYPES: &[&str] = &["mxi8", "f8E5M3FNU"];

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

#[cold]
pub(super) fn bad_element(container: &str, allowed: &str, found: Type) -> Box<Problem> {
    problem!("element-type", "the element type of {container} must be {allowed}, found '{found}'")
}

impl AttrParser<'_> {
    /// Whether a type starts here.
    pub fn at_type(&self) -> bool {
        let word = self.spelling();
        match self.kind() {
            TokenKind::Word => {
                KEYWORDS.contains(&word)
                    || split_integer_type(word).is_some()
                    || FloatFormat::from_name(word).is_some()
                    || self.builtin_elsewhere().is_some()
            }
            kind => kind == TokenKind::Bang || word == "(",
        }
    }

    pub fn ty(&mut self) -> Fallible<Type> {
        let start = self.span();
        let parse: fn(&mut Self) -> Fallible<Type> = match self.spelling() {
            "tensor" => |p| p.cached_type(Self::tensor_type),
            "memref" => |p| p.cached_type(Self::memref_type),
            "vector" => Self::vector_type,
            "complex" => Self::complex_type,
            "tuple" => Self::tuple_type,
            "(" => Self::function_type,
            _ if self.kind() == TokenKind::Bang => Self::alias_or_dialect_type,
            _ => return self.scalar_type(),
        };
        let ty = self.nested(parse).map_err(|problem| problem.or_at(self.span_from(start)))?;
        self.check_expansion(ty.summary(), start)?;
        Ok(ty)
    }

    /// Parses a type only once if it has no more than sizes and a scalar between its angle brackets. Such a type names
    /// no alias, so its text alone decides it.
    fn cached_type(&mut self, parse: fn(&mut Self) -> Fallible<Type>) -> Fallible<Type> {
        let Span { start, end: keyword_end } = self.span();
        let bytes = self.source.as_bytes();
        let mut last = keyword_end as usize + 1;
        while last < bytes.len() && (is_word_byte(bytes[last]) || bytes[last] == b'?') {
            last += 1;
        }
        if bytes.get(last) != Some(&b'>') {
            return parse(self);
        }
        let text = self.slice(Span::new(start as usize, last + 1));
        if let Some(&ty) = self.type_cache.get(text) {
            // Leaves the `>` as the last token taken, as parsing the type would.
            self.reset(last as u32 + 1);
            self.previous.start -= 1;
            return Ok(ty);
        }
        let ty = parse(self)?;
        if self.previous.end as usize == last + 1 && self.unknown_word.is_none() {
            self.type_cache.insert(text, ty);
        }
        Ok(ty)
    }

    /// `(a, b)`, `()` or one type that is not a function type: what follows `->`.
    pub fn result_types(&mut self) -> Fallible<Vec<Type>> {
        if self.at("(") { self.delimited("()", Self::ty) } else { Ok(vec![self.ty()?]) }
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
            _ if NEWER_TYPES.contains(&word) && self.accepts_newer_type() => {
                TypeKind::Opaque { dialect: Name::new(""), text: Name::new(word) }
            }
            _ => match FloatFormat::from_name(word) {
                Some(format) => TypeKind::Float(format),
                None => {
                    let class = self.builtin_elsewhere().ok_or_else(|| self.missing_one_of("a type", &[]))?;
                    self.accept_release(self.span(), class.builtin_in);
                    TypeKind::Dialect(class, Default::default())
                }
            },
        };
        self.advance();
        Ok(Type::new(kind))
    }

    /// The type of a dialect that the next word stands for in another release.
    fn builtin_elsewhere(&self) -> Option<&'static TypeClass> {
        if !self.reads_other_releases {
            return None;
        }
        let mut classes = registry::dialects().iter().flat_map(|dialect| dialect.types.iter().copied());
        classes.find(|class| !class.builtin_in.is_empty() && self.at(class.mnemonic))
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
}
