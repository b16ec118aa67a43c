//! The playground's user interface. It holds no MLIR logic: it asks the engine, which runs in a worker.

mod address;
mod app;
mod document;
mod drafts;
mod engine;
mod examples;
mod host;
mod link;
mod model;
mod parts;
mod rule_proofs;
mod views;

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::Deserialize;
use wasm_bindgen::prelude::*;

/// Mirrors `Options` in static/src/host.ts.
#[derive(Default, Deserialize, PartialEq)]
#[serde(default)]
struct Options {
    compact: bool,
    read_only: bool,
    site: Option<String>,
    link_is_draft: bool,
    inline: Option<Inline>,
}

/// The content and the attributes of a `<crease-playground>`.
#[derive(Deserialize, PartialEq)]
struct Inline {
    source: String,
    attributes: BTreeMap<String, String>,
}

#[wasm_bindgen]
pub struct Playground(yew::AppHandle<app::Root>);

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(constructor)]
    pub fn new(root: web_sys::Element, host: host::Host, options: &str) -> Result<Playground, JsError> {
        let props = app::Props { host, options: Rc::new(serde_json::from_str(options)?), root: root.clone() };
        Ok(Playground(yew::Renderer::with_root_and_props(root, props).render()))
    }

    pub fn close(self) {
        self.0.destroy();
    }
}
