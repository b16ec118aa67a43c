//! Pieces that the inference of several ops shares.

use crease_base::prelude::*;
use crease_engine::infer::{Components, Dimension, Infer};

/// The result is like the first operand.
pub static LIKE_INPUT: Infer = Infer(|ir, op| with_input_element(ir, op, Components::shaped_like(ir, op, 0)));

/// A `!tosa.shape` can claim billions of entries. Past this many, it is not taken to give a rank.
const MAX_RANK: usize = 1 << 16;

/// The one result of an op that keeps the element type of its first operand.
pub fn with_input_element(ir: &Ir, op: Op, shape: Components) -> Fallible<Vec<Components>> {
    Ok(vec![shape.with_element(ir.operand_type(op, 0).element(), "the op keeps that of its input")])
}

pub fn of_unknown_sizes(rank: usize, why: &'static str) -> Components {
    if rank > MAX_RANK { Components::unranked() } else { Components::ranked(vec![Dimension::unknown(why); rank]) }
}

/// The type in which the specification sums products of these integers.
pub fn int_accumulator(element: Type) -> Option<Type> {
    [(8, 32), (16, 48)].into_iter().find(|widths| element.is_i(widths.0)).map(|widths| Type::int(widths.1))
}

/// Sets the element type that the specification gives for an input's, or says that it gives none.
pub fn with_specified_element(shape: Components, element: Option<Type>) -> Fallible<Vec<Components>> {
    let origin = match element {
        Some(_) => "the specification gives it for this input type",
        None => "the specification gives no single one for this input type",
    };
    Ok(vec![shape.with_element(element, origin)])
}
