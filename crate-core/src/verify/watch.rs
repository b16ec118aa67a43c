//! Incremental verification: only the ops that a step affects are verified again.

use rustc_hash::FxHashMap;

use super::affected::Affected;
use super::{Finding, Verifier};
use crate::defects::NONLOCAL_VERIFIERS;
use crate::define::Defect;
use crate::ir::{Ir, Op};
use crate::order;
use crate::problem::Span;

/// The problems of the present state.
#[derive(Default)]
pub struct Watch {
    by_op: FxHashMap<Op, Vec<Finding>>,
    /// The code of each problem at a source position.
    by_place: FxHashMap<Span, Vec<&'static str>>,
}

/// What verifying again found, yet to be accepted.
pub struct Review {
    /// The ops that had or have a problem, with what they have now.
    updates: Vec<(Op, Vec<Finding>)>,
    brought: Vec<Finding>,
}

impl Review {
    pub fn is_broken(&self) -> bool {
        !self.brought.is_empty()
    }

    /// The defect behind the new problems, if it lies in the verifier rather than in the rule.
    pub fn culprit(&self) -> Option<&'static Defect> {
        (self.is_broken() && self.brought.iter().all(|found| found.is_nonlocal)).then_some(&NONLOCAL_VERIFIERS)
    }
}

fn place(found: &Finding) -> Span {
    found.problem.span.unwrap_or_default()
}

impl Watch {
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.by_op.values().flatten()
    }

    /// The ops whose problems may differ from what they were at a mark, erased ones included.
    pub fn affected_by(ir: &Ir, mark: usize) -> Vec<Op> {
        Affected::since(ir, mark, None).into_ops()
    }

    pub fn review(&self, ir: &Ir, verifier: &mut Verifier, mark: usize) -> Review {
        let mut affected = Affected::since(ir, mark, Some(&mut verifier.dominance));
        if affected.has_rewired() {
            // Fewer paths may mend what is far away.
            affected.ops.extend(self.by_op.keys());
        }
        self.review_ops(ir, verifier, &affected.into_ops())
    }

    pub fn review_ops(&self, ir: &Ir, verifier: &mut Verifier, ops: &[Op]) -> Review {
        self.review_by(ir, ops, &mut |op| verifier.problems_of(ir, op))
    }

    pub fn review_by(&self, ir: &Ir, ops: &[Op], check: &mut dyn FnMut(Op) -> Vec<Finding>) -> Review {
        let mut review = Review { updates: Vec::new(), brought: Vec::new() };
        for &op in ops {
            let found = if ir.is_live(op) { check(op) } else { Vec::new() };
            for one in &found {
                let is_known = self.by_place.get(&place(one)).is_some_and(|codes| codes.contains(&one.problem.code));
                let is_same = |other: &Finding| (place(other), other.problem.code) == (place(one), one.problem.code);
                if !is_known && !review.brought.iter().any(is_same) {
                    review.brought.push(one.clone());
                }
            }
            if !found.is_empty() || self.by_op.contains_key(&op) {
                review.updates.push((op, found));
            }
        }
        review
    }

    /// Gives the new problems, and the positions that have none left.
    pub fn accept(&mut self, mut review: Review) -> (Vec<Finding>, Vec<Span>) {
        let mut cleared = Vec::new();
        for (op, found) in review.updates {
            found.iter().for_each(|new| self.by_place.entry(place(new)).or_default().push(new.problem.code));
            let old = if found.is_empty() { self.by_op.remove(&op) } else { self.by_op.insert(op, found) };
            for old in old.unwrap_or_default() {
                let codes = self.by_place.entry(place(&old)).or_default();
                codes.iter().position(|&code| code == old.problem.code).map(|index| codes.swap_remove(index));
                cleared.push(place(&old));
            }
        }
        cleared.retain(|span| self.by_place.get(span).is_none_or(Vec::is_empty));
        order::sort_by_key(&mut review.brought, place);
        (review.brought, cleared)
    }
}
