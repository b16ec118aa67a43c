//! What stands before each line: e-mail quoting and line numbers.

use std::iter::once;

use super::{Line, blanked, lines, starts_ir, trimmed};

fn quote_depth(line: &str) -> usize {
    line.chars().take_while(|&c| c == '>' || c == '\u{feff}' || c.is_whitespace()).filter(|&c| c == '>').count()
}

/// Blanks out the `>` of an e-mail's quotation, and the reply above and below it.
pub fn unquoted(text: &str) -> Option<String> {
    let quoted_lines = || lines(text).filter(|line| quote_depth(line.text) > 0);
    let first = quoted_lines().next()?;
    let last = quoted_lines().last()?;
    // In IR itself, a `>` starts a line only to close what an earlier line opened.
    let before = &text[..first.start];
    if before.matches('<').count() > before.replace("->", "").matches('>').count() {
        return None;
    }
    // A `>` beyond those that all lines share belongs to the IR.
    let filled = quoted_lines().filter(|line| !trimmed(line.text).trim_matches(['>', ' ']).is_empty());
    let depth = filled.map(|line| quote_depth(line.text)).min()?;
    let prefix = |line: Line| {
        let marks = line.text.match_indices('>').take(depth.min(quote_depth(line.text)));
        line.start..line.start + marks.last().map_or(0, |(offset, _)| offset + 1)
    };
    let prefixes = quoted_lines().map(prefix);
    Some(blanked(text, once(0..first.start).chain(prefixes).chain(once(last.end()..text.len()))))
}

/// The length of a line's number with its separator, as `cat -n`, `grep -n`, bat and editors show it.
fn number_length(line: &str) -> Option<usize> {
    let digits = line.trim_start_matches([' ', '\t', '\u{feff}', '\u{a0}']);
    let rest = digits.strip_prefix(|c: char| c.is_ascii_digit())?.trim_start_matches(|c: char| c.is_ascii_digit());
    if let Some(after_bar) = rest.trim_start_matches(' ').strip_prefix([':', '|', '│']) {
        return Some(line.len() - after_bar.len());
    }
    let stands_alone = rest.chars().next().is_none_or(char::is_whitespace);
    if stands_alone { Some(line.len() - rest.len()) } else { None }
}

/// Blanks out the line numbers, if the first line of IR has one.
pub fn unnumbered(text: &str) -> Option<String> {
    let is_numbered_ir = |line: &str| number_length(line).is_some_and(|length| starts_ir(&line[length..]));
    // Below a line that opens an op, a number at the start of a line is part of a literal.
    let opens_op = |line: &str| starts_ir(line) && trimmed(line).ends_with(['{', '[', '(', '<']);
    let first = lines(text).find(|line| is_numbered_ir(line.text) || opens_op(line.text))?;
    number_length(first.text)?;
    Some(blanked(text, lines(text).filter_map(|line| Some(line.start..line.start + number_length(line.text)?))))
}
