//! What `crease explain` tells a person: each break with its rule, its diff and its diagnostic.

use clap::builder::styling::Style;
use crease_core::api::page::{Catalog, DiffLine, DiffRow, DiffWindow, LogSteps, Overview, Request, Response, Server};
use crease_core::api::{
    Break, BreakKind, Cause, Difference, Divergence, Report, Settings, Severity, Unchecked, UsageError, Verdict,
};

use super::ask::each_part;
use super::console::Console;
use super::render::{BOLD, DIM, GREEN, RED, Renderer, YELLOW, counted};
use super::status_line::StatusLine;
use super::{replay, summary};

/// Limits on what is shown to a person. `--json` lists every break.
const MOST_STEPS: usize = 20;
const MOST_BREAKS_OF_A_STEP: usize = 5;
const MOST_ROWS: u32 = 80;
const ROWS_AROUND_PARTING: u32 = 15;

/// A report, and the text that presents it.
pub struct Explanation {
    pub text: String,
    pub report: Report,
}

/// `words` are those of the command, if `crease run` can be given the same input with them.
pub fn tell(
    file: &str,
    source: &str,
    settings: &Settings,
    words: Option<&[String]>,
    console: &Console,
) -> Result<Explanation, UsageError> {
    let page = Renderer::new(file, source, console.stdout_colour);
    let status_line = console.status_line.clone();
    let mut story =
        Story { server: Server::default(), status_line, page, words, log: None, steps_before: 0, breaking_steps: 0 };
    let mut whole = None::<Report>;
    for settings in each_part(settings, source) {
        let part = settings.part;
        let run = story.run(source, settings)?;
        story.log = run.log;
        story.tell_breaks(&run.report, part);
        story.tell_suspects(&run.report);
        story.steps_before += run.report.steps;
        match &mut whole {
            Some(whole) => whole.append(run.report),
            None => whole = Some(run.report),
        }
    }
    let report = whole.expect("an input has a part");
    story.conclude(&report, settings);
    Ok(Explanation { text: story.page.out, report })
}

struct Story<'a> {
    server: Server,
    status_line: StatusLine,
    page: Renderer<'a>,
    words: Option<&'a [String]>,
    log: Option<LogSteps>,
    /// How many steps the parts before the present one took.
    steps_before: u32,
    /// How many steps that break the IR there were so far.
    breaking_steps: usize,
}

impl Story<'_> {
    fn run(&mut self, source: &str, settings: Settings) -> Result<Overview, UsageError> {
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
        self.server.answer(request, self.status_line.listener())
    }

    fn conclude(&mut self, report: &Report, settings: &Settings) {
        if self.breaking_steps > MOST_STEPS {
            let untold = self.breaking_steps - MOST_STEPS;
            self.page.plain(&format!("{untold} more steps break the IR; --json lists them.\n\n"));
        }
        summary::tell(&mut self.page, report, self.log.as_ref());
        let has_passes = !settings.pipeline.is_empty() || !settings.rules.is_empty();
        if !has_passes && self.log.is_none() && report.verdict != Verdict::InvalidInput {
            self.page.plain("No pass was given. Name one, such as --canonicalize.\n");
        }
    }

    fn tell_breaks(&mut self, report: &Report, part: Option<u32>) {
        let steps: Vec<_> = report.breaks.chunk_by(|first, second| first.step == second.step).collect();
        let room = MOST_STEPS.saturating_sub(self.breaking_steps);
        self.breaking_steps += steps.len();
        if steps.is_empty() || room == 0 {
            return;
        }
        let among = match part {
            Some(part) => format!("in part {}", part + 1),
            None => format!("of {}", report.steps),
        };
        let Response::Catalog(catalog) = self.ask(Request::Catalog) else { return };
        for breaks in steps.into_iter().take(room) {
            self.step(breaks, &among, &catalog);
        }
    }

    /// Results differed at these steps, so each is shown as a break would be.
    fn tell_suspects(&mut self, report: &Report) {
        let suspects: Vec<_> = report.suspects().collect();
        for alike in suspects.chunk_by(|first, second| first.step == second.step).take(MOST_STEPS) {
            let Unchecked { step, rule, .. } = alike[0];
            self.page.put(YELLOW.bold(), &format!("Suspect step {}: {rule}", self.steps_before + step)).plain("\n\n");
            self.diff(*step, alike[0].difference.as_deref());
            for suspect in alike.iter().take(MOST_BREAKS_OF_A_STEP) {
                let function = suspect.function.as_ref().map(|name| format!("in @{name}, ")).unwrap_or_default();
                self.page.put(YELLOW.bold(), "suspect: ").plain(&format!("{function}{}\n", suspect.reason));
                self.difference(suspect.difference.as_deref(), alike.len());
            }
            self.page.plain("\n");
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
        self.diff(*step, breaks[0].difference.as_deref());
        for one in breaks.iter().take(MOST_BREAKS_OF_A_STEP) {
            self.one_break(one);
            self.difference(one.difference.as_deref(), breaks.len());
        }
        if breaks.len() > MOST_BREAKS_OF_A_STEP {
            self.page.plain(&format!("The step has {} more breaks.\n", breaks.len() - MOST_BREAKS_OF_A_STEP));
        }
        if self.log.is_some()
            && let Response::Inside(replay) = self.ask(Request::Inside { step: *step })
        {
            self.page.plain(&format!("{} --inside={step} shows the replay.\n", replay.message));
        }
        if let Some(id) = defect
            && let Some(entry) = catalog.defects.iter().find(|entry| entry.id == *id)
        {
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
        let fate = match one.healed_at {
            Some(step) => format!("Step {} heals it.", self.steps_before + step),
            None if matches!(one.kind, BreakKind::Crash | BreakKind::Loop) => "The run ends here.".into(),
            None => "No later step heals it.".into(),
        };
        self.page.plain(cause).plain(&fate).plain("\n");
    }

    /// Where the two states part, and how to see it again. The step has `count` breaks or suspects.
    fn difference(&mut self, difference: Option<&Difference>, count: usize) {
        let Some(difference) = difference else { return };
        if let Some(Divergence { before, after, message, .. }) = &difference.divergence
            && let Some(site) = after.as_ref().or(before.as_ref())
        {
            self.page.message(Severity::Note, site.place, &format!("the two states part here: {message}"));
            self.page.excerpt(site.place);
            if let Some(before) = before.as_ref().filter(|before| before.place != site.place) {
                self.page.message(Severity::Note, before.place, "before the step, that was this op");
                self.page.excerpt(before.place);
            }
        }
        if let Some(words) = self.words {
            let function = (count > 1).then_some(&*difference.input.function);
            let [before, after] = replay::commands(words, difference, self.steps_before, function);
            self.page.plain(&format!("To replay it, before and after:\n  {before}\n  {after}\n"));
        }
    }

    fn rows(&mut self, step: u32, offset: u32, limit: u32) -> Option<DiffWindow> {
        let request = Request::Diff { from: step - 1, to: step, unified: true, expanded: Vec::new(), offset, limit };
        if let Response::Diff(window) = self.ask(request) { Some(window) } else { None }
    }

    /// Of a long diff, it shows the start, or else what stands around the op at which the two states part.
    fn diff(&mut self, step: u32, difference: Option<&Difference>) {
        let Some(mut window) = self.rows(step, 0, MOST_ROWS) else { return };
        if window.total > MOST_ROWS && difference.is_some_and(|difference| difference.divergence.is_some()) {
            let offset = window.focus.saturating_sub(ROWS_AROUND_PARTING / 2);
            window = self.rows(step, offset, ROWS_AROUND_PARTING).unwrap_or(window);
        }
        if window.offset > 0 {
            self.page.put(DIM, "  ⋯ the diff starts further up\n");
        } else if !window.rows.iter().any(|row| matches!(row, DiffRow::Changed { .. })) {
            return;
        }
        for row in &window.rows {
            match row {
                DiffRow::Same { after, .. } => {
                    let sign = if after.invalid { "! " } else { "  " };
                    self.line(sign, Style::new(), after);
                }
                DiffRow::Changed { before, after } => {
                    before.iter().for_each(|line| self.line("- ", RED, line));
                    after.iter().for_each(|line| self.line("+ ", GREEN, line));
                }
                DiffRow::Gap { lines, .. } => {
                    self.page.put(DIM, &format!("  ⋯ {}\n", counted(*lines, "line")));
                }
                DiffRow::Problem { .. } => {}
            }
        }
        if window.total > window.offset + window.rows.len() as u32 {
            self.page.put(DIM, "  ⋯ the diff goes on\n");
        }
        self.page.plain("\n");
    }

    fn line(&mut self, sign: &str, style: Style, line: &DiffLine) {
        // The marks count UTF-16 units, as the page's editor does.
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
