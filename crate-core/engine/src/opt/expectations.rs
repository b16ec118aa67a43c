//! The `// expected-error` comments of `--verify-diagnostics`.
//!
//! Only errors are compared, and only by line: Crease words its messages, and places its notes, in its own way.

use crate::data::{Diagnostic, Severity};
use crate::input::source::Source;
use crate::problem::{Span, problem};

const MARK: &str = "expected-";

struct Line<'a> {
    start: usize,
    text: &'a str,
}

/// The line that a comment expects its error on.
enum Target {
    /// Counted from the first of the part.
    Line(i64),
    Anywhere,
}

/// `designator` is what stands between `expected-error` and its message, such as ` @+1 `.
fn target(designator: &str, lines: &[Line], own: usize) -> Target {
    let is_code = |other: &usize| !lines[*other].text.contains(MARK);
    let found = |line: Option<usize>| line.map_or(Target::Anywhere, |line| Target::Line(line as i64));
    match designator.split_once('@').map_or("", |(_, place)| place.trim()) {
        "below" => found((own..lines.len()).find(is_code)),
        "above" => found((0..own).rfind(is_code)),
        "unknown" => Target::Anywhere,
        distance => Target::Line(distance.parse().unwrap_or(0i64).saturating_add(own as i64)),
    }
}

/// What becomes of an error that no comment expects.
#[derive(Clone, Copy, PartialEq)]
pub enum Unexpected {
    Reported,
    Ignored,
}

/// Ignoring an error must not hide that mlir-opt would have died, or may have gone on where Crease could not.
fn unless_ignorable(error: Diagnostic) -> Option<Diagnostic> {
    match &*error.code {
        "halted" | "limit" => Some(error),
        "unknown-dialect" => Some(Diagnostic { severity: Severity::Warning, ..error }),
        _ => None,
    }
}

/// The errors that no comment expects, and one for each comment that no error meets.
pub fn mismatches(source: &Source, part: Span, mut errors: Vec<Diagnostic>, unexpected: Unexpected) -> Vec<Diagnostic> {
    let mut start = part.start as usize;
    let mut lines = Vec::new();
    for text in source.text[part.range()].split_inclusive('\n') {
        lines.push(Line { start, text });
        start += text.len();
    }
    let first_line = i64::from(source.line(part));
    // The lines of the errors that were expected.
    let mut met = Vec::new();
    let mut unmet = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let Some((before, rest)) = line.text.split_once(MARK) else { continue };
        let Some((designator, _)) = rest.strip_prefix("error").and_then(|rest| rest.split_once("{{")) else { continue };
        let target = target(designator, &lines, index);
        let is_target = |line: u32| match target {
            Target::Line(target) => i64::from(line) - first_line == target,
            Target::Anywhere => true,
        };
        met.extend(errors.extract_if(.., |error| is_target(error.place.line)).map(|error| error.place.line));
        if !met.iter().any(|&line| is_target(line)) {
            let start = line.start + before.len();
            let span = Span::new(start, start + MARK.len() + "error".len());
            let missing = problem!("unmet-expectation", "this expects an error that did not come").at(span);
            unmet.push(source.diagnostic(Severity::Error, &missing));
        }
    }
    match unexpected {
        Unexpected::Reported => errors.iter_mut().for_each(|error| error.message.insert_str(0, "unexpected error: ")),
        Unexpected::Ignored => errors = errors.into_iter().filter_map(unless_ignorable).collect(),
    }
    errors.extend(unmet);
    errors
}
