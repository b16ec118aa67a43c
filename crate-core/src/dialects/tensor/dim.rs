//! Asking a tensor for its rank and sizes.

use crate::dialects::arith;
use crate::dialects::prelude::*;

static TENSOR_WITH_DIMS: Constraint =
    Constraint::new("a tensor that is not of rank 0", |ty| ty.is_tensor() && ty.ranked_shape() != Some(&[]));

ops! {
    DIM = OpDef::new("tensor.dim", "Gives the size of one of a tensor's dimensions.")
        .operands(&[one("source", &TENSOR_WITH_DIMS), one("index", &INDEX)])
        .results(&[one("result", &INDEX)])
        .known_effects()
        .format("attr-dict $source `,` $index `:` type($source)")
        .result_names(&["dim"]);

    RANK = OpDef::new("tensor.rank", "Gives the number of a tensor's dimensions.")
        .operands(&[one("tensor", &TENSOR)])
        .results(&[one("result", &INDEX)])
        .pure()
        .format("$tensor attr-dict `:` type($tensor)")
        .result_names(&["rank"])
        .fold("Gives the rank of a ranked tensor as a constant.", |rw, op| {
            Some(Attr::index(rw.operand_type(op, 0).ranked_shape()?.len() as i64).into())
        });
}

/// Inserts the constant for a `tensor.dim`, and drafts that op.
pub fn dim(rw: &mut Rewriter, tensor: Value, index: usize) -> Draft {
    DIM.draft().operands([tensor, rw.value(arith::index_constant(index as i64))])
}

/// A static size, or else a `tensor.dim`, folded if it can be.
pub fn mixed_size(rw: &mut Rewriter, tensor: Value, index: usize) -> Mixed {
    match rw.ty(tensor).dim(index) {
        DYNAMIC => {
            let draft = dim(rw, tensor, index);
            rw.value_or_fold(draft).into()
        }
        size => Mixed::index(size),
    }
}

pub fn mixed_sizes(rw: &mut Rewriter, tensor: Value) -> Vec<Mixed> {
    (0..rw.ty(tensor).rank()).map(|index| mixed_size(rw, tensor, index)).collect()
}
