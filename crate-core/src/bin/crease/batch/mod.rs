//! `explain` and `check` on many files, each on its own.

mod finding;
mod summary;

use crease_core::api::{self, Diagnostic, Verdict};

use self::finding::Finding;
use super::agenda::Agenda;
use super::args::{Invocation, Verb};
use super::console::Console;
use super::listing::{Entry, Listing};
use super::outcome::{Failure, Outcome, Status};
use super::reading::Ground;
use super::render::{BOLD, Renderer};
use super::story::{self, Subject};
use super::{explain, output};

/// Once this many lines are printed about files that fail, further ones stand only in the summary.
const LINES_FOR_FAILURES: usize = 100;
/// The same for warnings and breaks that healed, which must not crowd out the failures.
const LINES_FOR_REMARKS: usize = 40;
const DIAGNOSTICS_OF_A_FILE: usize = 5;

pub fn each(
    invocation: &Invocation,
    listing: &Listing,
    ground: Ground,
    console: &mut Console,
) -> Result<Status, Failure> {
    let is_explain = matches!(invocation.verb, Verb::Explain);
    if let Some(flag) = ["step", "inside"].into_iter().find(|flag| is_explain && invocation.number(flag).is_some()) {
        return Err(Failure::usage(format!("--{flag} needs one timeline: name one file, or add --together")));
    }
    // Wrong settings are told once, and not for each file.
    api::check("", &invocation.settings)?;

    let is_unbounded = invocation.max_errors() == Some(usize::MAX);
    let room = |lines| if is_unbounded { usize::MAX } else { lines };
    let mut batch = Batch {
        invocation,
        room_for_failures: room(LINES_FOR_FAILURES),
        room_for_remarks: room(LINES_FOR_REMARKS),
        untold: 0,
    };
    let total = listing.entries().count();
    let mut findings = Vec::new();
    for (number, entry) in (1..).zip(listing.entries()) {
        console.status_line.start(&format!("file {number} of {total}: {}", entry.shown_name()));
        findings.push(batch.take(entry, console)?);
    }
    console.status_line.clear();

    let status = summary::status(&findings, ground);
    let text = if invocation.has("json") {
        summary::json(&findings, status, ground)
    } else {
        summary::text(&findings, ground, batch.untold, invocation, console.stdout_colour)
    };
    output::write(&Outcome::fine(text), None, console.stdout)?;
    Ok(status)
}

struct Batch<'a> {
    invocation: &'a Invocation,
    /// In lines.
    room_for_failures: usize,
    room_for_remarks: usize,
    /// How many files had something to show, for which there was no room.
    untold: u32,
}

impl Batch<'_> {
    /// Fails only if the output cannot be written.
    fn take(&mut self, entry: &Entry, console: &mut Console) -> Result<Finding, Failure> {
        let invocation = self.invocation;
        let file = entry.shown_name();
        let source = match entry.text() {
            Ok(source) => source,
            Err(failure) => return Ok(Finding::failed(file, failure)),
        };
        if matches!(invocation.verb, Verb::Check) {
            let report = api::check(&source, &invocation.settings)?;
            self.tell(file, &source, "", &report.diagnostics, report.verdict.into(), console)?;
            return Ok(Finding::checked(file, report));
        }

        let agenda = match Agenda::of(&invocation.settings, &source, invocation.verb, &entry.name) {
            Ok(agenda) => agenda,
            Err(refusal) => return Ok(Finding::refused(file, refusal)),
        };
        let words = invocation.words_for(&entry.name);
        let subject = Subject { file: &entry.name, source: &source, words: Some(&words) };
        let mut explanation = match story::tell_agenda(&subject, &agenda, explain::view(invocation), console) {
            Ok(explanation) => explanation,
            Err(error) => return Ok(Finding::failed(file, error.into())),
        };
        let story = std::mem::take(&mut explanation.text);
        let report = &explanation.report;
        let status = explain::status(invocation, report);
        let has_story = !report.breaks.is_empty() || report.suspects().next().is_some();
        let lists_steps = invocation.has("steps") && report.verdict != Verdict::InvalidInput;
        let story = if has_story || lists_steps { &story } else { "" };
        self.tell(file, &source, story, &report.diagnostics, status, console)?;
        Ok(Finding::explained(entry, explanation, &agenda, status))
    }

    /// Shows what there is to say of one file, if there is room for it.
    fn tell(
        &mut self,
        file: &str,
        source: &str,
        story: &str,
        diagnostics: &[Diagnostic],
        status: Status,
        console: &mut Console,
    ) -> Result<(), Failure> {
        let invocation = self.invocation;
        if invocation.has("json") || story.is_empty() && diagnostics.is_empty() {
            return Ok(());
        }
        let is_failure = matches!(status, Status::Broken | Status::Invalid);
        let room = if is_failure { &mut self.room_for_failures } else { &mut self.room_for_remarks };
        let lists_steps = matches!(invocation.verb, Verb::Explain) && invocation.has("steps");
        if *room == 0 && (!lists_steps || story.is_empty()) {
            self.untold += 1;
            return Ok(());
        }
        let mut errors = Renderer::new(file, source, console.stderr_colour);
        errors.diagnostics(diagnostics, invocation.max_errors().unwrap_or(DIAGNOSTICS_OF_A_FILE));
        console.complain(&errors.out);
        *room = room.saturating_sub(errors.out.lines().count() + story.lines().count());
        if story.is_empty() {
            return Ok(());
        }
        let mut page = Renderer::new(file, "", console.stdout_colour);
        page.put(BOLD, &format!("==> {file} <==")).plain("\n");
        output::write(&Outcome::fine(format!("{}{story}\n", page.out)), None, console.stdout)
    }
}
