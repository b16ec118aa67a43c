//! Two versions of one program, pasted one after the other.

use super::header::{Header, When};
use super::outline::{Extent, Key, tokens};
use super::scan::Dump;
use super::{input, lines, lines_with, messages, trimmed};
use crate::problem::Span;
use crate::syntax::TokenKind;

/// A label has at most this many words, as in `// After my pass`.
const LABEL_WORDS: usize = 4;

/// The text must hold two halves that start with the same symbol, and be either labelled or evenly divided.
pub fn find(text: &str) -> Option<Vec<Dump>> {
    let ops: Vec<_> = input::ops(text, Span::new(0, text.len())).collect();
    let gap =
        |index: usize| Span { start: index.checked_sub(1).map_or(0, |it| ops[it].op.end), end: ops[index].op.start };
    let has_label = |index: usize, word| lines(text, gap(index)).any(|line| is_label(line.text, word));
    let first = identity(text, ops.first()?)?;
    let second = (1..ops.len()).find(|&index| identity(text, &ops[index]).as_ref() == Some(&first))?;
    let is_split = || ["// -----", "-split-input-file"].iter().any(|mark| lines_with(text, mark).next().is_some());
    // An error's note may quote the very function that stands above it.
    if lines(text, gap(second)).any(|line| messages::severity(line.text).is_some()) {
        return None;
    }
    let is_labelled = has_label(0, "before") && has_label(second, "after");
    // The cases of a split test file often reuse one name, and are no versions of each other.
    if !is_labelled && (2 * second != ops.len() || is_split()) {
        return None;
    }
    let version = |(name, ops): (&str, &[Extent])| {
        let first = ops.first()?;
        let last = ops.last()?;
        let extent = Extent { whole: first.whole.to(last.whole), op: first.op.to(last.op), ..first.clone() };
        let header_span = trimmed(text, lines(text, extent.op).next()?.span);
        Some(Dump { header: Header::new(When::Version, name), header_span, extent, starts_over: false })
    };
    [("the first version", &ops[..second]), ("the second version", &ops[second..])].into_iter().map(version).collect()
}

/// The op's name and symbol. A module without a name goes by the first symbol in it.
fn identity(text: &str, op: &Extent) -> Option<Key> {
    if !op.key.symbol.is_empty() {
        return Some(op.key.clone());
    }
    if !op.key.is_module() {
        return None;
    }
    let (_, symbol) = tokens(&text[op.op.range()]).find(|&(kind, _)| kind == TokenKind::Symbol)?;
    Some(Key::new(&op.key.name, symbol))
}

fn is_label(line: &str, word: &str) -> bool {
    let words: Vec<_> =
        line.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic() && c != '-').filter(|it| it.len() > 1).collect();
    words.len() <= LABEL_WORDS && words.iter().any(|each| each.eq_ignore_ascii_case(word))
}
