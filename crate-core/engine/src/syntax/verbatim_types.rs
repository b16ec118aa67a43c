//! The types that can be read from the text of an unknown op, where it is written as MLIR's own ops are.

use super::verbatim::{Piece, pieces};
use super::{AttrParser, AttrPrintOptions, AttrPrinter};
use crate::ir::{Attr, Ir, Name, Op, Type};
use crate::problem::Span;

/// The text of an op up to its first region, cut at the first symbol: `private @name(inputs) -> results …`.
pub struct Header {
    pub name: Name,
    before: Vec<Piece>,
    after: Vec<Piece>,
}

impl Header {
    pub fn of(ir: &Ir, op: Op) -> Option<Header> {
        let mut before = Vec::new();
        let mut rest = pieces(ir, op);
        loop {
            let piece = rest.next()?;
            if let Piece::Attr(attr) = piece
                && let Some(&[name, ..]) = Attr::as_symbol(attr)
            {
                return Some(Header { name, before, after: rest.collect() });
            }
            before.push(piece);
        }
    }

    pub fn is_public(&self) -> bool {
        !text_of(&self.before).split_whitespace().any(|word| word == "private" || word == "nested")
    }

    /// A type in it that cannot be read is unknown.
    pub fn function_type(&self) -> Option<Type> {
        let text = text_of(&self.after);
        let (inputs, rest) = list(&text)?;
        let results = match rest.trim_start().strip_prefix("->") {
            Some(results) => list(results).map_or(vec![results], |(results, _)| results),
            None => Vec::new(),
        };
        let [inputs, results] =
            [inputs, results].map(|entries| entries.into_iter().map(entry_type).collect::<Vec<_>>());
        Some(Type::function(&inputs, &results))
    }
}

fn text_of(pieces: &[Piece]) -> String {
    let mut printer = AttrPrinter::new(AttrPrintOptions::default());
    for piece in pieces {
        match *piece {
            Piece::Text(text) => printer.text(text.as_str().unwrap_or_default()),
            Piece::Attr(attr) => printer.attr(attr),
            Piece::Type(ty) => printer.ty(ty),
            Piece::Region(_) | Piece::Body(_) => break,
            _ => printer.text("%value"),
        };
    }
    printer.out
}

/// The entries of the list in parentheses that a text starts with, and what follows it.
fn list(text: &str) -> Option<(Vec<&str>, &str)> {
    let text = text.trim_start().strip_prefix('(')?;
    let mut entries = Vec::new();
    let mut start = 0;
    let mut depth = 0usize;
    let mut is_quoted = false;
    let mut previous = ' ';
    for (at, letter) in text.char_indices() {
        match letter {
            '"' if previous != '\\' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            ',' | ')' if depth == 0 => {
                entries.extend(Some(text[start..at].trim()).filter(|entry| !entry.is_empty()));
                start = at + 1;
                if letter == ')' {
                    return Some((entries, &text[start..]));
                }
            }
            '(' | '[' | '{' | '<' => depth += 1,
            '>' if previous == '-' => {}
            ')' | ']' | '}' | '>' => depth = depth.saturating_sub(1),
            _ => {}
        }
        previous = letter;
    }
    None
}

/// The type in `type …` or `%name: type …`, which is unknown if it cannot be read.
fn entry_type(entry: &str) -> Type {
    let entry = entry.trim_start();
    let text = if entry.starts_with('%') { entry.split_once(':').map_or("", |(_, ty)| ty) } else { entry };
    AttrParser::new(text, Span::new(0, text.len()), true).ty().unwrap_or_else(|_| Type::unknown())
}

/// The type of a number that ends an op's text, as in `: i32` or `-> index`.
pub fn trailing_scalar(ir: &Ir, op: Op) -> Option<Type> {
    let Some(Piece::Text(text)) = pieces(ir, op).last() else { return None };
    let mut words = text.as_str()?.split_whitespace().rev();
    let ty = entry_type(words.next()?);
    (matches!(words.next(), Some(":" | "->")) && ty.width().is_some()).then_some(ty)
}
