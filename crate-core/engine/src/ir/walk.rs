//! How ops, blocks and regions nest and follow one another.

use std::iter::successors;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::arena::Links;
use super::{Block, Ir, Op, Position, Region, Value, Values};
use crate::define::{OpDef, Traits};

/// From an op.
impl Ir {
    /// `None` once the op is erased.
    pub fn block(&self, op: Op) -> Option<Block> {
        self[Links(op)].block
    }

    pub fn parent_region(&self, op: Op) -> Option<Region> {
        self[self[Links(op)].block?].region
    }

    pub fn parent(&self, op: Op) -> Option<Op> {
        self[self.parent_region(op)?].parent
    }

    /// The parent, if it is of that kind.
    pub fn parent_of_kind(&self, op: Op, def: &OpDef) -> Option<Op> {
        self.parent(op).filter(|&parent| self.is(parent, def))
    }

    /// The op itself, its parent, and so on.
    pub fn ancestors(&self, op: Op) -> impl Iterator<Item = Op> + '_ {
        successors(Some(op), |&op| self.parent(op))
    }

    /// Whether `inner` is `outer` or nested in it.
    pub fn contains(&self, outer: Op, inner: Op) -> bool {
        self.ancestors(inner).any(|op| op == outer)
    }

    /// Whether the op is part of the present state.
    pub fn is_live(&self, op: Op) -> bool {
        let mut top = op;
        while let Some(parent) = self.parent(top) {
            top = parent;
        }
        top == self.root
    }

    pub fn next_op(&self, op: Op) -> Option<Op> {
        self[Links(op)].next
    }

    pub fn prev_op(&self, op: Op) -> Option<Op> {
        self[Links(op)].prev
    }

    /// Whether `first` comes before `second`, which must be in the same block.
    pub fn is_before(&self, first: Op, second: Op) -> bool {
        self[first].order < self[second].order
    }

    pub fn before(&self, op: Op) -> Position {
        match self[Links(op)].block {
            Some(block) => Position { block, before: Some(op) },
            None => Position { block: Block::MISSING, before: None },
        }
    }

    pub fn after(&self, op: Op) -> Position {
        Position { block: self[Links(op)].block.unwrap_or(Block::MISSING), before: self[Links(op)].next }
    }

    pub fn regions(&self, op: Op) -> SmallVec<[Region; 4]> {
        SmallVec::from_slice(&self[op].regions)
    }

    /// Quicker than [`Ir::region_count`].
    pub fn has_regions(&self, op: Op) -> bool {
        self[Links(op)].has_regions
    }

    pub fn region_count(&self, op: Op) -> usize {
        self[op].regions.len()
    }

    pub fn region(&self, op: Op, index: usize) -> Region {
        self[op].regions.get(index).copied().unwrap_or(Region::MISSING)
    }

    /// The first block of the first region.
    pub fn body(&self, op: Op) -> Block {
        self.body_at(op, 0)
    }

    /// The first block of a region.
    pub fn body_at(&self, op: Op, region: usize) -> Block {
        self.entry(self.region(op, region)).unwrap_or(Block::MISSING)
    }

    /// The blocks of all its regions.
    pub fn child_blocks(&self, op: Op) -> impl Iterator<Item = Block> + '_ {
        self[op].regions.iter().flat_map(|&region| self.blocks(region))
    }

    /// The ops directly in its regions.
    pub fn children(&self, op: Op) -> impl Iterator<Item = Op> + '_ {
        self.child_blocks(op).flat_map(|block| self.ops(block))
    }

    /// The op and all in it, each before its children.
    pub fn pre_order(&self, op: Op) -> Vec<Op> {
        let mut order = vec![op];
        self[op].regions.iter().for_each(|&region| self.push_in_pre_order(region, &mut order));
        order
    }

    /// The op and all in it, each after its children.
    pub fn post_order(&self, op: Op) -> Vec<Op> {
        let mut order = Vec::new();
        let mut stack = vec![op];
        while let Some(op) = stack.pop() {
            order.push(op);
            stack.extend(self.children(op));
        }
        order.reverse();
        order
    }
}

/// From a block.
impl Ir {
    pub fn args(&self, block: Block) -> Values {
        Values::from_slice(&self[block].args)
    }

    pub fn arg_count(&self, block: Block) -> usize {
        self[block].args.len()
    }

    pub fn arg(&self, block: Block, index: usize) -> Value {
        self[block].args.get(index).copied().unwrap_or(Value::MISSING)
    }

    pub fn ops(&self, block: Block) -> impl Iterator<Item = Op> + '_ {
        successors(self[block].first, |&op| self[Links(op)].next)
    }

    pub fn first_op(&self, block: Block) -> Option<Op> {
        self[block].first
    }

    pub fn last_op(&self, block: Block) -> Option<Op> {
        self[block].last
    }

    /// The last op, whatever it is.
    pub fn terminator(&self, block: Block) -> Op {
        self[block].last.unwrap_or(Op::MISSING)
    }

    /// The operands of the last op.
    pub fn yielded(&self, block: Block) -> Values {
        self.operands(self.terminator(block))
    }

    pub fn has_one_op(&self, block: Block) -> bool {
        self[block].first.is_some() && self[block].first == self[block].last
    }

    pub fn start_of(&self, block: Block) -> Position {
        Position { block, before: self[block].first }
    }

    pub fn end_of(&self, block: Block) -> Position {
        Position { block, before: None }
    }

    pub fn block_region(&self, block: Block) -> Option<Region> {
        self[block].region
    }

    pub fn block_parent(&self, block: Block) -> Option<Op> {
        self[self[block].region?].parent
    }

    pub fn next_block(&self, block: Block) -> Option<Block> {
        self[block].next
    }

    pub fn is_entry(&self, block: Block) -> bool {
        self[block].region.is_some() && self[block].prev.is_none()
    }

    /// The value that stands for the block among a branch's operands. Its uses are the block's incoming edges.
    pub fn label(&self, block: Block) -> Value {
        self[block].label
    }

    /// Each branch to the block, with the number of that successor; newest first.
    pub fn incoming(&self, block: Block) -> impl Iterator<Item = (Op, usize)> + '_ {
        self.uses(self[block].label).map(|slot| {
            let branch = self.user(slot);
            (branch, self.use_index(slot) - self.operand_count(branch))
        })
    }

    /// Gives a block once for each of its edges to this one.
    pub fn predecessors(&self, block: Block) -> impl Iterator<Item = Block> + '_ {
        self.users(self[block].label).filter_map(|branch| self.block(branch))
    }

    /// The predecessor of a block that exactly one edge leads to.
    pub fn single_predecessor(&self, block: Block) -> Option<Block> {
        if self.has_one_use(self[block].label) { self.predecessors(block).next() } else { None }
    }

    pub fn block_successors(&self, block: Block) -> Vec<Block> {
        self.successors(self.terminator(block))
    }

    /// The blocks reachable from `start` and not yet in `seen`, each after its successors.
    pub fn blocks_in_post_order(&self, start: Block, seen: &mut FxHashSet<Block>) -> Vec<Block> {
        let mut order = Vec::new();
        let mut stack = if seen.insert(start) { vec![(start, 0)] } else { Vec::new() };
        while let Some((block, next)) = stack.pop() {
            let branch = self.terminator(block);
            if next == self.successor_count(branch) {
                order.push(block);
                continue;
            }
            stack.push((block, next + 1));
            let successor = self.successor(branch, next);
            if seen.insert(successor) {
                stack.push((successor, 0));
            }
        }
        order
    }
}

/// From a region.
impl Ir {
    pub fn blocks(&self, region: Region) -> impl Iterator<Item = Block> + '_ {
        successors(self[region].first, |&block| self[block].next)
    }

    /// Appends all ops in a region, each before its children.
    pub fn push_in_pre_order(&self, region: Region, order: &mut Vec<Op>) {
        // Where to go on once the regions that interrupted a block are done.
        let mut resumptions = SmallVec::<[_; 4]>::new();
        let mut next_op = None;
        let mut next_block = self[region].first;
        loop {
            if let Some(op) = next_op {
                order.push(op);
                next_op = self[Links(op)].next;
                if !self[Links(op)].has_regions {
                    continue;
                }
                for &region in self[op].regions.iter().rev() {
                    resumptions.push((next_op.take(), std::mem::replace(&mut next_block, self[region].first)));
                }
            } else if let Some(block) = next_block {
                next_op = self[block].first;
                next_block = self[block].next;
            } else if let Some(resumption) = resumptions.pop() {
                (next_op, next_block) = resumption;
            } else {
                return;
            }
        }
    }

    /// Whether any region may have more than one block.
    pub fn may_have_control_flow(&self) -> bool {
        self.later_blocks > 0
    }

    pub fn entry(&self, region: Region) -> Option<Block> {
        self[region].first
    }

    pub fn has_one_block(&self, region: Region) -> bool {
        self[region].first.is_some() && self[region].first == self[region].last
    }

    pub fn region_parent(&self, region: Region) -> Option<Op> {
        self[region].parent
    }

    /// The op itself or the one around it that stands directly in the region.
    pub fn ancestor_in(&self, op: Op, region: Region) -> Option<Op> {
        self.ancestors(op).find(|&op| self.parent_region(op) == Some(region))
    }

    /// Whether the value is defined in the region, at any depth.
    pub fn is_defined_in(&self, value: Value, region: Region) -> bool {
        self.defining_block(value).is_some_and(|block| {
            self[block].region == Some(region)
                || self.block_parent(block).is_some_and(|op| self.ancestor_in(op, region).is_some())
        })
    }

    /// Whether a value may be used there before its definition.
    pub fn is_graph_region(&self, region: Region) -> bool {
        self.has_one_block(region) && self[region].parent.is_some_and(|op| self.might_have(op, Traits::GRAPH_REGIONS))
    }
}
