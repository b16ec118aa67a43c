//! Whole-expression simplification: cancel symbolic divisors, flatten, and rebuild in MLIR's order of terms.

use super::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use super::AffineVar::{Dim, Symbol};
use super::flatten::{nonzero, sum};
use super::{AffineExpr, AffineKind, AffineMap, AffineOp, Avoids, FlatExpr, Slip};
use crate::order;

/// How many nodes may be simplified again to prove that remainders cancel. Nested proofs take exponential time.
const PROOF_BUDGET: u32 = 2 * AffineExpr::MAX_SIZE;

impl AffineExpr {
    /// MLIR's `simplifyAffineExpr`. A step whose result would be too large is left out.
    pub fn simplify(&self, dims: u32, symbols: u32) -> Self {
        Simplifier { dims, symbols, budget: PROOF_BUDGET, is_cut_short: false, avoids: &mut |_| false }.simplify(self)
    }

    /// Whether MLIR cannot flatten it, as it divides by a constant below one.
    fn has_bad_divisor(&self) -> bool {
        self.any(&mut |expr| match expr.kind() {
            AffineKind::Binary(Mod | FloorDiv | CeilDiv, _, divisor) => matches!(divisor.as_constant(), Some(..=0)),
            _ => false,
        })
    }
}

pub struct Simplified {
    pub map: AffineMap,
    /// Whether a step that MLIR takes was left out for its size.
    pub is_cut_short: bool,
}

impl AffineMap {
    /// MLIR's `simplifyAffineMap`.
    pub fn simplify(&self, avoids: Avoids) -> Simplified {
        let dims = self.dims;
        let symbols = self.symbols;
        let mut simplifier = Simplifier { dims, symbols, budget: 0, is_cut_short: false, avoids };
        let map = self.map_results(&mut |result| {
            simplifier.budget = PROOF_BUDGET;
            simplifier.simplify(result)
        });
        Simplified { map, is_cut_short: simplifier.is_cut_short }
    }
}

struct Simplifier<'a> {
    dims: u32,
    symbols: u32,
    budget: u32,
    is_cut_short: bool,
    avoids: Avoids<'a>,
}

impl Simplifier<'_> {
    fn simplify(&mut self, expr: &AffineExpr) -> AffineExpr {
        let cancelled = (!expr.is_pure_affine()).then(|| self.cancel_divisors(expr).misread(self.avoids));
        self.is_cut_short |= cancelled.as_ref().is_some_and(AffineExpr::is_too_large);
        let expr = cancelled.filter(|cancelled| !cancelled.is_too_large()).unwrap_or_else(|| expr.clone());
        let reordered = self.reorder(&expr);
        self.is_cut_short |= reordered.is_none() && !expr.has_bad_divisor();
        reordered.unwrap_or(expr)
    }

    fn reorder(&mut self, expr: &AffineExpr) -> Option<AffineExpr> {
        let flat = expr.flatten(self.dims, self.symbols)?;
        let plain = flat.to_expr()?;
        if expr.is_pure_affine() || plain == *expr { Some(plain) } else { semi_affine_sum(&flat, self.avoids) }
    }

    fn cancel_divisors(&mut self, expr: &AffineExpr) -> AffineExpr {
        let AffineKind::Binary(op, original, rhs) = expr.kind() else { return expr.clone() };
        let lhs = self.cancel_divisors(original);
        let rhs = self.cancel_divisors(rhs);
        let cancelled = match op {
            Add | Mul => None,
            _ if self.subtracts_own_remainder(&lhs, &rhs) && (*op == Mod || !(self.avoids)(Slip::ExactQuotient)) => {
                Some(0.into())
            }
            _ => rhs
                .as_symbol()
                .filter(|&symbol| has_factor(original, symbol, *op, false))
                .and_then(|symbol| if *op == Mod { Some(0.into()) } else { remove_factor(&lhs, symbol, *op) }),
        };
        cancelled.unwrap_or_else(|| AffineExpr::binary(*op, &lhs, &rhs))
    }

    /// Whether `expr` is some arrangement of `x - x mod modulus`.
    fn subtracts_own_remainder(&mut self, expr: &AffineExpr, modulus: &AffineExpr) -> bool {
        let mut terms = Vec::new();
        collect_summands(expr, &mut terms);
        terms.iter().enumerate().any(|(index, term)| {
            let Some((remainder, -1)) = term.as_binary_with_constant(Mul) else { return false };
            let Some((dividend, _)) = remainder.as_binary(Mod).filter(|(_, inner)| *inner == modulus) else {
                return false;
            };
            let Some(budget) = self.budget.checked_sub(expr.size()) else {
                self.is_cut_short = true;
                return false;
            };
            self.budget = budget;
            let others = terms[..index].iter().chain(&terms[index + 1..]);
            sum(&mut others.map(|&term| (term.clone(), 1)), 0)
                .is_some_and(|others| self.simplify(&(others - dividend)).as_constant() == Some(0))
        })
    }
}

fn collect_summands<'a>(expr: &'a AffineExpr, terms: &mut Vec<&'a AffineExpr>) {
    match expr.as_binary(Add) {
        Some((lhs, rhs)) => {
            collect_summands(lhs, terms);
            collect_summands(rhs, terms);
        }
        None => terms.push(expr),
    }
}

/// Whether `symbol` cancels when `expr` is the left operand of `division`.
fn has_factor(expr: &AffineExpr, symbol: u32, division: AffineOp, in_product: bool) -> bool {
    let check = |operand, division, in_product| has_factor(operand, symbol, division, in_product);
    match expr.kind() {
        AffineKind::Binary(Add, lhs, rhs) => check(lhs, division, false) && check(rhs, division, false),
        AffineKind::Binary(Mod, lhs, rhs) => check(lhs, Mod, false) && check(rhs, Mod, false),
        AffineKind::Binary(Mul, lhs, rhs) => check(lhs, division, true) || check(rhs, division, true),
        // Two divisions that round the same way commute.
        AffineKind::Binary(op, lhs, _) => *op == division && !in_product && check(lhs, division, false),
        _ => expr.as_constant() == Some(0) || expr.as_symbol() == Some(symbol),
    }
}

fn remove_factor(expr: &AffineExpr, symbol: u32, division: AffineOp) -> Option<AffineExpr> {
    let remove = |operand, division| remove_factor(operand, symbol, division);
    Some(match expr.kind() {
        AffineKind::Constant(0) => expr.clone(),
        AffineKind::Constant(_) | AffineKind::Dim(_) => return None,
        AffineKind::Symbol(_) => 1.into(),
        AffineKind::Binary(Add, lhs, rhs) => remove(lhs, division)? + remove(rhs, division)?,
        AffineKind::Binary(Mod, lhs, rhs) => remove(lhs, Mod)?.modulo(remove(rhs, Mod)?),
        AffineKind::Binary(Mul, lhs, rhs) if has_factor(lhs, symbol, division, false) => remove(lhs, division)? * rhs,
        AffineKind::Binary(Mul, lhs, rhs) => lhs * remove(rhs, division)?,
        AffineKind::Binary(op @ (FloorDiv | CeilDiv), lhs, rhs) => AffineExpr::binary(*op, &remove(lhs, *op)?, rhs),
    })
}

/// Orders the terms that share the position of their first input.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Dim,
    /// Later locals come first.
    DimWithConstant(std::cmp::Reverse<usize>),
    DimWithInput(u32),
    Symbol,
    SymbolWithOperand(usize),
}

/// Where a local goes among the inputs, if its operands are leaves.
fn local_key(local: &AffineExpr, index: usize) -> Option<(u32, Rank)> {
    let AffineKind::Binary(_, lhs, rhs) = local.kind() else { return None };
    Some(match (lhs.as_var()?, rhs.kind()) {
        (_, AffineKind::Binary(..)) => return None,
        (Dim(position), AffineKind::Constant(_)) => (position, Rank::DimWithConstant(std::cmp::Reverse(index))),
        (Dim(position), AffineKind::Dim(other) | AffineKind::Symbol(other)) => (position, Rank::DimWithInput(*other)),
        (Symbol(position), _) => (position, Rank::SymbolWithOperand(index)),
    })
}

/// Sums inputs and simple locals by position, then the other locals, then the constant.
fn semi_affine_sum(flat: &FlatExpr, avoids: Avoids) -> Option<AffineExpr> {
    let dims = nonzero(&flat.dims).map(|(at, scale)| ((at, Rank::Dim), (AffineExpr::dim(at), scale)));
    let symbols = nonzero(&flat.symbols).map(|(at, scale)| ((at, Rank::Symbol), (AffineExpr::symbol(at), scale)));
    let mut keyed: Vec<_> = dims.chain(symbols).collect();
    let mut others = Vec::new();
    for (index, term) in flat.locals.iter().enumerate().filter(|(_, (_, scale))| *scale != 0) {
        match local_key(&term.0, index) {
            Some(key) => keyed.push((key, term.clone())),
            None => others.push(term.clone()),
        }
    }
    order::sort_by_key(&mut keyed, |(key, _)| *key);
    // MLIR looks each term up by its key, so `d0 * s0 + d0 mod s0` gets its first term twice.
    let repeats = keyed.windows(2).any(|pair| pair[0].0 == pair[1].0) && !avoids(Slip::RepeatedTerm);
    let runs = keyed.chunk_by(|(a, _), (b, _)| repeats && a == b);
    sum(&mut runs.flat_map(|run| std::iter::repeat_n(run[0].1.clone(), run.len())).chain(others), flat.constant)
}
