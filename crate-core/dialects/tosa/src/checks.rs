//! Conditions that several verifiers share.

use crease_base::prelude::*;
use crease_base::quant;
use crease_engine::infer::{self, Dimension};

use super::types::is_builtin_number;

/// The declared name of an operand.
pub fn operand_name(ir: &Ir, op: Op, operand: usize) -> &'static str {
    let slots = ir.def(op).operands;
    slots.get(operand).or(slots.last()).map_or("", |slot| slot.name)
}

pub fn axis(ir: &Ir, op: Op) -> i64 {
    ir.int_attr(op, "axis").unwrap_or(0)
}

/// The axis as an index, which is past every dimension if the axis is negative.
pub fn axis_index(ir: &Ir, op: Op) -> usize {
    usize::try_from(axis(ir, op)).unwrap_or(usize::MAX)
}

pub fn axis_is_in(ir: &Ir, op: Op, ty: Type) -> Fallible {
    require!(!ty.is_ranked() || axis_index(ir, op) < ty.rank(), "axis", "{ty} has no axis {}", axis(ir, op));
    Ok(())
}

/// Whether two element types differ, as far as MLIR looks: it passes over those with a scale for each channel.
pub fn elements_differ(a: Type, b: Type) -> bool {
    let is_compared = |ty: Type| is_builtin_number(ty.element()) || quant::is_per_tensor(ty.element());
    a.element() != b.element() && is_compared(a) && is_compared(b)
}

/// The result has the element type of an operand.
pub fn keeps_element(ir: &Ir, op: Op, operand: usize) -> Fallible {
    let given = ir.operand_type(op, operand).element();
    let result = ir.result_type(op).element();
    let name = operand_name(ir, op, operand);
    require!(!elements_differ(given, result), "element-type", "'{name}' holds {given}, but the result holds {result}");
    Ok(())
}

/// Those of the types that have a rank have the same one.
pub fn same_rank(types: &[Type]) -> Fallible {
    let mut ranked = types.iter().filter(|ty| ty.is_ranked());
    let Some(first) = ranked.next() else { return Ok(()) };
    match ranked.find(|ty| ty.rank() != first.rank()) {
        Some(other) => Err(problem!("rank", "{first} and {other} must have the same rank")),
        None => Ok(()),
    }
}

/// The result has the rank of the first operand.
pub fn keeps_rank(ir: &Ir, op: Op) -> Fallible {
    same_rank(&[ir.operand_type(op, 0), ir.result_type(op)])
}

pub fn same_shape(a: Type, b: Type) -> Fallible {
    require!(a.has_compatible_shape(b), "shape", "{a} and {b} must have the same shape");
    Ok(())
}

/// Each declared result could have the shape that is inferred for it.
pub fn results_fit_inference(ir: &Ir, op: Op) -> Fallible {
    let inferred = infer::components(ir, op).transpose()?.unwrap_or_default();
    for (inferred, declared) in inferred.iter().zip(ir.result_types(op)) {
        let sizes = || shape::describe(&inferred.sizes().unwrap_or_default());
        let name = ir.name(op);
        require!(
            inferred.fits_shape_of(declared),
            "result-shape",
            "'{name}' gives shape {} here, not {declared}",
            sizes()
        );
    }
    Ok(())
}

/// The first known size among dimensions of operands, each given as the operand's number and the dimension.
pub fn first_known(ir: &Ir, op: Op, places: &[(usize, usize)]) -> Dimension {
    let dims = places.iter().map(|&(operand, dim)| Dimension::of(ir, op, operand, dim));
    dims.reduce(Dimension::or).unwrap_or(Dimension::unknown("no operand gives it"))
}

/// Dimensions of operands stand for one size, which this gives.
pub fn one_size(ir: &Ir, op: Op, what: &str, places: &[(usize, usize)]) -> Fallible<i64> {
    agreed_size(ir, op, what, places, &|operand, dim| ir.operand_type(op, operand).dim(dim))
}

/// Like [`one_size`], where `size_at` tells each size.
pub fn agreed_size(
    ir: &Ir,
    op: Op,
    what: &str,
    places: &[(usize, usize)],
    size_at: &dyn Fn(usize, usize) -> i64,
) -> Fallible<i64> {
    let size =
        places.iter().map(|&(operand, dim)| size_at(operand, dim)).find(|&size| size != DYNAMIC).unwrap_or(DYNAMIC);
    for &(operand, dim) in places {
        let found = size_at(operand, dim);
        let name = operand_name(ir, op, operand);
        let agrees = shape::sizes_are_compatible(size, found);
        require!(agrees, "operand-sizes", "the {what} is {size}, but dimension {dim} of '{name}' is {found}");
    }
    Ok(size)
}

/// Every number of an `array<i64>` attribute has at least this value.
pub fn at_least(ir: &Ir, op: Op, name: &str, least: i64) -> Fallible {
    let values = ir.ints(op, name);
    let holds = values.iter().all(|&value| value >= least);
    require!(holds, "attribute-range", "'{name}' must hold numbers of {least} or more, but is {}", listed(values));
    Ok(())
}
