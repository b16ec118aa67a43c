//! The LLVM IR panel.

use crease_core::api::page::{Request, Response};
use yew::prelude::*;

use super::widgets::{Icon, button, message, prose, source_link};
use super::{Ui, code, unanswered, use_answer};
use crate::model::Action;

const SHOWN_LINES: usize = 2000;
const SHOWN_COLUMNS: usize = 400;

#[component]
pub fn Translation(ui: &Ui) -> Html {
    let answer = use_answer(ui, Request::Translate { state: ui.model.step });
    match answer.as_ref().map(|answer| &answer.response) {
        Some(Response::Translate(Ok(text))) => listing(ui, text),
        Some(Response::Translate(Err(why))) => {
            let body = html! {
                <>
                    <p><b>{ "Not translated" }</b>{ " at " }{ source_link(ui, why.place) }{ ": " }{ prose(&why.message) }</p>
                    { for why.notes.iter().map(|note| html!(<p class="note">{ prose(&note.message) }</p>)) }
                </>
            };
            message("warning", Icon::WARNING, body)
        }
        _ => unanswered(answer.as_deref()),
    }
}

fn listing(ui: &Ui, text: &str) -> Html {
    // LLVM IR is ASCII, so it can be cut anywhere.
    let line = |line: &str| {
        let shown = line.get(..SHOWN_COLUMNS).unwrap_or(line);
        html!(<div>{ code::view(&ui.services.host, shown, &[]) }{ (shown.len() < line.len()).then_some("…") }</div>)
    };
    html! {
        <div class="translation" role="region" aria-label="LLVM IR" tabindex="0">
            { button(ui, "small", Some(Icon::COPY), "Copy the LLVM IR", Action::Copy { what: "LLVM IR", text: text.into() }) }
            { for text.lines().take(SHOWN_LINES).map(line) }
            { text.lines().nth(SHOWN_LINES).map(|_| html!(<p>{ "… Copy it to see the rest." }</p>)) }
        </div>
    }
}
