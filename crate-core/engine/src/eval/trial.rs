//! Running a function on one input, and holding a second run to the first.

use super::calling::{self, Guess, Returned};
use super::external::{Deviation, Trace};
use super::{Adapter, Admits, Datum, Evaluated, Input, Machine, Misprint, Origin, Place, Printout, Stop, unsupported};
use crate::ir::{Ir, Op, Type};

/// One thing that a caller can see after a call.
#[derive(Clone)]
pub struct Output {
    /// Such as `result 0`, or `@table`.
    pub name: String,
    pub datum: Datum,
    pub ty: Type,
}

pub struct Observation {
    /// The results, then what the memref arguments hold, then what the globals that were used hold.
    pub outputs: Vec<Output>,
    pub result_count: usize,
    pub printout: Printout,
    pub trace: Trace,
    /// As the machine has them.
    pub has_broken_promise: bool,
    pub has_read_outside: bool,
    pub has_overflowed_index: bool,
    /// An assertion failed, so there are no outputs.
    pub has_aborted: bool,
    /// Why the function may have been called wrongly, if it may. A difference is then no break.
    pub guess: Option<Guess>,
    /// It computed with a tensor whose very shape was poison.
    pub has_shapeless_poison: bool,
}

pub enum Agreement<'a> {
    Agrees,
    Differs(Output, Output),
    Misprints(Misprint),
    /// An event is missing, new or out of order. The text says which.
    Deviates(String),
    /// The later run did not come to its end.
    Stops(&'a Stop),
    /// The later run got past an assertion that had failed.
    Survives,
}

/// If none fits, a run stops as unsupported.
pub fn adapter_for(ir: &Ir, function: Op, origin: &Origin) -> Evaluated<Adapter> {
    Adapter::find(ir, function, origin).map_err(|why| unsupported(format!("the function's type changed, and {why}")))
}

/// Runs a function, in any state, on an input, and gives the outputs as the input's origin names and shapes them. If no
/// [`Adapter`] fits, the run stops as unsupported. The machine must have the input's `vscale`, or one to try instead.
pub fn observe(machine: &mut Machine, function: Op, input: &Input) -> Evaluated<Observation> {
    let ir = machine.ir;
    let adapter = adapter_for(ir, function, &input.origin)?;
    machine.follow_script(function, input);
    let Returned { results, arguments, guess } = adapter.call(machine, input)?;
    let result_count = results.len();
    let mut outputs = Vec::new();
    for (index, (datum, &ty)) in results.into_iter().zip(&input.origin.results).enumerate() {
        outputs.push(Output { name: format!("result {index}"), datum, ty });
    }
    for (index, datum) in arguments {
        outputs.push(Output { name: format!("argument {index}"), datum, ty: input.origin.parameters[index].ty });
    }
    let mut globals = calling::used_globals(machine, input)?;
    outputs.append(&mut globals.outputs);
    let guess = globals.guess.map(Guess::about_values).or(guess);
    let trace = machine.end_trace()?;
    let printout = std::mem::take(&mut machine.printout);
    Ok(Observation {
        outputs,
        result_count,
        printout,
        trace,
        has_broken_promise: machine.has_broken_promise,
        has_read_outside: machine.has_read_outside,
        has_overflowed_index: machine.has_overflowed_index,
        has_aborted: false,
        guess,
        has_shapeless_poison: machine.has_shapeless_poison,
    })
}

/// Which of two runs that are compared.
#[derive(PartialEq)]
enum Side {
    Earlier,
    Later,
}

/// What the global of an output holds when a run has not used it. `None` if a pass may have removed or added it.
fn untouched(machine: &mut Machine, function: Op, output: &Output, unused_in: Side) -> Option<Output> {
    let ir = machine.ir;
    let global = ir.symbol_in(ir.nearest_symbol_table(function)?, output.name.strip_prefix('@')?.as_bytes())?;
    if ir.probe(global).flag("constant") || unused_in == Side::Earlier && !super::memory::is_exported(ir, global) {
        return None;
    }
    let datum = match ir.probe(global).attr("initial_value").filter(|initial| !initial.is_unit()) {
        _ if ir.def(global).interface::<super::GlobalVariable>().is_some() => {
            calling::global_as(machine, global, output.ty)?
        }
        Some(initial) => machine.constant(initial, initial.ty()?).ok()?,
        None => Datum::Poison,
    };
    Some(Output { datum, ..output.clone() })
}

impl Observation {
    /// Of a run that ended in a failed assertion.
    pub fn aborted(machine: &Machine) -> Observation {
        let printout = machine.printout.clone();
        Observation {
            outputs: Vec::new(),
            result_count: 0,
            printout,
            trace: machine.trace().clone(),
            has_broken_promise: machine.has_broken_promise,
            has_read_outside: machine.has_read_outside,
            has_overflowed_index: machine.has_overflowed_index,
            has_aborted: true,
            guess: None,
            has_shapeless_poison: false,
        }
    }

    /// Whether a later run, which `machine` made of `function`, may stand for this one.
    pub fn judge<'a>(
        &self,
        later: &'a Evaluated<Observation>,
        machine: &mut Machine,
        function: Op,
        admits: Admits,
    ) -> Agreement<'a> {
        let later = match later {
            Ok(_) if self.has_aborted => return Agreement::Survives,
            Ok(later) => later,
            Err(stop) if stop.is_abort && self.has_aborted => return self.judge_abort(machine, admits),
            Err(stop) => return Agreement::Stops(stop),
        };
        if let Some(deviation) = self.deviation(&later.trace, &later.printout, admits) {
            return deviation;
        }
        let namesake = |run: &Observation, of: &Output| run.outputs.iter().find(|it| it.name == of.name).cloned();
        for output in self.outputs.iter().chain(&later.outputs[later.result_count..]) {
            let old = namesake(self, output).or_else(|| untouched(machine, function, output, Side::Earlier));
            let new = namesake(later, output).or_else(|| untouched(machine, function, output, Side::Later));
            if let (Some(old), Some(new)) = (old, new)
                && !admits(Place::Output(old.name.clone()), &old.datum, &new.datum)
            {
                return Agreement::Differs(old, new);
            }
        }
        self.printout.compare(&later.printout, admits).map_or(Agreement::Agrees, Agreement::Misprints)
    }

    fn deviation(&self, trace: &Trace, printout: &Printout, admits: Admits) -> Option<Agreement<'static>> {
        Some(match self.trace.compare(trace, [&self.printout, printout], admits)? {
            Deviation::Operand { old, new } => Agreement::Differs(old, new),
            Deviation::Course(text) => Agreement::Deviates(text),
        })
    }

    /// Holds a run that has aborted too to what this one did until then.
    fn judge_abort(&self, machine: &Machine, admits: Admits) -> Agreement<'static> {
        let printout = &machine.printout;
        if let Some(deviation) = self.deviation(machine.trace(), printout, admits) {
            return deviation;
        }
        match self.printout.compare(printout, admits) {
            // An assertion that is lowered prints its message first.
            Some(misprint) if self.printout.compare(&printout.without_last_text(), admits).is_some() => {
                Agreement::Misprints(misprint)
            }
            _ => Agreement::Agrees,
        }
    }
}
