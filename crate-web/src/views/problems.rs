//! Every message about the input: errors and warnings with their notes, then inferred types.

use crease_core::api::page::{Overview, TypeHint};
use crease_core::api::{Diagnostic, Severity};
use yew::prelude::*;

use super::Ui;
use super::virtual_list::{VirtualList, window_size};
use super::widgets::{Icon, button, code, message, prose, source_link};
use crate::model::Action;

const ROW_HEIGHT: u32 = 40;

pub fn total(run: &Overview) -> usize {
    run.report.diagnostics.len() + run.hints.len()
}

#[component]
pub fn Problems(ui: &Ui) -> Html {
    let wanted = use_state_eq(|| 0);
    let Some(run) = &ui.model.run else { return Html::default() };
    let diagnostics = &run.report.diagnostics;
    let total = total(run) as u32;
    let size = window_size(ROW_HEIGHT);
    let offset = total.saturating_sub(size).min(*wanted);
    let row = |index: u32| {
        let (tone, icon, body) = match diagnostics.get(index as usize) {
            Some(each) if each.severity == Severity::Error => ("invalid", Icon::CROSS, diagnostic(ui, "Error", each)),
            Some(each) if each.severity == Severity::Warning => {
                ("warning", Icon::WARNING, diagnostic(ui, "Warning", each))
            }
            Some(each) => ("neutral", Icon::INFO, diagnostic(ui, "Note", each)),
            None => ("neutral", Icon::INFO, hint(ui, &run.hints[index as usize - diagnostics.len()])),
        };
        html!(<div key={index}>{ message(tone, icon, body) }</div>)
    };
    let rows: Vec<Html> = (offset..total.min(offset + size)).map(row).collect();
    html! {
        <VirtualList class="messages" role="group" label="Messages" {total} {offset} {rows} row_height={ROW_HEIGHT}
            reveal=0 subject={ui.model.run_id.to_string()} on_window={Callback::from(move |offset| wanted.set(offset))} />
    }
}

fn diagnostic(ui: &Ui, severity: &str, diagnostic: &Diagnostic) -> Html {
    let notes = diagnostic.notes.iter();
    html! {
        <>
            <p><b>{ severity }</b>{ " at " }{ source_link(ui, diagnostic.place) }{ ": " }{ prose(&diagnostic.message) }</p>
            { for notes.map(|note| html!(<p class="note">{ source_link(ui, note.place) }{ ": " }{ prose(&note.message) }</p>)) }
        </>
    }
}

fn hint(ui: &Ui, hint: &TypeHint) -> Html {
    let write = (!hint.replaces.is_empty() && !ui.services.options.read_only).then(|| {
        button(ui, "small", None, "Write it in", Action::ReplaceSource(hint.replaces.clone(), hint.inferred.clone()))
    });
    html! {
        <>
            <p>
                <b>{ "Type" }</b>{ " at " }{ source_link(ui, hint.place) }
                { ": declared " }{ code(&hint.declared) }{ ", inferred " }{ code(&hint.inferred) }{ " " }{ write }
            </p>
            { for hint.reasons.iter().map(|reason| html!(<p class="note">{ prose(reason) }</p>)) }
        </>
    }
}
