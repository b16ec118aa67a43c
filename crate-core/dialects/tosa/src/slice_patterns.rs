//! The canonicalization patterns of `tosa.slice`.

use crease_base::prelude::*;

use super::checks::axis_index;
use super::concat::CONCAT;
use super::defects::{SLICE_TO_END, UNRANKED_FOLD};
use super::pad::PAD;
use super::shapes::{UNSPECIFIED, constant_shape, shape_value};
use super::slice::SLICE;

pub const PATTERNS: &[Pattern] = &[
    Pattern::new("ConcatSliceOptimization", "Slices the one operand of a concatenation that holds the box.", of_concat),
    Pattern::new("PadSliceOptimization", "Leaves out the padding that the slice would cut off.", of_pad),
    Pattern::new(
        "SliceDynamicSizeCanonicalization",
        "Replaces a size of -1 by the result's static size.",
        fill_in_sizes,
    ),
];

fn constant_box(ir: &Ir, op: Op) -> Match<(Vec<i64>, Vec<i64>)> {
    let (starts, sizes) = constant_shape(ir, op, 1).zip(constant_shape(ir, op, 2)).ok_or("the box is not constant")?;
    let rank = ir.operand_type(op, 0).rank();
    ensure!(starts.len() == rank && sizes.len() == rank, "the box does not have the input's rank");
    Ok((starts, sizes))
}

fn replace_slice(rw: &mut Rewriter, op: Op, operands: [Value; 3]) -> Match {
    rw.replace_with(op, SLICE.draft().operands(operands).result(rw.result_type(op)));
    Ok(())
}

fn of_concat(rw: &mut Rewriter, op: Op) -> Match {
    let concat = rw.made_by(rw.operand(op, 0), &CONCAT).ok_or("the input is not a 'tosa.concat'")?;
    ensure!(rw.result_type(concat).has_static_shape(), "the concatenation has no static shape");
    let (mut starts, sizes) = constant_box(rw, op)?;
    let axis = axis_index(rw, concat);
    let parts = rw.operands(concat);
    let &size = sizes.get(axis).ok_or("the concatenation has no such axis")?;
    for (index, &part) in parts.iter().enumerate() {
        ensure!(rw.ty(part).has_static_shape(), "an operand of the concatenation has no static shape");
        let length = rw.ty(part).dim(axis);
        if starts[axis] >= 0 && starts[axis].saturating_add(size) <= length {
            let reaches_further = size == UNSPECIFIED && index + 1 < parts.len();
            ensure!(!(reaches_further && rw.avoids(&SLICE_TO_END)), "a size of -1 reaches into later operands");
            let operands = [part, shape_value(rw, &starts), shape_value(rw, &sizes)];
            return replace_slice(rw, op, operands);
        }
        starts[axis] = starts[axis].saturating_sub(length);
    }
    Err("the box is not within one operand")
}

fn of_pad(rw: &mut Rewriter, op: Op) -> Match {
    let pad = rw.made_by(rw.operand(op, 0), &PAD).ok_or("the input is not a 'tosa.pad'")?;
    ensure!(rw.has_one_use(rw.result(pad)), "the padded tensor has other uses");
    let input = rw.operand_type(pad, 0);
    ensure!(input.is_ranked() && rw.result_type(pad).is_ranked(), "a tensor is unranked");
    let old_padding = constant_shape(rw, pad, 1).ok_or("the padding is not constant")?;
    let (old_starts, sizes) = constant_box(rw, op)?;
    ensure!(old_padding.len() == 2 * sizes.len() && input.rank() == sizes.len(), "the ranks do not agree");
    let mut padding = old_padding.clone();
    let mut starts = old_starts.clone();
    let mut shape = input.shape().to_vec();
    let mut cuts_short = false;
    for (dim, [low, high]) in padding.as_chunks_mut().0.iter_mut().enumerate() {
        let start = starts[dim];
        let size = sizes[dim];
        let length = shape[dim];
        if length == DYNAMIC {
            ensure!(start == 0 && size == UNSPECIFIED, "a dynamic dimension is sliced");
            continue;
        }
        let end = start.saturating_add(size);
        let input_end = low.saturating_add(length);
        ensure!(start >= 0 && end <= input_end.saturating_add(*high), "the box is out of bounds");
        let new_high = end.saturating_sub(input_end).max(0);
        cuts_short |= size == UNSPECIFIED && new_high != *high;
        starts[dim] = start.saturating_sub(*low).max(0);
        (*low, *high) = (low.saturating_sub(start).max(0), new_high);
        shape[dim] = low.saturating_add(length).saturating_add(*high);
    }
    ensure!(padding != old_padding || starts != old_starts, "the slice keeps all of the padding");
    ensure!(!(cuts_short && rw.avoids(&SLICE_TO_END)), "a size of -1 reaches into the padding at the end");
    let operands = [rw.operand(pad, 0), shape_value(rw, &padding), rw.operand(pad, 2)];
    rw.locate_at(pad);
    let padded = rw.value(PAD.draft().operands(operands).result(Type::tensor(&shape, input.element())));
    rw.locate_at(op);
    let operands = [padded, shape_value(rw, &starts), rw.operand(op, 2)];
    replace_slice(rw, op, operands)
}

fn fill_in_sizes(rw: &mut Rewriter, op: Op) -> Match {
    let sizes = constant_shape(rw, op, 2).ok_or("'size' is not constant")?;
    let result = rw.result_type(op);
    if sizes.contains(&UNSPECIFIED) && !result.is_ranked() {
        return Err(rw.crash(&UNRANKED_FOLD, "it takes the result to be ranked"));
    }
    let fill_in = |(dim, &size)| if size == UNSPECIFIED && result.dim(dim) != DYNAMIC { result.dim(dim) } else { size };
    let filled: Vec<_> = sizes.iter().enumerate().map(fill_in).collect();
    ensure!(filled != sizes, "no size of -1 is static in the result");
    let operands = [rw.operand(op, 0), rw.operand(op, 1), shape_value(rw, &filled)];
    replace_slice(rw, op, operands)
}
