//! The page is built as a `cdylib`, which cannot be linked against, so its two modules are compiled in here.
#![no_main]

#[allow(dead_code)]
#[path = "../../../crate-web/src/document.rs"]
mod document;
#[allow(dead_code)]
#[path = "../../../crate-web/src/link.rs"]
mod link;

mod host {
    pub fn json(value: &impl serde::Serialize) -> String {
        serde_json::to_string(value).unwrap()
    }
}

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;

// The bytes stand for each layer of a link in turn, since few changes to an outer one leave the inner ones whole.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let fragment = |packed: &[u8]| format!("#v1:{}", URL_SAFE_NO_PAD.encode(packed));
    let links = [String::from_utf8_lossy(bytes).into(), fragment(bytes), fragment(&compress_to_vec_zlib(bytes, 0))];
    for document in links.iter().flat_map(|link| link::decode(link)) {
        if let Some(again) = link::encode(&document) {
            assert_eq!(link::decode(&again).as_ref(), Ok(&document));
        }
        let _ = crease_core::api::explain(&document.source, &document.settings);
    }
});
