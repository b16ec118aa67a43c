//! The settings of a run, and the ways in and out of the page.

use crease_core::api::{Behavior, fuel};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::Ui;
use super::share::PlaygroundLink;
use super::widgets::{Icon, button, code, icon_button, input_value, switch};
use crate::model::{Action, Dialog, Setting};

pub fn view(ui: &Ui) -> Html {
    let open = |dialog| Action::Dialog(Some(dialog));
    let oninput = ui.services.send.reform(|event: InputEvent| Action::Set(Setting::Pipeline(input_value(&event))));
    html! {
        <header>
            <h1>
                <svg viewBox="0 0 24 24" aria-hidden="true">
                    <path d="M5 2h14a3 3 0 0 1 3 3v7L12 22H5a3 3 0 0 1-3-3V5a3 3 0 0 1 3-3z" fill="#4f46e5" />
                    <path d="M22 12 12 22v-7a3 3 0 0 1 3-3z" fill="#fb923c" />
                </svg>
                { "Crease" }
            </h1>
            <div class="settings">
                <div class="pipeline">
                    <label>
                        <span>{ "Passes" }</span>
                        <input type="text" spellcheck="false" autocapitalize="off" autocomplete="off"
                            disabled={ui.model.log().is_some()} title={ui.model.log().map(|_| "The log says which passes ran")}
                            placeholder="none: only verify" value={ui.model.document.settings.pipeline.clone()} {oninput} />
                    </label>
                    { icon_button(ui, Icon::PLUS, "Add a pass", Some(open(Dialog::Passes))) }
                </div>
                { behavior(ui) }
                { button(ui, "quiet", Some(Icon::SLIDERS), "Built-in rules", open(Dialog::Rules)) }
                { copy_command(ui) }
            </div>
            <nav aria-label="Documents">
                { button(ui, "quiet", Some(Icon::BOOK), "Examples", open(Dialog::Gallery)) }
                { button(ui, "quiet", Some(Icon::PENCIL), "Drafts", open(Dialog::Drafts)) }
                { file_picker(ui) }
                { button(ui, "primary", Some(Icon::SHARE), "Share", open(Dialog::Share)) }
                { icon_button(ui, Icon::KEYS, "Keyboard shortcuts", Some(open(Dialog::Keys))) }
                { icon_button(ui, Icon::THEME, "Switch between light and dark", Some(Action::ToggleTheme)) }
            </nav>
        </header>
    }
}

pub fn compact_footer(ui: &Ui) -> Html {
    html! {
        <>
            { overrides(ui) }
            <div class="footer">
                { behavior(ui) }
                { code(&ui.model.document.settings.pipeline) }
                <PlaygroundLink ..ui.clone() />
            </div>
        </>
    }
}

fn behavior(ui: &Ui) -> Html {
    let choice = |text, title, behavior| {
        (text, title, ui.model.document.settings.behavior == behavior, Action::Set(Setting::Behavior(behavior)))
    };
    let choices = [
        choice("mlir-22", "Do what mlir-opt 22 does, defects included", Behavior::Mlir22),
        choice("fixed", "Guard every known defect", Behavior::Fixed),
    ];
    switch(ui, "Behavior", &choices)
}

fn copy_command(ui: &Ui) -> Html {
    let action = ui.model.run.as_ref().filter(|run| ui.model.is_current() && run.log.is_none()).map(|run| {
        let omitted = match &*run.command_omits {
            [] => String::new(),
            omits => format!("\n# mlir-opt has no flag for: {}", omits.join(", ").replace('\n', " ")),
        };
        Action::Copy { what: "mlir-opt command", text: format!("{}{omitted}", run.command) }
    });
    html! {
        <button type="button" class="quiet command" aria-label="Copy as mlir-opt command" title="Copy as mlir-opt command"
            aria-disabled={action.is_none().then_some("true")} onclick={action.map(|action| ui.on(action))}>
            { Icon::TERMINAL.view() }<span>{ "Copy as mlir-opt" }</span>
        </button>
    }
}

fn file_picker(ui: &Ui) -> Html {
    let host = ui.services.host.clone();
    let onchange = ui.services.send.filter_reform(move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let files = input.files().filter(|files| files.length() > 0)?;
        let action = Action::OpenFiles(host.picked_files(&files, crease_core::api::INPUT_LIMIT));
        // Otherwise choosing the same file again would be no change.
        input.set_value("");
        Some(action)
    });
    html! {
        <label class="button quiet">
            { Icon::FILE.view() }<span>{ "Open" }</span>
            <input class="unseen" type="file" multiple=true onchange={move |event| { onchange.emit(event); }} />
        </label>
    }
}

/// The guards that are on the rules that are off and what the meaning check is given, each with a way to undo it.
pub fn overrides(ui: &Ui) -> Html {
    let settings = &ui.model.document.settings;
    let chip = |what: &'static str, name: &str, undo: Setting| {
        let undo = Action::Set(undo);
        html!(<li>{ what }{ code(name) }{ icon_button(ui, Icon::CROSS, &format!("Undo: {what}{name}"), Some(undo)) }</li>)
    };
    let guards = settings.fixes.iter().map(|id| chip("Guard on: ", id, Setting::ToggleFix(id.clone())));
    let rules = settings.disabled_rules.iter().map(|rule| chip("Rule off: ", rule, Setting::ToggleRule(rule.clone())));
    let mut chips: Vec<Html> = guards.chain(rules).collect();
    if let Some(amount) = settings.fuel {
        chips.push(chip("Fuel: ", &fuel::spell(amount), Setting::Fuel(None)));
    }
    if !settings.input.is_empty() {
        let undo = Setting::Input { entry: String::new(), arguments: Vec::new() };
        chips.push(match &*settings.entry {
            "" => chip("Tried first: ", "the prover's input", undo),
            entry => chip("Your arguments for: ", &format!("@{entry}"), undo),
        });
    }
    html!(if !chips.is_empty() { <ul class="overrides" aria-label="Changed settings">{ chips }</ul> })
}
