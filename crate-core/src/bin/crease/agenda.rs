//! What is to be run on an input: the user's passes, or else those of its RUN lines or its reproducer, on each part.

use crease_core::api::page::{AskedRun, Expected, Part, Server};
use crease_core::api::{Report, Settings, Verdict};

use super::args::Verb;
use super::ask::{inspect, run_on};
use super::refusal::Refusal;

pub struct Agenda {
    /// At least one. Steps count on from each to the next.
    pub tasks: Vec<Task>,
    /// The runs of the text that the tasks make.
    pub followed: Vec<AskedRun>,
    /// Those that Crease cannot make.
    pub left_out: Vec<AskedRun>,
}

/// One pipeline on one part.
pub struct Task {
    pub settings: Settings,
    /// An index into [`Agenda::followed`].
    pub run: Option<usize>,
    /// The test expects an error here.
    pub may_be_invalid: bool,
    /// The report, if the meaning check has been made already.
    pub known: Option<Report>,
}

impl Agenda {
    /// It runs just the passes of the settings.
    pub fn given(settings: &Settings, source: &str) -> Agenda {
        Agenda::on_parts(settings, &inspect(source).parts)
    }

    /// It tells of a log that has been checked.
    pub fn checked(settings: &Settings, report: &Report) -> Agenda {
        let task = Task { settings: settings.clone(), run: None, may_be_invalid: false, known: Some(report.clone()) };
        Agenda { tasks: vec![task], followed: Vec::new(), left_out: Vec::new() }
    }

    fn on_parts(settings: &Settings, parts: &[Part]) -> Agenda {
        let task = |part| {
            let mut settings = settings.clone();
            settings.part = part;
            Task { settings, run: None, may_be_invalid: false, known: None }
        };
        Agenda { tasks: filled(parts).into_iter().map(task).collect(), followed: Vec::new(), left_out: Vec::new() }
    }

    /// The text's own passes count unless the user names any. It is refused if Crease can make none of its runs.
    pub fn of(settings: &Settings, source: &str, verb: Verb, file: &str) -> Result<Agenda, Refusal> {
        let inspection = inspect(source);
        let mut runs = inspection.runs;
        // The user's rules are work enough, and a RUN line is then as little heeded as beside passes.
        runs.retain(|run| settings.pipeline.is_empty() && (settings.rules.is_empty() || run.line.is_none()));
        if runs.is_empty() {
            return Ok(Agenda::on_parts(settings, &inspection.parts));
        }
        let (followed, left_out): (Vec<_>, Vec<_>) = runs.into_iter().partition(|run| run.referral.is_none());
        if let Some(refusal) = Refusal::of_runs(&left_out, verb, file)
            && followed.is_empty()
        {
            return Err(refusal);
        }
        let mut tasks = Vec::new();
        for (index, run) in followed.iter().enumerate() {
            let parts = &inspection.parts;
            let is_whole = !run.splits && parts.len() > 1 && is_valid_as_whole(settings, source);
            for part in if is_whole { vec![None] } else { filled(parts) } {
                let mut settings = settings.clone();
                settings.pipeline = run.pipeline.clone();
                settings.part = part;
                let covered = part.map_or(&parts[..], |part| &parts[part as usize..=part as usize]);
                let may_be_invalid = match run.expected {
                    Expected::Success => false,
                    Expected::MarkedErrors => covered.iter().any(|part| part.expects_error),
                    Expected::Failure => true,
                };
                tasks.push(Task { settings, run: Some(index), may_be_invalid, known: None });
            }
        }
        Ok(Agenda { tasks, followed, left_out })
    }

    pub fn has_passes(&self) -> bool {
        self.tasks.iter().any(|task| !task.settings.pipeline.is_empty() || !task.settings.rules.is_empty())
    }
}

/// The values for [`Settings::part`] that cover all parts that hold anything. There is at least one.
fn filled(parts: &[Part]) -> Vec<Option<u32>> {
    if parts.len() == 1 || parts.iter().all(|part| part.is_blank) {
        return vec![None];
    }
    (0..).zip(parts).filter(|(_, part)| !part.is_blank).map(|(index, _)| Some(index)).collect()
}

/// Without `--split-input-file` a marker is a comment, and a function may call one that stands beyond it.
fn is_valid_as_whole(settings: &Settings, source: &str) -> bool {
    run_on(&mut Server::default(), settings, source).is_ok_and(|report| report.verdict != Verdict::InvalidInput)
}
