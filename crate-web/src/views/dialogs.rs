//! The modal frame, and the dialogs for passes, rules and keys.

use web_sys::HtmlDialogElement;
use yew::prelude::*;

use super::drafts::DraftList;
use super::reduction::Reducer;
use super::share::Share;
use super::widgets::{Icon, code, empty, icon_button, input_value, prose};
use super::{Ui, gallery};
use crate::model::{Action, Dialog, Setting};

pub fn view(ui: &Ui) -> Html {
    html!(<Modal ..ui.clone() />)
}

#[component]
fn Modal(ui: &Ui) -> Html {
    let node = use_node_ref();
    use_effect_with((node.clone(), ui.model.dialog.is_some()), |(node, is_open)| {
        match node.cast::<HtmlDialogElement>() {
            Some(dialog) if *is_open => drop(dialog.show_modal()),
            Some(dialog) => dialog.close(),
            None => {}
        }
    });
    let content = ui.model.dialog.map(|dialog| match dialog {
        Dialog::Gallery => ("Examples", gallery::view(ui)),
        Dialog::Drafts => ("Drafts", html!(<DraftList ..ui.clone() />)),
        Dialog::Passes => ("Add a pass", passes(ui)),
        Dialog::Rules => ("Built-in rules and guards", html!(<Rules ..ui.clone() />)),
        Dialog::Share => ("Share", html!(<Share ..ui.clone() />)),
        Dialog::Reduce(step) => ("Reduce", html!(<Reducer ui={ui.clone()} {step} />)),
        Dialog::Keys => ("Keyboard shortcuts", keys()),
    });
    let close = Action::Dialog(None);
    let on_backdrop = {
        let ui = ui.clone();
        let node = node.clone();
        move |event: MouseEvent| {
            if event.target_dyn_into() == node.get() {
                ui.send(Action::Dialog(None));
            }
        }
    };
    html! {
        <dialog ref={node} aria-labelledby="dialog-title" oncancel={ui.on(close.clone())} onmousedown={on_backdrop}>
            if let Some((title, body)) = content {
                <div class="title">
                    <h2 id="dialog-title">{ title }</h2>
                    <span role="status">{ ui.model.toast.clone() }</span>
                    { icon_button(ui, Icon::CROSS, "Close", Some(close)) }
                </div>
                <div class="dialog-body">{ body }</div>
            }
        </dialog>
    }
}

/// Adds a pass at the end of a pipeline, in whichever way that is written.
fn append_pass(pipeline: &str, pass: &str) -> String {
    let pipeline = pipeline.trim();
    if pipeline.is_empty() {
        pass.into()
    } else if pipeline.starts_with('-') {
        format!("{pipeline} --{pass}")
    } else if let Some(inner) = pipeline.strip_prefix("builtin.module(").and_then(|rest| rest.strip_suffix(')')) {
        format!("builtin.module({})", append_pass(inner, pass))
    } else {
        format!("{pipeline},{pass}")
    }
}

const NO_CATALOG: &str = "The list comes once the engine has finished a run.";

fn passes(ui: &Ui) -> Html {
    let Some(catalog) = &ui.model.catalog else { return empty(NO_CATALOG) };
    let cards = catalog.passes.iter().map(|pass| {
        let ui = ui.clone();
        let pipeline = append_pass(&ui.model.document.settings.pipeline, &pass.name);
        let onclick = move |_| {
            ui.send(Action::Set(Setting::Pipeline(pipeline.clone())));
            ui.send(Action::Dialog(None));
        };
        html!(<button type="button" class="card" {onclick}><b>{ code(&pass.name) }</b>{ " " }<span>{ prose(&pass.summary) }</span></button>)
    });
    html! {
        <>
            <p class="note">{ prose("The field takes mlir-opt's syntax, such as `canonicalize{top-down=0},cse`.") }</p>
            <div class="cards">{ for cards }</div>
        </>
    }
}

#[component]
fn Rules(ui: &Ui) -> Html {
    let filter = use_state(String::new);
    let Some(catalog) = &ui.model.catalog else { return empty(NO_CATALOG) };
    let settings = &ui.model.document.settings;
    let needle = filter.to_ascii_lowercase();
    let choice = |name: &String, about: &str, checked: bool, setting: fn(String) -> Setting| {
        [name, about].iter().any(|text| text.to_ascii_lowercase().contains(&needle)).then(|| {
            let onchange = ui.on(Action::Set(setting(name.clone())));
            html! {
                <label class="choice">
                    <input type="checkbox" {checked} {onchange} />{ code(name) }{ " " }<span class="note">{ prose(about) }</span>
                </label>
            }
        })
    };
    let guards = catalog.defects.iter().filter_map(|defect| {
        let about = format!("{} {} {}", defect.explanation, defect.trunk.headline(), defect.trunk.reason);
        choice(&defect.id, &about, settings.fixes.contains(&defect.id), Setting::ToggleFix)
    });
    let rules = catalog.rules.iter().filter_map(|rule| {
        choice(&rule.name, &rule.summary, !settings.disabled_rules.contains(&rule.name), Setting::ToggleRule)
    });
    let setter = filter.setter();
    html! {
        <>
            <input type="search" aria-label="Find a rule or a guard" placeholder="Find a rule or a guard" spellcheck="false"
                value={(*filter).clone()} oninput={move |event: InputEvent| setter.set(input_value(&event))} />
            <div class="columns">
                <fieldset><legend>{ "Rules that may apply" }</legend>{ for rules }</fieldset>
                <fieldset><legend>{ "Defects to guard under mlir-22" }</legend>{ for guards }</fieldset>
            </div>
        </>
    }
}

fn keys() -> Html {
    const STEPPING: &[(&str, &str)] = &[
        ("← / →", "Previous and next step (also k and j)"),
        ("Home / End", "The input and the last step"),
        ("n / N", "Next and previous break"),
        ("p", "Play up to the next break, or pause"),
        ("↑ / ↓", "Move in the timeline's filtered list"),
        ("Esc", "Close an op's history"),
    ];
    const EDITING: &[(&str, &str)] = &[
        ("Ctrl+Space", "Complete an op's name"),
        ("Ctrl+I", "Show the type or summary at the cursor"),
        ("F12 / Ctrl+B", "Go to the definition (also Ctrl+click)"),
        ("F8", "Next error"),
        ("Ctrl+F", "Find and replace"),
        ("Tab", "Leave the editor"),
    ];
    let list = |title, keys: &[(&'static str, &'static str)]| {
        let rows = keys.iter().map(|&(key, effect)| html!(<><dt><kbd>{ key }</kbd></dt><dd>{ effect }</dd></>));
        html!(<div><h3>{ title }</h3><dl class="keys">{ for rows }</dl></div>)
    };
    html!(<div class="columns">{ list("Outside the editor", STEPPING) }{ list("In the editor (⌘ on a Mac)", EDITING) }</div>)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_pass_is_appended_in_the_pipelines_own_syntax() {
        for (before, after) in [
            (" ", "cse"),
            ("canonicalize{top-down=0}", "canonicalize{top-down=0},cse"),
            ("--canonicalize", "--canonicalize --cse"),
            ("builtin.module()", "builtin.module(cse)"),
            ("builtin.module(func.func(sccp))", "builtin.module(func.func(sccp),cse)"),
        ] {
            assert_eq!(super::append_pass(before, "cse"), after);
        }
    }
}
