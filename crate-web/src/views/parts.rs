//! The parts of a split text: choosing one, and what came of the others.

use crease_core::api::Verdict;
use crease_core::api::page::Part;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::Ui;
use super::widgets::{button, code, count};
use crate::model::{Action, Model, Setting};

/// Follows "Part 2".
pub fn verdict_phrase(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Ok => "has no break",
        Verdict::Broken => "has a break",
        Verdict::Inconclusive => "is inconclusive",
        _ => "has an error",
    }
}

/// What the text itself asks for: a choice of its `// -----` parts, and passes that Crease lacks.
pub fn bar(ui: &Ui) -> Html {
    let inspection = ui
        .model
        .inspection
        .as_ref()
        .filter(|inspection| inspection.parts.len() > 1 || !inspection.missing_passes.is_empty());
    let Some(inspection) = inspection else { return html!(<div hidden=true />) };
    let chosen = ui.model.document.settings.part.unwrap_or(0);
    let onchange = ui.services.send.reform(|event: Event| {
        Action::Set(Setting::Part(event.target_unchecked_into::<HtmlSelectElement>().selected_index() as u32))
    });
    let option = |(index, part): (u32, &Part)| {
        let mut text = format!("{} of {}: {}", index + 1, inspection.parts.len(), part.title);
        let verdict = ui.model.part_verdicts.as_ref().and_then(|verdicts| verdicts.get(index));
        if let Some(verdict) = verdict.filter(|&verdict| verdict != Verdict::Ok) {
            text += &format!(" {}", verdict_phrase(verdict));
        }
        // Options are made anew when they change. A touched one no longer heeds `selected`, and new text is clipped.
        let key = format!("{chosen} {text}");
        html!(<option {key} selected={index == chosen}>{ text }</option>)
    };
    let options = (0..).zip(&inspection.parts).map(option);
    html! {
        <div class="parts">
            if inspection.parts.len() > 1 {
                <label>{ "Part " }<select aria-label="Part" {onchange}>{ for options }</select></label>
            }
            if !inspection.missing_passes.is_empty() {
                <span>{ "The text asks for passes that Crease lacks: " }{ code(&inspection.missing_passes.join(", ")) }</span>
            }
        </div>
    }
}

/// Such as `The whole text: 2 parts with a break, 5 parts without a break.`, for the banner.
pub fn summary(model: &Model) -> Option<Html> {
    let verdicts = model.part_verdicts.as_ref()?;
    let line = |text: String| html!(<span class="all-parts">{ text }</span>);
    if model.is_checking_parts() {
        return Some(line("Checking the other parts…".into()));
    }
    if verdicts.next_waiting().is_some() {
        return Some(line("Not all parts were checked.".into()));
    }
    let kinds = [
        (Verdict::Broken, "with a break"),
        (Verdict::InvalidInput, "with an error"),
        (Verdict::Inconclusive, "inconclusive"),
        (Verdict::Ok, "without a break"),
    ];
    let tally = |(verdict, words): (Verdict, &str)| {
        let parts = verdicts.count(verdict);
        (parts > 0).then(|| format!("{} {words}", count(parts, "part")))
    };
    let tallies: Vec<_> = kinds.into_iter().filter_map(tally).collect();
    (!tallies.is_empty()).then(|| line(format!("The whole text: {}.", tallies.join(", "))))
}

pub fn link(ui: &Ui, part: u32) -> Html {
    button(ui, "link", None, &format!("Show part {}", part + 1), Action::Set(Setting::Part(part)))
}
