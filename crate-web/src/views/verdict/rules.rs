//! The banner where the user's rules decide the verdict: with no IR, or with IR that does not show their fault.

use crease_core::api::page::Overview;
use crease_core::api::{RuleOutcome, Verdict};
use yew::prelude::*;

use super::Banner;
use crate::model::{Action, Panel};
use crate::rule_proofs::RuleAnswer;
use crate::views::widgets::{Icon, button, count, prose};
use crate::views::{Ui, meaning, parts, rule_proofs, unchecked};

/// Such as `A and B are wrong`.
fn are(rules: &[&RuleAnswer], outcome: RuleOutcome) -> Html {
    let verb = if rules.len() == 1 { "is" } else { "are" };
    html!(<>{ rule_proofs::names(rules) }{ format!(" {verb} {}", outcome.name()) }</>)
}

pub fn alone(ui: &Ui) -> Banner {
    let rules = ui.model.active_rules();
    if rules.answers.is_empty() {
        let headline = "No rule to prove".into();
        let detail = "Write a pattern, or switch one on.".into();
        return Banner { tone: "neutral", icon: Some(Icon::INFO), headline, detail };
    }
    let named = |outcome| are(&rules.with(Some(outcome)), outcome);
    let (tone, icon, headline) = match rules.verdict() {
        None => ("neutral", None, format!("Proving {}…", count(rules.answers.len(), "rule")).into()),
        Some(Verdict::Broken) => ("invalid", Some(Icon::CROSS), named(RuleOutcome::Wrong)),
        Some(Verdict::Ok) => ("valid", Some(Icon::FOR_ALL), named(RuleOutcome::Proved)),
        Some(_) => ("unchecked", Some(Icon::QUESTION), named(RuleOutcome::NotDecided)),
    };
    let detail = match &*ui.model.rule_proofs.answers {
        [only] => only.proof().map(|proof| format!("It is {}. ", proof.message)).unwrap_or_default(),
        all => {
            format!("Of {}: {}. Each answer below names its types. ", count(all.len(), "rule"), rule_proofs::tally(ui))
        }
    };
    Banner { tone, icon, headline, detail: prose(&(detail + "Paste MLIR to step through the rules on it.")) }
}

/// For a run without a lasting break.
pub fn wrong_on_other_ir(ui: &Ui, run: &Overview) -> Banner {
    let wrong = ui.model.active_rules().with(Some(RuleOutcome::Wrong));
    let steps = match run.report.steps {
        0 => "This IR has no step to take".into(),
        steps => format!("This IR has no lasting break in {}", count(steps as usize, "step")),
    };
    let detail = html! {
        <>
            { steps }{ ", but " }{ button(ui, "link", None, "other IR breaks", Action::Show(Panel::RuleProofs)) }{ "." }
            { meaning::summary(ui) }{ unchecked::summary(ui, run) }{ parts::summary(&ui.model) }
        </>
    };
    Banner { tone: "invalid", icon: Some(Icon::CROSS), headline: are(&wrong, RuleOutcome::Wrong), detail }
}
