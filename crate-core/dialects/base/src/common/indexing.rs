//! The values of affine expressions, over the integers: nothing wraps.

use crease_engine::eval::Bounds;
use crease_engine::ir::affine::{AffineExpr, AffineKind, AffineOp};

use crate::prelude::*;

/// The least and the greatest value; `None` if they are too large to tell.
pub type Interval = Option<(i128, i128)>;

/// `input` gives the bounds of the `dims` dimensions, and then of the symbols. Fails if a divisor is not positive.
pub fn interval(expr: &AffineExpr, dims: u32, input: &dyn Fn(usize) -> Bounds) -> Fallible<Interval> {
    let AffineKind::Binary(op, lhs, rhs) = expr.kind() else {
        let bounds = expr.as_var().map(|var| input(var.operand_index(dims)).into_inner());
        return Ok(bounds.or(expr.as_constant().map(|it| (it, it))).map(|(low, high)| (low.into(), high.into())));
    };
    let (lhs, Some((low, high))) = (interval(lhs, dims, input)?, interval(rhs, dims, input)?) else { return Ok(None) };
    let divides = !matches!(op, AffineOp::Add | AffineOp::Mul);
    let bound = if low == high { "" } else { "at most " };
    require!(!divides || high > 0, "map-division", "a divisor must be positive, but is {bound}{high}");
    Ok(lhs.and_then(|lhs| combine(*op, lhs, (if divides { low.max(1) } else { low }, high))))
}

fn combine(op: AffineOp, (a, b): (i128, i128), (c, d): (i128, i128)) -> Interval {
    let at_corners = |compute: fn(i128, i128) -> Option<i128>| {
        let corners = [compute(a, c)?, compute(a, d)?, compute(b, c)?, compute(b, d)?];
        corners.into_iter().min().zip(corners.into_iter().max())
    };
    match op {
        AffineOp::Add => a.checked_add(c).zip(b.checked_add(d)),
        AffineOp::Mul => at_corners(i128::checked_mul),
        AffineOp::FloorDiv => at_corners(i128::checked_div_euclid),
        AffineOp::CeilDiv => at_corners(|x, y| Some(x.div_euclid(y) + i128::from(x.rem_euclid(y) != 0))),
        AffineOp::Mod if c == d && a.div_euclid(c) == b.div_euclid(c) => Some((a.rem_euclid(c), b.rem_euclid(c))),
        AffineOp::Mod => Some((0, d - 1)),
    }
}

/// `None` if it is no index, or if it overflows on the way and need not be exact.
pub fn value(expr: &AffineExpr, dims: u32, inputs: &[i64], is_exact: bool) -> Fallible<Option<i64>> {
    if let Some(value) = checked_value(expr, dims, inputs) {
        return Ok(Some(value));
    }
    let input = |position: usize| inputs.get(position).map_or(i64::MIN..=i64::MAX, |&input| input..=input);
    Ok(interval(expr, dims, &input)?.filter(|(low, high)| is_exact && low == high).and_then(|it| it.0.try_into().ok()))
}

fn checked_value(expr: &AffineExpr, dims: u32, inputs: &[i64]) -> Option<i64> {
    let AffineKind::Binary(op, lhs, rhs) = expr.kind() else {
        return expr.as_constant().or_else(|| inputs.get(expr.as_var()?.operand_index(dims)).copied());
    };
    let lhs = checked_value(lhs, dims, inputs)?;
    let rhs = checked_value(rhs, dims, inputs)?;
    match op {
        AffineOp::Add => lhs.checked_add(rhs),
        AffineOp::Mul => lhs.checked_mul(rhs),
        _ => op.evaluate(lhs, rhs).filter(|_| rhs > 0),
    }
}

/// A result past the indices is poison, which any bound holds for.
pub fn as_bounds(interval: Interval) -> Bounds {
    let clamped = |end: i128| end.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
    interval.map_or(i64::MIN..=i64::MAX, |(low, high)| clamped(low)..=clamped(high))
}
