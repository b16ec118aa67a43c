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
pub struct IncrementalVerifier {
    by_op: FxHashMap<Op, Vec<Finding>>,
    /// The code of each problem at a source position. A problem is not new if it only moved to a clone of its op.
    by_span: FxHashMap<Span, Vec<&'static str>>,
}

/// What verifying again found, yet to be accepted.
pub struct Review {
    /// The ops that had or have a problem.
    updates: Vec<Update>,
    /// The problems that were not there before.
    introduced: Vec<Finding>,
}

struct Update {
    op: Op,
    /// The problems that the op has now.
    found: Vec<Finding>,
}

impl Review {
    pub fn is_broken(&self) -> bool {
        !self.introduced.is_empty()
    }

    /// The defect behind the new problems, if it lies in the verifier rather than in the rule.
    pub fn culprit(&self) -> Option<&'static Defect> {
        let is_nonlocal = self.is_broken() && self.introduced.iter().all(|found| found.is_nonlocal);
        if is_nonlocal { Some(&NONLOCAL_VERIFIERS) } else { None }
    }
}

fn span_of(found: &Finding) -> Span {
    found.problem.span.unwrap_or_default()
}

impl IncrementalVerifier {
    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.by_op.values().flatten()
    }

    /// The ops whose problems may differ from what they were at a mark, erased ones included.
    pub fn affected_by(ir: &Ir, mark: usize) -> Vec<Op> {
        Affected::since(ir, mark, None).into_ops()
    }

    pub fn review(&self, ir: &Ir, verifier: &mut Verifier, mark: usize) -> Review {
        let mut affected = Affected::since(ir, mark, Some(&mut verifier.dominance));
        if affected.has_cfg_changes() {
            // With fewer paths, a definition may come to dominate a use anywhere in the region.
            affected.ops.extend(self.by_op.keys());
        }
        self.review_ops(ir, verifier, &affected.into_ops())
    }

    pub fn review_ops(&self, ir: &Ir, verifier: &mut Verifier, ops: &[Op]) -> Review {
        self.review_by(ir, ops, &mut |op| verifier.problems_of(ir, op))
    }

    pub fn review_by(&self, ir: &Ir, ops: &[Op], check: &mut dyn FnMut(Op) -> Vec<Finding>) -> Review {
        let mut review = Review { updates: Vec::new(), introduced: Vec::new() };
        for &op in ops {
            let found = if ir.is_live(op) { check(op) } else { Vec::new() };
            for one in &found {
                let is_known = self.by_span.get(&span_of(one)).is_some_and(|codes| codes.contains(&one.problem.code));
                let is_same =
                    |other: &Finding| span_of(other) == span_of(one) && other.problem.code == one.problem.code;
                if !is_known && !review.introduced.iter().any(is_same) {
                    review.introduced.push(one.clone());
                }
            }
            if !found.is_empty() || self.by_op.contains_key(&op) {
                review.updates.push(Update { op, found });
            }
        }
        review
    }

    /// Gives the new problems, and the positions that have none left.
    pub fn accept(&mut self, mut review: Review) -> (Vec<Finding>, Vec<Span>) {
        let mut cleared = Vec::new();
        for Update { op, found } in review.updates {
            for new in &found {
                self.by_span.entry(span_of(new)).or_default().push(new.problem.code);
            }
            let old = if found.is_empty() { self.by_op.remove(&op) } else { self.by_op.insert(op, found) };
            for old in old.unwrap_or_default() {
                let codes = self.by_span.entry(span_of(&old)).or_default();
                if let Some(index) = codes.iter().position(|&code| code == old.problem.code) {
                    codes.swap_remove(index);
                }
                cleared.push(span_of(&old));
            }
        }
        cleared.retain(|span| self.by_span.get(span).is_none_or(Vec::is_empty));
        order::sort_by_key(&mut review.introduced, span_of);
        (review.introduced, cleared)
    }
}
