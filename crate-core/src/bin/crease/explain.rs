//! `crease explain`: finding the steps that break the IR.

use crease_core::api::files::{self, FileStart};
use crease_core::api::page::{Request, Response, Server};
use crease_core::api::{self, Report, Settings, UsageError, Verdict};
use serde_json::Value;

use super::args::Invocation;
use super::ask::inspect;
use super::console::Console;
use super::outcome::{Outcome, Status};
use super::render::json;
use super::story::{self, Explanation};

pub fn explain(invocation: &Invocation, source: &str, console: &Console) -> Result<Outcome, UsageError> {
    let settings = with_reproducers_passes(&invocation.settings, source)?;
    let Explanation { text, report } = if invocation.has("json") {
        let report = api::explain_with_progress(source, &settings, console.status_line.listener())?;
        Explanation { text: json_by_file(&report, &files::starts(source)), report }
    } else if let Some(step) = invocation.number("inside") {
        inside(step, source, settings, console)?
    } else {
        story::tell(invocation.file_name(), source, &settings, Some(&invocation.words), console)?
    };
    let has_break = report.verdict != Verdict::InvalidInput && !report.breaks.is_empty();
    let status = if has_break && invocation.has("strict") { Status::Broken } else { report.verdict.into() };
    Ok(Outcome::new(status, text, report.diagnostics))
}

/// Where the input is several files, each place names its own, and counts from that file's start.
fn json_by_file(report: &Report, starts: &[FileStart]) -> String {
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
        let offset = value[key].as_u64().map(|offset| offset.saturating_sub(start.from.into()));
        value[key] = offset.into();
    }
}

/// A crash reproducer names its own passes, which count unless the user names any.
pub fn with_reproducers_passes(settings: &Settings, source: &str) -> Result<Settings, UsageError> {
    let mut settings = settings.clone();
    if settings.pipeline.is_empty() && source.contains("mlir_reproducer:") {
        let reproducer = inspect(source);
        if let Some(pass) = reproducer.missing_passes.first() {
            return Err(format!("the reproducer needs '{pass}', which Crease lacks; name the passes to run").into());
        }
        settings.pipeline = reproducer.pipeline.unwrap_or_default();
    }
    Ok(settings)
}

/// Replays the pass of one step of a log. Lines are those of the replay's own input, so its diagnostics are left out.
fn inside(step: u32, source: &str, mut settings: Settings, console: &Console) -> Result<Explanation, UsageError> {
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
    let mut explanation = story::tell(&format!("before step {step}"), &replay.source, &settings, None, console)?;
    explanation.report.diagnostics.clear();
    explanation.text += &format!("{}\n", replay.message);
    Ok(explanation)
}
