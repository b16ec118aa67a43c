//! Reading what a compiler printed between its passes. A log is cut into dumps by its lines alone; a dump is parsed
//! only when someone asks.

mod between;
mod clean;
mod excerpt;
mod header;
mod input;
pub mod messages;
mod nest;
mod outline;
mod reading;
mod scan;
mod versions;

pub use between::Complaint;
pub use clean::{undecorated, with_plain_spaces};
pub use excerpt::Excerpt;
pub use header::{UNNAMED, When};
pub use nest::earlier_states;
pub use outline::{Key, alias, extent, opening, units};
pub use reading::{Fault, Reading, Release, Site, fingerprint, fingerprint_of, malformed, unresolved};
pub use scan::{Dump, Log};

use crate::problem::Span;

/// Each line of a stretch of text, with its line break and its place.
fn lines(text: &str, within: Span) -> impl Iterator<Item = (Span, &str)> {
    text[within.range()].split_inclusive('\n').scan(within.start as usize, |at, line| {
        *at += line.len();
        Some((Span::new(*at - line.len(), *at), line))
    })
}

/// Each line that holds `mark`, once.
fn lines_with<'a>(text: &'a str, mark: &'a str) -> impl Iterator<Item = (Span, &'a str)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let at = end + memchr::memmem::find(&text.as_bytes()[end..], mark.as_bytes())?;
        let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        end = text[at..].find('\n').map_or(text.len(), |newline| at + newline + 1);
        Some((Span::new(start, end), &text[start..end]))
    })
}

/// A line without its indentation and the names of its values.
pub fn without_names(line: &str) -> String {
    let (first, rest) = line.trim().split_once('%').unwrap_or((line.trim(), ""));
    let rest = rest
        .split('%')
        .map(|piece| piece.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_.$-".contains(c)));
    [first].into_iter().chain(rest).collect()
}
