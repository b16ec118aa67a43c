//! `tosa.transpose` and `tosa.reverse`.

use crease_base::prelude::*;
use crease_engine::infer::{Components, Dimension, Infer};
use crease_engine::ir::Dense;

use super::attrs::AXIS;
use super::checks::{axis, axis_index, axis_is_in, keeps_element, keeps_rank, results_fit_inference};
use super::defects::{BYPASS_CONFLICT, INFERABLE_DIMS};
use super::elementwise_folds::input_constant;
use super::evaluate;
use super::inference::{LIKE_INPUT, with_input_element};
use super::reshape::RESHAPE;
use super::shapes::shape_value;
use super::syntax::OPERATOR;
use super::types::NUMBERS_WITH_AXIS;
use super::validate::has_target;

static REORDERING: OpDef =
    OPERATOR.operands(&[one("input1", &NUMBERS_WITH_AXIS)]).results(&[one("output", &NUMBERS_WITH_AXIS)]);

ops! {
    TRANSPOSE = REORDERING.named("tosa.transpose", "Puts the dimensions of a tensor in another order.")
        .attrs(&[attr("perms", &I32_LIST_ATTR)])
        .traits(Traits::SAME_ELEMENT_TYPE)
        .verify(verify)
        .fold("Drops a transpose that keeps the order, and transposes a splat constant.", fold)
        .patterns(&[
            Pattern::new("ConsolidateTransposeOptimization", "Merges two transposes.", merge),
            Pattern::new("TransposeIsReshape", "Turns a transpose that moves only sizes of 1 into a reshape.", into_reshape),
        ])
        .interfaces(&[&Infer(infer)])
        .semantics(&evaluate::movement::TRANSPOSE);

    REVERSE = REORDERING.named("tosa.reverse", "Reverses a tensor along an axis.")
        .attrs(&[AXIS])
        .verify(verify_reverse)
        .fold("Drops the reversal of a splat constant, or of an axis of size 1.", fold_reverse)
        .interfaces(&[&LIKE_INPUT])
        .semantics(&evaluate::movement::REVERSE);
}

/// For each dimension of the result, the input's. An error unless they are a permutation of the input's dimensions.
pub fn permutation(ir: &Ir, op: Op) -> Fallible<Vec<usize>> {
    let perms = ir.ints(op, "perms");
    let input = ir.operand_type(op, 0);
    let mut sorted = perms.to_vec();
    crease_engine::order::sort(&mut sorted);
    let count = if input.is_ranked() { input.rank() } else { perms.len() };
    let is_permutation = sorted.into_iter().eq(0..count as i64);
    require!(
        is_permutation,
        "permutation",
        "'perms' must hold each number below {count} once, but is {}",
        listed(perms)
    );
    Ok(perms.iter().map(|&dim| dim as usize).collect())
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let count = permutation(ir, op)?.len();
    let result = ir.result_type(op);
    require!(
        !result.is_ranked() || result.rank() == count,
        "rank",
        "'perms' has {count} entries, but the result is {result}"
    );
    results_fit_inference(ir, op)
}

fn infer(ir: &Ir, op: Op) -> Fallible<Vec<Components>> {
    let order = permutation(ir, op)?;
    let shape = Components::shaped_like(ir, op, 0);
    with_input_element(
        ir,
        op,
        shape.with_dims(|dims| *dims = order.iter().map(|&dim| Dimension::of(ir, op, 0, dim)).collect()),
    )
}

fn splat_input(ir: &Ir, op: Op) -> Option<Dense> {
    ir.operand_constant(op, 0)?.as_dense().filter(|literal| literal.is_splat())
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let result = rw.result_type(op);
    match splat_input(rw, op) {
        Some(splat) if result.has_static_shape() && splat.ty().element() == result.element() => {
            Some(Attr::dense(result, splat.bytes().into()).into())
        }
        _ => rw.ints(op, "perms").iter().zip(0..).all(|(&from, to)| from == to).then(|| rw.operand(op, 0).into()),
    }
}

fn merge(rw: &mut Rewriter, op: Op) -> Match {
    let inner = rw.made_by(rw.operand(op, 0), &TRANSPOSE).ok_or("the input is not a transpose")?;
    let outer_perms = rw.ints(op, "perms");
    let inner_perms = rw.ints(inner, "perms");
    ensure!(outer_perms.len() == inner_perms.len() && !outer_perms.is_empty(), "the two differ in rank");
    let perms: Option<Vec<_>> =
        outer_perms.iter().map(|&dim| inner_perms.get(usize::try_from(dim).ok()?).copied()).collect();
    let perms = Attr::i32s(&perms.ok_or("'perms' is not a permutation")?);
    rw.may_break(&BYPASS_CONFLICT);
    rw.replace_with(
        op,
        TRANSPOSE.draft().operand(rw.operand(inner, 0)).attr("perms", perms).result(rw.result_type(op)),
    );
    Ok(())
}

fn into_reshape(rw: &mut Rewriter, op: Op) -> Match {
    let input = rw.operand(op, 0);
    let ty = rw.operand_type(op, 0);
    ensure!(rw.made_by(input, &TRANSPOSE).is_none(), "the input is a transpose, which this can merge with");
    ensure!(
        !rw.users(rw.result(op)).any(|user| rw.is(user, &TRANSPOSE)),
        "a transpose uses it, which this can merge with"
    );
    ensure!(ty.is_ranked(), "the input is unranked");
    ensure!(ty.dynamic_dim_count() <= 1, "more than one size is dynamic");
    let order = permutation(rw, op).map_err(|_| "'perms' is not a permutation")?;
    ensure!(order.iter().filter(|&&dim| ty.dim(dim) != 1).is_sorted(), "the elements change their order");
    let stays = !ty.has_static_shape() && has_target(rw) && rw.avoids(&INFERABLE_DIMS);
    ensure!(!stays, "the reshape would need a size of -1, which does not conform");
    let shape = shape_value(rw, &order.iter().map(|&dim| ty.dim(dim)).collect::<Vec<_>>());
    rw.replace_with(op, RESHAPE.draft().operands([input, shape]).result(rw.result_type(op)));
    Ok(())
}

fn verify_reverse(ir: &Ir, op: Op) -> Fallible {
    keeps_element(ir, op, 0)?;
    require!(axis(ir, op) >= 0, "axis", "the axis must not be negative, but is {}", axis(ir, op));
    axis_is_in(ir, op, ir.operand_type(op, 0))?;
    keeps_rank(ir, op)?;
    axis_is_in(ir, op, ir.result_type(op))
}

fn fold_reverse(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    if splat_input(rw, op).is_some() {
        return input_constant(rw, op);
    }
    (rw.operand_type(op, 0).dim(axis_index(rw, op)) == 1).then(|| rw.operand(op, 0).into())
}
