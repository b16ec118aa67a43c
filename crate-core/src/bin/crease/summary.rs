//! The first and last lines of `crease explain`: what was run, what was found, what was checked, and what was not.

use crease_core::api::coverage;
use crease_core::api::page::{LogSteps, Referral};
use crease_core::api::{MeaningCheck, MeaningOutcome, Report, Verdict};

use super::agenda::Agenda;
use super::args::Verb;
use super::refusal;
use super::render::{BOLD, Renderer, YELLOW, counted};
use super::walk::FollowedRun;

/// `--json` lists every gap.
const MOST_REASONS: usize = 12;
const MOST_UNPROVED: usize = 4;

/// Says which passes were taken from the text.
pub fn tell_passes(page: &mut Renderer, agenda: &Agenda) {
    let runs: Vec<_> = agenda.followed.iter().filter(|run| run.has_passes()).collect();
    for run in &runs {
        let tool = if run.tool == "mlir-opt" { String::new() } else { format!(" (Crease's own, for {})", run.tool) };
        page.plain(&format!("Passes from {}: {}{tool}\n", run.name(), run.pipeline));
    }
    if !runs.is_empty() {
        page.plain("\n");
    }
}

pub fn tell_release(page: &mut Renderer, report: &Report, referral: Option<&Referral>, file: &str) {
    let Some(release) = &report.release else { return };
    page.plain(&format!("The text seems to be from {}.", release.name));
    if let Some(command) = referral.and_then(|referral| refusal::command(referral, Verb::Explain, file)) {
        page.plain(" These steps are still MLIR 22's. To check your own compiler's, explain its dump log, or run:\n");
        page.plain(&format!("  {command}\n"));
    }
    page.plain("\n");
}

pub fn tell_expected_failures(page: &mut Renderer, runs: &[FollowedRun]) {
    let parts = runs.iter().map(|run| run.expected_failures).max().unwrap_or(0);
    if parts > 0 {
        page.plain(&format!("As the test expects, {} had an error.\n", counted(parts, "part")));
    }
}

pub fn tell(page: &mut Renderer, report: &Report, log: Option<&LogSteps>) {
    if report.verdict == Verdict::InvalidInput {
        return;
    }
    let steps = counted(report.steps, "step");
    let healed = report.breaks.iter().filter(|one| one.healed_at.is_some()).count();
    if !report.breaks.is_empty() {
        let breaks = counted(report.breaks.len() as u32, "break");
        page.put(BOLD, &format!("{breaks} in {steps}, {healed} healed.")).plain("\n");
    } else if report.verdict == Verdict::Ok {
        page.put(BOLD, &format!("No break in {steps}.")).plain("\n");
    }
    if !report.unchecked.is_empty() {
        gaps(page, report, log);
    }
    if let Some(log) = log {
        page.plain(&format!("Each step is a dump of the log; {} changed nothing.\n", log.unchanged.len()));
    }
    match &report.meaning {
        Some(checks) => {
            proved(page, report, checks, log);
            tested(page, checks);
        }
        None if report.steps > 0 => _ = page.plain("Results were not compared.\n"),
        None => {}
    }
}

/// Such as `3 steps` if that is all of them, or else `2 of 3 steps`.
fn part_of(part: u32, all: u32, noun: &str) -> String {
    if part == all { counted(all, noun) } else { format!("{part} of {}", counted(all, noun)) }
}

fn proved(page: &mut Renderer, report: &Report, checks: &[MeaningCheck], log: Option<&LogSteps>) {
    let mut parts = Vec::new();
    let functions = checks.iter().filter(|check| check.proved).count() as u32;
    if functions > 0 {
        parts.push(part_of(functions, checks.len() as u32, "changed function"));
    }
    if !report.proved.is_empty() {
        let is_idle = |step: &u32| {
            log.is_some_and(|log| [&log.unchanged, &log.without_pass].iter().any(|it| it.binary_search(step).is_ok()))
        };
        let steps = (1..=report.steps).filter(|step| report.is_proved(*step) || !is_idle(step)).count() as u32;
        parts.push(part_of(report.proved_steps(), steps, if log.is_some() { "changing step" } else { "step" }));
    }
    if !parts.is_empty() {
        page.plain(&format!("Proved for every input: {}.\n", parts.join(", and ")));
    }
}

fn tested(page: &mut Renderer, checks: &[MeaningCheck]) {
    let tested: Vec<_> =
        checks.iter().filter(|check| check.outcome == MeaningOutcome::Agrees && !check.proved).collect();
    if tested.is_empty() {
        return;
    }
    let functions = counted(tested.len() as u32, "changed function");
    page.plain(&format!("No result differed in {functions}, on the inputs that were tried.\n"));
    let mut reasons = tested.iter().filter_map(|check| Some((&check.function, check.why_not_proved.as_ref()?)));
    for (function, why) in reasons.by_ref().take(MOST_UNPROVED) {
        page.plain(&format!("  @{function} is tested, not proved, as {why}.\n"));
    }
    if reasons.next().is_some() {
        page.plain("  --json lists the rest.\n");
    }
}

fn gaps(page: &mut Renderer, report: &Report, log: Option<&LogSteps>) {
    if report.verdict == Verdict::Inconclusive {
        page.put(YELLOW.bold(), "Inconclusive. ");
    }
    if let Some(checked) = coverage::checked(report, log) {
        page.put(BOLD, &checked).plain(" ");
    }
    let groups = coverage::groups(report, log);
    page.put(BOLD, &coverage::not_checked(&groups)).plain("\n");
    for group in groups.iter().take(MOST_REASONS) {
        let names = if group.names.is_empty() { String::new() } else { format!(": {}", group.names) };
        page.plain("  ");
        if group.gap.suspect {
            page.put(YELLOW.bold(), "suspect: ");
        }
        page.plain(&format!("{}{names}\n    {}\n", group.steps, group.gap.reason));
    }
    if groups.len() > MOST_REASONS {
        page.plain("  --json lists the rest.\n");
    }
}
