//! Reading what a compiler printed between its passes. A log is cut into dumps by its lines alone; a dump is parsed
//! only when someone asks.

pub mod annotation;
mod between;
mod clean;
mod excerpt;
mod header;
mod input;
pub mod messages;
mod nest;
mod outline;
mod reading;
mod release;
mod scan;
mod verification;
mod versions;

pub use between::{Complaint, Failure};
pub use clean::{undecorated, with_plain_spaces};
pub use excerpt::Excerpt;
pub use header::{Header, NO_PASS, UNNAMED, When, without_namespaces};
pub use nest::{Role, Sides, Sight, earlier_states, module_at, sights};
pub use outline::{Key, alias, extent, opening, units};
pub use reading::{Reading, fingerprint, fingerprint_of, malformed, unresolved};
pub use release::Release;
pub use scan::{Dump, Log};
pub use verification::{Fault, Site, Vouching};

use crate::problem::Span;

/// A line of a log.
#[derive(Clone, Copy)]
struct Line<'a> {
    span: Span,
    /// It includes the line break.
    text: &'a str,
}

/// Each line of a stretch of text.
fn lines(text: &str, within: Span) -> impl Iterator<Item = Line<'_>> {
    text[within.range()].split_inclusive('\n').scan(within.start as usize, |offset, line| {
        let start = *offset;
        *offset += line.len();
        Some(Line { span: Span::new(start, *offset), text: line })
    })
}

/// Each line that holds `mark`, once. It searches for the mark first, which is much faster than splitting a large log.
fn lines_with<'a>(text: &'a str, mark: &'a str) -> impl Iterator<Item = Line<'a>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let at = end + memchr::memmem::find(&text.as_bytes()[end..], mark.as_bytes())?;
        let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        end = text[at..].find('\n').map_or(text.len(), |newline| at + newline + 1);
        Some(Line { span: Span::new(start, end), text: &text[start..end] })
    })
}

/// The span without the white space at its ends.
fn trimmed(text: &str, span: Span) -> Span {
    let line = &text[span.range()];
    let start = span.end as usize - line.trim_start().len();
    Span::new(start, start + line.trim().len())
}

/// A line without its indentation and the names of its values.
pub fn without_names(line: &str) -> String {
    let (first, rest) = line.trim().split_once('%').unwrap_or((line.trim(), ""));
    let rest = rest
        .split('%')
        .map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_.$-".contains(c)));
    [first].into_iter().chain(rest).collect()
}
