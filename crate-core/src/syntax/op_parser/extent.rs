//! Guessing, without a grammar, where an unknown op ends and which of its braces open regions.

use super::OpParser;
use crate::define::Traits;
use crate::problem::Span;
use crate::syntax::TokenKind;
use crate::syntax::lexer::{Token, token_at};

/// After one of these, a new line goes on with the same op.
const CONTINUATIONS: [&str; 4] = [",", ":", "->", "="];

impl<'a> OpParser<'a> {
    pub(super) fn token_after(&self, token: Token) -> Token {
        token_at(self.source, token.span.end as usize)
    }

    pub(super) fn spelt(&self, token: Token) -> &'a str {
        self.slice(token.span)
    }

    fn is_on_later_line(&self, earlier: Span, later: Token) -> bool {
        self.slice(Span { start: earlier.end, end: later.span.start }).contains('\n')
    }

    /// `%a, %b:2 = name`, where the name is an op's rather than a value's.
    fn starts_with_results(&self, mut token: Token) -> bool {
        while token.kind == TokenKind::Percent {
            token = self.token_after(token);
            if self.spelt(token) == ":" && self.token_after(token).kind == TokenKind::Int {
                token = self.token_after(self.token_after(token));
            }
            match self.spelt(token) {
                "," => token = self.token_after(token),
                "=" => return matches!(self.token_after(token).kind, TokenKind::Word | TokenKind::Str),
                _ => break,
            }
        }
        false
    }

    /// `is_first_on_line` lets more pass for an op, as nearly everyone writes one op to a line.
    fn starts_op(&self, token: Token, is_first_on_line: bool) -> bool {
        let spelling = self.spelt(token);
        let next = self.spelt(self.token_after(token));
        match token.kind {
            TokenKind::Percent => self.starts_with_results(token),
            TokenKind::Str => next == "(" && is_first_on_line,
            TokenKind::Word if next == "=" || next == "," => false,
            TokenKind::Word if is_first_on_line => spelling.contains('.') || self.custom_def(spelling).is_some(),
            TokenKind::Word => self.custom_def(spelling).is_some_and(|def| def.traits.contains(Traits::TERMINATOR)),
            _ => false,
        }
    }

    /// With no bracket open: whether the next token no longer belongs to the op that starts at `start`.
    pub(super) fn at_end_of_op(&self, start: Span) -> bool {
        let token = self.token;
        let next = self.spelt(self.token_after(self.token));
        if token.kind == TokenKind::End || self.at("}") || self.at("{-#") {
            return true;
        }
        if CONTINUATIONS.contains(&self.slice(self.previous)) {
            return false;
        }
        let is_first_on_line = self.is_on_later_line(self.previous, token);
        match token.kind {
            TokenKind::Caret => is_first_on_line && self.starts_block(token),
            TokenKind::Hash | TokenKind::Bang => is_first_on_line && next == "=",
            // In the regions of an unknown op, its dialect's ops may go without their prefix.
            TokenKind::Word if is_first_on_line && self.unknown_default_dialect().is_some() && next != "{" => {
                self.indentation(token.span) <= self.indentation(start) || self.starts_op(token, true)
            }
            _ => self.starts_op(token, is_first_on_line),
        }
    }

    fn indentation(&self, span: Span) -> usize {
        let line = self.source[..span.start as usize].rsplit('\n').next().unwrap_or_default();
        line.len() - line.trim_start().len()
    }

    /// `^name:` or `^name(%a: t, …):`, as opposed to a successor such as `^name(%a : t)`.
    fn starts_block(&self, label: Token) -> bool {
        let mut token = self.token_after(label);
        let mut depth = 0;
        while token.kind != TokenKind::End && (depth > 0 || self.spelt(token) == "(") {
            depth += i32::from(self.spelt(token) == "(") - i32::from(self.spelt(token) == ")");
            token = self.token_after(token);
        }
        self.spelt(token) == ":"
    }

    /// At a `{`: whether ops follow, rather than attributes or values.
    pub(super) fn at_region(&self) -> bool {
        let first = self.token_after(self.token);
        let is_first_on_line = self.is_on_later_line(self.span(), first);
        let second = self.token_after(first);
        match first.kind {
            TokenKind::Caret => true,
            TokenKind::Word if ["=", ",", ":"].contains(&self.spelt(second)) => false,
            TokenKind::Word if is_first_on_line => true,
            TokenKind::Word if self.spelt(second) == "}" => self.starts_op(first, false),
            TokenKind::Word => self.spelt(first).contains('.') || second.kind == TokenKind::Percent,
            _ => self.starts_op(first, true),
        }
    }
}
