//! Shrinking the input around one break, and what can be done with the result.

use crease_core::api::page::{Reduction, Request, Response};
use yew::prelude::*;

use super::background::{BackgroundTask, use_background_task};
use super::widgets::{Icon, button, count, empty};
use super::{Ui, code};
use crate::document::Document;
use crate::link;
use crate::model::Action;

const MOST_LINES_SHOWN: usize = 60;
const LONGEST_LINE_SHOWN: usize = 400;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub ui: Ui,
    pub step: u32,
}

#[component]
pub fn Reducer(Props { ui, step }: &Props) -> Html {
    match use_background_task(ui, Some(Request::Reduce { step: Some(*step) })) {
        BackgroundTask::Busy(progress) => {
            let tries =
                progress.filter(|progress| progress.phase == "reducing").map_or(0, |progress| progress.steps as usize);
            html! {
                <div class="working">
                    <span class="disc spinner" />
                    <p>{ format!("Shrinking the input while it keeps this break: {} so far.", count(tries, "attempt")) }</p>
                    { button(ui, "", None, "Cancel", Action::Dialog(None)) }
                </div>
            }
        }
        BackgroundTask::Done(response) => match &*response {
            Response::Reduce(reduction) => result(ui, reduction),
            Response::Refused(why) => empty(&format!("Nothing was reduced: {why}.")),
            _ => Html::default(),
        },
    }
}

/// The offline file has no address that others could follow, and its own would give away a path on the user's disk.
fn bug_report(site: Option<&str>, reduction: &Reduction, document: &Document) -> String {
    let link = match (link::encode(document), site) {
        (Some(fragment), Some(site)) => format!("\n[Open step {} in Crease]({site}{fragment})\n", reduction.step),
        (Some(fragment), None) => format!("\nTo see the step, add this to the address of Crease: `{fragment}`\n"),
        (None, _) => String::new(),
    };
    reduction.report.clone() + &link
}

fn result(ui: &Ui, reduction: &Reduction) -> Html {
    let mut document = Document::new(&reduction.source);
    document.settings = ui.model.document.settings.clone();
    document.step = Some(reduction.step);
    document.settings.part = None;
    let report = bug_report(ui.services.options.site.as_deref(), reduction, &document);
    let export = |title: &'static str, what: &'static str, name: &'static str, text: &String| {
        html! {
            <div class="export">
                <h3>{ title }</h3>
                { button(ui, "", Some(Icon::COPY), &format!("Copy the {what}"), Action::Copy { what, text: text.clone() }) }
                { button(ui, "", Some(Icon::DOWNLOAD), name, Action::Download { name, text: text.clone() }) }
            </div>
        }
    };
    let line = |text: &str| match text.char_indices().nth(LONGEST_LINE_SHOWN) {
        Some((end, _)) => html!(<div>{ code::view(&ui.services.host, &text[..end], &[]) }{ "…" }</div>),
        None => html!(<div>{ code::view(&ui.services.host, text, &[]) }</div>),
    };
    let lines = reduction.source.trim_end().lines();
    let before = count(reduction.ops_before as usize, "op");
    let after = count(reduction.ops as usize, "op");
    let end = if reduction.is_finished { "" } else { " The reducer reached its limit, so a smaller input may exist." };
    html! {
        <>
            <div class="working">
                <p role="status"><b>{ format!("From {before} to {after}") }</b>{ ", with the same break." }{ end }</p>
                { button(ui, "primary", None, "Open in the editor", Action::OpenReduced(document)) }
            </div>
            <div class="reduced" role="group" aria-label="Reduced input">
                { for lines.clone().take(MOST_LINES_SHOWN).map(line) }
                if lines.count() > MOST_LINES_SHOWN { <div>{ "…" }</div> }
            </div>
            { export("As a lit test", "lit test", "reduced.mlir", &reduction.lit_test) }
            { export("As a bug report, in Markdown", "bug report", "report.md", &report) }
        </>
    }
}
