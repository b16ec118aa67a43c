//! The tab beside the source, in which users write rules of their own.

use std::rc::Rc;

use wasm_bindgen::prelude::Closure;
use yew::prelude::*;

use super::widgets::{code, prose};
use super::{Ui, rule_proofs};
use crate::host::{RulesEditor, json};
use crate::model::{Action, Setting};

#[component]
pub fn UserRules(ui: &Ui) -> Html {
    let model = &ui.model;
    let pane = use_node_ref();
    let editor = use_mut_ref(|| None::<Rc<RulesEditor>>);
    let text = &model.document.settings.rules;
    // Once made, the editor stays for as long as its document does, and with it what there is to undo.
    let made_for = use_mut_ref(|| None);
    if model.shows_rules {
        *made_for.borrow_mut() = Some(model.rules_revision);
    }
    let revision = made_for.borrow().filter(|&revision| revision == model.rules_revision);
    use_effect_with(revision, {
        let ui = ui.clone();
        let pane = pane.clone();
        let editor = editor.clone();
        move |revision| {
            let services = &ui.services;
            let send = ui.services.send.clone();
            let on_edit = Closure::new(move |text: String| send.emit(Action::Set(Setting::Rules(text))));
            let text = &ui.model.document.settings.rules;
            let is_read_only = services.options.read_only;
            let pane = revision.and(pane.cast::<web_sys::Element>());
            let made = pane.map(|pane| Rc::new(services.host.create_rules_editor(&pane, text, is_read_only, &on_edit)));
            editor.replace(made.clone());
            move || {
                made.into_iter().for_each(|editor| editor.destroy());
                drop(on_edit);
            }
        }
    });
    use_effect_with(model.rules_files, {
        let editor = editor.clone();
        let text = text.clone();
        move |_| editor.borrow().iter().for_each(|editor| editor.replace_all(&text))
    });
    use_effect_with((revision, model.rules_error.clone()), {
        let editor = editor.clone();
        move |(_, error)| editor.borrow().iter().for_each(|editor| editor.mark(&json(&error.as_slice())))
    });
    let status = match &model.rules_error {
        Some(error) => {
            let place = error.place;
            let onclick = move |_| editor.borrow().iter().for_each(|editor| editor.select(place.from, place.to));
            html!(<p class="rules-error"><button type="button" class="link" {onclick}>{ format!("Line {}", place.line) }</button>{ ": " }{ &error.message }</p>)
        }
        None if model.user_rules.is_empty() => prose(
            "Each is proved as you type, with or without IR. They join `canonicalize`, or run alone in `apply-rules`.",
        ),
        None => model.user_rules.iter().map(|name| switch(ui, name)).collect(),
    };
    let count = match model.user_rules.len() {
        _ if model.rules_error.is_some() => " (error)".into(),
        0 => String::new(),
        count => format!(" ({count})"),
    };
    html! {
        <>
            <button type="button" class="rules-tab" hidden={ui.is_compact() && text.is_empty() && !model.shows_rules}
                aria-expanded={model.shows_rules.to_string()} onclick={ui.on(Action::ShowRules(!model.shows_rules))}>
                { "Your rules" }{ count }
            </button>
            <div class="rules" hidden={!model.shows_rules}>
                <div class="rules-editor" ref={pane} />
                <div class="rules-status" aria-live="polite">{ status }</div>
            </div>
        </>
    }
}

fn switch(ui: &Ui, name: &String) -> Html {
    let checked = !ui.model.document.settings.disabled_rules.contains(name);
    let onchange = ui.on(Action::Set(Setting::ToggleRule(name.clone())));
    html! {
        <span class="rule-switch">
            <label><input type="checkbox" {checked} {onchange} />{ code(name) }</label>
            { rule_proofs::tag(ui, name) }
        </span>
    }
}
