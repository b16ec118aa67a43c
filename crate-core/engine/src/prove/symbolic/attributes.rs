//! The attributes of functions and calls, which the interpreter passes over, though they may be promises.

use super::{Encoder, Symbolic};
use crate::define::{AttrDef, FUNCTION_TYPE, Spelling, Traits};
use crate::ir::{Attr, Ir, Op, SEGMENT_SIZES, SYMBOL_NAME};
use crate::registry;

#[derive(Clone, Copy, PartialEq)]
pub struct Stated {
    pub name: &'static str,
    pub value: Attr,
}

/// A parser may fill in the first case of an enum that is optional, where a pass leaves it out.
fn is_default(def: &AttrDef, value: Attr) -> bool {
    match def.default_value() {
        Some(default) => value == default,
        None => matches!(def.rule.spelling, Spelling::Enum(_)) && value.as_case() == Some(0),
    }
}

/// The op's attributes, but for those that have their default value, and those that every function or call may have.
pub fn stated_attributes(ir: &Ir, op: Op) -> Vec<Stated> {
    let mut stated = Vec::new();
    for &(name, value) in ir.attrs(op).entries() {
        let name = name.as_str();
        let is_default = ir.def(op).attr_named(name).is_some_and(|def| is_default(def, value));
        if !is_default && ![SYMBOL_NAME, "sym_visibility", FUNCTION_TYPE, SEGMENT_SIZES].contains(&name) {
            stated.push(Stated { name, value });
        }
    }
    stated
}

/// Those of the modules around an op, which may say how data is laid out in memory.
pub fn module_attributes(ir: &Ir, op: Op) -> Vec<Stated> {
    let modules = ir.ancestors(op).filter(|&outer| ir.has(outer, Traits::SYMBOL_TABLE));
    modules.flat_map(|module| stated_attributes(ir, module)).collect()
}

impl Encoder<'_> {
    /// Holds the arguments or the results of a function or a call to what its `list` of their attributes promises.
    pub fn hold_to_promises(&mut self, op: Op, list: &str, values: &[Symbolic]) {
        let list = self.ir.attrs(op).get(list).and_then(Attr::as_array).unwrap_or_default();
        for (&attrs, value) in list.iter().zip(values) {
            registry::dialects().iter().for_each(|dialect| (dialect.value_promises)(self, attrs, value));
        }
    }
}
