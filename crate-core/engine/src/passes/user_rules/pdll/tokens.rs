//! PDLL's tokens, taken from MLIR's lexer, and its names.

use super::definitions::{Callee, UNREAD};
use super::{Binding, Parser, Term};
use crate::limits;
use crate::passes::user_rules::{builtins, included};
use crate::problem::{Fallible, Problem, Span, problem, suggestion};
use crate::syntax::{TokenKind, lexer};

const KEYWORDS: &str =
    "Attr Constraint Op Pattern Rewrite Type TypeRange Value ValueRange erase let not replace return rewrite with";

/// The fuel that these cost.
const SEARCH_OF_INCLUDES: usize = 500;
const SEARCH_OF_SPELLINGS: usize = 20_000;

fn has_valid_escapes(mut rest: &str) -> bool {
    while let Some((_, escaped)) = rest.split_once('\\') {
        match escaped.as_bytes() {
            [b'n' | b't' | b'"' | b'\\', ..] => {}
            [high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {}
            _ => return false,
        }
        rest = &escaped[1..];
    }
    true
}

impl<'a> Parser<'a> {
    /// MLIR's lexer has no use for `;` and `.`, and would call them bad tokens.
    pub(super) fn unexpected(&self, expected: &str) -> Box<Problem> {
        match self.r.spelling() {
            sign @ (";" | ".") => problem!("syntax", "expected {expected}, found '{sign}'").at(self.r.span()),
            _ => self.r.unexpected(expected),
        }
    }

    pub(super) fn expect(&mut self, token: &str) -> Fallible {
        if self.r.eat(token) {
            Ok(())
        } else if token == ";" {
            Err(self.r.missing("';'"))
        } else {
            Err(self.unexpected(&format!("'{token}'")))
        }
    }

    /// Takes `=>`, which is two tokens to MLIR's lexer.
    pub(super) fn eat_arrow(&mut self) -> Fallible<bool> {
        if !self.r.eat("=") {
            return Ok(false);
        }
        self.expect(">")?;
        Ok(true)
    }

    /// A word up to its first dot, which MLIR's lexer counts as a letter.
    pub(super) fn word(&mut self) -> Fallible<&'a str> {
        if self.r.kind() != TokenKind::Word {
            return Err(self.unexpected("a name"));
        }
        let word = self.r.spelling().split('.').next().unwrap_or_default();
        self.r.reset(self.r.span().start + word.len() as u32);
        Ok(word)
    }

    pub(super) fn at_keyword(&self) -> bool {
        KEYWORDS.split(' ').any(|keyword| self.r.at(keyword))
    }

    pub(super) fn name(&mut self) -> Fallible<&'a str> {
        if self.at_keyword() { Err(self.unexpected("a name that is no keyword")) } else { self.word() }
    }

    /// Takes a name and the sign after it, if both are next.
    pub(super) fn label(&mut self, sign: &str) -> &'a str {
        let start = self.r.span().start;
        if let Ok(name) = self.name()
            && self.r.eat(sign)
        {
            return name;
        }
        self.r.reset(start);
        ""
    }

    pub(super) fn at_string(&self) -> bool {
        self.r.kind() == TokenKind::Str || self.text[self.r.span().start as usize..].starts_with("[{")
    }

    /// Takes `"…"` or `[{…}]`, and gives its text with the quotes or the braces around it.
    pub(super) fn raw_string(&mut self) -> Fallible<&'a str> {
        if !self.at_string() {
            return Err(self.unexpected("a string"));
        }
        if let Some(token) = self.r.take(TokenKind::Str) {
            return Ok(token);
        }
        let open = self.r.span();
        let rest = &self.text[open.end as usize..];
        let close = rest.find("}]").ok_or_else(|| problem!("syntax", "no '}}]' closes this '[{{'").at(open))?;
        self.r.reset(open.end + close as u32 + 2);
        Ok(&rest[..=close])
    }

    /// A block may span lines and hold quotes, but has the same escapes as a string in quotes.
    pub(super) fn string(&mut self) -> Fallible<String> {
        let start = self.r.span();
        let raw = self.raw_string()?;
        if !has_valid_escapes(raw) {
            let advice = "this string has an escape other than \\n, \\t, \\\", \\\\ or \\XX";
            return Err(problem!("syntax", "{advice}").at(self.r.span_from(start)));
        }
        Ok(String::from_utf8_lossy(&lexer::unescape(raw)).into())
    }

    pub(super) fn list<T>(
        &mut self,
        brackets: &str,
        mut item: impl FnMut(&mut Self) -> Fallible<T>,
    ) -> Fallible<Vec<T>> {
        let (open, close) = brackets.split_at(1);
        let mut items = Vec::new();
        self.expect(open)?;
        while !self.r.eat(close) {
            if !items.is_empty() && !self.r.eat(",") {
                return Err(self.unexpected(&format!("',' or '{close}'")));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    pub(super) fn nested(&mut self, read: &mut dyn FnMut(&mut Self) -> Fallible<Term<'a>>) -> Fallible<Term<'a>> {
        if self.depth >= limits::RULE_NESTING {
            return Err(problem!("limit", "this is nested more than {} deep", limits::RULE_NESTING).at(self.r.span()));
        }
        self.depth += 1;
        let term = read(self);
        self.depth -= 1;
        term
    }

    /// Calls within calls can multiply the work without adding a node.
    pub(super) fn spend(&mut self, fuel: usize, span: Span) -> Fallible {
        let left = self.fuel.checked_sub(fuel);
        self.fuel =
            left.ok_or_else(|| problem!("limit", "the rules are too large once their calls are expanded").at(span))?;
        Ok(())
    }

    fn visible(&self) -> impl Iterator<Item = &Binding<'a>> {
        let at = |scope: Option<usize>| self.bindings.get(scope?);
        std::iter::successors(at(self.scope), move |binding| at(binding.outer))
    }

    fn find(&mut self, name: &str, span: Span) -> Fallible<Option<Term<'a>>> {
        self.spend(self.visible().count(), span)?;
        let term = self.visible().find(|binding| binding.name == name).map(|binding| binding.term.clone());
        if let Some(Term::Tuple(elements)) = &term {
            self.spend(elements.len(), span)?;
        }
        Ok(term)
    }

    pub(super) fn define(&mut self, name: &'a str, term: Term<'a>, span: Span) -> Fallible {
        if self.find(name, span)?.is_some() {
            return Err(
                problem!("redefined", "'{name}' is already defined; write just its name to use it again").at(span)
            );
        }
        if name != "_" {
            self.bindings.push(Binding { name, term, outer: self.scope });
            self.scope = Some(self.bindings.len() - 1);
        }
        Ok(())
    }

    /// The user's own names come first, then the built-ins, and then the constraints of MLIR's `.td` files.
    pub(super) fn look_up(&mut self, name: &str, span: Span) -> Fallible<Option<Term<'a>>> {
        if let Some(term) = self.find(name, span)? {
            return Ok(Some(term));
        }
        if let Some(builtin) = builtins::named(name) {
            return Ok(Some(Term::Callee(Callee::Builtin(builtin))));
        }
        self.spend(SEARCH_OF_INCLUDES, span)?;
        Ok(included::named(name).map(|constraint| Term::Callee(Callee::Included(constraint))))
    }

    pub(super) fn undefined_variable(&self, name: &str) -> Box<Problem> {
        let hint = self.spelling_hint(name);
        let hint = hint.unwrap_or_else(|| format!("; where it first stands, say what it is, as in '{name}: Value'"));
        problem!("undefined", "'{name}' is not defined{hint}")
    }

    /// Once a file is included, an unknown constraint need not be the user's mistake.
    pub(super) fn undefined_callee(&mut self, name: &str) -> Box<Problem> {
        // Looking for a close name is slow, and an unused definition does not end the reading.
        if let Err(exhausted) = self.spend(SEARCH_OF_SPELLINGS, self.r.span()) {
            return exhausted;
        }
        let hint = self.spelling_hint(name).unwrap_or_default();
        match &self.includes.unread {
            Some(file) => problem!(UNREAD, "'{name}' is not defined here, and Crease does not read '{file}'{hint}"),
            None if self.includes.is_empty() => problem!("undefined", "'{name}' is not defined{hint}"),
            None => problem!(UNREAD, "'{name}' is not defined here, nor among the constraints that Crease has{hint}"),
        }
    }

    /// Suggests a defined name that is close to this one. A very short name is close to too many.
    pub(super) fn spelling_hint(&self, name: &str) -> Option<String> {
        let own = self.visible().map(|binding| binding.name);
        let hint = suggestion(name, &mut own.chain(builtins::names()).chain(included::names()));
        if name.len() > 2 && !hint.is_empty() { Some(hint) } else { None }
    }
}
