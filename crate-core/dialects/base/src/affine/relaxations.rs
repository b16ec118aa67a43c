//! What the verifiers of other releases accept in the affine dialect, and that of MLIR 22 does not.

use crease_engine::verify::passes_own_checks;

use super::access::{LOAD, STORE, VECTOR_LOAD, VECTOR_STORE};
use super::min_max::{MAX, MIN};
use super::scope::verify_roles;
use super::{APPLY, DELINEARIZE_INDEX, LINEARIZE_INDEX};
use crate::prelude::*;

pub static ALL: &[Relaxation] = &[
    Relaxation::of(&[&APPLY], Releases::UNTIL_20, &["dim-as-symbol"]).runs(),
    Relaxation::of(&[&LOAD, &STORE, &VECTOR_LOAD, &VECTOR_STORE], Releases::UNTIL_20, &["affine-operand"])
        .when(|ir, op| verify_roles(ir, op, &ir.group(op, "indices"), u32::MAX).is_ok())
        .runs(),
    Relaxation::of(&[&MIN, &MAX], Releases::MLIR_19, &["map-results"]),
    Relaxation::of(&[&DELINEARIZE_INDEX, &LINEARIZE_INDEX], Releases::TRUNK, &["slot-type"]).when(works_on_lanes),
];

/// The indices are vectors of one type, while the basis stays scalar.
fn works_on_lanes(ir: &Ir, op: Op) -> bool {
    let lanes = ir.result_type(op);
    let basis = ir.group_range(op, "dynamic_basis");
    let is_as_expected = |(at, ty): (usize, Type)| ty == if basis.contains(&at) { Type::index() } else { lanes };
    lanes.is_vector()
        && lanes.element() == Type::index()
        && ir.operand_types(op).into_iter().chain(ir.result_types(op)).enumerate().all(is_as_expected)
        && passes_own_checks(ir, op)
}
