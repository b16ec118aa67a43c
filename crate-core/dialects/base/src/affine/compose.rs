//! Pulling the ops that compute a map's operands into the map.

use crease_engine::ir::affine::{AffineExpr, AffineKind, AffineOp, AffineVar};
use crease_engine::limits::SUBSTITUTIONS;
use rustc_hash::FxHashMap;

use super::application::{Application, Inputs};
use super::{APPLY, DELINEARIZE_INDEX, basis, defects};
use crate::prelude::*;

impl Application {
    /// Substitutes every `affine.apply` among the operands, at any depth, and simplifies the result.
    pub fn compose(&mut self, rw: &mut Rewriter) -> Match {
        for substitutions in 0.. {
            self.check_constants(rw)?;
            let Some(next) = self.bindings().find_map(|(var, value)| self.substituted(rw, var, value)) else { break };
            ensure!(substitutions < SUBSTITUTIONS, rw.past_limit(Limit::Substitutions));
            ensure!(!next.map.is_too_large(), rw.past_limit(Limit::AffineSize));
            *self = next;
            self.misread_sums(rw);
        }
        self.canonicalize(rw);
        let simplified = self.map.simplify(&mut |defect| rw.avoids(defects::of_affine(defect)));
        if simplified.is_cut_short {
            rw.past_limit(Limit::AffineSize);
        }
        self.map = simplified.map;
        Ok(())
    }

    pub fn has_applied_operand(&self, ir: &Ir) -> bool {
        self.operands.iter().any(|&value| ir.made_by(value, &APPLY).is_some())
    }

    fn substituted(&self, ir: &Ir, var: AffineVar, value: Value) -> Option<Application> {
        let producer = ir.defining_op(value).filter(|_| !self.map.results.is_empty())?;
        let mut inputs = Inputs::default();
        if ir.is(producer, &APPLY) {
            let mut inner = Application::trailing(ir, producer).ok()?;
            inner.tidy_inputs(ir);
            inputs.absorb(self);
            let replacement = inputs.absorb(&inner).pop()?;
            return Some(without(inputs.apply(self.map.replace(&var.into(), &replacement).results), &[var]));
        }
        let is_last = ir.results(producer).last() == Some(&value);
        (ir.is(producer, &DELINEARIZE_INDEX) && is_last).then(|| self.relinearized(ir, producer)).flatten()
    }

    /// Replaces each sum that puts the results of a `delinearize_index` together again by that op's input.
    fn relinearized(&self, ir: &Ir, delinearize: Op) -> Option<Application> {
        let sizes = basis::static_sizes(ir, delinearize)?;
        let var_of = |&result: &Value| Some(self.bindings().filter(|binding| binding.1 == result).last()?.0);
        let parts: Vec<_> = ir.results(delinearize).iter().rev().map(var_of).collect::<Option<_>>()?;
        let mut terms = Vec::new();
        let mut stride = 1i64;
        for (&part, size) in parts.iter().zip(sizes.chain([1])) {
            terms.push(AffineExpr::from(part) * stride);
            stride = stride.wrapping_mul(size);
        }
        let mut inputs = Inputs::default();
        inputs.absorb(self);
        let whole = inputs.like(*parts.iter().max()?, ir.operand(delinearize, 0));
        let mut shortened = FxHashMap::default();
        self.map.results.iter().for_each(|result| shorten_sums(result, &terms, &whole, &mut shortened));
        if shortened.is_empty() {
            return None;
        }
        let map = self.map.map_results(&mut |result| result.replace_with(&mut |expr| shortened.get(expr).cloned()));
        let is_used = |var| map.results.iter().any(|result| result.any(&mut |expr| expr.as_var() == Some(var)));
        let dead: Vec<_> = parts.into_iter().filter(|&part| !is_used(part)).collect();
        Some(without(inputs.apply(map.results), &dead))
    }
}

fn without(mut application: Application, dead: &[AffineVar]) -> Application {
    application.rebind(&mut |inputs, var, value| if dead.contains(&var) { 0.into() } else { inputs.like(var, value) });
    application
}

/// Finds the sums that hold all of `terms`, and notes each with `whole` in their place.
fn shorten_sums(
    expr: &AffineExpr,
    terms: &[AffineExpr],
    whole: &AffineExpr,
    found: &mut FxHashMap<AffineExpr, AffineExpr>,
) {
    let AffineKind::Binary(op, lhs, rhs) = expr.kind() else { return };
    if *op != AffineOp::Add {
        return [lhs, rhs].into_iter().for_each(|side| shorten_sums(side, terms, whole, found));
    }
    let mut missing = terms.to_vec();
    let mut kept = Vec::new();
    for sum in std::iter::successors(Some(expr), |sum| Some(sum.as_binary(AffineOp::Add)?.0)) {
        let term = sum.as_binary(AffineOp::Add).map_or(sum, |sides| sides.1);
        if missing.contains(term) {
            missing.retain(|other| other != term);
        } else {
            kept.push(term);
            shorten_sums(term, terms, whole, found);
        }
    }
    if missing.is_empty() {
        found.insert(expr.clone(), kept.into_iter().rev().fold(whole.clone(), |sum, term| sum + term));
    }
}
