//! Terminal colours, and what a CI system puts before each line.

use std::borrow::Cow;

use super::header::{self, MARK};
use super::lines_with;
use super::messages::NOTE;
use crate::problem::Span;

/// What browsers and chats put in place of a space. Each is one UTF-16 code unit too.
const HARD_SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];

pub fn with_plain_spaces(text: &str) -> Option<String> {
    (!text.is_ascii() && text.contains(HARD_SPACES)).then(|| text.replace(HARD_SPACES, " "))
}

/// The text without either. Each line keeps its length in UTF-16 code units, so that places hold for the original too.
pub fn undecorated(text: &str) -> Option<String> {
    if !text.contains(MARK) && !text.contains(NOTE) {
        return None;
    }
    let plain = text.contains('\x1b').then(|| text.split_inclusive('\n').map(without_escapes).collect::<String>());
    without_prefixes(plain.as_deref().unwrap_or(text)).or(plain)
}

/// An escape may stand inside a word, so its room goes to the end of the line.
fn without_escapes(line: &str) -> Cow<'_, str> {
    let body = line.trim_end_matches(['\r', '\n']);
    let Some((first, rest)) = body.split_once('\x1b') else { return line.into() };
    let after_escape = |piece| {
        let parameters = str::strip_prefix(piece, ['[', '('])?;
        parameters.trim_start_matches(|c| matches!(c, '0'..='?')).strip_prefix(|c: char| c.is_ascii_alphabetic())
    };
    let kept: String = [first].into_iter().chain(rest.split('\x1b').map(|it| after_escape(it).unwrap_or(it))).collect();
    let padding = " ".repeat(body.len() - kept.len());
    (kept + &padding + &line[body.len()..]).into()
}

/// What stands before a header shows the shape of what stands before the lines below it.
fn without_prefixes(text: &str) -> Option<String> {
    // What stands before the header alone is the end of other output, such as a closing brace.
    let header_shape = |(span, line): (Span, &'_ str)| {
        let shape = &text[span.start as usize..][..header::start(line)?];
        let mut below = text[span.end as usize..].lines().filter(|line| !line.trim().is_empty()).take(2).peekable();
        let is_repeated = below.peek().is_some() && below.all(|line| after_shape(line, shape).is_some());
        (is_repeated && !shape.trim().is_empty()).then_some(shape)
    };
    let mut shape = if lines_with(text, MARK).any(|line| header::start(line.1).is_some()) {
        lines_with(text, MARK).find_map(header_shape)?
    } else {
        let mut shapes = lines_with(text, NOTE).filter_map(|(_, line)| Some(&line[..header::note_start(line)?]));
        shapes.find(|shape| !shape.trim().is_empty())?
    };
    let mut kept = String::with_capacity(text.len());
    for (span, line) in super::lines(text, Span::new(0, text.len())) {
        shape = header_shape((span, line)).unwrap_or(shape);
        let rest = after_shape(line, shape).unwrap_or(line);
        kept.extend(line[..line.len() - rest.len()].encode_utf16().map(|_| ' '));
        kept += rest;
    }
    Some(kept)
}

/// The rest of a line that starts like `shape`, but for its numbers and its spacing.
fn after_shape<'a>(mut line: &'a str, mut shape: &str) -> Option<&'a str> {
    let (is_digit, blanks) = (|c: char| c.is_ascii_digit(), [' ', '\t', '\u{feff}']);
    loop {
        shape = shape.trim_start_matches(blanks);
        let Some(next) = shape.chars().next() else { return Some(line) };
        line = line.trim_start_matches(blanks);
        (line, shape) = match is_digit(next) {
            true => (line.strip_prefix(is_digit)?.trim_start_matches(is_digit), shape.trim_start_matches(is_digit)),
            false => (line.strip_prefix(next)?, &shape[next.len_utf8()..]),
        };
    }
}
