//! The user's texts, in local storage. docs/storage-formats.md specifies the entries.
//!
//! Each text that the user starts has its own entry, and only the user deletes one. So no link, example or other tab
//! can overwrite it.

use crate::document::Document;
use crate::host::storage;

const PREFIX: &str = "crease.draft.v1.";

/// No browser stores more, and copying it on every pause in typing would be felt.
const LARGEST_SOURCE: usize = 5 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub id: String,
    /// Milliseconds since 1970.
    pub saved: u64,
    pub document: Document,
}

impl Draft {
    fn parse(id: &str, entry: &str) -> Option<Draft> {
        let (saved, stored) = entry.split_once('\n')?;
        Some(Draft { id: id.into(), saved: saved.parse().ok()?, document: Document::from_stored(stored)? })
    }
}

pub fn new_id() -> String {
    format!("{:x}", (js_sys::Math::random() * (1u64 << 52) as f64) as u64)
}

/// Newest first.
pub fn list() -> Vec<Draft> {
    let Some(storage) = storage() else { return Vec::new() };
    let read = |index| {
        let key = storage.key(index).ok()??;
        Draft::parse(key.strip_prefix(PREFIX)?, &storage.get_item(&key).ok()??)
    };
    let mut drafts: Vec<Draft> = (0..storage.length().unwrap_or(0)).filter_map(read).collect();
    drafts.sort_unstable_by_key(|draft| std::cmp::Reverse(draft.saved));
    drafts
}

/// Whether the browser kept it.
pub fn save(id: &str, document: &Document) -> bool {
    let entry = || format!("{}\n{}", js_sys::Date::now() as u64, document.to_stored());
    document.source.len() <= LARGEST_SOURCE
        && storage().is_some_and(|storage| storage.set_item(&format!("{PREFIX}{id}"), &entry()).is_ok())
}

pub fn delete(id: &str) {
    if let Some(storage) = storage() {
        let _ = storage.remove_item(&format!("{PREFIX}{id}"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_1_draft_stays_readable() {
        let draft = Draft::parse("a", include_str!("../../tests/fixtures/draft-v1.txt")).unwrap();
        assert_eq!((draft.saved, draft.document), (1_790_000_000_000, crate::document::tests::fixture()));
    }
}
