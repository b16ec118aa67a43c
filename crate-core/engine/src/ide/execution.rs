//! Running one function on the user's arguments.

use std::rc::Rc;

use super::signatures::{self, Signatures};
use crate::data::views::{CallOutcome, Execution, FuelUse, Progress, ValueAtOp};
use crate::data::{Argument, RunInput, Severity, fuel};
use crate::eval::calling::ReadInput;
use crate::eval::compiled::{Latest, Mode};
use crate::eval::{self, Callee, Code, Evaluated, Input, Machine, Observation, Output, Stop, StopKind};
use crate::input::arguments::Arguments;
use crate::input::source::Source;
use crate::ir::{Ir, Op, Value};
use crate::problem::problem;
use crate::syntax::value_names;
use crate::timeline::{ProgressListener, StateView, Timeline};
use crate::{limits, order};

const SHOWN_ELEMENTS: usize = 16;
/// Beside the values of the ops, the printout is cut off after this many.
const SHOWN_LETTERS: usize = 20_000;
const MOST_MADE_UP: usize = 100;
const MOST_VALUES: usize = 2000;

pub struct Call {
    /// If it is empty, the only function is meant.
    pub function: String,
    pub arguments: Vec<Argument>,
    /// As the user wrote it. If it is empty, 1 is meant.
    pub vscale: String,
    pub options: Options,
}

#[derive(Clone, Copy)]
pub struct Options {
    /// Whether to give the value of each op too.
    pub with_values: bool,
    /// In place of [`limits::RUN_FUEL`].
    pub fuel: Option<u64>,
}

impl Options {
    fn budget(self) -> u64 {
        self.fuel.unwrap_or(limits::RUN_FUEL).min(fuel::MOST_FUEL)
    }
}

/// An error is one of usage.
pub fn execute(
    state: &StateView,
    earlier: &Signatures,
    call: &Call,
    listener: ProgressListener,
) -> Result<Execution, String> {
    let definition = signatures::find(state.ir, &call.function)?;
    let origin = earlier.origin(state.ir, &definition);
    let types = origin.types();
    let vscale = read_vscale(&call.vscale)?;
    let attrs = Arguments::read(&call.arguments)?.attributes(&types, vscale)?;
    let make_input = |machine: &mut Machine| {
        machine.set_vscale(vscale);
        machine.refuses_unknown_ops = true;
        let data = attrs.iter().zip(&types).map(|(&attr, &ty)| machine.argument(attr, ty)).collect::<Evaluated>()?;
        Ok(Input::new(origin.clone(), data))
    };
    Ok(run(state, definition.op, &make_input, call.options, listener))
}

/// A state to run the input of a [`Difference`](crate::data::Difference) in.
pub struct Replay<'a> {
    pub state: u32,
    pub input: &'a RunInput,
    /// The state that the check compared with.
    pub earlier: u32,
    /// Parallel loops are to run backwards.
    pub is_reversed: bool,
    pub options: Options,
}

/// Runs an input as the meaning check did. An error is one of usage.
pub fn replay(timeline: &mut Timeline, replay: &Replay, listener: ProgressListener) -> Result<Execution, String> {
    let Replay { state, input: written, earlier, is_reversed, options } = *replay;
    let callee = Callee { name: written.function.clone(), namesake: written.namesake };
    let view = timeline.state_for(state, &callee.name)?;
    let first = signatures::find(view.ir, &callee.name)?.op;
    let function = callee.find(view.ir).unwrap_or(first);
    let input = ReadInput::new(written)?.make(&mut Machine::new(view.ir, limits::RUN_FUEL));
    let input = input.map_err(|stop| format!("the input cannot be made: {}", stop.why))?;
    // What is made up for a state follows what was made up for those that ran before it.
    for forerunner in [0, earlier].into_iter().filter(|&forerunner| written.made_up && forerunner < state) {
        if let Ok(view) = timeline.state_for(forerunner, &callee.name)
            && let Some(function) = callee.find(view.ir)
        {
            _ = eval::observe(&mut input.machine(view.ir, options.budget()), function, &input);
        }
    }
    let make_input = |machine: &mut Machine| {
        machine.set_vscale(input.vscale);
        machine.has_exact_maps = true;
        machine.reverses_parallel_loops = is_reversed;
        Ok(input.clone())
    };
    Ok(run(&timeline.state_for(state, &callee.name)?, function, &make_input, options, listener))
}

fn run(
    state: &StateView,
    function: Op,
    make_input: &dyn Fn(&mut Machine) -> Evaluated<Input>,
    options: Options,
    listener: ProgressListener,
) -> Execution {
    let StateView { ir, source, key, .. } = *state;
    let with_values = options.with_values;
    let budget = options.budget();
    let mut machine = Machine::new(ir, budget);
    machine.on_progress = Some(Rc::new(move |burnt| {
        listener(Progress { fuel: Some(FuelUse { burnt, budget }), ..Progress::new("running", 0) });
    }));
    if with_values {
        machine.share_code(&Code::new(Mode::KeepingValues));
    }
    let name_of = value_names(ir, state.naming());
    let observed = make_input(&mut machine).and_then(|input| eval::observe(&mut machine, function, &input));
    let trace = observed.as_ref().map_or(machine.trace(), |observation| &observation.trace);
    let mut made_up: Vec<_> = machine.made_up_things(trace).take(MOST_MADE_UP + 1).collect();
    if let Some(last) = made_up.get_mut(MOST_MADE_UP) {
        *last = "and more".into();
    }
    let outcome = match observed {
        Ok(observation) => {
            let outcome = returned(&observation, with_values.then_some(SHOWN_ELEMENTS * 16));
            machine.printout = observation.printout;
            outcome
        }
        Err(stop) => stopped(ir, source, function, &stop, &name_of),
    };
    let mut printed = std::mem::take(&mut machine.printout.text);
    if with_values && let Some((end, _)) = printed.char_indices().nth(SHOWN_LETTERS) {
        printed.replace_range(end.., "…");
    }

    let mut history = machine.latest_values();
    order::sort_by_key(&mut history, |latest| (ir.value_span(latest.value), latest.value));
    let shown = |Latest { value, datum, count }| {
        let op = ir.defining_op(value).or_else(|| ir.block_parent(ir.argument_of(value)?))?;
        Some(ValueAtOp {
            place: source.place(ir.value_span(value)),
            op: ir.name(op).into(),
            key: key(ir, op),
            name: name_of(value)?,
            text: eval::spell(&datum, ir.ty(value), Some(SHOWN_ELEMENTS)),
            count,
        })
    };
    Execution {
        outcome,
        printed,
        made_up,
        values: history.into_iter().take(MOST_VALUES).filter_map(shown).collect(),
        fuel: budget,
        is_fuel_spent: machine.is_fuel_spent(),
    }
}

fn read_vscale(text: &str) -> Result<i64, String> {
    match text.trim().parse() {
        Ok(vscale @ 1..=limits::VSCALE) => Ok(vscale),
        _ if text.trim().is_empty() => Ok(1),
        _ => Err(format!("vscale must be a whole number from 1 to {}, but is '{text}'", limits::VSCALE)),
    }
}

/// Each tensor is cut off after `most_elements`.
fn returned(observation: &Observation, most_elements: Option<usize>) -> CallOutcome {
    let text = |output: &Output| eval::spell(&output.datum, output.ty, most_elements);
    let (results, memory) = observation.outputs.split_at(observation.result_count);
    CallOutcome::Returned {
        results: results.iter().map(text).collect(),
        memory: memory.iter().map(|output| (output.name.clone(), text(output))).collect(),
    }
}

fn stopped(
    ir: &Ir,
    source: &Source,
    function: Op,
    stop: &Stop,
    name_of: &dyn Fn(Value) -> Option<String>,
) -> CallOutcome {
    let (op, operands) = stop.op.clone().unwrap_or((function, Default::default()));
    let name = ir.name(op);
    let why = &stop.why;
    let (outcome, mut problem): (fn(_) -> _, _) = match stop.kind {
        StopKind::Fault => (CallOutcome::Fault, problem!("fault", "'{name}' faults: {why}")),
        StopKind::Unsupported => {
            (CallOutcome::Unsupported, problem!("unsupported-op", "Crease cannot run '{name}': {why}"))
        }
        StopKind::OutOfFuel => {
            (CallOutcome::OutOfFuel, problem!("out-of-fuel", "the run was given up at '{name}': {why}"))
        }
    };
    if stop.kind == StopKind::Fault {
        for (value, datum) in ir.operands(op).into_iter().zip(operands) {
            let text = eval::spell(&datum, ir.ty(value), Some(SHOWN_ELEMENTS));
            problem = problem.note(ir.span(op), format!("{} is {text}", name_of(value).unwrap_or_default()));
        }
    }
    outcome(source.diagnostic(Severity::Error, &problem.at(ir.span(op))))
}
