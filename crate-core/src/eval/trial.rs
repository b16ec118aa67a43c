//! Running a function on one input, and holding a second run to the first.

use super::{Datum, Evaluated, Machine, Stop, StopKind, Tolerance};
use crate::define::Function;
use crate::ir::{Op, Type};
use crate::order;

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
    pub tolerance: Tolerance,
    /// An assertion failed, so there are no outputs.
    pub has_aborted: bool,
}

pub enum Agreement<'a> {
    Agrees,
    Differs(Output, Output),
    /// The later run did not come to its end.
    Stops(&'a Stop),
    /// The later run got past an assertion that had failed.
    Survives,
}

/// A memref argument is given as a tensor of what it holds.
pub fn observe(machine: &mut Machine, function: Op, arguments: &[Datum]) -> Evaluated<Observation> {
    let ir = machine.ir;
    let types = ir.types(&ir.args(ir.body(function)));
    let arguments =
        types.iter().zip(arguments).map(|(&ty, datum)| machine.import(ty, datum)).collect::<Evaluated<Vec<_>>>()?;
    let results = machine.call(function, &arguments)?;
    let signature = Function::of(ir, function).and_then(|function| function.signature(ir));
    let result_types = signature.unwrap_or_default().results;
    let result_count = results.len();
    let mut seen: Vec<_> = (0..)
        .zip(results)
        .zip(result_types)
        .map(|((index, datum), &ty)| (format!("result {index}"), datum, ty))
        .collect();
    let memrefs = (0..).zip(arguments).zip(types).filter(|entry| entry.1.is_memref());
    seen.extend(memrefs.map(|((index, datum), ty)| (format!("argument {index}"), datum, ty)));
    let mut globals: Vec<_> = machine.globals.iter().collect();
    order::sort_by_key(&mut globals, |global| global.0);
    for (&op, view) in globals {
        let name = format!("@{}", String::from_utf8_lossy(ir.symbol_name(op).unwrap_or_default()));
        let ty = ir.attrs(op).entries().iter().find_map(|entry| entry.1.as_type()).unwrap_or_else(Type::unknown);
        seen.push((name, Datum::View(view.clone()), ty));
    }
    let output = |(name, datum, ty)| Ok(Output { name, datum: machine.export(&datum)?, ty });
    let outputs = seen.into_iter().map(output).collect::<Evaluated<_>>()?;
    Ok(Observation { outputs, result_count, tolerance: machine.tolerance, has_aborted: false })
}

/// What the global of an output holds when a run has not used it. `None` if a pass may have removed or added it.
fn untouched(machine: &mut Machine, function: Op, output: &Output, is_new: bool) -> Option<Output> {
    let ir = machine.ir;
    let global = ir.symbol_in(ir.nearest_symbol_table(function)?, output.name.strip_prefix('@')?.as_bytes())?;
    if ir.flag(global, "constant") || is_new && !ir.is_public_symbol(global) {
        return None;
    }
    let datum = match ir.attr(global, "initial_value").filter(|initial| !initial.is_unit()) {
        Some(initial) => machine.constant(initial, initial.ty()?).ok()?,
        None => Datum::Poison,
    };
    Some(Output { datum, ..output.clone() })
}

impl Observation {
    /// Of a run that ended in a failed assertion.
    pub fn aborted(machine: &Machine) -> Observation {
        Observation { outputs: Vec::new(), result_count: 0, tolerance: machine.tolerance, has_aborted: true }
    }

    pub fn has_poison(&self) -> bool {
        self.outputs.iter().any(|output| output.datum.elements().contains(&Datum::Poison))
    }

    /// Whether a later run, which `machine` made of `function`, may stand for this one.
    pub fn judge<'a>(
        &self,
        later: &'a Evaluated<Observation>,
        machine: &mut Machine,
        function: Op,
        admits: &dyn Fn(&Datum, &Datum) -> bool,
    ) -> Agreement<'a> {
        let later = match later {
            Ok(_) if self.has_aborted => return Agreement::Survives,
            Ok(later) => later,
            Err(stop) if stop.kind == StopKind::Fault && self.has_aborted => return Agreement::Agrees,
            Err(stop) => return Agreement::Stops(stop),
        };
        let twin = |run: &Observation, of: &Output| run.outputs.iter().find(|it| it.name == of.name).cloned();
        for output in self.outputs.iter().chain(&later.outputs[later.result_count..]) {
            let old = twin(self, output).or_else(|| untouched(machine, function, output, true));
            let new = twin(later, output).or_else(|| untouched(machine, function, output, false));
            if let (Some(old), Some(new)) = (old, new)
                && !admits(&old.datum, &new.datum)
            {
                return Agreement::Differs(old, new);
            }
        }
        Agreement::Agrees
    }
}
