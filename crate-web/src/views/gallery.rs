//! Examples to open, and the user's drafts.

use wasm_bindgen::JsValue;
use yew::prelude::*;

use super::Ui;
use super::widgets::{code, count, prose};
use crate::document::Document;
use crate::drafts::{self, Draft};
use crate::examples::Example;
use crate::model::Action;

#[component]
pub fn Gallery(ui: &Ui) -> Html {
    let drafts = use_state(drafts::list);
    let card = |Example { title, about, document }| {
        let onclick = ui.on(Action::Open(document));
        html!(<button type="button" class="card" {onclick}><b>{ prose(&title) }</b>{ " " }<span>{ prose(&about) }</span></button>)
    };
    let blank = Example {
        title: "Blank".into(),
        about: "An empty editor for your own IR.".into(),
        document: Document::new(""),
    };
    let files = ui.services.host.examples();
    let examples = files.iter().filter_map(|file| Example::parse(file)).chain([blank]);
    let defects: Vec<Html> =
        ui.model.catalog.iter().flat_map(|it| &it.defects).filter_map(Example::of_defect).map(card).collect();
    let others: Vec<&Draft> = drafts.iter().filter(|draft| Some(&draft.id) != ui.model.draft_id.as_ref()).collect();
    html! {
        <>
            <div class="cards">{ for examples.map(card) }</div>
            if !others.is_empty() {
                <h3>{ "Your drafts" }</h3>
                <ul class="drafts" aria-label="Your drafts">{ for others.iter().map(|it| draft(ui, it, drafts.setter())) }</ul>
            }
            if !defects.is_empty() {
                <h3>{ "Defects of MLIR 22" }</h3>
                <div class="cards">{ defects }</div>
            }
        </>
    }
}

fn draft(ui: &Ui, draft: &Draft, list: UseStateSetter<Vec<Draft>>) -> Html {
    let source = &draft.document.source;
    let first = source.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with("//"));
    let preview: String = first.unwrap_or("(no IR)").chars().take(100).collect();
    let saved = js_sys::Date::new(&(draft.saved as f64).into()).to_locale_string("default", &JsValue::UNDEFINED);
    let id = draft.id.clone();
    let delete = move |_| {
        if crate::host::window().confirm_with_message("Delete this draft for good?") == Ok(true) {
            drafts::delete(&id);
            list.set(drafts::list());
        }
    };
    html! {
        <li key={&*draft.id}>
            <button type="button" class="card" onclick={ui.on(Action::OpenDraft(draft.clone()))}>
                { code(&preview) }{ " " }<span>{ format!("{}, {}", count(source.lines().count(), "line"), String::from(saved)) }</span>
            </button>
            <button type="button" class="quiet" onclick={delete}>{ "Delete" }</button>
        </li>
    }
}
