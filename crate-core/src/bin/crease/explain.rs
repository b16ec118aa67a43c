//! `crease explain`: each break with its rule, its diff and its diagnostic.

use clap::builder::styling::Style;
use crease_core::api::files::{self, FileStart};
use crease_core::api::page::{Catalog, DiffLine, DiffRow, LogSteps, Request, Response, Run, Server};
use crease_core::api::{self, Break, BreakKind, Cause, Report, Settings, Severity, UsageError, Verdict};
use serde_json::Value;

use crate::args::Invocation;
use crate::render::{BOLD, DIM, GREEN, RED, Renderer, counted};
use crate::{Outcome, Status, each_part, json, summary};

/// Limits on what is shown to a person. `--json` lists every break.
const MOST_STEPS: usize = 20;
const MOST_BREAKS_OF_A_STEP: usize = 5;
const MOST_ROWS: u32 = 80;

pub fn explain(invocation: &Invocation, source: &str) -> Result<Outcome, UsageError> {
    let settings = with_reproducers_passes(&invocation.settings, source)?;
    let (output, report) = if invocation.has("json") {
        let report = api::explain(source, &settings)?;
        (json_by_file(&report, &files::starts(source)), report)
    } else if let Some(&step) = invocation.matches.get_one("inside") {
        inside(step, source, settings)?
    } else {
        Story::of(invocation.file_name(), source, settings)?
    };
    let is_held_against =
        invocation.has("strict") && report.verdict != Verdict::InvalidInput && !report.breaks.is_empty();
    let status = if is_held_against { Status::Broken } else { report.verdict.into() };
    Ok(Outcome { status, output, diagnostics: report.diagnostics })
}

/// Where the input is several files, each place names its own, and counts from that file's start.
fn json_by_file(report: &Report, starts: &[FileStart]) -> String {
    if starts.is_empty() {
        return json(report);
    }
    let mut whole = serde_json::to_value(report).expect("reports are plain data");
    let mut pending = vec![&mut whole];
    while let Some(value) = pending.pop() {
        if let Some((start, line)) =
            value.get("line").and_then(Value::as_u64).and_then(|line| files::locate(starts, line as u32))
        {
            (value["file"], value["line"]) = (start.path.clone().into(), line.into());
            for offset in ["from", "to"] {
                value[offset] = value[offset].as_u64().map(|offset| offset.saturating_sub(start.from.into())).into();
            }
        }
        match value {
            Value::Array(items) => pending.extend(items),
            Value::Object(fields) => pending.extend(fields.values_mut()),
            _ => {}
        }
    }
    json(&whole)
}

/// A crash reproducer names its own passes, which count unless the user names any.
fn with_reproducers_passes(settings: &Settings, source: &str) -> Result<Settings, UsageError> {
    let mut settings = settings.clone();
    if settings.pipeline.is_empty()
        && source.contains("mlir_reproducer:")
        && let Response::Inspect(asked) = Server::default().answer(Request::Inspect { source: source.into() }, drop)
    {
        if let Some(pass) = asked.missing_passes.first() {
            return Err(format!("the reproducer needs '{pass}', which Crease lacks; name the passes to run").into());
        }
        settings.pipeline = asked.pipeline.unwrap_or_default();
    }
    Ok(settings)
}

/// Lines are those of the replay's own input, so its diagnostics are left out.
fn inside(step: u32, source: &str, mut settings: Settings) -> Result<(String, Report), UsageError> {
    let mut server = Server::default();
    server.answer(Request::Run { source: source.into(), settings: settings.clone() }, drop);
    let replay = match server.answer(Request::Inside { step }, drop) {
        Response::Inside(replay) => replay,
        Response::Refused(why) => return Err(why.into()),
        _ => unreachable!("a request is answered in kind"),
    };
    settings.pipeline = replay.pipeline;
    let (output, mut report) = Story::of(&format!("before step {step}"), &replay.source, settings)?;
    report.diagnostics.clear();
    Ok((format!("{output}{}\n", replay.message), report))
}

struct Story<'a> {
    server: Server,
    page: Renderer<'a>,
    log: Option<LogSteps>,
    /// How many steps the parts before the present one took.
    steps_before: u32,
    /// How many steps that break the IR there were so far.
    breaking_steps: usize,
}

impl Story<'_> {
    fn of(name: &str, source: &str, settings: Settings) -> Result<(String, Report), UsageError> {
        let page = Renderer::for_stdout(name, source);
        let mut story = Story { server: Server::default(), page, log: None, steps_before: 0, breaking_steps: 0 };
        let mut whole = None::<Report>;
        for settings in each_part(&settings, source) {
            let part = settings.part;
            let run = story.run(source, settings)?;
            story.log = run.log;
            story.tell_breaks(&run.report, part);
            story.steps_before += run.report.steps;
            match &mut whole {
                Some(whole) => whole.append(run.report),
                None => whole = Some(run.report),
            }
        }
        let (report, page) = (whole.expect("an input has a part"), &mut story.page);
        if story.breaking_steps > MOST_STEPS {
            page.plain(&format!(
                "{} more steps break the IR; --json lists them.\n\n",
                story.breaking_steps - MOST_STEPS
            ));
        }
        summary::tell(page, &report, story.log.as_ref());
        let has_passes = !settings.pipeline.is_empty() || !settings.rules.is_empty();
        if !has_passes && story.log.is_none() && report.verdict != Verdict::InvalidInput {
            page.plain("No pass was given. Name one, such as --canonicalize.\n");
        }
        Ok((story.page.out, report))
    }

    fn run(&mut self, source: &str, settings: Settings) -> Result<Run, UsageError> {
        let wants_meaning = !settings.no_meaning;
        let mut answer = self.ask(Request::Run { source: source.into(), settings });
        if wants_meaning && matches!(answer, Response::Run(_)) {
            answer = self.ask(Request::Meaning);
        }
        match answer {
            Response::Run(run) | Response::Meaning(run) => Ok(run),
            Response::Refused(why) => Err(why.into()),
            _ => unreachable!("a request is answered in kind"),
        }
    }

    fn ask(&mut self, request: Request) -> Response {
        self.server.answer(request, drop)
    }

    fn tell_breaks(&mut self, report: &Report, part: Option<u32>) {
        let steps: Vec<_> = report.breaks.chunk_by(|first, second| first.step == second.step).collect();
        let shown = &steps[..steps.len().min(MOST_STEPS.saturating_sub(self.breaking_steps))];
        self.breaking_steps += steps.len();
        let among = part.map_or(format!("of {}", report.steps), |part| format!("in part {}", part + 1));
        if let Some(Response::Catalog(catalog)) = (!shown.is_empty()).then(|| self.ask(Request::Catalog)) {
            shown.iter().for_each(|breaks| self.step(breaks, &among, &catalog));
        }
    }

    fn step(&mut self, breaks: &[Break], among: &str, catalog: &Catalog) {
        let Break { step, rule, defect, .. } = &breaks[0];
        let Response::Step(detail) = self.ask(Request::Step { step: *step, filter: String::new() }) else { return };
        self.page.put(BOLD, &format!("Step {} {among}: {rule}", self.steps_before + step));
        if !detail.summary.op.is_empty() {
            self.page.plain(&format!(" on '{}'", detail.summary.op));
        }
        let line = self.page.line_name(detail.place);
        self.page.plain(&format!(", {line}\n{}\n\n", detail.explanation));
        self.diff(*step);
        breaks.iter().take(MOST_BREAKS_OF_A_STEP).for_each(|one| self.one_break(one));
        if breaks.len() > MOST_BREAKS_OF_A_STEP {
            self.page.plain(&format!("The step has {} more breaks.\n", breaks.len() - MOST_BREAKS_OF_A_STEP));
        }
        if self.log.is_some()
            && let Response::Inside(replay) = self.ask(Request::Inside { step: *step })
        {
            self.page.plain(&format!("{} --inside={step} shows the replay.\n", replay.message));
        }
        if let Some(entry) = catalog.defects.iter().find(|entry| Some(&entry.id) == defect.as_ref()) {
            self.page.put(BOLD, &format!("Known defect (--fix={}): ", entry.id)).plain(&entry.explanation).plain("\n");
        }
        self.page.plain("\n");
    }

    fn one_break(&mut self, one: &Break) {
        self.page.message(Severity::Error, one.place, &one.message);
        self.page.excerpt(one.place);
        let cause = match one.cause {
            Cause::Exposed => "The fault was already in the input; this step exposed it. ",
            Cause::Introduced => "This step introduced the fault. ",
            _ => "",
        };
        let fate = match (one.healed_at, one.kind) {
            (Some(step), _) => format!("Step {} heals it.", self.steps_before + step),
            (None, BreakKind::Crash | BreakKind::Loop) => "The run ends here.".into(),
            (None, _) => "No later step heals it.".into(),
        };
        self.page.plain(cause).plain(&fate).plain("\n");
    }

    fn diff(&mut self, step: u32) {
        let request = Request::Diff {
            from: step - 1,
            to: step,
            unified: true,
            expanded: Vec::new(),
            offset: 0,
            limit: MOST_ROWS,
        };
        let Response::Diff(window) = self.ask(request) else { return };
        if !window.rows.iter().any(|row| matches!(row, DiffRow::Changed { .. })) {
            return;
        }
        for row in &window.rows {
            match row {
                DiffRow::Same { after, .. } => self.line(if after.invalid { "! " } else { "  " }, Style::new(), after),
                DiffRow::Changed { before, after } => {
                    before.iter().for_each(|line| self.line("- ", RED, line));
                    after.iter().for_each(|line| self.line("+ ", GREEN, line));
                }
                DiffRow::Gap { lines, .. } => drop(self.page.put(DIM, &format!("  ⋯ {}\n", counted(*lines, "line")))),
                DiffRow::Problem { .. } => {}
            }
        }
        if window.total > MOST_ROWS {
            self.page.put(DIM, "  ⋯ the diff goes on\n");
        }
        self.page.plain("\n");
    }

    fn line(&mut self, sign: &str, style: Style, line: &DiffLine) {
        let units: Vec<u16> = line.text.encode_utf16().collect();
        let piece = |from: u32, to: u32| String::from_utf16_lossy(&units[from as usize..to as usize]);
        let mut at = 0;
        self.page.put(style, sign);
        for &(from, to) in &line.marks {
            self.page.put(style, &piece(at, from)).put(style.bold().underline(), &piece(from, to));
            at = to;
        }
        self.page.put(style, &piece(at, units.len() as u32)).plain("\n");
    }
}
