//! The Run panel's form: the function, and what it is called with.

use crease_core::api::page::{Function, Request};
use crease_core::api::{Argument, Difference, fuel};
use wasm_bindgen::JsCast;
use web_sys::{ClipboardEvent, HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::Ui;
use super::widgets::{Icon, button, code, count, icon_button, input_value};
use crate::model::{Action, Field, Model, Setting};

/// A browser is slow to lay out a longer text in a field, so that is shown like a file.
const LONGEST_IN_FIELD: usize = 10_000;

pub const FUEL_KEY: &str = "fuel";

/// An edit lasts while the parameter keeps its type.
pub fn key_of(function: &Function, index: usize) -> String {
    format!("{index} {} {}", function.parameters[index].ty, function.name)
}

fn key_of_all(function: &Function) -> String {
    format!("all {}", function.name)
}

fn edit(model: &Model, key: &str) -> Option<Argument> {
    model.fields.iter().find(|field| field.key == key).map(|field| field.value.clone())
}

fn field(model: &Model, key: String, example: &str) -> Field {
    Field { value: edit(model, &key).unwrap_or_else(|| example.into()), key }
}

/// Of a field that takes no file.
fn text(model: &Model, key: &str) -> String {
    match edit(model, key) {
        Some(Argument::Attribute(text)) => text,
        _ => String::new(),
    }
}

fn parameter_fields<'a>(model: &'a Model, function: &'a Function) -> impl Iterator<Item = Field> {
    let parameters = function.parameters.iter().enumerate();
    parameters.map(|(index, parameter)| field(model, key_of(function, index), &parameter.example))
}

fn arguments(model: &Model, function: &Function) -> Vec<Argument> {
    match edit(model, &key_of_all(function)) {
        Some(file) => vec![file],
        None => parameter_fields(model, function).map(|field| field.value).collect(),
    }
}

fn given_fuel(model: &Model) -> Result<Option<u64>, String> {
    let fuel = text(model, FUEL_KEY);
    if fuel.trim().is_empty() { Ok(None) } else { fuel::read(&fuel).map(Some) }
}

pub fn replay_request(model: &Model, Difference { input, before, after, .. }: &Difference) -> Request {
    let state = model.step;
    let fuel = given_fuel(model).unwrap_or_default();
    Request::Replay {
        state,
        input: input.clone(),
        earlier: before.step,
        reversed: after.reversed && state >= after.step,
        with_values: true,
        fuel,
    }
}

/// The error says what is wrong in the form.
pub fn request(model: &Model, function: &Function) -> Result<Request, String> {
    Ok(Request::Execute {
        state: model.step,
        function: function.name.clone(),
        arguments: arguments(model, function),
        vscale: if function.takes_vscale { text(model, "vscale") } else { String::new() },
        with_values: true,
        fuel: given_fuel(model)?,
    })
}

pub fn view(ui: &Ui, functions: &[Function], function: &Function) -> Html {
    let model = &ui.model;
    let whole_file = edit(model, &key_of_all(function));
    let parameters = function.parameters.iter().zip(parameter_fields(model, function));
    let check = Setting::Input { entry: function.name.clone(), arguments: arguments(model, function) };
    html! {
        <div class="call" role="group" aria-label="Call">
            { picker(ui, functions, function) }
            if let Some(value) = whole_file {
                { argument(ui, "All arguments", Field { key: key_of_all(function), value }) }
            } else {
                { for parameters.map(|(parameter, field)| argument(ui, &format!("{}: {}", parameter.name, parameter.ty), field)) }
                if function.parameters.len() > 1 {
                    <div class="field">{ file_picker(ui, key_of_all(function), "All arguments from a file", None) }</div>
                }
            }
            if function.takes_vscale {
                { setting(ui, "vscale", "1") }
            }
            { setting(ui, FUEL_KEY, "the usual amount") }
            if model.steps() > 0 && !function.parameters.is_empty() {
                <div class="field">{ button(ui, "small", None, "Check the steps on these arguments", Action::Set(check)) }</div>
            }
        </div>
    }
}

fn picker(ui: &Ui, functions: &[Function], chosen: &Function) -> Html {
    let onchange = ui
        .services
        .send
        .reform(|event: Event| Action::PickFunction(event.target_unchecked_into::<HtmlSelectElement>().value()));
    let option = |Function { name, .. }: &Function| html!(<option value={name.clone()} selected={*name == chosen.name}>{ format!("@{name}") }</option>);
    html!(<label class="field"><span>{ "Function" }</span><select aria-label="Function" {onchange}>{ for functions.iter().map(option) }</select></label>)
}

/// All functions share it.
fn setting(ui: &Ui, key: &'static str, placeholder: &'static str) -> Html {
    html!(<div class="field">{ code(key) }{ text_input(ui, key, key.into(), text(&ui.model, key), placeholder) }</div>)
}

fn argument(ui: &Ui, label: &str, Field { key, value }: Field) -> Html {
    let held = |name: &str, size: usize| {
        html! {
            <>
                <span class="held">{ format!("{name}, {}", count(size, "byte")) }</span>
                { icon_button(ui, Icon::CROSS, &format!("Remove {name}"), Some(Action::ClearField(key.clone()))) }
            </>
        }
    };
    let content = match value {
        Argument::File { name, bytes } => held(&name, bytes.len()),
        Argument::Attribute(text) if text.len() > LONGEST_IN_FIELD => held("a long attribute", text.len()),
        Argument::Attribute(text) => html! {
            <>
                { text_input(ui, label, key.clone(), text, "") }
                { file_picker(ui, key, &format!("File for {label}"), Some(Icon::FILE)) }
            </>
        },
        _ => Html::default(),
    };
    html!(<div class="field">{ code(label) }<div class="entry">{ content }</div></div>)
}

fn text_input(ui: &Ui, label: &str, key: String, value: String, placeholder: &'static str) -> Html {
    let send = ui.services.send.clone();
    let set = Callback::from(move |text| {
        send.emit(Action::SetField(Field { key: key.clone(), value: Argument::Attribute(text) }))
    });
    let oninput = set.reform(|event: InputEvent| input_value(&event));
    let onpaste = move |event: Event| {
        let pasted =
            event.unchecked_ref::<ClipboardEvent>().clipboard_data().and_then(|data| data.get_data("text").ok());
        if let Some(text) = pasted.filter(|text| text.len() > LONGEST_IN_FIELD) {
            event.prevent_default();
            set.emit(text);
        }
    };
    html! {
        <input type="text" spellcheck="false" autocapitalize="off" autocomplete="off" aria-label={label.to_string()}
            {placeholder} {value} {oninput} {onpaste} />
    }
}

/// With an icon, the label is not written out.
fn file_picker(ui: &Ui, key: String, label: &str, icon: Option<Icon>) -> Html {
    let send = ui.services.send.clone();
    let onchange = move |event: Event| {
        let input: HtmlInputElement = event.target_unchecked_into();
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            send.emit(Action::LoadField { key: key.clone(), file });
        }
        input.set_value("");
    };
    html! {
        <label class={classes!("button", if icon.is_some() { "quiet square" } else { "small" })} title="A .npy file, or a file of attributes">
            { icon.map_or_else(|| label.into(), Icon::view) }
            <input class="unseen" type="file" aria-label={label.to_string()} {onchange} />
        </label>
    }
}
