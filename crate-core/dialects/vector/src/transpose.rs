//! Permuting dimensions.

use crease_base::common::encode::move_all;
use crease_base::prelude::*;
use crease_engine::eval::{Evaluated, Machine, each_index, row_major_strides};

use crate::broadcast::{BROADCAST, broadcast, rebroadcast_scalar};
use crate::constraints::VECTOR;
use crate::create_mask::{CONSTANT_MASK, CREATE_MASK, constant_mask};
use crate::defects::layout::{TRANSPOSE_OF_SCALABLE_BROADCAST, TRANSPOSE_SCALABILITY};
use crate::dims::{Dim, dims, vector_of};
use crate::elements::{FROM_ELEMENTS, from_elements};
use crate::rearrange::{fold_poison, fold_splat, pick_elements, verify_same_element};
use crate::shape_cast::{SHAPE_CAST, shape_cast};

ops! {
    TRANSPOSE = OpDef::new("vector.transpose", "Permutes the dimensions of a vector.")
        .operands(&[one("vector", &VECTOR)])
        .results(&[one("result", &VECTOR)])
        .attrs(&[attr("permutation", &I64_LIST_ATTR)])
        .pure()
        .format("$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)")
        .verify(verify)
        .extra_checks(&[ExtraCheck::Gap(&TRANSPOSE_SCALABILITY, verify_scalability)])
        .fold("Transposes a splat or poison, and drops a transpose that changes neither the type nor the order.", fold)
        .patterns(&[
            Pattern::new("FoldTransposeCreateMask", "Makes a mask with its bounds permuted.", of_mask),
            Pattern::new("FoldTransposeShapeCast", "Merges a transpose that only moves unit dimensions into the shape cast before it.", of_shape_cast),
            Pattern::new("TransposeFolder", "Merges two transposes.", merge),
            Pattern::new("FoldTransposeSplat", "Broadcasts a scalar straight to the transposed type.", rebroadcast_scalar),
            Pattern::new("FoldTransposeFromElements", "Lists the elements in their transposed order.", of_elements),
            Pattern::new("FoldTransposeBroadcast", "Broadcasts straight to the transposed type, if only repeated dimensions move.", of_broadcast),
        ])
        .semantics(&Semantics::new(evaluate).encoding(move_all));
}

/// Dimension `i` of the result is dimension `permutation[i]` of the source.
pub fn transpose(ir: &Ir, source: Value, permutation: &[i64]) -> Draft {
    let from = ir.ty(source);
    let ty = vector_of(&permuted(&dims(from), permutation), from.element());
    transpose_to(source, permutation, ty)
}

fn transpose_to(source: Value, permutation: &[i64], ty: Type) -> Draft {
    TRANSPOSE.draft().operand(source).attr("permutation", Attr::i64s(permutation)).result(ty)
}

/// Leaves out what an invalid permutation names in vain.
fn permuted<T: Copy>(items: &[T], permutation: &[i64]) -> Vec<T> {
    permutation.iter().filter_map(|&from| items.get(usize::try_from(from).ok()?).copied()).collect()
}

/// Whether a transpose only moves unit dimensions, so that the elements keep their row-major order.
pub fn preserves_order(ir: &Ir, op: Op) -> bool {
    let source_dims = dims(ir.operand_type(op, 0));
    ir.ints(op, "permutation").iter().filter(|&&from| source_dims.get(from as usize) != Some(&Dim::UNIT)).is_sorted()
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    verify_same_element(ir, op)?;
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    let permutation = ir.ints(op, "permutation");
    let rank = from.rank();
    require!(to.rank() == rank, "rank", "a transpose keeps the rank, but goes from {from} to {to}");
    require!(
        permutation.len() == rank && (0..rank as i64).all(|dim| permutation.contains(&dim)),
        "permutation",
        "the permutation must name each dimension of {from} once, but is {permutation:?}"
    );
    require!(
        permuted(from.shape(), permutation) == to.shape(),
        "result-shape",
        "permuting {from} by {permutation:?} does not give {to}"
    );
    Ok(())
}

fn verify_scalability(ir: &Ir, op: Op) -> Fallible {
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    let expected = vector_of(&permuted(&dims(from), ir.ints(op, "permutation")), from.element());
    require!(to == expected, "scalable-dims", "transposing {from} gives {expected}, but the result is {to}");
    Ok(())
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    if let Some(constant) = fold_splat(rw, op).or_else(|| fold_poison(rw, op)) {
        return Some(constant);
    }
    let source = rw.operand(op, 0);
    (rw.ty(source) == rw.result_type(op) && preserves_order(rw, op)).then(|| source.into())
}

fn of_mask(rw: &mut Rewriter, op: Op) -> Match {
    let source = rw.operand(op, 0);
    let permutation = rw.ints(op, "permutation");
    let ty = rw.result_type(op);
    let draft = if let Some(mask) = rw.made_by(source, &CREATE_MASK) {
        CREATE_MASK.draft().group(&permuted(&rw.operands(mask), permutation)).result(ty)
    } else {
        let mask =
            rw.made_by(source, &CONSTANT_MASK).ok_or("the source is not made by create_mask or constant_mask")?;
        constant_mask(&permuted(rw.ints(mask, "mask_dim_sizes"), permutation), ty)
    };
    rw.replace_with(op, draft);
    Ok(())
}

fn of_shape_cast(rw: &mut Rewriter, op: Op) -> Match {
    let cast = rw.made_by(rw.operand(op, 0), &SHAPE_CAST).ok_or("the source is not a shape cast")?;
    ensure!(preserves_order(rw, op), "the transpose changes the order of the elements");
    rw.replace_with(op, shape_cast(rw.operand(cast, 0), rw.result_type(op)));
    Ok(())
}

fn merge(rw: &mut Rewriter, op: Op) -> Match {
    let earlier = rw.made_by(rw.operand(op, 0), &TRANSPOSE).ok_or("the source is not a transpose")?;
    let permutation = permuted(rw.ints(earlier, "permutation"), rw.ints(op, "permutation"));
    rw.replace_with(op, transpose_to(rw.operand(earlier, 0), &permutation, rw.result_type(op)));
    Ok(())
}

fn of_elements(rw: &mut Rewriter, op: Op) -> Match {
    let producer = rw.made_by(rw.operand(op, 0), &FROM_ELEMENTS).ok_or("the source is not made by from_elements")?;
    let ty = rw.result_type(op);
    ensure!(ty.element_count() == Some(rw.operand_count(producer) as i64), "the source has another number of elements");
    let strides = permuted(&row_major_strides(rw.result_type(producer).shape()), rw.ints(op, "permutation"));
    let mut elements = Values::new();
    each_index(ty.shape(), &mut |index| {
        let position =
            index.iter().zip(&strides).fold(0i64, |sum, (at, &stride)| sum.wrapping_add(at.wrapping_mul(stride)));
        elements.push(rw.operand(producer, position as usize));
        Match::Ok(())
    })?;
    rw.replace_with(op, from_elements(&elements, ty));
    Ok(())
}

fn of_broadcast(rw: &mut Rewriter, op: Op) -> Match {
    let producer = rw.made_by(rw.operand(op, 0), &BROADCAST).ok_or("the source is not a broadcast")?;
    let source = rw.operand(producer, 0);
    let permutation = rw.ints(op, "permutation");
    let source_dims = dims(rw.ty(source));
    let new_count = permutation.len().checked_sub(source_dims.len()).ok_or("the broadcast lowers the rank")?;
    let mut moves_scalable_unit = false;
    for (dim, position) in source_dims.iter().zip(new_count..) {
        let stays = permutation[position] == position as i64;
        // MLIR takes `[1]` for a unit dimension here.
        if dim.size == 1 {
            moves_scalable_unit |= dim.is_scalable && !stays;
            continue;
        }
        ensure!(stays, "the transpose moves a dimension that is not repeated");
        ensure!(
            permutation[..position].iter().all(|&from| from < position as i64),
            "the transpose moves a dimension past one that is not repeated"
        );
    }
    ensure!(
        !moves_scalable_unit || !rw.avoids(&TRANSPOSE_OF_SCALABLE_BROADCAST),
        "the transpose moves a scalable dimension that is not repeated"
    );
    rw.replace_with(op, broadcast(source, rw.result_type(op)));
    Ok(())
}

fn evaluate(m: &mut Machine, op: Op) -> Evaluated {
    let permutation = m.ir.ints(op, "permutation");
    let result_dim = |dim: i64| permutation.iter().position(|&from| from == dim).map_or(-1, |found| found as i64);
    let inverse: Vec<i64> = (0..permutation.len() as i64).map(result_dim).collect();
    pick_elements(m, op, &|index| permuted(index, &inverse))
}
