//! What says which text the playground shows: static/src/address.ts.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type Address;

    #[wasm_bindgen(method)]
    pub fn fragment(this: &Address) -> String;
    /// `None` until the playground has written one: the user has only just come here.
    #[wasm_bindgen(method)]
    pub fn state(this: &Address) -> Option<State>;
    #[wasm_bindgen(method)]
    pub fn write(this: &Address, fragment: &str, state: &State, is_new_entry: bool);

    pub type State;

    #[wasm_bindgen(method, getter)]
    pub fn draft(this: &State) -> Option<String>;
    #[wasm_bindgen(method, setter)]
    pub fn set_draft(this: &State, id: Option<&str>);
    #[wasm_bindgen(method, getter)]
    pub fn step(this: &State) -> Option<u32>;
    #[wasm_bindgen(method, setter)]
    pub fn set_step(this: &State, step: Option<u32>);
    #[wasm_bindgen(method, getter)]
    pub fn part(this: &State) -> Option<u32>;
    #[wasm_bindgen(method, setter)]
    pub fn set_part(this: &State, part: Option<u32>);
    #[wasm_bindgen(method, getter = wayBack)]
    pub fn way_back(this: &State) -> Option<String>;
    #[wasm_bindgen(method, setter = wayBack)]
    pub fn set_way_back(this: &State, id: Option<&str>);
}

impl State {
    pub fn empty() -> State {
        js_sys::Object::new().unchecked_into()
    }
}
