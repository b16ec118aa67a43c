//! `crease explain`: each break with its rule, its diff and its diagnostic.

use clap::builder::styling::Style;
use crease_core::api::page::{Catalog, DiffLine, DiffRow, Request, Response, Server};
use crease_core::api::{
    self, Break, BreakKind, Cause, MeaningCheck, MeaningOutcome, Report, Severity, UsageError, Verdict,
};

use crate::args::Invocation;
use crate::render::{BOLD, DIM, GREEN, RED, Renderer, counted};
use crate::{Outcome, Status, json, run_on, unchecked_remark};

/// Limits on what is shown to a person. `--json` lists every break.
const MOST_STEPS: usize = 20;
const MOST_BREAKS_OF_A_STEP: usize = 5;
const MOST_ROWS: u32 = 80;

pub fn explain(invocation: &Invocation, source: &str) -> Result<Outcome, UsageError> {
    let (output, report) = if invocation.has("json") {
        let report = api::explain(source, &invocation.settings)?;
        (json(&report), report)
    } else {
        let mut story = Story { server: Server::default(), page: Renderer::for_stdout(invocation.file_name(), source) };
        let mut report = run_on(&mut story.server, invocation, source)?;
        if let Some(Response::Meaning(run)) = (!invocation.settings.no_meaning).then(|| story.ask(Request::Meaning)) {
            report = run.report;
        }
        story.tell(&report);
        (story.page.out, report)
    };
    let is_held_against = invocation.has("strict") && report.verdict == Verdict::Ok && !report.breaks.is_empty();
    let status = if is_held_against { Status::Broken } else { report.verdict.into() };
    Ok(Outcome { status, output, diagnostics: report.diagnostics })
}

struct Story<'a> {
    server: Server,
    page: Renderer<'a>,
}

impl Story<'_> {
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
