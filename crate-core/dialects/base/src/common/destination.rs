//! Destination-style ops: each tensor result is an updated copy of one of the operands called inits.

use std::ops::Range;

use crate::prelude::*;

/// An op interface.
pub struct DestinationStyle {
    /// The operand slot that holds the inits. All other operands are inputs.
    pub inits: &'static str,
    /// Whether it gets `FoldTensorCastProducerOp`. Loops, and ops with a pattern of their own for that, do not.
    pub absorbs_casts: bool,
}

/// Where the inits stand among the operands; empty for other ops.
pub fn init_range(ir: &Ir, op: Op) -> Range<usize> {
    ir.def(op).interface::<DestinationStyle>().map_or(0..0, |style| ir.group_range(op, style.inits))
}

pub fn inits(ir: &Ir, op: Op) -> Values {
    ir.operands_in(op, init_range(ir, op))
}

pub fn inputs(ir: &Ir, op: Op) -> Values {
    let inits = init_range(ir, op);
    (0..ir.operand_count(op)).filter(|index| !inits.contains(index)).map(|index| ir.operand(op, index)).collect()
}

/// The init that a result of a destination-style op updates.
pub fn tied_init(ir: &Ir, result: Value) -> Option<Value> {
    let op = ir.defining_op(result)?;
    init_range(ir, op).nth(ir.position(result)).map(|index| ir.operand(op, index))
}

/// Whether an operand is a tensor and none is a memref.
pub fn has_pure_tensor_semantics(ir: &Ir, op: Op) -> bool {
    let types = ir.operand_types(op);
    types.iter().any(|ty| ty.is_tensor()) && !types.iter().any(|ty| ty.is_memref())
}

/// Whether an operand is a memref and none is a tensor.
pub fn has_pure_buffer_semantics(ir: &Ir, op: Op) -> bool {
    let types = ir.operand_types(op);
    types.iter().any(|ty| ty.is_memref()) && !types.iter().any(|ty| ty.is_tensor())
}

/// MLIR runs this after the ops in the regions were verified.
pub fn verify(ir: &Ir, op: Op) -> Fallible {
    let types = ir.types(&inits(ir, op));
    for ty in &types {
        require!(ty.is_tensor() || ty.is_memref(), "init-type", "an output must be a tensor or memref, but is {ty}");
    }
    let tensors = |types: &[Type]| types.iter().filter(|ty| ty.is_tensor()).count();
    let outputs = tensors(&types);
    let results = tensors(&ir.result_types(op));
    require!(
        outputs == results,
        "init-count",
        "each tensor output needs a result, but this has {} and {}",
        counted(outputs, "tensor output"),
        counted(results, "tensor result")
    );
    for (index, &init) in types.iter().enumerate().filter(|(_, ty)| ty.is_tensor()) {
        let result = ir.ty(ir.result_at(op, index));
        require!(init == result, "init-result-type", "output {index} has type {init}, but its result has {result}");
    }
    Ok(())
}
