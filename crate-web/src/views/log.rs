//! What the other views add when the text is a dump log.

use crease_core::api::files::base_name;
use crease_core::api::page::{EVERY_STEP, LogSteps};
use yew::prelude::*;

use super::Ui;
use super::widgets::{button, code, count};
use crate::model::Action;

fn lists(ui: &Ui, list: fn(&LogSteps) -> &[u32], step: u32) -> bool {
    ui.model.log().is_some_and(|log| list(log).binary_search(&step).is_ok())
}

pub fn is_unchanged(ui: &Ui, step: u32) -> bool {
    lists(ui, |log| &log.unchanged, step)
}

pub fn has_nothing_to_compare(ui: &Ui, step: u32) -> bool {
    is_unchanged(ui, step) || lists(ui, |log| &log.without_pass, step)
}

pub fn inside_button(ui: &Ui, step: u32) -> Html {
    html!(if lists(ui, |log| &log.replayable, step) {
        { button(ui, "small", None, "Step inside", Action::StepInside) }
    })
}

/// For the banner of a log without a break.
pub fn summary(log: &LogSteps) -> String {
    format!("Each step is a dump of the log; {} changed nothing.", count(log.unchanged.len(), "dump"))
}

pub fn file_order(ui: &Ui) -> Html {
    let Some([first, second]) = ui.model.log().filter(|log| log.can_swap).map(|log| &log.files[..]) else {
        return html!(<div hidden=true />);
    };
    html! {
        <div class="overrides file-order">
            <p>{ "Before: " }{ code(base_name(&first.path)) }{ ". After: " }{ code(base_name(&second.path)) }{ "." }</p>
            if !ui.services.options.read_only { { button(ui, "small", None, "Swap", Action::SwapFiles) } }
        </div>
    }
}

pub fn collapse_switch(ui: &Ui) -> Html {
    let Some(log) = ui.model.log().filter(|log| !log.unchanged.is_empty()) else { return Html::default() };
    let (label, filter) =
        if ui.model.filter.is_empty() { ("List every dump", EVERY_STEP) } else { ("Collapse them", "") };
    html! {
        <p class="idle">
            { format!("{} changed nothing. ", count(log.unchanged.len(), "dump")) }
            { button(ui, "link", None, label, Action::Filter(filter.into())) }
        </p>
    }
}
