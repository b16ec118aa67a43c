//! What `crease explain` tells a person: each break with its rule, its diff and its diagnostic.

mod findings;

use crease_core::api::page::{Overview, PASTED_FILE, Request, Response};
use crease_core::api::{Break, Difference, Report, Settings, Unchecked, UsageError, Verdict};
use serde::Serialize;

use super::agenda::{Agenda, Task};
use super::console::{Colour, Console};
use super::render::{BOLD, Renderer, YELLOW, counted};
use super::steps::{self, Detail, Row};
use super::walk::{FollowedRun, Walk};
use super::{diff, inputs, summary};

/// Limits on what is shown to a person. `--json` lists every break.
const FEWEST_STEPS: u32 = 3;
const MOST_LINES: usize = 100;

/// A report, and the text that presents it.
#[derive(Serialize)]
pub struct Explanation {
    #[serde(skip)]
    pub text: String,
    #[serde(flatten)]
    pub report: Report,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub runs: Vec<FollowedRun>,
    #[serde(skip_serializing_if = "Option::is_none")]
    step_list: Option<Vec<Row>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<Detail>,
}

impl Explanation {
    pub fn of(report: Report) -> Explanation {
        Explanation { text: String::new(), report, runs: Vec::new(), step_list: None, step: None }
    }
}

pub struct Subject<'a> {
    /// As the command line names it.
    pub file: &'a str,
    pub source: &'a str,
    /// Those of the command, if `crease run` can be given the same input with them.
    pub words: Option<&'a [String]>,
}

/// The default one shows the steps that break the IR.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct View {
    pub lists_steps: bool,
    pub step: Option<u32>,
}

/// Tells of the breaks in a log, or in a run of the passes of `settings`. `words` are those of a [`Subject`].
pub fn tell(
    file: &str,
    source: &str,
    settings: &Settings,
    words: Option<&[String]>,
    console: &Console,
) -> Result<Explanation, UsageError> {
    tell_agenda(&Subject { file, source, words }, &Agenda::given(settings, source), View::default(), console)
}

pub fn tell_agenda(
    subject: &Subject,
    agenda: &Agenda,
    view: View,
    console: &Console,
) -> Result<Explanation, UsageError> {
    let mut story = Story {
        walk: Walk::new(agenda, subject.source, &console.status_line),
        page: Renderer::new(inputs::shown_name(subject.file), subject.source, console.stdout_colour),
        words: subject.words,
        told: 0,
        untold_breaks: 0,
        untold_suspects: 0,
        has_told_lasting: false,
    };
    summary::tell_passes(&mut story.page, agenda);
    let mut rows = Vec::new();
    let mut detail = None;
    for task in &agenda.tasks {
        let run = story.walk.take(task)?;
        let among = among(task, agenda, &run.report);
        if view == View::default() {
            story.tell_breaks(&run.report, &among);
            story.tell_suspects(&run.report);
            continue;
        }
        rows.extend(steps::rows(&mut story.walk, &run));
        let wanted = view.step.filter(|&step| step > story.walk.steps_before);
        if let Some(row) = wanted.and_then(|step| rows.get(step as usize - 1)) {
            detail = story.tell_chosen(row, &run, &among);
        }
    }
    for run in &agenda.left_out {
        story.walk.report.leave_out(run, subject.file);
    }
    if let Some(step) = view.step
        && detail.is_none()
        && story.walk.report.verdict != Verdict::InvalidInput
    {
        return Err(no_such_step(step, rows.len(), agenda));
    }
    if view.lists_steps {
        steps::table(&mut story.page, &rows);
    }
    story.conclude(agenda, subject);
    let Story { page, walk, .. } = story;
    let step_list = view.lists_steps.then_some(rows);
    Ok(Explanation { text: page.out, report: walk.report, runs: walk.runs, step_list, step: detail })
}

/// What follows a step's number in its heading.
fn among(task: &Task, agenda: &Agenda, report: &Report) -> String {
    let part = task.settings.part.map(|part| format!("in part {}", part + 1));
    match task.run {
        Some(run) if agenda.followed.len() > 1 => {
            format!("{}for {}", part.map(|part| part + " ").unwrap_or_default(), agenda.followed[run].name())
        }
        _ => part.unwrap_or_else(|| format!("of {}", report.steps)),
    }
}

fn no_such_step(step: u32, steps: usize, agenda: &Agenda) -> UsageError {
    let why = match steps {
        0 if agenda.has_passes() => "the passes change nothing".into(),
        0 => "no pass was given".into(),
        1 => "the only step is 1".into(),
        _ => format!("the steps are 1 to {steps}"),
    };
    format!("there is no step {step}: {why}").into()
}

struct Story<'a> {
    walk: Walk<'a>,
    page: Renderer<'a>,
    words: Option<&'a [String]>,
    /// These count steps.
    told: u32,
    untold_breaks: u32,
    untold_suspects: u32,
    has_told_lasting: bool,
}

impl Story<'_> {
    fn conclude(&mut self, agenda: &Agenda, subject: &Subject) {
        for (count, what) in [(self.untold_breaks, "that broke the IR"), (self.untold_suspects, "under suspicion")] {
            if count > 0 {
                self.page.plain(&format!("Not shown: {} {what}; --json lists all.\n\n", counted(count, "more step")));
            }
        }
        let Walk { report, log, runs, referral, .. } = &self.walk;
        // Without words, the text is in no file that a command could name.
        let file = if subject.words.is_some() { subject.file } else { PASTED_FILE };
        summary::tell_release(&mut self.page, report, referral.as_ref(), file);
        summary::tell(&mut self.page, report, log.as_ref());
        summary::tell_expected_failures(&mut self.page, runs);
        if !agenda.has_passes() && log.is_none() && report.verdict != Verdict::InvalidInput {
            self.page.plain("No pass was given. Name one, such as --canonicalize.\n");
        }
    }

    /// Counts one more step as told, if there is room for it.
    fn take_room(&mut self) -> bool {
        let has_room = self.told < FEWEST_STEPS || self.page.out.lines().count() < MOST_LINES;
        self.told += u32::from(has_room);
        has_room
    }

    fn tell_breaks(&mut self, report: &Report, among: &str) {
        for breaks in report.breaks.chunk_by(|first, second| first.step == second.step) {
            // The break that decides the verdict is told however many healed before it.
            let lasts = breaks.iter().any(|one| one.healed_at.is_none());
            let is_first_to_last = lasts && !std::mem::replace(&mut self.has_told_lasting, true);
            if !self.take_room() && !is_first_to_last {
                self.untold_breaks += 1;
                continue;
            }
            let Break { step, rule, difference, .. } = &breaks[0];
            self.heading(*step, Some(rule), among);
            self.diff(*step, difference.as_deref());
            self.breaks(breaks);
            self.page.plain("\n");
        }
    }

    /// Results differed at these steps, so each is shown as a break would be.
    fn tell_suspects(&mut self, report: &Report) {
        let suspects: Vec<_> = report.suspects().collect();
        for alike in suspects.chunk_by(|first, second| first.step == second.step) {
            if !self.take_room() {
                self.untold_suspects += 1;
                continue;
            }
            let Unchecked { step, rule, difference, .. } = alike[0];
            let heading = format!("Suspect step {}: {rule}", self.walk.steps_before + step);
            self.page.put(YELLOW.bold(), &heading).plain("\n\n");
            self.diff(*step, difference.as_deref());
            self.gaps(alike);
            self.page.plain("\n");
        }
    }

    /// Tells all about the step that the user has asked for.
    fn tell_chosen(&mut self, row: &Row, run: &Overview, among: &str) -> Option<Detail> {
        let step = row.step - self.walk.steps_before;
        let explanation = self.heading(step, None, among)?;
        let mut plain = Renderer::new("", "", Colour::Off);
        if let Some(window) = diff::whole(&mut self.walk, step) {
            diff::show(&mut self.page, &window);
            diff::show(&mut plain, &window);
        }
        if plain.out.is_empty() {
            self.page.plain("There is no change to show.\n");
        }
        let breaks: Vec<_> = run.report.breaks.iter().filter(|one| one.step == step).cloned().collect();
        self.breaks(&breaks);
        if let Some(healing) = row.healing() {
            self.page.plain(&format!("This step {healing}.\n"));
        }
        let gaps = run.report.unchecked.iter().filter(|gap| (gap.step..=gap.last_step).contains(&step));
        self.gaps(&gaps.collect::<Vec<_>>());
        if !self.page.out.ends_with("\n\n") {
            self.page.plain("\n");
        }
        Some(Detail { row: row.clone(), explanation, diff: plain.out.trim_end().into() })
    }

    /// Gives the step's explanation. A break may name its rule more closely than the step does.
    fn heading(&mut self, step: u32, rule: Option<&str>, among: &str) -> Option<String> {
        let Response::Step(detail) = self.walk.ask(Request::Step { step, filter: String::new() }) else { return None };
        let rule = rule.unwrap_or(&detail.summary.rule);
        self.page.put(BOLD, &format!("Step {} {among}: {rule}", self.walk.steps_before + step));
        if !detail.summary.op.is_empty() {
            self.page.plain(&format!(" on '{}'", detail.summary.op));
        }
        let line = self.page.line_name(detail.place);
        self.page.plain(&format!(", {line}\n{}\n\n", detail.explanation));
        Some(detail.explanation)
    }

    fn diff(&mut self, step: u32, difference: Option<&Difference>) {
        if let Some(window) = diff::excerpt(&mut self.walk, step, difference) {
            diff::show(&mut self.page, &window);
        }
    }
}
