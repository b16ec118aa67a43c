//! Noticing that the rules will never be done.

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use crate::ir::{Ir, Op};
use crate::limits;

/// Once a worklist has taken suspiciously many steps, compares the IR with earlier states now and then.
pub struct LoopWatch {
    steps: usize,
    ops: usize,
    seen: FxHashSet<u64>,
}

impl LoopWatch {
    pub fn new(ops: usize) -> LoopWatch {
        LoopWatch { steps: 0, ops, seen: FxHashSet::default() }
    }

    /// Counts a step, and says why to stop if it is time to.
    pub fn after_step(&mut self, ir: &Ir, scope: Op) -> Option<String> {
        self.steps += 1;
        if self.steps > limits::steps(self.ops) {
            return Some(format!("the rules were still not done after {} steps", limits::steps(self.ops)));
        }
        let is_due = self.steps > 8 * self.ops + 200 && self.steps.is_multiple_of(self.ops + 1);
        (is_due && !self.seen.insert(fingerprint(ir, scope)))
            .then(|| "the rules keep returning to an earlier state".into())
    }
}

/// Equal for states that differ only in the identity of their ops and values.
fn fingerprint(ir: &Ir, scope: Op) -> u64 {
    let (mut hasher, mut numbers) = (FxHasher::default(), FxHashMap::default());
    for op in ir.pre_order(scope) {
        (ir.name(op), ir.attrs(op)).hash(&mut hasher);
        let labels = ir.successors(op).into_iter().map(|block| ir.label(block));
        let args = ir.child_blocks(op).flat_map(|block| ir.args(block).into_iter().chain([ir.label(block)]));
        for value in ir.operands(op).into_iter().chain(ir.results(op)).chain(labels).chain(args) {
            let next = numbers.len();
            (*numbers.entry(value).or_insert(next), ir.ty(value)).hash(&mut hasher);
        }
    }
    hasher.finish()
}
