//! What an op does to memory, and so whether it can go.

use crate::define::{Effect, EffectKind, Traits};
use crate::ir::{Ir, Op};

/// The effects of the op itself, leaving aside the ops in it; `None` if they are not known.
pub fn own_effects(ir: &Ir, op: Op) -> Option<Vec<Effect>> {
    let def = ir.def(op);
    if !def.traits.intersects(Traits::KNOWN_EFFECTS | Traits::RECURSIVE_EFFECTS) {
        return None;
    }
    let mut effects = def.effects.map_or_else(Vec::new, |effects| effects(ir, op));
    for (slots, group) in [(def.operands, Ir::group_at as fn(_, _, _) -> _), (def.results, Ir::result_group_at)] {
        for (index, slot) in slots.iter().enumerate().filter(|(_, slot)| !slot.effects.is_empty()) {
            let values = group(ir, op, index);
            effects.extend(values.into_iter().map(|value| Effect { kind: slot.effects, on: Some(value) }));
        }
    }
    Some(effects)
}

/// Whether all effects of the op are known and pass a test. With recursive effects, so must those of the ops in it.
pub fn all_effects(ir: &Ir, op: Op, accepts: &dyn Fn(Op, &[Effect]) -> bool) -> bool {
    own_effects(ir, op).is_some_and(|effects| accepts(op, &effects))
        && (!ir.has(op, Traits::RECURSIVE_EFFECTS) || ir.children(op).all(|child| all_effects(ir, child, accepts)))
}

pub fn has_no_effects(ir: &Ir, op: Op) -> bool {
    all_effects(ir, op, &|_, effects| effects.is_empty())
}

/// Whether the op has no effects and cannot fault, which MLIR calls `Pure`.
pub fn is_pure(ir: &Ir, op: Op) -> bool {
    ir.has(op, Traits::SPECULATABLE) && has_no_effects(ir, op)
}

/// Whether the op could be erased if nothing used it: it only reads, or works on memory that it allocates itself.
/// This is MLIR's `wouldOpBeTriviallyDead`.
pub fn would_be_dead(ir: &Ir, op: Op) -> bool {
    let is_harmless = |owner: Op, effects: &[Effect]| {
        let allocates = |value| {
            ir.defining_op(value) == Some(owner)
                && effects.iter().any(|effect| effect.kind.contains(EffectKind::ALLOCATE) && effect.on == Some(value))
        };
        effects.iter().all(|effect| effect.kind == EffectKind::READ || effect.on.is_some_and(allocates))
    };
    !ir.might_have(op, Traits::TERMINATOR | Traits::SYMBOL) && all_effects(ir, op, &is_harmless)
}

/// MLIR's `isOpTriviallyDead`.
pub fn is_dead(ir: &Ir, op: Op) -> bool {
    ir.has_unused_results_only(op) && would_be_dead(ir, op)
}
