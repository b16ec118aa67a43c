//! The prover's answer for each of the user's rules: in the rules' tab, in the banner, and in a panel of its own.

use std::rc::Rc;

use crease_core::api::page::Overview;
use crease_core::api::{Counterexample, RuleCase, RuleOutcome, RuleProof};
use yew::prelude::*;

use super::Ui;
use super::widgets::{Icon, button, code, count, empty, message, prose};
use crate::model::{Action, Panel};
use crate::rule_proofs::{RuleAnswer, RuleState};

pub const TITLE: &str = "Rule proofs";
const MOST_NAMED: usize = 3;
const MOST_LISTED: usize = 200;

struct Look {
    tone: &'static str,
    icon: Icon,
    word: &'static str,
}

fn look(outcome: Option<RuleOutcome>) -> Look {
    let (tone, icon) = match outcome {
        None => ("neutral", Icon::DOTS),
        Some(RuleOutcome::Proved) => ("valid", Icon::FOR_ALL),
        Some(RuleOutcome::Wrong) => ("invalid", Icon::CROSS),
        Some(_) => ("unchecked", Icon::QUESTION),
    };
    Look { tone, icon, word: outcome.map_or("proving…", RuleOutcome::name) }
}

/// Stands beside the rule's switch.
pub fn tag(ui: &Ui, name: &str) -> Html {
    let proofs = &ui.model.rule_proofs;
    let answer = proofs.answers.iter().find(|answer| answer.name == name);
    let Some(answer) = answer else { return Html::default() };
    let is_stale = *proofs.text != *ui.model.document.settings.rules;
    let Look { tone, icon, word } = look(if is_stale { None } else { answer.outcome() });
    html! {
        <button type="button" class={classes!("tag", tone)} aria-label={format!("{name}: {word}")}
            onclick={ui.on(Action::Show(Panel::RuleProofs))}>
            { icon.view() }{ word }
        </button>
    }
}

/// Such as `A, B, C and 2 more`.
pub fn names(rules: &[&RuleAnswer]) -> Html {
    let shown = rules.len().min(MOST_NAMED);
    let separator = |index| match index {
        0 => "",
        _ if index + 1 == rules.len() => " and ",
        _ => ", ",
    };
    html! {
        <>
            for (index, rule) in rules[..shown].iter().enumerate() { { separator(index) }{ code(&rule.name) } }
            if rules.len() > shown { { format!(" and {} more", rules.len() - shown) } }
        </>
    }
}

/// Such as `1 wrong, 2 proved`.
pub fn tally(ui: &Ui) -> String {
    let rules = ui.model.active_rules();
    let kinds = [Some(RuleOutcome::Wrong), Some(RuleOutcome::NotDecided), Some(RuleOutcome::Proved), None];
    let mut tallies = Vec::new();
    for outcome in kinds {
        let number = rules.with(outcome).len();
        if number > 0 {
            tallies.push(format!("{number} {}", outcome.map_or("under way", RuleOutcome::name)));
        }
    }
    let switched_off = ui.model.rule_proofs.answers.len() - rules.answers.len();
    if switched_off > 0 {
        tallies.push(format!("{switched_off} switched off"));
    }
    tallies.join(", ")
}

/// One line, for the banner of a run on the user's IR.
pub fn summary(ui: &Ui, run: &Overview) -> Html {
    let model = &ui.model;
    if model.rule_proofs.answers.is_empty() || model.has_rules_alone() {
        return Html::default();
    }
    // The banner's gaps name those that are not proved.
    let mut unapplied = model.active_rules().with(Some(RuleOutcome::Proved));
    unapplied.retain(|rule| !run.report.applied_rules.contains(&rule.name));
    let subject = if model.document.settings.part.is_some() { "part" } else { "IR" };
    html! {
        <span class="rules-summary">
            { button(ui, "link", None, "Your rules, by themselves", Action::Show(Panel::RuleProofs)) }
            { format!(": {}.", tally(ui)) }
            if !unapplied.is_empty() { { " " }{ names(&unapplied) }{ format!(" never applied to this {subject}.") } }
        </span>
    }
}

pub fn view(ui: &Ui) -> Html {
    let answers = &ui.model.rule_proofs.answers;
    let in_order = [Some(RuleOutcome::Wrong), Some(RuleOutcome::NotDecided), Some(RuleOutcome::Proved), None]
        .into_iter()
        .flat_map(|outcome| answers.iter().filter(move |answer| answer.outcome() == outcome));
    html! {
        <div class="virtual rule-proofs" role="group" aria-label={TITLE} tabindex="0">
            { for in_order.take(MOST_LISTED).map(|answer| row(ui, answer)) }
            if answers.len() > MOST_LISTED {
                { empty(&format!("{} not shown.", count(answers.len() - MOST_LISTED, "more rule"))) }
            }
            { empty("Crease builds the IR that each rule matches, with unknown values and constants. A rule is proved \
                     if, for the types that are named, its result may stand for the original on every input, poison \
                     and undefined behaviour included.") }
        </div>
    }
}

fn row(ui: &Ui, answer: &RuleAnswer) -> Html {
    let Look { tone, icon, word } = look(answer.outcome());
    let rest = match &answer.state {
        RuleState::Waiting => html!(<>{ " " }{ button(ui, "link", None, "Stop", Action::StopProvingRules) }</>),
        RuleState::GivenUp(reason) => {
            html!(<>{ format!(", as {reason}. ") }{ button(ui, "link", None, "Try again", Action::ResumeProvingRules) }</>)
        }
        RuleState::Answered(proof) => html!(<>{ prose(proof.message.trim_start_matches(word)) }{ "." }</>),
    };
    let is_off = ui.model.document.settings.disabled_rules.contains(&answer.name);
    let body = html! {
        <>
            <p>{ code(&answer.name) }if is_off { { " (switched off)" } }{ ": " }<b>{ word }</b>{ rest }</p>
            { answer.proof().map(|proof| evidence(ui, proof)) }
        </>
    };
    message(tone, icon, body)
}

fn evidence(ui: &Ui, proof: &RuleProof) -> Html {
    let has_failed_case = proof.cases.iter().any(|case| case.outcome != RuleOutcome::Proved);
    html! {
        <>
            if proof.outcome != RuleOutcome::Wrong && !proof.not_covered.is_empty() {
                <p class="note">{ format!("Not covered: {}.", proof.not_covered.join("; ")) }</p>
            }
            { proof.counterexample().map(|example| counterexample(ui, &proof.name, example)) }
            if has_failed_case && proof.cases.len() > 1 {
                <details>
                    <summary>{ "The answer for each type" }</summary>
                    <dl>{ for proof.cases.iter().map(|each| case(ui, &proof.name, each)) }</dl>
                </details>
            }
        </>
    }
}

fn open(rule: &str, example: &Counterexample) -> Action {
    Action::OpenCounterexample { rule: rule.into(), example: Rc::new(example.clone()) }
}

fn counterexample(ui: &Ui, rule: &str, example: &Counterexample) -> Html {
    let listing = |caption: &'static str, ir: &str| {
        let line = |line| html!(<>{ super::code::view(&ui.services.host, line, &[]) }{ "\n" }</>);
        html!(if !ir.is_empty() { <figure><figcaption>{ caption }</figcaption><pre>{ for ir.lines().map(line) }</pre></figure> })
    };
    html! {
        <div class="counterexample">
            <p>
                { "For example, " }{ prose(example.message.trim_end_matches('.')) }{ ". " }
                { button(ui, "small", None, "Open this IR at the break", open(rule, example)) }
            </p>
            <div class="listings">{ listing("Before", &example.before) }{ listing("After", &example.after) }</div>
        </div>
    }
}

fn case(ui: &Ui, rule: &str, case: &RuleCase) -> Html {
    html! {
        <>
            <dt>{ code(&case.types) }</dt>
            <dd>
                <b>{ case.outcome.name() }</b>
                if let Some(reason) = &case.reason { { ": " }{ prose(reason) } }
                if let Some(example) = &case.counterexample {
                    { ": " }{ prose(example.message.trim_end_matches('.')) }{ ". " }
                    { button(ui, "link", None, &format!("Open the IR for {}", case.types), open(rule, example)) }
                }
            </dd>
        </>
    }
}
