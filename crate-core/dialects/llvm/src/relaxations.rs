//! What the verifiers of other releases accept in the llvm dialect, and that of MLIR 22 does not.

use crease_base::prelude::*;

use crate::constants::CONSTANT;
use crate::control::COND_BR;
use crate::slots::{FLOAT_LANES, INT_LANES};
use crate::types;

pub static ALL: &[Relaxation] = &[
    Relaxation::of(&[&COND_BR], Releases::UNTIL_20, &["branch-weights"])
        .when(|ir, op| ir.ints(op, "branch_weights").len() == ir.successor_count(op))
        .runs(),
    Relaxation::of(&[], Releases::UNTIL_20, &["type-mismatch"])
        .when(|ir, op| ["llvm.intr.ctlz", "llvm.intr.cttz"].contains(&ir.def(op).name)),
    Relaxation::of(&[&CONSTANT], Releases::MLIR_19, &["constant-type", "scalable-constant"]).when(is_of_members),
    Relaxation::of(&[&CONSTANT], Releases::UNTIL_20, &["constant-type"])
        .when(|ir, op| is_of_members(ir, op) && has_count_of_its_type(ir, op)),
    Relaxation::of(&[&CONSTANT], Releases::MLIR_21, &["constant-type"])
        .when(|ir, op| ir.attr(op, "value").is_some_and(Attr::is_elements) && has_count_of_its_type(ir, op)),
    Relaxation::of(&[], Releases::TRUNK, &["slot-type"]).when(scales_each_lane).runs(),
];

/// Trunk's `ldexp` takes a vector of exponents too.
fn scales_each_lane(ir: &Ir, op: Op) -> bool {
    let [numbers, exponents] = [0, 1].map(|index| ir.operand_type(op, index));
    ir.def(op).name == "llvm.intr.ldexp"
        && (FLOAT_LANES.accepts)(numbers)
        && (INT_LANES.accepts)(exponents)
        && types::same_lanes(numbers, exponents)
        && ir.result_type(op) == numbers
}

/// Those releases did not compare the type of each member with that of the constant.
fn is_of_members(ir: &Ir, op: Op) -> bool {
    ir.attr(op, "value").is_some_and(|value| value.is_elements() || value.as_array().is_some())
}

fn has_count_of_its_type(ir: &Ir, op: Op) -> bool {
    let Some(value) = ir.attr(op, "value") else { return false };
    let ty = ir.result_type(op);
    let given = value.as_array().map(|items| items.len() as i64).or_else(|| value.ty()?.element_count());
    (ty.is_vector() || types::as_array(ty).is_some()) && given == crate::literals::leaves(ty).1
}
