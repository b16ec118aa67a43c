//! A compiler's dump log, in which each dump is a step. The dump at index `i` is step `i + 1`, and an op's key is its
//! offset in the log.

mod compare;
mod complaints;
mod gaps;
mod history;
mod labels;
mod matching;
mod replay;
mod snapshots;
mod states;
mod step;
mod survey;

use std::ops::Range;

pub use self::complaints::is_failure;
use self::states::{Context, ParsedState};
use self::step::{DumpStep, Effect};
use super::diff::Comparison;
use super::session::InputState;
use super::step_source::{Description, Label};
use super::{Answer, ProgressListener, Session, StateView, States, StepSource};
use crate::data::views::{History, LogSteps, OpKey, Overview, Replay};
use crate::data::{Break, BreakKind, files};
use crate::log::{Excerpt, Log, Release};
use crate::problem::{Problem, Span};

pub struct DumpLog {
    log: Log,
    release: Release,
    is_input_valid: bool,
    /// One for each dump.
    steps: Vec<DumpStep>,
    /// The latest states that were run or pointed at, the newest last.
    parsed: Vec<ParsedState>,
    /// The latest dumps that were put in their context, likewise.
    contexts: Vec<Context>,
}

impl DumpLog {
    /// Fills in the session's report.
    pub fn new(session: &mut Session, log: Log, listener: &ProgressListener) -> DumpLog {
        if log.input.is_none() {
            session.input = InputState::Missing;
        }
        let survey::Surveyed { steps, report, release, is_input_valid } = survey::survey(session, &log, listener);
        session.report = report;
        session.report.release = release.origin().reported();
        DumpLog { log, release, is_input_valid, steps, parsed: Vec::new(), contexts: Vec::new() }
    }

    fn index_of(&self, step: usize) -> Answer<usize> {
        if (1..=self.steps.len()).contains(&step) { Ok(step - 1) } else { Err(self.no_such_step(step)) }
    }

    /// The dump that shows a state, or `None` for the input. Without one, the first dump stands for state 0 too.
    fn dump_of(&self, state: usize) -> Answer<Option<usize>> {
        if state == 0 && self.log.input.is_some() { Ok(None) } else { self.index_of(state.max(1)).map(Some) }
    }

    fn span_of(&self, state: usize) -> Answer<Span> {
        Ok(self.dump_of(state)?.map_or(self.log.input.unwrap_or_default(), |index| self.log.dumps[index].extent.whole))
    }

    fn excerpt_of(&self, index: usize) -> Excerpt {
        Excerpt::of(self.log.dumps[index].extent.whole)
    }
}

/// The last dump that starts at or before an offset.
fn dump_at(log: &Log, offset: u32) -> Option<usize> {
    log.dumps.partition_point(|dump| dump.extent.whole.start <= offset).checked_sub(1)
}

impl StepSource for DumpLog {
    fn no_such_step(&self, step: usize) -> String {
        format!("the log has no dump {step}")
    }

    fn title(&self, step: usize) -> String {
        self.steps[step - 1].title(&self.log, step - 1)
    }

    fn label(&self, steps: Range<usize>) -> Label {
        self.label_of_dumps(steps.start - 1..steps.end - 1)
    }

    fn span(&self, step: usize) -> Span {
        self.log.dumps[step - 1].header_span
    }

    fn describe(&self, _session: &Session, step: usize) -> Description {
        let op = self.log.dumps[step - 1].extent.op.start;
        Description { explanation: self.explanation(step - 1), can_disable: false, defects: Vec::new(), op }
    }

    fn has_quiet_steps(&self) -> bool {
        true
    }

    fn is_quiet(&self, session: &Session, step: usize) -> bool {
        let DumpStep { effect, gap, .. } = &self.steps[step - 1];
        *effect == Effect::Unchanged && gap.is_none() && !session.is_break(step)
    }

    fn add_to_overview(&mut self, session: &Session, overview: &mut Overview) {
        let steps_where = |belongs: &dyn Fn(usize) -> bool| {
            (0..self.steps.len()).filter(|&index| belongs(index)).map(|index| index as u32 + 1).collect()
        };
        let dumps = &self.log.dumps;
        overview.log = Some(LogSteps {
            unchanged: steps_where(&|index| self.is_quiet(session, index + 1)),
            unread: steps_where(&|index| self.steps[index].fingerprint.is_none()),
            without_pass: steps_where(&|index| self.steps[index].shows_no_work()),
            partly_verified: steps_where(&|index| self.steps[index].has_unchecked_ops),
            replayable: steps_where(&|index| self.replayed_pass(index).is_some()),
            has_input: self.log.input.is_some(),
            is_one_dump_per_pass: dumps.iter().all(|dump| dump.header.is_of_pass()),
            can_swap: dumps.len() == 2 && dumps.iter().all(|dump| dump.header.is_whole_file),
            files: files::starts(&session.source.text),
        });
    }

    /// A dump and the one before it may be of different functions, so a step is compared with its op's last state.
    fn compare(&mut self, session: &Session, from: usize, to: usize) -> Answer<Comparison> {
        let step = self.dump_of(to)?.map(|index| &self.steps[index]);
        let earlier = match to.checked_sub(from) {
            Some(0) => None,
            Some(1) => step.and_then(|step| step.earlier.clone()),
            _ => Some(Excerpt::of(self.span_of(from)?)),
        };
        let later = Excerpt::of(self.span_of(to)?);
        let errors = step.map_or(&[][..], |step| &step.errors);
        Ok(compare::compare(&session.source.text, &self.release, earlier.as_ref(), &later, errors))
    }

    fn text(&mut self, session: &Session, state: usize) -> Answer<String> {
        Ok(session.source.text[self.span_of(state)?.range()].into())
    }

    fn history(&mut self, session: &Session, op: OpKey) -> Answer<History> {
        history::history(self, &session.source, op)
    }

    fn state<'a>(&'a mut self, session: &'a Session, state: usize) -> Answer<StateView<'a>> {
        self.require_valid(state)?;
        self.view(session, &Excerpt::of(self.span_of(state)?))
    }

    fn state_for<'a>(&'a mut self, session: &'a Session, state: usize, function: &str) -> Answer<StateView<'a>> {
        let excerpt = self.excerpt_for(session, state, function)?;
        self.view(session, &excerpt)
    }

    fn state_written_at<'a>(&'a mut self, session: &'a Session, offset: u32) -> Option<StateView<'a>> {
        let state = dump_at(&self.log, offset).map_or(0, |index| index + 1);
        self.view(session, &Excerpt::of(self.span_of(state).ok()?)).ok()
    }

    fn replay(&self, session: &Session, step: usize) -> Answer<Replay> {
        self.replay_pass(session, self.index_of(step)?)
    }

    fn states(&mut self) -> States<'_> {
        States::Snapshots(self)
    }

    fn meaning_break(&self, session: &Session, step: usize, function_op: &str, problem: &Problem) -> Break {
        let dump_step = &self.steps[step - 1];
        let pass = dump_step.pass(&self.log).map(Into::into);
        let op = self.log.dumps[step - 1].header.rewritten_op().unwrap_or(function_op);
        let place = session.source.place(problem.span.unwrap_or_default());
        Break { pass, ..Break::new(step, BreakKind::Meaning, dump_step.rule(&self.log), op, place, problem) }
    }
}
