//! Parsing types, attributes and locations, as MLIR's `AsmParser` does. A dialect's types and attributes are parsed
//! against [`AttrParser`].
//!
//! It owns the tokens and the aliases, and needs no IR. `op_parser` wraps it to parse ops, and `attr_printer` is the
//! way back.

mod affine;
mod aliases;
mod arrays;
mod attributes;
mod cursor;
mod dialect_symbols;
mod errors;
mod literals;
mod locations;
mod newer;
mod numbers;
mod resources;
mod shaped_types;
#[cfg(test)]
mod tests;
mod type_first;
mod types;

pub use types::NEWER_TYPES;

use std::sync::atomic::{AtomicU32, Ordering};

use rustc_hash::FxHashMap;

use super::lexer::{Token, token_at};
use super::releases::Origin;
use crate::define::OlderSyntax;
use crate::ir::{Attr, Name, Type};
use crate::problem::{Fallible, Span, problem};

pub(super) use cursor::{Checkpoint, lists};
pub use newer::NEWER_HERE;
pub use resources::{Resource, Resources};

pub struct AttrParser<'a> {
    /// The input up to the end of the part being parsed.
    pub(super) source: &'a str,
    start: u32,
    pub(super) token: Token,
    pub(super) previous: Span,
    pub(super) depth: u32,
    /// Whether types and attributes of unknown dialects are kept as text rather than refused.
    pub(super) allows_unknown_dialects: bool,
    /// If set, types and attributes of unknown dialects that differ only in spacing are equal. This holds the first
    /// spelling of each, under its text without spaces.
    pub(super) opaque_spellings: Option<FxHashMap<String, Name>>,
    /// Whether a compiler printed the input. Ill-formed types and literals are then parsed, for the verifier to find.
    pub(super) is_dump: bool,
    /// Whether the attributes of all dialects are kept as text, and so is each type that would not print as it came.
    pub(super) ignores_definitions: bool,
    attr_aliases: FxHashMap<&'a str, Attr>,
    type_aliases: FxHashMap<&'a str, Type>,
    /// How much text each alias stands for, and how much all uses so far did.
    alias_lengths: FxHashMap<&'a str, u64>,
    expanded: u64,
    /// The types such as `tensor<4x?xf32>` that were parsed so far. Most recur on every line.
    type_cache: FxHashMap<&'a str, Type>,
    /// What each `distinct[n]` so far refers to.
    distinct: FxHashMap<u64, Attr>,
    pub(super) resources: Resources,
    /// The recursive types whose bodies are being parsed.
    pub open_types: Vec<Type>,
    /// Differs for each parser, so that named types of two inputs can be kept apart in the one pool.
    pub serial: u32,
    /// Whether the syntax of other releases is accepted.
    pub reads_other_releases: bool,
    /// Whether a name that is unknown, and not close to a known one, is taken to be newer than MLIR 22.
    pub(super) presumes_newer: bool,
    /// The latest such name in the op that is being parsed.
    pub(super) unknown_word: Option<Span>,
    pub(super) origin: Origin,
    /// Where the syntax of a release before MLIR 19 was first met.
    pub(super) older: Option<(Span, &'static OlderSyntax)>,
}

static NEXT_SERIAL: AtomicU32 = AtomicU32::new(0);

/// A `loc(…)` after an op or argument, which may name an alias that is defined further down.
#[derive(Clone, Copy)]
pub enum TrailingLocation {
    Known(Attr),
    Alias(Span),
}

impl<'a> AttrParser<'a> {
    pub fn new(source: &'a str, part: Span, allows_unknown_dialects: bool) -> AttrParser<'a> {
        let source = &source[..part.end as usize];
        AttrParser {
            source,
            start: part.start,
            token: token_at(source, part.start as usize),
            previous: Span { start: part.start, end: part.start },
            depth: 0,
            allows_unknown_dialects,
            opaque_spellings: None,
            is_dump: false,
            ignores_definitions: false,
            attr_aliases: FxHashMap::default(),
            type_aliases: FxHashMap::default(),
            alias_lengths: FxHashMap::default(),
            expanded: 0,
            type_cache: FxHashMap::default(),
            distinct: FxHashMap::default(),
            resources: Resources::default(),
            open_types: Vec::new(),
            serial: NEXT_SERIAL.fetch_add(1, Ordering::Relaxed),
            reads_other_releases: false,
            presumes_newer: false,
            unknown_word: None,
            origin: Origin::default(),
            older: None,
        }
    }

    /// Records that the syntax of an earlier release stands here, and says whether that is accepted.
    pub fn accept_older(&mut self, span: Span, syntax: &'static OlderSyntax) -> bool {
        self.older.get_or_insert((span, syntax));
        self.reads_other_releases
    }

    /// The name that the last token spelt.
    fn name_from(&self, bytes: &[u8]) -> Fallible<Name> {
        let text = std::str::from_utf8(bytes);
        text.map(Name::new).map_err(|_| problem!("limit", "Crease needs names to be valid UTF-8").at(self.previous))
    }
}
