//! A document as a URL fragment. docs/storage-formats.md specifies it.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use crease_core::api::INPUT_LIMIT;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::document::Document;

/// Browsers refuse addresses that are much longer.
const LONGEST_FRAGMENT: usize = 1_000_000;

/// Compressing more than this would stall the page, and seldom fit.
const LARGEST_SOURCE: usize = 8 << 20;

#[derive(Debug, PartialEq)]
pub enum LinkError {
    Damaged,
    TooLarge,
    UnknownVersion,
}

impl LinkError {
    pub fn message(&self) -> String {
        match self {
            LinkError::Damaged => "This link is damaged. It may have been cut short when it was copied.".into(),
            LinkError::TooLarge => format!("This link inflates past the input limit of {} MiB.", INPUT_LIMIT >> 20),
            LinkError::UnknownVersion => "This link was made by a newer release of Crease.".into(),
        }
    }
}

/// The fragment with its `#`, or `None` if the document is too large for one.
pub fn encode(document: &Document) -> Option<String> {
    if document.source.len() > LARGEST_SOURCE {
        return None;
    }
    let fragment = format!("#v1:{}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(document.to_stored().as_bytes(), 6)));
    (fragment.len() <= LONGEST_FRAGMENT).then_some(fragment)
}

/// Reads a fragment with its `#`.
pub fn decode(fragment: &str) -> Result<Document, LinkError> {
    decode_within(fragment, INPUT_LIMIT)
}

fn decode_within(fragment: &str, limit: usize) -> Result<Document, LinkError> {
    let (version, data) =
        fragment.strip_prefix("#v").and_then(|rest| rest.split_once(':')).ok_or(LinkError::Damaged)?;
    if version.parse::<u32>().map_err(|_| LinkError::Damaged)? != 1 {
        return Err(LinkError::UnknownVersion);
    }
    let packed = URL_SAFE_NO_PAD.decode(data).map_err(|_| LinkError::Damaged)?;
    let stored = decompress_to_vec_zlib_with_limit(&packed, limit).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => LinkError::TooLarge,
        _ => LinkError::Damaged,
    })?;
    str::from_utf8(&stored).ok().and_then(Document::from_stored).ok_or(LinkError::Damaged)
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
