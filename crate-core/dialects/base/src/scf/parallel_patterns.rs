//! Simplifying `scf.parallel`.

use super::defects::MERGED_STEP;
use super::parallel::BOUNDS;
use super::trip_count::{Dimension, Trips};
use super::{PARALLEL, REDUCE};
use crate::common::mixed;
use crate::prelude::*;

pub const PATTERNS: &[Pattern] = &[
    Pattern::new(
        "ParallelOpSingleOrZeroIterationDimsFolder",
        "Removes a loop that never runs, and the dimensions that have one iteration.",
        drop_dimensions,
    ),
    Pattern::new(
        "MergeNestedParallelLoops",
        "Merges a loop with the only op in it, another parallel loop.",
        merge_nested,
    ),
];

/// The dimensions that do not have just one iteration; `None` if one has none. The induction variables of the others
/// are mapped to their lower bounds.
pub fn remaining_dimensions(
    rw: &mut Rewriter,
    op: Op,
    bounds: [Vec<Mixed>; 3],
    mapping: &mut Mapping,
) -> Option<Vec<Dimension>> {
    let mut remaining = Vec::new();
    for (dimension, counter) in Dimension::all(bounds).into_iter().zip(rw.args(rw.body(op))) {
        match dimension.trips(rw) {
            Some(Trips::Zero) => return None,
            Some(Trips::One) => mapping.map(counter, mixed::to_value(rw, dimension.lower)),
            _ => remaining.push(dimension),
        }
    }
    Some(remaining)
}

fn bounds(ir: &Ir, op: Op) -> [Values; 3] {
    BOUNDS.map(|(_, slot)| ir.group(op, slot))
}

fn draft(bounds: [Values; 3]) -> Draft {
    bounds.iter().fold(PARALLEL.draft(), |draft, values| draft.group(values))
}

/// Copies all ops of a block but the last.
fn clone_body(rw: &mut Rewriter, block: Block, mapping: &mut Mapping) {
    for op in rw.ops(block).filter(|&op| rw.next_op(op).is_some()).collect::<Vec<_>>() {
        rw.clone_op(op, mapping);
    }
}

fn drop_dimensions(rw: &mut Rewriter, op: Op) -> Match {
    let mut mapping = Mapping::default();
    let inits = rw.group(op, "initVals");
    let all = bounds(rw, op).map(|values| values.into_iter().map(Mixed::Value).collect());
    let results = match remaining_dimensions(rw, op, all, &mut mapping) {
        None => inits,
        Some(kept) if kept.len() == rw.group_range(op, "lowerBound").len() => {
            return Err("no dimension is known to have 0 or 1 iterations");
        }
        Some(kept) if kept.is_empty() => run_once(rw, op, &inits, &mut mapping),
        Some(kept) => {
            let bounds = Dimension::lists(&kept).map(|list| mixed::dynamics(&list));
            let new = rw.create(draft(bounds).group(&inits).results(&rw.types(&inits)));
            rw.clone_region(rw.region(op, 0), rw.region(new, 0), &mut mapping);
            rw.results(new)
        }
    };
    rw.replace(op, &results);
    Ok(())
}

fn run_once(rw: &mut Rewriter, op: Op, inits: &[Value], mapping: &mut Mapping) -> Values {
    let reduce = rw.terminator(rw.body(op));
    clone_body(rw, rw.body(op), mapping);
    let result = |(index, &init): (usize, &Value)| {
        let reduction = rw.body_at(reduce, index);
        mapping.map_all(&rw.args(reduction), &[init, mapping.get(rw.operand(reduce, index))]);
        clone_body(rw, reduction, mapping);
        mapping.get(rw.operand(rw.terminator(reduction), 0))
    };
    inits.iter().enumerate().map(result).collect()
}

fn merge_nested(rw: &mut Rewriter, op: Op) -> Match {
    let inner = super::only_op(rw, rw.body(op), &PARALLEL).ok_or("the body is not just another 'scf.parallel'")?;
    let mut counters = rw.args(rw.body(op));
    ensure!(rw.result_count(op) + rw.result_count(inner) == 0, "one of the loops reduces values");
    ensure!(
        !rw.operands(inner).iter().any(|bound| counters.contains(bound)),
        "the inner bounds depend on the outer loop"
    );
    let mut merged = bounds(rw, op);
    let runs = |(&start, &end): (&Value, &Value)| {
        rw.constant_int(start).zip(rw.constant_int(end)).is_some_and(|(start, end)| start < end)
    };
    let is_sound = |step: Value| merged[2].contains(&step) || rw.constant_int(step).is_some_and(|step| step > 0);
    let is_safe = merged[0].iter().zip(&merged[1]).all(runs) || rw.group(inner, "step").into_iter().all(is_sound);
    ensure!(is_safe || !rw.avoids(&MERGED_STEP), "an inner step may not be positive when the outer loop does not run");
    counters.extend(rw.args(rw.body(inner)));
    merged.iter_mut().zip(bounds(rw, inner)).for_each(|(outer, inner)| outer.extend(inner));
    let new = rw.create(draft(merged));
    // MLIR fills the body before the loop has a place, so the driver does not hear of the copies.
    rw.silently(|rw| {
        let body = rw.create_block(rw.region(new, 0), &rw.types(&counters));
        let mut mapping = Mapping::default();
        mapping.map_all(&counters, &rw.args(body));
        clone_body(rw, rw.body(inner), &mut mapping);
        rw.create(REDUCE.draft());
    });
    rw.replace(op, &[]);
    Ok(())
}
