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
    let functions = ir
        .pre_order(ir.root)
        .into_iter()
        .filter(|&op| Function::runnable(ir, op).is_some() && ir.first_op(ir.body(op)).is_some());
    functions.filter_map(|op| Some(Definition { op, name: std::str::from_utf8(ir.symbol_name(op)?).ok()? }))
}

impl Callee {
    pub fn of(ir: &Ir, function: Op) -> Callee {
        let name = String::from_utf8_lossy(ir.symbol_name(function).unwrap_or_default()).into_owned();
        let earlier = definitions(ir).take_while(|other| other.op != function);
        Callee { namesake: earlier.filter(|other| other.name == name).count() as u32, name }
    }

    pub fn find(&self, ir: &Ir) -> Option<Op> {
        definitions(ir).filter(|other| other.name == self.name).map(|other| other.op).nth(self.namesake as usize)
    }
}
