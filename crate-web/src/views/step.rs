//! The current step: what its rule does, what it broke, and the panels that show it.

use crease_core::api::page::{DefectEntry, Health, Overview, StepDetail};
use crease_core::api::{Behavior, Break, BreakKind, Cause, Verdict};
use yew::prelude::*;

use super::assurance::Assurance;
use super::diff::{Comparison, Diff};
use super::execution::Execution;
use super::graph::Graph;
use super::inspector::Inspector;
use super::translation::Translation;
use super::widgets::{Icon, button, code, count, icon_button, input_value, kind_name, prose, source_link, switch};
use super::{Ui, conformance, difference, log, meaning, problems, rule_proofs, unchecked};
use crate::model::{Action, Dialog, Model, Move, Panel, Setting};

struct Tab {
    panel: Panel,
    title: fn(&Overview) -> String,
    is_offered: fn(&Model, &Overview) -> bool,
    view: fn(&Ui) -> Html,
}

const PANELS: &[Tab] = &[
    Tab { panel: Panel::Diff, title: |_| "Diff".into(), is_offered: |model, _| model.step > 0, view: diff },
    Tab { panel: Panel::Ir, title: |_| "Whole IR".into(), is_offered: |_, run| has_ir(run), view: whole_ir },
    Tab {
        panel: Panel::Graph,
        title: |_| "Graph".into(),
        is_offered: |model, run| model.step > 0 && run.log.is_none(),
        view: |ui| html!(<Graph ..ui.clone() />),
    },
    Tab {
        panel: Panel::Run,
        title: |_| "Run".into(),
        is_offered: |_, run| has_ir(run) && (run.report.steps > 0 || run.report.verdict != Verdict::InvalidInput),
        view: |ui| html!(<Execution ..ui.clone() />),
    },
    Tab {
        panel: Panel::Translation,
        title: |_| "LLVM IR".into(),
        is_offered: |_, run| run.has_llvm_ops,
        view: |ui| html!(<Translation ..ui.clone() />),
    },
    Tab {
        panel: Panel::Meaning,
        title: |_| "Meaning".into(),
        is_offered: |model, _| model.steps() > 0,
        view: meaning::view,
    },
    Tab {
        panel: Panel::RuleProofs,
        title: |_| rule_proofs::TITLE.into(),
        is_offered: |model, _| !model.rule_proofs.answers.is_empty(),
        view: rule_proofs::view,
    },
    Tab {
        panel: Panel::Unchecked,
        title: |_| "Not checked".into(),
        is_offered: |_, run| !run.report.unchecked.is_empty(),
        view: unchecked::view,
    },
    Tab {
        panel: Panel::Conformance,
        title: |_| "Conformance".into(),
        is_offered: |_, run| run.conformance.is_some(),
        view: |ui| html!(<conformance::Questions ..ui.clone() />),
    },
    Tab {
        panel: Panel::Problems,
        title: |run| format!("Messages ({})", problems::total(run)),
        is_offered: |_, run| problems::total(run) > 0,
        view: |ui| html!(<problems::Problems ..ui.clone() />),
    },
];

fn has_ir(run: &Overview) -> bool {
    run.report.ops > 0 || run.log.is_some()
}

/// For a step, and not the input.
pub fn comparison(model: &Model) -> Comparison {
    let other = model.compare_with.unwrap_or(model.step - 1);
    let from = other.min(model.step);
    let to = other.max(model.step);
    Comparison { from, to, unified: model.unified || from == to }
}

fn diff(ui: &Ui) -> Html {
    html!(<Diff ui={ui.clone()} comparison={comparison(&ui.model)} />)
}

fn whole_ir(ui: &Ui) -> Html {
    html!(<Diff ui={ui.clone()} comparison={Comparison { from: ui.model.step, to: ui.model.step, unified: true }} />)
}

pub fn view(ui: &Ui) -> Html {
    let model = &ui.model;
    let Some(run) = &model.run else { return html!(<section class="step" aria-label="Current step" />) };
    if model.has_rules_alone() {
        return html!(<section class="step" aria-label="Your rules' answers"><div class="panel-body">{ rule_proofs::view(ui) }</div></section>);
    }
    let offered: Vec<&Tab> = PANELS.iter().filter(|tab| (tab.is_offered)(model, run)).collect();
    let shown = offered.iter().find(|tab| tab.panel == model.panel).or(offered.first());
    let tab = |tab: &&Tab| {
        let pressed = shown.is_some_and(|shown| shown.panel == tab.panel).to_string();
        html!(<button type="button" aria-pressed={pressed} onclick={ui.on(Action::Show(tab.panel))}>{ (tab.title)(run) }</button>)
    };
    html! {
        <section class="step" aria-label="Current step">
            <div class="about">
                { match &model.detail { Some(detail) => heading(ui, run, detail), None => input_heading(ui, run) } }
            </div>
            if let Some(shown) = shown {
                <div class="toolbar">
                    <div class="tabs" role="group" aria-label="Panel">{ for offered.iter().map(tab) }</div>
                    if shown.panel == Panel::Diff && !ui.is_compact() { { diff_options(ui) } }
                    if has_ir(run) {
                        <div class="exports">
                            { icon_button(ui, Icon::COPY, "Copy this step's IR", Some(Action::CopyIr)) }
                            { icon_button(ui, Icon::DOWNLOAD, "Download this step's IR", Some(Action::DownloadIr)) }
                        </div>
                    }
                </div>
                <div class="panel">
                    if let Some(selection) = model.selection { <Inspector ui={ui.clone()} {selection} /> }
                    <div class="panel-body">{ (shown.view)(ui) }</div>
                </div>
            }
        </section>
    }
}

fn input_heading(ui: &Ui, run: &Overview) -> Html {
    html! {
        if ui.model.step == 0 {
            <div class="title">
                <h2>{ "Input" }</h2>
                if run.log.as_ref().is_some_and(|log| !log.has_input) {
                    <span class="where">{ "The log does not hold its input. This is its first dump." }</span>
                } else if run.log.is_none() && has_ir(run) {
                    <span class="where">
                        { count(run.report.ops as usize, "op") }{ ". Click one to see which rules apply to it, and why not." }
                    </span>
                }
            </div>
            { unchecked::of_step(ui, run, 0) }
        }
    }
}

fn heading(ui: &Ui, run: &Overview, detail: &StepDetail) -> Html {
    let summary = &detail.summary;
    let breaks = ui.model.breaks().iter().filter(|each| each.step == summary.step);
    let mark = unchecked::mark(run, summary);
    let switch_off = Action::Set(Setting::ToggleRule(summary.rule.clone()));
    html! {
        <>
            <div class="title">
                <h2><span class="where">{ format!("Step {} ", summary.step) }</span>{ code(&summary.rule) }</h2>
                if !summary.is_break {
                    <span class={classes!("tag", mark.class)}>{ mark.icon }{ mark.label }</span>
                }
                if summary.health != Health::Unchecked { { Assurance::of(ui, summary).map(|each| each.button(ui)) } }
                <span class="where">if !summary.op.is_empty() { { "on " }{ code(&summary.op) }{ ", " } }{ source_link(ui, detail.place) }</span>
                if !ui.is_compact() {
                    <div class="actions">
                        { log::inside_button(ui, summary.step) }
                        if summary.is_break && ui.model.log().is_none() { { button(ui, "small", None, "Reduce", Action::Dialog(Some(Dialog::Reduce(summary.step)))) } }
                        if detail.can_disable { { button(ui, "small", None, "Switch off this rule", switch_off) } }
                    </div>
                }
            </div>
            <p class="explanation">{ prose(&detail.explanation) }</p>
            { for breaks.take(MOST_BREAKS_SHOWN).map(|each| break_card(ui, each)) }
            { unchecked::of_step(ui, run, summary.step) }
            { for detail.defects.iter().map(|each| defect(ui, each)) }
        </>
    }
}

/// One step can break any number of users. The diff shows them all.
const MOST_BREAKS_SHOWN: usize = 3;

fn break_card(ui: &Ui, each: &Break) -> Html {
    let cause = match each.cause {
        Cause::Exposed => " The fault was already in the input; this step exposed it.",
        Cause::Introduced => " This step introduced the fault.",
        _ => "",
    };
    let healing = match each.healed_at {
        Some(step) => button(ui, "link", None, &format!("Healed at step {step}."), Action::Go(Move::To(step))),
        None if each.kind == BreakKind::Crash => "The run ends here.".into(),
        None => "Never healed.".into(),
    };
    html! {
        <>
            <div class="break">
                <span class="tag solid">{ kind_name(each.kind) }</span>
                <p>
                    if !each.op.is_empty() { { code(&each.op) }{ ", " } }
                    { source_link(ui, each.place) }{ ": " }{ prose(each.message.trim_end_matches('.')) }
                    { "." }{ cause }{ " " }{ healing }
                </p>
            </div>
            { difference::view(ui, each.difference.as_deref()) }
        </>
    }
}

fn defect(ui: &Ui, DefectEntry { id, explanation, trunk, .. }: &DefectEntry) -> Html {
    let settings = &ui.model.document.settings;
    let is_guarded = settings.behavior == Behavior::Fixed || settings.fixes.contains(id);
    html! {
        <div class="defect">
            <span class="tag">{ "known defect" }</span>
            <p>{ code(id) }{ ". " }<b>{ trunk.headline() }</b>{ " " }{ prose(explanation) }{ " " }{ trunk.evidence() }</p>
            if !is_guarded { { button(ui, "small", None, "Switch on its guard", Action::Set(Setting::ToggleFix(id.clone()))) } }
        </div>
    }
}

fn diff_options(ui: &Ui) -> Html {
    let model = &ui.model;
    let oninput = ui.services.send.reform(|event: InputEvent| Action::CompareWith(input_value(&event).parse().ok()));
    let layouts = [
        ("Split", "Side by side", !model.unified, Action::Unified(false)),
        ("Unified", "In one column", model.unified, Action::Unified(true)),
    ];
    html! {
        <>
            <label class="compare" title="0 is the input. Shift-click in the timeline does the same.">
                { "Compare with step" }
                <input type="number" min="0" max={model.steps().to_string()} placeholder={(model.step - 1).to_string()}
                    value={model.compare_with.map(|state| state.to_string()).unwrap_or_default()} {oninput} />
            </label>
            { switch(ui, "Diff layout", &layouts) }
        </>
    }
}
