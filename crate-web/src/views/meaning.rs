//! What the meaning check found. Agreement on some inputs is only evidence, so it must never read as a proof.

use crease_core::api::{MeaningCheck, MeaningOutcome};
use yew::prelude::*;

use super::Ui;
use super::assurance::{self, Assurance};
use super::fuel::Budget;
use super::widgets::{Icon, button, code, count, empty, message, prose, source_link};
use crate::model::{Action, Model, Panel};

const UNDER_WAY: &str = "Comparing results before and after…";
const MOST_LISTED: usize = 200;

fn checks(model: &Model) -> &[MeaningCheck] {
    model.run.as_ref().and_then(|run| run.report.meaning.as_deref()).unwrap_or_default()
}

#[derive(Clone, Copy, PartialEq)]
enum Finding {
    Differs,
    NoDifference(Assurance),
}

/// The gravest first, each with its words for the banner.
const FINDINGS: [(Finding, &str); 4] = [
    (Finding::Differs, "a difference in {}"),
    (Finding::NoDifference(Assurance::Unchecked), "{} not checked"),
    (Finding::NoDifference(Assurance::Tested), "no difference in the tests of {}"),
    (Finding::NoDifference(Assurance::Proved), "{} proved"),
];

fn finding(check: &MeaningCheck) -> Finding {
    match check.outcome {
        MeaningOutcome::Agrees if check.proved => Finding::NoDifference(Assurance::Proved),
        MeaningOutcome::Agrees => Finding::NoDifference(Assurance::Tested),
        MeaningOutcome::Differs => Finding::Differs,
        _ => Finding::NoDifference(Assurance::Unchecked),
    }
}

/// For the banner.
pub fn summary(ui: &Ui) -> Html {
    let checks = checks(&ui.model);
    let tally = |(wanted, words): (Finding, &str)| {
        let functions = checks.iter().filter(|check| finding(check) == wanted).count();
        (functions > 0).then(|| words.replace("{}", &count(functions, "function")))
    };
    let findings = match checks {
        _ if ui.model.is_testing() => return html!(<span class="meaning">{ " " }{ UNDER_WAY }</span>),
        [] => return Html::default(),
        [only] if only.outcome == MeaningOutcome::Agrees => only.message.clone(),
        _ => FINDINGS.into_iter().filter_map(tally).collect::<Vec<_>>().join(", "),
    };
    let details = button(ui, "link", None, "Results before and after", Action::Show(Panel::Meaning));
    html! {
        <>
            <span class="meaning">{ " " }{ details }{ ": " }{ prose(&findings) }{ "." }</span>
            <span class="proofs">{ " " }{ assurance::summary(&ui.model) }</span>
        </>
    }
}

pub fn view(ui: &Ui) -> Html {
    let checks = checks(&ui.model);
    if checks.is_empty() {
        let why = match ui.model.stopped_check() {
            Some(_) => "The check did not come to its end.",
            None if ui.model.is_testing() => UNDER_WAY,
            None => "No function was run.",
        };
        return html!(<div class="virtual">{ empty(why) }{ assurance::glossary() }<Budget ..ui.clone() /></div>);
    }
    let in_order =
        FINDINGS.into_iter().flat_map(|(wanted, _)| checks.iter().filter(move |check| finding(check) == wanted));
    html! {
        <div class="virtual" role="group" aria-label="Meaning check" tabindex="0">
            { for in_order.take(MOST_LISTED).map(|check| row(ui, check)) }
            if checks.len() > MOST_LISTED {
                { empty(&format!("{} not shown.", count(checks.len() - MOST_LISTED, "more function"))) }
            }
            { empty("Each changed function is run before and after the passes, on the same edge values and seeded \
                     random inputs. Crease then tries to prove each step.") }
            { assurance::glossary() }
            <Budget ..ui.clone() />
        </div>
    }
}

fn row(ui: &Ui, check: &MeaningCheck) -> Html {
    let (tone, icon, label) = match finding(check) {
        Finding::Differs => ("invalid", Icon::CROSS, Some("differs: ")),
        Finding::NoDifference(Assurance::Unchecked) => ("unchecked", Icon::QUESTION, Some("not checked: ")),
        // Otherwise the message says so, with the reason.
        Finding::NoDifference(Assurance::Tested) if check.why_not_proved.is_none() => {
            ("tested", Icon::FLASK, Some("tested: "))
        }
        Finding::NoDifference(assurance) => (assurance.name(), assurance.icon(), None),
    };
    let body = html! {
        <p>
            { code(&format!("@{}", check.function)) }{ ", " }{ source_link(ui, check.place) }{ ": " }
            <b>{ label }</b>{ prose(&check.message) }
        </p>
    };
    message(tone, icon, body)
}
