//! The Run panel: one function of the present step, on arguments that the user can edit.

use std::rc::Rc;

use crease_core::api::MeaningOutcome;
use crease_core::api::page::{CallOutcome, Function, Parameter, Request, Response};
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::background::{BackgroundTask, use_background_task};
use super::diff::{Comparison, Diff};
use super::widgets::{Icon, code, empty, input_value, message, prose, source_link};
use super::{Ui, unanswered, use_answer};
use crate::model::{Action, Argument, Model};

/// The user's choice, or else one whose results differ, or else the first.
fn chosen<'a>(model: &Model, functions: &'a [Function]) -> Option<&'a Function> {
    let checks = model.run.iter().flat_map(|run| run.report.meaning.iter().flatten());
    let differing = checks.filter(|check| check.outcome == MeaningOutcome::Differs).map(|check| &check.function);
    let mut names = model.function.iter().chain(differing);
    names.find_map(|name| functions.iter().find(|function| function.name == *name)).or(functions.first())
}

/// One for each parameter. An edit lasts while the parameter keeps its type.
fn arguments<'a>(model: &'a Model, function: &'a Function) -> impl Iterator<Item = Argument> {
    function.parameters.iter().enumerate().map(|(index, parameter)| {
        edited(model, format!("{index} {} {}", parameter.ty, function.name), &parameter.example)
    })
}

/// All functions share it.
fn vscale(model: &Model) -> Argument {
    edited(model, "vscale".into(), "1")
}

fn edited(model: &Model, key: String, example: &str) -> Argument {
    let edit = model.arguments.iter().find(|edit| edit.key == key);
    Argument { key, text: edit.map_or(example, |edit| &edit.text).into() }
}

#[component]
pub fn Execution(ui: &Ui) -> Html {
    let model = &ui.model;
    let state = ui.model.step;
    let answer = use_answer(ui, Request::Functions { state });
    let functions = match answer.as_ref().map(|answer| &answer.response) {
        Some(Response::Functions(functions)) => Some(functions),
        _ => None,
    };
    let function = functions.and_then(|functions| chosen(model, functions));
    let request = function.map(|function| Request::Execute {
        state,
        function: function.name.clone(),
        arguments: arguments(model, function).map(|argument| argument.text.as_str().into()).collect(),
        vscale: if function.takes_vscale { vscale(model).text } else { String::new() },
        with_values: true,
        fuel: None,
    });
    let stopped = use_state(|| None::<Request>);
    let is_stopped = *stopped == request;
    let running = if is_stopped { None } else { request };
    let task = use_background_task(ui, running.clone());
    let Some(functions) = functions else { return unanswered(answer.as_deref()) };
    let Some(function) = function else { return empty("There is no function with a body to run.") };

    let toggle = move |_| stopped.set(running.clone());
    let waiting = |text: &str, label: &str| {
        let line = html!(<p>{ text }{ " " }<button type="button" class="small" onclick={toggle.clone()}>{ label }</button></p>);
        message("neutral", Icon::INFO, line)
    };
    let mut values = Rc::default();
    let outcome = match &task {
        _ if is_stopped => waiting("Stopped.", "Run again"),
        BackgroundTask::Busy(_) => waiting("Running…", "Stop"),
        BackgroundTask::Done(response) => match &**response {
            Response::Execute(execution) => {
                values = Rc::new(execution.values.clone());
                html! {
                    <>
                        { outcome(ui, &execution.outcome) }
                        if !execution.printed.is_empty() {
                            <figure class="printed"><figcaption>{ "Printed" }</figcaption><pre>{ &execution.printed }</pre></figure>
                        }
                    </>
                }
            }
            Response::Refused(why) => {
                message("warning", Icon::WARNING, html!(<p><b>{ "Not run: " }</b>{ prose(why) }</p>))
            }
            _ => Html::default(),
        },
    };
    html! {
        <div class="execution">
            <div class="call" role="group" aria-label="Call">
                { picker(ui, functions, function) }
                { for function.parameters.iter().zip(arguments(model, function)).map(|(Parameter { name, ty, .. }, argument)| field(ui, &format!("{name}: {ty}"), argument)) }
                if function.takes_vscale {
                    { field(ui, "vscale", vscale(model)) }
                }
            </div>
            <div class="traced">
                <div class="outcome" role="status" tabindex="0">{ outcome }</div>
                <Diff ui={ui.clone()} comparison={Comparison { from: state, to: state, unified: true }} {values} />
            </div>
        </div>
    }
}

fn picker(ui: &Ui, functions: &[Function], chosen: &Function) -> Html {
    let onchange = ui
        .services
        .send
        .reform(|event: Event| Action::PickFunction(event.target_unchecked_into::<HtmlSelectElement>().value()));
    let option = |Function { name, .. }: &Function| html!(<option value={name.clone()} selected={*name == chosen.name}>{ format!("@{name}") }</option>);
    html!(<label><span>{ "Function" }</span><select aria-label="Function" {onchange}>{ for functions.iter().map(option) }</select></label>)
}

fn field(ui: &Ui, label: &str, Argument { key, text: value }: Argument) -> Html {
    let oninput = ui
        .services
        .send
        .reform(move |event: InputEvent| Action::SetArgument(Argument { key: key.clone(), text: input_value(&event) }));
    html! {
        <label>
            { code(label) }
            <input type="text" spellcheck="false" autocapitalize="off" autocomplete="off" {value} {oninput} />
        </label>
    }
}

fn outcome(ui: &Ui, outcome: &CallOutcome) -> Html {
    let (tone, icon, title, why) = match outcome {
        CallOutcome::Returned { results, memory } => {
            let body = html! {
                <>
                    <p><b>{ if results.is_empty() { "Returned, with no result" } else { "Returned" } }</b></p>
                    { for results.iter().map(|result| html!(<p>{ code(result) }</p>)) }
                    { for memory.iter().map(|(name, held)| html!(<p class="note">{ name }{ " holds " }{ code(held) }</p>)) }
                </>
            };
            return message("valid", Icon::CHECK, body);
        }
        CallOutcome::Fault(why) => ("invalid", Icon::CROSS, "Fault", why),
        CallOutcome::Unsupported(why) => ("warning", Icon::WARNING, "Unsupported op", why),
        CallOutcome::OutOfFuel(why) => ("warning", Icon::PAUSE, "Out of fuel", why),
    };
    let body = html! {
        <>
            <p><b>{ title }</b>{ " at " }{ source_link(ui, why.place) }{ ": " }{ prose(&why.message) }</p>
            { for why.notes.iter().map(|note| html!(<p class="note">{ prose(&note.message) }</p>)) }
        </>
    };
    message(tone, icon, body)
}
