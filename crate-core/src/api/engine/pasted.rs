//! IR as it arrives in chats, issues and e-mail. What surrounds it is blanked out, so that every offset stays.

use std::iter::once;
use std::ops::Range;

use crate::problem::{Problem, Span, problem};
use crate::registry::OLD_SPELLINGS;
use crate::syntax::lexer::{TokenKind, token_at};

/// How much of a line is searched for an old spelling.
const SEARCHED_BYTES: usize = 4096;

fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |offset, line| Some((std::mem::replace(offset, *offset + line.len()), line)))
}

fn trimmed(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

fn without(text: &str, stretches: impl IntoIterator<Item = Range<usize>>) -> String {
    let mut kept = String::with_capacity(text.len());
    for stretch in stretches {
        kept += &text[kept.len()..stretch.start];
        kept.extend(text[stretch].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
    }
    let done = kept.len();
    kept + &text[done..]
}

/// The text without e-mail quoting and without what stands outside its Markdown fence, if it has either.
pub fn unwrapped(text: &str) -> Option<(String, Option<Box<Problem>>)> {
    let unquoted = unquoted(text);
    unfenced(unquoted.as_deref().unwrap_or(text)).or(unquoted.map(|text| (text, None)))
}

fn quote_depth(line: &str) -> usize {
    line.chars().take_while(|&c| c == '>' || c == '\u{feff}' || c.is_whitespace()).filter(|&c| c == '>').count()
}

fn unquoted(text: &str) -> Option<String> {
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

/// Keeps the first block that is marked as MLIR, or else the first of all. Warns of further ones.
fn unfenced(text: &str) -> Option<(String, Option<Box<Problem>>)> {
    let is_fence = |line: &(usize, &str)| ["```", "~~~"].iter().any(|mark| trimmed(line.1).starts_with(mark));
    let fences: Vec<_> = lines(text).filter(is_fence).collect();
    let is_mlir = |block: &&[(usize, &str)]| block[0].1.to_ascii_lowercase().contains("mlir");
    let is_any_marked = fences.chunks(2).any(|block| is_mlir(&block));
    let mut blocks = fences.chunks(2).filter(|block| !is_any_marked || is_mlir(block));
    let block = blocks.next()?;
    let (start, end) = (block[0].0 + block[0].1.len(), block.get(1).map_or(text.len(), |fence| fence.0));
    let warning = blocks.next().map(|block| {
        let span = Span::new(block[0].0, block[0].0 + block[0].1.trim_end().len());
        problem!("further-block", "only the first fenced block was read; this one and those after it were not").at(span)
    });
    let lacks_its_opening = fences.len() == 1 && trimmed(&text[start..]).is_empty();
    let blanked = if lacks_its_opening { [0..0, block[0].0..text.len()] } else { [0..start, end..text.len()] };
    Some((without(text, blanked), warning))
}

/// Names the cause of an error where that is the age or the form of the text.
pub fn cause(text: &str, at: Span) -> Option<String> {
    if text.starts_with("ML\u{fffd}R") || text.starts_with("ML\u{ef}R") {
        return Some("this is MLIR bytecode, not text: 'mlir-opt FILE' prints it as text".into());
    }
    if text.lines().take(8).any(|line| line.contains("Processing operation : '")) {
        let advice = "add 'pattern-application' to --debug-only, or use --mlir-print-ir-after-all";
        return Some(format!("this log of the greedy driver holds no IR dump: {advice}"));
    }
    let (before, after) = text.split_at_checked(at.start as usize)?;
    let start = before.bytes().rev().take(SEARCHED_BYTES).position(|byte| byte == b'\n');
    let start = start.map_or(if before.len() <= SEARCHED_BYTES { 0 } else { before.len() }, |back| before.len() - back);
    let end = before.len() + after.bytes().take(SEARCHED_BYTES).take_while(|&byte| byte != b'\n').count();
    let line = text.get(start..end)?;
    let tokens = std::iter::successors(Some(token_at(line, 0)), |token| Some(token_at(line, token.span.end as usize)));
    let tokens = tokens.take_while(|token| token.kind != TokenKind::End);
    let words: Vec<_> = tokens.map(|token| line[token.span.range()].trim_matches('"')).collect();
    let blamed = text.get(at.range())?.trim_matches('"');
    let old = OLD_SPELLINGS.iter().find(|old| match old.attr {
        "" => blamed == old.op,
        attr => words.contains(&old.op) && words.windows(2).any(|pair| pair == [attr, "="]),
    })?;
    Some(match old.attr {
        "" => format!("'{}' is the spelling of an older MLIR; today {}", old.op, old.today),
        attr => format!("'{attr}' on '{}' is the spelling of an older MLIR; today {}", old.op, old.today),
    })
}
