//! Ops that may stand in a `vector.mask`, and what is known of a mask.

use std::rc::Rc;

use crease_base::arith;
use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine, Tensor, fault};

use crate::create_mask::{CONSTANT_MASK, CREATE_MASK};
use crate::mask::MASK;

pub static MASK_VECTOR: Constraint =
    Constraint::new("a vector of i1, of rank 1 or more", |ty| ty.is_vector() && ty.rank() > 0 && ty.element().is_i(1))
        .within(Type::is_vector);

/// MLIR's `MaskableOpInterface`.
pub struct Maskable {
    /// An unknown type where the op is too faulty to tell.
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

/// Whether a lane of a mask lets an op reach memory, which poison must not decide.
pub fn is_set(bit: &Datum) -> Evaluated<bool> {
    bit.as_int().map(|bit| !bit.is_zero()).ok_or_else(|| fault("a lane of the mask is poison"))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MaskFormat {
    AllTrue,
    AllFalse,
    Unknown,
}

/// What MLIR's rules can tell of a mask from the op that makes it.
pub fn mask_format(ir: &Ir, mask: Value) -> MaskFormat {
    let literal = |value| ir.attr(ir.made_by(value, &arith::CONSTANT)?, "value");
    let (is_full, is_empty) = if let Some(bit) = literal(mask).and_then(Attr::as_uniform_int) {
        (!bit.is_zero(), bit.is_zero())
    } else if let Some(op) = ir.made_by(mask, &CONSTANT_MASK) {
        let sizes = ir.ints(op, "mask_dim_sizes");
        (sizes.iter().zip(ir.ty(mask).shape()).all(|(size, whole)| size >= whole), sizes.iter().all(|&size| size <= 0))
    } else if let Some(op) = ir.made_by(mask, &CREATE_MASK) {
        // One that is all true becomes a constant mask first.
        (false, ir.operands(op).into_iter().filter_map(|bound| literal(bound)?.as_i64()).any(|bound| bound <= 0))
    } else {
        (false, false)
    };
    match (is_full, is_empty) {
        (true, _) => MaskFormat::AllTrue,
        (_, true) => MaskFormat::AllFalse,
        _ => MaskFormat::Unknown,
    }
}

/// Whether an op stands in a `vector.mask` that may turn some of its lanes off.
pub fn has_partial_outer_mask(ir: &Ir, op: Op) -> bool {
    masking_op(ir, op).is_some_and(|masking| mask_format(ir, ir.operand(masking, 0)) != MaskFormat::AllTrue)
}
