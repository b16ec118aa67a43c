//! The WebAssembly shell around the engine. Everything crosses the boundary as JSON.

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
    fn call(this: &Listener, receiver: &JsValue, json: &str);
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("messages are plain data")
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Server(page::Server);

#[wasm_bindgen]
impl Server {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Server {
        Server::default()
    }

    pub fn answer(&mut self, mut message: String, on_progress: Listener) -> Result<String, JsError> {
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
pub fn explain(source: &str, settings: &str) -> Result<String, JsError> {
    Ok(json(&crate::api::explain(source, &from_str(settings)?)?))
}

#[cfg(feature = "npm")]
#[wasm_bindgen]
pub fn check(source: &str, settings: &str) -> Result<String, JsError> {
    Ok(json(&crate::api::check(source, &from_str(settings)?)?))
}

#[cfg(feature = "npm")]
#[wasm_bindgen]
pub fn opt(source: &str, settings: &str, options: &str) -> Result<String, JsError> {
    Ok(json(&crate::api::opt(source, &from_str(settings)?, &from_str(options)?)?))
}
