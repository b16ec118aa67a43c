//! Asking the solver about the ops that are not matched.
//!
//! A claim is about a run of the earlier function that has no fault. The added ops of the later function are computed
//! beside it, on its values.

use rustc_hash::FxHashSet;

use super::version::{Memory, Version};
use super::{FAILURES_PER_SUCCESS, Pair, Prover, query};
use crate::ir::{Op, Value};
use crate::order;
use crate::prove::solve::solve;
use crate::prove::{Answer, Side, Term, World};

/// Through how many matched ops in a row the definitions of values are followed, in each try.
const DEPTHS: [usize; 5] = [0, 1, 2, 4, 12];

/// How many ops a matched op may hold for its definition to be followed.
const OPENED_OPS: usize = 64;

/// A value of the earlier function that is this or poison.
#[derive(Clone, Copy)]
pub struct Condition {
    pub value: Value,
    pub holds: bool,
}

#[derive(Default)]
pub struct Claim {
    /// Each is refined.
    pub values: Vec<Pair<Value>>,
    /// They are equal.
    pub memory: Option<Pair<Memory>>,
    /// This op of the later function does not fault.
    pub faultless: Option<Op>,
    /// Ops of the earlier function that have run, and so may be assumed not to fault.
    pub witnesses: Vec<Op>,
}

/// An op or a value of one of the functions.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sided<T> {
    pub side: Side,
    pub item: T,
}

/// The ops that get terms.
pub struct Cone {
    /// Each comes after those that it depends on.
    pub ops: Vec<Sided<Op>>,
    /// A greater depth would take in more.
    is_cut_short: bool,
}

impl<'a> Prover<'a> {
    pub(super) fn version(&self, side: Side) -> &Version<'a> {
        if side == Side::Earlier { &self.old } else { &self.new }
    }

    /// The value that has the terms of this one.
    pub(super) fn source(&self, side: Side, value: Value) -> Sided<Value> {
        match if side == Side::Later { self.counterpart(value) } else { None } {
            Some(counterpart) => Sided { side: Side::Earlier, item: counterpart },
            None => Sided { side, item: self.version(side).resolve(value) },
        }
    }

    fn definition(&self, side: Side, value: Value) -> Option<Sided<Op>> {
        let Sided { side, item } = self.source(side, value);
        Some(Sided { side, item: self.version(side).ir.defining_op(item)? })
    }

    /// The op that leaves the memory, unless it is matched.
    fn writer(&self, memory: Memory) -> Option<Sided<Op>> {
        match memory {
            Memory::AfterOld(op) if !self.old.is_matched(op) => Some(Sided { side: Side::Earlier, item: op }),
            Memory::AfterNew(op) => Some(Sided { side: Side::Later, item: op }),
            _ => None,
        }
    }

    fn cone(&self, claim: &Claim, depth: usize) -> Cone {
        let old_values = claim.values.iter().map(|pair| pair.old).chain(self.conditions.iter().map(|it| it.value));
        let mut pending: Vec<_> = old_values.filter_map(|value| self.definition(Side::Earlier, value)).collect();
        pending.extend(claim.values.iter().filter_map(|pair| self.definition(Side::Later, pair.new)));
        pending.extend(claim.memory.iter().flat_map(|pair| [pair.old, pair.new]).filter_map(|it| self.writer(it)));
        pending.extend(claim.faultless.map(|item| Sided { side: Side::Later, item }));
        pending.extend(claim.witnesses.iter().map(|&item| Sided { side: Side::Earlier, item }));
        let mut ops = Vec::new();
        let mut seen = FxHashSet::default();
        let mut opened: FxHashSet<Op> = claim.witnesses.iter().copied().collect();
        let mut is_cut_short = false;
        for _ in 0..=depth {
            // The matched ops that this round comes to, which the next one opens.
            let mut frontier = Vec::new();
            while let Some(op) = pending.pop() {
                let version = self.version(op.side);
                let Some(place) = version.places.get(&op.item) else { continue };
                if place.is_matched && !opened.contains(&op.item) {
                    if !place.writes && version.ir.pre_order(op.item).len() <= OPENED_OPS {
                        frontier.push(op);
                    }
                } else if seen.insert(op) {
                    ops.push(op);
                    pending.extend(version.inputs(op.item).into_iter().filter_map(|it| self.definition(op.side, it)));
                    pending.extend(self.writer(place.memory));
                }
            }
            is_cut_short = !frontier.is_empty();
            opened.extend(frontier.iter().map(|op| op.item));
            pending = frontier;
        }
        order::sort_by_key(&mut ops, |op| (op.side == Side::Later, self.version(op.side).places[&op.item].rank));
        Cone { ops, is_cut_short }
    }

    /// The condition under which the claim is false, with a world for its terms.
    fn denial(&mut self, claim: &Claim, cone: &Cone) -> Option<(World, Term)> {
        let world = World::within(self.budget);
        let denial = query::denial(self, &world, claim, cone);
        world.charge(self.budget);
        self.work += cone.ops.len() + world.terms.count() / 4;
        Some((world, denial.ok()?))
    }

    /// Whether the claim holds by the simplification of its terms alone.
    pub(super) fn is_plain(&mut self, claim: &Claim) -> bool {
        let cone = self.cone(claim, 0);
        self.denial(claim, &cone).is_some_and(|(world, denial)| world.terms.is_false(denial))
    }

    pub(super) fn proves(&mut self, claim: &Claim) -> bool {
        if self.has_given_up() {
            return false;
        }
        for depth in DEPTHS {
            let cone = self.cone(claim, depth);
            let Some((world, denial)) = self.denial(claim, &cone) else { break };
            // The claim may come of a bad guess, which must not take the whole budget.
            let held_back = self.budget.conflicts / 2;
            self.budget.conflicts -= held_back;
            let answer = solve(&world.terms, denial, self.budget);
            self.budget.conflicts += held_back;
            match answer {
                Answer::Never => {
                    self.failures_left += FAILURES_PER_SUCCESS;
                    return true;
                }
                Answer::Holds(_) if cone.is_cut_short => {}
                _ => break,
            }
        }
        self.failures_left -= 1;
        false
    }
}
