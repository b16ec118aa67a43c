//! What traits demand of an op's types and regions.

use crate::define::Traits;
use crate::ir::{Ir, Op, Type, shape};
use crate::problem::{Fallible, listed, problem, require};

pub fn check_regions(ir: &Ir, op: Op) -> Fallible {
    let name = ir.name(op);
    for region in ir.regions(op) {
        let Some(entry) = ir.entry(region) else { continue };
        let is_single_block = ir.has(op, Traits::SINGLE_BLOCK);
        let takes_no_arguments = ir.has(op, Traits::NO_REGION_ARGUMENTS);
        require!(
            !is_single_block || ir.has_one_block(region),
            "block-count",
            "a region of '{name}' can have only one block"
        );
        require!(
            !takes_no_arguments || ir.arg_count(entry) == 0,
            "region-arguments",
            "a region of '{name}' takes no arguments"
        );
    }
    Ok(())
}

pub fn check_types(ir: &Ir, op: Op) -> Fallible {
    let name = ir.name(op);
    let about_types = Traits::SAME_TYPE | Traits::SAME_OPERAND_TYPES | Traits::SAME_SHAPE | Traits::SAME_ELEMENT_TYPE;
    if !ir.def(op).traits.intersects(about_types | Traits::ELEMENTWISE) {
        return Ok(());
    }
    let mut all = ir.result_types(op);
    all.extend_from_slice(&ir.operand_types(op));
    if all.windows(2).all(|pair| pair[0] == pair[1]) {
        return Ok(());
    }
    let (results, operands) = all.split_at(ir.result_count(op));
    let has = |traits| ir.has(op, traits);
    let unmet = if has(Traits::SAME_TYPE) && !all.iter().all(|&ty| are_compatible(ty, all[0])) {
        "its operands and results to have one type"
    } else if has(Traits::SAME_OPERAND_TYPES) && operands.iter().any(|&ty| ty != operands[0]) {
        "its operands to have one type"
    } else if has(Traits::SAME_SHAPE) && !shape::all_compatible(&all) {
        "its operands and results to have one shape"
    } else if has(Traits::SAME_ELEMENT_TYPE) && all.iter().any(|ty| ty.element() != all[0].element()) {
        "its operands and results to have one element type"
    } else if has(Traits::ELEMENTWISE) && !is_elementwise(operands, results) {
        "all results, and at least one operand, to be of one kind and shape if any is a vector or tensor"
    } else {
        return Ok(());
    };
    Err(problem!("type-mismatch", "'{name}' needs {unmet}, but has {} -> {}", listed(operands), listed(results)))
}

/// MLIR's `SameOperandsAndResultType` asks less than its name says: `tensor<2xf32>` and `tensor<?xf32>` pass.
fn are_compatible(a: Type, b: Type) -> bool {
    a.element() == b.element() && a.has_compatible_shape(b) && a.encoding() == b.encoding()
}

fn is_elementwise(operands: &[Type], results: &[Type]) -> bool {
    let is_container = |ty: &Type| ty.is_vector() || ty.is_tensor();
    let containers: Vec<Type> = operands.iter().chain(results).copied().filter(is_container).collect();
    let kind = |ty: &Type| (ty.is_vector(), ty.is_ranked());
    containers.is_empty()
        || operands.iter().any(is_container)
            && results.iter().all(is_container)
            && containers.iter().all(|ty| kind(ty) == kind(&containers[0]))
            && shape::all_compatible(&containers)
}
