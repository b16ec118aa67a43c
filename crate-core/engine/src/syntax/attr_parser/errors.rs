//! Syntax errors, placed on the line where MLIR places them.

use super::AttrParser;
use crate::problem::{Problem, Span, problem};
use crate::syntax::TokenKind;

impl AttrParser<'_> {
    /// "expected …, found …", at the next token.
    pub fn unexpected(&self, expected: &str) -> Box<Problem> {
        let found = match self.token.kind {
            TokenKind::Bad(reason) => return problem!("bad-token", "{reason}").at(self.span()),
            _ if self.at("...") => {
                return problem!("elision", "'...' stands where a part of the IR was left out; put that part back")
                    .at(self.span());
            }
            TokenKind::End => "the end of the input".to_string(),
            _ => format!("'{}'", self.spelling().chars().take(40).collect::<String>()),
        };
        problem!("syntax", "expected {expected}, found {found}").at(self.span())
    }

    /// Like [`AttrParser::unexpected`], but if the next token is on a later line, the problem stands just after the
    /// last token taken. MLIR's `emitWrongTokenError` does the same, as what is missing belongs on the earlier line.
    pub fn missing(&self, expected: &str) -> Box<Problem> {
        let problem = self.unexpected(expected);
        let gap = self.slice(Span { start: self.previous.end, end: self.span().start });
        if problem.code == "syntax"
            && self.previous.end > self.start
            && (gap.contains('\n') || self.kind() == TokenKind::End)
        {
            return problem.at(Span { start: self.previous.end, end: self.previous.end });
        }
        problem
    }

    /// MLIR reports some faults at the token after the faulty text. If that token is on a later line, this blames it
    /// too and points to `culprit` in a note. Otherwise it blames `culprit`.
    pub(super) fn reported_late(&self, problem: Box<Problem>, culprit: Span) -> Box<Problem> {
        if self.kind() != TokenKind::End && self.slice(culprit.to(self.span())).contains('\n') {
            return problem.at(self.span()).note(culprit, "the fault is here");
        }
        problem.at(culprit)
    }
}
