//! What stands before each line: e-mail quoting and line numbers.

use std::iter::once;

use super::{lines, starts_ir, trimmed, without};

fn quote_depth(line: &str) -> usize {
    line.chars().take_while(|&c| c == '>' || c == '\u{feff}' || c.is_whitespace()).filter(|&c| c == '>').count()
}

pub fn unquoted(text: &str) -> Option<String> {
    let is_quoted = |line: &(usize, &str)| quote_depth(line.1) > 0;
    let (first, last) = (lines(text).find(is_quoted)?, lines(text).filter(is_quoted).last()?);
    // In IR itself, a `>` starts a line only to close what an earlier line opened.
    let before = &text[..first.0];
    if before.matches('<').count() > before.replace("->", "").matches('>').count() {
        return None;
    }
    let filled = lines(text).filter(|line| is_quoted(line) && !trimmed(line.1).trim_matches(['>', ' ']).is_empty());
    let depth = filled.map(|line| quote_depth(line.1)).min()?;
    let prefix = |(start, line): (usize, &str)| {
        start..start + line.match_indices('>').take(depth.min(quote_depth(line))).last().map_or(0, |mark| mark.0 + 1)
    };
    let prefixes = lines(text).filter(is_quoted).map(prefix);
    Some(without(text, once(0..first.0).chain(prefixes).chain(once(last.0 + last.1.len()..text.len()))))
}

/// The length of a line's number with its separator, as `cat -n`, `grep -n`, bat and editors show it.
fn number_length(line: &str) -> Option<usize> {
    let digits = line.trim_start_matches([' ', '\t', '\u{feff}', '\u{a0}']);
    let rest = digits.strip_prefix(|c: char| c.is_ascii_digit())?.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_bar = rest.trim_start_matches(' ').strip_prefix([':', '|', '│']);
    let rest = after_bar.or_else(|| rest.chars().next().is_none_or(char::is_whitespace).then_some(rest))?;
    Some(line.len() - rest.len())
}

pub fn unnumbered(text: &str) -> Option<String> {
    let is_numbered_ir = |line: &str| number_length(line).is_some_and(|length| starts_ir(&line[length..]));
    // Below a line that opens an op, a number at the start of a line is part of a literal.
    let opens_op = |line: &str| starts_ir(line) && trimmed(line).ends_with(['{', '[', '(', '<']);
    let first = lines(text).find(|line| is_numbered_ir(line.1) || opens_op(line.1))?;
    number_length(first.1)?;
    Some(without(text, lines(text).filter_map(|(start, line)| Some(start..start + number_length(line)?))))
}
