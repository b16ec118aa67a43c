//! Whole-expression simplification: cancel symbolic divisors, flatten, and rebuild in MLIR's order of terms.

use super::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use super::AffineVar::{Dim, Symbol};
use super::flatten::{nonzero, sum};
use super::{AffineDefect, AffineExpr, AffineKind, AffineMap, AffineOp, Avoids, FlatExpr};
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
        let mut expr = expr.clone();
        if !expr.is_pure_affine() {
            let cancelled = self.cancel_divisors(&expr).misread(self.avoids);
            if cancelled.is_too_large() {
                self.is_cut_short = true;
            } else {
                expr = cancelled;
            }
        }
        let reordered = self.reorder(&expr);
        self.is_cut_short |= reordered.is_none() && !expr.has_bad_divisor();
        reordered.unwrap_or(expr)
    }

    fn reorder(&mut self, expr: &AffineExpr) -> Option<AffineExpr> {
        let flat = expr.flatten(self.dims, self.symbols)?;
        let plain = flat.to_expr()?;
        // MLIR orders the terms of a semi-affine sum in another way, unless flattening changed nothing.
        if expr.is_pure_affine() || plain == *expr { Some(plain) } else { semi_affine_sum(&flat, self.avoids) }
    }

    /// MLIR's `simplifySemiAffine`: `(d0 * s0 + s0) floordiv s0` is `d0 + 1`, and `(d0 * s0) mod s0` is 0.
    fn cancel_divisors(&mut self, expr: &AffineExpr) -> AffineExpr {
        let AffineKind::Binary(op, original, rhs) = expr.kind() else { return expr.clone() };
        let lhs = self.cancel_divisors(original);
        let rhs = self.cancel_divisors(rhs);
        let cancelled = match op {
            Add | Mul => None,
            // `(x - x mod s) mod s` is 0. MLIR gives 0 for `floordiv` and `ceildiv` too, which is wrong.
            _ if self.subtracts_own_remainder(&lhs, &rhs)
                && (*op == Mod || !(self.avoids)(AffineDefect::ExactQuotient)) =>
            {
                Some(0.into())
            }
            _ => match rhs.as_symbol() {
                Some(symbol) if has_factor(original, symbol, *op, Within::Other) => {
                    if *op == Mod {
                        Some(0.into())
                    } else if roundings(&lhs, symbol, *op) > 1 && (self.avoids)(AffineDefect::InnerQuotient) {
                        None
                    } else {
                        remove_factor(&lhs, symbol, *op)
                    }
                }
                _ => None,
            },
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

/// What an expression is a direct operand of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
    Product,
    Other,
}

/// Whether `symbol` cancels when `expr` is the left operand of `division`.
fn has_factor(expr: &AffineExpr, symbol: u32, division: AffineOp, within: Within) -> bool {
    let check = |operand, division, within| has_factor(operand, symbol, division, within);
    match expr.kind() {
        AffineKind::Binary(Add, lhs, rhs) => check(lhs, division, Within::Other) && check(rhs, division, Within::Other),
        AffineKind::Binary(Mod, lhs, rhs) => check(lhs, Mod, Within::Other) && check(rhs, Mod, Within::Other),
        AffineKind::Binary(Mul, lhs, rhs) => {
            check(lhs, division, Within::Product) || check(rhs, division, Within::Product)
        }
        // Two divisions that round the same way commute, but not across a product.
        AffineKind::Binary(op, lhs, _) => {
            *op == division && within != Within::Product && check(lhs, division, Within::Other)
        }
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
        AffineKind::Binary(Mul, lhs, rhs) if has_factor(lhs, symbol, division, Within::Other) => {
            remove(lhs, division)? * rhs
        }
        AffineKind::Binary(Mul, lhs, rhs) => lhs * remove(rhs, division)?,
        AffineKind::Binary(op @ (FloorDiv | CeilDiv), lhs, rhs) => AffineExpr::binary(*op, &remove(lhs, *op)?, rhs),
    })
}

/// How many times [`remove_factor`] rounds before it adds. Only one rounding leaves the sum as it was, and a product
/// counts as several.
fn roundings(expr: &AffineExpr, symbol: u32, division: AffineOp) -> u32 {
    let count = |operand| roundings(operand, symbol, division);
    match expr.kind() {
        AffineKind::Binary(Add, lhs, rhs) => count(lhs).saturating_add(count(rhs)),
        AffineKind::Binary(Mul, lhs, rhs) => {
            count(if has_factor(lhs, symbol, division, Within::Other) { lhs } else { rhs }).saturating_mul(2)
        }
        AffineKind::Binary(FloorDiv | CeilDiv, lhs, _) => count(lhs).max(1),
        _ => 0,
    }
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

/// Where a term goes in a semi-affine sum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    /// That of its first input. Dims and symbols count alike, so `s0` comes before `d1`.
    position: u32,
    rank: Rank,
}

struct Term {
    key: Key,
    expr: AffineExpr,
    scale: i64,
}

/// Where a local goes among the inputs, if its operands are leaves.
fn local_key(local: &AffineExpr, index: usize) -> Option<Key> {
    let AffineKind::Binary(_, lhs, rhs) = local.kind() else { return None };
    let input = lhs.as_var()?;
    let rank = match (input, rhs.kind()) {
        (_, AffineKind::Binary(..)) => return None,
        (Dim(_), AffineKind::Constant(_)) => Rank::DimWithConstant(std::cmp::Reverse(index)),
        (Dim(_), AffineKind::Dim(other) | AffineKind::Symbol(other)) => Rank::DimWithInput(*other),
        (Symbol(_), _) => Rank::SymbolWithOperand(index),
    };
    let (Dim(position) | Symbol(position)) = input;
    Some(Key { position, rank })
}

/// Sums inputs and simple locals by position, then the other locals, then the constant.
fn semi_affine_sum(flat: &FlatExpr, avoids: Avoids) -> Option<AffineExpr> {
    let mut terms = Vec::new();
    for (position, scale) in nonzero(&flat.dims) {
        terms.push(Term { key: Key { position, rank: Rank::Dim }, expr: AffineExpr::dim(position), scale });
    }
    for (position, scale) in nonzero(&flat.symbols) {
        terms.push(Term { key: Key { position, rank: Rank::Symbol }, expr: AffineExpr::symbol(position), scale });
    }
    let mut others = Vec::new();
    for (index, (local, scale)) in flat.locals.iter().enumerate().filter(|(_, (_, scale))| *scale != 0) {
        match local_key(local, index) {
            Some(key) => terms.push(Term { key, expr: local.clone(), scale: *scale }),
            None => others.push((local.clone(), *scale)),
        }
    }
    order::sort_by_key(&mut terms, |term| term.key);
    // MLIR looks each term up by its key, so `d0 * s0 + d0 mod s0` gets its first term twice.
    let repeats = terms.windows(2).any(|pair| pair[0].key == pair[1].key) && !avoids(AffineDefect::RepeatedTerm);
    let runs = terms.chunk_by(|a, b| repeats && a.key == b.key);
    let ordered = runs.flat_map(|run| std::iter::repeat_n((run[0].expr.clone(), run[0].scale), run.len()));
    sum(&mut ordered.chain(others), flat.constant)
}
