//! What a terminal shows above and below IR: prompts, diagnostics and stack dumps.

use std::ops::Range;

use super::{Line, lines, starts_ir, trimmed};
use crate::log;
use crate::log::messages;
use crate::problem::Span;

#[derive(Default)]
pub struct Output {
    pub stretches: Vec<Range<usize>>,
    pub first_message: Option<Span>,
}

/// Recognises prompts such as `$ cat a.mlir`, `(venv) me@box:~/src$ ls` or `PS C:\src> type a.mlir`.
fn is_prompt(line: &str) -> bool {
    let line = trimmed(line);
    let line = if line.starts_with('(') { line.split_once(") ").map_or(line, |(_, rest)| rest) } else { line };
    let first = line.split(' ').next().unwrap_or_default();
    let names_a_host = first.trim_start_matches('[').starts_with(char::is_alphanumeric) && first.contains('@');
    let has_sign = || line.split(' ').take(4).any(|word| word.ends_with(['$', '#', '%']));
    let is_windows = (first == "PS" || first.get(1..3) == Some(":\\")) && line.contains('>');
    ["$", "%", "❯", "➜", ">>>"].contains(&first)
        || first.ends_with('$') && first.contains(['/', '~', '-'])
        || names_a_host && has_sign()
        || is_windows
}

/// Where the diagnostic ends that starts on this line. It may quote an op, or a source line with a caret below it.
fn end_of_message(text: &str, line: Line) -> usize {
    let end = line.end();
    if let Some((_, op)) = line.text.split_once(messages::NOTE) {
        let quoted = log::extent(text, Span::new(end - op.len(), text.len()));
        return if quoted.is_cut_off { end } else { quoted.op.end as usize };
    }
    match lines(&text[end..]).nth(1) {
        Some(caret) if messages::is_caret_line(caret.text) => end + caret.end(),
        _ => end,
    }
}

/// Output goes on from a line that is sure to be such, up to the next that starts IR, a comment or a fence.
pub fn find(text: &str) -> Output {
    let mut output = Output::default();
    let mut done = 0;
    let mut is_in_output = false;
    let mut has_seen_ir = false;
    for whole @ Line { start, text: line } in lines(text) {
        let first = line.trim_start();
        // Most lines of a large input are passed over at once.
        if start < done || !is_in_output && has_seen_ir && first.starts_with('%') && !first.starts_with("% ") {
            continue;
        }
        let is_boundary =
            starts_ir(line) || first.starts_with("//") || line.contains("```") || first.starts_with("~~~");
        if is_boundary {
            is_in_output = false;
            has_seen_ir = true;
            continue;
        }
        let is_message = messages::severity(line).is_some() || messages::is_crash(line);
        if !(is_in_output || is_message || is_prompt(line)) {
            continue;
        }
        if is_message {
            output.first_message.get_or_insert(Span::new(start, start + line.trim_end().len()));
        }
        // What stands above the first output, and is no IR, is more of it.
        let from = if has_seen_ir { start } else { done };
        done = if is_message { end_of_message(text, whole) } else { whole.end() };
        output.stretches.push(from..done);
        is_in_output = true;
    }
    output
}
