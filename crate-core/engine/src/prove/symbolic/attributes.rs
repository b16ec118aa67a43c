//! The attributes of functions and calls, which the interpreter passes over, though they may be promises.

use super::{Encoder, Symbolic};
use crate::define::FUNCTION_TYPE;
use crate::ir::{Attr, Ir, Op, SEGMENT_SIZES, SYMBOL_NAME};
use crate::registry;

#[derive(Clone, Copy, PartialEq)]
pub struct Stated {
    pub name: &'static str,
    pub value: Attr,
}

/// The op's attributes, but for those that have their default value, and those that every function or call may have.
pub fn stated_attributes(ir: &Ir, op: Op) -> Vec<Stated> {
    let mut stated = Vec::new();
    for &(name, value) in ir.attrs(op).entries() {
        let name = name.as_str();
        let is_default = ir.def(op).attr_named(name).is_some_and(|def| def.default_value() == Some(value));
        if !is_default && ![SYMBOL_NAME, "sym_visibility", FUNCTION_TYPE, SEGMENT_SIZES].contains(&name) {
            stated.push(Stated { name, value });
        }
    }
    stated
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
