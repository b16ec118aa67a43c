//! Valid, conforming and lowerable are three questions. This answers each, and lets the user pick the target.

use crease_core::api::Diagnostic;
use crease_core::api::page::{Conformance, Health, Legality, Listed, Lowering, Request, Response, TargetChoice};
use yew::prelude::*;

use super::widgets::{Icon, button, code, count, message, prose, source_link};
use super::{Ui, unanswered, use_answer};
use crate::model::{Action, Model, Panel, Setting};

pub fn of(model: &Model) -> Option<&Conformance> {
    model.run.as_ref()?.conformance.as_ref()
}

/// What the lane says of the present step.
pub fn label(model: &Model, conformance: &Conformance) -> &'static str {
    match conformance.lane.iter().find(|span| (span.first_state..=span.last_state).contains(&model.step)) {
        None => "no target",
        Some(span) if span.health == Health::Broken => "nonconforming",
        Some(_) => "conforming",
    }
}

/// The lane's name, which leads to the panel.
pub fn link(ui: &Ui) -> Html {
    button(ui, "link", None, "Conforming", Action::Show(Panel::Conformance))
}

#[component]
pub fn Questions(ui: &Ui) -> Html {
    let answer = use_answer(ui, Request::Legality { state: ui.model.step });
    let Some(conformance) = of(&ui.model) else { return Html::default() };
    let answers = match answer.as_ref().map(|answer| &answer.response) {
        Some(Response::Legality(legality)) => {
            html!(<>{ validity(ui, &legality.errors) }{ conformity(ui, legality) }{ lowering(ui, legality.lowering.as_ref()) }</>)
        }
        _ => unanswered(answer.as_deref()),
    };
    html! {
        <div class="virtual" role="group" aria-label="Conformance" tabindex="0">
            <div class="answers">{ answers }</div>
            { picker(ui, conformance) }
        </div>
    }
}

fn reason(ui: &Ui, diagnostic: &Diagnostic) -> Html {
    html!(<p class="note">{ source_link(ui, diagnostic.place) }{ ": " }{ prose(&diagnostic.message) }</p>)
}

fn reasons(ui: &Ui, Listed { total, first }: &Listed) -> Html {
    let more = *total as usize - first.len();
    html! {
        <>
            { for first.iter().map(|diagnostic| reason(ui, diagnostic)) }
            if more > 0 { <p class="note">{ format!("and {more} more") }</p> }
        </>
    }
}

fn answer(tone: &'static str, question: &str, reply: Html, details: Html) -> Html {
    let icon = match tone {
        "valid" => Icon::CHECK,
        "invalid" => Icon::CROSS,
        "warning" => Icon::WARNING,
        _ => Icon::INFO,
    };
    message(tone, icon, html!(<><p><b>{ question }{ ": " }</b>{ reply }</p>{ details }</>))
}

fn yes(model: &Model) -> Html {
    let has_unchecked = model.run.as_ref().is_some_and(|run| run.report.unchecked_ops > 0);
    Html::from(if has_unchecked { "yes, apart from the unchecked ops." } else { "yes." })
}

fn validity(ui: &Ui, errors: &Listed) -> Html {
    let (tone, reply) = if errors.total == 0 { ("valid", yes(&ui.model)) } else { ("invalid", "no.".into()) };
    answer(tone, "Valid", reply, reasons(ui, errors))
}

fn conformity(ui: &Ui, Legality { violations, overlooked, .. }: &Legality) -> Html {
    let (tone, reply, listed) = match violations {
        None => ("neutral", "not checked. Pick a target below.".into(), overlooked),
        Some(violations) if violations.total > 0 => ("invalid", "no.".into(), violations),
        Some(_) if overlooked.total > 0 => {
            ("warning", "mlir-opt 22 says so, but the specification does not.".into(), overlooked)
        }
        Some(_) => ("valid", yes(&ui.model), overlooked),
    };
    answer(tone, "Conforming", reply, reasons(ui, listed))
}

fn lowering(ui: &Ui, lowering: Option<&Lowering>) -> Html {
    let Some(Lowering { pipeline, failure, lowered, left }) = lowering else {
        return answer("neutral", "Lowerable", "not tried, as the IR is invalid.".into(), Html::default());
    };
    let ops = count(*lowered as usize, "op");
    let (tone, before, after) = match (failure, left.is_empty()) {
        (Some(_), _) => ("invalid", "no. ", " fails.".into()),
        (None, true) if *lowered == 0 => ("valid", "nothing is left for ", " to lower.".into()),
        (None, true) => ("valid", "yes. ", format!(" lowers {ops}, and leaves none.")),
        (None, false) if *lowered == 0 => ("neutral", "not by ", ", which lowers none of these ops.".into()),
        (None, false) => ("neutral", "in part. ", format!(" lowers {ops}.")),
    };
    let kinds: Vec<_> = left.iter().map(|(name, number)| format!("`{name}` ({number})")).collect();
    let details = match failure {
        Some(failure) => reason(ui, failure),
        None if kinds.is_empty() => Html::default(),
        None => html!(<p class="note">{ prose(&format!("Left for other passes: {}", kinds.join(", "))) }</p>),
    };
    answer(tone, "Lowerable", html!(<>{ before }{ code(pipeline) }{ after }</>), details)
}

fn picker(ui: &Ui, Conformance { choices, without_target, .. }: &Conformance) -> Html {
    let run = |pipeline: &String| Action::Set(Setting::Pipeline(pipeline.clone()));
    let choice = |choice: &TargetChoice| {
        // Until the new run is there, the choices would undo the last click.
        let onclick = ui.model.is_current().then(|| ui.on(run(&choice.pipeline)));
        html!(<button type="button" class="small" aria-pressed={choice.is_chosen.to_string()} {onclick}>{ &choice.value }</button>)
    };
    let part = |choices: &[TargetChoice]| {
        let name = &choices[0].part;
        html!(<div role="group" aria-label={name.clone()}><span>{ name }</span><div>{ for choices.iter().map(choice) }</div></div>)
    };
    html! {
        <div class="target" role="group" aria-label="Target">
            <p>
                <b>{ "Target. " }</b>{ "A choice puts the pass that attaches it first among the passes. " }
                { without_target.as_ref().map(|pipeline| button(ui, "link", None, "Remove the target", run(pipeline))) }
            </p>
            { for choices.chunk_by(|first, second| first.part == second.part).map(part) }
        </div>
    }
}
