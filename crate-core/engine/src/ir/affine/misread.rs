//! The sums that MLIR takes for remainders.
//!
//! While building a sum, MLIR looks for `e + (e floordiv q * q) * -1`, but not at the operator before the -1. So it
//! makes `e mod q` of `e + (e floordiv q * q - 1)` too. Crease's operators leave such a sum whole, and whoever builds
//! one decides afterwards whether to follow MLIR, since only a rule can answer for a defect.

use super::AffineOp::{Add, FloorDiv, Mul};
use super::{AffineDefect, AffineExpr, AffineKind, AffineMap, Avoids};

/// The `q` of a `product` that is `dividend floordiv q * q`.
pub(super) fn rounds_down_to<'a>(dividend: &AffineExpr, product: &'a AffineExpr) -> Option<&'a AffineExpr> {
    let (quotient, factor) = product.as_binary(Mul)?;
    let (own_dividend, divisor) = quotient.as_binary(FloorDiv)?;
    if own_dividend == dividend && divisor == factor { Some(factor) } else { None }
}

impl AffineExpr {
    /// The remainder that MLIR makes of this very sum.
    pub(super) fn misread_as(&self) -> Option<Self> {
        let (dividend, rest) = self.as_binary(Add)?;
        let (product, -1) = rest.as_binary_with_constant(Add)? else { return None };
        Some(dividend.modulo(rounds_down_to(dividend, product)?))
    }

    /// What MLIR would have built in its place.
    pub fn misread(&self, avoids: Avoids) -> Self {
        if self.has_misread_sum() && !avoids(AffineDefect::SumAsRemainder) {
            self.with_remainders()
        } else {
            self.clone()
        }
    }

    fn has_misread_sum(&self) -> bool {
        self.any(&mut |expr| expr.misread_as().is_some())
    }

    fn with_remainders(&self) -> Self {
        let AffineKind::Binary(op, lhs, rhs) = self.kind() else { return self.clone() };
        let new_lhs = lhs.with_remainders();
        let new_rhs = rhs.with_remainders();
        if new_lhs == *lhs && new_rhs == *rhs {
            return self.misread_as().unwrap_or_else(|| self.clone());
        }
        Self::binary(*op, &new_lhs, &new_rhs).with_remainders()
    }
}

impl AffineMap {
    pub fn has_misread_sum(&self) -> bool {
        self.results.iter().any(AffineExpr::has_misread_sum)
    }

    /// What MLIR would have built in its place.
    pub fn misread(&self, avoids: Avoids) -> Self {
        self.map_results(&mut |result| result.misread(avoids))
    }
}
