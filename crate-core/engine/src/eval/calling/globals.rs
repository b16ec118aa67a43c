//! Globals as outputs, under their names, and in the types that they had in the first run on an input.

use super::Input;
use super::values::Conversion;
use crate::eval::memory::is_exported;
use crate::eval::{Datum, Evaluated, GlobalVariable, Machine, Output, View, held_as};
use crate::ir::{Op, Type, shape};
use crate::order;

pub struct Globals {
    /// Those that the run used. What a private constant holds shows in the other outputs, so it is left out.
    pub outputs: Vec<Output>,
    /// Why they may differ from those of an equally right run, if they may.
    pub guess: Option<&'static str>,
}

pub fn used_globals(machine: &mut Machine, input: &Input) -> Evaluated<Globals> {
    let ir = machine.ir;
    let mut used: Vec<_> = machine.globals.iter().map(|(&op, view)| (op, view.clone())).collect();
    order::sort_by_key(&mut used, |&(op, _)| op);
    let mut globals = Globals { outputs: Vec::new(), guess: None };
    for (op, view) in used {
        let name = format!("@{}", String::from_utf8_lossy(ir.symbol_name(op).unwrap_or_default()));
        let first_type = input.first_global_type(&name);
        let is_hidden = !is_exported(ir, op) || input.has_global_types() && first_type.is_none();
        if ir.probe(op).flag("constant") && is_hidden {
            continue;
        }
        let ty = first_type.unwrap_or_else(|| own_type(machine, op));
        let datum = match held(machine, op, &view, ty)? {
            Some(datum) => datum,
            None => {
                globals.guess = Some("a global has changed its type");
                machine.load_all(&view)?
            }
        };
        let element = held_as(view.element);
        if element.width().is_none() && element.complex_part().is_none() && !ir.probe(op).flag("constant") {
            globals.guess = Some("a global may hold pointers, whose values mean nothing from one state to the next");
        }
        globals.outputs.push(Output { name, datum, ty });
    }
    input.note_global_types(&globals.outputs);
    Ok(globals)
}

/// What a global that lives in memory holds, in the type that it has in another state. If the run has not used it, that
/// is what it holds at the start.
pub fn global_as(machine: &mut Machine, global: Op, ty: Type) -> Option<Datum> {
    let view = machine.global(global).ok()?;
    held(machine, global, &view, ty).ok()?
}

fn own_type(machine: &Machine, global: Op) -> Type {
    let ir = machine.ir;
    match ir.def(global).interface::<GlobalVariable>() {
        Some(variable) => (variable.ty)(ir, global),
        None => ir.attrs(global).entries().iter().find_map(|(_, attr)| attr.as_type()).unwrap_or_else(Type::unknown),
    }
}

/// `None` if its contents cannot stand for those of the type.
fn held(machine: &mut Machine, global: Op, view: &View, ty: Type) -> Evaluated<Option<Datum>> {
    let own = own_type(machine, global);
    if own == ty || !ty.is_shaped() {
        return machine.export(&view.clone().into()).map(Some);
    }
    if let Some(conversion) = Conversion::between(ty, own).filter(|conversion| conversion.guess().is_none()) {
        let contents = machine.load_all(view)?;
        return conversion.raise(machine, &contents, ty, ty.shape()).map(Some);
    }
    // A memref that is flattened, or whose vectors become arrays of rows, keeps its bytes.
    let bytes = |view: &View| shape::element_count(&view.sizes)?.checked_mul(view.element_size);
    let as_before = machine.view_at(view.base, ty.element(), ty.shape().to_vec())?;
    let has_same_numbers = held_as(ty.element()) == held_as(view.element);
    if has_same_numbers && bytes(&as_before).is_some() && bytes(&as_before) == bytes(view) {
        return machine.load_all(&as_before).map(Some);
    }
    Ok(None)
}
