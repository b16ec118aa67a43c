//! Removing a log's decoration: terminal colours, and what a CI system puts before each line.

use std::borrow::Cow;

use super::header::{self, MARK};
use super::messages::NOTE;
use super::{Line, lines, lines_with};
use crate::problem::Span;

/// What browsers and chats put in place of a space. Each is one UTF-16 code unit too.
const HARD_SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];

/// `None` if the text has no hard space.
pub fn with_plain_spaces(text: &str) -> Option<String> {
    if text.is_ascii() || !text.contains(HARD_SPACES) {
        return None;
    }
    Some(text.replace(HARD_SPACES, " "))
}

/// The log without its decoration, or `None` if it has none. Each line keeps its length in UTF-16 code units, so that
/// places hold for the original too.
pub fn undecorated(text: &str) -> Option<String> {
    if !text.contains(MARK) && !text.contains(NOTE) {
        return None;
    }
    if !text.contains('\x1b') {
        return without_prefixes(text);
    }
    let colourless: String = text.split_inclusive('\n').map(without_escapes).collect();
    without_prefixes(&colourless).or(Some(colourless))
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

/// What stands before a header on its line, if the next lines start alike. Such a prefix is a timestamp or the like.
/// What stands before the header alone is the end of other output, such as a closing brace.
fn repeated_prefix<'a>(text: &str, header: Line<'a>) -> Option<&'a str> {
    let prefix = &header.text[..header::start(header.text)?];
    let mut below = text[header.span.end as usize..].lines().filter(|line| !line.trim().is_empty()).take(2).peekable();
    let is_repeated = below.peek().is_some() && below.all(|line| after_shape(line, prefix).is_some());
    if is_repeated && !prefix.trim().is_empty() { Some(prefix) } else { None }
}

/// Blanks out each line's prefix. The prefix of a header shows the shape of the prefixes below it.
fn without_prefixes(text: &str) -> Option<String> {
    let mut shape = if lines_with(text, MARK).any(|line| header::start(line.text).is_some()) {
        lines_with(text, MARK).find_map(|line| repeated_prefix(text, line))?
    } else {
        let mut shapes = lines_with(text, NOTE).filter_map(|line| Some(&line.text[..header::note_start(line.text)?]));
        shapes.find(|shape| !shape.trim().is_empty())?
    };
    let mut kept = String::with_capacity(text.len());
    for line in lines(text, Span::new(0, text.len())) {
        shape = repeated_prefix(text, line).unwrap_or(shape);
        let rest = after_shape(line.text, shape).unwrap_or(line.text);
        let prefix = &line.text[..line.text.len() - rest.len()];
        kept.extend(prefix.encode_utf16().map(|_| ' '));
        kept += rest;
    }
    Some(kept)
}

/// The rest of a line that starts like `shape`, but for its numbers and its spacing.
fn after_shape<'a>(mut line: &'a str, mut shape: &str) -> Option<&'a str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let blanks = [' ', '\t', '\u{feff}'];
    loop {
        shape = shape.trim_start_matches(blanks);
        let Some(next) = shape.chars().next() else { return Some(line) };
        line = line.trim_start_matches(blanks);
        if is_digit(next) {
            line = line.strip_prefix(is_digit)?.trim_start_matches(is_digit);
            shape = shape.trim_start_matches(is_digit);
        } else {
            line = line.strip_prefix(next)?;
            shape = &shape[next.len_utf8()..];
        }
    }
}
