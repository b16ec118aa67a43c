//! Whether a definition comes before a use on every path.

use rustc_hash::FxHashMap;

use crate::define::Traits;
use crate::ir::{Block, Ir, Op, Owner, Region, Value};
use crate::problem::{Fallible, problem};

/// MLIR's `DominanceInfo`: a dominator tree for each region, built on first use. Whoever changes branches or blocks
/// must update or forget the trees.
#[derive(Default)]
pub struct Dominance {
    trees: FxHashMap<Region, DominatorTree>,
}

/// A tree over the reachable blocks, numbered in reverse post-order.
struct DominatorTree {
    blocks: Vec<Block>,
    numbers: FxHashMap<Block, usize>,
    /// The immediate dominator of each block.
    idoms: Vec<usize>,
    /// For each block, where its subtree lies in a pre-order of the tree.
    extents: Vec<std::ops::Range<usize>>,
    /// Whether an edge that came later bypasses the block, so that it may no longer dominate its subtree.
    bypassed: Vec<bool>,
    /// Whether edges came or went since. What the tree says is dominated still is, but more may be.
    is_outdated: bool,
}

impl DominatorTree {
    /// By the iterative method of Cooper, Harvey and Kennedy.
    fn new(ir: &Ir, region: Region) -> DominatorTree {
        let mut blocks = ir.blocks_in_post_order(ir.entry(region).unwrap_or(Block::MISSING), &mut Default::default());
        blocks.reverse();
        let numbers: FxHashMap<_, _> = blocks.iter().copied().zip(0..).collect();
        let mut idoms = vec![usize::MAX; blocks.len()];
        idoms[0] = 0;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (number, &block) in blocks.iter().enumerate().skip(1) {
                let known = ir.predecessors(block).filter_map(|from| numbers.get(&from).copied());
                let meet = |mut a: usize, mut b: usize| {
                    while a != b {
                        if a > b { a = idoms[a] } else { b = idoms[b] }
                    }
                    a
                };
                let idom = known.filter(|&from| idoms[from] != usize::MAX).reduce(meet).unwrap_or(0);
                changed |= idoms[number] != idom;
                idoms[number] = idom;
            }
        }
        let mut sizes = vec![1; blocks.len()];
        for number in (1..blocks.len()).rev() {
            sizes[idoms[number]] += sizes[number];
        }
        let mut extents = vec![0..sizes[0]; blocks.len()];
        let mut next_free = vec![1; blocks.len()];
        for number in 1..blocks.len() {
            let start = next_free[idoms[number]];
            next_free[idoms[number]] += sizes[number];
            extents[number] = start..start + sizes[number];
            next_free[number] = start + 1;
        }
        DominatorTree { bypassed: vec![false; blocks.len()], is_outdated: false, blocks, numbers, idoms, extents }
    }

    fn is_ancestor(&self, upper: usize, lower: usize) -> bool {
        self.extents[upper].contains(&self.extents[lower].start)
    }

    fn says_dominates(&self, upper: Block, lower: Block) -> bool {
        match (self.numbers.get(&upper), self.numbers.get(&lower)) {
            (Some(&upper), Some(&lower)) => !self.bypassed[upper] && self.is_ancestor(upper, lower),
            (_, None) => true,
            (None, Some(_)) => false,
        }
    }
}

impl Dominance {
    fn tree(&mut self, ir: &Ir, region: Region) -> &DominatorTree {
        let tree = self.trees.entry(region).or_insert_with(|| DominatorTree::new(ir, region));
        if tree.is_outdated {
            *tree = DominatorTree::new(ir, region);
        }
        tree
    }

    pub(super) fn rebuild(&mut self, ir: &Ir, region: Region) {
        self.trees.insert(region, DominatorTree::new(ir, region));
    }

    pub(super) fn forget(&mut self, region: Region) {
        self.trees.remove(&region);
    }

    /// Records that a region lost blocks or edges, and that these branches have new edges. Gives the blocks that may
    /// have ceased to dominate another, or `None` if only a new tree can tell.
    pub(super) fn update(&mut self, ir: &Ir, region: Region, branches: &[Op]) -> Option<Vec<Block>> {
        let tree = self.trees.get_mut(&region).filter(|tree| tree.blocks.first().copied() == ir.entry(region))?;
        tree.is_outdated = true;
        let mut bypassed = Vec::new();
        for &branch in branches {
            for successor in ir.successors(branch) {
                if ir.is_entry(successor) {
                    return None;
                }
                // Nothing comes of an edge from a block that no path leads to.
                let Some(&from) = ir.block(branch).and_then(|block| tree.numbers.get(&block)) else { continue };
                let to = *tree.numbers.get(&successor)?;
                while !tree.is_ancestor(tree.idoms[to], from) {
                    let passed = tree.idoms[to];
                    if !std::mem::replace(&mut tree.bypassed[passed], true) {
                        bypassed.push(tree.blocks[passed]);
                    }
                    tree.idoms[to] = tree.idoms[passed];
                }
            }
        }
        Some(bypassed)
    }

    pub fn is_reachable(&mut self, ir: &Ir, block: Block) -> bool {
        ir.is_entry(block)
            || ir.block_region(block).is_some_and(|region| self.tree(ir, region).numbers.contains_key(&block))
    }

    /// The reachable blocks of a region in reverse post-order, each with its immediate dominator; the entry with
    /// itself.
    pub fn immediate_dominators(&mut self, ir: &Ir, region: Region) -> Vec<(Block, Block)> {
        let tree = self.tree(ir, region);
        tree.blocks.iter().zip(&tree.idoms).map(|(&block, &parent)| (block, tree.blocks[parent])).collect()
    }

    /// For two blocks of one region. Any block dominates an unreachable one.
    pub fn block_dominates(&mut self, ir: &Ir, upper: Block, lower: Block) -> bool {
        if upper == lower || ir.is_entry(upper) {
            return true;
        }
        let Some(region) = ir.block_region(upper) else { return true };
        // An outdated tree is right when it says yes, so only a no needs a new one.
        self.trees.get(&region).is_some_and(|tree| tree.says_dominates(upper, lower))
            || self.tree(ir, region).says_dominates(upper, lower)
    }

    /// Whether `user` could take the value as an operand, leaving isolation aside.
    fn value_dominates(&mut self, ir: &Ir, value: Value, user: Op) -> bool {
        let Some(defining_block) = ir.defining_block(value) else { return false };
        let Some(region) = ir.block_region(defining_block) else { return false };
        let Some(user) = ir.ancestor_in(user, region) else { return false };
        match (ir.defining_op(value), ir.block(user)) {
            // The argument was removed from its block.
            (None, _) if ir.arg(defining_block, ir.position(value)) != value => false,
            (Some(definition), Some(block)) if block == defining_block => {
                ir.is_before(definition, user) || ir.is_graph_region(region)
            }
            (_, block) => block.is_some_and(|block| self.block_dominates(ir, defining_block, block)),
        }
    }

    pub(super) fn check_operands(&mut self, ir: &Ir, op: Op) -> Fallible {
        for index in 0..ir.operand_count(op) {
            let value = ir.operand(op, index);
            // Most operands are defined earlier in the same block.
            let is_local = match ir.owner(value) {
                Owner::Result(definition) => ir.block(definition) == ir.block(op) && ir.is_before(definition, op),
                Owner::Argument(block) => Some(block) == ir.block(op) && ir.arg(block, ir.position(value)) == value,
                _ => false,
            };
            if is_local {
                continue;
            }
            let name = ir.name(op);
            let scope = ir.defining_block(value).and_then(|block| ir.block_parent(block));
            let mut crossed = ir.ancestors(op).skip(1).take_while(|&outer| Some(outer) != scope);
            let problem = if scope.is_none() {
                problem!("dangling-operand", "operand {index} of '{name}' no longer has a definition")
            } else if let Some(isolated) = crossed.find(|&outer| ir.has(outer, Traits::ISOLATED)) {
                problem!(
                    "isolation",
                    "operand {index} of '{name}' is from outside '{}', which is isolated",
                    ir.name(isolated)
                )
            } else if !self.value_dominates(ir, value, op)
                && ir.block(op).is_some_and(|block| self.is_reachable(ir, block))
            {
                // MLIR does not check dominance in an unreachable block, where a use may precede its definition.
                problem!("dominance", "operand {index} of '{name}' is not defined on every path that leads here")
            } else {
                continue;
            };
            return Err(problem.note(ir.value_span(value), "the operand is defined here"));
        }
        Ok(())
    }
}
