//! A timeline: a row of states of the IR, with the step that led to each. State `n` is the IR after step `n`, and
//! state 0 is the input.
//!
//! [`Timeline`] answers the questions that any timeline can be asked. Where its steps come from is behind
//! [`StepSource`]: Crease's own passes in [`run`], and a compiler's log in `dumps`.

mod diff;
mod dumps;
mod gap;
mod report;
mod rows;
pub mod run;
mod session;
mod snapshots;
mod step_source;
pub mod verdict;

use std::rc::Rc;

use self::diff::Comparison;
pub use self::diff::Viewport;
use self::dumps::DumpLog;
pub use self::dumps::is_failure;
pub use self::gap::Gap;
use self::rows::Rows;
use self::run::PassRun;
pub use self::session::Session;
pub use self::snapshots::{Author, Snapshots, Transition};
pub use self::step_source::{NO_REPLAY, StateView, States, StepSource};
use crate::data::views::{DiffWindow, History, OpKey, Overview, Progress, Replay};
use crate::data::{Report, Settings, Unchecked, UsageError, Verdict};
use crate::input::source::Source;
use crate::log::Log;

pub type ProgressListener = Rc<dyn Fn(Progress)>;

/// The error tells the user why the question has no answer.
pub type Answer<T> = Result<T, String>;

pub struct Timeline<'a> {
    session: Session<'a>,
    steps: Box<dyn StepSource>,
    /// For the latest filter.
    rows: Option<Rows>,
    /// The latest, which the user scrolls through.
    diff: Option<StateDiff>,
}

struct StateDiff {
    from: u32,
    to: u32,
    comparison: Comparison,
}

impl<'a> Timeline<'a> {
    /// Runs the passes of `settings`, and records each rewrite.
    pub fn of_run(source: Source<'a>, settings: &Settings, listener: ProgressListener) -> Result<Self, UsageError> {
        let mut session = Session::new(source, settings.clone())?;
        let steps = Box::new(PassRun::new(&mut session, listener));
        Ok(Timeline::new(session, steps))
    }

    /// Verifies each dump of a log.
    pub fn of_log(
        source: Source<'a>,
        log: Log,
        settings: &Settings,
        listener: ProgressListener,
    ) -> Result<Self, UsageError> {
        // The log says which passes ran.
        let settings = Settings { pipeline: String::new(), part: None, ..settings.clone() };
        let mut session = Session::new(source, settings)?;
        let steps = Box::new(DumpLog::new(&mut session, log, &listener));
        Ok(Timeline::new(session, steps))
    }

    fn new(mut session: Session<'a>, steps: Box<dyn StepSource>) -> Self {
        session.conclude();
        Timeline { session, steps, rows: None, diff: None }
    }

    pub fn session(&self) -> &Session<'a> {
        &self.session
    }

    pub fn into_session(self) -> Session<'a> {
        self.session
    }

    pub fn report(&self) -> &Report {
        &self.session.report
    }

    pub fn steps(&self) -> &dyn StepSource {
        &*self.steps
    }

    /// Changes the report, and decides the verdict and the health of each state anew.
    pub fn amend(&mut self, change: impl FnOnce(&mut Report)) {
        change(&mut self.session.report);
        self.session.conclude();
        // A step that has become a break needs a row of its own.
        self.rows = None;
    }

    /// Lists the input as unchecked, if it was run at all.
    pub fn leave_input_unchecked(&mut self, gap: &Gap) {
        if self.report().verdict != Verdict::InvalidInput {
            self.amend(|report| report.unchecked.push(Unchecked::new(0, String::new(), None, gap)));
        }
    }

    /// The states themselves, for the checks that run or prove them.
    pub fn states(&mut self) -> (&Session<'a>, States<'_>) {
        (&self.session, self.steps.states())
    }

    /// For the questions that are about single rewrites.
    pub fn run(&mut self) -> Answer<(&Session<'a>, &mut PassRun)> {
        match self.states() {
            (session, States::Recorded(run)) => Ok((session, run)),
            _ => Err("a dump log does not hold single rewrites; step inside a pass for this".into()),
        }
    }

    /// Without type hints, which are the editor's business.
    pub fn overview(&mut self) -> Overview {
        let mut overview = Overview {
            report: self.session.report.clone(),
            passes: self.session.passes.clone(),
            health: self.session.health.clone(),
            conformance: None,
            command: String::new(),
            command_omits: Vec::new(),
            referral: None,
            hints: Vec::new(),
            unchecked: Vec::new(),
            has_llvm_ops: false,
            fuel: self.session.settings.fuel.unwrap_or(crate::limits::CHECK_FUEL),
            log: None,
        };
        self.steps.add_to_overview(&self.session, &mut overview);
        overview
    }

    /// When `from` equals `to`, the rows list that state.
    pub fn diff(&mut self, from: u32, to: u32, viewport: &Viewport) -> Answer<DiffWindow> {
        let diff = match self.diff.take().filter(|diff| diff.from == from && diff.to == to) {
            Some(diff) => diff,
            None => StateDiff { from, to, comparison: self.steps.compare(&self.session, from as usize, to as usize)? },
        };
        let mut window = self.diff.insert(diff).comparison.window(viewport, self.session.report.sites(from, to));
        self.steps.fill_in_blank_lines(&mut window);
        Ok(window)
    }

    pub fn text(&mut self, state: u32) -> Answer<String> {
        self.steps.text(&self.session, state as usize)
    }

    pub fn history(&mut self, op: OpKey) -> Answer<History> {
        self.steps.history(&self.session, op)
    }

    pub fn state(&mut self, state: u32) -> Answer<StateView<'_>> {
        self.steps.state(&self.session, state as usize)
    }

    /// `function` may be empty, if the state has only one.
    pub fn state_for(&mut self, state: u32, function: &str) -> Answer<StateView<'_>> {
        self.steps.state_for(&self.session, state as usize, function.trim_start_matches('@'))
    }

    /// `offset` counts bytes of the user's text.
    pub fn state_written_at(&mut self, offset: u32) -> Option<StateView<'_>> {
        self.steps.state_written_at(&self.session, offset)
    }

    pub fn replay(&self, step: u32) -> Answer<Replay> {
        self.steps.replay(&self.session, step as usize)
    }
}
