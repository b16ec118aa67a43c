//! `tosa.slice`, `tosa.pad` and `tosa.concat` as tensor ops.

use crease_base::common::mixed;
use crease_base::common::slices::Slice;
use crease_base::prelude::*;
use crease_base::{arith, tensor};
use crease_engine::rewrite::conversion::{ConversionPattern, ConversionState};

use crate::checks::axis_index;
use crate::defects::{LOWER_OUT_OF_RANGE, LOWER_SLICE_TYPE, LOWER_UNRANKED, LOWER_UNSIGNED};
use crate::shapes::{UNSPECIFIED, constant_shape};
use crate::{concat, pad, slice};

pub static SLICE_CONVERTER: ConversionPattern = ConversionPattern {
    name: "SliceConverter",
    summary: "Replaces a slice by tensor.extract_slice. A size of -1 becomes the input's size less the start.",
    op: &slice::SLICE,
    apply: lower_slice,
};

pub static PAD_CONVERTER: ConversionPattern = ConversionPattern {
    name: "PadConverter",
    summary: "Replaces a pad by a tensor.pad that yields the number to fill in.",
    op: &pad::PAD,
    apply: lower_pad,
};

pub static CONCAT_CONVERTER: ConversionPattern = ConversionPattern {
    name: "ConcatConverter",
    summary: "Replaces a concat by an empty tensor, into which each input is inserted.",
    op: &concat::CONCAT,
    apply: lower_concat,
};

pub const UNRANKED: Why = "it has an unranked tensor";

/// The size of each dimension, as a `tensor.dim` where it is dynamic.
pub fn sizes_of(rw: &mut Rewriter, value: Value) -> Vec<Mixed> {
    let shape = rw.ty(value).shape();
    let size = |(index, &size): (usize, &i64)| match size {
        DYNAMIC => {
            let dim = tensor::dim(rw, value, index);
            rw.value_or_fold(dim).into()
        }
        _ => Mixed::index(size),
    };
    shape.iter().enumerate().map(size).collect()
}

/// mlir-opt goes on regardless, and builds tensor ops that need ranks.
fn expect_ranked(rw: &mut Rewriter, types: &[Type]) -> Match {
    let is_ranked = types.iter().all(|ty| ty.is_ranked());
    if !is_ranked && rw.avoids(&LOWER_UNRANKED) { Err(UNRANKED) } else { Ok(()) }
}

/// mlir-opt makes the operand signless, but not the result.
fn input(rw: &mut Rewriter, cx: &mut ConversionState, value: Value) -> Value {
    let stays = rw.ty(value).element().is_unsigned_int() && rw.avoids(&LOWER_UNSIGNED);
    if stays { value } else { cx.converted(rw, value) }
}

fn lower_slice(rw: &mut Rewriter, cx: &mut ConversionState, op: Op) -> Match {
    let declared = Some(rw.result_type(op)).filter(|ty| ty.is_ranked()).ok_or(UNRANKED)?;
    let (starts, mut counts) =
        constant_shape(rw, op, 1).zip(constant_shape(rw, op, 2)).ok_or("'start' or 'size' is not constant")?;
    let source = input(rw, cx, rw.operand(op, 0));
    let shapes = [1, 2].map(|operand| rw.operand(op, operand));
    expect_ranked(rw, &[rw.ty(source)])?;
    let disagrees =
        counts.iter().zip(declared.shape()).any(|(&count, &size)| (count == UNSPECIFIED) != (size == DYNAMIC));
    let is_mended = disagrees && rw.avoids(&LOWER_SLICE_TYPE);
    if is_mended {
        let open =
            counts.iter_mut().zip(declared.shape()).filter(|(count, size)| **count == UNSPECIFIED && **size != DYNAMIC);
        open.for_each(|(count, &size)| *count = size);
    }
    let mut sizes = Vec::new();
    for (dim, (&start, &count)) in starts.iter().zip(&counts).enumerate() {
        sizes.push(if count == UNSPECIFIED { rest_of(rw, source, dim, start).into() } else { Mixed::index(count) });
    }
    let strides = vec![Mixed::index(1); declared.rank()];
    let slice = Slice { offsets: starts.into_iter().map(Mixed::index).collect(), sizes, strides };
    let mut draft = tensor::extract_slice(rw, source, &slice);
    if !is_mended {
        draft.results = [declared][..].into();
    }
    rw.may_break(&LOWER_OUT_OF_RANGE);
    let part = rw.value(draft);
    let part = tensor::cast_if_needed(rw, part, declared);
    cx.replace(rw, op, &[part])?;
    for (operand, shape) in (1..).zip(shapes) {
        if let Some(maker) = rw.defining_op(shape).filter(|_| cx.was_only_use(operand)) {
            rw.erase(maker);
        }
    }
    Ok(())
}

fn rest_of(rw: &mut Rewriter, source: Value, dim: usize, start: i64) -> Value {
    let whole = tensor::dim(rw, source, dim);
    let operands = [rw.value(whole), rw.value(arith::index_constant(start))];
    rw.value(arith::SUBI.draft().operands(operands))
}

fn lower_pad(rw: &mut Rewriter, cx: &mut ConversionState, op: Op) -> Match {
    let amounts = constant_shape(rw, op, 1).ok_or("'padding' is not constant")?;
    let source = rw.operand(op, 0);
    let result = rw.result_type(op);
    expect_ranked(rw, &[rw.ty(source), result])?;
    let first = rw.value(arith::index_constant(0));
    let extract = tensor::EXTRACT.draft().operand(rw.operand(op, 2)).group(&[first]);
    // This converter reads its operands as they were before the pass, when this one was not yet a constant.
    let fill = if cx.was_replaced(rw, op, 2) { rw.value(extract) } else { rw.value_or_fold(extract) };
    let mut padding = tensor::Padding { low: Vec::new(), high: Vec::new() };
    for pair in amounts.chunks_exact(2) {
        padding.low.push(rw.value(arith::index_constant(pair[0])).into());
        padding.high.push(rw.value(arith::index_constant(pair[1])).into());
    }
    let padded = rw.create(tensor::pad(source, &padding, result));
    let body = rw.create_block(rw.region(padded, 0), &vec![Type::index(); padding.low.len()]);
    rw.insert_at(rw.end_of(body));
    rw.create(tensor::YIELD.draft().operand(fill));
    cx.replace(rw, op, &[rw.result(padded)])
}

fn lower_concat(rw: &mut Rewriter, cx: &mut ConversionState, op: Op) -> Match {
    let result = rw.result_type(op);
    let axis = axis_index(rw, op);
    if !result.is_ranked() {
        rw.crash(&LOWER_UNRANKED, "it asks for the rank of an unranked result");
        return Err(UNRANKED);
    }
    let inputs: Values = rw.operands(op).into_iter().map(|value| input(rw, cx, value)).collect();
    expect_ranked(rw, &rw.types(&inputs))?;
    let (&first, rest) = inputs.split_first().ok_or("it has no input")?;
    let axis_value = rw.value(arith::index_constant(axis as i64));
    let mut sizes = sizes_of(rw, first);
    sizes.resize(result.rank(), Mixed::index(0));
    let total = sizes.get_mut(axis).ok_or("its axis is out of range")?;
    let mut starts = vec![Mixed::index(0)];
    for &next in rest {
        starts.push(*total);
        let size = rw.value_or_fold(tensor::DIM.draft().operands([next, axis_value]));
        let start = mixed::to_value(rw, *total);
        let end = rw.value_or_fold(arith::ADDI.draft().operands([start, size]));
        *total = mixed::of_value(rw, end);
    }
    let declared =
        |(&size, computed)| if size == DYNAMIC { mixed::to_value(rw, computed).into() } else { Mixed::index(size) };
    let sizes: Vec<_> = result.shape().iter().zip(sizes).map(declared).collect();
    let mut joined = rw.value(tensor::empty(&sizes, result.element()));
    rw.may_break(&LOWER_OUT_OF_RANGE);
    for (part, start) in inputs.into_iter().zip(starts) {
        let offsets = (0..result.rank()).map(|dim| if dim == axis { start } else { Mixed::index(0) }).collect();
        let slice = Slice { offsets, sizes: sizes_of(rw, part), strides: vec![Mixed::index(1); result.rank()] };
        joined = rw.value_or_fold(tensor::insert_slice(part, joined, &slice));
    }
    cx.replace(rw, op, &[joined])
}
