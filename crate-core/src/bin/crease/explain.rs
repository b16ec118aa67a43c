//! `crease explain`: each break with its rule, its diff and its diagnostic.

use clap::builder::styling::Style;
use crease_core::api::page::{Catalog, DiffLine, DiffRow, LogSteps, Request, Response, Server};
use crease_core::api::{
    self, Break, BreakKind, Cause, MeaningCheck, MeaningOutcome, Report, Settings, Severity, UsageError, Verdict,
};

use crate::args::Invocation;
use crate::render::{BOLD, DIM, GREEN, RED, Renderer, counted};
use crate::{Outcome, Status, json, unchecked_remark};

/// Limits on what is shown to a person. `--json` lists every break.
const MOST_STEPS: usize = 20;
const MOST_BREAKS_OF_A_STEP: usize = 5;
const MOST_ROWS: u32 = 80;

pub fn explain(invocation: &Invocation, source: &str) -> Result<Outcome, UsageError> {
    let settings = with_reproducers_passes(&invocation.settings, source)?;
    let (output, report) = if invocation.has("json") {
        let report = api::explain(source, &settings)?;
        (json(&report), report)
    } else if let Some(&step) = invocation.matches.get_one("inside") {
        inside(step, source, settings)?
    } else {
        Story::of(invocation.file_name(), source, settings)?
    };
    let is_held_against = invocation.has("strict") && report.verdict == Verdict::Ok && !report.breaks.is_empty();
    let status = if is_held_against { Status::Broken } else { report.verdict.into() };
    Ok(Outcome { status, output, diagnostics: report.diagnostics })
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
}

impl Story<'_> {
    fn of(name: &str, source: &str, settings: Settings) -> Result<(String, Report), UsageError> {
        let mut story = Story { server: Server::default(), page: Renderer::for_stdout(name, source), log: None };
        let wants_meaning = !settings.no_meaning;
        let has_passes = !settings.pipeline.is_empty() || !settings.rules.is_empty();
        let mut answer = story.ask(Request::Run { source: source.into(), settings });
        if wants_meaning && matches!(answer, Response::Run(_)) {
            answer = story.ask(Request::Meaning);
        }
        let run = match answer {
            Response::Run(run) | Response::Meaning(run) => run,
            Response::Refused(why) => return Err(why.into()),
            _ => unreachable!("a request is answered in kind"),
        };
        story.log = run.log;
        story.tell(&run.report);
        if !has_passes && story.log.is_none() && run.report.verdict == Verdict::Ok {
            story.page.plain("No pass was given. Name one, such as --canonicalize.\n");
        }
        Ok((story.page.out, run.report))
    }

    fn ask(&mut self, request: Request) -> Response {
        self.server.answer(request, drop)
    }

    fn tell(&mut self, report: &Report) {
        let steps: Vec<_> = report.breaks.chunk_by(|first, second| first.step == second.step).collect();
        if let Some(Response::Catalog(catalog)) = (!steps.is_empty()).then(|| self.ask(Request::Catalog)) {
            steps.iter().take(MOST_STEPS).for_each(|breaks| self.step(breaks, report.steps, &catalog));
        }
        if steps.len() > MOST_STEPS {
            self.page.plain(&format!("{} more steps break the IR; --json lists them.\n\n", steps.len() - MOST_STEPS));
        }
        if report.verdict == Verdict::InvalidInput {
            return;
        }
        let healed = report.breaks.iter().filter(|one| one.healed_at.is_some()).count();
        let summary = match report.breaks.len() as u32 {
            0 => format!("No break in {}.", counted(report.steps, "step")),
            count => format!("{} in {}, {healed} healed.", counted(count, "break"), counted(report.steps, "step")),
        };
        self.page.put(BOLD, &summary).plain(&unchecked_remark(report.unchecked_ops)).plain("\n");
        if let Some(LogSteps { unchanged, unread, .. }) = &self.log {
            self.page.plain(&format!("Each step is a dump of the log; {} changed nothing", unchanged.len()));
            let unread = (!unread.is_empty()).then(|| format!(", and {} could not be read", unread.len()));
            self.page.plain(&unread.unwrap_or_default()).plain(".\n");
        }
        self.meaning(report.meaning.as_deref().unwrap_or_default());
    }

    fn meaning(&mut self, checks: &[MeaningCheck]) {
        let agreeing = checks.iter().filter(|check| check.outcome == MeaningOutcome::Agrees).count() as u32;
        if agreeing > 0 {
            self.page.plain(&format!(
                "No result differed in {}, on the inputs that were tried.\n",
                counted(agreeing, "changed function")
            ));
        }
        let unchecked: Vec<_> = checks.iter().filter(|check| check.outcome == MeaningOutcome::NotChecked).collect();
        for check in unchecked.iter().take(MOST_STEPS) {
            self.page.plain(&format!("The results of @{} were not checked: {}.\n", check.function, check.message));
        }
        if unchecked.len() > MOST_STEPS {
            self.page.plain(&format!("Nor were those of {} more functions.\n", unchecked.len() - MOST_STEPS));
        }
    }

    fn step(&mut self, breaks: &[Break], total: u32, catalog: &Catalog) {
        let Break { step, rule, defect, .. } = &breaks[0];
        let Response::Step(detail) = self.ask(Request::Step { step: *step, filter: String::new() }) else { return };
        self.page.put(BOLD, &format!("Step {step} of {total}: {rule}"));
        self.page
            .plain(&format!(" on '{}', line {}\n{}\n\n", detail.summary.op, detail.place.line, detail.explanation));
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
            (Some(step), _) => format!("Step {step} heals it."),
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
