//! The operators, and the local simplifications that they apply while building.
//!
//! MLIR simplifies in the same way whenever it builds an expression, even in its parser, so the rules and their order
//! show in printed IR: `4 + d0 + d1` is printed as `d0 + d1 + 4`.

use std::ops;

use super::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
use super::expr::is_multiple;
use super::misread::rounds_down_to;
use super::{AffineExpr, AffineKind, AffineOp};

impl AffineExpr {
    pub fn binary(op: AffineOp, lhs: &Self, rhs: &Self) -> Self {
        let simplified = match op {
            Add => simplify_add(lhs, rhs),
            Mul => simplify_mul(lhs, rhs),
            Mod => simplify_mod(lhs, rhs),
            FloorDiv | CeilDiv => simplify_div(op, lhs, rhs),
        };
        if let Some(simplified) = simplified {
            return simplified;
        }
        // MLIR sorts the operands of `+` and `*` if both are plain inputs: `d1 + d0` becomes `d0 + d1`.
        let is_out_of_order = lhs.as_var().zip(rhs.as_var()).is_some_and(|(lhs, rhs)| lhs > rhs);
        let (lhs, rhs) = if is_out_of_order && matches!(op, Add | Mul) { (rhs, lhs) } else { (lhs, rhs) };
        Self::unsimplified(AffineKind::Binary(op, lhs.clone(), rhs.clone()))
    }

    pub fn floor_div(&self, divisor: impl Into<Self>) -> Self {
        Self::binary(FloorDiv, self, &divisor.into())
    }

    pub fn ceil_div(&self, divisor: impl Into<Self>) -> Self {
        Self::binary(CeilDiv, self, &divisor.into())
    }

    pub fn modulo(&self, modulus: impl Into<Self>) -> Self {
        Self::binary(Mod, self, &modulus.into())
    }
}

macro_rules! operators {
    ($($lhs:ty),*) => {$(
        impl<T: Into<AffineExpr>> ops::Add<T> for $lhs {
            type Output = AffineExpr;
            fn add(self, rhs: T) -> AffineExpr {
                AffineExpr::binary(Add, &self, &rhs.into())
            }
        }

        impl<T: Into<AffineExpr>> ops::Sub<T> for $lhs {
            type Output = AffineExpr;
            fn sub(self, rhs: T) -> AffineExpr {
                AffineExpr::binary(Add, &self, &-rhs.into())
            }
        }

        impl<T: Into<AffineExpr>> ops::Mul<T> for $lhs {
            type Output = AffineExpr;
            fn mul(self, rhs: T) -> AffineExpr {
                AffineExpr::binary(Mul, &self, &rhs.into())
            }
        }

        impl ops::Neg for $lhs {
            type Output = AffineExpr;
            fn neg(self) -> AffineExpr {
                self * -1
            }
        }
    )*};
}

operators!(AffineExpr, &AffineExpr);

fn simplify_add(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    match (lhs.as_constant(), rhs.as_constant()) {
        // MLIR leaves a sum of two constants alone if it overflows.
        (Some(a), Some(b)) => return a.checked_add(b).map(AffineExpr::constant),
        // Constants and symbols go to the right.
        (Some(_), None) => return Some(rhs + lhs),
        (None, Some(0)) => return Some(lhs.clone()),
        _ if lhs.is_symbolic_or_constant() && !rhs.is_symbolic_or_constant() => return Some(rhs + lhs),
        _ => {}
    }
    let offset = lhs.as_binary_with_constant(Add);
    // `(e + a) + b` is `e + (a + b)`. Here MLIR does not check: `d0 + 9223372036854775807 + 2` wraps around.
    if let Some((base, a)) = offset
        && let Some(b) = rhs.as_constant()
    {
        return Some(base + a.wrapping_add(b));
    }
    // `e * a + e * b` is `e * (a + b)`.
    let (lhs_term, a) = lhs.as_binary_with_constant(Mul).unwrap_or((lhs, 1));
    let (rhs_term, b) = rhs.as_binary_with_constant(Mul).unwrap_or((rhs, 1));
    if lhs_term == rhs_term {
        return Some(lhs_term * a.wrapping_add(b));
    }
    match offset {
        // `(e + c) + f` is `(e + f) + c`.
        Some((base, offset)) => Some(base + rhs + offset),
        None => recognize_mod(lhs, rhs),
    }
}

/// `e - (e floordiv q) * q` is `e mod q`.
fn recognize_mod(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    let AffineKind::Binary(op, scaled, scale) = rhs.kind() else { return None };
    // MLIR takes any operator before a -1 for a negation. A division is one, and `mod -1` is undefined anyway.
    // An addition is not, and is left to `misread`.
    if *op != Add && scale.as_constant() == Some(-1) && scaled.as_binary(Mul).is_some() {
        return rounds_down_to(lhs, scaled).map(|modulus| lhs.modulo(modulus));
    }
    if *op != Mul {
        return None;
    }
    let (dividend, divisor) = scaled.as_binary(FloorDiv)?;
    if divisor.as_constant().is_some_and(|divisor| divisor > 0) && dividend == lhs && *divisor == -scale {
        return Some(lhs.modulo(divisor));
    }
    // The dividend may be the last term of a longer sum: `d0 + d1 - (d1 floordiv 4) * 4` is `d0 + d1 mod 4`.
    let (rest, last) = lhs.as_binary(Add)?;
    Some(rest + simplify_add(last, rhs)?)
}

fn simplify_mul(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    match (lhs.as_constant(), rhs.as_constant()) {
        (Some(a), Some(b)) => return a.checked_mul(b).map(AffineExpr::constant),
        (Some(_), None) => return Some(rhs * lhs),
        (None, Some(0)) => return Some(rhs.clone()),
        (None, Some(1)) => return Some(lhs.clone()),
        _ if rhs.is_symbolic_or_constant() => {}
        _ if lhs.is_symbolic_or_constant() => return Some(rhs * lhs),
        // A product of two dims is not affine.
        _ => return None,
    }
    // The constant factor goes last: `(d0 * 2) * s0` is `(d0 * s0) * 2`.
    let (base, scale) = lhs.as_binary_with_constant(Mul)?;
    match rhs.as_constant() {
        Some(factor) => Some(base * scale.wrapping_mul(factor)),
        None => Some(base * rhs * scale),
    }
}

fn simplify_div(op: AffineOp, lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    let divisor = rhs.as_constant().filter(|&divisor| divisor != 0)?;
    if let Some(dividend) = lhs.as_constant() {
        // MLIR leaves `i64::MIN` over -1 alone, because it overflows.
        dividend.checked_div(divisor)?;
        return op.evaluate(dividend, divisor).map(AffineExpr::constant);
    }
    if divisor == 1 {
        return Some(lhs.clone());
    }
    if let Some((base, scale)) = lhs.as_binary_with_constant(Mul) {
        return if is_multiple(scale, divisor) { Some(base * scale.wrapping_div(divisor)) } else { None };
    }
    // MLIR distributes only `floordiv` over a sum: `(d0 * 8 + d1) ceildiv 4` stays. A sum that MLIR would have taken
    // for a remainder must stay whole, so that `misread` still finds it.
    if op != FloorDiv || lhs.misread_as().is_some() {
        return None;
    }
    let (a, b) = lhs.as_binary(Add)?;
    if divides(divisor, a) || divides(divisor, b) { Some(a.floor_div(rhs) + b.floor_div(rhs)) } else { None }
}

fn simplify_mod(lhs: &AffineExpr, rhs: &AffineExpr) -> Option<AffineExpr> {
    // A modulus below one is undefined, and MLIR keeps it as written: `7 mod -2`.
    let modulus = rhs.as_constant().filter(|&modulus| modulus > 0)?;
    match lhs.kind() {
        AffineKind::Constant(value) => Some(value.rem_euclid(modulus).into()),
        _ if lhs.misread_as().is_some() => None,
        _ if divides(modulus, lhs) => Some(0.into()),
        AffineKind::Binary(Add, a, b) if divides(modulus, a) => Some(b.modulo(rhs)),
        AffineKind::Binary(Add, a, b) if divides(modulus, b) => Some(a.modulo(rhs)),
        _ => {
            // `(e mod 8) mod 4` is `e mod 4`.
            let (base, inner) = lhs.as_binary_with_constant(Mod)?;
            if inner > 0 && inner % modulus == 0 { Some(base.modulo(rhs)) } else { None }
        }
    }
}

fn divides(divisor: i64, expr: &AffineExpr) -> bool {
    is_multiple(expr.largest_known_divisor(), divisor)
}
