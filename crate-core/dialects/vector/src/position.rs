//! The position of a `vector.extract` or a `vector.insert`: an index for each of some leading dimensions.

use std::ops::Range;

use crease_base::common::mixed;
use crease_base::prelude::*;
use crease_engine::eval::{Evaluated, Machine, Tensor};

use crate::defects::elements::SCCP_KEEPS_GUESSED_INDEX;

/// The index that makes the result poison, in a position or in the mask of a shuffle.
pub const POISON_INDEX: i64 = -1;

pub fn position(ir: &Ir, op: Op) -> Vec<Mixed> {
    mixed::list(ir, op, "dynamic_position", "static_position")
}

/// [`DYNAMIC`] where the index is an operand.
pub fn indices(ir: &Ir, op: Op) -> &'static [i64] {
    ir.ints(op, "static_position")
}

/// `None` if any index is an operand.
pub fn static_position(ir: &Ir, op: Op) -> Option<&'static [i64]> {
    ir.group_range(op, "dynamic_position").is_empty().then(|| indices(ir, op))
}

pub fn to_mixed(indices: &[i64]) -> Vec<Mixed> {
    indices.iter().copied().map(Mixed::index).collect()
}

pub fn set_position(rw: &mut Rewriter, op: Op, position: &[Mixed]) {
    rw.set_group(op, "dynamic_position", &mixed::dynamics(position));
    rw.set_attr(op, "static_position", Attr::i64s(&mixed::statics(position)));
}

/// Makes static each constant index that the verifier would accept, and then tries the `rest` of the op's fold.
pub fn fold_with_static_indices(
    rw: &mut Rewriter,
    op: Op,
    whole: Type,
    rest: &dyn Fn(&mut Rewriter) -> Option<Folded>,
) -> Option<Folded> {
    let old = position(rw, op);
    let mut new = old.clone();
    let mut rests_on_guess = false;
    for (item, &size) in new.iter_mut().zip(whole.shape()) {
        let Some(value) = item.value() else { continue };
        if let Some(index) = rw.constant_int(value).filter(|&index| is_valid_index(index, size)) {
            *item = Mixed::index(index);
            // Only sccp takes a value for a constant that no constant op defines.
            rests_on_guess |= rw.defining_op(value).is_none_or(|maker| rw.def(maker).constant.is_none());
        }
    }
    if new == old {
        return rest(rw);
    }
    set_position(rw, op, &new);
    let Some(Folded::To(results)) = rest(rw) else { return Some(Folded::InPlace) };
    // MLIR keeps the new position even if no op can stand for the result, such as an unsigned number.
    if results[0].attr().is_some_and(|constant| rw.constant_draft(op, constant, rw.result_type(op)).is_none()) {
        return Some(Folded::InPlace);
    }
    if rests_on_guess && rw.avoids(&SCCP_KEEPS_GUESSED_INDEX) {
        set_position(rw, op, &old);
    }
    Some(Folded::To(results))
}

/// Where the part at a position starts among the elements, in row-major order. Indices need not be in bounds.
pub fn linearize(shape: &[i64], indices: &[i64]) -> i64 {
    let indices = indices.iter().chain(std::iter::repeat(&0));
    shape.iter().zip(indices).fold(0, |start, (&size, &index)| start.wrapping_mul(size).wrapping_add(index))
}

/// 1 for a scalar. As in MLIR, it leaves `vscale` aside, and wraps.
pub fn element_count(ty: Type) -> i64 {
    ty.shape().iter().fold(1, |count, &size| count.wrapping_mul(size))
}

pub fn is_valid_index(index: i64, size: i64) -> bool {
    (POISON_INDEX..size).contains(&index)
}

/// Checks that there is an operand for each dynamic index, and no other.
pub fn verify_operand_count(ir: &Ir, op: Op) -> Fallible {
    mixed::verify_list(ir, op, "dynamic_position", "static_position", "index operand", indices(ir, op).len())
}

/// Checks a position in the vector `whole`, at which the op reads or writes a value of type `part`.
pub fn verify(ir: &Ir, op: Op, whole: Type, part: Type) -> Fallible {
    verify_element_types(whole, part)?;
    require!(!part.is_vector() || part.rank() > 0, "rank", "one element must be a scalar, not {part}");
    let indices = indices(ir, op);
    let count = indices.len();
    require!(count <= whole.rank(), "index-count", "{whole} has too few dimensions for a position of length {count}");
    for (dim, (&index, &size)) in indices.iter().zip(whole.shape()).enumerate() {
        require!(
            index == DYNAMIC || is_valid_index(index, size),
            "index-bounds",
            "the index {index} is outside dimension {dim} of {whole}, and is not -1 for poison"
        );
    }
    Ok(())
}

pub fn verify_element_types(a: Type, b: Type) -> Fallible {
    require!(a.element() == b.element(), "element-type", "{a} and {b} must have the same element type");
    Ok(())
}

/// In a run: the elements of `whole` that the op's position selects. `None` if an index is poison or out of bounds,
/// which leaves the result undefined but is no fault: the ops may be speculated.
pub fn selected_elements(m: &Machine, op: Op, whole: &Tensor) -> Evaluated<Option<Range<usize>>> {
    let mut selected = 0..whole.elements().len();
    for (item, &size) in position(m.ir, op).into_iter().zip(&whole.shape) {
        let index = match item {
            Mixed::Value(value) => m.get(value)?.as_int().map(Int::to_i64),
            Mixed::Attr(attr) => attr.as_i64(),
        };
        let Some(index) = index.filter(|index| (0..size).contains(index)) else { return Ok(None) };
        let length = selected.len() / size as usize;
        let start = selected.start + index as usize * length;
        selected = start..start + length;
    }
    Ok(Some(selected))
}
