//! What the verifiers of other releases accept in the tosa dialect, and that of MLIR 22 does not.
//!
//! Until MLIR 20 many ops had no verifier at all.

use crease_base::common::kernel::Kernel;
use crease_base::prelude::*;
use crease_engine::verify::passes_own_checks;

use crate::broadcast::{broadcast_size, input_types};
use crate::checks::{axis, keeps_element, keeps_rank};
use crate::clamp::CLAMP;
use crate::concat::{CONCAT, TILE};
use crate::control::{COND_IF, WHILE_LOOP};
use crate::conv::{CONV2D, CONV3D, DEPTHWISE_CONV2D, MATMUL, TRANSPOSE_CONV2D};
use crate::convert::{CAST, RESCALE};
use crate::data::{CONST, VARIABLE, VARIABLE_READ, VARIABLE_WRITE, local_variable};
use crate::elementwise::{ERF, MUL, NEGATE, SELECT, SIGMOID, TABLE};
use crate::fft::{FFT2D, RFFT2D};
use crate::gather::{GATHER, SCATTER};
use crate::pad::PAD;
use crate::pool::{AVG_POOL2D, MAX_POOL2D, is_padding_within};
use crate::reduce::{ARGMAX, REDUCE_ALL, REDUCE_ANY, REDUCE_MAX, REDUCE_MIN, REDUCE_PRODUCT, REDUCE_SUM};
use crate::reshape::RESHAPE;
use crate::resize::RESIZE;
use crate::shapes::{matches_rank, operands_are_resolvable};
use crate::slice::SLICE;
use crate::transpose::{REVERSE, TRANSPOSE};
use crate::types::{is_shape, stored_element};

const MLIR_19: Releases = Releases::MLIR_19;
const UNTIL_20: Releases = Releases::UNTIL_20;
const UNTIL_21: Releases = Releases::UNTIL_21;
const TRUNK: Releases = Releases::TRUNK;

static CONVOLUTIONS: [&OpDef; 4] = [&CONV2D, &CONV3D, &DEPTHWISE_CONV2D, &TRANSPOSE_CONV2D];
static WINDOWED: [&OpDef; 6] = [&CONV2D, &CONV3D, &DEPTHWISE_CONV2D, &TRANSPOSE_CONV2D, &AVG_POOL2D, &MAX_POOL2D];
/// Ops that pass elements on as they are.
static MOVERS: [&OpDef; 9] = [&CONCAT, &GATHER, &MAX_POOL2D, &PAD, &REVERSE, &SCATTER, &SELECT, &SLICE, &TILE];
static ALONG_AXIS: [&OpDef; 7] =
    [&REVERSE, &REDUCE_ALL, &REDUCE_ANY, &REDUCE_MAX, &REDUCE_MIN, &REDUCE_PRODUCT, &REDUCE_SUM];
static VARIABLE_USERS: [&OpDef; 2] = [&VARIABLE_READ, &VARIABLE_WRITE];

pub static ALL: &[Relaxation] = &[
    // Shapes.
    Relaxation::of(&[], MLIR_19, &["slot-type"]).when(may_be_empty),
    Relaxation::of(&ALONG_AXIS, UNTIL_20, &["slot-type"]).when(is_on_one_number),
    Relaxation::of(&[&PAD, &TILE, &TRANSPOSE], UNTIL_20, &["slot-type"])
        .when(|ir, op| fits_slots(ir, op, without_rank_zero) && passes_own_checks(ir, op)),
    Relaxation::of(&[&PAD], MLIR_19, &["slot-type"]).when(|ir, op| fits_slots(ir, op, without_rank_zero)),
    Relaxation::of(&[&SLICE], UNTIL_20, &["slot-type"])
        .when(|ir, op| fits_slots(ir, op, without_rank_zero) && has_entry_for_each_dimension(ir, op)),
    Relaxation::of(&[], MLIR_19, &["rank"]).when(broadcasts_across_ranks).runs(),
    Relaxation::of(&[], MLIR_19, &["rank", "shape", "result-shape", "type-mismatch"]).when(may_gain_dimensions),
    Relaxation::of(&[&CAST], UNTIL_21, &["type-mismatch"]),
    Relaxation::of(&[&ARGMAX, &GATHER, &PAD, &RESIZE, &SCATTER], UNTIL_20, &["result-shape"]),
    Relaxation::of(&[&PAD, &TABLE], MLIR_19, &["rank", "result-shape"]),
    Relaxation::of(&[&TRANSPOSE], MLIR_19, &["result-shape"]).when(|ir, op| keeps_rank(ir, op).is_ok()),
    Relaxation::of(&[&CONCAT], UNTIL_20, &["rank"]).when(|ir, op| keeps_rank(ir, op).is_ok()),
    Relaxation::of(&[&CONCAT], UNTIL_20, &["axis"]).when(|ir, op| !ir.result_type(op).has_static_shape()),
    Relaxation::of(&[&SLICE], UNTIL_20, &["rank"]).when(has_entry_for_each_dimension),
    Relaxation::of(&[&GATHER, &SCATTER], UNTIL_20, &["operand-sizes", "scatter-rows"]),
    Relaxation::of(&[&PAD], UNTIL_20, &["pad-amount"]),
    Relaxation::of(&[&TILE], MLIR_19, &["tile-multiple"]),
    Relaxation::of(&[&TRANSPOSE], MLIR_19, &["permutation"]).when(repeats_no_dimension),
    Relaxation::of(&[&RESHAPE], MLIR_19, &["reshape-count", "reshape-shape"])
        .when(|ir, op| !ir.result_type(op).has_static_shape()),
    Relaxation::of(&[&MUL], Releases::MLIR_20, &["broadcast"]),
    Relaxation::of(&[&FFT2D, &RFFT2D], UNTIL_20, &["type-mismatch", "element-type", "fft-size", "shape"]),
    Relaxation::of(&[&RFFT2D], UNTIL_20, &["result-shape"]),
    Relaxation::of(&[&RFFT2D], Releases::MLIR_21.union(TRUNK), &["result-shape"])
        .when(|ir, op| ir.operand_type(op, 0).dim(2) <= 2),
    // Windows. In a text that is known to be that old, the verifier itself lets the last window or sample fall short.
    Relaxation::of(&WINDOWED, UNTIL_20, &["window-stride"]).runs(),
    Relaxation::of(&[&RESIZE], UNTIL_20, &["resize-step"]).runs(),
    Relaxation::of(&WINDOWED, UNTIL_20, &["attribute-range", "window-padding", "result-shape", "bias-size"]),
    Relaxation::of(&[&RESIZE], UNTIL_20, &["resize-scale"]),
    // Elements.
    Relaxation::of(&MOVERS, UNTIL_20, &["element-type"])
        .when(|ir, op| keeps_stored_element(ir, op) && has_sound_window(ir, op))
        .runs(),
    Relaxation::of(&MOVERS, UNTIL_20, &["element-type"])
        .when(|ir, op| !ir.is(op, &CONCAT) || keeps_element(ir, op, 0).is_ok()),
    Relaxation::of(&[&TRANSPOSE_CONV2D], MLIR_19, &["element-type"]),
    Relaxation::of(&[&MATMUL], UNTIL_20, &["element-type"]),
    Relaxation::of(&[&TRANSPOSE], MLIR_19, &["type-mismatch"])
        .when(|ir, op| keeps_stored_element(ir, op) && ir.def(op).verify.is_none_or(|verify| verify(ir, op).is_ok()))
        .runs(),
    Relaxation::of(&[&ERF, &SIGMOID, &CLAMP, &TRANSPOSE], MLIR_19, &["type-mismatch"]).when(may_convert),
    Relaxation::of(&CONVOLUTIONS, UNTIL_20, &["element-type"])
        .when(|ir, op| ir.operand_type(op, 0).element().is_float() == ir.operand_type(op, 1).element().is_float()),
    Relaxation::of(&[&CONST], MLIR_19, &["constant-type"]).when(|ir, op| {
        ir.attr(op, "values").and_then(Attr::ty).is_some_and(|ty| ty.shape() == ir.result_type(op).shape())
    }),
    Relaxation::of(&[&CLAMP], UNTIL_20, &["clamp-range"]),
    Relaxation::of(&[&RESCALE], UNTIL_20, &["element-type", "operand-sizes", "rank"]),
    Relaxation::of(&[&AVG_POOL2D, &MATMUL, &NEGATE, &RESCALE], UNTIL_20, &["zero-point"]),
    Relaxation::of(&CONVOLUTIONS, UNTIL_20, &["zero-point"]),
    Relaxation::of(&[&MUL], UNTIL_20.union(TRUNK), &["shift"]),
    Relaxation::of(&[&MUL], Releases::MLIR_20, &["slot-type"]).when(has_list_of_shifts),
    // Graphs and variables.
    Relaxation::of(&[&COND_IF, &WHILE_LOOP], UNTIL_20, &["graph-types", "condition"]),
    Relaxation::of(&[&VARIABLE], UNTIL_21, &["wrong-parent"]).runs(),
    Relaxation::of(&VARIABLE_USERS, UNTIL_21, &["undefined-symbol"])
        .when(|ir, op| local_variable(ir, op).is_some())
        .runs(),
    Relaxation::of(&VARIABLE_USERS, UNTIL_20, &["undefined-symbol", "variable-type", "slot-type"]),
    // Trunk leaves these to `tosa-validate`, or has widened the op.
    Relaxation::of(&CONVOLUTIONS, TRUNK, &["accumulator"]).when(sums_floats_as_floats).runs(),
    Relaxation::of(&CONVOLUTIONS, TRUNK, &["accumulator"]),
    Relaxation::of(&CONVOLUTIONS, TRUNK, &["attribute"]).when(has_other_accumulator),
    Relaxation::of(&[&PAD], TRUNK, &["shape-operand"]).when(has_computed_padding).runs(),
    Relaxation::of(&[&PAD], TRUNK, &["pad-amount", "result-shape"]),
    Relaxation::of(&[&RESIZE], TRUNK, &["resize-scale", "resize-step", "result-shape"]),
    Relaxation::of(&[&RESCALE], TRUNK, &["zero-point"]),
    Relaxation::of(&[&RESCALE], TRUNK, &["slot-type"]).when(|ir, op| fits_slots(ir, op, as_list_if_unranked)).runs(),
    Relaxation::of(&[&REVERSE], TRUNK, &["axis"])
        .when(|ir, op| !ir.operand_type(op, 0).is_ranked() && axis(ir, op) >= 0),
    Relaxation::of(&[&MATMUL], TRUNK, &["slot-type"]).when(multiplies_any_batches),
];

/// Whether each operand and result would be of the declared kind, once its type is adjusted.
fn fits_slots(ir: &Ir, op: Op, adjusted: fn(Type) -> Type) -> bool {
    let def = ir.def(op);
    let fit = |slot: &Slot, values: &[Value]| values.iter().all(|&it| (slot.constraint.accepts)(adjusted(ir.ty(it))));
    def.operands.iter().all(|slot| fit(slot, &ir.group(op, slot.name)))
        && def.results.iter().enumerate().all(|(index, slot)| fit(slot, &ir.result_group_at(op, index)))
}

fn may_be_empty(ir: &Ir, op: Op) -> bool {
    let refuses = [&RESHAPE, &AVG_POOL2D, &CONV2D, &CONV3D, &DEPTHWISE_CONV2D].contains(&ir.def(op));
    // These have no verifier there.
    let is_unverified = [&GATHER, &SCATTER, &FFT2D, &RFFT2D, &TABLE, &MATMUL, &PAD, &SLICE, &RESIZE, &RESCALE, &CAST];
    !refuses && fits_slots(ir, op, without_zeros) && (is_unverified.contains(&ir.def(op)) || passes_own_checks(ir, op))
}

fn is_on_one_number(ir: &Ir, op: Op) -> bool {
    let ranks = [ir.operand_type(op, 0).rank(), ir.result_type(op).rank()];
    fits_slots(ir, op, without_rank_zero) && axis(ir, op) == 0 && ranks == [0, 0]
}

/// A size of 0 becomes 1.
fn without_zeros(ty: Type) -> Type {
    if !ty.is_ranked_tensor() {
        return ty;
    }
    ty.with_shape(&Vec::from_iter(ty.shape().iter().map(|&size| if size == 0 { 1 } else { size })))
}

fn without_rank_zero(ty: Type) -> Type {
    if ty.is_ranked_tensor() && ty.rank() == 0 { ty.with_shape(&[1]) } else { ty }
}

fn as_list_if_unranked(ty: Type) -> Type {
    if ty.is_tensor() && !ty.is_ranked() { Type::tensor(&[1], ty.element()) } else { ty }
}

/// The sizes of the ranked inputs, broadcast from their last dimensions. `None` unless the op broadcasts and they fit.
fn broadcast_from_the_end(ir: &Ir, op: Op) -> Option<Vec<i64>> {
    let def = ir.def(op);
    let is_unary = def.traits.contains(Traits::SAME_SHAPE) || def == &NEGATE;
    if def.interface::<Kernel>().is_none() || def == &CAST {
        return None;
    }
    let mut common = Vec::new();
    for ty in input_types(ir, op).into_iter().take(if is_unary { 1 } else { usize::MAX }) {
        for (dim, &size) in ty.shape().iter().rev().enumerate() {
            match common.get_mut(dim) {
                Some(known) => *known = broadcast_size(*known, size)?,
                None => common.push(size),
            }
        }
    }
    common.reverse();
    Some(common)
}

fn broadcasts_across_ranks(ir: &Ir, op: Op) -> bool {
    let fits =
        |common: Vec<i64>| ir.result_type(op).ranked_shape().is_none_or(|own| shape::are_compatible(own, &common));
    broadcast_from_the_end(ir, op).is_some_and(fits)
}

/// MLIR 19 compares only the last dimensions of an elementwise op's result with those of its inputs.
fn may_gain_dimensions(ir: &Ir, op: Op) -> bool {
    let result = ir.result_type(op);
    let ends_in = |common: Vec<i64>| {
        result.rank() > common.len() && shape::are_compatible(&result.shape()[result.rank() - common.len()..], &common)
    };
    let keeps_element = ir.operand_type(op, 0).element() == result.element();
    broadcast_from_the_end(ir, op).is_some_and(ends_in)
        && (keeps_element || !ir.def(op).traits.contains(Traits::SAME_ELEMENT_TYPE))
}

/// Only the scales or the zero points of quantized types differ.
fn keeps_stored_element(ir: &Ir, op: Op) -> bool {
    let result = stored_element(ir.result_type(op));
    let is_data = |operand: usize| match ir.def(op) {
        def if def == &SELECT => operand > 0,
        def if def == &GATHER || def == &SCATTER => operand != 1,
        _ => !is_shape(ir.operand_type(op, operand)),
    };
    let mut data = (0..ir.operand_count(op)).filter(|&operand| is_data(operand));
    data.all(|operand| stored_element(ir.operand_type(op, operand)) == result)
}

fn repeats_no_dimension(ir: &Ir, op: Op) -> bool {
    let perms = ir.ints(op, "perms");
    let input = ir.operand_type(op, 0);
    (!input.is_ranked() || perms.len() == input.rank()) && (0..perms.len()).all(|at| !perms[..at].contains(&perms[at]))
}

fn may_convert(ir: &Ir, op: Op) -> bool {
    match ir.def(op) {
        def if def == &SIGMOID => ir.operand_type(op, 0).has_compatible_shape(ir.result_type(op)),
        def if def == &CLAMP => {
            keeps_stored_element(ir, op) && ir.operand_type(op, 0).has_compatible_shape(ir.result_type(op))
        }
        _ => true,
    }
}

fn has_entry_for_each_dimension(ir: &Ir, op: Op) -> bool {
    let input = ir.operand_type(op, 0);
    [1, 2].into_iter().all(|operand| matches_rank(ir, op, operand, input, 1).is_ok())
}

fn has_list_of_shifts(ir: &Ir, op: Op) -> bool {
    let as_one_shift = |ty: Type| if ty.rank() == 1 && ty.dim(0) != 0 { ty.with_shape(&[1]) } else { ty };
    fits_slots(ir, op, as_one_shift)
}

fn sums_floats_as_floats(ir: &Ir, op: Op) -> bool {
    ir.operand_type(op, 0).element().is_float()
        && ir.attr(op, "acc_type").and_then(Attr::as_type).is_some_and(Type::is_float)
        && has_sound_window(ir, op)
}

/// The verifier checks this only after the element types, and the evaluator counts on it. It holds if there is no window.
fn has_sound_window(ir: &Ir, op: Op) -> bool {
    let ints = |name| if ir.def(op).is_inherent(name) { ir.ints(op, name) } else { &[] };
    ["kernel", "stride", "dilation"].into_iter().flat_map(ints).all(|&size| size >= 1)
        && ints("pad").iter().all(|&side| side >= 0)
        && is_padding_within(ints("kernel"), ints("pad"))
}

fn has_other_accumulator(ir: &Ir, op: Op) -> bool {
    let is_amiss = |attr: &&AttrDef| ir.attr(op, attr.name).is_some_and(|value| !attr.rule.accepts(value));
    ir.attr(op, "acc_type").and_then(Attr::as_type).is_some_and(|ty| ty.is_i(64))
        && ir.def(op).attrs.iter().filter(is_amiss).all(|attr| attr.name == "acc_type")
}

fn has_computed_padding(ir: &Ir, op: Op) -> bool {
    operands_are_resolvable(ir, op).is_ok() && matches_rank(ir, op, 1, ir.operand_type(op, 0), 2).is_ok()
}

/// The factors may have any number of leading dimensions, which broadcast.
fn multiplies_any_batches(ir: &Ir, op: Op) -> bool {
    let as_one_batch = |ty: Type| if ty.is_ranked_tensor() && ty.rank() >= 2 { ty.with_shape(&[1; 3]) } else { ty };
    let from_end = |ty: Type, back: usize| ty.shape().iter().rev().nth(back).copied().unwrap_or(DYNAMIC);
    let [a, b] = [0, 1].map(|operand| ir.operand_type(op, operand));
    let result = ir.result_type(op);
    let pairs = [
        (from_end(a, 0), from_end(b, 1)),
        (from_end(a, 1), from_end(result, 1)),
        (from_end(b, 0), from_end(result, 0)),
    ];
    fits_slots(ir, op, as_one_batch)
        && (!a.is_ranked() || !b.is_ranked() || !result.is_ranked() || result.rank() == a.rank().max(b.rank()))
        && pairs.into_iter().all(|(one, other)| shape::sizes_are_compatible(one, other))
        && (2..a.rank().min(b.rank())).all(|back| broadcast_size(from_end(a, back), from_end(b, back)).is_some())
}
