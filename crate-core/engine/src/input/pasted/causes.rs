//! Naming the cause where text is not read because of its form or its age.

use crate::input::old_spellings::{OLD_SPELLINGS, OldSpelling};
use crate::problem::{Problem, Span, problem};
use crate::syntax::lexer::{TokenKind, token_at};

/// How much of a line is searched for an old spelling.
const SEARCHED_BYTES: usize = 4096;

/// How files that are not text start once they are decoded, and what to say of each.
const SIGNATURES: [(&str, &str); 7] = [
    ("ML\u{fffd}R", BYTECODE),
    ("ML\u{ef}R", BYTECODE),
    ("\x1f\u{fffd}", "this is compressed with gzip, not text: 'gzip -dc FILE' unpacks it"),
    ("\x1f\u{8b}", "this is compressed with gzip, not text: 'gzip -dc FILE' unpacks it"),
    ("\u{fffd}7zXZ", "this is compressed with xz, not text: 'xz -dc FILE' unpacks it"),
    ("(\u{fffd}/\u{fffd}", "this is compressed with zstd, not text: 'zstd -dc FILE' unpacks it"),
    ("PK\x03\x04", "this is a zip archive, not text: unpack it first"),
];
const BYTECODE: &str = "this is MLIR bytecode, not text: 'mlir-opt FILE' prints it as text";

/// Says what a text is, if it is binary or has escaped line ends. Ask only of one that does not parse or holds no op.
pub fn wrong_form(text: &str) -> Option<Box<Problem>> {
    if let Some((_, message)) = SIGNATURES.iter().find(|(signature, _)| text.starts_with(signature)) {
        return Some(problem!("not-text", "{message}"));
    }
    // In IR itself an escape stands only inside a string, which hardly has a brace just before it.
    let at = ["{\\n", "{\\r\\n", "//----- //\\"].iter().find_map(|mark| Some(text.find(mark)? + mark.find('\\')?))?;
    let line = text[..at].rsplit('\n').next()?;
    if text.lines().filter(|line| line.trim_end().ends_with('{')).count() > 1 && line.contains('"') {
        return None;
    }
    let message = "the line ends of this text are escaped as '\\n', as in a Python or JSON string; print the string";
    Some(problem!("escaped", "{message}").at(Span::new(at, at + 2)))
}

/// The line around an offset. Of a very long line, it gives only a part.
fn line_at(text: &str, offset: usize) -> Option<&str> {
    let (before, after) = text.split_at_checked(offset)?;
    let start = match before.bytes().rev().take(SEARCHED_BYTES).position(|byte| byte == b'\n') {
        Some(distance) => offset - distance,
        None if offset <= SEARCHED_BYTES => 0,
        None => offset,
    };
    let end = offset + after.bytes().take(SEARCHED_BYTES).take_while(|&byte| byte != b'\n').count();
    text.get(start..end)
}

/// Names the cause of an error where that is the age or the kind of the text.
pub fn cause(text: &str, at: Span) -> Option<String> {
    if text.lines().take(8).any(|line| line.contains("Processing operation : '")) {
        let advice = "add 'pattern-application' to --debug-only, or use --mlir-print-ir-after-all";
        return Some(format!("this log of the greedy driver holds no IR dump: {advice}"));
    }
    let old = old_spelling_at(text, at)?;
    Some(match old.attr {
        None => format!("'{}' is the spelling of an older MLIR; today {}", old.op, old.today),
        Some(attr) => format!("'{attr}' on '{}' is the spelling of an older MLIR; today {}", old.op, old.today),
    })
}

pub fn old_spelling_at(text: &str, at: Span) -> Option<&'static OldSpelling> {
    let line = line_at(text, at.start as usize)?;
    let tokens = std::iter::successors(Some(token_at(line, 0)), |token| Some(token_at(line, token.span.end as usize)));
    let tokens = tokens.take_while(|token| token.kind != TokenKind::End);
    let words: Vec<_> = tokens.map(|token| line[token.span.range()].trim_matches('"')).collect();
    let blamed = text.get(at.range())?.trim_matches('"');
    OLD_SPELLINGS.iter().find(|old| match old.attr {
        None => blamed == old.op,
        Some(attr) => words.contains(&old.op) && words.windows(2).any(|pair| pair == [attr, "="]),
    })
}
