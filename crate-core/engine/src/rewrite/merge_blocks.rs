//! Aggressive region simplification: blocks that do the same, and block arguments that are always the same.

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::{Action, Rewriter, Rule, regions};
use crate::define::{Match, Traits, ensure};
use crate::ir::{Attr, Block, Ir, Op, Region, Type, Types, Use, Value, Values};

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
        while merge_identical_blocks(rw, region) {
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
    ops: Vec<OpOutline>,
    successors: Vec<Block>,
}

#[derive(PartialEq, Eq, Hash)]
struct OpOutline {
    name: &'static str,
    attrs: Attr,
    results: Types,
    operands: Vec<Source>,
}

#[derive(PartialEq, Eq, Hash)]
enum Source {
    /// A value of the block itself, numbered in order of definition.
    Inside(usize),
    Outside(Type),
}

/// Gives `None` for a block that MLIR does not merge: one whose values are used elsewhere, or whose ops have bodies.
fn outline(ir: &Ir, block: Block) -> Option<Outline> {
    let defined: indexmap::IndexSet<_, FxBuildHasher> =
        ir.args(block).into_iter().chain(ir.ops(block).flat_map(|op| ir.results(op))).collect();
    let is_closed = defined.iter().flat_map(|&value| ir.users(value)).all(|user| ir.block(user) == Some(block));
    let is_plain = |op| ir.child_blocks(op).next().is_none() && !ir.has(op, Traits::VERBATIM);
    if !is_closed || !ir.ops(block).all(is_plain) {
        return None;
    }
    let source = |value| defined.get_index_of(&value).map_or(Source::Outside(ir.ty(value)), Source::Inside);
    let op_outline = |op| OpOutline {
        name: ir.name(op),
        attrs: ir.attrs(op),
        results: ir.result_types(op),
        operands: ir.operands(op).into_iter().map(source).collect(),
    };
    Some(Outline {
        args: ir.types(&ir.args(block)),
        ops: ir.ops(block).map(op_outline).collect(),
        successors: ir.block_successors(block),
    })
}

fn outside_uses(ir: &Ir, block: Block) -> Vec<Use> {
    let uses = ir.ops(block).flat_map(|op| ir.operand_uses(op).iter().copied());
    uses.filter(|&slot| ir.defining_block(ir.used_value(slot)) != Some(block)).collect()
}

fn outside_values(ir: &Ir, block: Block) -> Values {
    outside_uses(ir, block).into_iter().map(|slot| ir.used_value(slot)).collect()
}

/// Whether the values in which two blocks differ can become arguments. A branch cannot pass its own result.
fn can_pass_differences(ir: &Ir, first: Block, second: Block) -> bool {
    let can_pass = |block, value| ir.incoming(block).all(|(branch, _)| ir.defining_op(value) != Some(branch));
    let mut pairs = outside_values(ir, first).into_iter().zip(outside_values(ir, second));
    pairs.all(|(a, b)| a == b || can_pass(first, a) && can_pass(second, b))
}

fn merge_identical_blocks(rw: &mut Rewriter, region: Region) -> bool {
    let mut by_successors = IndexMap::<_, Vec<Block>, FxBuildHasher>::default();
    for block in rw.blocks(region).skip(1) {
        by_successors.entry(rw.block_successors(block)).or_default().push(block);
    }
    let parent = rw.region_parent(region).unwrap_or(Op::MISSING);
    let mut changed = false;
    for blocks in by_successors.into_values().filter(|blocks| blocks.len() > 1) {
        let mut clusters = IndexMap::<_, Vec<Vec<Block>>, FxBuildHasher>::default();
        for block in blocks {
            let Some(outline) = outline(rw, block) else { continue };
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

/// An argument that merging adds to the block that stays.
struct NewArgument {
    arg: Value,
    /// What each of the blocks had in its place.
    values: Values,
}

/// Merges blocks into the first of them, which MLIR calls the leader.
fn merge(rw: &mut Rewriter, blocks: &[Block]) -> Match {
    let leader = blocks[0];
    let taken: Vec<_> = blocks.iter().map(|&block| outside_values(rw, block)).collect();
    let mut added = Vec::<NewArgument>::new();
    for (index, slot) in outside_uses(rw, leader).into_iter().enumerate() {
        let values: Values = taken.iter().filter_map(|values| values.get(index).copied()).collect();
        if values.iter().all(|&value| value == values[0]) {
            continue;
        }
        // MLIR shares an argument only with the first that replaced the same value of the leader. So merging
        // `f(a, a, a, a)` with `f(b, b, c, c)` adds three arguments, though two would do.
        let arg = match added.iter().find(|known| known.values[0] == values[0]) {
            Some(first) if first.values == values => first.arg,
            _ => {
                let arg = rw.add_args(leader, &[rw.ty(values[0])])[0];
                rw.locate_args_at(&[arg], &values);
                added.push(NewArgument { arg, values });
                arg
            }
        };
        rw.set_use(slot, arg);
    }
    if !added.is_empty() {
        for (index, &block) in blocks.iter().enumerate() {
            let passed: Values = added.iter().filter_map(|new| new.values.get(index).copied()).collect();
            pass_more(rw, block, &passed)?;
        }
    }
    for &block in &blocks[1..] {
        rw.replace_uses(rw.label(block), rw.label(leader));
        rw.erase_block(block);
    }
    Ok(())
}

/// Has each branch to a block pass these values after its others.
fn pass_more(rw: &mut Rewriter, block: Block, values: &[Value]) -> Match {
    for (branch, successor) in rw.incoming(block).collect::<Vec<_>>() {
        let (_, passed) = rw.forwarded(branch, successor).ok_or("an unknown branch leads to one of the blocks")?;
        rw.splice_forwarded(branch, successor, passed.len()..passed.len(), values);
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
    if passed.all(|value| value == Some(first)) { Some(first) } else { None }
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
        ensure!(!dropped.is_empty(), "each argument is given several values");
        regions::erase_arguments(rw, block, &|arg| dropped.contains(&arg));
        Ok(())
    };
    rw.step(Rule::Action(&DROP_ARGUMENTS), rw.block_parent(block).unwrap_or(Op::MISSING), &mut drop).is_ok()
}
