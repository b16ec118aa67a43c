//! Ops that may stand in a `vector.mask`.

use std::rc::Rc;

use crease_base::prelude::*;
use crease_engine::eval::{Evaluated, Machine, Tensor};

use crate::mask::MASK;

/// MLIR's `MaskableOpInterface`.
pub struct Maskable {
    pub expected_mask: fn(&Ir, Op) -> Type,
    pub supports_passthru: bool,
}

/// The `vector.mask` that masks an op.
pub fn masking_op(ir: &Ir, op: Op) -> Option<Op> {
    ir.parent(op).filter(|&parent| ir.is(parent, &MASK))
}

/// In a run: the mask of the `vector.mask` around an op. The op's own evaluator applies it.
pub fn outer_mask(m: &Machine, op: Op) -> Evaluated<Option<Rc<Tensor>>> {
    masking_op(m.ir, op).map(|masking| m.tensor(m.ir.operand(masking, 0))).transpose()
}
