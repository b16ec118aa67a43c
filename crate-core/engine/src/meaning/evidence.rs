//! What makes a run count as evidence, and what its lack means.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::subject::Equivalence;
use crate::eval::{self, Datum, Input, Observation, Output, Stop, StopKind};
use crate::ir::{Ir, Op, Type};
use crate::timeline::Gap;

/// The ops of one state that are sure to fault if they are reached, found when they are first asked for.
#[derive(Default)]
pub struct SureFaults(OnceCell<FxHashSet<Op>>);

impl SureFaults {
    /// Whether one of them stands where each call of the function must pass.
    fn lie_in_entry_block(&self, ir: &Ir, function: Op) -> bool {
        let find = || eval::latent_faults(ir, &|_| String::new()).into_iter().map(|fault| fault.op).collect();
        let faulting = self.0.get_or_init(find);
        ir.ops(ir.body(function)).any(|op| faulting.contains(&op))
    }
}

/// Empty by the sizes of this run, and not by its type.
fn came_out_empty(datum: &Datum, ty: Type) -> bool {
    datum.shape().is_some_and(|sizes| sizes.contains(&0)) && !ty.shape().contains(&0)
}

fn is_defined(output: &Output) -> bool {
    output.datum.elements().iter().any(|element| *element != Datum::Poison)
}

/// Whether a NaN has spread over all of the outputs, as one does through a sum. Any other computation would give the same.
fn is_flooded(outputs: &[Output]) -> bool {
    let is_nan = |element: &Datum| element.as_float().is_some_and(|number| number.is_nan());
    let mut elements = outputs.iter().flat_map(|output| output.datum.elements());
    elements.clone().nth(1).is_some() && elements.all(is_nan)
}

/// Whether a run computed anything that a wrong rewrite could change.
pub fn is_telling(input: &Input, observation: &Observation) -> bool {
    let has_empty_argument = input.typed_arguments().any(|(datum, ty)| came_out_empty(datum, ty));
    if has_empty_argument || observation.outputs.iter().any(|output| came_out_empty(&output.datum, output.ty)) {
        return false;
    }
    if observation.printout.is_telling() || observation.trace.is_telling() {
        return true;
    }
    if !input.arguments.is_empty() && is_flooded(&observation.outputs) {
        return false;
    }
    let (results, memory) = observation.outputs.split_at(observation.result_count);
    if results.is_empty() {
        return memory.is_empty() && !observation.printout.has_poison() || memory.iter().any(is_defined);
    }
    // Beside results that are poison, a memref that is as it was given shows nothing.
    let is_written = |output: &Output| is_defined(output) && !input.arguments.contains(&output.datum);
    results.iter().any(is_defined) || memory.iter().any(is_written)
}

pub fn described(ir: &Ir, stop: &Stop) -> String {
    let why = &stop.why;
    match (stop.kind, stop.op.as_ref().map(|&(op, _)| ir.name(op))) {
        (StopKind::Fault, Some(op)) => format!("'{op}' faults: {why}"),
        (StopKind::Unsupported, Some(op)) => format!("Crease cannot run '{op}': {why}"),
        _ => why.clone(),
    }
}

pub fn gap_of(ir: &Ir, stop: &Stop) -> Gap {
    match stop.kind {
        StopKind::Fault => Gap::AlwaysFaults(described(ir, stop)),
        StopKind::Unsupported => Gap::Unsupported(described(ir, stop)),
        StopKind::OutOfFuel => Gap::RunLimit(stop.why.clone()),
    }
}

/// For a function on which no run came to its end.
pub fn without_runs(ir: &Ir, function: Op, stops: &[Stop], sure_faults: &SureFaults) -> Equivalence {
    if let Some(stop) = stops.iter().find(|stop| stop.kind != StopKind::Fault) {
        return Equivalence::Unchecked(gap_of(ir, stop));
    }
    let Some(first) = stops.first() else { return Equivalence::Unchecked(Gap::NoEvidence) };
    if ir.args(ir.body(function)).is_empty() || sure_faults.lie_in_entry_block(ir, function) {
        Equivalence::NothingToKeep(format!(
            "it is sure to fault, so it has no results to keep: {}",
            described(ir, first)
        ))
    } else {
        Equivalence::Unchecked(gap_of(ir, first))
    }
}
