//! Region simplification: unreachable blocks, and values that only keep each other alive.

use std::mem::take;

use rustc_hash::FxHashSet;

use super::greedy::Simplification;
use super::{Action, Rewriter, Rule, effects, merge_blocks};
use crate::define::{BlockLabel, Match, Traits};
use crate::ir::{Block, Ir, Marks, Op, Region, Value};

pub static ERASE_UNREACHABLE: Action =
    Action { name: "erase-unreachable-blocks", summary: "Erases the blocks that no path from the entry leads to." };

pub static ERASE_UNNEEDED: Action = Action {
    name: "erase-unneeded-values",
    summary: "Erases the ops and block arguments that nothing with an effect depends on, cycles included.",
};

/// MLIR's `simplifyRegions`. Says whether anything changed.
pub fn simplify(rw: &mut Rewriter, region: Region, level: Simplification) -> bool {
    let mut changed = erase_unreachable_blocks(rw, region);
    changed |= erase_unneeded(rw, region);
    if level == Simplification::Aggressive {
        changed |= merge_blocks::simplify(rw, region);
    }
    changed
}

/// Works on a region and on all regions in it. Says whether anything changed.
pub fn erase_unreachable_blocks(rw: &mut Rewriter, region: Region) -> bool {
    if !rw.may_have_control_flow() {
        return false;
    }
    let mut pending = vec![region];
    let mut changed = false;
    while let Some(region) = pending.pop() {
        let Some(entry) = rw.entry(region) else { continue };
        let Some(parent) = rw.region_parent(region) else { continue };
        if !rw.has_one_block(region) {
            let mut reachable = FxHashSet::default();
            rw.blocks_in_post_order(entry, &mut reachable);
            let dead: Vec<_> = rw.blocks(region).filter(|block| !reachable.contains(block)).collect();
            if !dead.is_empty() {
                changed |= rw.step(Rule::Action(&ERASE_UNREACHABLE), parent, &mut |rw| erase_blocks(rw, &dead)).is_ok();
            }
        }
        pending.extend(rw.blocks(region).flat_map(|block| rw.ops(block)).flat_map(|op| rw.regions(op)));
    }
    changed
}

fn erase_blocks(rw: &mut Rewriter, blocks: &[Block]) -> Match {
    // MLIR looks only at branches, and so also erases a block whose address an op takes.
    let named = |op: Op| rw.def(op).interface::<BlockLabel>().filter(|label| (label.is_named)(rw, op));
    let label = blocks.iter().flat_map(|&block| rw.ops(block)).find_map(named);
    if label.is_some_and(|label| rw.avoids(label.defect)) {
        return Err("an op names one of the blocks");
    }
    for &block in blocks {
        rw.erase_block(block);
    }
    Ok(())
}

/// The ops and block arguments that something with an effect depends on.
struct Liveness {
    ops: Marks,
    values: Marks,
}

impl Liveness {
    fn find(&mut self, ir: &Ir, all: &[Op]) {
        self.ops.clear();
        self.values.clear();
        let mut pending = Vec::new();
        // Going backwards, most ops are known to be needed by the time that they come up.
        for &op in all.iter().rev() {
            if !self.ops.contains(op.index()) && (ir.is_unchecked(op) || !effects::would_be_dead(ir, op)) {
                self.keep(ir, op, &mut pending);
                self.spread(ir, &mut pending);
            }
        }
    }

    /// Marks the pending values as live, and all that they depend on.
    fn spread(&mut self, ir: &Ir, pending: &mut Vec<Value>) {
        while let Some(value) = pending.pop() {
            if !self.values.insert(value.index()) {
                continue;
            }
            if let Some(op) = ir.defining_op(value) {
                self.keep(ir, op, pending);
                continue;
            }
            for (branch, successor) in ir.argument_of(value).into_iter().flat_map(|block| ir.incoming(block)) {
                if let Some((forwarded, range)) = ir.forwarded(branch, successor)
                    && let Some(index) = ir.position(value).checked_sub(forwarded.produced)
                {
                    pending.push(ir.operand(branch, range.start + index));
                }
            }
        }
    }

    /// Marks an op as live. What a branch merely passes on is needed only if the block argument is.
    fn keep(&mut self, ir: &Ir, op: Op, pending: &mut Vec<Value>) {
        if !self.ops.insert(op.index()) {
            return;
        }
        let mut operands = ir.operands(op);
        for successor in 0..ir.successor_count(op) {
            let args = ir.args(ir.successor(op, successor));
            match ir.forwarded(op, successor) {
                Some((forwarded, passed)) => {
                    pending.extend(args.into_iter().take(forwarded.produced));
                    operands[passed].fill(Value::MISSING);
                }
                // It is not known which operands an unknown branch passes, so all arguments must stay.
                None => pending.extend(args),
            }
        }
        pending.extend_from_slice(&operands);
    }
}

/// What is dead in one isolated op.
#[derive(Default)]
struct Dead {
    ops: Vec<Op>,
    /// The blocks that have a dead argument.
    blocks: Vec<Block>,
}

/// MLIR's `runRegionDCE`. It takes one step for each isolated op, as values that die together may be anywhere in it.
fn erase_unneeded(rw: &mut Rewriter, region: Region) -> bool {
    let Some(root) = rw.region_parent(region) else { return false };
    let mut all = Vec::new();
    rw.push_in_pre_order(region, &mut all);
    let mut live = Liveness { ops: take(&mut rw.spare.ops), values: take(&mut rw.spare.values) };
    live.find(rw, &all);
    let is_dead = |value: Value| !live.values.contains(value.index());
    let owner = |ir: &Ir, op: Op| ir.ancestors(op).skip(1).find(|&op| op == root || ir.has(op, Traits::ISOLATED));
    let mut work = indexmap::IndexMap::<_, Dead, rustc_hash::FxBuildHasher>::default();
    for &op in &all {
        if !live.ops.contains(op.index()) {
            work.entry(owner(rw, op)).or_default().ops.push(op);
        }
        if !rw.may_have_control_flow() {
            continue;
        }
        // Each block comes up once, at its first op. The arguments of an entry block belong to the op around it.
        if let Some(block) = rw.block(op)
            && rw.first_op(block) == Some(op)
            && !rw.is_entry(block)
            && rw.args(block).into_iter().any(is_dead)
        {
            work.entry(owner(rw, op)).or_default().blocks.push(block);
        }
    }
    let mut changed = false;
    for (owner, Dead { ops, blocks }) in work {
        let mut erase = |rw: &mut Rewriter| {
            for &block in &blocks {
                erase_arguments(rw, block, &is_dead);
            }
            for &op in ops.iter().rev() {
                rw.erase(op);
            }
            Ok(())
        };
        let is_done = rw.step(Rule::Action(&ERASE_UNNEEDED), owner.unwrap_or(root), &mut erase).is_ok();
        // MLIR does not count the loss of a block argument as a change: where that is all that happens,
        // `--canonicalize='max-iterations=1 test-convergence'` succeeds.
        changed |= is_done && !ops.is_empty();
    }
    rw.spare.ops = live.ops;
    rw.spare.values = live.values;
    changed
}

/// Erases block arguments, and what branches pass to them.
pub fn erase_arguments(rw: &mut Rewriter, block: Block, is_dead: &dyn Fn(Value) -> bool) {
    let args = rw.args(block);
    for (branch, successor) in rw.incoming(block).collect::<Vec<_>>() {
        let produced = rw.forwarded(branch, successor).map_or(args.len(), |(forwarded, _)| forwarded.produced);
        for (index, _) in args.iter().skip(produced).enumerate().rev().filter(|&(_, &arg)| is_dead(arg)) {
            rw.splice_forwarded(branch, successor, index..index + 1, &[]);
        }
    }
    rw.retain_args(block, &|index| !is_dead(args[index]));
}
