//! A run of Crease's own passes, in which each rewrite is a step.

mod attempts;
mod breaks;
mod changes;
pub mod command;
mod compare;
mod conformance;
mod graph;
mod history;
mod legality;
mod passes;
mod recorder;
mod recording;
pub mod warnings;

use std::ops::Range;

pub use self::breaks::{BreakSite, UNDEFINED_BEHAVIOUR};
use self::command::Command;
use self::compare::ComparedState;
pub use self::recorder::Recorder;
pub use self::recording::Recording;
use super::diff::Comparison;
use super::step_source::{Description, Label};
use super::{Answer, Session, StateView, States, StepSource};
use crate::data::views::{DiffWindow, HealthSpan, History, OpKey, Overview};
use crate::data::{Break, BreakKind};
use crate::ir::{Op, Value};
use crate::limits::PRINTED_BYTES;
use crate::problem::{Fallible, Problem, Span, require};
use crate::registry;
use crate::rewrite::{Rule, rule};
use crate::syntax::{self, NameCache, Naming, PrintOptions, Resources};

/// How many unchecked ops the editor marks.
const MOST_UNCHECKED_OPS: usize = 2000;

const NO_SUCH_OP: &str = "that op is not there at this step";

#[derive(Default)]
pub struct PassRun {
    /// `None` if the input does not parse.
    program: Option<Program>,
    /// For the states that have a target to conform to.
    conformance: Vec<HealthSpan>,
    /// The breaks of which verifying alone does not tell the cause.
    pub unexplained_breaks: Vec<BreakSite>,
    /// States that are compared must have their names from one cache.
    name_cache: NameCache,
    /// The later state of the latest comparison. Every op whose line was left blank is in it.
    compared: Option<ComparedState>,
}

struct Program {
    recording: Recording,
    resources: Resources,
    mentions: Vec<(Span, Value)>,
    /// How many values the input has.
    input_values: usize,
}

impl Program {
    fn naming<'a>(&self, session: &'a Session) -> Naming<'a> {
        Naming::Stable { source: &session.source.text, input_values: self.input_values }
    }
}

/// An op keeps its index in every state.
fn key(op: Op) -> OpKey {
    op.index() as OpKey
}

/// Refuses printed IR that has passed the limit, and so has holes.
pub fn within_print_limit(printed: String) -> Fallible<String> {
    let mebibytes = PRINTED_BYTES >> 20;
    require!(printed.len() <= PRINTED_BYTES, "limit", "the printed IR would pass the limit of {mebibytes} MiB");
    Ok(printed)
}

impl PassRun {
    /// `None` if the input does not parse.
    pub fn recording(&mut self) -> Option<&mut Recording> {
        Some(&mut self.program.as_mut()?.recording)
    }

    /// For a question about a step that exists.
    fn recorded(&self) -> &Recording {
        &self.program.as_ref().expect("only an input that parses has steps").recording
    }

    fn seek(&mut self, state: usize) -> Answer<&mut Program> {
        let program = self.program.as_mut().ok_or("the input could not be read")?;
        if state > program.recording.steps.len() {
            return Err(no_such_step(state));
        }
        program.recording.seek_state(state);
        Ok(program)
    }
}

fn no_such_step(step: usize) -> String {
    format!("the run has no step {step}")
}

impl StepSource for PassRun {
    fn no_such_step(&self, step: usize) -> String {
        no_such_step(step)
    }

    fn title(&self, step: usize) -> String {
        self.recorded().rule_name(step)
    }

    fn label(&self, steps: Range<usize>) -> Label {
        let recording = self.recorded();
        Label { rule: self.title(steps.start), op: recording.name(recording.step(steps.start).op).into() }
    }

    fn span(&self, step: usize) -> Span {
        let recording = self.recorded();
        recording.span(recording.step(step).op)
    }

    fn describe(&self, session: &Session, number: usize) -> Description {
        let recording = self.recorded();
        let step = recording.step(number);
        // A break may name a defect that fired in an earlier step.
        let breaks = session.report.breaks.iter().filter(|one| one.step as usize == number);
        let defect_of = |one: &Break| registry::defects().find(|defect| one.defect.as_deref() == Some(defect.id));
        let mut named: Vec<_> = breaks.filter_map(defect_of).collect();
        named.dedup_by_key(|defect| defect.id);
        let fired = step.defects().iter().filter(|defect| named.iter().all(|other| other.id != defect.id));
        let mut explanation = step.rule.summary(recording.def(step.op));
        if recording.origin.implied.contains(&step.op) {
            explanation += " Your text does not have this op, which MLIR 22 needs in place of an attribute.";
        }
        Description {
            explanation,
            can_disable: matches!(step.rule, Rule::User(..)) || rule::check_exists(&self.title(number)).is_ok(),
            defects: fired.chain(&named).map(|defect| defect.entry()).collect(),
            op: key(step.op),
        }
    }

    fn add_to_overview(&mut self, session: &Session, overview: &mut Overview) {
        let command = Command::of_mlir_opt(session);
        overview.command = command.line;
        overview.command_omits = command.omissions;
        overview.referral = command.referral;
        let Ok(Program { recording: input, .. }) = self.seek(0) else { return };
        let ops = input.pre_order(input.root);
        let unchecked = ops.iter().filter(|&&op| input.is_unchecked(op)).take(MOST_UNCHECKED_OPS);
        overview.unchecked = unchecked.map(|&op| session.source.place(input.span(op))).collect();
        overview.has_llvm_ops = ops.iter().any(|&op| registry::is_translated(input, op));
        overview.conformance = self.conformance_overview(session).ok();
    }

    fn compare(&mut self, session: &Session, from: usize, to: usize) -> Answer<Comparison> {
        self.compare_states(session, from, to)
    }

    fn fill_in_blank_lines(&mut self, window: &mut DiffWindow) {
        if let (Some(program), Some(state)) = (&mut self.program, &self.compared) {
            state.fill_in_blank_lines(&mut program.recording, window);
        }
    }

    fn text(&mut self, session: &Session, state: usize) -> Answer<String> {
        // mlir-opt prints IR that does not verify in generic syntax.
        let is_invalid = !self.verifier_errors(session, state)?.is_empty();
        let Program { recording, resources, .. } = self.seek(state)?;
        // The text is to go back into the user's compiler, whose custom syntax may not be MLIR 22's.
        let origin = &recording.origin;
        let ops = recording.pre_order(recording.root);
        let generic_ops = ops.into_iter().filter(|&op| origin.has_generic(recording.def(op))).collect();
        let options = PrintOptions {
            generic: is_invalid || origin.is_wholly_generic(),
            generic_ops: Some(&generic_ops),
            resources: Some(resources),
            ..PrintOptions::default()
        };
        within_print_limit(syntax::print(recording, recording.root, options)).map_err(|problem| problem.message)
    }

    fn history(&mut self, session: &Session, op: OpKey) -> Answer<History> {
        let recording = &mut self.seek(0)?.recording;
        let op = recording.op_at(op as usize).ok_or(NO_SUCH_OP)?;
        Ok(history::history(recording, &session.source, op))
    }

    fn state<'a>(&'a mut self, session: &'a Session, state: usize) -> Answer<StateView<'a>> {
        let program = self.seek(state)?;
        Ok(StateView {
            ir: &program.recording,
            source: &session.source,
            input_values: program.input_values,
            mentions: &program.mentions,
            key: |_, op| key(op),
        })
    }

    fn state_written_at<'a>(&'a mut self, session: &'a Session, _offset: u32) -> Option<StateView<'a>> {
        self.state(session, 0).ok()
    }

    fn states(&mut self) -> States<'_> {
        States::Recorded(self)
    }

    /// It stands at the op that was rewritten, which says more than its function does.
    fn meaning_break(&self, session: &Session, step: usize, _function_op: &str, problem: &Problem) -> Break {
        let recording = self.recorded();
        let problem = Problem { span: None, ..problem.clone() };
        breaks::new(recording, &session.source, step, BreakKind::Meaning, recording.step(step).op, &problem)
    }
}
