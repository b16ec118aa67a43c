//! The ways between the blocks of a region.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::define::TakenSuccessor;
use crate::ir::{Block, Ir, Op, Value, Values};
use crate::rewrite::effects::has_no_effects;

/// How many blocks in a row an edge is followed through. They may form a cycle.
const SKIPPED_BLOCKS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    AsWritten,
    /// A branch on a constant is a jump, a block that only jumps is skipped, and a block that only one jump leads to
    /// continues the one before it. Most steps that change the blocks leave this reading as it was.
    Simplified,
}

#[derive(Clone)]
pub struct Edge {
    pub target: Block,
    pub passed: Values,
}

/// Only what can be reached from the entry is in it.
pub struct Graph<'a> {
    ir: &'a Ir,
    reading: Reading,
    outgoing: FxHashMap<Block, Vec<Edge>>,
    /// What each edge to the block passes.
    incoming: FxHashMap<Block, Vec<Values>>,
}

/// Whether the op does nothing but choose a successor and pass operands to it.
fn is_plain_branch(ir: &Ir, op: Op) -> bool {
    ir.def(op).forwards.is_some()
        && ir.semantics(op).evaluator.is_some()
        && ir.result_count(op) + ir.region_count(op) == 0
        && (has_no_effects(ir, op) || ir.semantics(op).encoding.is_some())
}

/// The operands by which a plain branch chooses.
pub fn controls(ir: &Ir, branch: Op) -> Values {
    let successors = 0..ir.successor_count(branch);
    let passed: FxHashSet<_> = successors.filter_map(|index| ir.forwarded(branch, index)).flat_map(|it| it.1).collect();
    (0..ir.operand_count(branch)).filter(|at| !passed.contains(at)).map(|at| ir.operand(branch, at)).collect()
}

impl<'a> Graph<'a> {
    /// `None` if a branch is not plain.
    pub fn of(ir: &'a Ir, entry: Block, reading: Reading) -> Option<Graph<'a>> {
        let mut graph = Graph { ir, reading, outgoing: FxHashMap::default(), incoming: FxHashMap::default() };
        let mut pending = vec![entry];
        while let Some(block) = pending.pop() {
            let last = ir.last_op(block)?;
            let successors = match graph.sure_successor(last) {
                Some(successor) => successor..successor + 1,
                None if ir.successor_count(last) == 0 => continue,
                None if is_plain_branch(ir, last) => 0..ir.successor_count(last),
                None => return None,
            };
            let edges: Vec<_> = successors.map(|successor| graph.edge(last, successor)).collect();
            for Edge { target, passed } in &edges {
                if *target == entry || ir.types(passed) != ir.types(&ir.args(*target)) {
                    return None;
                }
                let ways = graph.incoming.entry(*target).or_default();
                if ways.is_empty() {
                    pending.push(*target);
                }
                ways.push(passed.clone());
            }
            graph.outgoing.insert(block, edges);
        }
        Some(graph)
    }

    /// `Some` if the op is a jump.
    pub fn sure_successor(&self, op: Op) -> Option<usize> {
        let ir = self.ir;
        if ir.successor_count(op) == 0 || !is_plain_branch(ir, op) {
            return None;
        }
        if ir.successor_count(op) == 1 && controls(ir, op).is_empty() {
            return Some(0);
        }
        match (self.reading, ir.def(op).interface()) {
            (Reading::Simplified, Some(TakenSuccessor(taken))) => taken(ir, op, &|value| ir.literal(value)),
            _ => None,
        }
    }

    fn edge(&self, branch: Op, successor: usize) -> Edge {
        let ir = self.ir;
        let mut edge = Edge { target: ir.successor(branch, successor), passed: ir.forwarded_values(branch, successor) };
        if self.reading == Reading::AsWritten {
            return edge;
        }
        for _ in 0..SKIPPED_BLOCKS {
            let jump = ir.terminator(edge.target);
            let args = ir.args(edge.target);
            let is_skipped = ir.has_one_op(edge.target)
                && args.len() == edge.passed.len()
                && args.iter().all(|&arg| ir.users(arg).all(|user| user == jump));
            let (true, Some(successor)) = (is_skipped, self.sure_successor(jump)) else { break };
            let given = |value: Value| args.iter().position(|&arg| arg == value).map_or(value, |at| edge.passed[at]);
            let passed = ir.forwarded_values(jump, successor).into_iter().map(given).collect();
            edge = Edge { target: ir.successor(jump, successor), passed };
        }
        edge
    }

    pub fn branch_count(&self) -> usize {
        self.outgoing.len()
    }

    pub fn edges_from(&self, block: Block) -> &[Edge] {
        self.outgoing.get(&block).map_or(&[], Vec::as_slice)
    }

    fn ways_into(&self, block: Block) -> &[Values] {
        self.incoming.get(&block).map_or(&[], Vec::as_slice)
    }

    pub fn has_one_way_into(&self, block: Block) -> bool {
        self.ways_into(block).len() == 1
    }

    /// The block that continues this one.
    pub fn continuation(&self, block: Block) -> Option<Block> {
        let [Edge { target, .. }] = self.edges_from(block) else { return None };
        let is_jump = self.sure_successor(self.ir.terminator(block)).is_some();
        (self.reading == Reading::Simplified && is_jump && self.has_one_way_into(*target)).then_some(*target)
    }

    /// The one value that all edges pass to an argument, leaving aside those that pass it back to itself.
    pub fn only_value(&self, block: Block, position: usize) -> Option<Value> {
        let arg = self.ir.arg(block, position);
        let mut values = self.ways_into(block).iter().map(|passed| passed[position]).filter(|&value| value != arg);
        let first = values.next()?;
        values.all(|value| value == first).then_some(first)
    }
}
