//! Patterns that follow the values which pass through an op's regions, whatever the op is.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::prelude::*;

pub const BYPASS: Pattern = Pattern::new(
    "MakeRegionBranchOpSuccessorInputsDead",
    "Replaces a result or region argument by the one value that can reach it.",
    bypass,
);

pub const MERGE_DUPLICATES: Pattern = Pattern::new(
    "RemoveDuplicateSuccessorInputUses",
    "Replaces a result or region argument by an earlier one that is always given the same values.",
    merge_duplicates,
);

pub const REMOVE_UNUSED: Pattern = Pattern::new(
    "RemoveDeadRegionBranchOpSuccessorInputs",
    "Removes unused results and region arguments, with the operands that feed them.",
    remove_unused,
);

/// For each result or region argument, the operands that feed it: an op and a position.
type Feeds = IndexMap<Value, Vec<(Op, usize)>, FxBuildHasher>;

fn feeds(ir: &Ir, op: Op) -> Feeds {
    let mut feeds = Feeds::default();
    for edge in RegionFlow::edges(ir, op) {
        for (input, index) in edge.inputs.into_iter().zip(edge.operands) {
            feeds.entry(input).or_default().push((edge.from, index));
        }
    }
    feeds
}

/// Follows operands back through other inputs. `None` unless all ways end at one value.
fn only_origin(ir: &Ir, feeds: &Feeds, input: Value) -> Option<Value> {
    let mut origin = None;
    let mut seen = FxHashSet::default();
    let mut pending = vec![input];
    while let Some(value) = pending.pop() {
        match feeds.get(&value) {
            Some(operands) => {
                pending
                    .extend(operands.iter().map(|&(op, index)| ir.operand(op, index)).filter(|&fed| seen.insert(fed)));
            }
            None if origin.replace(value).is_some() => return None,
            None => {}
        }
    }
    origin
}

fn bypass(rw: &mut Rewriter, op: Op) -> Match {
    let feeds = feeds(rw, op);
    let mut changed = false;
    for &input in feeds.keys() {
        let Some(origin) = only_origin(rw, &feeds, input).filter(|_| !rw.is_unused(input)) else { continue };
        let is_outside = rw.defining_block(origin).and_then(|block| rw.block_parent(block)) != Some(op);
        if is_outside || rw.owner(origin) == rw.owner(input) {
            rw.replace_uses(input, origin);
            changed = true;
        }
    }
    ensure!(changed, "no used result or region argument always holds one value that is in scope there");
    Ok(())
}

fn merge_duplicates(rw: &mut Rewriter, op: Op) -> Match {
    let mut feeds = feeds(rw, op);
    let mut changed = false;
    feeds.sort_by_cached_key(|&input, _| rw.position(input));
    for (at, (&first, first_operands)) in feeds.iter().enumerate() {
        for (&second, second_operands) in &feeds[at + 1..] {
            let given = |&(from, index): &(Op, usize)| (from, rw.operand(from, index));
            if !rw.is_unused(second)
                && rw.owner(first) == rw.owner(second)
                && first_operands.iter().map(given).eq(second_operands.iter().map(given))
            {
                rw.replace_uses(second, first);
                changed = true;
            }
        }
    }
    ensure!(changed, "no two results or region arguments are always given the same values");
    Ok(())
}

fn remove_unused(rw: &mut Rewriter, op: Op) -> Match {
    let mut unused = feeds(rw, op);
    // Inputs that share an operand can only go together.
    let mut needed = FxHashSet::default();
    loop {
        let before = unused.len();
        unused.retain(|&input, operands| {
            let stays = !rw.is_unused(input) || operands.iter().any(|operand| needed.contains(operand));
            needed.extend(operands.iter().copied().filter(|_| stays));
            !stays
        });
        if unused.len() == before {
            break;
        }
    }
    ensure!(!unused.is_empty(), "each result and region argument is used, or shares an operand with one that is");
    let hides_flow = |block| rw.is_unchecked(rw.terminator(block));
    ensure!(!rw.child_blocks(op).any(hides_flow), "a region ends with an op that Crease does not know");
    let mut operands: Vec<_> = unused.values().flatten().copied().collect();
    crease_engine::order::sort(&mut operands);
    operands.dedup();
    operands.into_iter().rev().for_each(|(from, index)| rw.splice_operands(from, index..index + 1, &[]));
    for block in rw.child_blocks(op).collect::<Vec<_>>() {
        let args = rw.args(block);
        rw.retain_args(block, &|index| !unused.contains_key(&args[index]));
    }
    retain_results(rw, op, &|result| !unused.contains_key(&result));
    Ok(())
}

/// Replaces the op by one that has only the results that pass a test, and gives it. The others must be unused.
pub fn retain_results(rw: &mut Rewriter, op: Op, keeps: &dyn Fn(Value) -> bool) -> Op {
    let mut results = rw.results(op);
    let kept: Values = results.iter().copied().filter(|&result| keeps(result)).collect();
    if kept == results {
        return op;
    }
    let regions = rw.regions(op).iter().map(|_| rw.new_region()).collect();
    let new = rw.create(Draft { results: rw.types(&kept), regions, ..rw.draft_of(op) });
    move_regions(rw, op, new);
    results.iter_mut().filter(|result| keeps(**result)).zip(rw.results(new)).for_each(|(old, new)| *old = new);
    rw.replace(op, &results);
    new
}

pub fn move_regions(rw: &mut Rewriter, from: Op, to: Op) {
    rw.regions(from).into_iter().zip(rw.regions(to)).for_each(|(from, to)| rw.move_region(from, to));
}

/// Puts the ops of one of its blocks in the place of `op`, and what the block yields in the place of its results.
pub fn replace_by_block(rw: &mut Rewriter, op: Op, block: Block, args: &[Value]) -> Match {
    let terminator = rw.terminator(block);
    ensure!(rw.is(terminator, &super::YIELD), "the region does not end with 'scf.yield'");
    rw.inline_block(block, rw.before(op), args);
    rw.replace(op, &rw.operands(terminator));
    rw.erase(terminator);
    Ok(())
}

/// Has a block end with a new `scf.yield` in place of its last op.
pub fn replace_yield(rw: &mut Rewriter, block: Block, values: &[Value]) {
    rw.insert_at(rw.end_of(block));
    rw.replace_with(rw.terminator(block), super::YIELD.draft().group(values));
}
