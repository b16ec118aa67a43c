//! What the verifiers of other releases accept in the tensor dialect, and that of MLIR 22 does not.

use super::cast::BITCAST;
use super::gather::{GATHER, SCATTER};
use super::{EXTRACT_SLICE, INSERT_SLICE, PARALLEL_INSERT_SLICE};
use crate::prelude::*;

pub static ALL: &[Relaxation] = &[
    Relaxation::of(&[&EXTRACT_SLICE, &INSERT_SLICE, &PARALLEL_INSERT_SLICE], Releases::UNTIL_20, &["slice-bounds"])
        .runs(),
    Relaxation::of(&[&GATHER, &SCATTER], Releases::MLIR_19, &["coordinate-count"]),
    Relaxation::of(&[&BITCAST], Releases::MLIR_19, &["slot-type"]).when(|ir, op| {
        ir.result_type(op).is_tensor() && ir.operand_type(op, 0).element() == ir.result_type(op).element()
    }),
];
