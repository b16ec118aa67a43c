//! Running one function on the user's arguments.

use crate::data::Severity;
use crate::data::views::{Execution, Function, Outcome, Parameter, ValueAtOp};
use crate::eval::{self, Datum, Evaluated, Inputs, Machine, Observation, Stop, StopKind};
use crate::input::source::Source;
use crate::ir::{Ir, Op, Value};
use crate::problem::{counted, problem, suggestion};
use crate::syntax::value_names;
use crate::timeline::session::Program;
use crate::{limits, order, registry, timeline};

const SHOWN_ELEMENTS: usize = 16;
const MOST_VALUES: usize = 2000;
/// An example argument has no more elements; a larger one is a splat.
const EXAMPLE_ELEMENTS: u64 = 64;

fn definitions(ir: &Ir) -> impl Iterator<Item = (Op, &'static str)> {
    let functions = ir
        .pre_order(ir.root)
        .into_iter()
        .filter(|&op| ir.is(op, registry::FUNCTION) && ir.first_op(ir.body(op)).is_some());
    functions.filter_map(|op| Some((op, std::str::from_utf8(ir.symbol_name(op)?).ok()?)))
}

/// Each function that has a body, with arguments to start from.
pub fn functions(program: &Program, source: &Source) -> Vec<Function> {
    let (ir, name_of) = (&*program.rw.rw, value_names(&program.rw, program.naming(source)));
    let function = |(op, name): (Op, &str)| {
        let examples = Inputs::new(ir, op).set(0, &mut Machine::new(ir, EXAMPLE_ELEMENTS)).unwrap_or_default();
        let parameter = |(index, arg): (usize, Value)| {
            let (ty, example) = (ir.ty(arg), examples.get(index));
            let example = example.map_or_else(|| eval::spell_ones(ty), |datum| eval::spell(datum, ty, None));
            Parameter { name: name_of(arg).unwrap_or_default(), ty: ty.to_string(), example }
        };
        Function {
            name: name.into(),
            parameters: ir.args(ir.body(op)).into_iter().enumerate().map(parameter).collect(),
        }
    };
    definitions(ir).take(MOST_VALUES).map(function).collect()
}

/// An empty `entry` means the only function. An error is one of usage.
pub fn execute(
    program: &Program,
    source: &Source,
    entry: &str,
    arguments: &[String],
    with_values: bool,
    fuel: Option<u64>,
) -> Result<Execution, String> {
    let ir = &*program.rw.rw;
    let function = find(ir, entry.trim_start_matches('@'))?;
    let types = ir.types(&ir.args(ir.body(function)));
    if types.len() != arguments.len() {
        let (wanted, types) = (counted(types.len(), "argument"), crate::problem::listed(&types));
        return Err(format!("the function takes {wanted} {types}, but got {}", arguments.len()));
    }
    let read = |(index, (text, &ty)): (usize, (&String, _))| {
        eval::read_argument(text, ty)
            .map(|attr| (attr, ty))
            .map_err(|problem| format!("in argument {index}: {}", problem.message))
    };
    let attrs = arguments.iter().zip(&types).enumerate().map(read).collect::<Result<Vec<_>, _>>()?;
    let mut machine = Machine::new(ir, fuel.unwrap_or(u64::MAX).min(limits::RUN_FUEL));
    machine.history = with_values.then(Default::default);
    let data = attrs.into_iter().map(|(attr, ty)| machine.constant(attr, ty)).collect::<Evaluated<Vec<_>>>();
    let name_of = value_names(ir, program.naming(source));
    let outcome = match data.and_then(|data| eval::observe(&mut machine, function, &data)) {
        Ok(observation) => returned(&observation, with_values.then_some(SHOWN_ELEMENTS * 16)),
        Err(stop) => stopped(ir, source, function, &stop, &name_of),
    };
    let mut history: Vec<_> = machine.history.take().into_iter().flatten().collect();
    order::sort_by_key(&mut history, |entry| (ir.value_span(entry.0), entry.0));
    let value = |(value, (datum, count)): (Value, (Datum, u64))| {
        let op = ir.defining_op(value).or_else(|| ir.block_parent(ir.argument_of(value)?))?;
        let (place, text) =
            (source.place(ir.value_span(value)), eval::spell(&datum, ir.ty(value), Some(SHOWN_ELEMENTS)));
        Some(ValueAtOp { place, op: ir.name(op).into(), key: timeline::key(op), name: name_of(value)?, text, count })
    };
    Ok(Execution { outcome, values: history.into_iter().take(MOST_VALUES).filter_map(value).collect() })
}

fn find(ir: &Ir, entry: &str) -> Result<Op, String> {
    let all: Vec<_> = definitions(ir).collect();
    match (all.iter().find(|function| function.1 == entry), &all[..]) {
        (Some(&(op, _)), _) => Ok(op),
        (None, &[(op, _)]) if entry.is_empty() => Ok(op),
        _ if entry.is_empty() => Err(format!("the input has {}: name the one to run", counted(all.len(), "function"))),
        _ => Err(format!(
            "no function with a body is called '{entry}'{}",
            suggestion(entry, &mut all.iter().map(|one| one.1))
        )),
    }
}

fn returned(observation: &Observation, most: Option<usize>) -> Outcome {
    let outputs =
        observation.outputs.iter().map(|output| (output.name.clone(), eval::spell(&output.datum, output.ty, most)));
    let (results, memory): (Vec<_>, _) = outputs.partition(|output| output.0.starts_with("result"));
    Outcome::Returned { results: results.into_iter().map(|result| result.1).collect(), memory }
}

fn stopped(ir: &Ir, source: &Source, function: Op, stop: &Stop, name_of: &dyn Fn(Value) -> Option<String>) -> Outcome {
    let (op, operands) = stop.op.clone().unwrap_or((function, Default::default()));
    let (name, why) = (ir.name(op), &stop.why);
    let (outcome, mut problem): (fn(_) -> _, _) = match stop.kind {
        StopKind::Fault => (Outcome::Fault, problem!("fault", "'{name}' faults: {why}")),
        StopKind::Unsupported => {
            (Outcome::Unsupported, problem!("unsupported-op", "Crease cannot run '{name}': {why}"))
        }
        StopKind::OutOfFuel => (Outcome::OutOfFuel, problem!("out-of-fuel", "the run was given up at '{name}': {why}")),
    };
    for (value, datum) in ir.operands(op).into_iter().zip(operands).filter(|_| stop.kind == StopKind::Fault) {
        let text = eval::spell(&datum, ir.ty(value), Some(SHOWN_ELEMENTS));
        problem = problem.note(ir.span(op), format!("{} is {text}", name_of(value).unwrap_or_default()));
    }
    outcome(source.diagnostic(Severity::Error, &problem.at(ir.span(op))))
}
