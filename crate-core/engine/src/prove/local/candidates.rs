//! Guessing which op of the earlier function an op of the later stands for.

use std::cmp::Reverse;

use super::carried::Loop;
use super::ops::Stretch;
use super::{Pair, Prover};
use crate::ir::{Op, Value};
use crate::order;
use crate::prove::symbolic::may_write;

/// How many ops after the last match are looked at, and how many users of each operand.
const WINDOW: usize = 64;

/// How many of the best guesses are tried.
const TRIES: usize = 2;

/// The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    /// Among the operands and the memory.
    differences: usize,
    /// The ops that follow a step's changes are as far from the end as they were.
    is_in_step: Reverse<bool>,
    is_passed: bool,
    position: usize,
}

impl Prover<'_> {
    /// Whether the op at this position of the later function could be matched.
    pub(super) fn find_match(&mut self, stretch: &mut Stretch, position: usize) -> bool {
        let new = stretch.ops.new[position];
        let next = stretch.cursor;
        let is_next_same = self.differences(stretch, next, new) == Some(0);
        if is_next_same && self.try_match(stretch, Pair { old: stretch.ops.old[next], new }) {
            return true;
        }
        let in_step = (stretch.ops.old.len() + position).checked_sub(stretch.ops.new.len());
        let mut positions: Vec<_> = (next..stretch.ops.old.len()).take(WINDOW).chain(in_step).collect();
        for operand in self.new.ir.operands(new).into_iter().filter_map(|operand| self.counterpart(operand)) {
            positions.extend(self.old.ir.users(operand).take(WINDOW).filter_map(|op| self.position_in(stretch, op)));
        }
        self.work += positions.len() / 8;
        let mut candidates = Vec::new();
        for position in positions.into_iter().filter(|&position| !is_next_same || position != next) {
            let Some(differences) = self.differences(stretch, position, new) else { continue };
            let is_in_step = Reverse(Some(position) == in_step);
            candidates.push(Candidate { differences, is_in_step, is_passed: position < next, position });
        }
        order::sort(&mut candidates);
        candidates.dedup();
        candidates.truncate(TRIES);
        candidates.iter().any(|it| self.try_match(stretch, Pair { old: stretch.ops.old[it.position], new }))
    }

    /// `None` if the op at that position is not worth trying.
    fn differences(&mut self, stretch: &Stretch, position: usize, new: Op) -> Option<usize> {
        let is_open = position >= stretch.floor && position + 1 < stretch.ops.old.len();
        let ops = Pair { old: *stretch.ops.old.get(position)?, new };
        if !is_open || self.old.is_matched(ops.old) {
            return None;
        }
        if !self.stand_alike(ops) {
            let is_other_loop =
                self.new.ir.has_regions(new) && self.pass_values_alike(ops) && Loop::of(self.new.ir, new).is_some();
            return is_other_loop.then_some(1);
        }
        let mut differences = usize::from(self.old.places[&ops.old].memory != stretch.memory);
        for index in 0..self.new.ir.operand_count(new) {
            let values = Pair { old: self.old.ir.operand(ops.old, index), new: self.new.ir.operand(new, index) };
            if self.is_same(values) {
                continue;
            }
            // A simple op may as well stay unmatched, since the claims about its users take it in.
            if self.are_both_unchanged(values) && !self.new.ir.has_regions(new) && !may_write(self.new.ir, new) {
                return None;
            }
            differences += 1;
        }
        Some(differences)
    }

    /// Whether each is a literal or a value that both functions have, so that they are unlikely to be equal.
    fn are_both_unchanged(&mut self, values: Pair<Value>) -> bool {
        let old = self.old.ir.defining_op(values.old);
        old.is_none_or(|op| self.old.is_matched(op) || self.old.is_literal(op))
            && (self.counterpart(values.new).is_some() || self.new.literal(values.new).is_some())
    }
}
