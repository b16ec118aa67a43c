//! Reading types, attributes and locations.

mod affine;
mod aliases;
mod attributes;
mod cursor;
mod dialect_symbols;
mod literals;
mod locations;
mod numbers;
mod resources;
#[cfg(test)]
mod tests;
mod types;

use std::sync::atomic::{AtomicU32, Ordering};

use rustc_hash::FxHashMap;

use super::lexer::{Token, token_at};
use crate::define::OlderSyntax;
use crate::ir::{Attr, Name, Type};
use crate::problem::{Fallible, Problem, Span, problem};

pub(super) use cursor::lists;
pub(super) use resources::Resource;
pub use resources::Resources;

pub struct AttrParser<'a> {
    /// The input up to the end of the part being read.
    pub(super) source: &'a str,
    start: u32,
    pub(super) token: Token,
    pub(super) previous: Span,
    pub(super) depth: u32,
    /// Whether types and attributes of unknown dialects are kept as text rather than refused.
    pub(super) allows_unknown_dialects: bool,
    /// Where spacing is to make no difference: the first spelling of each such text, under the text without spaces.
    pub(super) opaque_spellings: Option<FxHashMap<String, Name>>,
    /// For what a compiler printed: reads ill-formed types and literals, which the verifier then finds.
    pub(super) is_dump: bool,
    attr_aliases: FxHashMap<&'a str, Attr>,
    type_aliases: FxHashMap<&'a str, Type>,
    /// How much text each alias stands for, and how much all uses so far did.
    alias_lengths: FxHashMap<&'a str, u64>,
    expanded: u64,
    /// The types such as `tensor<4x?xf32>` that were read so far. Most recur on every line.
    plain_types: FxHashMap<&'a str, Type>,
    /// What each `distinct[n]` so far refers to.
    distinct: FxHashMap<u64, Attr>,
    pub(super) resources: Resources,
    /// The recursive types whose bodies are being read.
    pub open_types: Vec<Type>,
    /// Differs for each reader, so that named types of two inputs can be kept apart in the one pool.
    pub serial: u32,
    pub reads_older: bool,
    /// Where the syntax of an earlier release was first met.
    pub(super) older: Option<(Span, &'static OlderSyntax)>,
}

static READERS: AtomicU32 = AtomicU32::new(0);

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
            attr_aliases: FxHashMap::default(),
            type_aliases: FxHashMap::default(),
            alias_lengths: FxHashMap::default(),
            expanded: 0,
            plain_types: FxHashMap::default(),
            distinct: FxHashMap::default(),
            resources: Resources::default(),
            open_types: Vec::new(),
            serial: READERS.fetch_add(1, Ordering::Relaxed),
            reads_older: false,
            older: None,
        }
    }

    /// Whether the syntax of an earlier release may stand here.
    pub fn accept_older(&mut self, span: Span, syntax: &'static OlderSyntax) -> bool {
        self.older.get_or_insert((span, syntax));
        self.reads_older
    }

    /// Blames `culprit`, unless the next token is on a later line: MLIR reports some faults only once it is there.
    fn noticed_late(&self, problem: Box<Problem>, culprit: Span) -> Box<Problem> {
        if self.kind() != super::TokenKind::End && self.slice(culprit.to(self.span())).contains('\n') {
            return problem.at(self.span()).note(culprit, "the fault is here");
        }
        problem.at(culprit)
    }

    /// The name that the last token spelt.
    fn name_from(&self, bytes: &[u8]) -> Fallible<Name> {
        let text = std::str::from_utf8(bytes);
        text.map(Name::new).map_err(|_| problem!("limit", "Crease needs names to be valid UTF-8").at(self.previous))
    }
}
