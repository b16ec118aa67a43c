//! The banner that says in one line how the run went.

mod rules;

use crease_core::api::page::Overview;
use crease_core::api::{Break, BreakKind, Report, Severity, Unchecked, Verdict, coverage};
use yew::prelude::*;

use super::widgets::{Icon, button, code, count, kind_name, prose, source_link};
use super::{Ui, fuel, log, meaning, parts, rule_proofs, unchecked};
use crate::model::{Action, Check, Move, Panel, Status};

/// The timeline and the keys lead to any further ones.
const MOST_BREAKS_LISTED: usize = 4;

struct Banner {
    tone: &'static str,
    icon: Option<Icon>,
    headline: Html,
    detail: Html,
}

pub fn banner(ui: &Ui) -> Html {
    let model = &ui.model;
    let plain = |tone, icon, headline: &str, detail: &str| Banner {
        tone,
        icon,
        headline: headline.into(),
        detail: prose(detail),
    };
    let Banner { tone, icon, headline, detail } = match (&model.status, &model.run) {
        (Status::Done, Some(_)) if model.has_rules_alone() => rules::alone(ui),
        (Status::Done, Some(run)) if model.is_broken_by_rules() => rules::wrong_on_other_ir(ui, run),
        (Status::Done, Some(run)) => match model.graver_part() {
            Some((part, verdict)) => other_part(ui, part, verdict),
            None => outcome(ui, run),
        },
        (Status::Cancelled, _) => plain("neutral", Some(Icon::PAUSE), "Cancelled", "Nothing was checked."),
        (Status::Refused(reason), _) => plain("warning", Some(Icon::WARNING), "Crease cannot run this", reason),
        (Status::Died(reason), _) => {
            let detail = format!("Your text is kept, and a new engine takes over. The reason: {reason}");
            plain("warning", Some(Icon::WARNING), "The engine stopped", &detail)
        }
        _ => {
            let detail = match &model.progress {
                Some(progress) if model.status == Status::Slow => {
                    format!("{}: {}", progress.phase, count(progress.steps as usize, "step"))
                }
                _ => String::new(),
            };
            plain("neutral", None, "Running…", &detail)
        }
    };
    let aside = match model.status {
        Status::Slow => button(ui, "", None, "Cancel", Action::Cancel),
        Status::Cancelled | Status::Died(_) => button(ui, "", None, "Run again", Action::Run),
        Status::Done if !ui.is_compact() => break_list(ui),
        _ => Html::default(),
    };
    html! {
        <div class={classes!("verdict", tone)}>
            <span class={classes!("disc", icon.is_none().then_some("spinner"))}>{ icon.map(Icon::view) }</span>
            <div class="verdict-text" role="status" aria-busy={model.is_running().to_string()}>
                <p class="headline">{ headline }</p>
                <p>{ detail }if let (Status::Done, Some(run)) = (&model.status, &model.run) { { rule_proofs::summary(ui, run) } }</p>
            </div>
            { check_control(ui) }
            { aside }
        </div>
    }
}

/// It stands apart from the banner's text, which a screen reader reads out at each change.
fn check_control(ui: &Ui) -> Html {
    // An embed has little room, and a break is its verdict already.
    if ui.is_compact() && ui.model.verdict() == Some("broken") {
        return Html::default();
    }
    match ui.model.check {
        Check::Slow(burnt) if ui.model.is_checking() => html! {
            <div class="check">
                { fuel::gauge("Progress of the check", burnt) }
                { button(ui, "", None, "Stop the check", Action::StopCheck) }
            </div>
        },
        Check::Stopped(_) if ui.model.is_current() => {
            button(ui, "", None, "Start the check again", Action::RestartCheck)
        }
        _ => Html::default(),
    }
}

/// The part on show must not pass for the whole text.
fn other_part(ui: &Ui, part: u32, verdict: Verdict) -> Banner {
    let (tone, icon) = match verdict {
        Verdict::Broken => ("invalid", Icon::CROSS),
        Verdict::Inconclusive => ("unchecked", Icon::QUESTION),
        _ => ("warning", Icon::WARNING),
    };
    Banner {
        tone,
        icon: Some(icon),
        headline: format!("Part {} {}", part + 1, parts::verdict_phrase(verdict)).into(),
        detail: html!(<>{ parts::link(ui, part) }{ parts::summary(&ui.model) }</>),
    }
}

fn outcome(ui: &Ui, run: &Overview) -> Banner {
    let report = &run.report;
    let lasting = report.breaks.iter().find(|each| each.healed_at.is_none());
    match (report.verdict, lasting) {
        (Verdict::Broken, Some(first)) => Banner {
            tone: "invalid",
            icon: Some(Icon::CROSS),
            headline: blame(first, run),
            detail: html! {
                <>
                    { prose(&first.message) }{ " (" }{ source_link(ui, first.place) }{ ")" }
                    { unchecked::summary(ui, run) }{ parts::summary(&ui.model) }
                </>
            },
        },
        (Verdict::Inconclusive, _) if ui.model.document.source.trim().is_empty() => Banner {
            tone: "neutral",
            icon: Some(Icon::INFO),
            headline: "Nothing to run yet".into(),
            detail: "Paste MLIR, drop a file, open an example, or write a rule under Your rules to have it proved."
                .into(),
        },
        (Verdict::Inconclusive | Verdict::Ok, _) => match (report.suspects().next(), ui.model.stopped_check()) {
            (Some(first), _) => suspicion(ui, run, first),
            (None, Some(reason)) => Banner {
                tone: "unchecked",
                icon: Some(Icon::QUESTION),
                headline: "Inconclusive. The check of results did not come to its end".into(),
                detail: html!(<>{ prose(&format!("The reason: {reason}.")) }{ meaning::summary(ui) }{ unchecked::summary(ui, run) }{ parts::summary(&ui.model) }</>),
            },
            (None, None) if report.verdict == Verdict::Ok => all_clear(ui, report),
            (None, None) => inconclusive(ui, run),
        },
        _ => {
            let errors: Vec<_> = report.diagnostics.iter().filter(|each| each.severity == Severity::Error).collect();
            let first = errors
                .first()
                .map(|first| html!(<>{ prose(&first.message) }{ " (" }{ source_link(ui, first.place) }{ ")" }</>));
            Banner {
                tone: "warning",
                icon: Some(Icon::WARNING),
                headline: match run.passes.last() {
                    Some(pass) => html!(<>{ code(&pass.name) }{ " refused the IR" }</>),
                    None => format!("The input has {}", count(errors.len(), "error")).into(),
                },
                detail: html!(<>{ first }{ unchecked::summary(ui, run) }{ parts::summary(&ui.model) }</>),
            }
        }
    }
}

fn suspicion(ui: &Ui, run: &Overview, first: &Unchecked) -> Banner {
    let step = button(ui, "link", None, &format!("See step {}", first.step), Action::Go(Move::To(first.step)));
    Banner {
        tone: unchecked::SUSPECT,
        icon: Some(Icon::WARNING),
        headline: html!(<>{ code(&first.rule) }{ format!(" is suspect at step {} of {}", first.step, run.report.steps) }</>),
        detail: html!(<>{ "Results differ, but that is no proof of a fault. " }{ step }{ unchecked::summary(ui, run) }{ parts::summary(&ui.model) }</>),
    }
}

fn inconclusive(ui: &Ui, run: &Overview) -> Banner {
    let report = &run.report;
    let is_checking = ui.model.is_checking_meaning();
    let (tone, icon) = if is_checking { ("neutral", None) } else { ("unchecked", Some(Icon::QUESTION)) };
    let headline = match coverage::checked(report, run.log.as_ref()) {
        _ if ui.model.is_testing() => format!("Checking {}…", count(report.steps as usize, "step")),
        // A proof may close a gap.
        _ if is_checking => "Inconclusive so far".into(),
        Some(checked) => format!("Inconclusive. {checked}"),
        None => "Inconclusive".into(),
    };
    let detail = html!(<>{ unchecked::summary(ui, run) }{ meaning::summary(ui) }{ parts::summary(&ui.model) }{ warnings(ui, report) }</>);
    Banner { tone, icon, headline: headline.into(), detail }
}

fn all_clear(ui: &Ui, report: &Report) -> Banner {
    let steps = count(report.steps as usize, "step");
    let is_checking = ui.model.is_checking_meaning();
    let no_break = format!("No break {} {steps}", if is_checking { "so far in" } else { "in" });
    let (mut headline, detail) = match (report.steps, report.breaks.len(), ui.model.log()) {
        (_, 0, Some(log)) => (no_break, log::summary(log)),
        (0, ..) => ("No step to take".into(), "The verifier found no error, and no rule applies.".into()),
        (_, 0, _) => (no_break, "The IR passed the verifier after every step.".into()),
        (_, healed, _) => (format!("Valid after {steps}"), format!("On the way, {} healed.", count(healed, "break"))),
    };
    if let Some(part) = ui.model.document.settings.part {
        headline += &format!(" in part {}", part + 1);
    }
    let is_open = ui.model.final_verdict().is_none();
    let (tone, icon) = if is_open { ("neutral", None) } else { ("valid", Some(Icon::CHECK)) };
    let detail = html!(<>{ detail }{ meaning::summary(ui) }{ parts::summary(&ui.model) }{ warnings(ui, report) }</>);
    Banner { tone, icon, headline: headline.into(), detail }
}

/// Valid IR may still be sure to fault, or have met a known defect.
fn warnings(ui: &Ui, report: &Report) -> Html {
    let mut warnings = report.diagnostics.iter().filter(|each| each.severity == Severity::Warning);
    let label = count(warnings.clone().count(), "warning");
    let Some(first) = warnings.next() else { return Html::default() };
    html! {
        <span class="warning caveat">
            <span class="disc">{ Icon::WARNING.view() }</span>
            <span>{ button(ui, "link", None, &label, Action::Show(Panel::Problems)) }{ ": " }{ prose(&first.message) }</span>
        </span>
    }
}

fn blame(first: &Break, run: &Overview) -> Html {
    let when = format!(" at step {} of {}", first.step, run.report.steps);
    if first.op.is_empty() {
        let verb = if first.kind == BreakKind::Crash { "died" } else { "failed" };
        return format!("The compiler {verb} in {}", first.rule).into();
    }
    let verb = match first.kind {
        BreakKind::Crash if run.log.is_some() => " crashed the compiler on ",
        BreakKind::Crash if first.code == "undefined-behaviour" => " has undefined behaviour on ",
        BreakKind::Crash if run.report.release.is_some() => " would crash mlir-opt 22 on ",
        BreakKind::Crash => " would crash mlir-opt on ",
        BreakKind::Meaning => " changed the result of ",
        BreakKind::Nonconforming => " lost the conformance of ",
        BreakKind::Loop => " goes round in circles on ",
        _ => " broke ",
    };
    html!(<>{ code(&first.rule) }{ verb }{ code(&first.op) }{ when }</>)
}

fn break_list(ui: &Ui) -> Html {
    let breaks = ui.model.breaks();
    let item = |each: &Break| {
        let current = (each.step == ui.model.step).then_some("step");
        html! {
            <li>
                <button type="button" aria-current={current} onclick={ui.on(Action::Go(Move::To(each.step)))}>
                    <span class="when">
                        { format!("Step {}: ", each.step) }
                        <b>{ kind_name(each.kind) }</b>
                        { each.healed_at.map(|_| ", healed") }
                    </span>
                    { " " }{ code(&each.rule) }
                </button>
            </li>
        }
    };
    html! {
        if !breaks.is_empty() {
            <ol class="break-list" aria-label="Breaks">
                { for breaks.iter().take(MOST_BREAKS_LISTED).map(item) }
                if breaks.len() > MOST_BREAKS_LISTED {
                    <li>{ format!("and {} more", breaks.len() - MOST_BREAKS_LISTED) }</li>
                }
            </ol>
        }
    }
}
