//! Markdown fences. Each block that holds IR is kept, and the prose, commands and output around them are not.

use std::ops::Range;

use super::{lines, starts_ir, trimmed, without};

/// A block in one of these may quote IR, but is none.
const OTHER_LANGUAGES: [&str; 7] = ["c", "cpp", "c++", "python", "py", "diff", "tablegen"];

/// What stands between two fences, or before the first or after the last.
struct Stretch {
    range: Range<usize>,
    is_fenced: bool,
}

/// A fence may share its line with IR, as chats have it.
fn fences(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for (start, line) in lines(text).filter(|line| line.1.contains("```") || trimmed(line.1).starts_with("~~~")) {
        let mark = if line.contains("```") { "```" } else { "~~~" };
        let mut from = 0;
        while let Some(at) = line[from..].find(mark).map(|at| from + at) {
            let before = &line[..at];
            if before.contains("//") && !before.contains("://") || before.matches('"').count() % 2 == 1 {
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
        return (is_ir && !OTHER_LANGUAGES.contains(&&*name)).then_some(range.start + skipped.len()..range.end);
    }
    // Outside the fences, prose may quote one op. Only an op with a body is taken for an input.
    let first = lines(stretch).find(|line| starts_ir(line.1))?;
    let last = lines(stretch).filter(|line| trimmed(line.1).starts_with('}')).last()?;
    (first.0 < last.0).then_some(range.start + first.0..range.start + last.0 + last.1.len())
}

/// The text with only its IR left, and where each block of that starts. `None` if it has no fence.
pub fn unfenced(text: &str) -> Option<(String, Vec<usize>)> {
    let has_fence = ["```", "~~~"].iter().any(|mark| memchr::memmem::find(text.as_bytes(), mark.as_bytes()).is_some());
    let fences = if has_fence { fences(text) } else { Vec::new() };
    let last = fences.last()?;
    if fences.len() == 1 && trimmed(&text[last.end..]).is_empty() {
        // Its opening fence was not copied.
        return Some((without(text, [last.clone()]), Vec::new()));
    }
    let starts = [0].into_iter().chain(fences.iter().map(|fence| fence.end));
    let ends = fences.iter().map(|fence| fence.start).chain([text.len()]);
    let stretches = starts.zip(ends).enumerate();
    let stretches = stretches.map(|(index, (start, end))| Stretch { range: start..end, is_fenced: index % 2 == 1 });
    let blocks: Vec<_> = stretches.filter_map(|stretch| ir_in(text, stretch)).collect();
    let after = [0].into_iter().chain(blocks.iter().map(|block| block.end));
    let before = blocks.iter().map(|block| block.start).chain([text.len()]);
    let code = without(text, after.zip(before).map(|(start, end)| start..end));
    Some((code, blocks.iter().map(|block| block.start).collect()))
}
