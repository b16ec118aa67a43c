//! What a terminal shows above and below IR: prompts, diagnostics and stack dumps.

use std::ops::Range;

use super::{lines, starts_ir, trimmed};
use crate::log;
use crate::log::messages;
use crate::problem::Span;

#[derive(Default)]
pub struct Output {
    pub stretches: Vec<Range<usize>>,
    pub first_message: Option<Span>,
}

/// Such as `$ cat a.mlir`, `(venv) me@box:~/src$ ls` or `PS C:\src> type a.mlir`.
fn is_prompt(line: &str) -> bool {
    let line = trimmed(line);
    let line = if line.starts_with('(') { line.split_once(") ").map_or(line, |parts| parts.1) } else { line };
    let first = line.split(' ').next().unwrap_or_default();
    let names_a_host = first.trim_start_matches('[').starts_with(char::is_alphanumeric) && first.contains('@');
    let has_sign = || line.split(' ').take(4).any(|word| word.ends_with(['$', '#', '%']));
    let is_windows = (first == "PS" || first.get(1..3) == Some(":\\")) && line.contains('>');
    ["$", "%", "❯", "➜", ">>>"].contains(&first)
        || first.ends_with('$') && first.contains(['/', '~', '-'])
        || names_a_host && has_sign()
        || is_windows
}

/// Where a diagnostic ends that has its first line at `start`: it may quote an op, or a line with a mark below it.
fn end_of_message(text: &str, start: usize, line: &str) -> usize {
    let end = start + line.len();
    if let Some((_, op)) = line.split_once(messages::NOTE) {
        let quoted = log::extent(text, Span::new(end - op.len(), text.len()));
        return if quoted.is_cut_off { end } else { quoted.op.end as usize };
    }
    let mark = lines(&text[end..]).nth(1).filter(|line| messages::is_caret_line(line.1));
    mark.map_or(end, |(offset, line)| end + offset + line.len())
}

/// Output goes on from a line that is sure to be such, up to the next that starts IR, a comment or a fence.
pub fn find(text: &str) -> Output {
    let mut output = Output::default();
    let (mut done, mut is_in_output, mut has_seen_ir) = (0, false, false);
    for (start, line) in lines(text) {
        let first = line.trim_start();
        // Most lines of a large input are passed over at once.
        if start < done || !is_in_output && has_seen_ir && first.starts_with('%') && !first.starts_with("% ") {
            continue;
        }
        let is_boundary =
            starts_ir(line) || first.starts_with("//") || line.contains("```") || first.starts_with("~~~");
        let is_message = !is_boundary && (messages::severity(line).is_some() || messages::is_crash(line));
        if is_boundary {
            (is_in_output, has_seen_ir) = (false, true);
            continue;
        }
        if !(is_in_output || is_message || is_prompt(line)) {
            continue;
        }
        if is_message {
            output.first_message.get_or_insert(Span::new(start, start + line.trim_end().len()));
        }
        // What stands above the first output, and is no IR, is more of it.
        let from = if has_seen_ir { start } else { done };
        done = if is_message { end_of_message(text, start, line) } else { start + line.len() };
        output.stretches.push(from..done);
        is_in_output = true;
    }
    output
}
