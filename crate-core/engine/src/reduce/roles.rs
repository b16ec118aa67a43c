//! What part an op plays in a program. For an op without a definition, its name and its place must tell.

use rustc_hash::FxHashSet;

use crate::define::{Function, OpDef, Traits};
use crate::ir::{Attr, Ir, Op, PROPERTIES, SYMBOL_NAME};
use crate::registry;

/// That of the op, or of the op of that name. `None` if Crease knows of neither.
fn definition(ir: &Ir, op: Op) -> Option<&'static OpDef> {
    if ir.has(op, Traits::UNCHECKED) { registry::op(ir.name(op)) } else { Some(ir.def(op)) }
}

fn traits(ir: &Ir, op: Op) -> Option<Traits> {
    Some(definition(ir, op)?.traits)
}

fn has(ir: &Ir, op: Op, wanted: Traits) -> bool {
    traits(ir, op).is_some_and(|traits| traits.contains(wanted))
}

pub fn is_constant(ir: &Ir, op: Op) -> bool {
    !ir.has(op, Traits::VERBATIM) && definition(ir, op).is_some_and(|def| def.constant.is_some())
}

/// Whether it is in generic syntax, and of a name that Crease does not know.
pub fn is_foreign(ir: &Ir, op: Op) -> bool {
    traits(ir, op).is_none() && !ir.has(op, Traits::VERBATIM)
}

/// The `<{…}>` of an op without a definition.
pub fn properties(ir: &Ir, op: Op) -> Option<Attr> {
    ir.attrs(op).get(PROPERTIES).filter(|properties| properties.is_dict())
}

fn symbol_name(ir: &Ir, op: Op) -> Option<&'static [u8]> {
    let property = || properties(ir, op)?.get(SYMBOL_NAME)?.as_bytes();
    ir.symbol_name(op).or_else(property).or_else(|| Function::of(ir, op)?.name(ir))
}

/// Whether it defines a symbol, or stands among the ops that do.
pub fn is_definition(ir: &Ir, op: Op) -> bool {
    ir.parent(op).is_some_and(|parent| has(ir, parent, Traits::SYMBOL_TABLE) || symbol_name(ir, op).is_some())
}

pub fn is_terminator(ir: &Ir, op: Op) -> bool {
    if let Some(traits) = traits(ir, op) {
        return traits.contains(Traits::TERMINATOR);
    }
    let needs_one = ir.parent(op).is_some_and(|parent| !has(ir, parent, Traits::NO_TERMINATOR));
    needs_one && ir.next_op(op).is_none() && ir.result_count(op) == 0 && symbol_name(ir, op).is_none()
}

/// Whether the ops in it may be barred from using the values around it.
pub fn may_be_isolated(ir: &Ir, op: Op) -> bool {
    if let Some(traits) = traits(ir, op) {
        return traits.contains(Traits::ISOLATED);
    }
    let mut used = ir.pre_order(op).into_iter().skip(1).flat_map(|inner| ir.operands(inner));
    used.all(|value| ir.regions(op).into_iter().any(|region| ir.is_defined_in(value, region)))
}

pub fn is_function(ir: &Ir, op: Op) -> bool {
    Function::runnable(ir, op).is_some_and(|function| function.body(ir).is_some())
}

/// The op that ends a function of one block.
pub fn only_return(ir: &Ir, op: Op) -> Option<Op> {
    let function = Function::of(ir, op)?;
    let last = ir.last_op(function.body(ir)?)?;
    (ir.has_one_block(ir.region(op, 0)) && function.is_return(ir, last)).then_some(last)
}

/// The functions whose signature may change: Crease can write it, and no call depends on it.
pub fn free_functions(ir: &Ir) -> FxHashSet<Op> {
    let ops = ir.pre_order(ir.root);
    let callers = ops.iter().filter(|&&op| ir.operand_count(op) + ir.result_count(op) > 0);
    let references = callers.flat_map(|&op| ir.references(op));
    let called: FxHashSet<&[u8]> = references.filter_map(|path| Some(path.as_symbol()?.last()?.as_bytes())).collect();
    let is_free = |&op: &Op| {
        let is_called = || symbol_name(ir, op).is_some_and(|name| called.contains(name));
        is_function(ir, op) && !ir.has(op, Traits::VERBATIM) && !is_called()
    };
    ops.into_iter().filter(is_free).collect()
}
