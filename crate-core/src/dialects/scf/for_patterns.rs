//! Simplifying `scf.for`.

use super::defects::LOOP_CAST_SHAPE;
use super::flow_patterns::{BYPASS, MERGE_DUPLICATES, REMOVE_UNUSED, replace_by_block, replace_yield};
use super::for_loop::BOUNDS;
use super::trip_count::{Dimension, Trips};
use crate::dialects::prelude::*;
use crate::dialects::tensor;

pub const PATTERNS: &[Pattern] = &[
    Pattern::new(
        "SimplifyTrivialLoops",
        "Removes a loop that never runs or only yields values from outside, and inlines one that runs once.",
        remove_trivial,
    ),
    Pattern::new(
        "ForOpTensorCastFolder",
        "Carries a tensor in the type that it had before a cast forgot sizes.",
        absorb_cast,
    ),
    BYPASS,
    MERGE_DUPLICATES,
    REMOVE_UNUSED,
];

fn remove_trivial(rw: &mut Rewriter, op: Op) -> Match {
    let [lower, upper, step] = [0, 1, 2].map(|index| Mixed::Value(rw.operand(op, index)));
    let dimension = Dimension { lower, upper, step, is_signed: !rw.flag(op, "unsignedCmp") };
    let (body, mut inits) = (rw.body(op), rw.group(op, "initArgs"));
    match dimension.trips(rw).ok_or("the number of iterations is not known")? {
        Trips::Zero => rw.replace(op, &inits),
        Trips::One => {
            inits.insert(0, rw.operand(op, 0));
            replace_by_block(rw, op, body, &inits)?;
        }
        Trips::Several => {
            let yielded = rw.yielded(body);
            let is_idle = rw.has_one_op(body) && yielded.iter().all(|&value| rw.argument_of(value) != Some(body));
            ensure!(is_idle, "it runs several times, and does more than yield values from outside");
            rw.replace(op, &yielded);
        }
    }
    Ok(())
}

fn absorb_cast(rw: &mut Rewriter, op: Op) -> Match {
    let mut carried = rw.group(op, "initArgs").into_iter().zip(rw.results(op)).enumerate();
    let found = carried.find_map(|(index, (init, result))| {
        let source = tensor::foldable_cast_source(rw, init)?;
        (rw.ty(source) != rw.ty(init) && rw.has_one_use(result)).then_some((index, source, rw.ty(init)))
    });
    let (index, source, vague) =
        found.ok_or("no carried tensor with one use starts from a cast that only forgets sizes")?;
    let (precise, old_body) = (rw.ty(source), rw.body(op));
    let next = rw.yielded(old_body).get(index).copied().ok_or("the body yields too few values")?;
    let changes_shape =
        tensor::foldable_cast_source(rw, next).is_some_and(|next| !rw.ty(next).has_compatible_shape(precise));
    ensure!(!(changes_shape && rw.avoids(&LOOP_CAST_SHAPE)), "the body yields a tensor of another shape");

    let mut draft = rw.draft_of(op);
    (draft.operands[BOUNDS + index], draft.results[index]) = (source, precise);
    let new = rw.create(draft);
    let body = rw.create_block(rw.region(new, 0), &rw.operand_types(new)[BOUNDS - 1..]);
    let mut args = rw.args(body);
    args[index + 1] = rw.value(tensor::cast(args[index + 1], vague));
    rw.inline_block(old_body, rw.end_of(body), &args);
    rw.insert_at(rw.before(rw.terminator(body)));
    let mut yielded = rw.yielded(body);
    yielded[index] = rw.value(tensor::cast(yielded[index], precise));
    replace_yield(rw, body, &yielded);
    rw.insert_at(rw.after(new));
    tensor::replace_with_casts(rw, op, &rw.results(new));
    Ok(())
}
