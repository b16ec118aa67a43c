//! Taking tokens one by one.

use super::AttrParser;
use crate::define::EnumDef;
use crate::limits;
use crate::problem::{Fallible, Problem, Span, problem, suggestion};
use crate::syntax::lexer::{TokenKind, token_at, unescape};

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

        /// Any number of items between brackets: `r.delimited("[]", AttrParser::integer)`.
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

impl<'a> AttrParser<'a> {
    pub fn kind(&self) -> TokenKind {
        self.token.kind
    }

    /// The next token's.
    pub fn span(&self) -> Span {
        self.token.span
    }

    /// From the start of `first` to the end of the last token taken.
    pub fn span_from(&self, first: Span) -> Span {
        first.to(self.previous)
    }

    /// The next token's.
    pub fn spelling(&self) -> &'a str {
        self.slice(self.token.span)
    }

    pub fn slice(&self, span: Span) -> &'a str {
        self.source.get(span.range()).unwrap_or_default()
    }

    /// Takes the next token, whatever it is.
    pub fn advance(&mut self) -> &'a str {
        self.pass();
        self.slice(self.previous)
    }

    fn pass(&mut self) {
        self.previous = self.token.span;
        self.token = token_at(self.source, self.token.span.end as usize);
    }

    /// Goes on from an offset, to split a token or to try something else.
    pub fn reset(&mut self, offset: u32) {
        self.previous = Span { start: offset, end: offset };
        self.token = token_at(self.source, offset as usize);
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
            self.pass();
        }
        found
    }

    pub fn expect(&mut self, spelling: &str) -> Fallible {
        match spelling.bytes().next() {
            _ if self.eat(spelling) => Ok(()),
            // MLIR blames a missing keyword on the token that is there, and missing punctuation on the one before.
            Some(first) if first.is_ascii_alphabetic() => Err(self.unexpected(&format!("'{spelling}'"))),
            _ => Err(self.missing(&format!("'{spelling}'"))),
        }
    }

    /// Takes the next token if it is of that kind.
    pub fn take(&mut self, kind: TokenKind) -> Option<&'a str> {
        (self.token.kind == kind).then(|| self.advance())
    }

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

    /// Like [`AttrParser::unexpected`], but just after the last token taken, which may be on an earlier line.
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

    /// Runs `read` one level deeper, or refuses past the nesting limit.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Fallible<T>) -> Fallible<T> {
        self.descend()?;
        let result = read(self);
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
        let magnitude = digits.strip_prefix("0x").map_or_else(|| digits.parse(), |hex| i128::from_str_radix(hex, 16));
        let value =
            magnitude.ok().and_then(|magnitude| (if is_negative { -magnitude } else { magnitude }).try_into().ok());
        value.ok_or_else(|| problem!("integer-range", "this integer does not fit 64 bits").at(self.span_from(start)))
    }

    lists!();

    /// A case of an enum, bare or in quotes, or a list of flags.
    pub fn case(&mut self, def: &EnumDef) -> Fallible<u64> {
        let mut case = 0;
        loop {
            let name = self.spelling().trim_matches('"');
            case |= def.case_named(name).ok_or_else(|| {
                let mut names = def.cases.iter().map(|case| case.0);
                let mut problem = self.unexpected(&format!("one of {}", names.clone().collect::<Vec<_>>().join(", ")));
                problem.message += &suggestion(name, &mut names);
                problem
            })?;
            self.advance();
            if !def.separator.is_some_and(|separator| self.eat(separator.trim())) {
                return Ok(case);
            }
        }
    }
}
