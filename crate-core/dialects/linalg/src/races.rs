//! Whether the order of a structured op's parallel loops could show in what it gives.

use crease_base::common::destination;
use crease_base::prelude::*;
use crease_engine::eval::{Datum, Machine, pointer};
use crease_engine::ir::affine::AffineMap;

use super::loops::LoopNest;

/// Counts the op's iterations as parallel ones if two of them may touch one element that is written. Gives the loops
/// that the run takes from their ends.
pub(super) fn reversed_loops(m: &mut Machine, op: Op, nest: &LoopNest, trip_counts: &[i64]) -> Vec<usize> {
    let parallel = parallel_loops(nest, trip_counts);
    if !may_race(m, op, nest, &parallel) {
        return Vec::new();
    }
    let iterations = parallel.iter().fold(1, |count: u64, &index| count.saturating_mul(trip_counts[index] as u64));
    m.parallel_iterations = m.parallel_iterations.saturating_add(iterations);
    if m.reverses_parallel_loops { parallel } else { Vec::new() }
}

/// Those that have several iterations.
pub(super) fn parallel_loops(nest: &LoopNest, trip_counts: &[i64]) -> Vec<usize> {
    let is_parallel = |&index: &usize| nest.reductions.get(index) == Some(&false) && trip_counts[index] > 1;
    (0..trip_counts.len()).filter(is_parallel).collect()
}

/// Whether iterations that differ in one of these loops take different elements.
pub(super) fn tells_apart(map: &AffineMap, loops: &[usize]) -> bool {
    loops.iter().all(|&index| map.results.iter().any(|result| result.as_dim() == Some(index as u32)))
}

fn may_race(m: &Machine, op: Op, nest: &LoopNest, parallel: &[usize]) -> bool {
    let operands = m.ir.operands(op);
    let view = |operand: usize| match m.get(*operands.get(operand)?) {
        Ok(Datum::View(view)) => Some(view),
        _ => None,
    };
    let is_shared = |init: usize| {
        let Some(map) = nest.maps.get(init) else { return false };
        let overlaps = |other: usize| {
            let Some((written, read)) = view(init).zip(view(other)) else { return false };
            pointer::buffer(written.base) == pointer::buffer(read.base) && (written != read || nest.maps[other] != *map)
        };
        !tells_apart(map, parallel) || (0..nest.maps.len()).any(overlaps)
    };
    !parallel.is_empty() && destination::init_range(m.ir, op).any(is_shared)
}
