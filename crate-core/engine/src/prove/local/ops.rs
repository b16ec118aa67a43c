//! Matching the ops of two blocks that control comes to together.

use rustc_hash::FxHashSet;

use super::claim::Claim;
use super::version::Memory;
use super::{Pair, Prover};
use crate::define::{Predicating, Traits};
use crate::ir::{Ir, Op, Value};
use crate::prove::symbolic::may_write;
use crate::rewrite::effects::is_dead;

/// How many ops of the earlier function may excuse the faults of one new op.
const WITNESSES: usize = 32;

/// How far from the place of a new op they are looked for, in ops, unless they resemble it.
const NEARBY: usize = 12;

/// Ops that run one after the other, in each function. The last is a terminator.
pub struct Stretch {
    pub ops: Pair<Vec<Op>>,
    scope: Op,
    /// That of the later function, before the op at hand.
    pub memory: Memory,
    /// The position after that of the earlier op which was matched last.
    pub cursor: usize,
    /// The position after that of the last matched op that writes. No earlier op can be matched any more.
    pub floor: usize,
    /// The ops since then that are not matched, and are still to be cleared of faults.
    added: Vec<Added>,
    proved: FxHashSet<Pair<Value>>,
}

struct Added {
    op: Op,
    /// The rank of the earlier op that the cursor was at.
    near: usize,
}

impl Stretch {
    pub fn new(ops: Pair<Vec<Op>>, memory: Memory, scope: Op) -> Stretch {
        Stretch { ops, scope, memory, cursor: 0, floor: 0, added: Vec::new(), proved: FxHashSet::default() }
    }
}

/// Whether the op may do more with its regions than run them, so that no op in them may be exchanged for an equal one.
fn has_closed_regions(ir: &Ir, op: Op) -> bool {
    ir.semantics(op).evaluator.is_none() && !ir.has(op, Traits::TERMINATOR)
        || ir.is_unchecked(op)
        || ir.has(op, Traits::GRAPH_REGIONS)
        || ir.def(op).interface::<Predicating>().is_some()
}

/// An op that is sure to have run when this one does, with nothing known of those between them.
fn run_before(ir: &Ir, op: Op) -> Option<Op> {
    let mut at = op;
    loop {
        if let Some(previous) = ir.prev_op(at) {
            return Some(previous);
        }
        at = match ir.single_predecessor(ir.block(at)?) {
            Some(block) => ir.terminator(block),
            None => ir.parent(at).filter(|&parent| !ir.might_have(parent, Traits::ISOLATED))?,
        };
    }
}

impl Prover<'_> {
    /// Goes through all ops but the terminators.
    pub(super) fn match_ops(&mut self, stretch: &mut Stretch) -> Option<()> {
        let (old, new) = (self.old.ir, self.new.ir);
        self.work += stretch.ops.old.len() + stretch.ops.new.len();
        let mut memory = stretch.memory;
        for &op in &stretch.ops.old {
            // A buffer that nothing uses is no change to memory.
            let writes = may_write(old, op) && (old.has_regions(op) || !is_dead(old, op));
            self.old.place(op, memory, stretch.scope, writes);
            if writes {
                memory = Memory::AfterOld(op);
            }
        }
        for position in 0..stretch.ops.new.len() - 1 {
            if self.has_given_up() {
                return None;
            }
            if self.find_match(stretch, position) {
                continue;
            }
            let op = stretch.ops.new[position];
            let writes = may_write(new, op);
            new.results(op).iter().for_each(|result| _ = self.counterparts.remove(result));
            self.new.place(op, stretch.memory, stretch.scope, writes);
            stretch.added.push(Added { op, near: self.old.places[&stretch.ops.old[stretch.cursor]].rank });
            if writes {
                stretch.memory = Memory::AfterNew(op);
            }
        }
        Some(())
    }

    /// The position of an op of the earlier function, if it is in the stretch.
    pub(super) fn position_in(&self, stretch: &Stretch, op: Op) -> Option<usize> {
        let position = self.old.places.get(&op)?.rank.checked_sub(self.old.places[&stretch.ops.old[0]].rank)?;
        (stretch.ops.old.get(position) == Some(&op)).then_some(position)
    }

    /// Matches two ops that stand alike, or two loops, if the later is proved to refine the earlier.
    pub(super) fn try_match(&mut self, stretch: &mut Stretch, ops: Pair<Op>) -> bool {
        let (old, new) = (self.old.ir, self.new.ir);
        let Some(position) = self.position_in(stretch, ops.old) else { return false };
        let place = self.old.places[&ops.old];
        let is_closed = old.has_regions(ops.old) && has_closed_regions(old, ops.old);
        let carried = if is_closed { None } else { self.carried(ops) };
        let inputs = match &carried {
            Some(carried) => {
                let bounds = Pair::zip(&carried.loops.old.bounds, &carried.loops.new.bounds);
                Some([bounds, carried.pairs(|it| &it.initial)].concat())
            }
            None if old.has_regions(ops.old) && !self.stand_alike(ops) => None,
            None if is_closed => self.inputs_of_twins(ops),
            None => Some(Pair::zip(&old.operands(ops.old), &new.operands(ops.new))),
        };
        let refines = inputs.is_some_and(|inputs| self.refines_inputs(stretch, ops.old, inputs))
            && self.name_the_same(ops)
            && (is_closed || !old.has_regions(ops.old) || self.refines_regions(ops, carried.as_ref()));
        let may_be_last = place.writes || position + 1 == stretch.ops.old.len();
        if !refines || may_be_last && !self.settle(stretch, ops.old) {
            return false;
        }
        self.old.places.entry(ops.old).and_modify(|place| place.is_matched = true);
        let results = match carried {
            Some(carried) => {
                // What an earlier try made of the op must not stand for the results that are in no pair.
                self.new.places.remove(&ops.new);
                new.results(ops.new).iter().for_each(|result| _ = self.counterparts.remove(result));
                carried.pairs(|it| &it.results)
            }
            None => Pair::zip(&old.results(ops.old), &new.results(ops.new)),
        };
        self.add_counterparts(results);
        stretch.cursor = position + 1;
        stretch.memory = place.memory;
        if place.writes {
            stretch.floor = position + 1;
            stretch.memory = Memory::AfterOld(ops.old);
        }
        true
    }

    /// Whether the values are refined, and the memory at hand is that before an op of the earlier function.
    pub(super) fn refines_inputs(&mut self, stretch: &mut Stretch, at: Op, mut values: Vec<Pair<Value>>) -> bool {
        values.retain(|&pair| !self.is_same(pair) && !stretch.proved.contains(&pair));
        let memory = Pair { old: self.old.places[&at].memory, new: stretch.memory };
        let memory = (memory.old != memory.new).then_some(memory);
        if values.is_empty() && memory.is_none() {
            return true;
        }
        let claim = Claim { values, memory, ..Claim::default() };
        let holds = self.proves(&claim);
        if holds {
            stretch.proved.extend(claim.values);
        }
        holds
    }

    /// Whether the added ops fault only where the earlier function does before it comes to an op. It must be asked before
    /// each matched op that may be the last to run, as a fault after that one excuses nothing.
    pub(super) fn settle(&mut self, stretch: &mut Stretch, at: Op) -> bool {
        while let Some(added) = stretch.added.last() {
            let mut claim = Claim { faultless: Some(added.op), ..Claim::default() };
            if !self.is_plain(&claim) {
                claim.witnesses = self.witnesses(added, at);
                if !self.proves(&claim) {
                    return false;
                }
            }
            stretch.added.pop();
        }
        true
    }

    /// The ops that run before `at` and are likeliest to fault where an added op does.
    fn witnesses(&mut self, added: &Added, at: Op) -> Vec<Op> {
        let (old, new) = (self.old.ir, self.new.ir);
        let inputs: Vec<_> = self.new.inputs(added.op).into_iter().filter_map(|it| self.counterpart(it)).collect();
        let mut alike = Vec::new();
        let mut others = Vec::new();
        for op in std::iter::successors(run_before(old, at), |&op| run_before(old, op)) {
            self.work += 1;
            let Some(place) = self.old.places.get(&op) else { continue };
            let is_near = !place.is_matched && place.rank.abs_diff(added.near) <= NEARBY;
            let is_alike = old.def(op) == new.def(added.op);
            let shares_input = old.operands(op).into_iter().any(|value| inputs.contains(&self.old.resolve(value)));
            if is_near || is_alike && shares_input && !(place.is_matched && old.has_regions(op)) {
                alike.push(op);
            } else if !place.is_matched && (is_alike || shares_input) {
                others.push(op);
            }
        }
        alike.into_iter().chain(others).take(WITNESSES).collect()
    }
}
