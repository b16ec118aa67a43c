//! `tosa.slice`.

use crease_base::prelude::*;
use crease_base::ub;
use crease_engine::eval::Static;
use crease_engine::infer::{Components, Dimension, Infer};
use crease_engine::ir::sparse::densified;

use super::checks::{keeps_element, keeps_rank};
use super::defects::{OPAQUE_ELEMENTS, SLICE_BOUNDS, SLICE_OF_POISON, SLICE_READS_PAST};
use super::evaluate;
use super::inference::{of_unknown_sizes, with_input_element};
use super::shapes::{UNSPECIFIED, constant_shape, matches_rank, operands_are_resolvable, size_of_entry};
use super::slice_patterns::PATTERNS;
use super::syntax::OPERATOR;
use super::types::{NUMBERS_WITH_AXIS, SHAPE, is_builtin_number, shape_length};
use super::validate::WARNS_OF_MINUS_ONE;

ops! {
    SLICE = OPERATOR.named("tosa.slice", "Takes a box out of a tensor. A size of -1 reaches to the end.")
        .operands(&[one("input1", &NUMBERS_WITH_AXIS), one("start", &SHAPE), one("size", &SHAPE)])
        .results(&[one("output", &NUMBERS_WITH_AXIS)])
        .verify(verify)
        .extra_checks(&[ExtraCheck::Gap(&SLICE_BOUNDS, verify_bounds), WARNS_OF_MINUS_ONE])
        .fold("Drops a slice of the whole tensor, and slices a splat or one element of a constant.", fold)
        .patterns(PATTERNS)
        .interfaces(&[&Infer(infer)])
        .semantics(&evaluate::movement::SLICE);
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    operands_are_resolvable(ir, op)?;
    keeps_element(ir, op, 0)?;
    keeps_rank(ir, op)?;
    (1..3).try_for_each(|operand| matches_rank(ir, op, operand, ir.operand_type(op, 0), 1))
}

/// What a run demands of a constant box: that it lies within the input, and has the result's sizes.
fn verify_bounds(ir: &Ir, op: Op) -> Fallible {
    evaluate::movement::SLICE.precondition.map_or(Ok(()), |holds| holds(ir, op, &Static(ir)))
}

fn infer(ir: &Ir, op: Op) -> Fallible<Vec<Components>> {
    let Some((starts, sizes)) = constant_shape(ir, op, 1).zip(constant_shape(ir, op, 2)) else {
        let rank = shape_length(ir.operand_type(op, 2));
        return with_input_element(ir, op, of_unknown_sizes(rank, "'start' or 'size' is not constant"));
    };
    let dims = sizes.into_iter().enumerate().map(|(index, size)| {
        let whole = Dimension::of(ir, op, 0, index);
        let start = starts.get(index).copied().unwrap_or(UNSPECIFIED);
        let is_inside =
            |length: i64| start >= 0 && whole.known().is_none_or(|whole| start.saturating_add(length) <= whole);
        match size {
            _ if !ir.operand_type(op, 0).is_ranked() => Dimension::new(size_of_entry(size), "'size' gives it"),
            UNSPECIFIED if is_inside(1) => whole.derive("it is what 'start' leaves of {}", |whole| Some(whole - start)),
            1.. if is_inside(size) => Dimension::new(size, "'size' gives it"),
            _ => Dimension::unknown("'start' and 'size' give no range inside the input"),
        }
    });
    with_input_element(ir, op, Components::ranked(dims))
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let input = rw.operand_type(op, 0);
    let result = rw.result_type(op);
    let is_identity = input == result && input.has_static_shape();
    let reads_input = !is_identity && input.is_ranked() && result.is_ranked() && is_builtin_number(input.element());
    if reads_input && rw.operand_constant(op, 0).is_some_and(ub::is_poison) {
        rw.crash(&SLICE_OF_POISON, "it takes poison for a literal");
        return None;
    }
    if !input.has_static_shape() || !result.has_static_shape() {
        return None;
    }
    if is_identity {
        return Some(rw.operand(op, 0).into());
    }
    let constant = rw
        .operand_constant(op, 0)
        .filter(|_| is_builtin_number(input.element()) && input.element() == result.element())?;
    if let Some(splat) = constant.as_dense().filter(|literal| literal.is_splat()) {
        return Some(Attr::dense(result, splat.bytes().into()).into());
    }
    let starts = constant_shape(rw, op, 1).filter(|_| result.element_count() == Some(1))?;
    if matches!(constant.kind(), AttrKind::DenseResource(..)) {
        rw.crash(&OPAQUE_ELEMENTS, "it cannot read the elements of a resource");
        return None;
    }
    if let (None, Some(limit)) = (constant.as_dense(), Limit::of_elements(input)) {
        rw.past_limit(limit);
        return None;
    }
    let sides = starts.iter().zip(input.shape());
    let index = sides.fold(0i64, |index, (&start, &size)| index.wrapping_mul(size).wrapping_add(start));
    let literal = densified(constant)?;
    let Some(element) = literal.element_bytes(index as u64) else {
        rw.undefined(&SLICE_READS_PAST, "it reads memory outside the constant");
        return None;
    };
    Some(Attr::dense(result, element.into()).into())
}
