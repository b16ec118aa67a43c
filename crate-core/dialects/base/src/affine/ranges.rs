//! Simplifying a map with what the loops around it say of its operands.

use crease_engine::ir::affine::{AffineExpr, AffineKind, AffineOp, gcd};

use super::application::Application;
use super::defects;
use super::for_loop::{LOWER, UPPER};
use super::scope::loop_of;
use crate::prelude::*;

type Bound = Option<i64>;

/// What is constant in the header of an `affine.for`.
#[derive(Clone, Copy, Default)]
pub struct Range {
    pub start: Bound,
    pub end: Bound,
    pub step: i64,
    /// Divides every value of the index.
    divisor: i64,
}

impl Range {
    pub fn of_loop(ir: &Ir, op: Op) -> Range {
        let lower = LOWER.map(ir, op);
        let step = ir.int_attr(op, "step").unwrap_or(1);
        let divisor = gcd(lower.largest_known_divisor(), step.unsigned_abs()) as i64;
        Range { start: lower.single_constant(), end: UPPER.map(ir, op).single_constant(), step, divisor }
    }

    fn last(self) -> Bound {
        let last = self.end?.wrapping_sub(1);
        let overshoot = self.start.and_then(|start| last.wrapping_sub(start).checked_rem(self.step));
        Some(last.wrapping_sub(overshoot.unwrap_or(0)))
    }
}

/// The range of each operand that is the index of a loop.
struct Ranges {
    dims: u32,
    symbols: u32,
    operands: Vec<Option<Range>>,
}

impl Ranges {
    fn of(ir: &Ir, application: &Application) -> Ranges {
        let operands = application.operands.iter().map(|&value| Some(Range::of_loop(ir, loop_of(ir, value)?)));
        Ranges { dims: application.map.dims, symbols: application.map.symbols, operands: operands.collect() }
    }

    fn of_dim(&self, expr: &AffineExpr) -> Option<Range> {
        *self.operands.get(expr.as_dim()? as usize)?
    }

    fn bounds(&self, rw: &mut Rewriter, expr: &AffineExpr) -> (Bound, Bound) {
        let is_stuck = |range: &Range| range.step == 0 && range.start.and(range.end).is_some();
        if self.operands.iter().flatten().any(is_stuck) {
            rw.crash(&defects::ZERO_STEP, "it divides the length of a loop by its step, which is 0");
        }
        let ends = |range: &Option<Range>| range.map_or((None, None), |range| (range.start, range.last()));
        let (lower, upper): (Vec<_>, Vec<_>) = self.operands.iter().map(ends).unzip();
        expr.bounds(self.dims, self.symbols, &lower, &upper, &mut |defect| rw.avoids(defects::of_affine(defect)))
    }

    fn divisor(&self, expr: &AffineExpr) -> i64 {
        self.of_dim(expr).map_or(expr.largest_known_divisor(), |range| range.divisor)
    }

    /// Whether `0 <= expr < limit`.
    fn is_below(&self, expr: &AffineExpr, limit: i64) -> bool {
        match (expr.as_constant(), self.of_dim(expr)) {
            (Some(value), _) => (0..limit).contains(&value),
            (_, Some(Range { start: Some(0..), end: Some(end), .. })) => end <= limit,
            _ => false,
        }
    }

    fn simplify(&self, rw: &mut Rewriter, expr: &AffineExpr) -> AffineExpr {
        let AffineKind::Binary(op, lhs, rhs) = expr.kind() else { return expr.clone() };
        let expr = AffineExpr::binary(*op, &self.simplify(rw, lhs), &self.simplify(rw, rhs));
        let simpler = match expr.kind() {
            AffineKind::Binary(op @ (AffineOp::FloorDiv | AffineOp::CeilDiv | AffineOp::Mod), lhs, rhs) => {
                rhs.as_constant().filter(|&by| by > 0).and_then(|by| self.simplify_division(rw, *op, lhs, by))
            }
            _ => None,
        };
        simpler.unwrap_or(expr)
    }

    fn simplify_division(&self, rw: &mut Rewriter, op: AffineOp, lhs: &AffineExpr, by: i64) -> Option<AffineExpr> {
        if let (Some(low), Some(high)) = self.bounds(rw, lhs) {
            if op != AffineOp::Mod && op.evaluate(low, by) == op.evaluate(high, by) {
                return op.evaluate(low, by).map(AffineExpr::constant);
            }
            if op == AffineOp::Mod && (0..by).contains(&low) && high < by {
                return Some(lhs.clone());
            }
        }
        let orders = lhs.as_binary(AffineOp::Add).into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        let split = orders.into_iter().find(|(multiple, rest)| self.is_below(rest, self.divisor(multiple)));
        match (op, split) {
            (AffineOp::FloorDiv, Some((multiple, _))) => {
                (by.checked_rem(self.divisor(multiple))? == 0).then(|| multiple.floor_div(by))
            }
            (AffineOp::Mod, Some((multiple, rest))) => (self.divisor(multiple) % by == 0).then(|| rest.modulo(by)),
            (AffineOp::FloorDiv, None) => self.is_below(lhs, by).then(|| 0.into()),
            (AffineOp::Mod, None) => (self.divisor(lhs) % by == 0).then(|| 0.into()),
            _ => None,
        }
    }
}

impl Application {
    /// Drops the divisions and remainders that the ranges of loop indices decide.
    pub fn simplify_in_ranges(&mut self, rw: &mut Rewriter) {
        let ranges = Ranges::of(rw, self);
        self.map = self.map.map_results(&mut |result| ranges.simplify(rw, result));
        self.misread_sums(rw);
    }

    /// Drops the results that can never be the greatest, or the least.
    pub fn drop_outdone_results(&mut self, rw: &mut Rewriter, takes_greatest: bool) {
        if self.operands.is_empty() {
            return;
        }
        let ranges = Ranges::of(rw, self);
        let bounds: Vec<_> = self.map.results.iter().map(|result| ranges.bounds(rw, result)).collect();
        let fixed = |index: usize| bounds[index].0.filter(|&low| Some(low) == bounds[index].1);
        let outdoes = |other: usize, index: usize| {
            let (loser, winner) = if takes_greatest { (index, other) } else { (other, index) };
            let Some((high, low)) = bounds[loser].1.zip(bounds[winner].0) else { return false };
            high < low || (high == low && (other < index || fixed(index).zip(fixed(other)).is_none()))
        };
        let is_needed = |&index: &usize| !(0..bounds.len()).any(|other| other != index && outdoes(other, index));
        let result = |index: usize| fixed(index).map_or_else(|| self.map.results[index].clone(), AffineExpr::constant);
        self.map.results = (0..bounds.len()).filter(is_needed).map(result).collect();
    }
}
