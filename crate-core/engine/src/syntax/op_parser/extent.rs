//! Guessing, without a grammar, where an unknown op ends and which of its braces open regions.

use super::OpParser;
use crate::define::Traits;
use crate::problem::Span;
use crate::syntax::TokenKind;
use crate::syntax::lexer::{Token, token_at};

/// After one of these, a new line goes on with the same op.
const CONTINUATIONS: [&str; 4] = [",", ":", "->", "="];

/// Where a token stands. More passes for an op at the start of a line, as nearly everyone writes one op to a line.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Placement {
    FirstOnLine,
    MidLine,
}

impl<'a> OpParser<'a> {
    pub(super) fn token_after(&self, token: Token) -> Token {
        token_at(self.source, token.span.end as usize)
    }

    pub(super) fn spelling_of(&self, token: Token) -> &'a str {
        self.slice(token.span)
    }

    pub(super) fn is_on_later_line(&self, earlier: Span, later: Token) -> bool {
        self.slice(Span { start: earlier.end, end: later.span.start }).contains('\n')
    }

    /// `%a, %b:2 = name`, where the name is an op's rather than a value's.
    fn starts_with_results(&self, mut token: Token) -> bool {
        while token.kind == TokenKind::Percent {
            token = self.token_after(token);
            if self.spelling_of(token) == ":" && self.token_after(token).kind == TokenKind::Int {
                token = self.token_after(self.token_after(token));
            }
            match self.spelling_of(token) {
                "," => token = self.token_after(token),
                "=" => return matches!(self.token_after(token).kind, TokenKind::Word | TokenKind::Str),
                _ => break,
            }
        }
        false
    }

    /// MLIR prints a `vector.print` without an operand in a way that it cannot read back: it takes the results of the
    /// next op for the operand. A dump is not meant to be read by MLIR, so there that is no error.
    pub(in crate::syntax) fn at_next_op_of_dump(&self) -> bool {
        self.is_dump && self.starts_with_results(self.token) && self.is_on_later_line(self.op_span, self.token)
    }

    /// Whether this is a module that was dumped alone and put back into the op around it. Only there does it go without
    /// its prefix whatever the default dialect is, and only there is a nested op not indented.
    pub(super) fn is_spliced_module(&self, token: Token) -> bool {
        self.is_dump && self.spelling_of(token) == "module" && self.source[..token.span.start as usize].ends_with('\n')
    }

    fn starts_op(&self, token: Token, placement: Placement) -> bool {
        let is_first_on_line = placement == Placement::FirstOnLine;
        let spelling = self.spelling_of(token);
        let next = self.spelling_of(self.token_after(token));
        match token.kind {
            TokenKind::Percent => self.starts_with_results(token),
            TokenKind::Str => next == "(" && is_first_on_line,
            TokenKind::Word if next == "=" || next == "," => false,
            TokenKind::Word if is_first_on_line => spelling.contains('.') || self.custom_def(spelling).is_some(),
            TokenKind::Word => self.custom_def(spelling).is_some_and(|def| def.traits.contains(Traits::TERMINATOR)),
            _ => false,
        }
    }

    /// Whether the next token no longer belongs to the op that starts at `start`. No bracket may be open.
    pub(super) fn at_end_of_op(&self, start: Span) -> bool {
        let token = self.token;
        let next = self.spelling_of(self.token_after(self.token));
        if token.kind == TokenKind::End || self.at("}") || self.at("{-#") || self.is_spliced_module(token) {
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
                self.indentation(token.span) <= self.indentation(start) || self.starts_op(token, Placement::FirstOnLine)
            }
            _ if is_first_on_line => self.starts_op(token, Placement::FirstOnLine),
            _ => self.starts_op(token, Placement::MidLine),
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
        while token.kind != TokenKind::End && (depth > 0 || self.spelling_of(token) == "(") {
            depth += i32::from(self.spelling_of(token) == "(") - i32::from(self.spelling_of(token) == ")");
            token = self.token_after(token);
        }
        self.spelling_of(token) == ":"
    }

    /// Whether ops follow the `{` that is next, rather than attributes or values.
    pub(super) fn at_region(&self) -> bool {
        let first = self.token_after(self.token);
        let is_first_on_line = self.is_on_later_line(self.span(), first);
        let second = self.token_after(first);
        match first.kind {
            TokenKind::Caret => true,
            TokenKind::Word if ["=", ",", ":"].contains(&self.spelling_of(second)) => false,
            TokenKind::Word if is_first_on_line => true,
            TokenKind::Word if self.spelling_of(second) == "}" => self.starts_op(first, Placement::MidLine),
            TokenKind::Word => self.spelling_of(first).contains('.') || second.kind == TokenKind::Percent,
            _ => self.starts_op(first, Placement::FirstOnLine),
        }
    }
}
