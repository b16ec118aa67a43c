//! A stored document as a URL fragment, for the page and the command line. docs/storage-formats.md specifies it.
#![doc(hidden)]

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

/// Compressing more than this would stall the page, and seldom fit.
pub const LARGEST_SOURCE: usize = 8 << 20;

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
            LinkError::TooLarge => {
                format!("This link inflates past the input limit of {} MiB.", super::INPUT_LIMIT >> 20)
            }
            LinkError::UnknownVersion => "This link was made by a newer release of Crease.".into(),
        }
    }
}

/// The fragment with its `#`.
pub fn pack(stored: &str) -> String {
    format!("#v1:{}", URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(stored.as_bytes(), 6)))
}

/// Reads a fragment with its `#`, which may inflate to `limit` bytes.
pub fn unpack(fragment: &str, limit: usize) -> Result<String, LinkError> {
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
    String::from_utf8(stored).map_err(|_| LinkError::Damaged)
}
