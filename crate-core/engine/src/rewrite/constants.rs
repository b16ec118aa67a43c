//! Hoisting constants and merging equal ones, as the driver does at the start of each iteration.

use rustc_hash::FxHashMap;

use super::{Action, Rewriter, Rule};
use crate::define::Traits;
use crate::ir::{Attr, Block, Ir, Op, Type};
use crate::registry;

pub static HOIST: Action = Action {
    name: "hoist-constant",
    summary: "Moves a constant to the top of the nearest region that is isolated from above.",
};

pub static MERGE: Action =
    Action { name: "merge-constant", summary: "Replaces a constant by an equal one that was seen earlier." };

/// The constants seen so far, as MLIR's `OperationFolder` keeps them. Those that stay are also marked in the rewriter's
/// spare table of ops.
pub struct KnownConstants {
    by_value: FxHashMap<ConstantKey, Op>,
}

/// Two constants are merged if they agree in all of these.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ConstantKey {
    block: Block,
    /// The address of the dialect's definition.
    dialect: usize,
    value: Attr,
    ty: Type,
}

/// The block that constants for an op go to: the entry of the nearest region that is isolated or keeps its constants.
pub fn insertion_block(ir: &Ir, op: Op) -> Block {
    // An unknown op might be isolated from above, so MLIR hoists nothing out of it.
    let stops = |parent: Op| ir.might_have(parent, Traits::ISOLATED | Traits::KEEPS_CONSTANTS);
    let top = ir.ancestors(op).find(|&op| ir.parent(op).is_none_or(stops));
    top.and_then(|top| ir.entry(ir.parent_region(top)?)).unwrap_or(Block::MISSING)
}

impl KnownConstants {
    pub fn new(rw: &mut Rewriter) -> KnownConstants {
        rw.spare.ops.clear();
        KnownConstants { by_value: FxHashMap::default() }
    }

    /// Merges or hoists a constant, as `insertKnownConstant` does. Says whether the op is still there afterwards.
    pub fn insert(&mut self, rw: &mut Rewriter, op: Op) -> bool {
        let Some(value) = rw.def(op).constant.and_then(|constant| constant(rw, op)) else { return true };
        let home = insertion_block(rw, op);
        let dialect = registry::info(rw.def(op)).map_or(0, |info| std::ptr::from_ref(info.dialect).addr());
        let key = ConstantKey { block: home, dialect, value, ty: rw.result_type(op) };
        let first = *self.by_value.entry(key).or_insert(op);
        if first != op {
            let mut merge = |rw: &mut Rewriter| {
                rw.replace(op, &[rw.result(first)]);
                // It now stands for several places in the source, so MLIR gives it none.
                rw.set_location(first, Attr::unknown_location());
                Ok(())
            };
            return rw.step(Rule::Action(&MERGE), op, &mut merge).is_err();
        }
        // A constant stays if only known constants precede it. Any other goes to the very top, so constants that are
        // hoisted one after the other come out in reverse order.
        let leaves_block = rw.block(op) != Some(home);
        if leaves_block || rw.prev_op(op).is_some_and(|prev| !rw.spare.ops.contains(prev.index())) {
            let mut hoist = |rw: &mut Rewriter| {
                rw.silently(|rw| rw.move_op(op, rw.start_of(home)));
                // MLIR erases the location only of a constant that leaves its block.
                if leaves_block {
                    rw.set_location(op, Attr::unknown_location());
                }
                Ok(())
            };
            if rw.step(Rule::Action(&HOIST), op, &mut hoist).is_err() {
                // Where it stayed, it cannot stand in for others.
                self.by_value.remove(&key);
                return true;
            }
        }
        rw.spare.ops.insert(op.index());
        true
    }
}
