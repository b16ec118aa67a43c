//! What the meaning check found. Agreement on some inputs is evidence, so no wording here may read as a proof.

use crease_core::api::{MeaningCheck, MeaningOutcome};
use yew::prelude::*;

use super::Ui;
use super::fuel::Budget;
use super::widgets::{Icon, button, code, count, empty, message, prose, source_link};
use crate::model::{Action, Model, Panel};

const UNDER_WAY: &str = "Comparing results before and after…";
const MOST_LISTED: usize = 200;

fn checks(model: &Model) -> &[MeaningCheck] {
    model.run.as_ref().and_then(|run| run.report.meaning.as_deref()).unwrap_or_default()
}

/// One sentence, for the banner.
pub fn summary(ui: &Ui) -> Html {
    let checks = checks(&ui.model);
    let tally = |(outcome, words): (MeaningOutcome, &str)| {
        let functions = checks.iter().filter(|check| check.outcome == outcome).count();
        (functions > 0).then(|| words.replace("{}", &count(functions, "function")))
    };
    let findings = match checks {
        _ if ui.model.is_checking_meaning() => return html!(<span class="meaning">{ " " }{ UNDER_WAY }</span>),
        [] => return Html::default(),
        [only] if only.outcome == MeaningOutcome::Agrees => only.message.clone(),
        _ => {
            let outcomes = [
                (MeaningOutcome::Differs, "a difference in {}"),
                (MeaningOutcome::Agrees, "no difference found in {}"),
                (MeaningOutcome::NotChecked, "{} not checked"),
            ];
            outcomes.into_iter().filter_map(tally).collect::<Vec<_>>().join(", ")
        }
    };
    let details = button(ui, "link", None, "Results before and after", Action::Show(Panel::Meaning));
    html!(<span class="meaning">{ " " }{ details }{ format!(": {findings}.") }</span>)
}

pub fn view(ui: &Ui) -> Html {
    let checks = checks(&ui.model);
    if checks.is_empty() {
        let why = match ui.model.stopped_check() {
            Some(_) => "The check did not come to its end.",
            None if ui.model.is_checking_meaning() => UNDER_WAY,
            None => "No function was run.",
        };
        return html!(<div class="virtual">{ empty(why) }<Budget ..ui.clone() /></div>);
    }
    let in_order = [MeaningOutcome::Differs, MeaningOutcome::NotChecked, MeaningOutcome::Agrees]
        .into_iter()
        .flat_map(|outcome| checks.iter().filter(move |check| check.outcome == outcome));
    html! {
        <div class="virtual" role="group" aria-label="Meaning check" tabindex="0">
            { for in_order.take(MOST_LISTED).map(|check| row(ui, check)) }
            if checks.len() > MOST_LISTED {
                { empty(&format!("{} not shown.", count(checks.len() - MOST_LISTED, "more function"))) }
            }
            { empty("Each changed function is run before and after the passes, on the same edge values and seeded \
                     random inputs. A difference may hide on inputs that were not tried.") }
            <Budget ..ui.clone() />
        </div>
    }
}

fn row(ui: &Ui, check: &MeaningCheck) -> Html {
    let (tone, icon, label) = match check.outcome {
        MeaningOutcome::Agrees => ("valid", Icon::CHECK, None),
        MeaningOutcome::Differs => ("invalid", Icon::CROSS, Some("differs: ")),
        _ => ("unchecked", Icon::QUESTION, Some("not checked: ")),
    };
    let body = html! {
        <p>
            { code(&format!("@{}", check.function)) }{ ", " }{ source_link(ui, check.place) }{ ": " }
            <b>{ label }</b>{ prose(&check.message) }
        </p>
    };
    message(tone, icon, body)
}
