//! A document as a URL fragment. docs/storage-formats.md specifies it.

use crease_core::api::INPUT_LIMIT;
use crease_core::api::link::{LARGEST_SOURCE, LinkError, pack, unpack};

use crate::document::Document;

/// Browsers refuse addresses that are much longer.
const LONGEST_FRAGMENT: usize = 1_000_000;

/// The fragment with its `#`, or `None` if the document is too large for one.
pub fn encode(document: &Document) -> Option<String> {
    if document.source.len() > LARGEST_SOURCE {
        return None;
    }
    let fragment = pack(&document.to_stored());
    (fragment.len() <= LONGEST_FRAGMENT).then_some(fragment)
}

/// Reads a fragment with its `#`.
pub fn decode(fragment: &str) -> Result<Document, LinkError> {
    decode_within(fragment, INPUT_LIMIT)
}

fn decode_within(fragment: &str, limit: usize) -> Result<Document, LinkError> {
    Document::from_stored(&unpack(fragment, limit)?).ok_or(LinkError::Damaged)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::tests::fixture;

    #[test]
    fn a_version_1_link_stays_readable() {
        assert_eq!(decode(include_str!("../../tests/fixtures/link-v1.txt").trim()), Ok(fixture()));
    }

    #[test]
    fn a_link_gives_back_its_document_and_no_prefix_of_it_does() {
        let link = encode(&fixture()).unwrap();
        assert_eq!(decode(&link), Ok(fixture()));
        for end in 0..link.len() {
            assert_eq!(decode(&link[..end]), Err(LinkError::Damaged), "cut at {end}");
        }
    }

    #[test]
    fn later_versions_and_large_contents_are_refused_as_such() {
        assert_eq!(decode("#v2:AAAA"), Err(LinkError::UnknownVersion));
        let link = encode(&Document::new(&" ".repeat(5000))).unwrap();
        assert_eq!(decode_within(&link, 4000), Err(LinkError::TooLarge));
    }
}
