//! The commands that take passes which Crease lacks to the user's own compiler.

use crease_core::api::page::{PASTED_FILE, Referral};
use yew::prelude::*;

use super::Ui;
use super::widgets::{Icon, code, icon_button};
use crate::model::{Action, Model};

/// For the Passes field, or else for the text's RUN lines or reproducer.
fn current(model: &Model) -> Option<&Referral> {
    if let Some(referral) = &model.referral {
        return Some(referral);
    }
    let inspection = model.inspection.as_ref()?;
    if inspection.is_overridden_by(&model.document.settings.pipeline) {
        return None;
    }
    inspection.runs.iter().find_map(|run| run.referral.as_ref())
}

pub fn view(ui: &Ui) -> Html {
    current(&ui.model).and_then(|referral| commands(ui, referral)).unwrap_or_else(|| html!(<div hidden=true />))
}

pub fn commands(ui: &Ui, referral: &Referral) -> Option<Html> {
    let bisect = referral.command("bisect", PASTED_FILE)?;
    let log = referral.log_command(PASTED_FILE)?;
    let row = |label: &'static str, what: &'static str, text: String| {
        let copy = Action::Copy { what, text: text.clone() };
        html! {
            <>
                <dt>{ label }</dt>
                <dd>{ code(&text) }{ icon_button(ui, Icon::COPY, &format!("Copy the {what}"), Some(copy)) }</dd>
            </>
        }
    };
    Some(html! {
        <dl class="referral">
            { row("Let Crease drive your compiler", "bisect command", bisect) }
            { row("Or make a log, and drop it here", "command for a log", log) }
        </dl>
    })
}
