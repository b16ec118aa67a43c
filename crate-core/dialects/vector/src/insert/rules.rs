//! The fold and the patterns of `vector.insert`.

use crease_base::prelude::*;
use crease_base::ub;
use crease_engine::ir::Dense;
use crease_engine::limits::FOLDED_OPERANDS;

use super::{INSERT, expect_fitting_value};
use crate::broadcast::broadcast;
use crate::defects::elements::*;
use crate::elements::{TO_ELEMENTS, can_list_elements, from_elements, push_element};
use crate::position::{
    POISON_INDEX, element_count, fold_with_static_indices, indices, linearize, position, static_position,
};
use crate::rearrange::dense_constant;
use crate::shuffle::merge_splats;

pub const PATTERNS: &[Pattern] = &[
    Pattern::new("InsertToBroadcast", "Turns an insertion that replaces every element into a broadcast.", to_broadcast),
    Pattern::new("InsertSplatToSplat", "Turns a splat inserted in a splat of the same scalar into one.", merge_splats),
    Pattern::new(
        "InsertChainFullyInitialized",
        "Turns a chain of insertions that replace every element into a from_elements.",
        chain_to_elements,
    ),
];

/// A larger constant is made only for an insertion that has one use.
const FREELY_FOLDED_ELEMENTS: i64 = 256;

/// A table of one byte for each of so many elements is more than the address space of a process.
const UNALLOCATABLE_ELEMENTS: i64 = 1 << 47;

pub fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let ty = rw.result_type(op);
    if indices(rw, op).is_empty() && rw.operand_type(op, 0) == ty {
        return Some(rw.operand(op, 0).into());
    }
    // MLIR looks for a poison index among those that were static before this fold.
    let had_poison_index = indices(rw, op).contains(&POISON_INDEX);
    fold_with_static_indices(rw, op, ty, &|rw| {
        if let Some(overwritten) = rw.made_by(rw.operand(op, 1), &INSERT)
            && position(rw, overwritten) == position(rw, op)
        {
            if rw.operand(overwritten, 1) == rw.operand(op, 1) {
                rw.hang(&INSERT_INTO_ITSELF, "the fold skips an insertion into itself for ever");
                return None;
            }
            rw.set_operand(op, 1, rw.operand(overwritten, 1));
            return Some(Folded::InPlace);
        }
        if had_poison_index { Some(ub::poison_attr().into()) } else { into_literal(rw, op).map(Folded::from) }
    })
}

/// How many entries MLIR has room for in a list of `count`. A value that is too long for its place spills into the
/// spare ones unharmed, and what it puts there is lost.
fn list_capacity(count: i64) -> i64 {
    if count <= 6 { 6 } else { count.max(13) }
}

fn into_literal(rw: &mut Rewriter, op: Op) -> Option<Attr> {
    let indices = static_position(rw, op)?;
    let inserted = rw.operand_constant(op, 0)?;
    rw.operand_constant(op, 1)?.as_dense()?;
    let ty = rw.result_type(op);
    let count = element_count(ty);
    if ty.is_scalable() || (count > FREELY_FOLDED_ELEMENTS && !rw.has_one_use(rw.result(op))) {
        return None;
    }
    if !can_list_elements(rw, ty) {
        return None;
    }
    if let Some(limit) = Limit::of_elements(ty) {
        rw.past_limit(limit);
        return None;
    }
    let start = linearize(ty.shape(), indices);
    let length = inserted.as_dense().map_or(1, |dense| element_count(dense.ty()));
    if start < 0 || length < 0 || start.saturating_add(length) > list_capacity(count) {
        let defect = if indices.contains(&POISON_INDEX) { &LATE_POISON_INDEX } else { &INSERTED_VALUE_UNCHECKED };
        rw.undefined(defect, "it writes outside the list of elements");
        return None;
    }
    let size = Dense::element_size(ty);
    let new_bytes = repeated(&stored_bytes(rw, inserted, ty.element())?, length as usize * size);
    let mut bytes = repeated(dense_constant(rw, rw.operand(op, 1))?.bytes(), count as usize * size);
    bytes.iter_mut().skip(start as usize * size).zip(new_bytes).for_each(|(old, new)| *old = new);
    Some(Attr::dense(ty, bytes))
}

/// Spells out a splat.
fn repeated(stored: &[u8], length: usize) -> Vec<u8> {
    stored.repeat(length / stored.len().max(1))
}

/// What a literal with this element type stores for a scalar or a dense constant.
fn stored_bytes(rw: &mut Rewriter, constant: Attr, element: Type) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    match constant.as_dense() {
        Some(dense) if dense.ty().element() == element => bytes.extend_from_slice(dense.bytes()),
        Some(dense) => {
            for index in 0..dense.stored() as u64 {
                push_element(rw, dense.element(index)?, element, &mut bytes)?;
            }
        }
        None => push_element(rw, constant, element, &mut bytes)?,
    }
    Some(bytes)
}

fn to_broadcast(rw: &mut Rewriter, op: Op) -> Match {
    let part = rw.operand_type(op, 0);
    let ty = rw.result_type(op);
    ensure!(part.is_vector(), "a scalar is inserted");
    ensure!(element_count(part) == element_count(ty), "some elements of the destination remain");
    let leaves_elements = ty.scalable_dims().iter().take(indices(rw, op).len()).any(|&is_scalable| is_scalable);
    ensure!(!leaves_elements || !rw.avoids(&INSERT_IGNORES_VSCALE), "a dimension of size [1] may have more entries");
    expect_fitting_value(rw, op);
    rw.replace_with(op, broadcast(rw.operand(op, 0), ty));
    Ok(())
}

/// One insertion of a chain, with the elements that it replaces.
struct Insertion {
    op: Op,
    start: usize,
    length: usize,
}

/// The insertions that lead up to `last`, latest first.
fn chain_of(ir: &Ir, last: Op) -> Match<Vec<Op>> {
    let result = ir.result(last);
    let is_continued = ir.users(result).any(|user| ir.is(user, &INSERT) && ir.operand(user, 1) == result);
    ensure!(!is_continued, "it is not the last insertion of its chain");
    let mut chain = Vec::new();
    let mut next = Some(last);
    while let Some(insert) = next {
        ensure!(insert == last || ir.has_one_use(ir.result(insert)), "an earlier insertion has other uses");
        ensure!(static_position(ir, insert).is_some(), "a position in the chain is dynamic");
        chain.push(insert);
        next = ir.made_by(ir.operand(insert, 1), &INSERT);
    }
    Ok(chain)
}

/// The latest insertions of a chain that together replace every element.
fn covering_insertions(rw: &mut Rewriter, chain: &[Op], ty: Type) -> Match<Vec<Insertion>> {
    const INCOMPLETE: Why = "some elements of the first destination remain";
    let count = element_count(ty);
    if !(0..UNALLOCATABLE_ELEMENTS).contains(&count) {
        return Err(rw.crash(&HUGE_VECTOR_LISTED, "it runs out of memory for a table of all elements"));
    }
    let length_of = |ir: &Ir, insert: Op| {
        let part = ir.operand_type(insert, 0);
        if part.is_vector() { element_count(part) } else { 1 }
    };
    let total = chain.iter().fold(0i64, |total, &insert| total.saturating_add(length_of(rw, insert)));
    ensure!(total >= count, INCOMPLETE);
    if count > FOLDED_OPERANDS as i64 {
        return Err(rw.past_limit(Limit::Operands));
    }
    let mut is_replaced = vec![false; count as usize];
    let mut remaining = count;
    let mut insertions = Vec::new();
    for &op in chain {
        ensure!(!indices(rw, op).contains(&POISON_INDEX), "a position in the chain is poison");
        let start = linearize(ty.shape(), indices(rw, op)) as usize;
        let length = length_of(rw, op) as usize;
        let Some(replaced) = is_replaced.get_mut(start..).and_then(|rest| rest.get_mut(..length)) else {
            return Err(rw.undefined(&INSERTED_VALUE_UNCHECKED, "it writes past the end of a table of all elements"));
        };
        remaining -= replaced.iter().filter(|&&was_replaced| !was_replaced).count() as i64;
        replaced.fill(true);
        insertions.push(Insertion { op, start, length });
        if remaining == 0 {
            return Ok(insertions);
        }
    }
    Err(INCOMPLETE)
}

fn chain_to_elements(rw: &mut Rewriter, op: Op) -> Match {
    let ty = rw.result_type(op);
    ensure!(!ty.is_scalable(), "the vector is scalable");
    let chain = chain_of(rw, op)?;
    let insertions = covering_insertions(rw, &chain, ty)?;
    let mut elements = vec![Value::MISSING; element_count(ty) as usize];
    for Insertion { op: insert, start, length } in insertions.into_iter().rev() {
        expect_fitting_value(rw, insert);
        let part = rw.operand(insert, 0);
        if rw.ty(part).is_vector() {
            let split = rw.create(TO_ELEMENTS.draft().operand(part).results(&vec![ty.element(); length]));
            elements[start..start + length].copy_from_slice(&rw.results(split));
        } else {
            elements[start] = part;
        }
    }
    rw.replace_with(op, from_elements(&elements, ty));
    Ok(())
}
