//! Pairing the regions, the blocks and the block arguments of two matched ops.

use rustc_hash::{FxHashMap, FxHashSet};

use super::branches::{Graph, Reading, controls};
use super::carried::Carried;
use super::claim::Condition;
use super::ops::Stretch;
use super::version::{Memory, Version};
use super::{Pair, Prover};
use crate::define::{Constants, RegionFlow, TakenSuccessor};
use crate::ir::{Attr, Block, Ir, Op, Region, Type, Value};
use crate::limits;

/// How many of the enclosing conditions are kept.
const CONDITIONS: usize = 8;

/// Two blocks that control comes to together.
struct Visit {
    blocks: Pair<Block>,
    conditions: Vec<Condition>,
}

/// How the blocks of two regions are paired so far.
struct Pairing<'a> {
    graphs: Pair<Graph<'a>>,
    scope: Op,
    /// `Some` in the body of a loop.
    carried: Option<&'a Carried>,
    /// What holds in all the blocks.
    everywhere: Vec<Condition>,
    /// By the block of the earlier function.
    targets: FxHashMap<Block, Target>,
    /// Of the later function.
    paired: FxHashSet<Block>,
    pending: Vec<Visit>,
}

struct Target {
    new: Block,
    /// The positions of the arguments that stand for each other.
    arguments: Vec<Pair<usize>>,
}

/// Adds what must hold of an op's operands for control to go some way, given a test of whether it may.
fn narrowed(conditions: &[Condition], ir: &Ir, op: Op, may_go: &dyn Fn(Constants) -> bool) -> Vec<Condition> {
    let mut conditions = conditions[conditions.len().saturating_sub(CONDITIONS)..].to_vec();
    for value in ir.operands(op).into_iter().filter(|&value| ir.ty(value) == Type::i1()) {
        for holds in [false, true] {
            if !may_go(&|other| (other == value).then(|| Attr::bool(!holds))) {
                conditions.push(Condition { value, holds });
            }
        }
    }
    conditions
}

/// What holds in a region that control enters only from the op around it, such as a branch of an `if`.
fn conditions_in(outer: &[Condition], ir: &Ir, op: Op, region: Region) -> Vec<Condition> {
    narrowed(outer, ir, op, &|constants| {
        let edges = RegionFlow::edges(ir, op);
        let mut entries = edges.iter().filter(|edge| edge.to == Some(region)).peekable();
        let is_entered_from_op = entries.peek().is_some() && entries.all(|edge| edge.from == op);
        !is_entered_from_op || RegionFlow::edges_from(ir, op, op, constants).iter().any(|edge| edge.to == Some(region))
    })
}

/// Makes an alias of each argument that can be only one value, and gives the positions of the others.
fn open_arguments(version: &mut Version, graph: &Graph, block: Block) -> Vec<usize> {
    let mut open = Vec::new();
    for (position, arg) in version.ir.args(block).into_iter().enumerate() {
        match graph.only_value(block, position) {
            Some(value) => _ = version.aliases.insert(arg, version.resolve(value)),
            None => open.push(position),
        }
    }
    open
}

/// The ops from the start of a block to the end of those that continue it, without literals and jumps on the way.
fn ops_from(version: &mut Version, graph: &Graph, mut block: Block) -> Vec<Op> {
    let ir = version.ir;
    let mut ops = Vec::new();
    loop {
        let last = ir.terminator(block);
        ops.extend(ir.ops(block).filter(|&op| op != last && !version.is_literal(op)));
        let Some(next) = graph.continuation(block) else {
            ops.push(last);
            return ops;
        };
        open_arguments(version, graph, next);
        block = next;
    }
}

impl Prover<'_> {
    /// Whether each region of the later op refines that of the earlier, for any arguments and any memory.
    pub(super) fn refines_regions(&mut self, ops: Pair<Op>, carried: Option<&Carried>) -> bool {
        if self.depth >= limits::PROOF_DEPTH {
            return false;
        }
        let (old, new) = (self.old.ir, self.new.ir);
        let outer = std::mem::take(&mut self.conditions);
        self.depth += 1;
        let refines = old.regions(ops.old).into_iter().zip(new.regions(ops.new)).all(|(earlier, later)| {
            let (Some(old_entry), Some(new_entry)) = (old.entry(earlier), new.entry(later)) else {
                return old.entry(earlier).is_none() && new.entry(later).is_none();
            };
            let has_branches = !old.has_one_block(earlier) || !new.has_one_block(later);
            let mut refines_when_read = |reading| {
                let conditions = conditions_in(&outer, old, ops.old, earlier);
                let entry = Visit { blocks: Pair { old: old_entry, new: new_entry }, conditions };
                self.refines_region(ops.old, entry, reading, carried).is_some()
            };
            refines_when_read(Reading::AsWritten) || has_branches && refines_when_read(Reading::Simplified)
        });
        self.depth -= 1;
        self.conditions = outer;
        refines
    }

    fn refines_region(&mut self, scope: Op, entry: Visit, reading: Reading, carried: Option<&Carried>) -> Option<()> {
        let (old, new) = (self.old.ir, self.new.ir);
        let blocks = entry.blocks;
        let arguments = match carried {
            Some(carried) => {
                [Pair::zip(&carried.loops.old.counters, &carried.loops.new.counters), carried.pairs(|it| &it.arguments)]
                    .concat()
            }
            None if old.types(&old.args(blocks.old)) == new.types(&new.args(blocks.new)) => {
                Pair::zip(&old.args(blocks.old), &new.args(blocks.new))
            }
            None => return None,
        };
        let graphs = Pair { old: Graph::of(old, blocks.old, reading)?, new: Graph::of(new, blocks.new, reading)? };
        if reading == Reading::AsWritten && graphs.old.branch_count() != graphs.new.branch_count() {
            return None;
        }
        // An earlier try may have read the blocks otherwise.
        for (version, entry) in [(&mut self.old, blocks.old), (&mut self.new, blocks.new)] {
            let ir = version.ir;
            let args = ir.blocks(ir.block_region(entry)?).skip(1).flat_map(|block| ir.args(block));
            args.for_each(|arg| _ = version.aliases.remove(&arg));
        }
        for arg in new.blocks(new.block_region(blocks.new)?).flat_map(|block| new.args(block)) {
            self.counterparts.remove(&arg);
        }
        self.add_counterparts(arguments);
        let mut pairing = Pairing {
            graphs,
            scope,
            carried,
            everywhere: entry.conditions.clone(),
            targets: FxHashMap::default(),
            paired: FxHashSet::default(),
            pending: vec![entry],
        };
        // A block is visited after one that leads to it, and so after all that dominate it.
        while let Some(Visit { blocks, conditions }) = pairing.pending.pop() {
            self.conditions = conditions;
            self.refines_block(&mut pairing, blocks)?;
        }
        Some(())
    }

    fn refines_block(&mut self, pairing: &mut Pairing, blocks: Pair<Block>) -> Option<()> {
        let (old, new) = (self.old.ir, self.new.ir);
        let old_ops = ops_from(&mut self.old, &pairing.graphs.old, blocks.old);
        let new_ops = ops_from(&mut self.new, &pairing.graphs.new, blocks.new);
        let ends = Pair { old: *old_ops.last()?, new: *new_ops.last()? };
        let mut stretch = Stretch::new(Pair { old: old_ops, new: new_ops }, Memory::Entry(blocks.old), pairing.scope);
        self.match_ops(&mut stretch)?;
        let values = match pairing.carried {
            Some(carried) if self.pass_values_alike(ends) => carried.pairs(|it| &it.yielded),
            Some(_) => return None,
            None if old.successor_count(ends.old) + new.successor_count(ends.new) > 0 => {
                self.pair_branches(pairing, ends)?
            }
            None => return (self.stand_alike(ends) && self.try_match(&mut stretch, ends)).then_some(()),
        };
        (self.refines_inputs(&mut stretch, ends.old, values) && self.settle(&mut stretch, ends.old)).then_some(())
    }

    /// Pairs the successors of two branches. It gives the values that must be refined for control to go alike.
    fn pair_branches(&mut self, pairing: &mut Pairing, branches: Pair<Op>) -> Option<Vec<Pair<Value>>> {
        let (old, new) = (self.old.ir, self.new.ir);
        let Pairing { graphs, targets, paired, pending, everywhere, .. } = pairing;
        let old_edges = graphs.old.edges_from(old.block(branches.old)?);
        let new_edges = graphs.new.edges_from(new.block(branches.new)?);
        let is_jump = graphs.old.sure_successor(branches.old).is_some();
        if is_jump != graphs.new.sure_successor(branches.new).is_some() || old_edges.len() != new_edges.len() {
            return None;
        }
        let mut values = Vec::new();
        if !is_jump {
            let [earlier, later] = [controls(old, branches.old), controls(new, branches.new)];
            if !self.pass_values_alike(branches) || old.types(&earlier) != new.types(&later) {
                return None;
            }
            values = Pair::zip(&earlier, &later);
        }
        for (successor, (earlier, later)) in old_edges.iter().zip(new_edges).enumerate() {
            let blocks = Pair { old: earlier.target, new: later.target };
            if !targets.contains_key(&blocks.old) && paired.insert(blocks.new) {
                targets.insert(blocks.old, Target { new: blocks.new, arguments: self.pair_arguments(graphs, blocks) });
                let is_only_way = graphs.old.has_one_way_into(blocks.old);
                let mut conditions = if is_only_way { self.conditions.clone() } else { everywhere.clone() };
                if let Some(TakenSuccessor(taken)) = old.def(branches.old).interface()
                    && is_only_way
                    && !is_jump
                {
                    let may_go = |known: Constants| taken(old, branches.old, known).is_none_or(|it| it == successor);
                    conditions = narrowed(&conditions, old, branches.old, &may_go);
                }
                pending.push(Visit { blocks, conditions });
            }
            let target = targets.get(&blocks.old).filter(|target| target.new == blocks.new)?;
            let passed = |at: &Pair<usize>| Pair { old: earlier.passed[at.old], new: later.passed[at.new] };
            values.extend(target.arguments.iter().map(passed));
        }
        Some(values)
    }

    /// An argument that gets neither a counterpart nor an alias is an unknown of its own.
    fn pair_arguments(&mut self, graphs: &Pair<Graph>, blocks: Pair<Block>) -> Vec<Pair<usize>> {
        let (old, new) = (self.old.ir, self.new.ir);
        let args = Pair { old: old.args(blocks.old), new: new.args(blocks.new) };
        let mut old_open = open_arguments(&mut self.old, &graphs.old, blocks.old);
        let mut new_open = open_arguments(&mut self.new, &graphs.new, blocks.new);
        if old.types(&args.old) == new.types(&args.new) && !graphs.old.has_one_way_into(blocks.old) {
            old_open = (0..args.old.len()).collect();
            new_open = old_open.clone();
        }
        if old_open.len() != new_open.len() {
            old_open.retain(|&at| is_needed(old, args.old[at]));
            new_open.retain(|&at| is_needed(new, args.new[at]));
        }
        let mut pairs: Vec<_> = old_open.into_iter().zip(new_open).map(|(old, new)| Pair { old, new }).collect();
        pairs.retain(|at| old.ty(args.old[at.old]) == new.ty(args.new[at.new]));
        self.add_counterparts(pairs.iter().map(|at| Pair { old: args.old[at.old], new: args.new[at.new] }).collect());
        pairs
    }
}

/// A guess at whether a block argument matters: something other than a branch to its own block uses it.
fn is_needed(ir: &Ir, arg: Value) -> bool {
    let leads_back = |user| ir.successors(user).into_iter().any(|block| Some(block) == ir.argument_of(arg));
    ir.users(arg).any(|user| !leads_back(user) || controls(ir, user).contains(&arg))
}
