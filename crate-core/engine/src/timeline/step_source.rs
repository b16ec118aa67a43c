//! What a source of steps supplies to a timeline. Steps count from 1.

use std::ops::Range;

use super::diff::Comparison;
use super::run::PassRun;
use super::{Answer, Session, Snapshots};
use crate::data::Break;
use crate::data::views::{DefectEntry, DiffWindow, History, OpKey, Overview, Replay};
use crate::input::source::Source;
use crate::ir::{Ir, Op, Value};
use crate::problem::{Problem, Span};
use crate::syntax::Naming;

pub const NO_REPLAY: &str = "only the passes of a dump log can be stepped into";

/// A source fills in the session's report when it is made, with the breaks and gaps that verifying finds. The methods
/// that return no [`Answer`] are asked only about steps that exist.
pub trait StepSource {
    /// The answer to a question about a step that does not exist.
    fn no_such_step(&self, step: usize) -> String;

    /// The rule or pass that a step goes by.
    fn title(&self, step: usize) -> String;

    /// For a row of the list of steps. Only steps that changed nothing share a row.
    fn label(&self, steps: Range<usize>) -> Label;

    /// Where a step stands in the user's text.
    fn span(&self, step: usize) -> Span;

    fn describe(&self, session: &Session, step: usize) -> Description;

    /// Whether any step can be [quiet](StepSource::is_quiet).
    fn has_quiet_steps(&self) -> bool {
        false
    }

    /// Whether a step changed nothing, and there is nothing else to say of it.
    fn is_quiet(&self, _session: &Session, _step: usize) -> bool {
        false
    }

    /// Adds what only this kind of source has.
    fn add_to_overview(&mut self, session: &Session, overview: &mut Overview);

    /// Pairs the lines of two states. When they are the same state, it lists that one.
    fn compare(&mut self, session: &Session, from: usize, to: usize) -> Answer<Comparison>;

    /// Prints the lines of a window that the latest [`StepSource::compare`] left blank to save time.
    fn fill_in_blank_lines(&mut self, _window: &mut DiffWindow) {}

    /// The whole IR of a state.
    fn text(&mut self, session: &Session, state: usize) -> Answer<String>;

    fn history(&mut self, session: &Session, op: OpKey) -> Answer<History>;

    /// A state whose functions are to be listed or run.
    fn state<'a>(&'a mut self, session: &'a Session, state: usize) -> Answer<StateView<'a>>;

    /// A state in which one function is to be run. It also holds what that needs and the step's own text lacks.
    fn state_for<'a>(&'a mut self, session: &'a Session, state: usize, _function: &str) -> Answer<StateView<'a>> {
        self.state(session, state)
    }

    /// The state that the user's text spells out at a byte offset.
    fn state_written_at<'a>(&'a mut self, session: &'a Session, offset: u32) -> Option<StateView<'a>>;

    /// An input and a pipeline with which Crease does a step's work in single rewrites.
    fn replay(&self, _session: &Session, _step: usize) -> Answer<Replay> {
        Err(NO_REPLAY.into())
    }

    fn states(&mut self) -> States<'_>;

    /// The break for a step that changed what a function computes. The problem stands at that function.
    fn meaning_break(&self, session: &Session, step: usize, function_op: &str, problem: &Problem) -> Break;
}

/// The two ways in which a source can hold its states.
pub enum States<'a> {
    /// As one IR with a journal. An op is the same op in every state, and any state can be sought cheaply.
    Recorded(&'a mut PassRun),
    /// As texts that are parsed apart. Functions are matched by their symbols.
    Snapshots(&'a dyn Snapshots),
}

pub struct Label {
    pub rule: String,
    /// What the rule was applied to.
    pub op: String,
}

pub struct Description {
    pub explanation: String,
    /// Whether the user can switch the step's rule off.
    pub can_disable: bool,
    pub defects: Vec<DefectEntry>,
    pub op: OpKey,
}

/// One state, with what ties it to the user's text.
pub struct StateView<'a> {
    pub ir: &'a Ir,
    pub source: &'a Source<'a>,
    /// How many of the values stand in the text, under names of their own.
    pub input_values: usize,
    /// Each place where the text uses a value.
    pub mentions: &'a [(Span, Value)],
    /// The key by which the timeline's other answers know an op.
    pub key: fn(&Ir, Op) -> OpKey,
}

impl<'a> StateView<'a> {
    pub fn naming(&self) -> Naming<'a> {
        Naming::Stable { source: &self.source.text, input_values: self.input_values }
    }
}
