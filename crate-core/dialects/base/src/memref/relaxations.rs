//! What the verifiers of other releases accept in the memref dialect, and that of MLIR 22 does not.

use crease_engine::verify::passes_own_checks;

use super::access::{LOAD, STORE};
use super::allocation::ALLOCA;
use super::metadata::{REINTERPRET_CAST, given_numbers, stated_numbers};
use super::{ALIGNMENT, ALLOC, CAST, GLOBAL, REALLOC, SUBVIEW};
use crate::common::mixed;
use crate::prelude::*;
use crease_engine::ir::strided::Strided;

pub static ALL: &[Relaxation] = &[
    Relaxation::of(&[&ALLOC, &ALLOCA, &REALLOC], Releases::UNTIL_21, &["attribute"])
        .when(|ir, op| has_odd_alignment(ir, op) && ir.int_attr(op, ALIGNMENT.name) >= Some(0))
        .runs(),
    Relaxation::of(&[&GLOBAL, &LOAD, &STORE], Releases::UNTIL_21, &["attribute"]).when(has_odd_alignment).runs(),
    Relaxation::of(&[&SUBVIEW], Releases::UNTIL_20, &["slice-bounds"]).runs(),
    Relaxation::of(&[&REINTERPRET_CAST], Releases::MLIR_19, &["reinterpreted-type"]).when(may_fit_its_type).runs(),
    Relaxation::of(&[&CAST], Releases::TRUNK, &["cast-layout"]).when(differs_only_in_unit_dims).runs(),
];

/// Whether nothing is amiss but that the alignment is no power of two.
pub fn has_odd_alignment(ir: &Ir, op: Op) -> bool {
    let is_odd = |alignment: Attr| alignment.as_i64().is_some() && !ALIGNMENT.rule.accepts(alignment);
    ir.attr(op, ALIGNMENT.name).is_some_and(is_odd) && passes_own_checks(ir, op)
}

/// The type may state a number that is given only at run time.
fn may_fit_its_type(ir: &Ir, op: Op) -> bool {
    let mut numbers = stated_numbers(ir.result_type(op)).into_iter().zip(given_numbers(ir, op));
    numbers.all(|(stated, given)| shape::sizes_are_compatible(stated, mixed::static_or_dynamic(given)))
}

/// No index steps along a dimension of size 1, so its stride is of no account.
fn differs_only_in_unit_dims(ir: &Ir, op: Op) -> bool {
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    let (Some(old), Some(new)) = (Strided::of(from), Strided::of(to)) else { return false };
    let agrees = |(dim, (&a, &b))| from.dim(dim) == 1 || to.dim(dim) == 1 || shape::sizes_are_compatible(a, b);
    shape::sizes_are_compatible(old.offset, new.offset) && old.strides.iter().zip(&new.strides).enumerate().all(agrees)
}
