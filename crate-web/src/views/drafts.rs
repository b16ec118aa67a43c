//! The list of the user's drafts.

use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use yew::prelude::*;

use super::Ui;
use super::widgets::{code, count, empty};
use crate::drafts::Summary;
use crate::host::window;
use crate::model::Action;

#[component]
pub fn DraftList(ui: &Ui) -> Html {
    let list = use_mut_ref(|| None::<Array>);
    let redraw = use_force_update();
    use_effect_with(ui.model.drafts_revision, {
        let drafts = ui.services.host.drafts();
        let list = list.clone();
        move |_| {
            wasm_bindgen_futures::spawn_local(async move {
                let summaries = wasm_bindgen_futures::JsFuture::from(drafts.list()).await;
                list.replace(summaries.ok().map(JsCast::unchecked_into));
                redraw.force_update();
            });
        }
    });
    let Some(list) = list.borrow().clone() else { return Html::default() };
    if list.length() == 0 {
        return empty("A text becomes a draft when you edit it or open it from a file.");
    }
    html! {
        <>
            <p class="note">{ "This browser keeps them until you delete them. Only the tab that started a draft changes it." }</p>
            <ul class="drafts" aria-label="Your drafts">{ for list.iter().map(|summary| row(ui, summary.unchecked_ref())) }</ul>
        </>
    }
}

fn row(ui: &Ui, draft: &Summary) -> Html {
    let id = draft.id();
    let name = draft.name();
    let preview = draft.preview();
    let is_open = Some(&id) == ui.model.draft_id.as_ref();
    let saved = js_sys::Date::new(&draft.saved()).to_locale_string("default", &JsValue::UNDEFINED);
    let file = match (name.is_empty(), draft.edited()) {
        (true, _) => name,
        (false, true) => format!("{name}, edited · "),
        (false, false) => format!("{name} · "),
    };
    let place = if is_open { "Open now · " } else { "" };
    let about = format!("{place}{file}{} · {}", count(draft.lines(), "line"), String::from(saved));
    let is_unstored = ui.model.unstored.contains(&id);
    let open = ui.on(Action::OpenDraft(id.clone()));
    let ui = ui.clone();
    let delete = move |_| {
        if window().confirm_with_message("Delete this draft for good?") == Ok(true) {
            ui.send(Action::DeleteDraft(id.clone()));
        }
    };
    html! {
        <li>
            <button type="button" class="card" aria-current={is_open.to_string()} onclick={open}>
                { code(if preview.is_empty() { "(no text)" } else { &preview }) }{ " " }
                <span>{ about }<b class="warning">{ if is_unstored { " · not stored" } else { "" } }</b></span>
            </button>
            <button type="button" class="quiet" onclick={delete}>{ "Delete" }</button>
        </li>
    }
}
