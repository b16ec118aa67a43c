//! Whether the runs on either side of a step reached what it changed.
//!
//! An op is known again by what it computes: its name and attributes, and in the same way the ops that its operands come
//! from. So a change shows in every op that depends on it, and only the ops that do something with a value need counting.
//! A constant that changed counts where it is used, and not in the entry block that it was hoisted to.

use std::hash::{BuildHasher, Hash, Hasher};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::state::State;
use super::track::Station;
use crate::define::Traits;
use crate::ir::{Block, Ir, Op, Value};

/// A function in one state, with the blocks that its runs entered.
#[derive(Clone, Copy)]
pub struct Visited<'a> {
    pub station: &'a Station,
    pub entered: &'a FxHashSet<Block>,
}

/// The states on either side of a step.
pub struct Reach<'a> {
    pub sides: [Visited<'a>; 2],
}

/// An op that stores, calls, branches, yields or holds regions.
struct Effect {
    op: Op,
    key: u64,
}

/// The changed ops of a function in one state.
struct Changes<'a> {
    state: &'a State,
    is_any_reached: bool,
    /// The blocks of those that the runs missed.
    missed: Vec<Block>,
}

impl Changes<'_> {
    fn has_missed_live_code(&self) -> bool {
        self.missed.iter().any(|&block| !self.state.is_dead(block))
    }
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

impl Visited<'_> {
    pub fn missed_blocks(self) -> Vec<Block> {
        let ir = &self.station.state.ir;
        let blocks = ir.pre_order(self.station.member().op).into_iter().flat_map(|op| ir.child_blocks(op));
        blocks.filter(|block| !self.entered.contains(block)).collect()
    }
}

impl<'a> Reach<'a> {
    /// Takes a function in each state.
    fn changes(&self, functions: [Op; 2]) -> [Changes<'a>; 2] {
        let effects = [0, 1].map(|side| effects(&self.sides[side].station.state.ir, functions[side]));
        let mut occurrences = FxHashMap::<u64, [usize; 2]>::default();
        for (side, effects) in effects.iter().enumerate() {
            for effect in effects {
                occurrences.entry(effect.key).or_default()[side] += 1;
            }
        }
        [0, 1].map(|side| {
            let Visited { station, entered } = self.sides[side];
            let is_changed = |effect: &&Effect| occurrences[&effect.key][0] != occurrences[&effect.key][1];
            let state = &*station.state;
            let blocks = effects[side].iter().filter(is_changed).filter_map(|effect| state.ir.block(effect.op));
            let (reached, missed): (Vec<_>, _) = blocks.partition(|block| entered.contains(block));
            Changes { state, is_any_reached: !reached.is_empty(), missed }
        })
    }

    fn own_functions(&self) -> [Op; 2] {
        self.sides.map(|side| side.station.member().op)
    }

    /// Whether the runs missed all that changed in the function itself.
    pub fn misses_own_changes(&self) -> bool {
        self.sides.iter().any(|side| !side.missed_blocks().is_empty())
            && misses_all(&self.changes(self.own_functions()))
    }

    /// Whether the runs missed all changes, or the step has added to the blocks that they do not enter.
    pub fn wants_inputs(&self) -> bool {
        let [before, after] = self.sides.map(|side| side.missed_blocks().len());
        if before + after == 0 {
            return false;
        }
        let changes = self.changes(self.own_functions());
        misses_all(&changes) || after > before && changes[1].has_missed_live_code()
    }

    /// The callees that changed, and whose changes the runs reached.
    pub fn covered_callees(&self) -> Vec<&'a str> {
        let [earlier, later] = self.sides.map(|Visited { station, .. }| {
            let state = &*station.state;
            let callees = state.closure(station.function).into_iter().skip(1);
            callees.filter(|&member| member < state.function_count).map(|member| &state.members[member])
        });
        let earlier: FxHashMap<_, _> = earlier.map(|member| (&*member.name, member)).collect();
        let mut covered = Vec::new();
        for is in later {
            let Some(was) = earlier.get(&*is.name).filter(|was| was.own != is.own) else { continue };
            let is_called = |side: usize, function: Op| {
                let Visited { station, entered } = self.sides[side];
                entered.contains(&station.state.ir.body(function))
            };
            if (is_called(0, was.op) || is_called(1, is.op)) && !misses_all(&self.changes([was.op, is.op])) {
                covered.push(&*is.name);
            }
        }
        covered
    }
}

fn misses_all(changes: &[Changes; 2]) -> bool {
    !changes.iter().any(|side| side.is_any_reached) && changes.iter().any(Changes::has_missed_live_code)
}
