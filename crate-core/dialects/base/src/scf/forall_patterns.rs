//! Simplifying `scf.forall`.

use super::defects::{FORALL_CAST_BOUNDS, FORALL_SOURCE_AS_DESTINATION, FORALL_STATIC_BOUND, FORALL_UPDATE_ORDER};
use super::flow_patterns::retain_results;
use super::forall::{BOUNDS, FORALL, bounds, is_update, rank, shared_args};
use super::parallel_patterns::remaining_dimensions;
use super::trip_count::{Dimension, Trips};
use crate::common::slices::Slice;
use crate::common::{destination, mixed};
use crate::prelude::*;
use crate::tensor;

pub const PATTERNS: &[Pattern] = &[
    Pattern::new(
        "FoldTensorCastOfOutputIntoForallOp",
        "Shares tensors in the types that they had before casts forgot sizes.",
        absorb_casts,
    ),
    Pattern::new("ForallOpControlOperandsFolder", "Makes constant bounds and steps static.", make_bounds_static),
    Pattern::new(
        "ForallOpIterArgsFolder",
        "Stops sharing a tensor that is never updated, or whose result is unused.",
        drop_outputs,
    ),
    Pattern::new(
        "ForallOpSingleOrZeroIterationDimsFolder",
        "Removes a loop that never runs, and the dimensions that have one iteration.",
        drop_dimensions,
    ),
    Pattern::new(
        "ForallOpReplaceConstantInductionVar",
        "Replaces the induction variable of a dimension with one iteration by its lower bound.",
        replace_counters,
    ),
];

pub const DIM_OF_RESULT: ExternalPatterns = ExternalPatterns {
    to: |def| def == &tensor::DIM,
    rank: -1,
    patterns: &[Pattern::new(
        "DimOfForallOp",
        "Takes the size of a result of 'scf.forall' from its shared tensor.",
        |rw, op| {
            let source = rw.operand(op, 0);
            let output = rw.made_by(source, &FORALL).and_then(|_| destination::tied_init(rw, source));
            rw.set_operand(op, 0, output.ok_or("the source is not a result of 'scf.forall'")?);
            Ok(())
        },
    )],
};

/// Where an update has the tensor that it changes.
const DESTINATION: usize = 1;

fn draft(ir: &Ir, bounds: [Vec<Mixed>; 3], outputs: &[Value]) -> Draft {
    let draft =
        BOUNDS.into_iter().zip(bounds).fold(FORALL.draft(), |draft, ((_, attr, _), list)| draft.mixed(attr, &list));
    draft.group(outputs).results(&ir.types(outputs))
}

/// Each update, with the number of the shared tensor that it changes.
fn updates(ir: &Ir, op: Op) -> Match<Vec<(Op, usize)>> {
    let shared = shared_args(ir, op);
    let numbered = |update| Some((update, shared.iter().position(|&arg| arg == ir.operand(update, DESTINATION))?));
    let updates =
        ir.children(ir.terminator(ir.body(op))).map(|update| numbered(update).filter(|_| is_update(ir, update)));
    updates.collect::<Option<_>>().ok_or("the terminator holds more than updates of the shared tensors")
}

/// MLIR takes the n-th update to be the only one of the n-th shared tensor. This tells whether to do so too.
fn pairs_by_position(rw: &mut Rewriter, updates: &[(Op, usize)], shared: usize) -> bool {
    updates.iter().map(|update| update.1).eq(0..shared) || !rw.avoids(&FORALL_UPDATE_ORDER)
}

fn absorb_casts(rw: &mut Rewriter, op: Op) -> Match {
    let old = rw.group(op, "outputs");
    let old_body = rw.body(op);
    let rank = rank(rw, op);
    let outputs: Values =
        old.iter().map(|&output| tensor::foldable_cast_source(rw, output).unwrap_or(output)).collect();
    ensure!(outputs != old, "no shared tensor comes from a cast that only forgets sizes");
    let updates = updates(rw, op)?;
    let is_in_order = updates.iter().map(|update| update.1).eq(0..updates.len());
    let by_position = is_in_order || pairs_by_position(rw, &updates, old.len());
    rw.may_break(if is_in_order { &FORALL_CAST_BOUNDS } else { &FORALL_UPDATE_ORDER });
    let cast_back = |rw: &mut Rewriter, values: &[Value]| -> Values {
        let values = values.iter().zip(old.iter().zip(&outputs));
        values
            .map(|(&value, (&old, &new))| if old == new { value } else { rw.value(tensor::cast(value, rw.ty(old))) })
            .collect()
    };
    // MLIR fills the body before the loop has a place, so the driver hears only of what is still in the old one.
    let new = rw.silently(|rw| rw.create(draft(rw, bounds(rw, op), &outputs).attr("mapping", rw.attr(op, "mapping"))));
    let body = rw.create_block(rw.region(new, 0), &[vec![Type::index(); rank], rw.types(&outputs).to_vec()].concat());
    let mut args = rw.args(body);
    let shared = shared_args(rw, new);
    args.truncate(rank);
    args.extend(rw.silently(|rw| cast_back(rw, &shared)));
    rw.args(old_body).into_iter().zip(args).for_each(|(old, new)| rw.replace_uses(old, new));
    rw.silently(|rw| {
        rw.inline_block(old_body, rw.end_of(body), &[]);
        for (position, (update, target)) in updates.into_iter().enumerate() {
            if let Some(&arg) = shared.get(if by_position { position } else { target }) {
                rw.set_operand(update, DESTINATION, arg);
            }
        }
    });
    rw.notify_modified(new);
    rw.insert_at(rw.after(new));
    let results = cast_back(rw, &rw.results(new));
    rw.replace(op, &results);
    Ok(())
}

fn make_bounds_static(rw: &mut Rewriter, op: Op) -> Match {
    let mut lists = bounds(rw, op);
    let changed = lists.iter_mut().any(|list| mixed::fold_constants(rw, list, |_| true));
    ensure!(changed, "no bound or step is a constant operand");
    // mlir-opt goes on as if the bound were still an operand, and may drop the loop before it verifies anything.
    if lists.iter().flatten().any(|bound| bound.attr().and_then(Attr::as_i64) == Some(i64::MIN)) {
        return Err(rw.undefined(&FORALL_STATIC_BOUND, "it looks for an operand that the op no longer has"));
    }
    for ((slot, attr, _), list) in BOUNDS.into_iter().zip(lists) {
        rw.set_group(op, slot, &mixed::dynamics(&list));
        rw.set_attr(op, attr, Attr::i64s(&mixed::statics(&list)));
    }
    Ok(())
}

fn drop_outputs(rw: &mut Rewriter, op: Op) -> Match {
    let results = rw.results(op);
    let shared = shared_args(rw, op);
    let outputs = rw.group(op, "outputs");
    ensure!(
        results.len() == shared.len() && shared.len() == outputs.len(),
        "the results do not match the shared tensors"
    );
    let updates_with = |ir: &Ir, arg| ir.users(arg).filter(|&user| is_update(ir, user)).collect::<Vec<_>>();
    let is_idle = |index: &usize| rw.is_unused(results[*index]) || updates_with(rw, shared[*index]).is_empty();
    let (idle, kept): (Vec<_>, Vec<_>) = (0..results.len()).partition(is_idle);
    ensure!(!idle.is_empty(), "each shared tensor is updated, and its result used");
    for &index in &idle {
        for update in updates_with(rw, shared[index]) {
            let is_needed = kept.iter().any(|&other| shared[other] == rw.operand(update, DESTINATION));
            if !(is_needed && rw.avoids(&FORALL_SOURCE_AS_DESTINATION)) {
                rw.erase(update);
            }
        }
    }
    for &index in &idle {
        rw.replace_uses(shared[index], outputs[index]);
        rw.replace_uses(results[index], outputs[index]);
    }
    let rank = rank(rw, op);
    rw.retain_args(rw.body(op), &|index| index < rank || kept.contains(&(index - rank)));
    let new = retain_results(rw, op, &|result| kept.iter().any(|&index| results[index] == result));
    rw.set_group(new, "outputs", &kept.iter().map(|&index| outputs[index]).collect::<Values>());
    Ok(())
}

fn drop_dimensions(rw: &mut Rewriter, op: Op) -> Match {
    let devices = rw.attr(op, "mapping").and_then(Attr::as_array).unwrap_or_default();
    ensure!(devices.is_empty(), "its dimensions are mapped to a device");
    let mut mapping = Mapping::default();
    let outputs = rw.group(op, "outputs");
    match remaining_dimensions(rw, op, bounds(rw, op), &mut mapping) {
        None => rw.replace(op, &outputs),
        Some(kept) if kept.is_empty() => run_once(rw, op, outputs)?,
        Some(kept) => {
            ensure!(kept.len() < rank(rw, op), "no dimension is known to have 0 or 1 iterations");
            let draft = draft(rw, Dimension::lists(&kept), &outputs).attr("mapping", rw.attr(op, "mapping"));
            let new = rw.create(draft.attrs(&rw.discardable_attrs(op)));
            rw.clone_region(rw.region(op, 0), rw.region(new, 0), &mut mapping);
            rw.replace(op, &rw.results(new));
        }
    }
    Ok(())
}

fn run_once(rw: &mut Rewriter, op: Op, mut results: Values) -> Match {
    let updates = updates(rw, op)?;
    let terminator = rw.terminator(rw.body(op));
    let [lower, ..] = bounds(rw, op);
    let by_position = pairs_by_position(rw, &updates, results.len());
    let mut args: Values = lower.into_iter().map(|bound| mixed::to_value(rw, bound)).collect();
    args.extend(results.clone());
    if by_position {
        results.truncate(updates.len());
    }
    rw.inline_block(rw.body(op), rw.before(op), &args);
    rw.insert_at(rw.after(op));
    for (position, (update, target)) in updates.into_iter().enumerate() {
        let (place, into) =
            if by_position { (position, rw.operand(update, DESTINATION)) } else { (target, results[target]) };
        let insert = tensor::INSERT_SLICE.draft().operands([rw.operand(update, 0), into]).slice(&Slice::of(rw, update));
        let updated = rw.value(insert.result(rw.ty(into)));
        results.get_mut(place).into_iter().for_each(|result| *result = updated);
    }
    rw.results(op).into_iter().zip(results).for_each(|(old, new)| rw.replace_uses(old, new));
    rw.erase(terminator);
    rw.erase(op);
    Ok(())
}

fn replace_counters(rw: &mut Rewriter, op: Op) -> Match {
    let mut changed = false;
    for (dimension, counter) in Dimension::all(bounds(rw, op)).into_iter().zip(rw.args(rw.body(op))) {
        if !rw.is_unused(counter) && dimension.trips(rw) == Some(Trips::One) {
            let lower = mixed::to_value(rw, dimension.lower);
            rw.replace_uses(counter, lower);
            changed = true;
        }
    }
    ensure!(changed, "no used induction variable is known to take just one value");
    Ok(())
}
