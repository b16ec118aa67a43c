//! Ops that reduce a tensor along an axis.

use crease_base::prelude::*;
use crease_engine::infer::{Components, Dimension, Infer};

use super::attrs::{AXIS, NAN_MODE};
use super::checks::{axis, axis_index, axis_is_in, keeps_rank, results_fit_inference};
use super::defects::ARGMAX_NO_BITS;
use super::elementwise::{ADD, BITWISE_AND, BITWISE_OR, MAXIMUM, MINIMUM, MUL};
use super::elementwise_folds::filled;
use super::evaluate;
use super::evaluate::reduce::Combiner;
use super::inference::with_input_element;
use super::syntax::{OPERATOR, with_bare_enums};
use super::types::NUMBERS_WITH_AXIS;

static ALONG_AXIS: OpDef = OPERATOR.operands(&[one("input", &NUMBERS_WITH_AXIS)]);
static REDUCTION: OpDef = ALONG_AXIS
    .results(&[one("output", &NUMBERS_WITH_AXIS)])
    .attrs(&[AXIS])
    .verify(verify)
    .fold("Drops the reduction of an axis of size 1.", fold)
    .semantics(&evaluate::reduce::BY_COMBINER);
static EXTREMUM: OpDef = with_bare_enums(REDUCTION).attrs(&[AXIS, NAN_MODE]);
static INFER: Infer = Infer(infer);

ops! {
    REDUCE_ALL = REDUCTION.named("tosa.reduce_all", "Tells whether all elements along an axis are true.")
        .interfaces(&[&INFER, &Combiner(&BITWISE_AND)]);
    REDUCE_ANY = REDUCTION.named("tosa.reduce_any", "Tells whether any element along an axis is true.")
        .interfaces(&[&INFER, &Combiner(&BITWISE_OR)]);
    REDUCE_MAX = EXTREMUM.named("tosa.reduce_max", "Gives the greatest element along an axis.")
        .interfaces(&[&INFER, &Combiner(&MAXIMUM)]);
    REDUCE_MIN = EXTREMUM.named("tosa.reduce_min", "Gives the least element along an axis.")
        .interfaces(&[&INFER, &Combiner(&MINIMUM)]);
    REDUCE_PRODUCT = REDUCTION.named("tosa.reduce_product", "Multiplies the elements along an axis.")
        .interfaces(&[&INFER, &Combiner(&MUL)]);
    REDUCE_SUM = REDUCTION.named("tosa.reduce_sum", "Adds the elements along an axis.")
        .interfaces(&[&INFER, &Combiner(&ADD)]);

    ARGMAX = with_bare_enums(ALONG_AXIS)
        .named("tosa.argmax", "Gives the position of the greatest element along an axis.")
        .attrs(&[AXIS, NAN_MODE])
        .verify(verify_argmax)
        .fold("Gives 0 for an axis of size 1.", fold_argmax)
        .interfaces(&[&Infer(infer_argmax)])
        .semantics(&evaluate::reduce::POSITION_OF_GREATEST);
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    let input = ir.operand_type(op, 0);
    let result = ir.result_type(op);
    require!(axis(ir, op) >= 0, "axis", "the axis must not be negative, but is {}", axis(ir, op));
    axis_is_in(ir, op, input)?;
    keeps_rank(ir, op)?;
    axis_is_in(ir, op, result)?;
    let size = result.dim(axis_index(ir, op));
    require!(shape::sizes_are_compatible(size, 1), "result-shape", "the reduced axis must have size 1, but has {size}");
    let given = input.element();
    let found = result.element();
    require!(given == found, "element-type", "'input' holds {given}, but the result holds {found}");
    results_fit_inference(ir, op)
}

fn infer(ir: &Ir, op: Op) -> Fallible<Vec<Components>> {
    axis_is_in(ir, op, ir.operand_type(op, 0))?;
    let reduce = |dims: &mut Vec<_>| dims[axis_index(ir, op)] = Dimension::new(1, "it is the reduced axis");
    with_input_element(ir, op, Components::shaped_like(ir, op, 0).with_dims(reduce))
}

fn has_unit_axis(ir: &Ir, op: Op) -> bool {
    ir.operand_type(op, 0).dim(axis_index(ir, op)) == 1
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    (rw.operand_type(op, 0) == rw.result_type(op) && has_unit_axis(rw, op)).then(|| rw.operand(op, 0).into())
}

fn verify_argmax(ir: &Ir, op: Op) -> Fallible {
    let element = ir.result_type(op).element();
    require!(element.is_int(), "element-type", "positions must be integers, not {element}");
    results_fit_inference(ir, op)
}

fn infer_argmax(ir: &Ir, op: Op) -> Fallible<Vec<Components>> {
    axis_is_in(ir, op, ir.operand_type(op, 0))?;
    let shape = Components::shaped_like(ir, op, 0).with_dims(|dims| _ = dims.remove(axis_index(ir, op)));
    Ok(vec![shape.with_element(Type::i32(), "positions have this type, unless the int64 extension is used")])
}

fn fold_argmax(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let result = rw.result_type(op);
    if !(rw.operand_type(op, 0).has_static_shape() && result.has_static_shape() && has_unit_axis(rw, op)) {
        return None;
    }
    if result.rank() == 0 && result.element().width() == Some(0) {
        rw.undefined(&ARGMAX_NO_BITS, "it builds a constant that it cannot print");
        return None;
    }
    filled(rw, op, Scalar::Int(Int::zero(result.element().width()?)))
}
