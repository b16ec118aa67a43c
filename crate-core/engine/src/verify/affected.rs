//! Which ops a step could have made invalid or valid again, going by its edits.

use super::Dominance;
use crate::define::Traits;
use crate::ir::{Block, Edit, Ir, Op, Owner, Position, Region, Value, Values};
use crate::order;

/// How many uses of `index` values are followed in search of ops with [`Traits::VERIFIES_DISTANT_OPS`], such as an `affine.load`
/// whose subscript must be a valid dim. What this misses is found when the pass ends and everything is verified.
const MAX_INDEX_USES: usize = 64;

/// A region whose blocks or branches changed.
#[derive(Clone, Copy)]
struct CfgChange {
    region: Region,
    gained_block: bool,
}

pub struct Affected<'a> {
    ir: &'a Ir,
    pub ops: Vec<Op>,
    /// Some of the ops that are known to have changed. Edits of one op tend to come together.
    recent: [Op; 16],
    /// A region may be listed more than once, until [`Affected::since`] has seen all edits.
    cfg_changes: Vec<CfgChange>,
    /// The branches that may have a new edge.
    branches: Vec<Op>,
}

impl Affected<'_> {
    /// `dominance` must be right for the state at the mark, and is made right for the present one.
    pub fn since<'a>(ir: &'a Ir, mark: usize, mut dominance: Option<&mut Dominance>) -> Affected<'a> {
        let mut affected = Affected {
            ir,
            ops: Vec::with_capacity(32),
            recent: [Op::MISSING; 16],
            cfg_changes: Vec::new(),
            branches: Vec::new(),
        };
        for edit in ir.edits(mark..ir.mark()) {
            affected.edit(edit);
        }
        // One change is kept for each region: one that gained a block, if there is any.
        order::sort_by_key(&mut affected.cfg_changes, |change| (change.region, !change.gained_block));
        affected.cfg_changes.dedup_by_key(|change| change.region);
        for change in affected.cfg_changes.clone() {
            affected.follow_cfg_change(change, dominance.as_deref_mut());
        }
        affected
    }

    pub fn has_cfg_changes(&self) -> bool {
        !self.cfg_changes.is_empty()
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
                    self.parent(*old);
                    self.users_of_results(*op);
                    self.symbol_users(*op, Some(old.block));
                }
                if ir.region_count(*op) > 0 && ir.block(*op).is_some() {
                    self.ops.append(&mut ir.pre_order(*op));
                }
                self.symbol_users(*op, ir.block(*op));
                if ir.successor_count(*op) > 0 {
                    self.cfg_changed(old.map(|old| old.block));
                    self.cfg_changed(ir.block(*op));
                    self.branches.push(*op);
                }
            }
            Edit::PlaceBlock(block, old) => {
                if let Some((region, _)) = *old {
                    self.cfg_changes.push(CfgChange { region, gained_block: false });
                }
                if let Some(region) = ir.block_region(*block) {
                    self.cfg_changes.push(CfgChange { region, gained_block: true });
                }
                for op in ir.ops(*block) {
                    self.ops.append(&mut ir.pre_order(op));
                }
                self.ops.extend(ir.users(ir.label(*block)));
                for arg in ir.args(*block) {
                    self.users(arg);
                }
            }
            Edit::Target { slot, value, .. } => {
                self.changed(ir.user(*slot));
                self.transitive_index_users(ir.user(*slot));
                for value in [*value, ir.used_value(*slot)] {
                    if let Owner::Label(block) = ir.owner(value) {
                        self.cfg_changed(Some(block));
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
                if let Some(op) = ir.defining_op(*value) {
                    self.changed(op);
                }
                if let Some(block) = ir.argument_of(*value) {
                    self.arguments(block);
                }
            }
            Edit::Location(..) => {}
        }
    }

    /// Adds an op and those whose verifiers look at it: its parent, and the terminators of its blocks.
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
            self.parent(Position { block, before: ir.next_op(op) });
        }
    }

    /// Adds the parent of a changed position, if its verifier could notice.
    ///
    /// Verifying a function takes as long as it has blocks. Functions and modules look at no more of their bodies than
    /// the last op of each block, and not at that if it is a branch.
    fn parent(&mut self, position: Position) {
        let ir = self.ir;
        let Some(parent) = ir.block_parent(position.block) else { return };
        let is_exit = position.before.is_none() && ir.successor_count(ir.terminator(position.block)) == 0;
        if is_exit || !ir.has(parent, Traits::ISOLATED) {
            self.ops.push(parent);
        }
    }

    /// Adds the ops that look at a block's arguments.
    fn arguments(&mut self, block: Block) {
        let ir = self.ir;
        let is_entry = ir.is_entry(block);
        let is_ill_formed = ir.args(block).iter().any(|&arg| ir.ty(arg).summary().ill_formed);
        if let Some(parent) = ir.block_parent(block)
            && (is_entry || is_ill_formed || !ir.has(parent, Traits::ISOLATED))
        {
            self.changed(parent);
        }
        self.ops.extend(ir.users(ir.label(block)));
        if !is_entry {
            self.cfg_changed(Some(block));
        }
    }

    fn users(&mut self, value: Value) {
        let ir = self.ir;
        ir.users(value).for_each(|user| self.changed(user));
    }

    fn users_of_results(&mut self, op: Op) {
        self.ir.results(op).into_iter().for_each(|result| self.users(result));
    }

    fn transitive_index_users(&mut self, op: Op) {
        let ir = self.ir;
        if !ir.results(op).iter().any(|&result| ir.ty(result).is_index()) {
            return;
        }
        let indices = |op: Op| ir.results(op).into_iter().filter(|&result| ir.ty(result).is_index());
        let mut pending: Values = indices(op).collect();
        let mut budget = MAX_INDEX_USES;
        while let Some(value) = pending.pop() {
            for user in ir.users(value).take(budget) {
                budget -= 1;
                if ir.has(user, Traits::VERIFIES_DISTANT_OPS) {
                    self.ops.push(user);
                }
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
        // A dialect's attribute on a table may name the symbols in it.
        self.ops.extend(ir.ancestors(table).filter(|&outer| !ir.references(outer).is_empty()));
    }

    fn cfg_changed(&mut self, block: Option<Block>) {
        if let Some(region) = block.and_then(|block| self.ir.block_region(block)) {
            self.cfg_changes.push(CfgChange { region, gained_block: false });
        }
    }

    /// Adds the whole region, except in a function of many blocks. There, a value can cease to dominate its uses only
    /// if a new edge bypasses its block.
    fn follow_cfg_change(&mut self, change: CfgChange, dominance: Option<&mut Dominance>) {
        let ir = self.ir;
        let region = change.region;
        let parent = ir.region_parent(region).unwrap_or(Op::MISSING);
        let has_many_blocks = ir.has(parent, Traits::ISOLATED) && ir.blocks(region).nth(2).is_some();
        if let Some(dominance) = dominance {
            let mut branches = self.branches.clone();
            branches.retain(|&branch| ir.parent_region(branch) == Some(region));
            let bypassed = dominance.update(ir, region, &branches);
            if has_many_blocks
                && !change.gained_block
                && let Some(bypassed) = bypassed
            {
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
