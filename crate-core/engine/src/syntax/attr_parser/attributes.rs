//! Builtin attributes, other than literals, affine structures and locations.

use rustc_hash::FxHashSet;

use super::AttrParser;
use crate::ir::{Attr, AttrKind, DYNAMIC, Name, Type, TypeKind};
use crate::problem::{Fallible, problem};
use crate::syntax::TokenKind;

const KEYWORDS: [&str; 12] = [
    "true",
    "false",
    "unit",
    "dense",
    "dense_resource",
    "sparse",
    "array",
    "affine_map",
    "affine_set",
    "strided",
    "distinct",
    "loc",
];

/// From this many entries on, a dictionary looks for repeated names in a set.
const LONG_DICTIONARY: usize = 16;

/// Strings and opaque attributes have the type `none` unless they say otherwise.
pub(super) fn unless_none(ty: Option<Type>) -> Option<Type> {
    ty.filter(|ty| *ty.kind() != TypeKind::None)
}

impl AttrParser<'_> {
    /// Whether an optional attribute starts here. MLIR's `parseOptionalAttribute` overlooks `array`, `strided` and
    /// `distinct`, so `tensor<2xf32, strided<[1]>>` is a syntax error.
    pub fn at_attr(&self) -> bool {
        use TokenKind::{Float, Hash, Int, Str, Symbol};
        matches!(self.kind(), Int | Float | Str | Symbol | Hash)
            || matches!(self.spelling(), "[" | "{" | "-")
            || (KEYWORDS.contains(&self.spelling()) && !matches!(self.spelling(), "array" | "strided" | "distinct"))
            || self.at_type()
    }

    pub fn attr(&mut self) -> Fallible<Attr> {
        self.any_attr(None)
    }

    /// An attribute whose type is known and so not written: `1.0` for f32, `dense<1>` for a tensor type.
    pub fn attr_of_type(&mut self, ty: Type) -> Fallible<Attr> {
        self.any_attr(Some(ty))
    }

    fn any_attr(&mut self, known: Option<Type>) -> Fallible<Attr> {
        let start = self.span();
        let parse: fn(&mut Self, Option<Type>) -> Fallible<Attr> = match (self.kind(), self.spelling()) {
            (TokenKind::Int | TokenKind::Float, _) | (_, "-") => Self::number_attr,
            (TokenKind::Str, _) => Self::string_attr,
            (TokenKind::Hash, _) => Self::alias_or_dialect_attr,
            (TokenKind::Symbol, _) => |p, _| p.symbol_attr(),
            (_, "true" | "false") => |p, _| Ok(Attr::bool(p.advance() == "true")),
            (_, "unit") => |p, _| p.word().map(|_| Attr::unit()),
            (_, "[") => |p, _| p.delimited("[]", Self::attr).map(Attr::array),
            (_, "{") => |p, _| p.dictionary().map(Attr::dict),
            (_, "dense") => Self::dense_attr,
            (_, "dense_resource") => Self::dense_resource_attr,
            (_, "sparse") => Self::sparse_attr,
            (_, "array") => |p, _| p.dense_array_attr(),
            (_, "affine_map" | "affine_set") => |p, _| p.affine_attr(),
            (_, "strided") => |p, _| p.strided_attr(),
            (_, "distinct") => Self::distinct_attr,
            (_, "loc") => |p, _| p.location_attr(),
            _ if self.at_type() => |p, _| p.ty().map(Attr::of_type),
            _ => return Err(self.missing_one_of("an attribute", &KEYWORDS)),
        };
        let attr = self.nested(|p| parse(p, known)).map_err(|problem| problem.or_at(self.span_from(start)))?;
        self.check_expansion(attr.summary(), start)?;
        Ok(attr)
    }

    /// `{a = 1, b}`, in the order written; refuses a repeated name.
    pub fn dictionary(&mut self) -> Fallible<Vec<(Name, Attr)>> {
        self.expect("{")?;
        let mut entries = Vec::<(Name, Attr)>::new();
        let mut later_names = FxHashSet::default();
        while if entries.is_empty() { !self.at("}") } else { self.eat(",") } {
            let name = self.word_or_string("an attribute's name")?;
            let is_repeated = entries.iter().take(LONG_DICTIONARY).any(|&(earlier, _)| earlier == name)
                || (entries.len() >= LONG_DICTIONARY && !later_names.insert(name));
            if is_repeated {
                return Err(problem!("repeated-attribute", "'{name}' is given twice").at(self.previous));
            }
            if name.is_empty() {
                return Err(problem!("syntax", "an attribute's name cannot be empty").at(self.previous));
            }
            entries.push((name, if self.eat("=") { self.attr()? } else { Attr::unit() }));
        }
        if self.eat("}") { Ok(entries) } else { Err(self.missing("',' or '}'")) }
    }

    pub(super) fn word_or_string(&mut self, what: &str) -> Fallible<Name> {
        match self.kind() {
            TokenKind::Word => Ok(Name::new(self.advance())),
            TokenKind::Str => self.string().and_then(|bytes| self.name_from(&bytes)),
            _ => Err(self.missing(what)),
        }
    }

    pub(super) fn known_or_trailing_type(&mut self, known: Option<Type>) -> Fallible<Option<Type>> {
        if known.is_none() && self.eat(":") { self.ty().map(Some) } else { Ok(known) }
    }

    fn string_attr(&mut self, known: Option<Type>) -> Fallible<Attr> {
        let bytes = self.string()?;
        Ok(Attr::new(AttrKind::Str(bytes.into(), unless_none(self.known_or_trailing_type(known)?))))
    }

    fn symbol_attr(&mut self) -> Fallible<Attr> {
        let mut path = Vec::new();
        loop {
            let name = self.symbol_name()?;
            path.push(self.name_from(&name)?);
            // To MLIR's lexer `::` is two tokens. One colon alone belongs to what follows the symbol.
            let before_colons = self.checkpoint();
            if !(self.eat(":") && self.eat(":")) {
                self.rewind(before_colons);
                return Ok(Attr::new(AttrKind::Symbol(path.into())));
            }
        }
    }

    fn strided_attr(&mut self) -> Fallible<Attr> {
        self.open_angle()?;
        let strides = self.delimited("[]", Self::stride)?;
        let mut offset = 0;
        if !self.at(">") {
            for expected in [",", "offset", ":"] {
                if !self.eat(expected) {
                    return Err(self.missing(&format!("'{expected}'")));
                }
            }
            offset = self.stride()?;
        }
        self.expect(">")?;
        Ok(Attr::strided(&strides, offset))
    }

    fn stride(&mut self) -> Fallible<i64> {
        if self.eat("?") {
            return Ok(DYNAMIC);
        }
        let start = self.span();
        let sign = if self.eat("-") { -1 } else { 1 };
        Ok(sign * self.natural::<i64>("a 64-bit integer or '?'").map_err(|problem| problem.at(start))?)
    }

    fn distinct_attr(&mut self, known: Option<Type>) -> Fallible<Attr> {
        self.advance();
        self.expect("[")?;
        let id = self.natural("an unsigned 64-bit integer")?;
        self.expect("]")?;
        self.expect("<")?;
        let referent = if self.at(">") { Attr::unit() } else { self.any_attr(known)? };
        self.expect(">")?;
        let earlier = *self.distinct.entry(id).or_insert(referent);
        if earlier != referent {
            return Err(problem!("distinct", "distinct[{id}] already stands for '{earlier}', found '{referent}'"));
        }
        Ok(Attr::new(AttrKind::Distinct(id, referent)))
    }
}
