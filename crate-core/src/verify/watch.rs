//! Incremental verification: the journal says which ops a step could have faulted or mended.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Finding, Verifier};
use crate::defects::NONLOCAL_VERIFIERS;
use crate::define::{Defect, Traits};
use crate::ir::{Block, Edit, Ir, Op, Owner, Region, Value};
use crate::order;
use crate::problem::Span;

/// How many index computations are followed in search of ops that look far. The end of a pass verifies everything.
const FAR_SIGHT: usize = 64;

/// The problems of the present state.
#[derive(Default)]
pub struct Watch {
    by_op: FxHashMap<Op, Vec<Finding>>,
    /// The code of each problem at a source position.
    by_place: FxHashMap<Span, Vec<&'static str>>,
}

/// What verifying again found, yet to be accepted.
pub struct Review {
    /// The ops that had or have a problem, with what they have now.
    updates: Vec<(Op, Vec<Finding>)>,
    brought: Vec<Finding>,
}

impl Review {
    pub fn is_broken(&self) -> bool {
        !self.brought.is_empty()
    }

    /// The defect behind the new problems, if it lies in the verifier rather than in the rule.
    pub fn culprit(&self) -> Option<&'static Defect> {
        (self.is_broken() && self.brought.iter().all(|found| found.is_nonlocal)).then_some(&NONLOCAL_VERIFIERS)
    }
}

fn place(found: &Finding) -> Span {
    found.problem.span.unwrap_or_default()
}

impl Watch {
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.by_op.values().flatten()
    }

    /// The ops whose problems may differ from what they were at a mark, erased ones included.
    pub fn affected_by(ir: &Ir, mark: usize) -> Vec<Op> {
        Affected::since(ir, mark).ops
    }

    pub fn review(&self, ir: &Ir, verifier: &mut Verifier, mark: usize) -> Review {
        let affected = Affected::since(ir, mark);
        if !affected.rewired.is_empty() {
            verifier.forget_control_flow();
        }
        self.review_ops(ir, verifier, &affected.ops)
    }

    pub fn review_ops(&self, ir: &Ir, verifier: &mut Verifier, ops: &[Op]) -> Review {
        self.review_by(ir, ops, &mut |op| verifier.problems_of(ir, op))
    }

    pub fn review_by(&self, ir: &Ir, ops: &[Op], check: &mut dyn FnMut(Op) -> Vec<Finding>) -> Review {
        let mut review = Review { updates: Vec::new(), brought: Vec::new() };
        for &op in ops {
            let found = if ir.is_live(op) { check(op) } else { Vec::new() };
            for one in &found {
                let is_known = self.by_place.get(&place(one)).is_some_and(|codes| codes.contains(&one.problem.code));
                let is_same = |other: &Finding| (place(other), other.problem.code) == (place(one), one.problem.code);
                if !is_known && !review.brought.iter().any(is_same) {
                    review.brought.push(one.clone());
                }
            }
            if !found.is_empty() || self.by_op.contains_key(&op) {
                review.updates.push((op, found));
            }
        }
        review
    }

    /// Gives the new problems, and the positions that have none left.
    pub fn accept(&mut self, mut review: Review) -> (Vec<Finding>, Vec<Span>) {
        let mut cleared = Vec::new();
        for (op, found) in review.updates {
            found.iter().for_each(|new| self.by_place.entry(place(new)).or_default().push(new.problem.code));
            let old = if found.is_empty() { self.by_op.remove(&op) } else { self.by_op.insert(op, found) };
            for old in old.unwrap_or_default() {
                let codes = self.by_place.entry(place(&old)).or_default();
                codes.iter().position(|&code| code == old.problem.code).map(|index| codes.swap_remove(index));
                cleared.push(place(&old));
            }
        }
        cleared.retain(|span| self.by_place.get(span).is_none_or(Vec::is_empty));
        order::sort_by_key(&mut review.brought, place);
        (review.brought, cleared)
    }
}

struct Affected<'a> {
    ir: &'a Ir,
    ops: Vec<Op>,
    /// The regions whose blocks or branches changed.
    rewired: FxHashSet<Region>,
}

impl Affected<'_> {
    fn since(ir: &Ir, mark: usize) -> Affected<'_> {
        let mut affected = Affected { ir, ops: Vec::new(), rewired: FxHashSet::default() };
        ir.edits(mark..ir.mark()).iter().for_each(|edit| affected.edit(edit));
        affected.ops.sort_unstable();
        affected.ops.dedup();
        affected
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
                    self.parent(old.block, old.before.is_none());
                    self.users_of_results(*op);
                    self.symbol_users(*op, Some(old.block));
                }
                if ir.region_count(*op) > 0 && ir.block(*op).is_some() {
                    self.ops.extend(ir.pre_order(*op));
                }
                self.symbol_users(*op, ir.block(*op));
            }
            Edit::PlaceBlock(block, old) => {
                old.map(|old| old.0).into_iter().chain(ir.block_region(*block)).for_each(|region| self.rewire(region));
                self.ops.extend(ir.ops(*block).flat_map(|op| ir.pre_order(op)));
                self.ops.extend(ir.users(ir.label(*block)));
                ir.args(*block).into_iter().for_each(|arg| self.users(arg));
            }
            Edit::Target { slot, value, .. } => {
                self.changed(ir.user(*slot));
                self.far_users(ir.user(*slot));
                for value in [*value, ir.used_value(*slot)] {
                    if let Owner::Label(block) = ir.owner(value) {
                        ir.block_region(block).into_iter().for_each(|region| self.rewire(region));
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
        self.ops.push(op);
        self.ops.extend(ir.child_blocks(op).filter_map(|block| ir.last_op(block)));
        if let Some(block) = ir.block(op) {
            self.parent(block, ir.next_op(op).is_none());
        }
    }

    /// Functions and modules look at no more of their bodies than how the blocks end.
    fn parent(&mut self, block: Block, is_at_end: bool) {
        let ir = self.ir;
        self.ops.extend(ir.block_parent(block).filter(|&parent| is_at_end || !ir.has(parent, Traits::ISOLATED)));
    }

    fn arguments(&mut self, block: Block) {
        let ir = self.ir;
        ir.block_parent(block).into_iter().for_each(|parent| self.changed(parent));
        self.ops.extend(ir.users(ir.label(block)));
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
        let Some((name, table)) = ir.symbol_name(op).zip(block.and_then(|block| ir.block_parent(block))) else {
            return;
        };
        let cares = |&other: &Op| ir.def(other).verify_symbols.is_some() || ir.symbol_name(other) == Some(name);
        self.ops.extend(ir.pre_order(table).into_iter().filter(cares));
    }

    fn rewire(&mut self, region: Region) {
        let ir = self.ir;
        if !self.rewired.insert(region) {
            return;
        }
        ir.region_parent(region).into_iter().for_each(|parent| self.changed(parent));
        self.ops.extend(ir.blocks(region).flat_map(|block| ir.ops(block)).flat_map(|op| ir.pre_order(op)));
    }
}
