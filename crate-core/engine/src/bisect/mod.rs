//! Finding the pass and the pattern at fault in the user's own compiler.
//!
//! The result is the compiler's log, in which each rewrite at fault has become a step of its own. The report is what
//! `explain` makes of that log, so the search claims nothing that the log does not show.

mod actions;
mod changed_ops;
mod cycle;
mod inquiry;
mod note;
mod plain;
mod refusal;
mod scene;
mod search;
mod splice;
mod stepping;

pub use self::refusal::{is_about_usage, report_of_refusal};
use self::splice::{Splice, spliced};
use crate::compiler::{Case, Compiler, Dumps, Ending, Job, Observation, Observer, Pipeline, parts};
use crate::data::{Break, BreakKind, Report, Settings, Unchecked, Verdict};
use crate::log::annotation::Annotation;
use crate::problem::counted;
use crate::timeline::{Answer, Gap, ProgressListener};

/// The search goes inside this many passes that break the IR. Any others are only named.
const MOST_INQUIRIES: usize = 3;

pub enum Outcome {
    Checked(Box<Bisection>),
    /// The compiler failed before its first pass, and said this.
    Refused(String),
    NoPass(Box<Report>),
}

pub struct Bisection {
    pub log: String,
    /// On that log.
    pub report: Report,
    /// How far the search got inside each pass, and why no further.
    pub notes: Vec<String>,
    /// The log of the first pass at fault on a smaller input, where it took one to find the op.
    pub reduced_log: Option<String>,
}

impl Bisection {
    /// The log, and then that of the smaller input.
    pub fn whole_log(&self) -> String {
        let reduced = self.reduced_log.as_ref().map(|log| format!("{}{log}", Annotation::NewInput));
        self.log.clone() + &reduced.unwrap_or_default()
    }
}

struct Bisector<'a> {
    observer: Observer<'a>,
    inquiries: usize,
    notes: Vec<String>,
    reduced_log: Option<String>,
}

/// A part of the input whose own log has a lasting break.
struct BrokenPart {
    /// Among the parts that ran a pass.
    index: usize,
    observation: Observation,
}

/// An error means that the compiler could not be run.
pub fn bisect(compiler: &mut dyn Compiler, settings: &Settings, listener: ProgressListener) -> Answer<Outcome> {
    let observer = Observer::new(compiler, settings, listener);
    let parts = parts(&observer);
    let mut bisector = Bisector { observer, inquiries: 0, notes: Vec::new(), reduced_log: None };
    let mut logs = Vec::new();
    let mut left_out = Vec::new();
    // It serves if the log stays as the compiler printed it.
    let mut first_report = None;
    let mut first_broken = None;
    for case in &parts.cases {
        bisector.observer.phase = "running the compiler".into();
        let observation = bisector.observer.observe(case)?;
        let Dumps { text, log, ending } = &observation.dumps;
        if !observation.dumps.has_pass()
            && matches!(ending, Ending::Exited(_))
            && !log.complaints.iter().any(|it| it.is_fatal())
        {
            match ending {
                Ending::Exited(0) => continue,
                _ if first_broken.is_none() => return Ok(Outcome::Refused(text.clone())),
                _ => left_out.push("the compiler refuses a part of the input".to_string()),
            }
            continue;
        }
        let mut log = bisector.search(case, &observation)?;
        if observation.dumps.ending == Ending::Exited(0) {
            log += &bisector.failure_as_given(case)?;
        }
        if parts.cases.len() == 1 && log == observation.dumps.text {
            first_report = Some(observation.report);
        } else if first_broken.is_none() && observation.report.verdict == Verdict::Broken {
            first_broken = Some(BrokenPart { index: logs.len(), observation });
        }
        logs.push(log);
    }
    if parts.failing > 0 {
        left_out
            .push(format!("errors are expected in {} of the input, which did not run", counted(parts.failing, "part")));
    }
    if logs.is_empty() {
        let gap = left_out.pop().map_or(Gap::NoPass, Gap::LeftOut);
        let unchecked = vec![Unchecked::new(0, String::new(), None, &gap)];
        return Ok(Outcome::NoPass(Box::new(Report { unchecked, ..Report::blank() })));
    }
    let mut log = logs.join(&Annotation::NewInput.to_string());
    log.extend(left_out.into_iter().map(|what| Annotation::LeftOut(what).to_string()));
    let Bisector { observer, mut notes, reduced_log, .. } = bisector;
    let mut report = first_report.map_or_else(|| observer.judge(&log, settings), Ok)?;
    // A longer log shares the meaning check's budget among more states. That must not lose a break that was seen.
    if report.verdict != Verdict::Broken
        && let Some(BrokenPart { index, observation }) = first_broken
    {
        if logs.len() > 1 {
            notes.push("The report is on the first part that breaks, as the fuel does not cover them all.".into());
        }
        log = logs.swap_remove(index);
        report = observer.judge(&log, settings)?;
        if report.verdict != Verdict::Broken {
            notes.push("The report stops at the pass, as the break does not show among its single rewrites.".into());
            log = observation.dumps.text;
            report = observation.report;
        }
    }
    Ok(Outcome::Checked(Box::new(Bisection { log, report, notes, reduced_log })))
}

impl Bisector<'_> {
    /// The log, with the rewrites that were found.
    fn search(&mut self, case: &Case, Observation { dumps, report }: &Observation) -> Answer<String> {
        let mut lasting: Vec<Break> = report.breaks.iter().filter(|one| one.healed_at.is_none()).cloned().collect();
        self.observer.follows_suspects = lasting.is_empty();
        if self.observer.follows_suspects {
            lasting.extend(report.suspects().map(Unchecked::as_break));
        }
        let mut pipeline = None;
        let mut splices = Vec::new();
        let mut done = None;
        for wanted in &lasting {
            let Some(last) = dumps.last_before(wanted).filter(|&last| Some(last) > done) else { continue };
            // A pass that only passes on the failure of one that it ran has no fault of its own.
            if self.inquiries == MOST_INQUIRIES || wanted.kind == BreakKind::Invalid && dumps.header(last).has_failed {
                continue;
            }
            let Some(start) = dumps.running_after(last).pop() else { continue };
            let pass = &dumps.header(start).pass;
            if done.is_none() {
                pipeline = Pipeline::of(&mut self.observer, case)?;
            }
            done = Some(last);
            self.inquiries += 1;
            self.observer.phase = format!("running {pass} alone");
            let result = inquiry::inquire(&mut self.observer, pipeline.as_ref(), case, dumps, last, wanted)?;
            self.notes.extend(result.notes.iter().map(|note| note.sentences(pass)));
            self.reduced_log = self.reduced_log.take().or(result.reduced_log);
            if !result.findings.is_empty() {
                splices.extend(Splice::new(dumps, last, &result.findings));
            }
        }
        self.observer.follows_suspects = false;
        Ok(spliced(&dumps.text, &splices))
    }

    /// The flags for dumps turn threads off, which may hide a failure. This gives the lines that tell of one.
    fn failure_as_given(&mut self, case: &Case) -> Answer<String> {
        let job = Job { command: case.command.words.clone(), input: case.input.as_deref(), action_log: None };
        let annotation = match self.observer.compiler.run(&job)?.ending {
            Ending::Exited(0) | Ending::CutShort => return Ok(String::new()),
            Ending::Exited(status) => Annotation::Exited(status.to_string()),
            Ending::Killed(signal) => Annotation::Killed(signal),
            Ending::TimedOut(seconds) => Annotation::TimedOut(seconds.to_string()),
        };
        self.notes.push(
            "The command fails as it was given, but not with dumps on. Those run it on one thread, and without \
             --verify-diagnostics or its own flags for printing."
                .into(),
        );
        Ok(annotation.to_string())
    }
}
