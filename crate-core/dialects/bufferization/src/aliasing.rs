//! Where a memref comes from, and what may happen to its buffer between two ops. The guards ask this; MLIR's rules do not.

use crease_base::memref;
use crease_base::prelude::*;
use crease_engine::rewrite::effects::own_effects;

use super::conversions::TO_BUFFER;

/// The ops on memrefs that have MLIR's `ViewLikeOpInterface`. The first result of each views its first operand.
const VIEWS: &[&str] = &[
    "memref.assume_alignment",
    "memref.cast",
    "memref.collapse_shape",
    "memref.expand_shape",
    "memref.extract_strided_metadata",
    "memref.memory_space_cast",
    "memref.reinterpret_cast",
    "memref.reshape",
    "memref.subview",
    "memref.view",
    "vector.type_cast",
];

/// The memref behind a chain of views. `None` if the chain is a cycle, as it can be in a graph region.
pub fn viewed_memref(ir: &Ir, mut memref: Value) -> Option<Value> {
    for _ in 0..=ir.op_capacity() {
        match ir.defining_op(memref) {
            Some(view) if VIEWS.contains(&ir.name(view)) => memref = ir.operand(view, 0),
            _ => return Some(memref),
        }
    }
    None
}

/// All that the op itself does to a value. Empty if that is not known.
pub fn effects_on(ir: &Ir, op: Op, value: Value) -> EffectKind {
    let effects = own_effects(ir, op).unwrap_or_default();
    effects.into_iter().filter(|effect| effect.on == Some(value)).map(|effect| effect.kind).collect()
}

pub fn is_allocation(ir: &Ir, memref: Value) -> bool {
    ir.defining_op(memref).is_some_and(|op| effects_on(ir, op, memref).contains(EffectKind::ALLOCATE))
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// An allocation, the buffer of a tensor, or an argument of a function. Arguments are taken not to overlap.
    Distinct(Value),
    Global(Option<Attr>),
    Unknown,
}

impl Origin {
    fn of(ir: &Ir, memref: Value) -> Origin {
        let Some(root) = viewed_memref(ir, memref) else { return Origin::Unknown };
        if let Some(global) = ir.made_by(root, &memref::GET_GLOBAL) {
            return Origin::Global(ir.attr(global, "name"));
        }
        let starts_function =
            |block| ir.is_entry(block) && ir.block_parent(block).is_some_and(|op| Function::of(ir, op).is_some());
        let is_argument = ir.argument_of(root).is_some_and(starts_function);
        if is_argument || is_allocation(ir, root) || ir.made_by(root, &TO_BUFFER).is_some() {
            Origin::Distinct(root)
        } else {
            Origin::Unknown
        }
    }

    fn may_be_that_of(self, ir: &Ir, value: Value) -> bool {
        if !ir.ty(value).is_memref() {
            return false;
        }
        let other = Origin::of(ir, value);
        self == other || self == Origin::Unknown || other == Origin::Unknown
    }
}

/// Whether an op that may run after `first` and before `last` may have one of these effects on the memref's buffer.
pub fn may_happen_between(ir: &Ir, kinds: EffectKind, memref: Value, first: Op, last: Op) -> bool {
    let origin = Origin::of(ir, memref);
    let may_happen_in = |outer| ir.pre_order(outer).into_iter().any(|op| may_have_effect(ir, op, kinds, origin));
    let Some(region) = ir.parent_region(first) else { return false };
    let Some(end) = ir.ancestor_in(last, region) else { return false };
    let after_first = std::iter::successors(ir.next_op(first), |&op| ir.next_op(op));
    if after_first.take_while(|&op| op != end).any(may_happen_in) {
        return true;
    }
    // A branch or a loop may run any of its ops before `last`, even those that stand after it.
    if ir.block(end) == ir.block(first) {
        return end != last && may_happen_in(end);
    }
    let mut other_blocks = ir.blocks(region).filter(|&block| Some(block) != ir.block(first));
    other_blocks.any(|block| ir.ops(block).any(may_happen_in))
}

fn may_have_effect(ir: &Ir, op: Op, kinds: EffectKind, origin: Origin) -> bool {
    if let Some(effects) = own_effects(ir, op) {
        let hits = |effect: &Effect| effect.on.is_some_and(|value| origin.may_be_that_of(ir, value));
        return effects.iter().any(|effect| effect.kind.intersects(kinds) && hits(effect));
    }
    // Of an op that Crease does not know, nothing is sure enough for a warning.
    if ir.is_unchecked(op) {
        return false;
    }
    let can_reach_global = matches!(origin, Origin::Global(_)) && ir.def(op).interface::<Call>().is_some();
    can_reach_global || ir.operands(op).into_iter().any(|operand| origin.may_be_that_of(ir, operand))
}
