//! Constant bounds of an expression, from constant bounds of its inputs.

use super::AffineOp::{CeilDiv, FloorDiv, Mod};
use super::{AffineDefect, AffineExpr, AffineKind, Avoids};

type Bound = Option<i64>;

impl AffineExpr {
    /// MLIR's `getBoundForAffineExpr` in both directions: the inclusive lower and upper bound, each if known.
    /// `lower` and `upper` hold the inclusive bounds of the dims and then the symbols.
    pub fn bounds(&self, dims: u32, symbols: u32, lower: &[Bound], upper: &[Bound], avoids: Avoids) -> (Bound, Bound) {
        if let AffineKind::Binary(op @ (FloorDiv | CeilDiv | Mod), lhs, rhs) = self.kind()
            && let Some(divisor @ 1..) = rhs.as_constant()
        {
            let (low, high) = lhs.bounds(dims, symbols, lower, upper, avoids);
            let apply = |bound: Bound| op.evaluate(bound?, divisor);
            if *op != Mod {
                return (apply(low), apply(high));
            }
            if low.zip(high).is_some_and(|(low, high)| low.div_euclid(divisor) == high.div_euclid(divisor)) {
                return (apply(low), apply(high));
            }
            // The remainder wraps around to zero. MLIR still takes the remainder of the lower bound for the least
            // value: for `d0` in [3, 5], it bounds `d0 mod 4` by [3, 3].
            let mut least = apply(low).unwrap_or(0);
            if least != 0 && avoids(AffineDefect::RemainderBound) {
                least = 0;
            }
            return (Some(least), Some(divisor - 1));
        }
        let Some(flat) = self.flatten(dims, symbols).filter(|flat| flat.locals.is_empty()) else { return (None, None) };
        let mut extreme = |when_positive: &[Bound], when_negative: &[Bound]| {
            let mut terms = flat.dims.iter().chain(&flat.symbols).enumerate().filter(|(_, scale)| **scale != 0);
            terms.try_fold(flat.constant, |sum, (input, &scale)| {
                let bounds = if scale > 0 { when_positive } else { when_negative };
                let bound = (*bounds.get(input)?)?;
                let exact = i128::from(sum) + i128::from(bound) * i128::from(scale);
                // MLIR sums in 64 bits without a check.
                if i64::try_from(exact).is_err() && avoids(AffineDefect::Overflow) {
                    return None;
                }
                Some(exact as i64)
            })
        };
        (extreme(lower, upper), extreme(upper, lower))
    }
}
