//! What a step that changed results is shown by: where the two states part, the input, and both outcomes.

use crease_core::api::{Difference, Divergence, Mismatch, RunInput, RunOutcome, Site};
use yew::prelude::*;

use super::Ui;
use super::widgets::{button, code, source_link, state_name};
use crate::model::{Action, Replay};

/// A longer value is cut off. The report that can be downloaded has it whole.
const SHOWN_LETTERS: usize = 300;

fn value(text: &str) -> Html {
    match text.char_indices().nth(SHOWN_LETTERS) {
        Some((end, _)) => code(&format!("{}…", &text[..end])),
        None => code(text),
    }
}

/// Stands below the break or the suspect that has the difference.
pub fn view(ui: &Ui, difference: Option<&Difference>) -> Html {
    let (Some(difference), Some(run)) = (difference, &ui.model.run) else { return Html::default() };
    let index = run.report.differences().position(|each| std::ptr::eq(each, difference)).unwrap_or_default();
    let replay = |label, outcome: &RunOutcome| {
        button(ui, "small", None, label, Action::Replay(Some(Replay { difference: index, state: outcome.step })))
    };
    let Difference { input, before, after, mismatch, divergence, .. } = difference;
    html! {
        <div class="difference">
            { divergence.as_ref().map(|divergence| parting(ui, divergence)) }
            if !ui.is_compact() {
                <div class="actions">
                    { replay("Replay before", before) }
                    { replay("Replay after", after) }
                    { button(ui, "small", None, "Download the report", Action::DownloadReport) }
                </div>
            }
            <details>
                <summary>{ "Input and outcomes" }</summary>
                <dl>
                    <dt>{ "Input" }</dt><dd>{ arguments(input) }</dd>
                    <dt>{ "Before" }</dt><dd>{ outcome(ui, before) }</dd>
                    <dt>{ "After" }</dt><dd>{ outcome(ui, after) }</dd>
                    if let Some(mismatch) = mismatch { <dt>{ "Differs" }</dt><dd>{ contrast(mismatch) }</dd> }
                </dl>
            </details>
        </div>
    }
}

fn parting(ui: &Ui, Divergence { before, after, message, .. }: &Divergence) -> Html {
    let site = after.as_ref().or(before.as_ref());
    let other = before.as_ref().filter(|before| site.is_some_and(|site| site.place != before.place));
    let link = |site: &Site| source_link(ui, site.place);
    html! {
        <p class="parting">
            <b>{ "The two states part at " }{ site.map(link) }{ ": " }</b>{ message }
            if let Some(other) = other { { " (" }{ link(other) }{ ")" } }
            { "." }
        </p>
    }
}

pub fn arguments(input: &RunInput) -> Html {
    html! {
        <>
            if input.arguments.is_empty() { <p>{ "No arguments" }</p> }
            for (index, argument) in input.arguments.iter().enumerate() {
                <p>
                    { format!("argument {index} is ") }{ value(&argument.value) }
                    if let Some(layout) = &argument.layout { { ", laid out as " }{ code(layout) } }
                </p>
            }
            if input.vscale != 1 { <p>{ format!("vscale is {}", input.vscale) }</p> }
        </>
    }
}

fn outcome(ui: &Ui, outcome: &RunOutcome) -> Html {
    html! {
        <>
            if outcome.reversed { <p>{ "With parallel loops run backwards:" }</p> }
            for output in &outcome.outputs { <p>{ &output.name }{ " is " }{ value(&output.value) }</p> }
            if !outcome.printed.is_empty() { <p>{ "printed " }{ value(&outcome.printed) }</p> }
            if !outcome.events.is_empty() { <p>{ "events: " }{ value(&outcome.events.join(", ")) }</p> }
            if let Some(stop) = &outcome.stop { <p>{ &stop.message }{ " (" }{ source_link(ui, stop.place) }{ ")" }</p> }
        </>
    }
}

fn contrast(Mismatch { name, index, before, after, .. }: &Mismatch) -> Html {
    let shown = |text: &Option<String>| text.as_deref().map_or_else(|| "absent".into(), value);
    html! {
        <p>
            { name }if !index.is_empty() { { format!(" at {index:?}") } }
            { " was " }{ shown(before) }{ ", but is now " }{ shown(after) }
        </p>
    }
}

/// Takes the place of the Run panel's form.
pub fn replay_form(ui: &Ui, difference: &Difference) -> Html {
    let Difference { input, after, .. } = difference;
    html! {
        <div class="call replay" role="group" aria-label="Call">
            <p>
                <b>{ "Replaying " }{ code(&format!("@{}", input.function)) }</b>
                { format!(" at {}, on the input whose results step {} changes.", state_name(ui.model.step), after.step) }
            </p>
            { arguments(input) }
            <p>{ button(ui, "small", None, "Use other arguments", Action::Replay(None)) }</p>
        </div>
    }
}
