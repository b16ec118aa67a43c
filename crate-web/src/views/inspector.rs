//! One op: where it came from, what became of it, and which of its rules apply.

use crease_core::api::page::{Attempt, Change, HistoryEvent, Request, Response};
use yew::prelude::*;

use super::widgets::{Icon, button, change_name, code, empty, icon_button, prose, source_link, state_name};
use super::{Ui, unanswered, use_answer};
use crate::model::{Action, Move, Selection};

#[derive(PartialEq, Properties)]
pub struct Props {
    pub ui: Ui,
    pub selection: Selection,
}

#[component]
pub fn Inspector(Props { ui, selection }: &Props) -> Html {
    let Selection { op, state } = *selection;
    let history = use_answer(ui, Request::History { op });
    let attempts = use_answer(ui, Request::Attempts { state, op });
    let (name, events) = match history.as_ref().map(|answer| &answer.response) {
        Some(Response::History(history)) => {
            let events = html! {
                <ol class="history" aria-label="History">
                    <li>{ "From " }{ source_link(ui, history.place) }{ " of the source" }</li>
                    { for history.events.iter().filter(|each| each.step > 0).map(|each| event(ui, each)) }
                    if history.is_partial { <li>{ "The log is long, so only the dumps near this one were searched." }</li> }
                </ol>
            };
            (&*history.op, events)
        }
        _ => ("op", unanswered(history.as_deref())),
    };
    let attempts = match attempts.as_ref().map(|answer| &answer.response) {
        Some(Response::Attempts(attempts)) if attempts.is_empty() => empty("No rule is tried on this op."),
        Some(Response::Attempts(attempts)) => {
            html!(<ul class="attempts" aria-label="Rules tried">{ for attempts.iter().map(attempt) }</ul>)
        }
        _ => unanswered(attempts.as_deref()),
    };
    html! {
        <div class="inspector" role="group" aria-label="Selected op">
            <div class="title">
                <h3>{ code(name) }</h3>
                { icon_button(ui, Icon::CROSS, "Close the op's history", Some(Action::Select(None))) }
            </div>
            <h4>{ "History" }</h4>
            { events }
            if ui.model.log().is_none() {
                <h4>{ format!("Rules tried {} {}", if state == 0 { "on" } else { "after" }, state_name(state)) }</h4>
                { attempts }
            }
        </div>
    }
}

fn event(ui: &Ui, event: &HistoryEvent) -> Html {
    let verb = if event.change == Change::Added { "made" } else { change_name(event.change) };
    html! {
        <li aria-current={(event.step == ui.model.step).then_some("step")}>
            { button(ui, "link", None, &format!("Step {}", event.step), Action::Go(Move::To(event.step))) }
            { format!(" {verb} ") }{ code(&event.op) }
            <p class="note">{ code(&event.rule) }</p>
        </li>
    }
}

fn attempt(attempt: &Attempt) -> Html {
    html! {
        <li>
            { code(&attempt.rule) }{ " " }
            if attempt.why_not.is_none() { <span class="tag valid">{ Icon::CHECK.view() }{ "applies" }</span> }
            <p class="note">{ prose(&attempt.explanation) }</p>
            if let Some(reason) = &attempt.why_not { <p>{ "Not here: " }{ prose(reason) }</p> }
        </li>
    }
}
