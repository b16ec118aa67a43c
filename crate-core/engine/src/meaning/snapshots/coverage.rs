//! Whether the runs on either side of a step reached what it changed.
//!
//! An op is known again by what it computes: its name and attributes, and in the same way the ops that its operands come
//! from. So a change shows in every op that depends on it, and only the ops that do something with a value need counting.
//! A constant that changed counts where it is used, and not in the entry block that it was hoisted to.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::track::Station;
use crate::define::Traits;
use crate::ir::{Block, Ir, Op, Value};

/// A function in two states, each with the blocks that its runs entered.
pub struct Reach<'a> {
    sides: [(&'a Station, &'a FxHashSet<Block>); 2],
}

/// An op that stores, calls, branches, yields or holds regions.
struct Effect {
    op: Op,
    key: u64,
}

/// How many of a function's changed ops the runs of one state reached, and how many they missed.
#[derive(Clone, Copy, Default)]
struct Count {
    reached: usize,
    missed: usize,
}

fn effects(ir: &Ir, function: Op) -> Vec<Effect> {
    let mut keys = FxHashMap::<Value, u64>::default();
    // Each effect follows the one before it in its block, so that one which has moved counts as changed.
    let mut latest = FxHashMap::<Option<Block>, u64>::default();
    let mut effects = Vec::new();
    for op in ir.pre_order(function).into_iter().skip(1) {
        let mut hasher = FxBuildHasher.build_hasher();
        (ir.name(op), ir.attrs(op), ir.result_types(op)).hash(&mut hasher);
        for operand in ir.operands(op) {
            (keys.get(&operand), ir.position(operand), ir.ty(operand)).hash(&mut hasher);
        }
        let is_effect = !ir.has(op, Traits::SPECULATABLE) || ir.has(op, Traits::TERMINATOR) || ir.has_regions(op);
        if is_effect {
            let previous = latest.entry(ir.block(op)).or_default();
            previous.hash(&mut hasher);
            *previous = hasher.finish();
            effects.push(Effect { op, key: hasher.finish() });
        }
        let arguments = ir.child_blocks(op).flat_map(|block| ir.args(block));
        keys.extend(arguments.chain(ir.results(op)).map(|value| (value, hasher.finish())));
    }
    effects
}

impl<'a> Reach<'a> {
    pub fn new(sides: [(&'a Station, &'a FxHashSet<Block>); 2]) -> Reach<'a> {
        Reach { sides }
    }

    /// Takes a function in each state.
    fn count(&self, functions: [Op; 2]) -> [Count; 2] {
        let effects = [0, 1].map(|side| effects(&self.sides[side].0.state.ir, functions[side]));
        let mut occurrences = FxHashMap::<u64, [usize; 2]>::default();
        for side in 0..2 {
            for effect in &effects[side] {
                occurrences.entry(effect.key).or_default()[side] += 1;
            }
        }
        [0, 1].map(|side| {
            let (station, entered) = self.sides[side];
            let is_changed = |effect: &&Effect| occurrences[&effect.key][0] != occurrences[&effect.key][1];
            let mut count = Count::default();
            for Effect { op, .. } in effects[side].iter().filter(is_changed) {
                let ir = &station.state.ir;
                if ir.block(*op).is_some_and(|block| entered.contains(&block)) {
                    count.reached += 1;
                } else {
                    count.missed += 1;
                }
            }
            count
        })
    }

    fn own_functions(&self) -> [Op; 2] {
        self.sides.map(|(station, _)| station.member().op)
    }

    /// Whether the runs missed all that changed in the function itself.
    pub fn misses_own_changes(&self) -> bool {
        misses_all(self.count(self.own_functions()))
    }

    /// Whether the runs missed all changes, or the step has added to the blocks that they do not enter.
    pub fn wants_inputs(&self) -> bool {
        let [before, after] = self.sides.map(|(station, entered)| {
            let ir = &station.state.ir;
            let blocks = ir.pre_order(station.member().op).into_iter().flat_map(|op| ir.child_blocks(op));
            blocks.filter(|block| !entered.contains(block)).count()
        });
        if before + after == 0 {
            return false;
        }
        let counts = self.count(self.own_functions());
        misses_all(counts) || after > before && counts[1].missed > 0
    }

    /// The callees that changed, and whose changes the runs reached.
    pub fn covered_callees(&self) -> Vec<&'a str> {
        let [earlier, later] = self.sides.map(|(station, _)| {
            let state = &*station.state;
            let callees = state.closure(station.function).into_iter().skip(1);
            callees.filter(|&member| member < state.function_count).map(|member| &state.members[member])
        });
        let earlier: FxHashMap<_, _> = earlier.map(|member| (&*member.name, member)).collect();
        let mut covered = Vec::new();
        for is in later {
            let Some(was) = earlier.get(&*is.name).filter(|was| was.own != is.own) else { continue };
            let is_called = |side: usize, function: Op| {
                let (station, entered) = self.sides[side];
                entered.contains(&station.state.ir.body(function))
            };
            if (is_called(0, was.op) || is_called(1, is.op)) && !misses_all(self.count([was.op, is.op])) {
                covered.push(&*is.name);
            }
        }
        covered
    }
}

fn misses_all([before, after]: [Count; 2]) -> bool {
    before.reached + after.reached == 0 && before.missed + after.missed > 0
}
