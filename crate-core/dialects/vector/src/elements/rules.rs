//! The folds and patterns of `vector.from_elements`, `vector.to_elements` and `vector.step`.

use std::convert::Infallible;

use crease_base::arith::{self, Predicate};
use crease_base::prelude::*;
use crease_base::ub;
use crease_engine::eval::each_index;

use super::{FROM_ELEMENTS, TO_ELEMENTS, push_element};
use crate::broadcast::{BROADCAST, broadcast, splat_source};
use crate::defects::elements::{ELEMENTS_OF_SCALABLE_ROW, ROW_AT_DYNAMIC_INDEX, STEP_IGNORES_VSCALE};
use crate::extract::{EXTRACT, extract_at};
use crate::position::{element_count, indices, linearize};
use crate::shape_cast::shape_cast;

pub fn fold_from_elements(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let elements = rw.operands(op);
    let ty = rw.result_type(op);
    if let Some(split) = rw.made_by(rw.operand(op, 0), &TO_ELEMENTS)
        && rw.operand_type(split, 0) == ty
        && rw.results(split) == elements
    {
        return Some(rw.operand(split, 0).into());
    }
    let constants: Vec<Attr> = elements.iter().map(|&element| rw.constant(element)).collect::<Option<_>>()?;
    if constants.iter().copied().any(ub::is_poison) || ty.element().width().is_none() {
        return None;
    }
    let mut bytes = Vec::new();
    for constant in constants {
        push_element(rw, constant, ty.element(), &mut bytes)?;
    }
    Some(Attr::dense(ty, bytes).into())
}

pub fn equal_elements_to_broadcast(rw: &mut Rewriter, op: Op) -> Match {
    let first = rw.operand(op, 0);
    ensure!(rw.operands(op).iter().all(|&element| element == first), "the elements differ");
    rw.replace_with(op, broadcast(first, rw.result_type(op)));
    Ok(())
}

/// The position of the subvector that starts at `start` and has `count` elements.
fn subvector_position<'a>(shape: &[i64], start: &'a [i64], count: i64) -> Option<&'a [i64]> {
    let mut position = start;
    let mut covered = 1i64;
    while covered < count {
        position = position.strip_suffix(&[0])?;
        covered = covered.saturating_mul(*shape.get(position.len())?);
    }
    (covered == count).then_some(position)
}

/// Moves on to the next element in row-major order.
fn advance(indices: &mut [i64], shape: &[i64]) {
    for (index, &size) in indices.iter_mut().zip(shape).rev() {
        *index = index.saturating_add(1);
        if *index < size {
            return;
        }
        *index = 0;
    }
}

pub fn extracted_elements_to_shape_cast(rw: &mut Rewriter, op: Op) -> Match {
    const NOT_EXTRACTED: Why = "an element is not extracted from a vector";
    let ty = rw.result_type(op);
    ensure!(element_count(ty) != 1, "there is only one element");
    let first = rw.made_by(rw.operand(op, 0), &EXTRACT).ok_or(NOT_EXTRACTED)?;
    let source = rw.operand(first, 0);
    let shape = rw.ty(source).shape();
    let position = subvector_position(shape, indices(rw, first), element_count(ty))
        .ok_or("no subvector of this size starts at the first element")?;
    let mut expected = indices(rw, first).to_vec();
    for element in rw.operands(op) {
        let extract = rw.made_by(element, &EXTRACT).ok_or(NOT_EXTRACTED)?;
        ensure!(rw.operand(extract, 0) == source, "the elements come from several vectors");
        ensure!(indices(rw, extract) == expected, "the elements are not consecutive");
        advance(&mut expected, shape);
    }
    // MLIR takes the mark of a dynamic index for a number, and gives the new op no operand for it.
    ensure!(!position.contains(&DYNAMIC) || !rw.avoids(&ROW_AT_DYNAMIC_INDEX), "the position is dynamic");
    if rw.ty(source).is_scalable() {
        rw.may_break(&ELEMENTS_OF_SCALABLE_ROW);
    }
    let subvector = rw.value_or_fold(extract_at(source, position));
    rw.replace_with(op, shape_cast(subvector, ty));
    Ok(())
}

pub fn fold_to_elements(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let source = rw.operand(op, 0);
    match rw.made_by(source, &FROM_ELEMENTS) {
        Some(maker) => Some(Folded::all(rw.operands(maker))),
        None => Some(Folded::all(vec![splat_source(rw, source)?; rw.result_count(op)])),
    }
}

pub fn split_before_broadcast(rw: &mut Rewriter, op: Op) -> Match {
    let maker = rw.made_by(rw.operand(op, 0), &BROADCAST).ok_or("the source is not a broadcast")?;
    let input = rw.operand(maker, 0);
    ensure!(rw.ty(input).is_vector(), "a scalar is broadcast");
    let from = rw.ty(input).shape();
    let to = rw.result_type(maker);
    let added_dims = to.rank().checked_sub(from.len()).ok_or("the broadcast is invalid")?;
    ensure!(to.element_count() == Some(rw.result_count(op) as i64), "the op lacks a result for each element");
    let split = rw.create(TO_ELEMENTS.draft().operand(input));
    let mut elements = Vec::new();
    let Ok(()) = each_index::<Infallible>(to.shape(), &mut |index| {
        let index: Vec<i64> = index[added_dims..].iter().zip(from).map(|(at, size)| at % size).collect();
        elements.push(rw.result_at(split, linearize(from, &index) as usize));
        Ok(())
    });
    rw.replace(op, &elements);
    Ok(())
}

/// What comparing each of 0 to `last` with `bound` gives, in the cases where MLIR sees that it is always the same.
fn uniform_outcome(predicate: Predicate, last: i64, bound: i64) -> Option<bool> {
    match predicate {
        Predicate::Ult | Predicate::Ne if last < bound => Some(true),
        Predicate::Uge | Predicate::Eq if last < bound => Some(false),
        Predicate::Ule if last <= bound => Some(true),
        Predicate::Ugt if last <= bound => Some(false),
        _ => None,
    }
}

pub fn decide_comparison_of_step(rw: &mut Rewriter, op: Op) -> Match {
    let ty = rw.result_type(op);
    let decided = |slot| {
        let user = rw.user(slot);
        if !rw.is(user, &arith::CMPI) || rw.use_index(slot) != 0 {
            return None;
        }
        let bound = rw.operand_constant(user, 1)?.as_uniform_int()?.to_i64();
        Some((user, uniform_outcome(Predicate::of(rw, user), element_count(ty) - 1, bound)?))
    };
    let (comparison, outcome) =
        rw.uses(rw.result(op)).find_map(decided).ok_or("it is not compared with a splat that is past its end")?;
    ensure!(!ty.is_scalable() || !rw.avoids(&STEP_IGNORES_VSCALE), "a scalable step may reach any bound");
    rw.insert_at(rw.after(comparison));
    rw.replace_with(comparison, arith::constant(Attr::dense_ints(rw.result_type(comparison), &[outcome.into()])));
    Ok(())
}
