//! Cutting the input into parts, as `--split-input-file` does.
//!
//! [`Source::parts`] takes a marker only for a whole line. mlir-opt cuts wherever one stands, and what follows it on
//! its line belongs to the next part.

use crate::data::{Diagnostic, Severity, UsageError};
use crate::input::source::Source;
use crate::problem::{Span, problem};

/// mlir-opt searches for the marker without this many of its last bytes, so that it can warn of near misses.
const TAIL: usize = 2;

pub struct Split {
    pub parts: Vec<Span>,
    pub warnings: Vec<Diagnostic>,
}

pub fn split(source: &Source, marker: &str) -> Result<Split, UsageError> {
    if marker.len() <= TAIL {
        return Err(format!("the split marker '{marker}' is too short: mlir-opt needs 3 characters or more").into());
    }
    let text = &*source.text;
    let (head, tail) = marker.as_bytes().split_at(marker.len() - TAIL);
    let hits: Vec<_> = memchr::memmem::find_iter(text.as_bytes(), head).collect();
    let head_end =
        |at: usize| (at + head.len()..text.len()).find(|&end| text.is_char_boundary(end)).unwrap_or(text.len());
    let mut split = Split { parts: Vec::new(), warnings: Vec::new() };
    let mut warn = |at: usize, message: &str| {
        let span = Span::new(at, head_end(at));
        split.warnings.push(source.diagnostic(Severity::Warning, &problem!("split-marker", "{message}").at(span)));
    };
    let mut start = 0;
    for (index, &at) in hits.iter().enumerate() {
        let next_hit = hits.get(index + 1).copied().unwrap_or(text.len());
        let rest = &text.as_bytes()[at + head.len()..next_hit];
        if at == start {
            // mlir-opt drops what it searched for, and reads the rest of the marker as IR.
            warn(at, "mlir-opt does not split at the very start of the input; put a line above this one");
            start = head_end(at);
        } else if rest.strip_prefix(tail).and_then(<[u8]>::first).is_some_and(|&next| next != b'0') {
            split.parts.push(Span::new(start, at));
            start = at + marker.len();
        } else {
            warn(at, "this is nearly the split marker, but the input is not split here");
        }
    }
    if start < text.len() {
        split.parts.push(Span::new(start, text.len()));
    }
    Ok(split)
}
