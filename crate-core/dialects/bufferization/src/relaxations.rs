//! What the verifiers of other releases accept in the bufferization dialect, and that of MLIR 22 does not.

use crease_base::prelude::*;

use super::conversions::{TO_BUFFER, TO_TENSOR};

pub static ALL: &[Relaxation] =
    &[Relaxation::of(&[&TO_TENSOR, &TO_BUFFER], Releases::MLIR_20, &["type-mismatch"]).when(may_be_alike).runs()];

/// A size may be static on one side only.
fn may_be_alike(ir: &Ir, op: Op) -> bool {
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    from.element() == to.element() && from.has_compatible_shape(to)
}
