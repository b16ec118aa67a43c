//! Asking a tensor for its rank and sizes.

use super::{CAST, EMPTY, EXTRACT, EXTRACT_SLICE, GENERATE, RESHAPE, defects, foldable_cast_source};
use crate::arith;
use crate::common::evaluate::{DIMENSION_COUNT, DIMENSION_SIZE};
use crate::common::slices::Slice;
use crate::common::{destination, mixed};
use crate::prelude::*;

static TENSOR_WITH_DIMS: Constraint =
    Constraint::new("a tensor that is not of rank 0", |ty| ty.is_tensor() && ty.ranked_shape() != Some(&[]))
        .within(Type::is_tensor);

ops! {
    DIM = OpDef::new("tensor.dim", "Gives the size of one of a tensor's dimensions.")
        .operands(&[one("source", &TENSOR_WITH_DIMS), one("index", &INDEX)])
        .results(&[one("result", &INDEX)])
        .known_effects()
        .format("attr-dict $source `,` $index `:` type($source)")
        .result_names(&["dim"])
        .fold("Gives a size that is static, or that the op which made the tensor was given.", fold_dim)
        .patterns(&[
            Pattern::new("FoldEmptyTensorWithDimOp", "Gives the size that an empty tensor was made with.", of_empty),
            Pattern::new("DimOfCastOp", "Asks the source of a cast for the size.", of_cast),
            Pattern::new("DimOfDestStyleOp", "Asks the output of a destination-style op for the size.", of_destination_op),
            Pattern::new("DimOfReshapeOp", "Reads the size from the shape operand of a reshape.", of_reshape),
        ])
        .semantics(&DIMENSION_SIZE);

    RANK = OpDef::new("tensor.rank", "Gives the number of a tensor's dimensions.")
        .operands(&[one("tensor", &TENSOR)])
        .results(&[one("result", &INDEX)])
        .pure()
        .format("$tensor attr-dict `:` type($tensor)")
        .result_names(&["rank"])
        .fold("Gives the rank of a ranked tensor as a constant.", |rw, op| {
            Some(Attr::index(rw.operand_type(op, 0).ranked_shape()?.len() as i64).into())
        })
        .semantics(&DIMENSION_COUNT);
}

/// Inserts the constant for a `tensor.dim`, and drafts that op.
pub fn dim(rw: &mut Rewriter, tensor: Value, index: usize) -> Draft {
    DIM.draft().operands([tensor, rw.value(arith::index_constant(index as i64))])
}

/// The dimension asked for, if it is a constant that the source's type has.
fn known_dimension(ir: &Ir, op: Op) -> Option<usize> {
    let index = usize::try_from(ir.constant_int(ir.operand(op, 1))?).ok()?;
    // A faulty rule may have left a memref or a vector here, which MLIR's fold leaves alone.
    let source = ir.operand_type(op, 0);
    (source.is_tensor() && index < source.rank()).then_some(index)
}

/// For an op whose operands are the dynamic sizes of its result.
fn size_operand(ir: &Ir, maker: Op, index: usize) -> Option<Value> {
    mixed::merge(ir.result_type(maker).shape(), &ir.operands(maker)).get(index)?.value()
}

fn fold_dim(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let source = rw.operand(op, 0);
    let index = known_dimension(rw, op)?;
    let ty = rw.ty(source);
    if ty.dim(index) != DYNAMIC {
        return Some(Attr::index(ty.dim(index)).into());
    }
    if let Some(generate) = rw.made_by(source, &GENERATE) {
        return size_operand(rw, generate, index).map(Folded::from);
    }
    if let Some(slice) = rw.made_by(source, &EXTRACT_SLICE).filter(|&op| rw.operand_type(op, 0).rank() == ty.rank()) {
        return Slice::of(rw, slice).sizes.get(index)?.value().map(Folded::from);
    }
    rw.set_operand(op, 0, foldable_cast_source(rw, source)?);
    Some(Folded::InPlace)
}

fn of_empty(rw: &mut Rewriter, op: Op) -> Match {
    let empty = rw.made_by(rw.operand(op, 0), &EMPTY).ok_or("the source is not an empty tensor")?;
    let size = known_dimension(rw, op).and_then(|index| size_operand(rw, empty, index));
    rw.replace(op, &[size.ok_or("the index is not a constant that names a dynamic dimension")?]);
    Ok(())
}

fn of_cast(rw: &mut Rewriter, op: Op) -> Match {
    let cast = rw.made_by(rw.operand(op, 0), &CAST).ok_or("the source is not a cast")?;
    rw.may_break(&defects::DIM_OF_RANK_ZERO);
    rw.replace_with(op, DIM.draft().operands([rw.operand(cast, 0), rw.operand(op, 1)]));
    Ok(())
}

fn of_destination_op(rw: &mut Rewriter, op: Op) -> Match {
    let init = destination::tied_init(rw, rw.operand(op, 0)).ok_or("the source is not a destination-style op")?;
    rw.set_operand(op, 0, init);
    Ok(())
}

fn of_reshape(rw: &mut Rewriter, op: Op) -> Match {
    let reshape = rw.made_by(rw.operand(op, 0), &RESHAPE).ok_or("the source is not a reshape")?;
    rw.insert_at(rw.after(op));
    let mut size = rw.value(EXTRACT.draft().operands([rw.named(reshape, "shape"), rw.operand(op, 1)]));
    if !rw.ty(size).is_index() {
        size = rw.value(arith::INDEX_CAST.draft().operand(size).result(Type::index()));
    }
    rw.replace(op, &[size]);
    Ok(())
}
