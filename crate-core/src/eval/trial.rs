//! Running a function on one input, and holding a second run to the first.

use super::{Datum, Evaluated, Machine, Stop, StopKind, Tolerance};
use crate::ir::{Op, Type};
use crate::order;

/// One thing that a caller can see after a call.
pub struct Output {
    /// Such as `result 0`, or `@table`.
    pub name: String,
    pub datum: Datum,
    pub ty: Type,
}

pub struct Observation {
    /// The results, then what the memref arguments hold, then what the globals that were used hold.
    pub outputs: Vec<Output>,
    pub tolerance: Tolerance,
}

pub enum Verdict<'a> {
    Agrees,
    Differs(&'a Output, &'a Output),
    Faults(&'a Stop),
    Unknown,
}

/// A memref argument is given as a tensor of what it holds.
pub fn observe(machine: &mut Machine, function: Op, arguments: &[Datum]) -> Evaluated<Observation> {
    let ir = machine.ir;
    let types = ir.types(&ir.args(ir.body(function)));
    let arguments =
        types.iter().zip(arguments).map(|(&ty, datum)| machine.import(ty, datum)).collect::<Evaluated<Vec<_>>>()?;
    let results = machine.call(function, &arguments)?;
    let result_types = crate::registry::function_type(ir, function).results();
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
    Ok(Observation { outputs: seen.into_iter().map(output).collect::<Evaluated<_>>()?, tolerance: machine.tolerance })
}

impl Observation {
    /// Whether a later run may stand for this one. `is_tame` says that the input was of small whole numbers.
    pub fn judge<'a>(&'a self, later: &'a Evaluated<Observation>, is_tame: bool) -> Verdict<'a> {
        let has_poison = || self.outputs.iter().any(|output| output.datum.elements().contains(&Datum::Poison));
        match later {
            _ if self.tolerance.contains(Tolerance::ANYTHING) => Verdict::Unknown,
            _ if self.tolerance.contains(Tolerance::ALGEBRA) && !is_tame => Verdict::Unknown,
            Err(stop) if stop.kind == StopKind::Fault && !has_poison() => Verdict::Faults(stop),
            Err(_) => Verdict::Unknown,
            Ok(later) => {
                let twins = self
                    .outputs
                    .iter()
                    .filter_map(|old| Some((old, later.outputs.iter().find(|new| new.name == old.name)?)));
                let mut differing = twins.filter(|(old, new)| !self.tolerance.admits(&old.datum, &new.datum));
                differing.next().map_or(Verdict::Agrees, |(old, new)| Verdict::Differs(old, new))
            }
        }
    }
}
