//! `linalg.fill`, and the patterns that move a fill past the ops that use it.

use crease_base::common::slices::Slice;
use crease_base::common::{mixed, reify};
use crease_base::prelude::*;
use crease_base::{affine, tensor};
use crease_engine::ir::affine::AffineExpr;

use super::body::{self, Body};
use super::defects::{COPY_LOSES_CAST, FILL_ELEMENT_TYPE, NEGATIVE_FILL, PAD_INTO_FILL_BOUNDS, STRIDED_PAD_INTO_FILL};
use super::elementwise::{COPY, pointwise};
use super::enums::CAST_UNSIGNED;
use super::loops::{Loops, Structured};
use super::named::NAMED;
use super::rules::unfolded_sizes;
use super::structured::{self, OUTPUTS};

ops! {
    FILL = NAMED.named("linalg.fill", "Sets every element of its output to one value.")
        .interfaces(&[&OUTPUTS, &pointwise(Body::Forward)])
        .verify(verify);

    FILL_RNG_2D = NAMED.named("linalg.fill_rng_2d", "Fills a matrix with pseudo-random numbers between two bounds.")
        .interfaces(&[&OUTPUTS, &Structured { loops: Loops::Notation("mn: - - - mn"), body: Body::Random }]);
}

pub const INTO_COPY: Pattern =
    Pattern::new("FoldFillWithCopy", "A copy of a fill is a fill, and a copy over a fill skips it.", into_copy);
pub const INTO_TRANSPOSE: Pattern = Pattern::new("FoldFillWithTranspose", "A transposed fill is a fill.", fill_init);
pub const INTO_PACK: Pattern =
    Pattern::new("FoldFillWithPack", "A packed fill is a fill, if any padding has its value.", into_pack);

/// MLIR tries these before the patterns of the tensor ops themselves.
const fn for_tensor_op(to: fn(&OpDef) -> bool, patterns: &'static [Pattern]) -> ExternalPatterns {
    ExternalPatterns { to, rank: 0, patterns }
}

const RESHAPES_INIT: &str = "Reshapes the output of a fill rather than its result.";

pub const FOR_EXTRACT: ExternalPatterns = for_tensor_op(
    |def| def == &tensor::EXTRACT,
    &[Pattern::new("FoldFillWithTensorExtract", "Any element of a fill is its value.", into_extract)],
);
pub const FOR_CONCAT: ExternalPatterns = for_tensor_op(
    |def| def == &tensor::CONCAT,
    &[Pattern::new("FoldConcatsOfFill", "Joins the outputs of fills with one value, and fills once.", into_concat)],
);
pub const FOR_COLLAPSE: ExternalPatterns = for_tensor_op(
    |def| def == &tensor::COLLAPSE_SHAPE,
    &[Pattern::new("FoldFillWithTensorReshape<CollapseShapeOp>", RESHAPES_INIT, into_reshape)],
);
pub const FOR_EXPAND: ExternalPatterns = for_tensor_op(
    |def| def == &tensor::EXPAND_SHAPE,
    &[Pattern::new("FoldFillWithTensorReshape<ExpandShapeOp>", RESHAPES_INIT, into_reshape)],
);
pub const FOR_PAD: ExternalPatterns = for_tensor_op(
    |def| def == &tensor::PAD,
    &[Pattern::new("FoldFillWithPad", "A fill padded with its own value is a larger fill.", into_pad)],
);
pub const FOR_INSERT_SLICE: ExternalPatterns = for_tensor_op(
    |def| def == &tensor::INSERT_SLICE,
    &[Pattern::new(
        "FoldInsertPadIntoFill",
        "Inserts a tensor without its padding into a fill that has the padding's value.",
        insert_without_padding,
    )],
);

fn verify(ir: &Ir, op: Op) -> Fallible {
    structured::verify_operand_counts(ir, op, 1..=1)?;
    let value = ir.operand_type(op, 0);
    let output = ir.operand_type(op, 1);
    require!(!value.is_tensor() && !value.is_memref(), "fill-type", "the value must be a scalar, but is {value}");
    require!(value == output.element(), "fill-type", "a value of type {value} cannot fill {output}");
    Ok(())
}

/// The value and the output of the fill that makes a tensor.
fn filled(ir: &Ir, tensor: Value) -> Match<(Value, Value)> {
    let fill = ir.made_by(tensor, &FILL).ok_or("the tensor is not made by a linalg.fill")?;
    Ok((ir.operand(fill, 0), ir.operand(fill, 1)))
}

fn draft(ir: &Ir, def: &'static OpDef, input: Value, output: Value) -> Draft {
    def.draft().operands([input, output]).results(&structured::result_types(ir, &[output]))
}

fn replace_with_fill(rw: &mut Rewriter, op: Op, value: Value, output: Value) -> Match {
    rw.may_break(&FILL_ELEMENT_TYPE);
    body::replace_with(rw, op, draft(rw, &FILL, value, output))
}

/// For an op that moves the elements of its first operand into its second.
fn fill_init(rw: &mut Rewriter, op: Op) -> Match {
    let (value, _) = filled(rw, rw.operand(op, 0))?;
    replace_with_fill(rw, op, value, rw.operand(op, 1))
}

fn into_copy(rw: &mut Rewriter, op: Op) -> Match {
    let input = rw.operand(op, 0);
    if filled(rw, input).is_ok() {
        return fill_init(rw, op);
    }
    let (_, output) = filled(rw, rw.operand(op, 1)).map_err(|_| "neither operand is made by a linalg.fill")?;
    let from = rw.ty(input).element();
    let to = rw.ty(output).element();
    let sign_matters =
        if from.is_int() && to.is_int() { from.width() < to.width() } else { from.is_int() != to.is_int() };
    let keeps_cast = rw.case(op, "cast") == CAST_UNSIGNED && sign_matters && rw.avoids(&COPY_LOSES_CAST);
    body::replace_with(rw, op, draft(rw, &COPY, input, output).attr("cast", rw.attr(op, "cast").filter(|_| keeps_cast)))
}

fn into_pack(rw: &mut Rewriter, op: Op) -> Match {
    let (value, _) = filled(rw, rw.operand(op, 0))?;
    let padding = rw.optional(op, "padding_value").unwrap_or(value);
    ensure!(mixed::are_equal(rw, padding.into(), value.into()), "the padding has another value than the fill");
    ensure!(rw.has_one_use(rw.operand(op, 1)), "the destination has other uses");
    fill_init(rw, op)
}

fn into_extract(rw: &mut Rewriter, op: Op) -> Match {
    let (value, _) = filled(rw, rw.operand(op, 0))?;
    rw.replace(op, &[value]);
    Ok(())
}

fn into_concat(rw: &mut Rewriter, op: Op) -> Match {
    let fills = rw.operands(op).into_iter().map(|input| filled(rw, input)).collect::<Match<Vec<_>>>()?;
    let (value, _) = *fills.first().ok_or("it has no inputs")?;
    let is_alike = |fill: &(Value, Value)| mixed::of_value(rw, fill.0) == mixed::of_value(rw, value);
    ensure!(fills.iter().all(is_alike), "the fills have different values");
    let outputs: Values = fills.iter().map(|fill| fill.1).collect();
    let (_, ty) = tensor::joined_type(rw, op).map_err(|_| "its inputs do not fit together")?;
    let joined = rw.value(tensor::CONCAT.draft().group(&outputs).attr("dim", rw.attr(op, "dim")).result(ty));
    body::replace_with(rw, op, draft(rw, &FILL, value, joined))
}

fn into_reshape(rw: &mut Rewriter, op: Op) -> Match {
    let (value, output) = filled(rw, rw.operand(op, 0))?;
    let mut reshape = rw.draft_of(op);
    reshape.operands[0] = output;
    reshape.attrs.retain(|entry| reshape.def.is_inherent(&entry.0));
    rw.locate_at_value(rw.operand(op, 0));
    let reshaped = rw.value(reshape);
    rw.locate_at(op);
    replace_with_fill(rw, op, value, reshaped)
}

fn into_pad(rw: &mut Rewriter, op: Op) -> Match {
    let (value, _) = filled(rw, rw.operand(op, 0))?;
    ensure!(tensor::constant_padding_value(rw, op) == Some(value), "the padding has another value than the fill");
    let sizes = reify::result_shapes(rw, op).and_then(|mut shapes| shapes.pop()).ok_or("its sizes are unknown")?;
    rw.may_break(&NEGATIVE_FILL);
    let empty = rw.value(tensor::empty(&sizes, rw.result_type(op).element()));
    rw.locate_at_value(rw.operand(op, 0));
    let fill = body::create(rw, draft(rw, &FILL, value, empty))?;
    tensor::replace_with_casts(rw, op, &rw.results(fill));
    Ok(())
}

/// Whether some dimension in which both slices are static keeps them apart.
fn are_disjoint(a: &Slice, b: &Slice) -> bool {
    let extent = |slice: &Slice, dim: usize| {
        let number = |list: &[Mixed]| list.get(dim)?.attr()?.as_i64();
        let offset = number(&slice.offsets)?;
        let size = number(&slice.sizes)?;
        let stride = number(&slice.strides)?;
        Some((offset, offset.wrapping_add(size.wrapping_sub(1).wrapping_mul(stride))))
    };
    (0..a.offsets.len()).filter_map(|dim| extent(a, dim).zip(extent(b, dim))).any(|(a, b)| a.1 < b.0 || b.1 < a.0)
}

fn insert_without_padding(rw: &mut Rewriter, op: Op) -> Match {
    let pad = rw.made_by(rw.operand(op, 0), &tensor::PAD).ok_or("the source is not a pad")?;
    let keeps_rank = |insert: Op| rw.operand_type(insert, 0).rank() == rw.result_type(insert).rank();
    ensure!(keeps_rank(op), "the source has a lower rank than the destination");
    let mut slice = Slice::of(rw, op);
    let mut dest = rw.operand(op, 1);
    let mut seen = rustc_hash::FxHashSet::default();
    while let Some(earlier) = rw.made_by(dest, &tensor::INSERT_SLICE).filter(|&earlier| seen.insert(earlier)) {
        let is_apart = keeps_rank(earlier) && are_disjoint(&Slice::of(rw, earlier), &slice);
        ensure!(is_apart, "an earlier insertion may overlap this one");
        dest = rw.operand(earlier, 1);
    }
    let (value, _) = filled(rw, dest)?;
    ensure!(tensor::constant_padding_value(rw, pad) == Some(value), "the padding has another value than the fill");
    let lows = tensor::Padding::of(rw, pad).low;
    let is_strided =
        |(&low, &stride): (&Mixed, &Mixed)| rw.constant_int(low) != Some(0) && rw.constant_int(stride) != Some(1);
    let is_misplaced = lows.iter().zip(&slice.strides).any(is_strided);
    ensure!(
        !(is_misplaced && rw.avoids(&STRIDED_PAD_INTO_FILL)),
        "the insertion has strides, and there is low padding"
    );
    let sum = AffineExpr::symbol(0) + AffineExpr::symbol(1);
    for (offset, low) in slice.offsets.iter_mut().zip(lows) {
        *offset = affine::folded_apply(rw, sum.clone(), &[low, *offset]);
    }
    let source = rw.operand(pad, 0);
    slice.sizes = unfolded_sizes(rw, source);
    rw.may_break(&PAD_INTO_FILL_BOUNDS);
    rw.replace_with(op, tensor::insert_slice(source, rw.operand(op, 1), &slice));
    Ok(())
}
