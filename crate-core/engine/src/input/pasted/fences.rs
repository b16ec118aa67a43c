//! Markdown fences. Each block that holds IR is kept, and the prose, commands and output around them are not.

use std::ops::Range;

use super::{Line, blanked, lines, starts_ir, trimmed};
use crate::log::messages::ends_in_string;

/// A block in one of these languages may quote IR, but it is not an input.
const OTHER_LANGUAGES: [&str; 7] = ["c", "cpp", "c++", "python", "py", "diff", "tablegen"];

pub struct Unfenced {
    /// The text with only its IR left.
    pub code: String,
    /// Where each block of IR starts.
    pub block_starts: Vec<usize>,
}

/// What stands between two fences, or before the first or after the last.
struct Stretch {
    range: Range<usize>,
    is_fenced: bool,
}

/// Where the fences stand. One may share its line with IR, as it does in chats.
fn fences(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for Line { start, text: line } in lines(text) {
        let mark = if line.contains("```") {
            "```"
        } else if trimmed(line).starts_with("~~~") {
            "~~~"
        } else {
            continue;
        };
        let mut from = 0;
        while let Some(at) = line[from..].find(mark).map(|at| from + at) {
            let before = &line[..at];
            let is_in_comment = before.contains("//") && !before.contains("://");
            if is_in_comment || ends_in_string(before) {
                break;
            }
            from = line.len() - line[at..].trim_start_matches(['`', '~']).len();
            found.push(start + at..start + from);
        }
    }
    found
}

/// The word after an opening fence that names the block's language, if it has one.
fn language(block: &str) -> &str {
    let line = block.split('\n').next().unwrap_or_default();
    let word = line.split_whitespace().next().unwrap_or_default();
    let is_name = word.eq_ignore_ascii_case("mlir") || !starts_ir(line) && !word.starts_with("//");
    if is_name && !word.is_empty() { &line[..line.find(word).unwrap_or(0) + word.len()] } else { "" }
}

/// The IR in a stretch, if there is any.
fn ir_in(text: &str, Stretch { range, is_fenced }: Stretch) -> Option<Range<usize>> {
    let stretch = &text[range.clone()];
    if is_fenced {
        let language = language(stretch);
        let name = language.trim().to_ascii_lowercase();
        let first_line = stretch.split('\n').next().unwrap_or_default();
        // More words about the block may follow its language, such as a title.
        let skipped =
            if language.is_empty() || starts_ir(&first_line[language.len()..]) { language } else { first_line };
        let body = &stretch[skipped.len()..];
        let is_ir = name == "mlir" && !trimmed(body).is_empty() || body.lines().any(starts_ir);
        if !is_ir || OTHER_LANGUAGES.contains(&&*name) {
            return None;
        }
        return Some(range.start + skipped.len()..range.end);
    }
    // Outside the fences, prose may quote one op. Only an op with a body is taken for an input.
    let first = lines(stretch).find(|line| starts_ir(line.text))?;
    let last = lines(stretch).filter(|line| trimmed(line.text).starts_with('}')).last()?;
    if first.start < last.start { Some(range.start + first.start..range.start + last.end()) } else { None }
}

/// Gives `None` if the text has no fence.
pub fn unfenced(text: &str) -> Option<Unfenced> {
    let has_fence = ["```", "~~~"].iter().any(|mark| memchr::memmem::find(text.as_bytes(), mark.as_bytes()).is_some());
    let fences = if has_fence { fences(text) } else { Vec::new() };
    let last = fences.last()?;
    if fences.len() == 1 && trimmed(&text[last.end..]).is_empty() {
        // Its opening fence was not copied.
        return Some(Unfenced { code: blanked(text, [last.clone()]), block_starts: Vec::new() });
    }
    let starts = [0].into_iter().chain(fences.iter().map(|fence| fence.end));
    let ends = fences.iter().map(|fence| fence.start).chain([text.len()]);
    let stretches = starts.zip(ends).enumerate();
    let stretches = stretches.map(|(index, (start, end))| Stretch { range: start..end, is_fenced: index % 2 == 1 });
    let blocks: Vec<_> = stretches.filter_map(|stretch| ir_in(text, stretch)).collect();
    let after = [0].into_iter().chain(blocks.iter().map(|block| block.end));
    let before = blocks.iter().map(|block| block.start).chain([text.len()]);
    let code = blanked(text, after.zip(before).map(|(start, end)| start..end));
    Some(Unfenced { code, block_starts: blocks.iter().map(|block| block.start).collect() })
}
