//! What was not checked: in the banner, at each step, and in a panel of its own.

use crease_core::api::coverage::{self, GapGroup};
use crease_core::api::page::{Health, Overview, StepSummary};
use yew::prelude::*;

use super::widgets::{Icon, button, code, count, empty, health_icon, health_label, health_name, message};
use super::{Ui, difference, fuel};
use crate::model::{Action, Move, Panel};

const MOST_LISTED: usize = 200;
const MOST_OF_A_STEP: usize = 3;

/// How a step's state is marked.
pub struct Mark {
    pub class: &'static str,
    pub label: &'static str,
    pub icon: Html,
}

/// A state with ops that Crease cannot verify is not called valid, even if its step changed nothing.
pub fn mark(run: &Overview, StepSummary { step, health, .. }: &StepSummary) -> Mark {
    if *health == Health::Unchecked && is_suspect(run, *step) {
        return Mark { class: SUSPECT, label: SUSPECT, icon: Icon::WARNING.view() };
    }
    if *health == Health::Valid && is_partly_verified(run, *step) {
        return Mark { class: "partial", label: PARTLY_VERIFIED, icon: Icon::DASH.view() };
    }
    Mark {
        class: health_name(*health),
        label: health_label(&run.report.breaks, *step, *health),
        icon: health_icon(*health),
    }
}

/// Also a CSS class.
pub const SUSPECT: &str = "suspect";

pub fn is_suspect(run: &Overview, step: u32) -> bool {
    run.report.suspects().any(|gap| (gap.step..=gap.last_step).contains(&step))
}

pub const PARTLY_VERIFIED: &str = "partly verified";

pub fn is_partly_verified(run: &Overview, state: u32) -> bool {
    match &run.log {
        Some(log) => log.partly_verified.binary_search(&state.max(1)).is_ok(),
        None => run.report.unchecked_ops > 0,
    }
}

/// One sentence, for the banner.
pub fn summary(ui: &Ui, run: &Overview) -> Html {
    html! {
        if !run.report.unchecked.is_empty() {
            <span class="not-checked">
                { coverage::not_checked(&coverage::groups(&run.report, run.log.as_ref())) }{ " " }
                { button(ui, "link", None, "What to do", Action::Show(Panel::Unchecked)) }
                if run.report.unchecked.iter().any(|gap| gap.lacks_fuel) { { fuel::offer(ui, run) } }
            </span>
        }
    }
}

pub fn of_step(ui: &Ui, run: &Overview, step: u32) -> Html {
    let others = run.report.unchecked.iter().filter(|gap| !gap.suspect);
    let gaps = run.report.suspects().chain(others).filter(|gap| (gap.step..=gap.last_step).contains(&step));
    let card = |gap: &crease_core::api::Unchecked| {
        let function = gap.function.as_ref().map(|name| html!(<>{ code(&format!("@{name}")) }{ ": " }</>));
        let (tone, label) = if gap.suspect { (SUSPECT, SUSPECT) } else { ("unchecked", "not checked") };
        html! {
            <>
                <div class={classes!("omission", tone)}>
                    <span class="tag">{ label }</span>
                    <p>{ function }{ &gap.reason }if gap.lacks_fuel { { fuel::offer(ui, run) } }</p>
                </div>
                { difference::view(ui, gap.difference.as_deref()) }
            </>
        }
    };
    gaps.take(MOST_OF_A_STEP).map(card).collect()
}

pub fn view(ui: &Ui) -> Html {
    let Some(run) = &ui.model.run else { return Html::default() };
    let groups = coverage::groups(&run.report, run.log.as_ref());
    let row = |GapGroup { gap, steps, names }: &GapGroup| {
        let body = html! {
            <>
                <p>
                    { button(ui, "link", None, steps, Action::Go(Move::To(gap.step))) }
                    if !names.is_empty() { { ": " }{ names } }
                </p>
                <p class="note">{ &gap.reason }if gap.lacks_fuel { { fuel::offer(ui, run) } }</p>
            </>
        };
        if gap.suspect { message(SUSPECT, Icon::WARNING, body) } else { message("unchecked", Icon::QUESTION, body) }
    };
    html! {
        <div class="virtual" role="group" aria-label="Not checked" tabindex="0">
            { for groups.iter().take(MOST_LISTED).map(row) }
            if groups.len() > MOST_LISTED {
                { empty(&format!("{} not shown.", count(groups.len() - MOST_LISTED, "more reason"))) }
            }
        </div>
    }
}
