//! Aggressive region simplification: blocks that do the same, and block arguments that are always the same.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Action, Rewriter, Rule, regions};
use crate::ir::{Attr, Block, Ir, Op, Region, Type, Types, Value, Values};

pub static MERGE_BLOCKS: Action = Action {
    name: "merge-blocks",
    summary: "Merges blocks that do the same; the values in which they differ become block arguments.",
};

pub static DROP_ARGUMENTS: Action = Action {
    name: "drop-redundant-arguments",
    summary: "Replaces a block argument by the one value that every branch passes to it.",
};

/// Says whether anything changed.
pub fn simplify(rw: &mut Rewriter, region: Region) -> bool {
    let mut changed = false;
    for_each_region(rw, region, &mut |rw, region| {
        while merge_in(rw, region) {
            changed = true;
        }
    });
    for_each_region(rw, region, &mut |rw, region| {
        for block in rw.blocks(region).skip(1).collect::<Vec<_>>() {
            changed |= drop_redundant_arguments(rw, block);
        }
    });
    changed
}

fn for_each_region(rw: &mut Rewriter, region: Region, visit: &mut dyn FnMut(&mut Rewriter, Region)) {
    let mut pending = vec![region];
    while let Some(region) = pending.pop() {
        visit(rw, region);
        pending.extend(rw.blocks(region).flat_map(|block| rw.ops(block)).flat_map(|op| rw.regions(op)));
    }
}

/// What a block does, leaving out which values it takes from outside.
#[derive(PartialEq, Eq, Hash)]
struct Outline {
    args: Types,
    ops: Vec<(&'static str, Attr, Types, Vec<Source>)>,
    successors: Vec<Block>,
}

#[derive(PartialEq, Eq, Hash)]
enum Source {
    /// Numbered in order of definition.
    Inside(usize),
    Outside(Type),
}

/// `None` for a block that cannot be merged.
fn outline(ir: &Ir, block: Block) -> Option<Outline> {
    let defined: indexmap::IndexSet<_, FxBuildHasher> =
        ir.args(block).into_iter().chain(ir.ops(block).flat_map(|op| ir.results(op))).collect();
    let is_closed = defined.iter().flat_map(|&value| ir.users(value)).all(|user| ir.block(user) == Some(block));
    let is_plain = |op| ir.child_blocks(op).next().is_none() && !ir.has(op, crate::define::Traits::VERBATIM);
    let source = |value| defined.get_index_of(&value).map_or(Source::Outside(ir.ty(value)), Source::Inside);
    let op = |op| (ir.name(op), ir.attrs(op), ir.result_types(op), ir.operands(op).into_iter().map(source).collect());
    (is_closed && ir.ops(block).all(is_plain)).then(|| Outline {
        args: ir.types(&ir.args(block)),
        ops: ir.ops(block).map(op).collect(),
        successors: ir.block_successors(block),
    })
}

fn outside_uses(ir: &Ir, block: Block) -> Vec<crate::ir::Use> {
    let uses = ir.ops(block).flat_map(|op| ir.operand_uses(op).iter().copied());
    uses.filter(|&slot| ir.defining_block(ir.used_value(slot)) != Some(block)).collect()
}

fn outside_values(ir: &Ir, block: Block) -> Values {
    outside_uses(ir, block).into_iter().map(|slot| ir.used_value(slot)).collect()
}

/// A branch cannot pass its own result.
fn can_pass_differences(ir: &Ir, first: Block, second: Block) -> bool {
    let can_pass = |block, value| ir.incoming(block).all(|(branch, _)| ir.defining_op(value) != Some(branch));
    let mut pairs = outside_values(ir, first).into_iter().zip(outside_values(ir, second));
    pairs.all(|(a, b)| a == b || can_pass(first, a) && can_pass(second, b))
}

fn merge_in(rw: &mut Rewriter, region: Region) -> bool {
    let mut by_successors = IndexMap::<_, Vec<Block>, FxBuildHasher>::default();
    rw.blocks(region)
        .skip(1)
        .for_each(|block| by_successors.entry(rw.block_successors(block)).or_default().push(block));
    let (parent, mut changed) = (rw.region_parent(region).unwrap_or(Op::MISSING), false);
    for blocks in by_successors.into_values().filter(|blocks| blocks.len() > 1) {
        let mut clusters = IndexMap::<_, Vec<Vec<Block>>, FxBuildHasher>::default();
        for (outline, block) in blocks.into_iter().filter_map(|block| Some((outline(rw, block)?, block))) {
            let alike = clusters.entry(outline).or_default();
            match alike.iter_mut().find(|cluster| can_pass_differences(rw, cluster[0], block)) {
                Some(cluster) => cluster.push(block),
                None => alike.push(vec![block]),
            }
        }
        for cluster in clusters.into_values().flatten().filter(|cluster| cluster.len() > 1) {
            changed |= rw.step(Rule::Action(&MERGE_BLOCKS), parent, &mut |rw| merge(rw, &cluster)).is_ok();
        }
    }
    changed
}

/// Into the first of the blocks.
fn merge(rw: &mut Rewriter, blocks: &[Block]) -> crate::define::Match {
    let (leader, taken) = (blocks[0], blocks.iter().map(|&block| outside_values(rw, block)).collect::<Vec<_>>());
    // For each new argument: what each block had in its place.
    let mut added: Vec<(Value, Values)> = Vec::new();
    for (index, slot) in outside_uses(rw, leader).into_iter().enumerate() {
        let values: Values = taken.iter().filter_map(|values| values.get(index).copied()).collect();
        if values.iter().all(|&value| value == values[0]) {
            continue;
        }
        // MLIR shares an argument only with the first that replaced the same value of the leader.
        let shared = added.iter().find(|known| known.1[0] == values[0]).filter(|known| known.1 == values);
        let arg = shared.map(|known| known.0).unwrap_or_else(|| {
            let arg = rw.add_args(leader, &[rw.ty(values[0])])[0];
            added.push((arg, values));
            arg
        });
        rw.set_use(slot, arg);
    }
    for (index, &block) in blocks.iter().enumerate().filter(|_| !added.is_empty()) {
        let passed: Values = added.iter().filter_map(|(_, values)| values.get(index).copied()).collect();
        for (branch, successor) in rw.incoming(block).collect::<Vec<_>>() {
            let count = rw.forwarded(branch, successor).ok_or("an unknown branch leads to one of the blocks")?.1.len();
            rw.splice_forwarded(branch, successor, count..count, &passed);
        }
    }
    for &block in &blocks[1..] {
        rw.replace_uses(rw.label(block), rw.label(leader));
        rw.erase_block(block);
    }
    Ok(())
}

/// The value that every branch passes to a block argument.
fn only_value(ir: &Ir, block: Block, index: usize) -> Option<Value> {
    let mut passed = ir.incoming(block).map(|(branch, successor)| {
        let (forwarded, range) = ir.forwarded(branch, successor)?;
        Some(ir.operand(branch, range.start + index.checked_sub(forwarded.produced)?))
    });
    let first = passed.next()??;
    passed.all(|value| value == Some(first)).then_some(first)
}

fn drop_redundant_arguments(rw: &mut Rewriter, block: Block) -> bool {
    let mut drop = |rw: &mut Rewriter| {
        let mut dropped = Values::new();
        for (index, arg) in rw.args(block).into_iter().enumerate() {
            if let Some(value) = only_value(rw, block, index) {
                rw.replace_uses(arg, value);
                dropped.push(arg);
            }
        }
        crate::define::ensure!(!dropped.is_empty(), "each argument is given several values");
        regions::erase_arguments(rw, block, &|arg| dropped.contains(&arg));
        Ok(())
    };
    rw.step(Rule::Action(&DROP_ARGUMENTS), rw.block_parent(block).unwrap_or(Op::MISSING), &mut drop).is_ok()
}
