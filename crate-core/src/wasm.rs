//! The WebAssembly shell around the engine. Messages cross the boundary as JSON.
//!
//! IR comes in as UTF-8, as `TextEncoder` is many times as fast as wasm-bindgen's own loop over a string.

use serde::Serialize;
use serde_json::from_str;
use wasm_bindgen::prelude::*;

use crate::api::page;

#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen]
extern "C" {
    pub type Listener;

    #[wasm_bindgen(method)]
    fn call(this: &Listener, receiver: &JsValue, text: &str);
}

/// A panic and a lack of memory would both end in the same trap. static/src/engine-failure.ts tells them apart.
#[wasm_bindgen(start)]
fn throw_panics() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_val(panic.to_string().into())));
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("messages are plain data")
}

#[wasm_bindgen]
pub struct Server(page::Server);

impl Default for Server {
    fn default() -> Server {
        Server::new()
    }
}

#[wasm_bindgen]
impl Server {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Server {
        Server(page::Server::for_page())
    }

    pub fn answer(&mut self, message: Vec<u8>, on_progress: Listener) -> Result<String, JsError> {
        let mut message = String::from_utf8(message)?;
        let end = message.find('\n').map_or(message.len(), |newline| newline + 1);
        let mut request: page::Request = from_str(message.drain(..end).as_str())?;
        if let Some(source) = request.source() {
            *source = message;
        }
        Ok(json(&self.0.answer(request, move |progress| on_progress.call(&JsValue::NULL, &json(&progress)))))
    }
}

#[cfg(feature = "npm")]
#[wasm_bindgen]
pub fn explain(source: &[u8], settings: &str) -> Result<String, JsError> {
    Ok(json(&crate::api::explain(str::from_utf8(source)?, &from_str(settings)?)?))
}

#[cfg(feature = "npm")]
#[wasm_bindgen]
pub fn check(source: &[u8], settings: &str) -> Result<String, JsError> {
    Ok(json(&crate::api::check(str::from_utf8(source)?, &from_str(settings)?)?))
}

#[cfg(feature = "npm")]
#[wasm_bindgen]
pub fn prove(rules: &[u8]) -> Result<String, JsError> {
    Ok(json(&crate::api::prove(str::from_utf8(rules)?)))
}

/// The printed IR goes to the listener, which spares escaping it.
#[cfg(feature = "npm")]
#[wasm_bindgen]
pub fn opt(source: &[u8], settings: &str, options: &str, on_output: Listener) -> Result<String, JsError> {
    let mut result = crate::api::opt(str::from_utf8(source)?, &from_str(settings)?, &from_str(options)?)?;
    on_output.call(&JsValue::NULL, &std::mem::take(&mut result.output));
    Ok(json(&result))
}
