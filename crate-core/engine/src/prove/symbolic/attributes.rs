//! The attributes of functions and calls, which the interpreter passes over, though they may be promises.

use crate::ir::{Attr, Ir, Op, SEGMENT_SIZES, SYMBOL_NAME};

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
        if !is_default && ![SYMBOL_NAME, "sym_visibility", crate::define::FUNCTION_TYPE, SEGMENT_SIZES].contains(&name)
        {
            stated.push(Stated { name, value });
        }
    }
    stated
}
