//! The `// expected-error` comments of `--verify-diagnostics`.
//!
//! Only errors are compared, and only by line: Crease words its messages, and places its notes, in its own way.

use crate::data::{Diagnostic, Severity};
use crate::input::source::Source;
use crate::problem::{Span, problem};

const MARK: &str = "expected-";

/// The errors that no comment expects, and one for each comment that no error meets.
pub fn mismatches(source: &Source, part: Span, mut errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut offset = part.start as usize;
    let mut lines = Vec::new();
    for line in source.text[part.range()].split_inclusive('\n') {
        lines.push((offset, line));
        offset += line.len();
    }
    let (first_line, mut met, mut unmet) = (i64::from(source.line(part)), Vec::new(), Vec::new());
    for (index, &(start, line)) in lines.iter().enumerate() {
        let Some((before, rest)) = line.split_once(MARK) else { continue };
        let Some(head) = rest.strip_prefix("error").and_then(|rest| rest.split_once("{{")) else { continue };
        let is_code = |other: &usize| !lines[*other].1.contains(MARK);
        let target = match head.0.split_once('@').map_or("", |parts| parts.1.trim()) {
            "below" => (index..lines.len()).find(is_code).map(|line| line as i64),
            "above" => (0..index).rfind(is_code).map(|line| line as i64),
            "unknown" => None,
            distance => Some(distance.parse().unwrap_or(0i64).saturating_add(index as i64)),
        };
        let is_target = |line: u32| target.is_none_or(|target| i64::from(line) - first_line == target);
        met.extend(errors.extract_if(.., |error| is_target(error.place.line)).map(|error| error.place.line));
        if !met.iter().any(|&line| is_target(line)) {
            let span = Span::new(start + before.len(), start + before.len() + MARK.len() + "error".len());
            let missing = problem!("unmet-expectation", "this expects an error that did not come").at(span);
            unmet.push(source.diagnostic(Severity::Error, &missing));
        }
    }
    errors.iter_mut().for_each(|error| error.message.insert_str(0, "unexpected error: "));
    errors.extend(unmet);
    errors
}
