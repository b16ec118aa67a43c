//! What a run gave, and what differs in that, as plain data.

use crate::data::{EVENT_LIMIT, Mismatch, OUTCOME_LIMIT, Place, RunOutcome, RunOutput, RunStop};
use crate::eval::{self, Datum, Evaluated, Machine, Observation, Output};
use crate::input::source::Source;
use crate::ir::Op;
use crate::meaning::evidence;
use crate::problem::Span;

/// The place at which the check found two outcomes to differ.
#[derive(Clone)]
pub struct Contrast {
    mismatch: Mismatch,
    /// Among the elements of the output.
    position: Option<usize>,
}

impl Contrast {
    /// `position` is that of the element that differs, if the two have one shape.
    pub fn of_outputs(old: &Output, new: &Output, position: Option<usize>) -> Contrast {
        let shape = old.datum.shape().filter(|&shape| new.datum.shape().is_none_or(|other| other == shape));
        let position = position.filter(|_| shape.is_some());
        let index = shape.zip(position).map(|(shape, position)| eval::index_at(shape, position)).unwrap_or_default();
        let [before, after] = [old, new].map(|output| Some(spelled(output, position)));
        Contrast { mismatch: Mismatch { name: old.name.clone(), index, before, after }, position }
    }

    /// Of something that is no output, such as a printed line.
    pub fn of_texts(name: String, before: Option<String>, after: Option<String>) -> Contrast {
        Contrast { mismatch: Mismatch { name, index: Vec::new(), before, after }, position: None }
    }

    /// The check may have compared with a state further back, which rounds otherwise than the one that is shown.
    pub(super) fn refresh(&mut self, observation: &Observation) {
        if let Some(output) = observation.outputs.iter().find(|output| output.name == self.mismatch.name) {
            self.mismatch.before = Some(spelled(output, self.position));
        }
    }

    pub(super) fn into_mismatch(self) -> Mismatch {
        self.mismatch
    }
}

fn spelled(output: &Output, position: Option<usize>) -> String {
    match position {
        Some(position) => {
            eval::spell(output.datum.elements().get(position).unwrap_or(&Datum::Poison), output.ty.element(), None)
        }
        None => eval::spell(&output.datum, output.ty, Some(OUTCOME_LIMIT)),
    }
}

/// What a run gave, apart from the timeline that its state is in.
#[derive(Clone)]
pub struct Ending {
    outcome: RunOutcome,
    /// Of the op at which it stopped.
    span: Span,
}

impl Ending {
    pub fn new(machine: &Machine, function: Op, outcome: &Evaluated<Observation>) -> Ending {
        let output = |output: &Output| {
            let value = spelled(output, None);
            RunOutput { name: output.name.clone(), cut: value.contains('…'), value }
        };
        let stop = outcome.as_ref().err();
        let (printout, trace) = match outcome {
            Ok(observation) => (&observation.printout, &observation.trace),
            Err(_) => (&machine.printout, machine.trace()),
        };
        let mut printed = printout.text.clone();
        if let Some((end, _)) = printed.char_indices().nth(OUTCOME_LIMIT) {
            printed.replace_range(end.., "…");
        }
        let outcome = RunOutcome {
            step: 0,
            reversed: machine.reverses_parallel_loops,
            stop: stop.map(|stop| RunStop { place: Place::default(), message: evidence::described(machine.ir, stop) }),
            outputs: outcome.iter().flat_map(|observation| &observation.outputs).map(output).collect(),
            printed,
            events: trace.lines().take(EVENT_LIMIT).collect(),
        };
        let op = stop.and_then(|stop| stop.op.as_ref()).map_or(function, |&(op, _)| op);
        Ending { outcome, span: machine.ir.span(op) }
    }

    pub(super) fn at_step(mut self, step: u32, source: &Source) -> RunOutcome {
        if let Some(stop) = &mut self.outcome.stop {
            stop.place = source.place(self.span);
        }
        RunOutcome { step, ..self.outcome }
    }
}
