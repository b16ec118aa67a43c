//! What ops on tensors and memrefs alike need in order not to fault, and the shapes that they then give.

use crease_engine::eval::{Bounds, Claim, Evaluator, Known, describe_bounds, only};

use super::reassociation::{collapsed_shape, group_sizes, reassociation};
use super::slices::Slice;
use super::{mixed, reshape};
use crate::prelude::*;

/// An op interface: the sizes of the op's result, as far as they are known. It fails if the op is sure to fault.
pub struct ResultSizes(pub fn(&Ir, Op, &dyn Known) -> Fallible<Vec<i64>>);

/// The semantics of an op whose [`ResultSizes`] say both when it faults and what shape it gives.
pub const fn sized(evaluator: Evaluator) -> Semantics {
    Semantics::new(evaluator).precondition(has_result_sizes).deduction(claim_result_sizes)
}

/// What the op's [`ResultSizes`] give, or else the shape of its result type.
pub fn result_sizes(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Vec<i64>> {
    match ir.def(op).interface::<ResultSizes>() {
        Some(ResultSizes(sizes)) => sizes(ir, op, known),
        None => Ok(ir.result_type(op).shape().to_vec()),
    }
}

fn has_result_sizes(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    result_sizes(ir, op, known).map(drop)
}

pub fn claim_result_sizes(ir: &Ir, op: Op, known: &dyn Known, value: Value) -> Option<Claim> {
    if ir.argument_of(value).is_some() {
        return None;
    }
    result_sizes(ir, op, known).ok().map(Claim::shape)
}

/// For an op whose results are its operands, perhaps under other types.
pub fn claim_operand(ir: &Ir, op: Op, _: &dyn Known, result: Value) -> Option<Claim> {
    Some(Claim::SameAs(ir.operand(op, ir.position(result))))
}

/// For an op whose result has the shape of its first operand.
pub fn claim_operand_shape(ir: &Ir, op: Op, known: &dyn Known, _: Value) -> Option<Claim> {
    known.shape(ir.operand(op, 0)).map(Claim::shape)
}

/// The precondition of an op that goes through the elements of all its shaped operands together.
pub fn has_common_shape(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    common_shape(ir, op, known).map(drop)
}

/// The precondition of a `reshape`.
pub fn can_be_reshaped(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    reshaped_sizes(ir, op, known).map(drop)
}

/// `noun` completes "… must be positive".
pub fn require_positive(bounds: &Bounds, code: &'static str, noun: &str) -> Fallible {
    require!(*bounds.end() > 0, code, "{noun} must be positive, but is {}", describe_bounds(bounds));
    Ok(())
}

fn may_be_within(index: &Bounds, size: i64) -> bool {
    size != 0 && *index.end() >= 0 && (size == DYNAMIC || *index.start() < size)
}

fn describe_dim(dim: usize, size: i64) -> String {
    if size == DYNAMIC { format!("dimension {dim}") } else { format!("dimension {dim}, of size {size}") }
}

pub fn require_within(indices: impl IntoIterator<Item = Bounds>, sizes: &[i64]) -> Fallible {
    for (dim, (index, &size)) in indices.into_iter().zip(sizes).enumerate() {
        require!(
            may_be_within(&index, size),
            "index-bounds",
            "the index is {}, which is outside {}",
            if index == (i64::MIN..=i64::MAX) { "some number".into() } else { describe_bounds(&index) },
            describe_dim(dim, size)
        );
    }
    Ok(())
}

/// For an op whose `indices` pick an element of the operand in a slot.
pub fn indices_are_within(ir: &Ir, op: Op, known: &dyn Known, slot: &str) -> Fallible {
    let indices = ir.group(op, "indices").into_iter().map(|index| known.bounds(index.into()));
    require_within(indices, &known.sizes(ir.named(op, slot)))
}

pub fn dimension_exists(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    let rank = known.shape(ir.operand(op, 0)).map_or(DYNAMIC, |sizes| sizes.len() as i64);
    let dim = known.bounds(ir.operand(op, 1).into());
    require!(may_be_within(&dim, rank), "dimension", "the source has no dimension that is {}", describe_bounds(&dim));
    Ok(())
}

/// For `dim`.
pub fn claim_size(ir: &Ir, op: Op, known: &dyn Known, _: Value) -> Option<Claim> {
    let size = || known.shape(ir.operand(op, 0))?.get(usize::try_from(known.int(ir.operand(op, 1))?).ok()?).copied();
    Some(Claim::range(size().filter(|&size| size != DYNAMIC).map_or(0..=i64::MAX, |size| size..=size)))
}

/// For `rank`.
pub fn claim_rank(ir: &Ir, op: Op, known: &dyn Known, _: Value) -> Option<Claim> {
    known.shape(ir.operand(op, 0)).map(|sizes| Claim::range(sizes.len() as i64..=sizes.len() as i64))
}

/// `noun` completes "… cannot be negative".
pub fn require_not_negative(bounds: &Bounds, code: &'static str, noun: &str) -> Fallible {
    require!(*bounds.end() >= 0, code, "{noun} cannot be negative, but is {}", describe_bounds(bounds));
    Ok(())
}

pub fn checked_sizes(known: &dyn Known, sizes: &[Mixed]) -> Fallible<Vec<i64>> {
    let checked = |&size: &Mixed| {
        let size = known.bounds(size);
        require_not_negative(&size, "negative-size", "a size").map(|()| only(&size).unwrap_or(DYNAMIC))
    };
    sizes.iter().map(checked).collect()
}

/// Neither may be negative. Gives the sizes.
pub fn offsets_and_sizes(slice: &Slice, known: &dyn Known) -> Fallible<Vec<i64>> {
    let mut offsets = slice.offsets.iter().map(|&offset| known.bounds(offset));
    offsets.try_for_each(|offset| require_not_negative(&offset, "negative-offset", "an offset"))?;
    checked_sizes(known, &slice.sizes)
}

/// For an op that has an operand in a slot for each `?` of its result.
pub fn given_sizes(ir: &Ir, op: Op, known: &dyn Known, slot: &str) -> Fallible<Vec<i64>> {
    checked_sizes(known, &mixed::merge(ir.result_type(op).shape(), &ir.group(op, slot)))
}

/// `nouns` completes "… have the shapes".
pub fn require_same_shape(a: &[i64], b: &[i64], nouns: &str) -> Fallible {
    let shown = || (shape::describe(a), shape::describe(b));
    require!(shape::are_compatible(a, b), "operand-shape", "{nouns} have the shapes {} and {}", shown().0, shown().1);
    Ok(())
}

/// For an op that goes through the elements of all its shaped operands together.
pub fn common_shape(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Option<Vec<i64>>> {
    let shaped = ir.operands(op).into_iter().filter(|&operand| ir.ty(operand).is_shaped());
    let mut shapes = shaped.filter_map(|operand| known.shape(operand));
    let Some(first) = shapes.next() else { return Ok(None) };
    let merge = |all: Vec<i64>, next: Vec<i64>| {
        require_same_shape(&all, &next, "the operands").map(|()| shape::most_static(&all, &next))
    };
    shapes.try_fold(first, merge).map(Some)
}

/// The sizes of a slice of a shape, with no dimension dropped. An empty slice may start at the very end.
pub fn slice_sizes(slice: &Slice, known: &dyn Known, whole: &[i64]) -> Fallible<Vec<i64>> {
    let sizes = checked_sizes(known, &slice.sizes)?;
    let lists = slice.offsets.iter().zip(&slice.sizes).zip(&slice.strides);
    for (dim, (((&offset, &size), &stride), &whole)) in lists.zip(whole).enumerate() {
        let [offset, size, stride] = [offset, size, stride].map(|item| known.bounds(item));
        let has_elements = *size.start() > 0;
        let end = if has_elements || whole == DYNAMIC { whole } else { whole.saturating_add(1) };
        let outside = |verb: &str, index: &Bounds| {
            let index = describe_bounds(index);
            let dim = describe_dim(dim, whole);
            Err(problem!("slice-bounds", "the index at which the slice {verb} is {index}, which is outside {dim}"))
        };
        if !may_be_within(&offset, end) {
            return outside("starts", &offset);
        }
        if has_elements {
            let steps = [size.start(), size.end()].map(|&size| i128::from(size) - 1);
            let reach = |from: i64, stride: i64| {
                steps.map(|steps| {
                    (i128::from(from) + steps * i128::from(stride)).clamp(i64::MIN.into(), i64::MAX.into())
                })
            };
            let lows = reach(*offset.start().max(&0), *stride.start());
            let highs = reach(*offset.end(), *stride.end());
            let last = lows[0].min(lows[1]) as i64..=highs[0].max(highs[1]) as i64;
            if !may_be_within(&last, whole) {
                return outside("ends", &last);
            }
        }
    }
    Ok(sizes)
}

/// [`DYNAMIC`] unless all sizes are known, or one is 0.
fn product(sizes: &[i64]) -> i64 {
    match () {
        _ if sizes.contains(&0) => 0,
        _ if sizes.contains(&DYNAMIC) => DYNAMIC,
        _ => shape::element_count(sizes).unwrap_or(i64::MAX),
    }
}

pub fn require_same_count(from: &[i64], to: &[i64]) -> Fallible {
    let factor = |sizes: &[i64]| product(&Vec::from_iter(sizes.iter().copied().filter(|&size| size != DYNAMIC)));
    let may_agree = match (product(from), product(to)) {
        (DYNAMIC, DYNAMIC) => true,
        (DYNAMIC, count) => count % factor(from) == 0,
        (count, DYNAMIC) => count % factor(to) == 0,
        (a, b) => a == b,
    };
    let shown = || (shape::describe(from), shape::describe(to));
    require!(may_agree, "element-count", "the sizes {} and {} differ in their element counts", shown().0, shown().1);
    Ok(())
}

/// An op interface: the result has the elements of the first operand, perhaps in another shape.
pub struct KeepsElementCount;

/// How far back a value is followed through ops that keep its element count, or its layout.
pub const LOOK_BACK: usize = 8;

/// Holds the sizes of a reshaped value to those of its source, and of the values that the source was reshaped from.
fn keeps_count(ir: &Ir, op: Op, known: &dyn Known, sizes: &[i64]) -> Fallible {
    let only_reshapes =
        |&maker: &Op| crease_engine::registry::definition(ir, maker).interface::<KeepsElementCount>().is_some();
    let before = |&value: &Value| ir.defining_op(value).filter(only_reshapes).map(|maker| ir.operand(maker, 0));
    let sources = std::iter::successors(Some(ir.operand(op, 0)), before).take(LOOK_BACK);
    sources.filter_map(|source| known.shape(source)).try_for_each(|source| require_same_count(&source, sizes))
}

pub fn expanded_sizes(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Vec<i64>> {
    let source = known.sizes(ir.operand(op, 0));
    let sizes = checked_sizes(known, &reshape::output_shape(ir, op))?;
    for (group, &size) in reassociation(ir, op).iter().zip(&source) {
        require_same_count(&[size], &group_sizes(&sizes, group))?;
    }
    keeps_count(ir, op, known, &sizes).map(|()| sizes)
}

pub fn collapsed_sizes(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Vec<i64>> {
    let source = known.sizes(ir.operand(op, 0));
    let groups = reassociation(ir, op);
    let sizes = collapsed_shape(&source, &groups);
    // A product may have wrapped around.
    for (group, &size) in groups.iter().zip(&sizes) {
        require_same_count(&group_sizes(&source, group), &[size])?;
    }
    keeps_count(ir, op, known, &sizes).map(|()| sizes)
}

/// The sizes that a `reshape` is given, if their number is known.
pub fn reshaped_sizes(ir: &Ir, op: Op, known: &dyn Known) -> Fallible<Option<Vec<i64>>> {
    let given = known.datum(ir.operand(op, 1)).and_then(|datum| datum.as_indices());
    let Some(sizes) = given.clone().or_else(|| Some(ir.result_type(op).ranked_shape()?.to_vec())) else {
        return Ok(None);
    };
    given.into_iter().flatten().try_for_each(|size| require_not_negative(&(size..=size), "negative-size", "a size"))?;
    keeps_count(ir, op, known, &sizes).map(|()| Some(sizes))
}
