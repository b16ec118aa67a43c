//! The user's texts, which static/src/drafts/index.ts keeps.

use std::hash::{DefaultHasher, Hash, Hasher};

use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;

use crate::document::Document;
use crate::host::Editor;

#[wasm_bindgen]
extern "C" {
    pub type Drafts;

    #[wasm_bindgen(method, getter)]
    pub fn latest(this: &Drafts) -> Option<String>;
    /// The listener gets the ids of all the drafts that the browser would not store.
    #[wasm_bindgen(method, setter = onRefusal)]
    pub fn on_refusal(this: &Drafts, listener: &Closure<dyn Fn(Array)>);
    #[wasm_bindgen(method)]
    pub fn has(this: &Drafts, id: &str) -> bool;
    #[wasm_bindgen(method)]
    pub fn owns(this: &Drafts, id: &str) -> bool;
    /// Of an array of [`Summary`], newest first.
    #[wasm_bindgen(method)]
    pub fn list(this: &Drafts) -> Promise;
    /// Of a [`Stored`], or of `undefined` for a draft that is gone.
    #[wasm_bindgen(method)]
    pub fn read(this: &Drafts, id: &str) -> Promise;
    #[wasm_bindgen(method)]
    pub fn keep(this: &Drafts, id: &str, name: &str, edited: bool, header: &str, editor: &Editor);
    #[wasm_bindgen(method)]
    pub fn branch(this: &Drafts, parent: Option<&str>, header: &str, editor: &Editor) -> String;
    #[wasm_bindgen(method)]
    pub fn edit(this: &Drafts, id: Option<&str>, header: &str, editor: &Editor) -> String;
    #[wasm_bindgen(method)]
    pub fn delete(this: &Drafts, id: &str) -> Promise;

    pub type Stored;

    #[wasm_bindgen(method, getter)]
    pub fn stored(this: &Stored) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn edited(this: &Stored) -> bool;

    pub type Summary;

    #[wasm_bindgen(method, getter)]
    pub fn id(this: &Summary) -> String;
    /// Milliseconds since 1970.
    #[wasm_bindgen(method, getter)]
    pub fn saved(this: &Summary) -> JsValue;
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Summary) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn edited(this: &Summary) -> bool;
    #[wasm_bindgen(method, getter)]
    pub fn preview(this: &Summary) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn lines(this: &Summary) -> usize;
}

/// The id of a document that was opened and not typed. Opening it again gives the same id, and so stores nothing more.
pub fn content_id(document: &Document) -> String {
    let mut hasher = DefaultHasher::new();
    Document { step: None, ..document.clone() }.header().hash(&mut hasher);
    document.source.hash(&mut hasher);
    format!("opened-{}", hasher.finish())
}
