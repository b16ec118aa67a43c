//! Which ops a step could have faulted or mended, going by its edits.

use super::Dominance;
use crate::define::Traits;
use crate::ir::{Block, Edit, Ir, Op, Owner, Region, Value};

/// How many index computations are followed in search of ops that look far. The end of a pass verifies everything.
const FAR_SIGHT: usize = 64;

pub struct Affected<'a> {
    ir: &'a Ir,
    pub ops: Vec<Op>,
    /// Some of the ops that are known to have changed. Edits of one op tend to come together.
    recent: [Op; 16],
    /// The regions whose blocks or branches changed, some more than once, each with whether it gained a block.
    rewired: Vec<(Region, bool)>,
    /// The branches that may have a new edge.
    branches: Vec<Op>,
}

impl Affected<'_> {
    /// `dominance` must be right for the state at the mark, and is made right for the present one.
    pub fn since<'a>(ir: &'a Ir, mark: usize, mut dominance: Option<&mut Dominance>) -> Affected<'a> {
        let ops = Vec::with_capacity(32);
        let rewired = Vec::new();
        let branches = Vec::new();
        let mut affected = Affected { ir, ops, recent: [Op::MISSING; 16], rewired, branches };
        ir.edits(mark..ir.mark()).iter().for_each(|edit| affected.edit(edit));
        crate::order::sort_by_key(&mut affected.rewired, |&(region, has_grown)| (region, !has_grown));
        affected.rewired.dedup_by_key(|rewired| rewired.0);
        for (region, has_grown) in affected.rewired.clone() {
            affected.follow_rewiring(region, has_grown, dominance.as_deref_mut());
        }
        affected
    }

    pub fn has_rewired(&self) -> bool {
        !self.rewired.is_empty()
    }

    /// Oldest first.
    pub fn into_ops(mut self) -> Vec<Op> {
        self.ops.sort_unstable();
        self.ops.dedup();
        self.ops
    }

    /// The records of applied edits hold what was there before.
    fn edit(&mut self, edit: &Edit) {
        let ir = self.ir;
        match edit {
            Edit::PlaceOp(op, old) => {
                self.changed(*op);
                self.ops.extend(ir.prev_op(*op));
                if let Some(old) = old {
                    self.ops.extend(ir.last_op(old.block));
                    self.parent(old.block, old.before.is_none() && self.may_fault_parent(old.block));
                    self.users_of_results(*op);
                    self.symbol_users(*op, Some(old.block));
                }
                if ir.region_count(*op) > 0 && ir.block(*op).is_some() {
                    self.ops.append(&mut ir.pre_order(*op));
                }
                self.symbol_users(*op, ir.block(*op));
                if ir.successor_count(*op) > 0 {
                    self.rewire(old.map(|old| old.block));
                    self.rewire(ir.block(*op));
                    self.branches.push(*op);
                }
            }
            Edit::PlaceBlock(block, old) => {
                self.rewired.extend(old.map(|old| (old.0, false)));
                self.rewired.extend(ir.block_region(*block).map(|region| (region, true)));
                ir.ops(*block).for_each(|op| self.ops.append(&mut ir.pre_order(op)));
                self.ops.extend(ir.users(ir.label(*block)));
                ir.args(*block).into_iter().for_each(|arg| self.users(arg));
            }
            Edit::Target { slot, value, .. } => {
                self.changed(ir.user(*slot));
                self.far_users(ir.user(*slot));
                for value in [*value, ir.used_value(*slot)] {
                    if let Owner::Label(block) = ir.owner(value) {
                        self.rewire(Some(block));
                        self.branches.push(ir.user(*slot));
                    }
                }
            }
            Edit::Uses(op, _) => self.changed(*op),
            Edit::Attrs(op, _) => {
                self.changed(*op);
                self.users_of_results(*op);
                self.symbol_users(*op, ir.block(*op));
            }
            Edit::Arguments(block, old) => {
                self.arguments(*block);
                old.iter().for_each(|&arg| self.users(arg));
            }
            Edit::Retype(value, _) => {
                self.users(*value);
                ir.defining_op(*value).into_iter().for_each(|op| self.changed(op));
                ir.argument_of(*value).into_iter().for_each(|block| self.arguments(block));
            }
            Edit::Location(..) => {}
        }
    }

    /// An op is looked at by its parent's verifier, and by those of its terminators.
    fn changed(&mut self, op: Op) {
        let ir = self.ir;
        if std::mem::replace(&mut self.recent[op.index() % 16], op) == op {
            return;
        }
        self.ops.push(op);
        if ir.region_count(op) > 0 {
            self.ops.extend(ir.child_blocks(op).filter_map(|block| ir.last_op(block)));
        }
        if let Some(block) = ir.block(op) {
            self.parent(block, ir.next_op(op).is_none() && self.may_fault_parent(block));
        }
    }

    /// Functions and modules look at no more of their bodies than how the blocks end.
    fn parent(&mut self, block: Block, is_at_end: bool) {
        let ir = self.ir;
        if let Some(parent) = ir.block_parent(block).filter(|&parent| is_at_end || !ir.has(parent, Traits::ISOLATED)) {
            self.ops.push(parent);
        }
    }

    /// Verifying a function takes as long as it has blocks. Of a block that ends in a branch, it sees nothing.
    fn may_fault_parent(&self, block: Block) -> bool {
        self.ir.successor_count(self.ir.terminator(block)) == 0
    }

    fn arguments(&mut self, block: Block) {
        let ir = self.ir;
        let is_ill_formed = ir.args(block).iter().any(|&arg| ir.ty(arg).summary().ill_formed);
        let is_seen = |&parent: &Op| ir.is_entry(block) || is_ill_formed || !ir.has(parent, Traits::ISOLATED);
        ir.block_parent(block).filter(is_seen).into_iter().for_each(|parent| self.changed(parent));
        self.ops.extend(ir.users(ir.label(block)));
        self.rewire(Some(block).filter(|&block| !ir.is_entry(block)));
    }

    fn users(&mut self, value: Value) {
        let ir = self.ir;
        ir.users(value).for_each(|user| self.changed(user));
    }

    fn users_of_results(&mut self, op: Op) {
        self.ir.results(op).into_iter().for_each(|result| self.users(result));
    }

    fn far_users(&mut self, op: Op) {
        let ir = self.ir;
        if !ir.results(op).iter().any(|&result| ir.ty(result).is_index()) {
            return;
        }
        let indices = |op: Op| ir.results(op).into_iter().filter(|&result| ir.ty(result).is_index());
        let (mut pending, mut budget): (crate::ir::Values, _) = (indices(op).collect(), FAR_SIGHT);
        while let Some(value) = pending.pop() {
            for user in ir.users(value).take(budget) {
                budget -= 1;
                self.ops.extend(Some(user).filter(|&user| ir.has(user, Traits::LOOKS_FAR)));
                pending.extend(indices(user));
            }
        }
    }

    fn symbol_users(&mut self, op: Op, block: Option<Block>) {
        let ir = self.ir;
        let Some(name) = ir.symbol_name(op) else { return };
        let Some(table) = block.and_then(|block| ir.block_parent(block)) else { return };
        let cares = |&other: &Op| ir.def(other).verify_symbols.is_some() || ir.symbol_name(other) == Some(name);
        self.ops.extend(ir.pre_order(table).into_iter().filter(cares));
    }

    fn rewire(&mut self, block: Option<Block>) {
        self.rewired.extend(block.and_then(|block| self.ir.block_region(block)).map(|region| (region, false)));
    }

    /// In a function of many blocks, only values of the blocks that a new edge leads around can have gone out of reach.
    fn follow_rewiring(&mut self, region: Region, has_grown: bool, dominance: Option<&mut Dominance>) {
        let ir = self.ir;
        let parent = ir.region_parent(region).unwrap_or(Op::MISSING);
        let has_many_blocks = ir.has(parent, Traits::ISOLATED) && ir.blocks(region).nth(2).is_some();
        if let Some(dominance) = dominance {
            let mut branches = self.branches.clone();
            branches.retain(|&branch| ir.parent_region(branch) == Some(region));
            let bypassed = dominance.update(ir, region, &branches).filter(|_| has_many_blocks && !has_grown);
            if let Some(bypassed) = bypassed {
                for block in bypassed {
                    ir.args(block).into_iter().for_each(|arg| self.users(arg));
                    ir.ops(block).for_each(|op| self.users_of_results(op));
                }
                return;
            }
            if has_many_blocks { dominance.rebuild(ir, region) } else { dominance.forget(region) }
        }
        self.changed(parent);
        ir.push_in_pre_order(region, &mut self.ops);
    }
}
