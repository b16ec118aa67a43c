//! IR that a person wrote, given along with a log. Unlike a dump, it may be several ops without a module around them.

use super::outline::{Extent, Key, Unit, extent};
use super::{Dump, Excerpt, When, lines, messages};
use crate::data::files;
use crate::define::MODULE;
use crate::problem::Span;

/// The whole ops that stand one after the other in a stretch of text.
pub fn ops(text: &str, within: Span) -> impl Iterator<Item = Extent> {
    let op_from = move |start: u32| {
        let op = extent(text, Span { start, ..within });
        if op.is_cut_off { None } else { Some(op) }
    };
    std::iter::successors(op_from(within.start), move |op| op_from(op.whole.end))
}

/// The IR in a file. Several ops count as the module that the parser puts around them.
pub fn of_file(text: &str, file: Span) -> Extent {
    // A line of prose that starts with a file's name looks like an op.
    let all: Vec<_> = ops(text, file).filter(|it| text[it.op.range()].contains(['@', '%', '{'])).collect();
    joined(&all).unwrap_or_else(|| extent(text, file))
}

/// The IR under a header. A compiler prints one op there, but a person may write several symbols without their module.
pub fn of_dump(text: &str, body: Span) -> Extent {
    let first = extent(text, body);
    let is_symbol = |op: &Extent| !op.is_cut_off && !op.key.is_module() && !op.key.symbol.is_empty();
    let mut all = vec![first.clone()];
    while let Some(last) = all.last().filter(|last| is_symbol(last)) {
        let next = extent(text, Span { start: last.whole.end, ..body });
        // Anything else that follows a dump, the same function included, is other output.
        if !is_symbol(&next) || next.whole.start != last.whole.end || next.key == first.key {
            break;
        }
        all.push(next);
    }
    joined(&all).unwrap_or(first)
}

fn joined(ops: &[Extent]) -> Option<Extent> {
    match ops {
        [first, .., last] => Some(Extent {
            whole: first.whole.to(last.whole),
            op: first.op.to(last.op),
            key: Key::new(MODULE.name, ""),
            ..first.clone()
        }),
        _ => ops.first().cloned(),
    }
}

/// Whether a stretch holds the marker of `--split-input-file`.
pub fn is_split(text: &str, within: Span) -> bool {
    lines(text, within).any(|line| line.text.trim() == "// -----")
}

/// The input, if the text above the first dump holds it.
pub fn above(text: &str, within: Span, dumps: &[Dump]) -> Option<Span> {
    // A diagnostic quotes ops, and what a debug log prints before its first dump is no input either.
    let is_other_output = |line: &str| messages::severity(line).is_some() || line.contains(" operation : '");
    let end = lines(text, within).find(|line| is_other_output(line.text)).map_or(within.end, |line| line.span.start);
    let input = of_file(text, Span { end, ..within });
    let is_op_with_body = text[input.op.range()].contains('{');
    if input.is_cut_off || !is_op_with_body || is_split(text, input.whole) || dumps[0].header.when == When::Rewrite {
        return None;
    }
    // A test runner shows a command's standard output above its standard error, so this may be the result.
    let reads_like = |dump: &Dump| Excerpt::of(dump.extent.op).reads_like(&Excerpt::of(input.op), text);
    let is_file = lines(text, within).next().is_some_and(|line| files::marked_path(line.text).is_some());
    let is_result = !is_file && dumps.len() > 1 && reads_like(dumps.last()?) && !reads_like(&dumps[0]);
    if is_result { None } else { Some(input.whole) }
}

/// The ops directly in the input, or in its module. Their signatures may take several lines.
pub fn units(text: &str, input: &Extent) -> Vec<Unit> {
    let mut all: Vec<_> = ops(text, input.whole).collect();
    if let [module] = &all[..]
        && module.key.is_module()
    {
        let first_line = lines(text, module.op).next().map_or(module.op.end, |line| line.span.end);
        all = ops(text, Span { start: first_line, end: module.op.end }).collect();
    }
    all.into_iter().map(|op| Unit { key: op.key, span: op.op, parent: None }).collect()
}
