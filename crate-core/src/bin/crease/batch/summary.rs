//! The summary of many files: those that are not ok, the counts, and one exit status.

use std::collections::BTreeMap;

use clap::builder::styling::Style;
use crease_core::api::Severity;
use serde::Serialize;

use super::super::args::Invocation;
use super::super::console::Colour;
use super::super::outcome::Status;
use super::super::reading::Ground;
use super::super::render::{self, BOLD, GREEN, RED, Renderer, YELLOW, counted};
use super::finding::{Body, Finding};

const GRAVEST_FIRST: [Status; 5] = [Status::Broken, Status::Invalid, Status::Usage, Status::Inconclusive, Status::Fine];

/// Limits on what is shown to a person. `--json` has it all.
const MOST_FILES_OF_A_VERDICT: usize = 60;
const MOST_PIPELINES: usize = 8;
const LONGEST_HEADLINE: usize = 160;

pub fn status(findings: &[Finding], ground: Ground) -> Status {
    let is_found = |&status: &Status| {
        findings.iter().any(|one| one.status == status) || status == Status::Inconclusive && ground == Ground::Doubt
    };
    GRAVEST_FIRST.into_iter().find(is_found).unwrap_or(Status::Fine)
}

fn count(findings: &[Finding], is_counted: impl Fn(&Finding) -> bool) -> u32 {
    findings.iter().filter(|one| is_counted(one)).count() as u32
}

#[derive(Serialize)]
struct Json<'a> {
    version: u32,
    verdict: &'static str,
    reading: &'static str,
    may_be_versions: bool,
    summary: BTreeMap<&'static str, u32>,
    files: &'a [Finding],
}

pub fn json(findings: &[Finding], status: Status, ground: Ground) -> String {
    let counts = GRAVEST_FIRST.map(|status| (status.verdict(), count(findings, |one| one.status == status)));
    render::json(&Json {
        version: 1,
        verdict: status.verdict(),
        reading: "each",
        may_be_versions: ground == Ground::Doubt,
        summary: counts.into_iter().chain([("files", findings.len() as u32)]).collect(),
        files: findings,
    })
}

fn label(status: Status) -> (Style, &'static str) {
    match status {
        Status::Broken => (RED, "broken"),
        Status::Invalid => (RED, "invalid"),
        Status::Usage => (YELLOW, "refused"),
        Status::Inconclusive => (YELLOW, "inconclusive"),
        Status::Fine => (GREEN, "ok"),
    }
}

/// `untold` files had breaks, errors or warnings that were not shown.
pub fn text(findings: &[Finding], ground: Ground, untold: u32, invocation: &Invocation, colour: Colour) -> String {
    let mut page = Renderer::new("", "", colour);
    if untold > 0 {
        let files = counted(untold, "more file");
        page.plain(&format!("The details of {files} are not shown. Name one alone, or add --max-errors=0.\n\n"));
    }
    let most = invocation.max_errors().unwrap_or(0).max(MOST_FILES_OF_A_VERDICT);
    for status in GRAVEST_FIRST.into_iter().filter(|&status| status != Status::Fine) {
        list(&mut page, findings, status, most);
    }
    if findings.iter().any(|one| one.status != Status::Fine) {
        page.plain("\n");
    }
    pipelines(&mut page, findings);
    caveats(&mut page, findings);
    if let Some(sentence) = ground.sentence() {
        page.put(if ground == Ground::Doubt { YELLOW } else { Style::new() }, &sentence).plain("\n");
    }
    let tally = |status| {
        let files = count(findings, |one| one.status == status);
        (files > 0).then(|| format!("{files} {}", label(status).1))
    };
    let tallies: Vec<_> = GRAVEST_FIRST.into_iter().filter_map(tally).collect();
    page.put(BOLD, &format!("{}: {}.", counted(findings.len() as u32, "file"), tallies.join(", "))).plain("\n");
    page.out
}

fn list(page: &mut Renderer, findings: &[Finding], status: Status, most: usize) {
    let (style, label) = label(status);
    let alike: Vec<_> = findings.iter().filter(|one| one.status == status).collect();
    for one in alike.iter().take(most) {
        page.put(style.bold(), &format!("{label:12}")).plain("  ").put(BOLD, &one.file.replace('\n', " "));
        page.plain(&format!(": {}\n", shortened(&one.headline())));
        for command in &one.commands {
            page.plain(&format!("{:16}{command}\n", ""));
        }
    }
    if alike.len() > most {
        let rest = counted((alike.len() - most) as u32, "more file");
        page.put(style.bold(), &format!("{label:12}")).plain(&format!("  {rest}, which --json lists\n"));
    }
}

fn shortened(headline: &str) -> String {
    let line = headline.lines().next().unwrap_or_default();
    match line.char_indices().nth(LONGEST_HEADLINE) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.into(),
    }
}

/// Says which passes were taken from the files themselves.
fn pipelines(page: &mut Renderer, findings: &[Finding]) {
    let mut files = BTreeMap::<&str, u32>::new();
    let runs = findings.iter().filter_map(Finding::explanation).flat_map(|explanation| &explanation.runs);
    for run in runs.filter(|run| !run.pipeline.is_empty()) {
        *files.entry(&run.pipeline).or_default() += 1;
    }
    if files.is_empty() {
        return;
    }
    let mut files: Vec<_> = files.into_iter().collect();
    files.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    page.plain("Passes that the files ask for, and that were run:\n");
    for (pipeline, count) in files.iter().take(MOST_PIPELINES) {
        page.plain(&format!("  {} ({})\n", shortened(pipeline), counted(*count, "file")));
    }
    if files.len() > MOST_PIPELINES {
        page.plain(&format!("  and {}\n", counted((files.len() - MOST_PIPELINES) as u32, "other pipeline")));
    }
}

/// What "ok" does not say.
fn caveats(page: &mut Renderer, findings: &[Finding]) {
    let mut tell = |holds: &dyn Fn(&Finding) -> bool, what: &str| {
        let files = count(findings, |one| one.status == Status::Fine && holds(one));
        if files > 0 {
            page.plain(&format!("{} {what}\n", counted(files, "ok file")));
        }
    };
    tell(&|one| one.is_only_verified, "had no pass to run, only verification. Name one, such as --canonicalize.");
    tell(
        &|one| one.explanation().is_some_and(|it| it.runs.iter().any(|run| run.expected_failures > 0)),
        "had invalid parts, as the RUN lines expect.",
    );
    tell(&|one| one.explanation().is_some_and(|it| !it.report.breaks.is_empty()), "had breaks that healed.");
    tell(&|one| one.diagnostics().iter().any(|it| it.severity == Severity::Warning), "had warnings.");
    tell(
        &|one| !one.is_only_verified && one.explanation().is_some_and(|it| it.report.release.is_some()),
        "seemed to be from another release. Any pass that Crease ran was MLIR 22's.",
    );
    tell(
        &|one| matches!(&one.body, Body::Checked(report) if report.unchecked_ops > 0),
        "had ops that went unchecked, being of a dialect or type that Crease does not know.",
    );
}
