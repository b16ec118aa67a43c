//! Simplifying `scf.for`.

use super::defects::LOOP_CAST_SHAPE;
use super::flow_patterns::{BYPASS, MERGE_DUPLICATES, REMOVE_UNUSED, replace_by_block, replace_yield};
use super::for_loop::{BOUNDS, FOR};
use super::trip_count::{Dimension, Trips};
use crate::common::destination;
use crate::prelude::*;
use crate::tensor;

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
    let body = rw.body(op);
    let mut inits = rw.group(op, "initArgs");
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

/// Whether a loop's body gives a carried tensor the shape that it had, or that of a value that `fits`.
fn yields_shape_of(ir: &Ir, body: Block, index: usize, fits: &dyn Fn(Value) -> bool) -> bool {
    const LOOK_BACK: usize = 64;
    let shaped_alike = |&value: &Value| {
        let maker = ir.defining_op(value)?;
        let position = ir.position(value);
        if ir.is(maker, &tensor::CAST) || ir.has(maker, Traits::ELEMENTWISE) {
            return Some(ir.operand(maker, 0));
        }
        let is_inner_loop = ir.is(maker, &FOR) && ir.block(maker) == Some(body);
        let keeps_shape = is_inner_loop && yields_shape_of(ir, ir.body(maker), position, &|_| false);
        if keeps_shape { Some(ir.operand(maker, BOUNDS + position)) } else { destination::tied_init(ir, value) }
    };
    let mut alike = std::iter::successors(ir.yielded(body).get(index).copied(), shaped_alike).take(LOOK_BACK);
    alike.any(|value| value == ir.arg(body, index + 1) || fits(value))
}

fn absorb_cast(rw: &mut Rewriter, op: Op) -> Match {
    let mut carried = rw.group(op, "initArgs").into_iter().zip(rw.results(op)).enumerate();
    let found = carried.find_map(|(index, (init, result))| {
        let source = tensor::foldable_cast_source(rw, init)?;
        (rw.ty(source) != rw.ty(init) && rw.has_one_use(result)).then_some((index, source, rw.ty(init)))
    });
    let (index, source, vague) =
        found.ok_or("no carried tensor with one use starts from a cast that only forgets sizes")?;
    let precise = rw.ty(source);
    let old_body = rw.body(op);
    ensure!(index < rw.yielded(old_body).len(), "the body yields too few values");
    let is_precise = |ty: Type| ty.has_compatible_shape(precise) && tensor::preserves_static_information(precise, ty);
    let is_safe = yields_shape_of(rw, old_body, index, &|value| is_precise(rw.ty(value)));
    ensure!(is_safe || !rw.avoids(&LOOP_CAST_SHAPE), "the body may yield a tensor of another shape");

    let mut draft = rw.draft_of(op);
    (draft.operands[BOUNDS + index], draft.results[index]) = (source, precise);
    let new = rw.create(draft);
    let body = rw.create_block(rw.region(new, 0), &rw.operand_types(new)[BOUNDS - 1..]);
    let mut args = rw.args(body);
    rw.locate_args_at(&args[1..], &rw.operands(new)[BOUNDS..]);
    args[index + 1] = rw.value(tensor::cast(args[index + 1], vague));
    rw.inline_block(old_body, rw.end_of(body), &args);
    rw.insert_at(rw.before(rw.terminator(body)));
    let mut yielded = rw.yielded(body);
    yielded[index] = rw.value(tensor::cast(yielded[index], precise));
    replace_yield(rw, body, &yielded);
    rw.set_location(rw.terminator(body), rw.location(new));
    rw.insert_at(rw.after(new));
    tensor::replace_with_casts(rw, op, &rw.results(new));
    Ok(())
}
