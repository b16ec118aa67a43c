//! The values that a counted loop carries from one iteration to the next. A step may bypass, merge or drop some of them.

use super::version::Version;
use super::{Pair, Prover};
use crate::define::{RegionFlow, Traits};
use crate::ir::{Ir, Op, Value, Values};

/// Each list has one value for each that is carried.
pub struct Loop {
    /// The operands and the arguments of the body that are not carried.
    pub bounds: Values,
    pub counters: Values,
    pub initial: Values,
    pub arguments: Values,
    pub yielded: Values,
    pub results: Values,
}

/// Two loops, and the positions of the carried values that stand for each other.
pub struct Carried {
    pub loops: Pair<Loop>,
    positions: Vec<Pair<usize>>,
}

impl Loop {
    /// For an op whose last operands go to the last arguments of its one block, which yields the next ones or the results.
    pub fn of(ir: &Ir, op: Op) -> Option<Loop> {
        if ir.region_count(op) != 1 || !ir.has_one_block(ir.region(op, 0)) {
            return None;
        }
        let body = ir.body(op);
        let edges = RegionFlow::edges(ir, op);
        let entry = edges.iter().find(|edge| edge.from == op && edge.to.is_some())?;
        let count = entry.inputs.len();
        let is_loop = edges.iter().any(|edge| edge.from != op && edge.to.is_some())
            && ir.has(ir.terminator(body), Traits::RETURN_LIKE)
            && [entry.operands.len(), ir.yielded(body).len(), ir.result_count(op)] == [count; 3];
        is_loop.then(|| Loop {
            bounds: ir.operands_in(op, 0..entry.operands.start),
            counters: ir.args(body).into_iter().take(ir.arg_count(body) - count).collect(),
            initial: entry.passed(ir),
            arguments: entry.inputs.clone(),
            yielded: ir.yielded(body),
            results: ir.results(op),
        })
    }

    /// Makes an alias of each value that never changes, or that starts and changes as an earlier one does.
    fn find_aliases(&self, version: &mut Version) {
        for (at, &initial) in self.initial.iter().enumerate() {
            let is_twin = |&other: &usize| self.initial[other] == initial && self.yielded[other] == self.yielded[at];
            let (argument, result) = if [initial, self.arguments[at]].contains(&self.yielded[at]) {
                (initial, initial)
            } else if let Some(twin) = (0..at).find(is_twin) {
                (self.arguments[twin], self.results[twin])
            } else {
                continue;
            };
            version.aliases.insert(self.arguments[at], version.resolve(argument));
            version.aliases.insert(self.results[at], version.resolve(result));
        }
    }

    /// A guess at the positions that matter.
    fn needed(&self, version: &Version) -> Vec<usize> {
        let ir = version.ir;
        let is_used = |at: usize| !ir.is_unused(self.results[at]) || !ir.is_unused(self.arguments[at]);
        (0..self.results.len()).filter(|&at| is_used(at) && !version.aliases.contains_key(&self.results[at])).collect()
    }
}

impl Carried {
    pub fn pairs(&self, list: fn(&Loop) -> &Values) -> Vec<Pair<Value>> {
        let pair = |at: &Pair<usize>| Pair { old: list(&self.loops.old)[at.old], new: list(&self.loops.new)[at.new] };
        self.positions.iter().map(pair).collect()
    }
}

impl Prover<'_> {
    /// `None` unless the ops are loops that count alike. A value that is in no pair is an unknown of its own.
    pub(super) fn carried(&mut self, ops: Pair<Op>) -> Option<Carried> {
        let (old, new) = (self.old.ir, self.new.ir);
        if !old.has_regions(ops.old) || !self.pass_values_alike(ops) {
            return None;
        }
        let loops = Pair { old: Loop::of(old, ops.old)?, new: Loop::of(new, ops.new)? };
        if old.types(&loops.old.bounds) != new.types(&loops.new.bounds)
            || old.types(&loops.old.counters) != new.types(&loops.new.counters)
        {
            return None;
        }
        loops.old.find_aliases(&mut self.old);
        let mut old_positions: Vec<_> = (0..loops.old.results.len()).collect();
        let mut new_positions = old_positions.clone();
        if old.result_types(ops.old) != new.result_types(ops.new) {
            loops.new.find_aliases(&mut self.new);
            old_positions = loops.old.needed(&self.old);
            new_positions = loops.new.needed(&self.new);
        }
        let mut positions: Vec<_> =
            old_positions.into_iter().zip(new_positions).map(|(old, new)| Pair { old, new }).collect();
        positions.retain(|at| old.ty(loops.old.results[at.old]) == new.ty(loops.new.results[at.new]));
        Some(Carried { loops, positions })
    }
}
