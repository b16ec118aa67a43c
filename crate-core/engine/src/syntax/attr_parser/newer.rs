//! Telling what is newer than MLIR 22 from what is misspelt.
//!
//! A name is newer if a dialect lists it so. Trunk moves on, so in a text that shows other signs of it, a name that is
//! not close to any of MLIR 22's may be newer too.

use super::AttrParser;
use crate::define::Releases;
use crate::ir::{Attr, AttrKind, Name, Type};
use crate::problem::{Problem, Span, suggestion};
use crate::syntax::lexer::token_at;
use crate::syntax::releases::{Sign, Unchecked, WhyUnchecked, is_newer_op, is_newer_word};

/// A text that has more kinds than this gets no further warnings.
const MOST_NOTED: usize = 100;

/// The code of a problem whose span holds something that MLIR 22 has, but that only newer releases allow there.
pub const NEWER_HERE: &str = "newer-here";

impl AttrParser<'_> {
    /// Records that a type or an attribute stands here as those releases write it, and says whether that is accepted.
    pub fn accept_release(&mut self, span: Span, releases: Releases) -> bool {
        if self.reads_other_releases && self.origin.signs.iter().all(|sign| sign.releases != releases) {
            self.origin.signs.push(Sign { span, releases });
        }
        self.reads_other_releases
    }

    /// Records that a word stands where only one of `known` may.
    pub fn meet_unknown_word(&mut self, span: Span, known: &mut dyn Iterator<Item = &'static str>) {
        let word = self.slice(span).trim_matches('"');
        let is_name = word.starts_with(|c: char| c.is_ascii_alphabetic());
        if self.reads_other_releases
            && is_name
            && (is_newer_word(word) || suggestion(word, &mut known.map(|name| -> &str { name })).is_empty())
        {
            self.unknown_word = Some(span);
        }
    }

    pub(in crate::syntax) fn has_met_newer_word(&self) -> bool {
        self.unknown_word.is_some_and(|span| self.presumes_newer || is_newer_word(self.slice(span).trim_matches('"')))
    }

    /// Whether a problem comes only of something newer. If so, that is recorded, and the caller keeps the text.
    pub(in crate::syntax) fn accepts_as_newer(&mut self, problem: &Problem) -> bool {
        if !self.reads_other_releases {
            return false;
        }
        if let (NEWER_HERE, Some(span)) = (problem.code, problem.span) {
            self.note_newer(span, format!("'{}' in this place", self.slice(span)), WhyUnchecked::Newer);
            return true;
        }
        let blamed = problem.span.map(|span| token_at(self.source, span.start as usize).span);
        let word = |span: Span| self.slice(span).trim_matches('"');
        let listed = [self.unknown_word, blamed].into_iter().flatten().find(|&span| is_newer_word(word(span)));
        let (span, why) = match (listed, self.unknown_word) {
            (Some(span), _) => (span, WhyUnchecked::Newer),
            (None, Some(span)) if self.presumes_newer => (span, WhyUnchecked::MayBeNewer),
            _ => return false,
        };
        let what = format!("'{}'", word(span));
        self.note_newer(span, what, why);
        true
    }

    /// Like [`AttrParser::accepts_as_newer`], for the name of an op that MLIR 22's dialect lacks.
    pub(in crate::syntax) fn accepts_as_newer_name(&mut self, span: Span, name: &str) -> bool {
        if !self.reads_other_releases || !name.contains('.') {
            return false;
        }
        let why = if is_newer_op(name) {
            WhyUnchecked::Newer
        } else {
            // The dialect's prefix would make any two short names seem close.
            let (dialect, mnemonic) = name.split_once('.').unwrap_or_default();
            let own = crate::registry::all_ops().filter(|def| def.dialect_name() == dialect);
            if !suggestion(mnemonic, &mut own.map(|def| &def.name[dialect.len() + 1..])).is_empty() {
                return false;
            }
            self.unknown_word = Some(span);
            if !self.presumes_newer {
                return false;
            }
            WhyUnchecked::MayBeNewer
        };
        self.note_newer(span, format!("'{name}'"), why);
        true
    }

    /// Records that the next word is one of the newer builtin types, and says whether that is accepted.
    pub(super) fn accepts_newer_type(&mut self) -> bool {
        if self.reads_other_releases {
            let span = self.span();
            self.origin.has_newer_types = true;
            // An op whose syntax refuses such a type is kept as text.
            self.unknown_word = Some(span);
            self.note_newer(span, format!("the type '{}'", self.spelling()), WhyUnchecked::Newer);
        }
        self.reads_other_releases
    }

    /// A literal as it is written, if its type or its elements are of one of the newer builtin types.
    pub(super) fn literal_of_newer_type(&self, literal: Span, ty: Type) -> Option<Attr> {
        let text = || Name::new(self.slice(literal));
        ty.element()
            .is_newer_builtin()
            .then(|| Attr::new(AttrKind::Opaque { dialect: Name::new(""), text: text(), ty: Some(ty) }))
    }

    pub(super) fn note_newer(&mut self, span: Span, what: String, why: WhyUnchecked) {
        if why == WhyUnchecked::Newer {
            self.accept_release(span, Releases::NEWER);
        }
        self.note_unchecked(span, what, why);
    }

    pub(in crate::syntax) fn note_unchecked(&mut self, span: Span, what: String, why: WhyUnchecked) {
        let noted = &mut self.origin.unchecked;
        if noted.len() < MOST_NOTED && noted.iter().all(|earlier| earlier.what != what) {
            noted.push(Unchecked { span, what, why });
        }
    }
}
