//! Constant bounds of an expression, from constant bounds of its inputs.

use super::AffineOp::{CeilDiv, FloorDiv, Mod};
use super::{AffineExpr, AffineKind, Avoids, Slip};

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
            let wraps = low.zip(high).is_none_or(|(low, high)| low.div_euclid(divisor) != high.div_euclid(divisor));
            let least = apply(low).filter(|&least| least == 0 || !wraps || !avoids(Slip::RemainderBound));
            return (least.or(Some(0)), if wraps { Some(divisor - 1) } else { apply(high) });
        }
        let Some(flat) = self.flatten(dims, symbols).filter(|flat| flat.locals.is_empty()) else { return (None, None) };
        let mut extreme = |when_positive: &[Bound], when_negative: &[Bound]| {
            let mut terms = flat.dims.iter().chain(&flat.symbols).enumerate().filter(|(_, scale)| **scale != 0);
            terms.try_fold(flat.constant, |sum, (input, &scale)| {
                let bound = (*if scale > 0 { when_positive } else { when_negative }.get(input)?)?;
                let exact = i128::from(sum) + i128::from(bound) * i128::from(scale);
                (i64::try_from(exact).is_ok() || !avoids(Slip::Overflow)).then_some(exact as i64)
            })
        };
        (extreme(lower, upper), extreme(upper, lower))
    }
}
