//! What a run gave, and what differs in that, as plain data.

use super::{Run, Side};
use crate::data::{EVENT_LIMIT, Mismatch, OUTCOME_LIMIT, RunOutcome, RunOutput, RunStop};
use crate::eval::{self, Datum, Observation, Output};
use crate::meaning::evidence;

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
    pub(super) fn refresh(&mut self, side: Side, observation: &Observation) {
        if side == Side::Before
            && let Some(output) = observation.outputs.iter().find(|output| output.name == self.mismatch.name)
        {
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

pub(super) fn of_run(run: &Run, step: u32) -> RunOutcome {
    let Run { view, function, machine, outcome } = run;
    let output = |output: &Output| {
        let value = spelled(output, None);
        RunOutput { name: output.name.clone(), cut: value.contains('…'), value }
    };
    let stop = outcome.as_ref().err().map(|stop| {
        let op = stop.op.as_ref().map_or(*function, |&(op, _)| op);
        RunStop { place: view.source.place(view.ir.span(op)), message: evidence::described(view.ir, stop) }
    });
    let printout = outcome.as_ref().map_or(&machine.printout, |observation| &observation.printout);
    let trace = outcome.as_ref().map_or(machine.trace(), |observation| &observation.trace);
    let mut printed = printout.text.clone();
    if let Some((end, _)) = printed.char_indices().nth(OUTCOME_LIMIT) {
        printed.replace_range(end.., "…");
    }
    RunOutcome {
        step,
        reversed: machine.reverses_parallel_loops,
        stop,
        outputs: outcome.iter().flat_map(|observation| &observation.outputs).map(output).collect(),
        printed,
        events: trace.lines().take(EVENT_LIMIT).collect(),
    }
}
