//! Graphs inside ops, and variables.

use crease_base::prelude::*;
use crease_engine::eval::{Data, Datum, Evaluated, Machine, fault, held_as, unsupported};
use smallvec::smallvec;

use crate::data::{accessed_variable, variable_type};

fn is_true(condition: Option<&Datum>) -> Evaluated<bool> {
    match condition.map_or(&[][..], Datum::elements) {
        [element] => Ok(!element.as_int().ok_or_else(|| fault("the condition is poison"))?.is_zero()),
        elements => Err(fault(format!("the condition has {} elements instead of one", elements.len()))),
    }
}

pub fn cond_if(m: &mut Machine, op: Op) -> Evaluated {
    let operands = m.all(&m.ir.operands(op))?;
    let graph = m.ir.region(op, usize::from(!is_true(operands.first())?));
    m.run(graph, &operands[1..])
}

pub fn while_loop(m: &mut Machine, op: Op) -> Evaluated {
    let mut carried = m.all(&m.ir.operands(op))?;
    while is_true(m.run(m.ir.region(op, 0), &carried)?.first())? {
        carried = m.run(m.ir.region(op, 1), &carried)?;
    }
    Ok(carried)
}

/// The variable that an op reads or writes, and its type.
fn variable(ir: &Ir, op: Op) -> Evaluated<(Op, Type)> {
    let found = accessed_variable(ir, op).and_then(|variable| Some((variable, variable_type(ir, variable)?)));
    found.ok_or_else(|| unsupported("the variable is not declared"))
}

/// A variable is kept like a global memref, so that the meaning check sees what it holds after a run.
fn assign(m: &mut Machine, (variable, ty): (Op, Type), contents: &Datum) -> Evaluated<()> {
    let sizes = contents.shape().ok_or_else(|| unsupported("the shape of the variable is not known"))?;
    if !shape::are_compatible(sizes, ty.shape()) {
        return Err(fault(format!("a variable of type {ty} would have the shape {}", shape::describe(sizes))));
    }
    if let Datum::View(view) = m.import(Type::memref(Some(sizes), held_as(ty), None, None), contents)?
        && let Some(old) = m.globals.insert(variable, view)
    {
        m.free(&old)?;
    }
    Ok(())
}

pub fn write_variable(m: &mut Machine, op: Op) -> Evaluated {
    let contents = m.get(m.ir.operand(op, 0))?;
    assign(m, variable(m.ir, op)?, &contents).map(|()| Data::new())
}

pub fn read_variable(m: &mut Machine, op: Op) -> Evaluated {
    let (variable, ty) = variable(m.ir, op)?;
    Ok(smallvec![match (m.globals.get(&variable).cloned(), m.ir.probe(variable).attr("initial_value")) {
        (Some(view), _) => m.load_all(&view)?,
        (None, Some(initial)) => m.constant(initial, ty)?,
        (None, None) if ty.has_static_shape() => m.generate(ty.shape(), &mut |_, _| Ok(Datum::Poison))?,
        (None, None) => return Err(fault("the variable has no value yet")),
    }])
}
