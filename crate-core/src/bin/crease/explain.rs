//! `crease explain`: finding the steps that break the IR.

use crease_core::api::files::{self, FileStart};
use crease_core::api::page::{Request, Response, Server};
use crease_core::api::{self, Report, Settings, UsageError, Verdict};
use serde::Serialize;
use serde_json::Value;

use super::agenda::Agenda;
use super::args::Invocation;
use super::console::Console;
use super::outcome::{Failure, Outcome, Status};
use super::reading::Reading;
use super::render::{Renderer, json};
use super::story::{self, Explanation, Subject, View};

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    explanation: &'a Explanation,
    #[serde(skip_serializing_if = "Option::is_none")]
    reading: Option<&'static str>,
}

pub fn explain(invocation: &Invocation, source: &str, reading: Reading, console: &Console) -> Result<Outcome, Failure> {
    let settings = &invocation.settings;
    let explanation = if let Some(step) = invocation.number("inside") {
        inside(step, source, settings.clone(), view(invocation), console)?
    } else if needs_only_report(invocation, source) {
        Explanation::of(api::explain_with_progress(source, settings, console.status_line.listener())?)
    } else {
        let agenda = Agenda::of(settings, source, invocation.verb, &invocation.files[0])?;
        let subject = Subject { file: &invocation.files[0], source, words: Some(&invocation.words) };
        story::tell_agenda(&subject, &agenda, view(invocation), console)?
    };
    let bond = if let Reading::Together(bond) = reading { Some(bond) } else { None };
    let text = if invocation.has("json") {
        json_by_file(&Json { explanation: &explanation, reading: bond.map(|_| "together") }, &files::starts(source))
    } else {
        let mut page = Renderer::new("", "", console.stdout_colour);
        if let Some(bond) = bond {
            page.plain(&bond.sentence(source));
        }
        format!("{}{}", explanation.text, page.out)
    };
    Ok(Outcome::new(status(invocation, &explanation.report), text, explanation.report.diagnostics))
}

/// Then the text is read only once, and nothing is printed or compared for show.
fn needs_only_report(invocation: &Invocation, source: &str) -> bool {
    let may_ask_for_passes = || ["RUN:", "mlir_reproducer:"].iter().any(|mark| source.contains(mark));
    let has_plain_passes = !invocation.settings.pipeline.is_empty() || !may_ask_for_passes();
    invocation.has("json") && view(invocation) == View::default() && has_plain_passes
}

pub fn view(invocation: &Invocation) -> View {
    View { lists_steps: invocation.has("steps"), step: invocation.number("step") }
}

pub fn status(invocation: &Invocation, report: &Report) -> Status {
    let has_break = report.verdict != Verdict::InvalidInput && !report.breaks.is_empty();
    if has_break && invocation.has("strict") { Status::Broken } else { report.verdict.into() }
}

/// Where the input is several files, each place names its own, and counts from that file's start.
fn json_by_file(report: &Json, starts: &[FileStart]) -> String {
    if starts.is_empty() {
        return json(report);
    }
    let mut whole = serde_json::to_value(report).expect("reports are plain data");
    let mut pending = vec![&mut whole];
    while let Some(value) = pending.pop() {
        place_in_file(value, starts);
        match value {
            Value::Array(items) => pending.extend(items),
            Value::Object(fields) => pending.extend(fields.values_mut()),
            _ => {}
        }
    }
    json(&whole)
}

/// Does nothing to a value that is not a place.
fn place_in_file(value: &mut Value, starts: &[FileStart]) {
    let Some(joined_line) = value.get("line").and_then(Value::as_u64) else { return };
    let Some((start, line)) = files::locate(starts, joined_line as u32) else { return };
    value["file"] = start.path.clone().into();
    value["line"] = line.into();
    for key in ["from", "to"] {
        if let Some(offset) = value[key].as_u64() {
            value[key] = offset.saturating_sub(start.from.into()).into();
        }
    }
}

/// Replays the pass of one step of a log. Lines are those of the replay's own input, so its diagnostics are left out.
fn inside(
    step: u32,
    source: &str,
    mut settings: Settings,
    view: View,
    console: &Console,
) -> Result<Explanation, UsageError> {
    let mut server = Server::default();
    server.answer(Request::Run { source: source.into(), settings: settings.clone() }, console.status_line.listener());
    let replay = match server.answer(Request::Inside { step }, drop) {
        Response::Inside(replay) => replay,
        Response::Refused(why) => return Err(why.into()),
        _ => unreachable!("a request is answered in kind"),
    };
    settings.pipeline = replay.pipeline;
    // The replay's functions may have other signatures than the log's first ones.
    settings.input.clear();
    settings.entry.clear();
    let subject = Subject { file: &format!("before step {step}"), source: &replay.source, words: None };
    let mut explanation = story::tell_agenda(&subject, &Agenda::given(&settings, &replay.source), view, console)?;
    explanation.report.diagnostics.clear();
    explanation.text += &format!("{}\n", replay.message);
    Ok(explanation)
}
