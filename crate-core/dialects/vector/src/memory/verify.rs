//! The verifiers of loads, stores and `vector.type_cast`.

use crease_base::memref::{require_index_count, require_no_layout, require_same_space, with_canonical_layout};
use crease_base::prelude::*;
use crease_engine::ir::strided::Strided;

use super::Access;
use crate::dims::dims;

fn require_element(vector: Type, element: Type, base: Type) -> Fallible {
    require!(vector.element() == element, "element-type", "{vector} and {base} differ in element type");
    Ok(())
}

pub fn plain(ir: &Ir, op: Op) -> Fallible {
    let access = Access::of(ir, op);
    let base = ir.ty(access.base);
    let vector = ir.ty(access.vector);
    let is_one_element = !vector.is_scalable() && vector.element_count() == Some(1);
    let has_unit_stride = Strided::of(base).is_some_and(|layout| layout.strides.last().is_none_or(|&last| last == 1));
    require!(is_one_element || has_unit_stride, "layout", "the last dimension of {base} must have stride 1");
    // MLIR asks this even where the vector is a single element of the memref.
    require!(base.rank() >= vector.rank(), "vector-rank", "{base} has a lower rank than {vector}");
    if base.element().is_vector() {
        require!(base.element() == vector, "element-type", "{vector} is not an element of {base}");
    } else {
        require_element(vector, base.element(), base)?;
    }
    require_index_count(base, access.start.len())
}

pub fn masked(ir: &Ir, op: Op) -> Fallible {
    let access = Access::of(ir, op);
    let base = ir.ty(access.base);
    let vector = ir.ty(access.vector);
    require!(base.is_ranked(), "type-kind", "the base must have a rank, but is {base}");
    require_element(vector, base.element(), base)?;
    require_index_count(base, access.start.len())?;
    for other in access.lane_indices.into_iter().chain(access.mask).map(|value| ir.ty(value)) {
        // MLIR compares no more than this; see `has_one_lane_count`.
        let agrees = if access.is_packed { other.dim(0) == vector.dim(0) } else { other.shape() == vector.shape() };
        require!(agrees, "operand-shape", "{other} and {vector} differ in shape");
    }
    if let Some(pass_thru) = access.pass_thru.map(|value| ir.ty(value)) {
        require!(pass_thru == vector, "pass-thru-type", "the pass-through must be {vector}, but is {pass_thru}");
    }
    Ok(())
}

pub fn has_one_lane_count(ir: &Ir, op: Op) -> Fallible {
    let access = Access::of(ir, op);
    let vector = ir.ty(access.vector);
    for other in access.lane_indices.into_iter().chain(access.mask).map(|value| ir.ty(value)) {
        require!(dims(other) == dims(vector), "operand-shape", "{other} and {vector} do not have the same lanes");
    }
    Ok(())
}

pub fn gives_its_base(ir: &Ir, op: Op) -> Fallible {
    let base = ir.operand_type(op, 0);
    if base.is_memref() {
        require!(ir.result_count(op) == 0, "result-type", "a scatter to a memref has no result");
    } else {
        require!(ir.result_types(op)[..] == [base], "result-type", "a scatter to {base} must give that type");
    }
    Ok(())
}

pub fn type_cast(ir: &Ir, op: Op) -> Fallible {
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    require_no_layout(with_canonical_layout(from))?;
    require_no_layout(to)?;
    require_same_space(from, to)?;
    let has_same_scalars = from.element().element() == to.element().element();
    require!(has_same_scalars, "element-type", "{from} and {to} do not hold the same kind of scalar");
    let all_sizes = |ty: Type| [ty.shape(), if ty.element().is_vector() { ty.element().shape() } else { &[] }].concat();
    require!(
        all_sizes(from) == all_sizes(to),
        "cast-shape",
        "{from} and {to} must have the same sizes, counting those of their elements"
    );
    Ok(())
}
