//! IR as it arrives in chats, issues, e-mail and terminals. What surrounds it is blanked out, so that every offset stays.

mod causes;
mod fences;
mod margins;
mod terminal;

use std::ops::Range;

pub use causes::{cause, old_spelling_at, wrong_form};

use crate::define::MODULE;
use crate::log;
use crate::problem::Span;

#[derive(Clone)]
pub struct Unwrapped {
    /// What the parser is to read. It has the offsets of the pasted text.
    pub code: String,
    /// Where each fenced block that holds IR starts.
    pub block_starts: Vec<usize>,
    /// The first line of a compiler's messages that was looked past.
    pub first_message: Option<Span>,
}

#[derive(Clone, Copy)]
struct Line<'a> {
    start: usize,
    /// It includes the line break.
    text: &'a str,
}

impl Line<'_> {
    fn end(self) -> usize {
        self.start + self.text.len()
    }
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    text.split_inclusive('\n').scan(0, |offset, text| {
        let line = Line { start: *offset, text };
        *offset = line.end();
        Some(line)
    })
}

fn trimmed(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

/// Puts spaces in place of the stretches, which must be in order. Line breaks stay.
fn blanked(text: &str, stretches: impl IntoIterator<Item = Range<usize>>) -> String {
    let mut kept = String::with_capacity(text.len());
    for stretch in stretches {
        kept += &text[kept.len()..stretch.start];
        kept.extend(text[stretch].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
    }
    let done = kept.len();
    kept + &text[done..]
}

/// Whether a line starts an op or an alias, and is neither prose nor code in another language.
fn starts_ir(line: &str) -> bool {
    let line = trimmed(line);
    let is_word = |word: &str| word.chars().all(|c| c.is_ascii_alphanumeric() || "_.$".contains(c));
    let Some((name, is_generic, rest)) = log::opening(line) else {
        return log::alias(line).is_some() || line.starts_with("func @") || line.starts_with("{-#");
    };
    if is_generic || line.starts_with('%') {
        true
    } else if name == MODULE.name {
        rest.contains('{')
    } else {
        // `input.mlir is` and `torch.compile(f)` start like ops too.
        is_word(name) && !rest.starts_with('(') && rest.contains(['@', '%', '{'])
    }
}

/// Blanks out quoting, line numbers, terminal output and prose, in that order. Gives `None` if the text is IR alone.
pub fn unwrapped(text: &str) -> Option<Unwrapped> {
    let mut code = margins::unquoted(text);
    code = margins::unnumbered(code.as_deref().unwrap_or(text)).or(code);
    let output = terminal::find(code.as_deref().unwrap_or(text));
    if !output.stretches.is_empty() {
        code = Some(blanked(code.as_deref().unwrap_or(text), output.stretches));
    }
    let mut block_starts = Vec::new();
    if let Some(unfenced) = fences::unfenced(code.as_deref().unwrap_or(text)) {
        code = Some(unfenced.code);
        block_starts = unfenced.block_starts;
    }
    Some(Unwrapped { code: code?, block_starts, first_message: output.first_message })
}

/// Whether the text has IR of its own, apart from what a compiler's messages quote.
pub fn holds_ir(text: &str) -> bool {
    let unwrapped = unwrapped(text);
    unwrapped.as_ref().map_or(text, |unwrapped| &unwrapped.code).lines().any(starts_ir)
}
