//! Reading types, attributes and locations.

mod cursor;

use rustc_hash::FxHashMap;

use super::lexer::{Token, token_at};
use crate::ir::{Attr, Name, Type};
use crate::problem::{Fallible, Span};

/// What a file's `{-# … #-}` holds.
#[derive(Clone, Default)]
pub struct Resources {}

pub struct Reader<'a> {
    /// The input up to the end of the part being read.
    source: &'a str,
    start: u32,
    token: Token,
    previous: Span,
    pub(super) depth: u32,
    /// Whether types and attributes of unknown dialects are kept as text rather than refused.
    pub(super) allows_unknown_dialects: bool,
    attr_aliases: FxHashMap<&'a str, Attr>,
    type_aliases: FxHashMap<&'a str, Type>,
    pub(super) resources: Resources,
}

/// A `loc(…)` after an op or argument, which may name an alias that is defined further down.
#[derive(Clone, Copy)]
pub enum TrailingLocation {
    Known(Attr),
    Alias(Span),
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a str, part: Span, allows_unknown_dialects: bool) -> Reader<'a> {
        let source = &source[..part.end as usize];
        Reader {
            source,
            start: part.start,
            token: token_at(source, part.start as usize),
            previous: Span { start: part.start, end: part.start },
            depth: 0,
            allows_unknown_dialects,
            attr_aliases: FxHashMap::default(),
            type_aliases: FxHashMap::default(),
            resources: Resources::default(),
        }
    }
}

// To be split into files.
impl Reader<'_> {
    /// Whether a type starts here.
    pub fn at_type(&self) -> bool {
        todo!()
    }
    pub fn ty(&mut self) -> Fallible<Type> {
        todo!()
    }
    /// `(a, b)`, `()` or one type that is not a function type: what follows `->`.
    pub fn result_types(&mut self) -> Fallible<Vec<Type>> {
        todo!()
    }
    /// `2x?x4x` before an element type; with `allows_dynamic`, `?` gives `DYNAMIC`.
    pub fn dimensions(&mut self, allows_dynamic: bool) -> Fallible<Vec<i64>> {
        todo!()
    }
    /// Whether an attribute starts here.
    pub fn at_attr(&self) -> bool {
        todo!()
    }
    pub fn attr(&mut self) -> Fallible<Attr> {
        todo!()
    }
    /// An attribute whose type is known and so not written: `1.0` for f32, `dense<1>` for a tensor type.
    pub fn attr_of_type(&mut self, ty: Type) -> Fallible<Attr> {
        todo!()
    }
    /// `{a = 1, b}`, in the order written; refuses a repeated name.
    pub fn dictionary(&mut self) -> Fallible<Vec<(Name, Attr)>> {
        todo!()
    }
    /// `[1, 2]` as an `array<…>` of that element type.
    pub fn dense_list(&mut self, element: Type) -> Fallible<Attr> {
        todo!()
    }
    /// `(d0)[s0] -> (…)`, without `affine_map<…>`.
    pub fn affine_map(&mut self) -> Fallible<crate::ir::affine::AffineMap> {
        todo!()
    }
    /// An affine expression in which `leaf` reads the dimensions and symbols; it gives `None` where none starts.
    pub fn affine_expr(
        &mut self,
        leaf: &mut dyn FnMut(&mut Self) -> Fallible<Option<crate::ir::affine::AffineExpr>>,
    ) -> Fallible<crate::ir::affine::AffineExpr> {
        todo!()
    }
    /// `loc(…)`, if it is next.
    pub fn trailing_location(&mut self) -> Fallible<Option<TrailingLocation>> {
        todo!()
    }
    /// Once the whole file is read.
    pub fn resolve_location(&self, location: TrailingLocation) -> Fallible<Attr> {
        todo!()
    }
    /// Reads `#a = …`, `!t = …` or `{-# … #-}` if one is next, and says whether it did.
    pub fn top_level_definition(&mut self) -> Fallible<bool> {
        todo!()
    }
}
