//! Ops on formats in which each block of 32 small numbers shares a scale.

use crease_base::prelude::*;
use crease_engine::infer::{Components, Dimension, Infer};

use super::attrs::BLOCK_SIZE;
use super::checks::{elements_differ, first_known, one_size, same_shape};
use super::convert::converted;
use super::evaluate;
use super::syntax::{OPERATOR, with_bare_enums};
use super::types::{BLOCK_DATA, BLOCK_DATA_3D, BLOCK_SCALES, BLOCK_SCALES_3D, NUMBERS_3D, NUMBERS_WITH_AXIS};

/// The only block size that there is.
pub const BLOCK: i64 = 32;

static BLOCK_OP: OpDef = with_bare_enums(OPERATOR).attrs(&[BLOCK_SIZE]);

ops! {
    CAST_FROM_BLOCK_SCALED = BLOCK_OP.named("tosa.cast_from_block_scaled", "Applies the scales to block-scaled data.")
        .operands(&[one("input_data", &BLOCK_DATA), one("input_scale", &BLOCK_SCALES)])
        .results(&[one("output_data", &NUMBERS_WITH_AXIS)])
        .verify(|ir, op| verify_cast(ir, op, ir.operand_type(op, 0), ir.operand_type(op, 1)))
        .interfaces(&[&Infer(|ir, op| Ok(vec![converted(ir, op)]))])
        .semantics(&evaluate::block_scaled::JOIN);

    CAST_TO_BLOCK_SCALED = BLOCK_OP
        .named("tosa.cast_to_block_scaled", "Splits a tensor into data and a scale per block.")
        .operands(&[one("input_data", &NUMBERS_WITH_AXIS)])
        .results(&[one("output_data", &BLOCK_DATA), one("output_scale", &BLOCK_SCALES)])
        .result_names(&["output_data", "output_scale"])
        .verify(|ir, op| verify_cast(ir, op, ir.result_type(op), ir.ty(ir.result_at(op, 1))))
        .interfaces(&[&Infer(infer_split)])
        .semantics(&evaluate::block_scaled::SPLIT);

    MATMUL_T_BLOCK_SCALED = BLOCK_OP
        .named("tosa.matmul_t_block_scaled", "Multiplies batches of block-scaled matrices, the second one transposed.")
        .operands(&[
            one("a_data", &BLOCK_DATA_3D),
            one("a_scale", &BLOCK_SCALES_3D),
            one("b_data", &BLOCK_DATA_3D),
            one("b_scale", &BLOCK_SCALES_3D),
        ])
        .results(&[one("output_data", &NUMBERS_3D)])
        .verify(verify_matmul)
        .interfaces(&[&Infer(infer_matmul)])
        .semantics(&evaluate::block_scaled::MATRIX_PRODUCT);
}

pub fn is_in_blocks(size: i64, scales: i64) -> Fallible {
    if size != DYNAMIC {
        require!(size % BLOCK == 0, "block-size", "the last size of the data, {size}, must be a multiple of {BLOCK}");
        let fits = shape::sizes_are_compatible(size / BLOCK, scales);
        require!(fits, "block-scales", "{size} numbers need {} scales, but there are {scales}", size / BLOCK);
    }
    Ok(())
}

fn verify_cast(ir: &Ir, op: Op, data: Type, scales: Type) -> Fallible {
    let input = ir.operand_type(op, 0);
    same_shape(input, ir.result_type(op))?;
    is_in_blocks(input.shape().last().copied().unwrap_or(DYNAMIC), DYNAMIC)?;
    let (Some((&size, outer)), Some((&count, outer_scales))) = (data.shape().split_last(), scales.shape().split_last())
    else {
        return Ok(());
    };
    let agree = shape::are_compatible(outer, outer_scales);
    require!(agree, "block-scales", "{data} and its scales, {scales}, may differ only in their last size");
    is_in_blocks(if size == DYNAMIC { size } else { size - size % BLOCK }, count)
}

fn infer_split(ir: &Ir, op: Op) -> Fallible<Vec<Components>> {
    let scales = Components::shaped_like(ir, op, 0).with_dims(|dims| {
        if let Some(last) = dims.last_mut() {
            *last = last.derive("it is {} over the block size", |size| Some(size / BLOCK));
        }
    });
    Ok(vec![converted(ir, op), scales.with_element(Type::float(FloatFormat::F8E8M0FNU), "every scale has this type")])
}

fn verify_matmul(ir: &Ir, op: Op) -> Fallible {
    let a = ir.operand_type(op, 0).element();
    let b = ir.operand_type(op, 2).element();
    require!(!elements_differ(a, b), "element-type", "'a_data' holds {a}, but 'b_data' holds {b}");
    let batch = one_size(ir, op, "batch size of A", &[(0, 0), (1, 0)])?;
    let other_batch = one_size(ir, op, "batch size of B", &[(2, 0), (3, 0)])?;
    let broadcasts = other_batch == 1 || shape::sizes_are_compatible(batch, other_batch);
    require!(broadcasts, "operand-sizes", "the batch size of B must be 1 or {batch}, but is {other_batch}");
    let height = one_size(ir, op, "height", &[(0, 1), (1, 1)])?;
    let width = one_size(ir, op, "width", &[(2, 1), (3, 1)])?;
    let channels = one_size(ir, op, "number of channels", &[(0, 2), (2, 2)])?;
    is_in_blocks(channels, one_size(ir, op, "number of blocks", &[(1, 2), (3, 2)])?)?;
    let sizes = [if batch == DYNAMIC { other_batch } else { batch }, height, width];
    same_shape(ir.result_type(op).with_shape(&sizes), ir.result_type(op))
}

fn infer_matmul(ir: &Ir, op: Op) -> Fallible<Vec<Components>> {
    let others = [2, 3].map(|operand| Dimension::of(ir, op, operand, 0));
    let batch =
        others.into_iter().filter(|dim| dim.size != 1).fold(first_known(ir, op, &[(0, 0), (1, 0)]), Dimension::or);
    let shape =
        Components::ranked([batch, first_known(ir, op, &[(0, 1), (1, 1)]), first_known(ir, op, &[(2, 1), (3, 1)])]);
    Ok(vec![shape.with_element(Type::float(FloatFormat::F32), "the specification sums block-scaled products in it")])
}
