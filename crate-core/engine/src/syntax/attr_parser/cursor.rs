//! Taking tokens one by one.

use super::AttrParser;
use crate::define::EnumDef;
use crate::limits;
use crate::problem::{Fallible, Span, problem, suggestion};
use crate::syntax::lexer::{Token, TokenKind, token_at, unescape};

/// Methods of both the `AttrParser` and the `OpParser`, each of which hands itself to `item`.
macro_rules! lists {
    () => {
        /// One or more items with commas between them.
        pub fn separated<T>(&mut self, mut item: impl FnMut(&mut Self) -> Fallible<T>) -> Fallible<Vec<T>> {
            let mut items = Vec::with_capacity(4);
            items.push(item(self)?);
            while self.eat(",") {
                items.push(item(self)?);
            }
            Ok(items)
        }

        /// Any number of items between brackets: `p.delimited("[]", AttrParser::integer)`.
        pub fn delimited<T>(&mut self, brackets: &str, item: impl FnMut(&mut Self) -> Fallible<T>) -> Fallible<Vec<T>> {
            let (open, close) = brackets.split_at(1);
            self.expect(open)?;
            let items = if self.at(close) { Vec::new() } else { self.separated(item)? };
            self.expect(close)?;
            Ok(items)
        }
    };
}

pub(in crate::syntax) use lists;

/// A place in the input to come back to.
#[derive(Clone, Copy)]
pub(in crate::syntax) struct Checkpoint {
    token: Token,
    previous: Span,
}

impl<'a> AttrParser<'a> {
    pub fn kind(&self) -> TokenKind {
        self.token.kind
    }

    /// The span of the next token.
    pub fn span(&self) -> Span {
        self.token.span
    }

    /// From the start of `first` to the end of the last token taken.
    pub fn span_from(&self, first: Span) -> Span {
        first.to(self.previous)
    }

    /// The text of the next token.
    pub fn spelling(&self) -> &'a str {
        self.slice(self.token.span)
    }

    pub fn slice(&self, span: Span) -> &'a str {
        self.source.get(span.range()).unwrap_or_default()
    }

    /// Takes the next token, whatever it is.
    pub fn advance(&mut self) -> &'a str {
        self.next_token();
        self.slice(self.previous)
    }

    fn next_token(&mut self) {
        self.previous = self.token.span;
        self.token = token_at(self.source, self.token.span.end as usize);
    }

    /// Goes on from an offset, to split a token or to try something else.
    pub fn reset(&mut self, offset: u32) {
        self.previous = Span { start: offset, end: offset };
        self.token = token_at(self.source, offset as usize);
    }

    pub(in crate::syntax) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { token: self.token, previous: self.previous }
    }

    pub(in crate::syntax) fn rewind(&mut self, checkpoint: Checkpoint) {
        self.token = checkpoint.token;
        self.previous = checkpoint.previous;
    }

    /// Whether the next token is this keyword or punctuation.
    #[inline]
    pub fn at(&self, spelling: &str) -> bool {
        let Span { start, end } = self.token.span;
        let source = self.source.as_bytes();
        (end - start) as usize == spelling.len()
            && match *spelling.as_bytes() {
                [only] => source[start as usize] == only,
                ref all => source[start as usize..end as usize] == *all,
            }
    }

    #[inline]
    pub fn eat(&mut self, spelling: &str) -> bool {
        let found = self.at(spelling);
        if found {
            self.next_token();
        }
        found
    }

    pub fn expect(&mut self, spelling: &str) -> Fallible {
        if self.eat(spelling) {
            return Ok(());
        }
        let expected = format!("'{spelling}'");
        // MLIR blames a missing keyword on the token that is there, and missing punctuation on the one before.
        let is_keyword = spelling.starts_with(|c: char| c.is_ascii_alphabetic());
        Err(if is_keyword { self.unexpected(&expected) } else { self.missing(&expected) })
    }

    /// Takes the next token if it is of that kind.
    pub fn take(&mut self, kind: TokenKind) -> Option<&'a str> {
        if self.token.kind == kind { Some(self.advance()) } else { None }
    }

    /// Runs `parse` one level deeper, or refuses past the nesting limit.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<T> {
        self.descend()?;
        let result = parse(self);
        self.depth -= 1;
        result
    }

    pub(in crate::syntax) fn descend(&mut self) -> Fallible {
        if self.depth >= limits::NESTING {
            return Err(problem!("limit", "this is nested more than {} deep", limits::NESTING).at(self.span()));
        }
        self.depth += 1;
        Ok(())
    }

    pub fn word(&mut self) -> Fallible<&'a str> {
        self.take(TokenKind::Word).ok_or_else(|| self.unexpected("a keyword"))
    }

    /// Takes one of the keywords, if it is next.
    pub fn eat_one_of(&mut self, keywords: &[&'static str]) -> Option<&'static str> {
        keywords.iter().copied().find(|keyword| self.eat(keyword))
    }

    pub fn string(&mut self) -> Fallible<Vec<u8>> {
        self.take(TokenKind::Str).map(unescape).ok_or_else(|| self.unexpected("a string"))
    }

    /// `@name` or `@"name"`
    pub fn symbol_name(&mut self) -> Fallible<Vec<u8>> {
        let name = &self.take(TokenKind::Symbol).ok_or_else(|| self.unexpected("a symbol name such as '@f'"))?[1..];
        Ok(if name.starts_with('"') { unescape(name) } else { name.into() })
    }

    pub fn at_integer(&self) -> bool {
        self.kind() == TokenKind::Int || self.at("-")
    }

    /// A decimal or hex integer that fits 64 bits, with its sign.
    pub fn integer(&mut self) -> Fallible<i64> {
        let start = self.span();
        let is_negative = self.eat("-");
        let digits = self.take(TokenKind::Int).ok_or_else(|| self.unexpected("an integer"))?;
        let magnitude = match digits.strip_prefix("0x") {
            Some(hex) => i128::from_str_radix(hex, 16),
            None => digits.parse(),
        };
        let sign = if is_negative { -1 } else { 1 };
        let value = magnitude.ok().and_then(|magnitude| i64::try_from(sign * magnitude).ok());
        value.ok_or_else(|| problem!("integer-range", "this integer does not fit 64 bits").at(self.span_from(start)))
    }

    lists!();

    /// A case of an enum, bare or in quotes, or a list of flags.
    pub fn case(&mut self, def: &EnumDef) -> Fallible<u64> {
        let mut case = 0;
        loop {
            let name = self.spelling().trim_matches('"');
            let Some(named) = def.case_named(name) else {
                let mut names = def.cases.iter().map(|&(name, _)| name);
                let mut problem = self.unexpected(&format!("one of {}", names.clone().collect::<Vec<_>>().join(", ")));
                problem.message += &suggestion(name, &mut names);
                self.meet_unknown_word(self.span(), &mut def.cases.iter().map(|&(name, _)| name));
                return Err(problem);
            };
            case |= named;
            self.advance();
            if !def.separator.is_some_and(|separator| self.eat(separator.trim())) {
                return Ok(case);
            }
        }
    }
}
