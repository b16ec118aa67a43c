//! Naming a function so that it can be found in another state.

use crate::define::Function;
use crate::ir::{Ir, Op};

#[derive(Clone)]
pub struct Callee {
    pub name: String,
    /// How many functions of that name come before it, in other modules.
    pub namesake: u32,
}

/// A function that has a body.
pub struct Definition<'a> {
    pub op: Op,
    pub name: &'a str,
}

pub fn definitions(ir: &Ir) -> impl Iterator<Item = Definition<'_>> {
    let definition = |op| {
        let function = Function::runnable(ir, op).filter(|_| ir.first_op(ir.body(op)).is_some())?;
        Some(Definition { op, name: std::str::from_utf8(function.name(ir)?).ok()? })
    };
    ir.pre_order(ir.root).into_iter().filter_map(definition)
}

impl Callee {
    pub fn of(ir: &Ir, function: Op) -> Callee {
        let name = Function::of(ir, function).and_then(|function| function.name(ir));
        let name = String::from_utf8_lossy(name.unwrap_or_default()).into_owned();
        let earlier = definitions(ir).take_while(|other| other.op != function);
        Callee { namesake: earlier.filter(|other| other.name == name).count() as u32, name }
    }

    /// A state that shows only a part of the module may have fewer of that name.
    pub fn find(&self, ir: &Ir) -> Option<Op> {
        let namesakes = definitions(ir).filter(|other| other.name == self.name);
        namesakes.take((self.namesake as usize).saturating_add(1)).last().map(|found| found.op)
    }
}
