//! Where ops start and end in printed IR, by its lines and braces. This works on syntax that Crease cannot parse.

use rustc_hash::FxHashSet;

use super::{Line, lines};
use crate::define::MODULE;
use crate::limits;
use crate::problem::Span;
use crate::syntax::lexer::{Token, TokenKind, token_at};

/// How far into an op its symbol may stand, in tokens.
const SYMBOL_WITHIN: usize = 6;

/// What ties an op to itself in other dumps.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Key {
    pub name: String,
    /// It is empty if the op defines no symbol.
    pub symbol: String,
}

impl Key {
    pub fn new(name: &str, symbol: &str) -> Key {
        Key { name: full_name(name).into(), symbol: symbol.trim_matches('"').into() }
    }

    pub fn is_module(&self) -> bool {
        self.name == MODULE.name
    }
}

impl std::fmt::Display for Key {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}{}", self.name, if self.symbol.is_empty() { "" } else { " @" }, self.symbol)
    }
}

/// One op at the top level.
#[derive(Clone, Default)]
pub struct Extent {
    /// The op with its aliases and resources.
    pub whole: Span,
    /// The op alone. It is empty if there is no op.
    pub op: Span,
    pub key: Key,
    pub is_generic: bool,
    /// The text ends before the op does.
    pub is_cut_off: bool,
}

/// An op inside a dump that other dumps may show alone.
pub struct Unit {
    pub key: Key,
    pub span: Span,
    /// The index of the unit around this one, which comes earlier in the list.
    pub parent: Option<usize>,
}

fn full_name(name: &str) -> &str {
    if name == "module" { MODULE.name } else { name }
}

pub fn tokens(text: &str) -> impl Iterator<Item = (TokenKind, &str)> {
    let all = std::iter::successors(Some(token_at(text, 0)), |token| Some(token_at(text, token.span.end as usize)));
    all.take_while(|token| token.kind != TokenKind::End).map(|Token { kind, span }| (kind, &text[span.range()]))
}

/// The full name of the op that starts a line, whether it is in generic syntax, and the rest of the line.
pub fn opening(line: &str) -> Option<(&str, bool, &str)> {
    let line = line.trim_start();
    let (_results, line) = if line.starts_with('%') { line.split_once('=')? } else { ("", line) };
    let token = token_at(line, 0);
    let name = full_name(line[token.span.range()].trim_matches('"'));
    let rest = &line[token.span.end as usize..];
    let is_op = match token.kind {
        TokenKind::Str => rest.starts_with('('),
        TokenKind::Word => rest.chars().next().is_none_or(|c| c.is_whitespace() || "(<[{".contains(c)),
        _ => false,
    };
    // A sentence may end in a dot, but only an op has one inside its name.
    if !is_op || !name.trim_end_matches('.').contains('.') {
        return None;
    }
    Some((name, token.kind == TokenKind::Str, rest))
}

/// The value of the `sym_name` attribute on a line in generic syntax.
fn sym_name(line: &str) -> Option<&str> {
    let (_, rest) = line.split_once("sym_name = ")?;
    tokens(rest).next().map(|(_, name)| name)
}

fn key_of(op: &str) -> Key {
    let Some((name, is_generic, rest)) = op.lines().next().and_then(opening) else { return Key::default() };
    let symbol = if is_generic {
        // Releases without properties print all attributes after the regions, and so on the last line.
        sym_name(rest).or_else(|| sym_name(op.trim_end().lines().next_back()?))
    } else {
        // Keywords such as `private` may stand before the symbol.
        let after_keywords = tokens(rest).take(SYMBOL_WITHIN).find(|&(kind, _)| kind != TokenKind::Word);
        after_keywords.and_then(|(_, spelling)| spelling.strip_prefix('@'))
    };
    Key::new(name, symbol.unwrap_or_default())
}

/// The name that a line defines, as in `#map = …`.
pub fn alias(line: &str) -> Option<&str> {
    let mut tokens = tokens(line);
    let (kind, name) = tokens.next()?;
    if !matches!(kind, TokenKind::Hash | TokenKind::Bang) {
        return None;
    }
    let (_, sign) = tokens.next()?;
    if sign == "=" { Some(name) } else { None }
}

/// How many braces are open, and how many parentheses outside them. Within braces, as in `[0, 1)`, those need not pair.
#[derive(Clone, Copy, Default)]
struct Depth {
    braces: i64,
    parentheses: i64,
}

impl Depth {
    fn follow(&mut self, line: &str) {
        let bytes = line.as_bytes();
        let mut at = 0;
        while at < bytes.len() {
            match bytes[at] {
                b'{' => self.braces += 1,
                b'}' => self.braces -= 1,
                b'(' if self.braces == 0 => self.parentheses += 1,
                b')' if self.braces == 0 => self.parentheses -= 1,
                b'"' => at = at.max((token_at(line, at).span.end as usize).saturating_sub(1)),
                b'/' if bytes.get(at + 1) == Some(&b'/') => return,
                _ => {}
            }
            at += 1;
        }
    }

    fn is_open(self) -> bool {
        self.braces > 0 || self.braces == 0 && self.parentheses > 0
    }
}

/// Where the brackets that open on the first line have closed, if they do.
fn end_of_brackets(text: &str, within: Span) -> Option<u32> {
    let mut depth = Depth::default();
    let mut lines = lines(text, within).peekable();
    while let Some(Line { span, text: line }) = lines.next() {
        depth.follow(line);
        // A person may break a function's signature after its arguments.
        let goes_on = |next: &str| ["->", "attributes"].iter().any(|it| next.starts_with(it)) || next == "{";
        if !depth.is_open() && !lines.peek().is_some_and(|next| goes_on(next.text.trim())) {
            return Some(span.end);
        }
    }
    None
}

/// The first op in a stretch of text. Other output may stand before and after it.
pub fn extent(text: &str, within: Span) -> Extent {
    let mut start = within.start;
    for Line { span, text: line } in lines(text, within) {
        if let Some((_, is_generic, _)) = opening(line) {
            let end = end_of_brackets(text, span.to(within));
            let op = Span { start: span.start, end: end.unwrap_or(within.end) };
            let whole = Span { start, end: end_of_trailer(text, Span { start: op.end, end: within.end }) };
            return Extent { whole, op, key: key_of(&text[op.range()]), is_generic, is_cut_off: end.is_none() };
        }
        if tokens(line).next().is_some() && alias(line).is_none() {
            start = span.end;
        }
    }
    let whole = Span { start, end: within.end };
    let op = Span { start: within.end, end: within.end };
    Extent { whole, op, is_cut_off: true, ..Extent::default() }
}

/// Aliases of locations follow their op at once; after an empty line, an alias belongs to the next output.
fn end_of_trailer(text: &str, after: Span) -> u32 {
    let aliases = lines(text, after).take_while(|line| alias(line.text).is_some());
    let end = aliases.last().map_or(after.start, |line| line.span.end);
    let next = lines(text, Span { start: end, end: after.end }).find(|line| !line.text.trim().is_empty());
    let resources = next.filter(|line| line.text.trim_start().starts_with("{-#"));
    resources.and_then(|line| end_of_brackets(text, line.span.to(after))).unwrap_or(end)
}

/// The ops with one of the `names` inside an op, outermost first.
pub fn units(text: &str, op: Span, names: &FxHashSet<&str>) -> Vec<Unit> {
    /// A unit whose last line is yet to come.
    struct Open {
        index: usize,
        outer_braces: i64,
    }

    let mut units = Vec::<Unit>::new();
    let mut open = Vec::<Open>::new();
    let mut depth = Depth::default();
    for line in lines(text, op) {
        let outer_braces = depth.braces;
        depth.follow(line.text);
        // Most lines are ops with a result and no region. Those are not worth lexing.
        let may_be_unit = outer_braces > 0 && (depth.braces > outer_braces || !line.text.trim_start().starts_with('%'));
        if may_be_unit
            && open.len() < limits::NESTING as usize
            && opening(line.text).is_some_and(|(name, ..)| names.contains(name))
        {
            let parent = open.last().map(|open| open.index);
            open.push(Open { index: units.len(), outer_braces });
            units.push(Unit { key: Key::default(), span: line.span.to(op), parent });
        }
        while let Some(closed) = open.pop_if(|open| open.outer_braces >= depth.braces) {
            units[closed.index].span.end = line.span.end;
        }
    }
    for unit in &mut units {
        unit.key = key_of(&text[unit.span.range()]);
    }
    units
}
