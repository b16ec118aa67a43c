//! `tosa.concat` and `tosa.tile`.

use crease_base::prelude::*;
use crease_base::tensor;
use crease_engine::infer::{Components, Dimension, Infer};
use crease_engine::limits::FOLDED_OPERANDS;

use super::attrs::AXIS;
use super::checks::{axis_index, axis_is_in, keeps_element, keeps_rank, results_fit_inference, same_rank};
use super::defects::BYPASS_CONFLICT;
use super::evaluate;
use super::inference::{of_unknown_sizes, with_input_element};
use super::shapes::{UNSPECIFIED, constant_shape, matches_rank, operands_are_resolvable};
use super::syntax::OPERATOR;
use super::types::{NUMBERS_WITH_AXIS, SHAPE, shape_length};

ops! {
    CONCAT = OPERATOR.named("tosa.concat", "Joins tensors along an axis.")
        .operands(&[variadic("input1", &NUMBERS_WITH_AXIS)])
        .results(&[one("output", &NUMBERS_WITH_AXIS)])
        .attrs(&[AXIS])
        .verify(verify)
        .fold("Takes over the operands of a concatenation along the same axis.", flatten)
        .patterns(&[Pattern::new("ConcatOptimization", "Drops the concatenation of a single tensor.", drop_single)])
        .interfaces(&[&Infer(infer)])
        .semantics(&evaluate::movement::CONCAT);

    TILE = OPERATOR.named("tosa.tile", "Repeats a tensor along each dimension.")
        .operands(&[one("input1", &NUMBERS_WITH_AXIS), one("multiples", &SHAPE)])
        .results(&[one("output", &NUMBERS_WITH_AXIS)])
        .verify(verify_tile)
        .fold("Drops a tiling by 1 in every dimension.", fold_tile)
        .interfaces(&[&Infer(infer_tile)])
        .semantics(&evaluate::movement::TILE);
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let inputs = ir.operand_types(op);
    let result = ir.result_type(op);
    let &first = inputs.first().ok_or_else(|| problem!("part-count", "'tosa.concat' needs at least one operand"))?;
    (0..inputs.len()).try_for_each(|operand| keeps_element(ir, op, operand))?;
    require!(first.element() == result.element(), "element-type", "{first} and {result} must have one element type");
    if inputs.iter().all(|ty| ty.is_ranked()) {
        same_rank(&inputs)?;
    }
    results_fit_inference(ir, op)
}

fn infer(ir: &Ir, op: Op) -> Fallible<Vec<Components>> {
    let inputs = ir.operand_types(op);
    let axis = axis_index(ir, op);
    let Some(first) = inputs.iter().position(|ty| ty.is_ranked()) else {
        return with_input_element(ir, op, Components::unranked());
    };
    axis_is_in(ir, op, inputs[first])?;
    let mut dims: Vec<_> = (0..inputs[first].rank()).map(|dim| Dimension::of(ir, op, first, dim)).collect();
    for operand in first + 1..inputs.len() {
        for (index, dim) in dims.iter_mut().enumerate().take(inputs[operand].rank()).filter(|entry| entry.0 != axis) {
            let size = dim.size;
            let other = Dimension::of(ir, op, operand, index);
            let agree = shape::sizes_are_compatible(size, other.size);
            require!(
                agree,
                "operand-sizes",
                "the operands must agree in dimension {index}, but have {size} and {}",
                other.size
            );
            *dim = dim.or(other);
        }
    }
    let total =
        (0..inputs.len()).try_fold(0i64, |sum, operand| sum.checked_add(Dimension::of(ir, op, operand, axis).known()?));
    dims[axis] = Dimension::new(total.unwrap_or(DYNAMIC), "it is the sum of the operands' sizes along the axis");
    with_input_element(ir, op, Components::ranked(dims))
}

fn flatten(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let inner = |value| {
        rw.made_by(value, &CONCAT).filter(|&inner| inner != op && rw.attr(inner, "axis") == rw.attr(op, "axis"))
    };
    let operands = rw.operands(op);
    operands.iter().find_map(|&value| inner(value))?;
    let parts = |&value: &Value| inner(value).map_or_else(|| Values::from_slice(&[value]), |inner| rw.operands(inner));
    let flat: Values = operands.iter().flat_map(parts).take(FOLDED_OPERANDS + 1).collect();
    if flat.len() > FOLDED_OPERANDS {
        rw.past_limit(Limit::Operands);
        return None;
    }
    rw.may_break(&BYPASS_CONFLICT);
    rw.set_operands(op, &flat);
    Some(Folded::InPlace)
}

fn drop_single(rw: &mut Rewriter, op: Op) -> Match {
    let ([input], ty) = (&rw.operands(op)[..], rw.result_type(op)) else {
        return Err("there is more than one operand");
    };
    if rw.ty(*input) == ty {
        rw.replace(op, &[*input]);
    } else {
        rw.replace_with(op, tensor::CAST.draft().operand(*input).result(ty));
    }
    Ok(())
}

fn verify_tile(ir: &Ir, op: Op) -> Fallible {
    operands_are_resolvable(ir, op)?;
    keeps_element(ir, op, 0)?;
    keeps_rank(ir, op)?;
    matches_rank(ir, op, 1, ir.operand_type(op, 0), 1)?;
    matches_rank(ir, op, 1, ir.result_type(op), 1)?;
    let multiples = constant_shape(ir, op, 1).unwrap_or_default();
    let are_counts = multiples.iter().all(|&multiple| multiple > 0 || multiple == UNSPECIFIED);
    require!(are_counts, "tile-multiple", "each multiple must be positive or -1, but they are {}", listed(&multiples));
    Ok(())
}

fn infer_tile(ir: &Ir, op: Op) -> Fallible<Vec<Components>> {
    let Some(multiples) = constant_shape(ir, op, 1) else {
        let rank = shape_length(ir.operand_type(op, 1));
        return with_input_element(ir, op, of_unknown_sizes(rank, "'multiples' is not constant"));
    };
    matches_rank(ir, op, 1, ir.operand_type(op, 0), 1)?;
    let dims = multiples.into_iter().enumerate().map(|(dim, multiple)| {
        let repeated = |size: i64| size.checked_mul(multiple).filter(|_| multiple != UNSPECIFIED);
        Dimension::of(ir, op, 0, dim).derive("it is {} times its multiple", repeated)
    });
    with_input_element(ir, op, Components::ranked(dims))
}

fn fold_tile(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let repeats_nothing = constant_shape(rw, op, 1)?.iter().all(|&multiple| multiple == 1);
    (repeats_nothing && rw.operand_type(op, 0) == rw.result_type(op)).then(|| rw.operand(op, 0).into())
}
