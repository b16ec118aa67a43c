//! The Run panel: one function of the present step, on arguments that the user can edit.

use std::rc::Rc;

use crease_core::api::page::{self, CallOutcome, Function, Request, Response};
use crease_core::api::{self, Argument, MeaningOutcome};
use yew::prelude::*;

use super::background::{BackgroundTask, use_background_task};
use super::diff::{Comparison, Diff};
use super::widgets::{Icon, button, code, empty, message, prose, source_link};
use super::{Ui, call, difference, fuel, unanswered, use_answer};
use crate::model::{Action, Field, Model};

/// The user's choice, or else one whose results differ, or else the first.
fn chosen<'a>(model: &Model, functions: &'a [Function]) -> Option<&'a Function> {
    let checks = model.run.iter().flat_map(|run| run.report.meaning.iter().flatten());
    let differing = checks.filter(|check| check.outcome == MeaningOutcome::Differs).map(|check| &check.function);
    let mut names = model.function.iter().chain(differing);
    names.find_map(|name| functions.iter().find(|function| function.name == *name)).or(functions.first())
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
    let replayed = model.replayed_difference();
    let form = match replayed {
        Some(difference) => Some(Ok(call::replay_request(model, difference))),
        None => function.map(|function| call::request(model, function)),
    };
    let request = form.clone().and_then(Result::ok);
    let stopped = use_state(|| None::<Request>);
    let is_stopped = *stopped == request;
    let running = if is_stopped { None } else { request };
    let task = use_background_task(ui, running.clone());
    let Some(functions) = functions else { return unanswered(answer.as_deref()) };
    let call = match (replayed, function) {
        (Some(difference), _) => difference::replay_form(ui, difference),
        (_, Some(function)) => call::view(ui, functions, function),
        _ => return empty("There is no function with a body to run."),
    };

    let toggle = move |_| stopped.set(running.clone());
    let waiting = |text: &str, label: &str, gauge: Html| {
        let line = html!(<p>{ text }{ " " }<button type="button" class="small" onclick={toggle.clone()}>{ label }</button>{ gauge }</p>);
        message("neutral", Icon::INFO, line)
    };
    let not_run = |why: &str| message("warning", Icon::WARNING, html!(<p><b>{ "Not run: " }</b>{ prose(why) }</p>));
    let mut values = Rc::default();
    let outcome = match (&form, &task) {
        (Some(Err(why)), _) => not_run(why),
        _ if is_stopped => waiting("Stopped.", "Run again", Html::default()),
        (_, BackgroundTask::Busy(progress)) => {
            let burnt = progress.as_ref().and_then(|progress| progress.fuel);
            // It changes too often to be read out.
            let gauge = html!(<span aria-live="off">{ burnt.map(|burnt| fuel::gauge("Progress of the run", Some(burnt))) }</span>);
            waiting("Running…", "Stop", gauge)
        }
        (_, BackgroundTask::Done(response)) => match &**response {
            Response::Execute(execution) => {
                values = Rc::new(execution.values.clone());
                html! {
                    <>
                        { outcome(ui, execution) }
                        if !execution.printed.is_empty() {
                            <figure class="printed"><figcaption>{ "Printed" }</figcaption><pre>{ &execution.printed }</pre></figure>
                        }
                        if !execution.made_up.is_empty() {
                            <figure class="printed"><figcaption>{ "Made up" }</figcaption><pre>{ execution.made_up.join("\n") }</pre></figure>
                        }
                    </>
                }
            }
            Response::Refused(why) => not_run(why),
            _ => Html::default(),
        },
    };
    html! {
        <div class="execution">
            { call }
            <div class="traced">
                <div class="outcome" role="status" tabindex="0">{ outcome }</div>
                <Diff ui={ui.clone()} comparison={Comparison { from: state, to: state, unified: true }} {values} />
            </div>
        </div>
    }
}

fn outcome(ui: &Ui, execution: &page::Execution) -> Html {
    let (tone, icon, title, why) = match &execution.outcome {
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
            if execution.is_fuel_spent { <p>{ more_fuel(ui, execution.fuel) }</p> }
        </>
    };
    message(tone, icon, body)
}

fn more_fuel(ui: &Ui, spent: u64) -> Html {
    let raised = api::fuel::spell(api::fuel::raised(spent));
    let label = format!("Run again with {raised} fuel");
    let field = Field { key: call::FUEL_KEY.into(), value: Argument::Attribute(raised) };
    button(ui, "small", None, &label, Action::SetField(field))
}
