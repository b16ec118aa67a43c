//! The bar between the editor and the step, which shares the height out between them.

use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

/// The editor's share, in percent of the height that the two have.
const START: i32 = 32;
const LEAST: i32 = 5;
const MOST: i32 = 90;

fn pointed_share(bar: &Element, y: i32) -> Option<i32> {
    let top = bar.previous_element_sibling()?.get_bounding_client_rect().top();
    let bottom = bar.parent_element()?.get_bounding_client_rect().bottom();
    Some(((f64::from(y) - top) * 100.0 / (bottom - top)) as i32)
}

#[component]
pub fn Splitter() -> Html {
    let bar = use_node_ref();
    let share = use_state_eq(|| START);
    use_effect_with((bar.clone(), *share), |(bar, share)| {
        if let Some(grid) = bar.get().and_then(|bar| bar.parent_element()) {
            let style = grid.unchecked_into::<HtmlElement>().style();
            let _ = style.set_property("--editor-share", &format!("{share}fr"));
            let _ = style.set_property("--step-share", &format!("{}fr", 100 - share));
        }
    });
    let drag = {
        let share = share.clone();
        Callback::from(move |event: PointerEvent| {
            let bar: Element = event.target_unchecked_into();
            if event.type_() == "pointerdown" {
                let _ = bar.set_pointer_capture(event.pointer_id());
            } else if let Some(pointed) = pointed_share(&bar, event.client_y())
                && bar.has_pointer_capture(event.pointer_id())
            {
                share.set(pointed.clamp(LEAST, MOST));
            }
        })
    };
    let now = share.to_string();
    let onkeydown = move |event: KeyboardEvent| match &*event.key() {
        "ArrowUp" => share.set((*share - 5).max(LEAST)),
        "ArrowDown" => share.set((*share + 5).min(MOST)),
        _ => {}
    };
    html! {
        <div class="splitter" role="separator" aria-label="Height of the editor" aria-valuenow={now} tabindex="0"
            ref={bar} onpointerdown={&drag} onpointermove={drag} {onkeydown} />
    }
}
