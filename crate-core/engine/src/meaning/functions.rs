//! The ops of a module that hold code, in any dialect. Each must be accounted for, whether or not it can be run.

use rustc_hash::FxHashSet;

use crate::define::{Function, Traits};
use crate::ir::{Attr, Ir, Op};
use crate::syntax::verbatim::{Piece, pieces};

/// What stands directly in a module, or in the modules inside it.
#[derive(Default)]
pub struct Members {
    /// Those with a body: functions, and the like of initializers.
    pub functions: Vec<Op>,
    /// Globals, declarations and any other op.
    pub others: Vec<Op>,
}

fn holds_functions(ir: &Ir, op: Op) -> bool {
    if !ir.has(op, Traits::UNCHECKED) {
        return ir.has(op, Traits::SYMBOL_TABLE);
    }
    let is_function = |op| Function::of(ir, op).is_some();
    !is_function(op) && ir.pre_order(op).into_iter().any(is_function)
}

pub fn members(ir: &Ir) -> Members {
    let mut members = Members::default();
    let mut pending = vec![ir.root];
    while let Some(op) = pending.pop() {
        if holds_functions(ir, op) {
            let first = pending.len();
            pending.extend(ir.children(op));
            pending[first..].reverse();
        } else if ir.result_count(op) + ir.operand_count(op) == 0 && ir.children(op).next().is_some() {
            members.functions.push(op);
        } else {
            members.others.push(op);
        }
    }
    members
}

/// An op that is kept as text is taken to define the first symbol that it mentions.
pub fn symbol(ir: &Ir, op: Op) -> Option<&'static [u8]> {
    let mentioned = |piece| match piece {
        Piece::Attr(attr) => Some(attr.as_symbol()?.first()?.as_str().as_bytes()),
        _ => None,
    };
    let own = Function::of(ir, op).map_or(ir.symbol_name(op), |function| function.name(ir));
    own.or_else(|| pieces(ir, op).find_map(mentioned))
}

/// Its symbol, or else the op's name.
pub fn name(ir: &Ir, function: Op) -> String {
    symbol(ir, function).map_or_else(|| ir.name(function).into(), |name| String::from_utf8_lossy(name).into())
}

pub fn is_runnable(ir: &Ir, function: Op) -> bool {
    Function::runnable(ir, function).is_some()
}

/// Whether a function was called in the runs that these ops took part in.
pub fn is_reached(ir: &Ir, function: Op, reached: &FxHashSet<Op>) -> bool {
    ir.ops(ir.body(function)).any(|op| reached.contains(&op))
}

/// The names that the ops in a function refer to.
pub fn used_symbols(ir: &Ir, function: Op) -> impl Iterator<Item = &'static [u8]> {
    let references = ir.pre_order(function).into_iter().skip(1).flat_map(|op| ir.references(op));
    references.filter_map(named_by)
}

/// The last part of a symbol reference.
pub fn named_by(reference: Attr) -> Option<&'static [u8]> {
    Some(reference.as_symbol()?.last()?.as_str().as_bytes())
}
