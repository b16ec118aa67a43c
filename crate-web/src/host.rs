//! The JavaScript that the page stands on: static/src/host.ts and static/src/editor/index.ts.

use js_sys::Promise;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::address::Address;
use crate::drafts::Drafts;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone, PartialEq)]
    pub type Host;

    #[wasm_bindgen(method, getter)]
    pub fn address(this: &Host) -> Address;
    #[wasm_bindgen(method, getter)]
    pub fn drafts(this: &Host) -> Drafts;
    #[wasm_bindgen(method, catch, js_name = spawnWorker)]
    pub fn spawn_worker(this: &Host) -> Result<web_sys::Worker, js_sys::Error>;
    #[wasm_bindgen(method, js_name = createEditor)]
    pub fn create_editor(
        this: &Host,
        root: &web_sys::Element,
        read_only: bool,
        on_edit: &Closure<dyn Fn()>,
        lookup: &Closure<dyn Fn(u32) -> Promise>,
    ) -> Editor;
    #[wasm_bindgen(method, js_name = droppedFiles)]
    pub fn dropped_files(this: &Host, transfer: &web_sys::DataTransfer, limit: usize) -> Promise;
    #[wasm_bindgen(method, js_name = pickedFiles)]
    pub fn picked_files(this: &Host, files: &web_sys::FileList, limit: usize) -> Promise;
    #[wasm_bindgen(method, js_name = createRulesEditor)]
    pub fn create_rules_editor(
        this: &Host,
        parent: &web_sys::Element,
        text: &str,
        read_only: bool,
        on_edit: &Closure<dyn Fn(String)>,
    ) -> RulesEditor;
    /// JSON: a list of start, end and CSS class.
    #[wasm_bindgen(method)]
    pub fn highlight(this: &Host, line: &str) -> String;
    #[wasm_bindgen(method)]
    pub fn examples(this: &Host) -> Vec<String>;
    #[wasm_bindgen(method, js_name = setVerdict)]
    pub fn set_verdict(this: &Host, verdict: Option<&str>);
    #[wasm_bindgen(method)]
    pub fn copy(this: &Host, text: &str) -> Promise;
    #[wasm_bindgen(method)]
    pub fn download(this: &Host, name: &str, text: &str);

    pub type Editor;

    #[wasm_bindgen(method, getter)]
    pub fn pane(this: &Editor) -> web_sys::Node;
    #[wasm_bindgen(method)]
    pub fn text(this: &Editor) -> String;
    #[wasm_bindgen(method)]
    pub fn open(this: &Editor, text: &str);
    #[wasm_bindgen(method)]
    pub fn replace(this: &Editor, places: &str, text: &str);
    #[wasm_bindgen(method, js_name = replaceAll)]
    pub fn replace_all(this: &Editor, text: &str);
    #[wasm_bindgen(method)]
    pub fn select(this: &Editor, from: u32, to: u32);
    #[wasm_bindgen(method, js_name = scrollTo)]
    pub fn scroll_to(this: &Editor, offset: u32);
    #[wasm_bindgen(method, js_name = setOps)]
    pub fn set_ops(this: &Editor, ops: &str);
    #[wasm_bindgen(method)]
    pub fn annotate(this: &Editor, annotations: &str);
    #[wasm_bindgen(method, js_name = markStep)]
    pub fn mark_step(this: &Editor, offset: Option<u32>);
    #[wasm_bindgen(method)]
    pub fn destroy(this: &Editor);

    pub type RulesEditor;

    #[wasm_bindgen(method)]
    pub fn mark(this: &RulesEditor, errors: &str);
    #[wasm_bindgen(method, js_name = replaceAll)]
    pub fn replace_all(this: &RulesEditor, text: &str);
    #[wasm_bindgen(method)]
    pub fn select(this: &RulesEditor, from: u32, to: u32);
    #[wasm_bindgen(method)]
    pub fn destroy(this: &RulesEditor);
}

pub fn window() -> web_sys::Window {
    web_sys::window().expect("the page runs in a window")
}

/// `None` where the browser forbids storage.
pub fn storage() -> Option<web_sys::Storage> {
    window().local_storage().ok().flatten()
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data has a JSON form")
}

/// Goes through the CSSOM, because a strict Content-Security-Policy refuses `style` attributes.
pub fn set_pixels(element: &web_sys::HtmlElement, property: &str, pixels: f64) {
    let _ = element.style().set_property(property, &format!("{}px", pixels as i64));
}
