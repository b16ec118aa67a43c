//! Defining and using `#name` and `!name`.

use super::AttrParser;
use crate::ir::{Attr, Summary, Type};
use crate::limits;
use crate::problem::{Fallible, Problem, Span, problem, suggestion};
use crate::syntax::AttrPrinter;
use crate::syntax::TokenKind;
use crate::syntax::attr_printer::Node;
use crate::syntax::lexer::token_at;

/// In bytes. Past this, the aliases in unread text stay as they are.
const LONGEST_EXPANSION: usize = 4096;

impl<'a> AttrParser<'a> {
    /// Parses `#a = …`, `!t = …` or `{-# … #-}` if one is next, and says whether it did.
    pub fn top_level_definition(&mut self) -> Fallible<bool> {
        match self.kind() {
            TokenKind::Hash | TokenKind::Bang => self.alias_definition()?,
            _ if self.at("{-#") => self.file_metadata()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn alias_definition(&mut self) -> Fallible {
        let name = self.spelling();
        if self.attr_aliases.contains_key(name) || self.type_aliases.contains_key(name) {
            return Err(problem!("alias-redefined", "'{name}' is already defined").at(self.span()));
        }
        if name.contains('.') {
            let problem =
                problem!("alias-name", "an alias cannot be named '{name}': names with a '.' belong to dialects");
            return Err(problem.at(self.span()));
        }
        self.advance();
        self.expect("=")?;
        let start = self.span();
        let before = self.expanded;
        let node = if name.starts_with('#') {
            let attr = self.attr()?;
            self.attr_aliases.insert(name, attr);
            Node::Attr(attr)
        } else {
            let ty = self.ty()?;
            self.type_aliases.insert(name, ty);
            Node::Type(ty)
        };
        // Uses of an alias count toward the limit on expansion, unless the printer gives it an alias too and so
        // prints it only once.
        if node.alias_stem().is_none() {
            let inner = self.expanded - before;
            self.expanded = before;
            self.alias_lengths.insert(name, inner + self.span_from(start).range().len() as u64);
        }
        Ok(())
    }

    fn alias_use(&mut self) -> Fallible<&'a str> {
        let name = self.advance();
        self.expanded += self.alias_lengths.get(name).unwrap_or(&0);
        if self.expanded > self.source.len() as u64 + limits::EXPANDED_BYTES {
            let most = limits::EXPANDED_BYTES >> 20;
            return Err(problem!("limit", "with its aliases expanded, the input grows by more than {most} MiB")
                .at(self.previous));
        }
        Ok(name)
    }

    pub(super) fn alias_or_dialect_type(&mut self) -> Fallible<Type> {
        if !self.at_alias() {
            return self.dialect_type();
        }
        let name = self.alias_use()?;
        self.type_aliases.get(name).copied().ok_or_else(|| self.undefined_alias(self.previous))
    }

    pub(super) fn alias_or_dialect_attr(&mut self, known: Option<Type>) -> Fallible<Attr> {
        let attr = if self.at_alias() {
            let name = self.alias_use()?;
            *self.attr_aliases.get(name).ok_or_else(|| self.undefined_alias(self.previous))?
        } else {
            self.dialect_attr(known)?
        };
        match known.zip(attr.ty()) {
            Some((expected, found)) if expected != found => {
                let problem = problem!("attribute-type", "expected an attribute of type '{expected}', found '{found}'");
                Err(self.reported_late(problem, self.previous))
            }
            _ => Ok(attr),
        }
    }

    /// Each dump names its aliases anew, so text that is kept unread must not depend on them.
    pub(super) fn with_aliases_expanded(&self, span: Span) -> String {
        let mut rest = self.slice(span);
        let mut expanded = String::new();
        while expanded.len() < self.longest_expansion()
            && let Some(at) = rest.find(['#', '!'])
        {
            let end = token_at(rest, at).span.end as usize;
            let name = &rest[at..end];
            expanded += &rest[..at];
            match self.text_of_alias(name) {
                Some(text) if text.len() <= self.longest_expansion() => expanded += &text,
                _ => expanded += name,
            }
            rest = &rest[end..];
        }
        expanded + rest
    }

    /// Text that goes back to a compiler must not name an alias, as the definitions are not printed with it.
    fn longest_expansion(&self) -> usize {
        if self.is_dump && !self.ignores_definitions { LONGEST_EXPANSION } else { LONGEST_EXPANSION << 6 }
    }

    /// Gives nothing if the alias is not defined, or has too many parts to be worth printing.
    fn text_of_alias(&self, name: &str) -> Option<String> {
        let is_short = |summary: Summary| summary.size as usize <= self.longest_expansion();
        let mut printer = AttrPrinter::default();
        if let Some(attr) = self.attr_aliases.get(name)
            && is_short(attr.summary())
        {
            return Some(std::mem::take(&mut printer.attr(*attr).out));
        }
        let ty = self.type_aliases.get(name).filter(|ty| is_short(ty.summary()))?;
        Some(std::mem::take(&mut printer.ty(*ty).out))
    }

    /// As in MLIR, a name is an alias unless it has a dot or a `<` right after it.
    fn at_alias(&self) -> bool {
        !self.spelling().contains('.') && !self.has_body()
    }

    pub(super) fn undefined_alias(&self, span: Span) -> Box<Problem> {
        let name = self.slice(span);
        let defined = self.attr_aliases.keys().chain(self.type_aliases.keys());
        let hint = suggestion(name, &mut defined.copied().filter(|other| other[..1] == name[..1]));
        problem!("undefined-alias", "the alias '{name}' is not defined{hint}").at(span)
    }

    /// A few lines of aliases can stand for a tree that is too deep or too large to walk.
    pub(super) fn check_expansion(&self, summary: Summary, start: Span) -> Fallible {
        let excess = if summary.depth > limits::NESTING {
            format!("is nested more than {} deep", limits::NESTING)
        } else if summary.size > limits::EXPANDED_NODES {
            format!("has more than {} parts", limits::EXPANDED_NODES)
        } else {
            return Ok(());
        };
        Err(problem!("limit", "with its aliases expanded, this {excess}").at(self.span_from(start)))
    }
}
