//! The ways to make a program smaller. Each names its targets in a fixed order, and takes any stretch of them at once.

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::define::{Function, Traits};
use crate::ir::number::Int;
use crate::ir::{Attr, Ir, Op, Scalar, Value, Values};

#[derive(Clone, Copy)]
pub enum Shrink {
    Definitions,
    /// What other ops still use becomes an argument, and what they leave unused becomes a result.
    Ops,
    Results,
    /// An op with regions gives way to the ops in them, and a function's blocks become one.
    Nesting,
    Arguments,
    Attributes,
    /// To a splat, or towards 0.
    Constants,
}

pub const SHRINKS: [Shrink; 7] = {
    use Shrink::*;
    [Definitions, Ops, Results, Nesting, Arguments, Attributes, Constants]
};

#[derive(Clone, Copy)]
struct Target {
    op: Op,
    /// Which of its results, arguments, attributes or smaller constants.
    index: usize,
}

fn is_function(ir: &Ir, op: Op) -> bool {
    Function::runnable(ir, op).is_some()
}

/// The function that an op stands directly in.
fn function_of(ir: &Ir, op: Op) -> Option<Op> {
    ir.parent(op).filter(|&parent| is_function(ir, parent))
}

fn update_signature(ir: &mut Ir, op: Op) {
    if let Some(function) = Function::runnable(ir, op) {
        function.update_signature(ir);
    }
}

/// The op that ends a function of one block.
fn only_return(ir: &Ir, function: Op) -> Option<Op> {
    let last = ir.terminator(ir.body(function));
    (is_function(ir, function) && ir.has_one_block(ir.region(function, 0)) && ir.has(last, Traits::RETURN_LIKE))
        .then_some(last)
}

fn smaller(value: Attr) -> Vec<Attr> {
    let Some(ty) = value.ty() else { return Vec::new() };
    let candidates = match (value.as_uniform(), value.as_dense()) {
        (Some(Scalar::Int(number)), _) if !number.is_zero() && !number.is_one() && !number.is_all_ones() => {
            [Int::zero(number.width()), Int::one(number.width()), number.ashr(1)].map(Scalar::Int).into()
        }
        (None, Some(dense)) => Vec::from_iter(dense.scalar(0)),
        _ => Vec::new(),
    };
    candidates.into_iter().map(|number| Attr::uniform(ty, number)).collect()
}

impl Shrink {
    fn targets(self, ir: &Ir) -> Vec<Target> {
        let count = |op: Op| match self {
            Shrink::Definitions => {
                usize::from(ir.parent(op).is_some_and(|parent| ir.has(parent, Traits::SYMBOL_TABLE)))
            }
            Shrink::Ops => usize::from(op != ir.root && !ir.has(op, Traits::TERMINATOR) && !ir.has(op, Traits::SYMBOL)),
            Shrink::Results => only_return(ir, op).map_or(0, |last| ir.operand_count(last)),
            Shrink::Nesting if is_function(ir, op) => usize::from(ir.child_blocks(op).nth(1).is_some()),
            Shrink::Nesting => usize::from(ir.region_count(op) > 0 && function_of(ir, op).is_some()),
            Shrink::Arguments if is_function(ir, op) => ir.arg_count(ir.body(op)),
            Shrink::Attributes if !ir.has(op, Traits::VERBATIM) => ir.discardable_attrs(op).len(),
            Shrink::Arguments | Shrink::Attributes => 0,
            Shrink::Constants => ir.constant(ir.result(op)).map_or(0, |value| smaller(value).len()),
        };
        let all =
            ir.pre_order(ir.root).into_iter().flat_map(|op| (0..count(op)).map(move |index| Target { op, index }));
        all.filter(|&Target { op, index }| {
            !matches!(self, Shrink::Arguments) || ir.is_unused(ir.arg(ir.body(op), index))
        })
        .collect()
    }

    pub fn count(self, ir: &Ir) -> usize {
        self.targets(ir).len()
    }

    /// The result need not be valid.
    pub fn apply(self, ir: &mut Ir, stretch: Range<usize>) {
        let targets = self.targets(ir);
        let targets = &targets[stretch.start.min(targets.len())..stretch.end.min(targets.len())];
        if matches!(self, Shrink::Definitions | Shrink::Ops) {
            return remove(ir, &targets.iter().map(|target| target.op).collect::<Vec<_>>());
        }
        // From the back, so that the positions of the others hold.
        for &Target { op, index } in targets.iter().rev() {
            match self {
                Shrink::Results => {
                    ir.splice_operands(ir.terminator(ir.body(op)), index..index + 1, &[]);
                    update_signature(ir, op);
                }
                Shrink::Arguments => {
                    let mut args = ir.args(ir.body(op));
                    args.remove(index);
                    ir.set_args(ir.body(op), args);
                    update_signature(ir, op);
                }
                Shrink::Attributes => {
                    let (name, _) = ir.discardable_attrs(op)[index];
                    ir.set_attrs(op, ir.attrs(op).with_entry(name, None));
                }
                Shrink::Constants => shrink_constant(ir, op, index),
                _ => flatten(ir, op),
            }
        }
    }
}

fn shrink_constant(ir: &mut Ir, op: Op, choice: usize) {
    let Some(old) = ir.constant(ir.result(op)) else { return };
    let Some(&(name, _)) = ir.attrs(op).entries().iter().find(|(_, value)| *value == old) else { return };
    if let Some(&new) = smaller(old).get(choice) {
        ir.set_attrs(op, ir.attrs(op).with_entry(name, Some(new)));
    }
}

/// Gives the value's users a new argument of the function, under the same name.
fn make_argument(ir: &mut Ir, function: Op, value: Value) {
    if !ir.is_unused(value) {
        let argument = ir.add_args(ir.body(function), &[ir.ty(value)])[0];
        if let Some(name) = ir.name_span(value) {
            ir.set_value_span(argument, name);
        }
        ir.replace_uses(value, argument);
    }
}

fn remove(ir: &mut Ir, ops: &[Op]) {
    // What the removed ops used, and what they gave.
    let mut orphans = Vec::new();
    let mut results = Vec::new();
    for &op in ops {
        if ir.is_live(op) {
            results.extend(function_of(ir, op).map(|function| (function, ir.results(op))));
            for inner in ir.post_order(op) {
                orphans.extend(ir.operands(inner));
                ir.remove_op(inner);
            }
        }
    }
    let mut changed = Vec::new();
    for (function, values) in results {
        values.into_iter().for_each(|value| make_argument(ir, function, value));
        changed.push(function);
    }
    // Otherwise the first pass would erase their ops as dead before any other rule saw them.
    let mut seen = FxHashSet::default();
    for value in orphans.into_iter().filter(|&value| seen.insert(value)) {
        if ir.is_unused(value)
            && !ir.ty(value).is_unknown()
            && let Some(definition) = ir.defining_op(value).filter(|&op| ir.is_live(op))
            && let Some(last) = ir.parent(definition).and_then(|function| only_return(ir, function))
        {
            ir.splice_operands(last, ir.operand_count(last)..ir.operand_count(last), &[value]);
        }
    }
    changed.dedup();
    changed.into_iter().for_each(|function| update_signature(ir, function));
}

/// Moves the ops of all its blocks in front of an op, which then goes, or to the end of a function's entry block.
fn flatten(ir: &mut Ir, op: Op) {
    let function = if is_function(ir, op) { op } else { function_of(ir, op).unwrap_or(Op::MISSING) };
    let entry = ir.body(function);
    let blocks: Vec<_> = ir.child_blocks(op).collect();
    let ends: Vec<Op> =
        blocks.iter().map(|&block| ir.terminator(block)).filter(|&last| ir.has(last, Traits::TERMINATOR)).collect();
    let position = if op == function { ir.end_of(entry) } else { ir.before(op) };
    let kept_return = ends.iter().copied().rfind(|&last| op == function && ir.has(last, Traits::RETURN_LIKE));
    for &block in blocks.iter().filter(|&&block| block != entry) {
        ir.ops(block).collect::<Vec<_>>().into_iter().for_each(|inner| ir.place_op(inner, position));
        ir.args(block).into_iter().for_each(|arg| make_argument(ir, function, arg));
        ir.remove_block(block);
    }
    if let Some(last) = kept_return {
        ir.place_op(last, position);
    }
    let yielded: Values = ends.first().map(|&last| ir.operands(last)).unwrap_or_default();
    if ir.types(&yielded) == ir.result_types(op) {
        ir.results(op).into_iter().zip(yielded).for_each(|(result, value)| ir.replace_uses(result, value));
    }
    let mut gone: Vec<_> = ends.into_iter().filter(|&last| Some(last) != kept_return).collect();
    if op != function {
        gone.push(op);
    }
    remove(ir, &gone);
    update_signature(ir, function);
}
