//! Types and attributes of dialects: `!dialect.mnemonic<…>`, `!dialect<mnemonic …>` and the same with `#`.

use super::AttrParser;
use super::attributes::unless_none;
use crate::define::{Dialect, EnumDef, EnumStorage};
use crate::ir::{Attr, AttrKind, Name, Type, TypeKind};
use crate::problem::{Fallible, Problem, Span, problem, suggestion};
use crate::registry;
use crate::syntax::TokenKind;
use crate::syntax::lexer::{is_word, token_at};
use crate::syntax::releases::{WhyUnchecked, is_newer_word};

struct Symbol<'a> {
    dialect: &'a str,
    /// The mnemonic and what follows it.
    text: Span,
    whole: Span,
}

impl<'a> AttrParser<'a> {
    /// Whether a `<` touches the next token.
    pub fn has_body(&self) -> bool {
        self.source.as_bytes().get(self.span().end as usize) == Some(&b'<')
    }

    pub(super) fn dialect_type(&mut self) -> Fallible<Type> {
        let symbol = self.peek_symbol()?;
        let known = match self.dialect_of(&symbol)? {
            Some(dialect) if self.ignores_definitions => {
                let spelling = self.with_aliases_expanded(symbol.whole);
                self.type_of(dialect, &symbol).ok().filter(|ty| ty.to_string() == spelling)
            }
            Some(dialect) => match self.type_of(dialect, &symbol) {
                Ok(ty) => Some(ty),
                Err(problem) if self.accepts_as_newer(&problem) => None,
                Err(problem) => return Err(problem),
            },
            None => None,
        };
        self.go_past(&symbol);
        Ok(known.unwrap_or_else(|| {
            let dialect = Name::new(symbol.dialect);
            let text = self.opaque_text(&symbol);
            Type::new(TypeKind::Opaque { dialect, text })
        }))
    }

    /// A type that is newer than MLIR 22, where it stands within another of its dialect and so has no prefix. It is kept
    /// as text, and the type around it is still known.
    pub fn newer_inner_type(&mut self, dialect: &str) -> Fallible<Option<Type>> {
        let name = self.span();
        if !self.reads_other_releases || !is_newer_word(self.spelling()) {
            return Ok(None);
        }
        let end = if self.has_body() { self.end_of_body(name.end as usize)? } else { name.end };
        let whole = Span { start: name.start, end };
        self.note_newer(name, format!("'{}'", self.spelling()), WhyUnchecked::Newer);
        self.go_past(&Symbol { dialect, text: whole, whole });
        Ok(Some(Type::new(TypeKind::Opaque { dialect: Name::new(dialect), text: Name::new(self.slice(whole)) })))
    }

    fn type_of(&mut self, dialect: &Dialect, symbol: &Symbol) -> Fallible<Type> {
        self.reset(symbol.text.start);
        let class = dialect.types.iter().find(|class| self.eat(class.mnemonic)).ok_or_else(|| {
            self.unknown_mnemonic(symbol, "type", &mut dialect.types.iter().map(|class| class.mnemonic))
        })?;
        (class.parse)(self)
    }

    pub(super) fn dialect_attr(&mut self, known: Option<Type>) -> Fallible<Attr> {
        let symbol = self.peek_symbol()?;
        let attr = match self.dialect_of(&symbol)? {
            Some(_) if self.ignores_definitions => None,
            Some(dialect) => match self.attr_of(dialect, &symbol) {
                Ok(attr) => Some(attr),
                Err(problem) if self.accepts_as_newer(&problem) => None,
                // Another release may have other attributes in a dialect that Crease knows.
                Err(_) if self.is_dump => None,
                Err(problem) => return Err(problem),
            },
            None => None,
        };
        // A typed class may have parsed its own type. After any other attribute, MLIR parses one and drops it:
        // `#arith.overflow<nsw> : i32` is printed without its type.
        if let Some(attr) = attr
            && attr.ty().is_some()
            && self.previous.end > symbol.whole.end
        {
            return Ok(attr);
        }
        self.go_past(&symbol);
        let ty = unless_none(self.known_or_trailing_type(None)?.or(known));
        Ok(attr.unwrap_or_else(|| {
            let dialect = Name::new(symbol.dialect);
            let text = self.opaque_text(&symbol);
            Attr::new(AttrKind::Opaque { dialect, text, ty })
        }))
    }

    fn opaque_text(&mut self, symbol: &Symbol) -> Name {
        // mlir-opt leaves the aliases in such text, and then prints none of their definitions.
        let keeps_aliases = !self.is_dump && self.opaque_spellings.is_none();
        let expanded = if keeps_aliases { None } else { Some(self.with_aliases_expanded(symbol.text)) };
        let text = expanded.as_deref().unwrap_or(self.slice(symbol.text));
        let Some(spellings) = &mut self.opaque_spellings else { return Name::new(text) };
        let key = if text.contains('"') { text.into() } else { text.replace(char::is_whitespace, "") };
        *spellings.entry(key).or_insert_with(|| Name::new(text))
    }

    fn attr_of(&mut self, dialect: &Dialect, symbol: &Symbol) -> Fallible<Attr> {
        self.reset(symbol.text.start);
        if let Some(class) = dialect.attrs.iter().find(|class| self.eat(class.mnemonic)) {
            return (class.parse)(self);
        }
        let mnemonic = |def: &&EnumDef| def.full_name().map(|(_, mnemonic)| mnemonic);
        let Some(def) = dialect.enums.iter().find(|def| mnemonic(def).is_some_and(|name| self.eat(name))) else {
            let classes = dialect.attrs.iter().map(|class| class.mnemonic);
            let mut known = classes.chain(dialect.enums.iter().filter_map(mnemonic));
            return Err(self.unknown_mnemonic(symbol, "attribute", &mut known));
        };
        if !matches!(def.storage, EnumStorage::Angled { .. }) {
            return Ok(def.attr(self.case(def)?));
        }
        self.expect("<")?;
        let case = self.case(def)?;
        self.expect(">").map(|()| def.attr(case))
    }

    /// MLIR skips what a dialect's parser leaves of the body: `#arith<overflow<nsw> junk>` is accepted.
    fn go_past(&mut self, symbol: &Symbol) {
        self.reset(symbol.whole.end);
        self.previous = symbol.whole;
    }

    fn peek_symbol(&self) -> Fallible<Symbol<'a>> {
        let name = &self.spelling()[1..];
        let Span { start, end: name_end } = self.span();
        let end = if self.has_body() { self.end_of_body(name_end as usize)? } else { name_end };
        let (dialect, text) = match name.split_once('.') {
            Some((dialect, rest)) => (dialect, Span { start: name_end - rest.len() as u32, end }),
            None => (name, Span { start: name_end + 1, end: end - 1 }),
        };
        Ok(Symbol { dialect, text, whole: Span { start, end } })
    }

    /// Finds the `>` for the `<` at `start`. Anything may stand between them whose brackets balance.
    fn end_of_body(&self, start: usize) -> Fallible<u32> {
        let bytes = self.source.as_bytes();
        let mut at = start;
        let mut closers = Vec::new();
        let mut blamed = Span::new(start, start + 1);
        loop {
            match bytes[at..] {
                [b'<', ..] => closers.push(b'>'),
                [b'[', ..] => closers.push(b']'),
                [b'(', ..] => closers.push(b')'),
                [b'{', ..] => closers.push(b'}'),
                // The `>` of an arrow closes nothing.
                [b'-', b'>', ..] => at += 1,
                [b'"', ..] => {
                    let string = token_at(self.source, at);
                    if let TokenKind::Bad(reason) = string.kind {
                        return Err(problem!("bad-token", "{reason}").at(string.span));
                    }
                    at = string.span.end as usize - 1;
                    blamed = string.span;
                }
                [closer, ..] if closers.last() == Some(&closer) => {
                    closers.pop();
                    if closers.is_empty() {
                        return Ok(at as u32 + 1);
                    }
                }
                [] | [b'>' | b']' | b')' | b'}', ..] => break,
                _ => {}
            }
            at += 1;
        }
        let expected = char::from(closers.pop().unwrap_or(b'>'));
        let found = bytes.get(at).map_or("the end of the input".into(), |&byte| format!("'{}'", char::from(byte)));
        let name = self.spelling();
        Err(problem!("syntax", "the brackets after '{name}' do not balance: expected '{expected}', found {found}")
            .at(blamed))
    }

    /// `None` for a dialect whose symbols are kept as text.
    fn dialect_of(&self, symbol: &Symbol) -> Fallible<Option<&'static Dialect>> {
        let name = symbol.dialect;
        match registry::dialect(name) {
            None if !is_word(name.as_bytes()) => {
                Err(problem!("syntax", "'{name}' cannot be the name of a dialect").at(self.span()))
            }
            None if !self.allows_unknown_dialects => {
                let hint = "pass --allow-unregistered-dialect to keep its types and attributes as text";
                Err(problem!("unknown-dialect", "Crease does not know the dialect '{name}'; {hint}").at(self.span()))
            }
            dialect => Ok(dialect),
        }
    }

    fn unknown_mnemonic(
        &mut self,
        symbol: &Symbol,
        noun: &str,
        known: &mut dyn Iterator<Item = &'static str>,
    ) -> Box<Problem> {
        let dialect = symbol.dialect;
        let found = self.spelling();
        let known: Vec<_> = known.collect();
        let hint = suggestion(found, &mut known.iter().map(|name| -> &str { name }));
        self.meet_unknown_word(self.span(), &mut known.into_iter());
        problem!("unknown-mnemonic", "the dialect '{dialect}' has no {noun} '{found}'{hint}").at(self.span())
    }
}
