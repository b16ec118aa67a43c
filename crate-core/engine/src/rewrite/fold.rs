//! Folding one op: its own fold, then those that its traits bring.

use smallvec::SmallVec;

use super::{Limit, Rewriter, limit};
use crate::define::{Arity, Folded, Match, OpDef, Traits};
use crate::ir::{Attr, Draft, Ir, Mixed, Op, Type, Value, Values};
use crate::limits::IN_PLACE_FOLDS;
use crate::{order, registry};

const FOLDING_TRAITS: Traits =
    Traits::COMMUTATIVE.union(Traits::IDEMPOTENT).union(Traits::INVOLUTION).union(Traits::CAST);

pub(super) fn can_fold(def: &OpDef) -> bool {
    def.constant.is_none() && (def.fold.is_some() || def.traits.intersects(FOLDING_TRAITS))
}

/// An op that always has one result says that it changed in place by folding to that result.
fn means_in_place(ir: &Ir, op: Op, results: &[Mixed]) -> bool {
    *results == [Mixed::Value(ir.result(op))] && ir.def(op).results.iter().all(|slot| slot.arity == Arity::One)
}

impl Rewriter {
    /// Asks an op what it folds to, as `Operation::fold` does. It may change in place, which the driver is not told.
    pub fn try_fold(&mut self, op: Op) -> Option<Folded> {
        let def = self.def(op);
        if !can_fold(def) || self.is_unchecked(op) {
            return None;
        }
        self.silently(|rw| {
            let mark = rw.mark();
            match def.fold.and_then(|fold| (fold.apply)(rw, op)) {
                Some(Folded::To(results)) if !means_in_place(rw, op, &results) => Some(Folded::To(results)),
                Some(Folded::Unreported) => Some(Folded::Unreported),
                // MLIR goes on to the traits' folds after a fold in place, too.
                Some(_) => rw.fold_by_traits(op).or(Some(Folded::InPlace)),
                None => {
                    rw.ir.roll_back(mark);
                    if def.fold.is_some()
                        && let Some(limit) = limit::of_elementwise_fold(rw, op)
                    {
                        rw.past_limit(limit);
                    }
                    rw.fold_by_traits(op)
                }
            }
        })
    }

    fn fold_by_traits(&mut self, op: Op) -> Option<Folded> {
        if !self.def(op).traits.intersects(FOLDING_TRAITS) {
            return None;
        }
        let operands = self.operands(op);
        let first = *operands.first()?;
        // Constants go to the right, and the operands keep their order otherwise.
        if self.has(op, Traits::COMMUTATIVE) && !operands.is_sorted_by_key(|&value| self.constant(value).is_some()) {
            let mut sorted = operands.clone();
            order::sort_by_key(&mut sorted, |&value| self.constant(value).is_some());
            self.set_operands(op, &sorted);
            return Some(Folded::InPlace);
        }
        let inner = || self.made_by(first, self.def(op));
        let repeats = || if operands.len() == 1 { inner().is_some() } else { first == operands[1] };
        if self.has(op, Traits::IDEMPOTENT) && repeats() {
            return Some(first.into());
        }
        if self.has(op, Traits::INVOLUTION)
            && let Some(inner) = inner()
        {
            return Some(self.operand(inner, 0).into());
        }
        if self.has(op, Traits::CAST) && self.operand_types(op) == self.result_types(op) {
            return Some(Folded::all(operands));
        }
        None
    }

    /// The constant op that `op`'s dialect makes of an attribute.
    pub fn constant_draft(&self, op: Op, value: Attr, ty: Type) -> Option<Draft> {
        (registry::info(self.def(op))?.dialect.materialize)(value, ty)
    }

    /// Turns what an op folded to into values, inserting constants.
    fn materialize(&mut self, op: Op, results: &[Mixed]) -> Option<Values> {
        // All constants are drafted before any is inserted, so that a failure leaves nothing behind.
        let mut drafts = SmallVec::<[Draft; 1]>::new();
        for (index, result) in results.iter().enumerate().take(self.result_count(op)).rev() {
            if let Some(value) = result.attr() {
                drafts.push(self.constant_draft(op, value, self.ty(self.result_at(op, index)))?);
            }
        }
        let mut values = Values::new();
        for result in results {
            values.push(match result.value() {
                Some(value) => value,
                None => self.value(drafts.pop()?),
            });
        }
        Some(values)
    }

    /// Folds an op and replaces it, as the driver does.
    pub fn fold(&mut self, op: Op) -> Match {
        match self.try_fold(op).ok_or("none of the fold's cases matches")? {
            Folded::InPlace => self.notify_modified(op),
            Folded::Unreported => {}
            Folded::To(results) => {
                let values = self.materialize(op, &results).ok_or("its dialect has no constant op for the result")?;
                self.replace(op, &values);
            }
        }
        Ok(())
    }

    /// Inserts a new op unless it folds, and gives the values that stand for its results. As with MLIR's `createOrFold`,
    /// the driver hears of the op only if it stays.
    pub fn create_or_fold(&mut self, draft: Draft) -> Values {
        let op = self.silently(|rw| rw.create(draft));
        for round in 1..=IN_PLACE_FOLDS {
            match self.try_fold(op) {
                Some(Folded::InPlace) if round == IN_PLACE_FOLDS => _ = self.past_limit(Limit::InPlaceFolds),
                Some(Folded::InPlace) => {}
                Some(Folded::To(results)) => {
                    let Some(values) = self.materialize(op, &results) else { break };
                    self.silently(|rw| rw.erase(op));
                    return values;
                }
                Some(Folded::Unreported) | None => break,
            }
        }
        self.notify_modified(op);
        self.results(op)
    }

    /// [`Rewriter::create_or_fold`] for an op with one result.
    pub fn value_or_fold(&mut self, draft: Draft) -> Value {
        self.create_or_fold(draft).first().copied().unwrap_or(Value::MISSING)
    }

    /// Like [`Rewriter::value_or_fold`], but it folds once only and leaves a constant as an attribute.
    pub fn mixed_or_fold(&mut self, draft: Draft) -> Mixed {
        let op = self.silently(|rw| rw.create(draft));
        if let Some(Folded::To(results)) = self.try_fold(op)
            && let [result] = results[..]
        {
            self.silently(|rw| rw.erase(op));
            return result;
        }
        self.notify_modified(op);
        self.result(op).into()
    }
}
