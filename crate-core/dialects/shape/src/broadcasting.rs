//! The rule of broadcasting, on extents of which some may be [`DYNAMIC`].
//!
//! Shapes are aligned at their last extents. Two extents broadcast if they are equal, or if one is 1.

use crease_base::prelude::DYNAMIC;

/// `None` if the two cannot broadcast, whatever an unknown one is.
fn broadcast_extent(lhs: i64, rhs: i64) -> Option<i64> {
    match (lhs, rhs) {
        (1, other) | (other, 1) => Some(other),
        // MLIR leaves the result unknown next to a 0, though it can only be 0.
        (DYNAMIC, other) | (other, DYNAMIC) => Some(if other > 1 { other } else { DYNAMIC }),
        _ => (lhs == rhs).then_some(lhs),
    }
}

/// `None` if the two are sure not to broadcast.
pub fn broadcast(lhs: &[i64], rhs: &[i64]) -> Option<Vec<i64>> {
    let (longer, shorter) = if lhs.len() > rhs.len() { (lhs, rhs) } else { (rhs, lhs) };
    let mut result = longer.to_vec();
    for (extent, &other) in result.iter_mut().rev().zip(shorter.iter().rev()) {
        *extent = broadcast_extent(*extent, other)?;
    }
    Some(result)
}

pub fn broadcast_all(shapes: &[Vec<i64>]) -> Option<Vec<i64>> {
    shapes.iter().try_fold(Vec::new(), |result, extents| broadcast(&result, extents))
}

/// Whether the shapes broadcast whatever their unknown extents are.
pub fn surely_broadcast(shapes: &[Vec<i64>]) -> bool {
    let rank = shapes.iter().map(Vec::len).max().unwrap_or(0);
    (0..rank).all(|from_end| {
        let column = shapes.iter().filter_map(|extents| extents.iter().nth_back(from_end));
        let mut others = column.filter(|&&extent| extent != 1);
        let first = others.next();
        others.all(|extent| Some(extent) == first && *extent != DYNAMIC)
    })
}
