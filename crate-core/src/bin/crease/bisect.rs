//! `crease bisect`: naming the pass and the pattern at fault in the user's own compiler.

use std::path::Path;

use crease_core::api::bisect::{self, Bisection};
use crease_core::api::compiler::Compiler;
use crease_core::api::{self, Report, Settings};
use serde::Serialize;

use super::agenda::Agenda;
use super::args::Invocation;
use super::console::{Console, MOST_DIAGNOSTICS};
use super::outcome::{Failure, Outcome, Status};
use super::render::{BOLD, Renderer, json};
use super::story::{Subject, View};
use super::{output, story, summary};

/// What the log is called if it is not saved.
const UNSAVED: &str = "<log>";

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    report: &'a Report,
    notes: &'a [String],
    reduced_log: Option<&'a str>,
}

pub fn bisect(invocation: &Invocation, compiler: &mut dyn Compiler, console: &mut Console) -> Result<Outcome, Failure> {
    let saved = invocation.own_output();
    saved.map(require_place_for).transpose()?;
    let found = api::drive(bisect::bisect, compiler, &invocation.settings, console.status_line.listener())
        .map_err(Failure::usage)?;
    let bisection = match found {
        bisect::Outcome::Checked(bisection) => bisection,
        bisect::Outcome::Refused(messages) => return Ok(refusal(invocation, &messages, console)),
        bisect::Outcome::NoPass(report) => return Ok(without_pass(invocation, &report, console)),
    };
    if let Some(file) = saved {
        output::write(&Outcome::fine(bisection.whole_log()), Some(file), console.stdout)?;
    }
    let name = saved.map_or(UNSAVED.into(), |file| file.to_string_lossy());
    let text = if invocation.has("json") {
        let Bisection { report, notes, reduced_log, .. } = &*bisection;
        json(&Json { report, notes, reduced_log: reduced_log.as_deref() })
    } else {
        tell(&bisection, &name, invocation, console)?
    };
    console.report(&name, &bisection.log, &bisection.report.diagnostics);
    Ok(Outcome::new(bisection.report.verdict.into(), text, Vec::new()))
}

/// The search may take long, so this is not left to the end.
fn require_place_for(log: &Path) -> Result<(), Failure> {
    let folder = log.parent().filter(|folder| !folder.as_os_str().is_empty());
    if log == Path::new("-") || log.is_dir() || folder.is_some_and(|folder| !folder.is_dir()) {
        return Err(Failure::usage(format!("-o takes a file in a folder that exists, but got '{}'", log.display())));
    }
    Ok(())
}

fn refusal(invocation: &Invocation, messages: &str, console: &Console) -> Outcome {
    let mut page = Renderer::new("", "", console.stderr_colour);
    page.compiler_messages(messages, MOST_DIAGNOSTICS)
        .plain("crease: error: the compiler failed before its first pass\n");
    let status = if bisect::is_about_usage(messages) { Status::Usage } else { Status::Invalid };
    let is_json = invocation.has("json") && status == Status::Invalid;
    let output = if is_json { json(&bisect::report_of_refusal(messages)) } else { String::new() };
    Outcome { status, output, remarks: page.out, diagnostics: Vec::new() }
}

fn without_pass(invocation: &Invocation, report: &Report, console: &Console) -> Outcome {
    let mut page = Renderer::new("", "", console.stdout_colour);
    summary::tell(&mut page, report, None);
    Outcome::new(report.verdict.into(), if invocation.has("json") { json(report) } else { page.out }, Vec::new())
}

fn tell(bisection: &Bisection, name: &str, invocation: &Invocation, console: &Console) -> Result<String, Failure> {
    let words = [name.to_string()];
    let words = (name != UNSAVED).then_some(&words[..]);
    let mut page = Renderer::new(name, "", console.stdout_colour);
    let subject = Subject { file: name, source: &bisection.log, words };
    let agenda = Agenda::checked(&invocation.settings, &bisection.report);
    page.out += &story::tell_agenda(&subject, &agenda, View::default(), console)?.text;
    if words.is_none() && !bisection.report.breaks.is_empty() {
        page.plain("Lines and steps are those of the compiler's log, which -o LOG saves.\n");
    }
    for note in &bisection.notes {
        page.plain(&format!("\n{note}\n"));
    }
    if let Some(log) = &bisection.reduced_log {
        page.plain("\n").put(BOLD, "The first of these breaks again, on a smallest input:").plain("\n\n");
        let mut settings = Settings::default();
        settings.fuel = invocation.settings.fuel;
        page.out += &story::tell("<reduced>", log, &settings, None, console)?.text;
    }
    let offer = |log: &str| console.playground.offer(log, &invocation.settings);
    if !bisection.report.breaks.is_empty()
        && let Some(link) = offer(&bisection.whole_log()).or_else(|| offer(bisection.reduced_log.as_ref()?))
    {
        page.plain(&format!("\n{link}"));
    }
    Ok(page.out)
}
