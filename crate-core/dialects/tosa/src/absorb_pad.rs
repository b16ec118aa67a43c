//! Moving a `tosa.pad` into the padding of the window op that uses it.

use crease_base::prelude::*;

use super::attrs::LOCAL_BOUND;
use super::defects::{BYPASS_CONFLICT, POOL_PAD_LOWEST};
use super::elementwise_folds::splat;
use super::pad::PAD;
use super::pool::is_padding_within;
use super::shapes::constant_shape;

/// The greatest padding at the specification's level 8k.
const MAX_PADDING: i64 = 8192;

const CONV_SUMMARY: &str = "Moves a padding with the zero point into the convolution's own padding.";

pub const INTO_CONV: Pattern =
    Pattern::new("FoldPadToTensorOp<Conv2DOp, ConvPadFoldAdaptor<Conv2DOp>>", CONV_SUMMARY, into_conv);

pub const INTO_DEPTHWISE_CONV: Pattern = Pattern::new(
    "FoldPadToTensorOp<DepthwiseConv2DOp, ConvPadFoldAdaptor<DepthwiseConv2DOp>>",
    CONV_SUMMARY,
    into_conv,
);

pub const INTO_MAX_POOL: Pattern = Pattern::new(
    "FoldPadToTensorOp<MaxPool2dOp, PoolPadFoldAdaptor<MaxPool2dOp>>",
    "Moves a padding with the lowest number into the pooling's own padding.",
    into_max_pool,
);

/// The `tosa.pad`, the number that it pads with, and its padding added to the op's.
fn padded_input(ir: &Ir, op: Op) -> Match<(Op, Scalar, Vec<i64>)> {
    let pad = ir.made_by(ir.operand(op, 0), &PAD).ok_or("the input is not a 'tosa.pad'")?;
    let padding = constant_shape(ir, pad, 1).ok_or("the padding is not constant")?;
    let [0, 0, spatial @ .., 0, 0] = &padding[..] else { return Err("the batch or the channels are padded") };
    ensure!(spatial.len() == 4, "the padded tensor is not an image");
    let total: Vec<_> = spatial.iter().zip(ir.ints(op, "pad")).map(|(&a, &b)| a.saturating_add(b)).collect();
    ensure!(total.iter().all(|&side| side <= MAX_PADDING), "the padding would pass the limit of level 8k");
    Ok((pad, splat(ir, pad, 2).ok_or("the number to pad with is not constant")?, total))
}

/// The op with only its own attributes, on the input of the `tosa.pad`.
fn without_pad(rw: &mut Rewriter, op: Op, pad: Op, total: &[i64]) -> Draft {
    rw.may_break(&BYPASS_CONFLICT);
    let mut draft = rw.draft_of(op);
    draft.attrs.retain(|entry| rw.def(op).is_inherent(&entry.0));
    draft.operands[0] = rw.operand(pad, 0);
    draft.attr("pad", Attr::i64s(total))
}

fn into_conv(rw: &mut Rewriter, op: Op) -> Match {
    let (pad, filler, total) = padded_input(rw, op)?;
    let is_zero_point = match (filler, splat(rw, op, 3)) {
        (Scalar::Float(filler), _) => filler.is_zero(),
        (Scalar::Int(filler), Some(Scalar::Int(zero_point))) => filler.to_i64() == zero_point.to_i64(),
        _ => false,
    };
    ensure!(is_zero_point, "the number to pad with is not the input's zero point");
    let draft = without_pad(rw, op, pad, &total).attr(LOCAL_BOUND.name, rw.attr_or_default(op, LOCAL_BOUND.name));
    rw.replace_with(op, draft);
    Ok(())
}

fn into_max_pool(rw: &mut Rewriter, op: Op) -> Match {
    let (pad, filler, total) = padded_input(rw, op)?;
    ensure!(is_padding_within(rw.ints(op, "kernel"), &total), "the padding would be as large as the kernel");
    let is_unsigned = rw.operand_constant(pad, 2).and_then(Attr::ty).is_some_and(|ty| ty.element().is_unsigned_int());
    let is_float = filler.as_float().is_some();
    let is_lowest = match filler {
        Scalar::Float(filler) => filler == Float::largest(filler.format(), true),
        Scalar::Int(filler) if is_unsigned => filler.is_zero(),
        Scalar::Int(filler) => filler.is_signed_min(),
    };
    ensure!(is_lowest, "the number to pad with is not the lowest finite one");
    ensure!(!(is_float && rw.avoids(&POOL_PAD_LOWEST)), "the padding can be greater than a pixel");
    let draft = without_pad(rw, op, pad, &total);
    rw.replace_with(op, draft);
    Ok(())
}
