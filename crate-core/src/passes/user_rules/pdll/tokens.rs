//! PDLL's tokens, taken from MLIR's lexer, and its names.

use super::definitions::Callee;
use super::{Binding, OpParser, Term};
use crate::limits;
use crate::passes::user_rules::builtins;
use crate::problem::{Fallible, Problem, Span, problem, suggestion};
use crate::syntax::TokenKind;

const KEYWORDS: &str =
    "Attr Constraint Op Pattern Rewrite Type TypeRange Value ValueRange erase let not replace return rewrite with";

impl<'a> OpParser<'a> {
    /// MLIR's lexer has no use for `;` and `.`.
    pub(super) fn unexpected(&self, expected: &str) -> Box<Problem> {
        match self.r.spelling() {
            sign @ (";" | ".") => problem!("syntax", "expected {expected}, found '{sign}'").at(self.r.span()),
            _ => self.r.unexpected(expected),
        }
    }

    pub(super) fn expect(&mut self, token: &str) -> Fallible {
        match token {
            _ if self.r.eat(token) => Ok(()),
            ";" => Err(self.r.missing("';'")),
            _ => Err(self.unexpected(&format!("'{token}'"))),
        }
    }

    pub(super) fn eat_arrow(&mut self) -> Fallible<bool> {
        Ok(self.r.eat("=") && self.expect(">").map(|()| true)?)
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
        self.name().ok().filter(|_| self.r.eat(sign)).unwrap_or_else(|| {
            self.r.reset(start);
            ""
        })
    }

    pub(super) fn string(&mut self) -> Fallible<String> {
        let bytes = self.r.string().map_err(|_| self.unexpected("a string"))?;
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    pub(super) fn list<T>(
        &mut self,
        brackets: &str,
        mut item: impl FnMut(&mut Self) -> Fallible<T>,
    ) -> Fallible<Vec<T>> {
        let ((open, close), mut items) = (brackets.split_at(1), Vec::new());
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
        self.spend(if let Some(Term::Tuple(elements)) = &term { elements.len() } else { 0 }, span).map(|()| term)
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

    pub(super) fn look_up(&mut self, name: &str, span: Span) -> Fallible<Term<'a>> {
        let builtin = || builtins::named(name).map(|builtin| Term::Callee(Callee::Builtin(builtin)));
        self.find(name, span)?.or_else(builtin).ok_or_else(|| {
            let hint = match suggestion(name, &mut self.visible().map(|binding| binding.name).chain(builtins::names()))
            {
                hint if name.len() > 2 && !hint.is_empty() => hint,
                _ if self.r.at("(") => String::new(),
                _ => format!("; where it first stands, say what it is, as in '{name}: Value'"),
            };
            problem!("undefined", "'{name}' is not defined{hint}").at(span)
        })
    }
}
