//! The steps of a run, and the controls that move through them.

use crease_core::api::page::{Health, Overview, Request, Response, StepWindow};
use yew::prelude::*;

use super::assurance::Assurance;
use super::virtual_list::{VirtualList, window_at, window_size};
use super::widgets::{Icon, code, count, empty, health_name, icon_button, input_value, kind_name, line_name};
use super::{Ui, log, strip, unanswered, unchecked, use_answer};
use crate::model::{Action, Model, Move};

const ROW_HEIGHT: u32 = 44;

pub fn view(ui: &Ui) -> Html {
    let model = &ui.model;
    let oninput = ui.services.send.reform(|event: InputEvent| Action::Filter(input_value(&event)));
    let key = |(health, name): (Health, &str)| html!(<li class={health_name(health)}><i />{ name }</li>);
    let legend = [
        (Health::Valid, "valid"),
        (Health::Broken, "broken"),
        (Health::Healed, "healed"),
        (Health::Unchecked, "unchecked"),
    ];
    let has_partial = |run: &Overview| run.report.unchecked_ops > 0;
    let has_suspect = |run: &Overview| run.report.suspects().next().is_some();
    html! {
        <section class="timeline" aria-label="Timeline">
            { controls(ui) }
            <div class="filter">
                <ul class="legend" aria-hidden="true">
                    { for legend.map(key) }
                    if model.run.as_deref().is_some_and(has_partial) { <li class="partial"><i />{ unchecked::PARTLY_VERIFIED }</li> }
                    if model.run.as_deref().is_some_and(has_suspect) { <li class={unchecked::SUSPECT}><i />{ unchecked::SUSPECT }</li> }
                </ul>
                <input type="search" aria-label="Filter steps by rule or op" placeholder="Filter by rule or op"
                    spellcheck="false" value={model.filter.clone()} {oninput} />
            </div>
            if let Some(run) = &model.run {
                if run.report.steps > 0 {
                    <Steps ..ui.clone() />
                    { idle_passes(run) }
                } else {
                    { empty("No steps.") }
                }
                { log::collapse_switch(ui) }
            }
        </section>
    }
}

pub fn controls(ui: &Ui) -> Html {
    let model = &ui.model;
    let go = |movement| model.destination(movement).map(|_| Action::Go(movement));
    let (play_icon, play_label) = if model.playing { (Icon::PAUSE, "Pause") } else { (Icon::PLAY, "Play") };
    html! {
        <div class="controls" hidden={ui.is_compact() && model.steps() == 0}>
            <div class="transport">
                { icon_button(ui, Icon::FIRST, "Go to the input", go(Move::To(0))) }
                { icon_button(ui, Icon::BACK, "Previous step", go(Move::Back)) }
                { icon_button(ui, play_icon, play_label, (model.steps() > 0).then_some(Action::TogglePlay)) }
                { icon_button(ui, Icon::FORWARD, "Next step", go(Move::Forward)) }
                { icon_button(ui, Icon::LAST, "Last step", go(Move::To(u32::MAX))) }
            </div>
            <div class="break-stepper">
                { icon_button(ui, Icon::BACK, "Previous break", go(Move::PreviousBreak)) }
                <span>{ model.run.as_ref().map_or("breaks".into(), |run| count(run.report.breaks.len(), "break")) }</span>
                { icon_button(ui, Icon::FORWARD, "Next break", go(Move::NextBreak)) }
            </div>
            { strip::view(ui) }
        </div>
    }
}

fn idle_passes(run: &Overview) -> Html {
    let idle: Vec<&str> = run.passes.iter().filter(|pass| pass.steps == 0).map(|pass| &*pass.name).collect();
    html!(if !idle.is_empty() { <p class="idle">{ "No steps in " }{ code(&idle.join(", ")) }</p> })
}

pub fn request(model: &Model, offset: u32) -> Request {
    Request::Steps { filter: model.filter.clone(), offset, limit: window_size(ROW_HEIGHT) }
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Scroll {
    /// The step that was on show when the list was scrolled.
    set_at: u32,
    offset: u32,
}

#[component]
fn Steps(ui: &Ui) -> Html {
    let model = &ui.model;
    let step = model.step;
    let limit = window_size(ROW_HEIGHT);
    let stored = use_state_eq(Scroll::default);
    let Scroll { set_at, mut offset } = *stored;
    let row_of_step = step.saturating_sub(1);
    // Where the step's row is known, the rows around it are asked for at once, and drawn while the diff is made.
    let lists_all = model.filter.is_empty() && model.log().is_none();
    if lists_all && set_at != step && !(offset..offset + limit).contains(&row_of_step) {
        offset = window_at(row_of_step, ROW_HEIGHT, model.steps());
    }
    let answer = use_answer(ui, request(model, offset));
    let (Some(run), Some((Request::Steps { filter, .. }, Response::Steps(window)))) =
        (&model.run, answer.as_ref().map(|answer| (&answer.request, &answer.response)))
    else {
        return unanswered(answer.as_deref());
    };
    if window.total == 0 {
        return empty("No step matches the filter.");
    }
    let rows: Vec<Html> = (0..window.steps.len()).map(|index| row(ui, run, window, index)).collect();
    let (position, shown) = model.detail.as_ref().map_or((0, 0), |detail| (detail.position, detail.summary.step));
    let is_listed = window.steps.iter().any(|step| step.step == model.step);
    html! {
        <VirtualList class="steps" role="listbox" label="Steps" total={window.total} offset={window.offset} {rows}
            row_height={ROW_HEIGHT} reveal={position} subject={format!("{} {shown} {position} {filter}", model.run_id)}
            active={is_listed.then(|| format!("step-{}", model.step))}
            on_window={Callback::from(move |wanted| stored.set(Scroll { set_at: step, offset: wanted }))} onkeydown={arrow_keys(ui, window)} />
    }
}

/// Up and down go to the neighbours in the list, which a filter may have set far apart.
fn arrow_keys(ui: &Ui, window: &StepWindow) -> Callback<KeyboardEvent> {
    let mut steps = window.steps.iter().map(|each| each.step);
    let above = steps.clone().rfind(|&step| step < ui.model.step);
    let below = steps.find(|&step| step > ui.model.step);
    let ui = ui.clone();
    Callback::from(move |event: KeyboardEvent| {
        let step = match &*event.key() {
            "ArrowUp" => above,
            "ArrowDown" => below,
            _ => return,
        };
        event.prevent_default();
        if let Some(step) = step {
            ui.send(Action::Go(Move::To(step)));
        }
    })
}

fn row(ui: &Ui, run: &Overview, window: &StepWindow, index: usize) -> Html {
    let summary = &window.steps[index];
    let position = window.offset + index as u32 + 1;
    let starts_pass = position == 1 || index > 0 && window.steps[index - 1].pass != summary.pass;
    let step = summary.step;
    let onclick = ui.services.send.reform(move |event: MouseEvent| match event.shift_key() {
        true => Action::CompareWith(Some(step)),
        false => Action::Go(Move::To(step)),
    });
    let pass = if starts_pass { run.passes.get(summary.pass as usize) } else { None };
    let first_break = run.report.breaks.iter().find(|each| summary.is_break && each.step == step);
    let mark = unchecked::mark(run, summary);
    let is_quiet = log::is_unchanged(ui, step);
    html! {
        <div key={step} role="none">
            if let Some(pass) = pass {
                <div class="pass" aria-hidden="true">{ code(&pass.name) }{ count(pass.steps as usize, "step") }</div>
            }
            <div class={classes!("step-row", mark.class, is_quiet.then_some("unchanged"))} id={format!("step-{step}")} role="option" {onclick}
                aria-selected={(step == ui.model.step).to_string()}
                aria-posinset={position.to_string()} aria-setsize={window.total.to_string()}>
                <span class="number">{ step }</span>
                <span class="health" role="img" aria-label={mark.label} title={mark.label}>{ mark.icon }</span>
                <code class="rule" title={summary.rule.clone()}>{ &summary.rule }</code>
                <span class="where">{ &summary.op }{ if summary.op.is_empty() { "" } else { ", " } }{ line_name(ui, summary.line) }</span>
                if let Some(each) = first_break {
                    <span class="tag solid">{ kind_name(each.kind) }</span>
                } else if ui.model.compare_with == Some(step) {
                    <span class="tag">{ "compared" }</span>
                } else if mark.class == unchecked::SUSPECT {
                    <span class="tag">{ mark.label }</span>
                } else {
                    { Assurance::of(ui, summary).map(Assurance::tag) }
                }
            </div>
        </div>
    }
}
