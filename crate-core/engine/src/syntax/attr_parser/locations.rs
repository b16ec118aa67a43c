//! Locations.

use super::{AttrParser, TrailingLocation};
use crate::ir::{Attr, AttrKind, Location};
use crate::problem::{Fallible, Span, problem};
use crate::syntax::TokenKind;

fn located(location: Location) -> Attr {
    Attr::new(AttrKind::Location(location))
}

fn require_location(attr: Attr, span: Span) -> Fallible<Attr> {
    match attr.kind() {
        AttrKind::Location(_) => Ok(attr),
        _ => Err(problem!("location", "expected a location, found '{attr}'").at(span)),
    }
}

impl AttrParser<'_> {
    /// `loc(…)`, if it is next.
    pub fn trailing_location(&mut self) -> Fallible<Option<TrailingLocation>> {
        if !self.eat("loc") {
            return Ok(None);
        }
        self.expect("(")?;
        let is_alias = self.kind() == TokenKind::Hash && !self.spelling().contains('.');
        let location = if is_alias && !self.attr_aliases.contains_key(self.spelling()) {
            self.advance();
            TrailingLocation::Alias(self.previous)
        } else {
            TrailingLocation::Known(self.location()?)
        };
        self.expect(")")?;
        Ok(Some(location))
    }

    /// Must wait until the whole file is parsed, because an alias may be defined after its use.
    pub fn resolve_location(&self, location: TrailingLocation) -> Fallible<Attr> {
        match location {
            TrailingLocation::Known(attr) => Ok(attr),
            TrailingLocation::Alias(span) => match self.attr_aliases.get(self.slice(span)) {
                Some(&attr) => require_location(attr, span),
                None => Err(self.undefined_alias(span)),
            },
        }
    }

    pub(super) fn location_attr(&mut self) -> Fallible<Attr> {
        self.advance();
        self.location_in_parentheses()
    }

    fn location_in_parentheses(&mut self) -> Fallible<Attr> {
        self.expect("(")?;
        let location = self.location()?;
        self.expect(")").map(|()| location)
    }

    fn location(&mut self) -> Fallible<Attr> {
        let start = self.span();
        let location = match (self.kind(), self.spelling()) {
            (TokenKind::Hash, _) => require_location(self.attr()?, start)?,
            (TokenKind::Str, _) => self.nested(Self::named_location)?,
            (_, "callsite") => self.nested(Self::call_site)?,
            (_, "fused") => self.nested(Self::fused_location)?,
            _ if self.eat("unknown") => Attr::unknown_location(),
            _ => return Err(self.missing("a location")),
        };
        self.check_expansion(location.summary(), start)?;
        Ok(location)
    }

    fn named_location(&mut self) -> Fallible<Attr> {
        let name = Attr::string(self.string()?);
        if self.eat(":") {
            return self.file_location(name);
        }
        let child = if self.at("(") { self.location_in_parentheses()? } else { Attr::unknown_location() };
        Ok(located(Location::Named { name, child }))
    }

    /// `1`, `1:2`, `1:2 to :5` or `1:2 to 3:4`
    fn file_location(&mut self, file: Attr) -> Fallible<Attr> {
        let line = self.natural("a line number")?;
        let has_column = self.eat(":");
        let column = if has_column { self.natural("a column number")? } else { 0 };
        let mut end_line = line;
        let mut end_column = column;
        if has_column && self.eat("to") {
            if self.kind() == TokenKind::Int {
                end_line = self.natural("a line number")?;
            }
            self.expect(":")?;
            end_column = self.natural("a column number")?;
        }
        Ok(located(Location::File { file, start: (line, column), end: (end_line, end_column) }))
    }

    fn call_site(&mut self) -> Fallible<Attr> {
        self.advance();
        self.expect("(")?;
        let callee = self.location()?;
        if !self.eat("at") {
            return Err(self.missing("'at'"));
        }
        let caller = self.location()?;
        self.expect(")")?;
        Ok(located(Location::CallSite { callee, caller }))
    }

    fn fused_location(&mut self) -> Fallible<Attr> {
        self.advance();
        let mut metadata = None;
        if self.eat("<") {
            metadata = Some(self.attr()?);
            self.expect(">")?;
        }
        Ok(Attr::fused_location(&self.delimited("[]", Self::location)?, metadata))
    }
}
