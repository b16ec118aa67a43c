//! Two versions of one program, pasted one after the other.

use super::header::{Header, When};
use super::outline::{Extent, Key, tokens};
use super::scan::{Dump, trimmed};
use super::{input, lines, lines_with, messages};
use crate::problem::Span;
use crate::syntax::TokenKind;

/// A label has at most this many words, as in `// After my pass`.
const LABEL_WORDS: usize = 4;

/// The text must hold two halves that start with the same symbol, and be either labelled or evenly divided.
pub fn find(text: &str) -> Option<Vec<Dump>> {
    let ops: Vec<_> = input::ops(text, Span::new(0, text.len())).collect();
    let gap =
        |index: usize| Span { start: index.checked_sub(1).map_or(0, |it| ops[it].op.end), end: ops[index].op.start };
    let has_label = |index: usize, word| lines(text, gap(index)).any(|line| is_label(line.1, word));
    let first = identity(text, ops.first()?)?;
    let second = (1..ops.len()).find(|&index| identity(text, &ops[index]).as_ref() == Some(&first))?;
    let is_split = || lines_with(text, "// -----").next().is_some();
    // An error's note may quote the very function that stands above it.
    if lines(text, gap(second)).any(|line| messages::severity(line.1).is_some()) {
        return None;
    }
    if !(has_label(0, "before") && has_label(second, "after")) && (2 * second != ops.len() || is_split()) {
        return None;
    }
    let version = |(name, ops): (&str, &[Extent])| {
        let (first, last) = (ops.first()?, ops.last()?);
        let extent = Extent { whole: first.whole.to(last.whole), op: first.op.to(last.op), ..first.clone() };
        let header_span = trimmed(text, lines(text, extent.op).next()?.0);
        Some(Dump { header: Header::new(When::Version, name), header_span, extent, starts_over: false })
    };
    [("the first version", &ops[..second]), ("the second version", &ops[second..])].into_iter().map(version).collect()
}

/// The op's name and symbol. A module without a name goes by the first symbol in it.
fn identity(text: &str, op: &Extent) -> Option<Key> {
    let inner = || tokens(&text[op.op.range()]).find(|token| token.0 == TokenKind::Symbol);
    match op.key.symbol.is_empty() {
        true => op.key.is_module().then(inner)?.map(|symbol| Key::new(&op.key.name, symbol.1)),
        false => Some(op.key.clone()),
    }
}

fn is_label(line: &str, word: &str) -> bool {
    let words: Vec<_> =
        line.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic() && c != '-').filter(|it| it.len() > 1).collect();
    words.len() <= LABEL_WORDS && words.iter().any(|each| each.eq_ignore_ascii_case(word))
}
