//! Ops that work on each element by itself.

use crease_base::common::kernel::Kernel;
use crease_base::prelude::*;
use crease_engine::infer::{Components, Infer};

use super::attrs::NAN_MODE;
use super::broadcast::{self, BROADCAST};
use super::checks::{keeps_element, same_shape};
use super::inference::{LIKE_INPUT, with_specified_element};
use super::releases::broadcasts_ranks;
use super::syntax::{OPERATOR, with_bare_enums};
use super::types::{BOOLS, FLOATS, NUMBERS, NUMBERS_1D, ONE_I8, WIDE_INTS, ZERO_POINT};
use super::zero_points::{self, ONLY_BYTES_ARE_OFFSET};
use super::{checks, elementwise_folds as folds, evaluate, kernels};

pub static UNARY: OpDef = OPERATOR
    .operands(&[one("input1", &NUMBERS)])
    .traits(Traits::SAME_SHAPE.union(Traits::SAME_ELEMENT_TYPE))
    .semantics(&evaluate::elementwise::UNARY);
pub static ACTIVATION: OpDef = UNARY.operands(&[one("input", &NUMBERS)]);
static TRIGONOMETRIC: OpDef = UNARY.operands(&[one("input1", &FLOATS)]).results(&[one("output", &FLOATS)]);

static BINARY: OpDef = OPERATOR
    .operands(&[one("input1", &NUMBERS), one("input2", &NUMBERS)])
    .traits(Traits::SAME_ELEMENT_TYPE)
    .verify(broadcast::verify)
    .semantics(&evaluate::elementwise::BROADCASTING);
static COMMUTING: OpDef = BINARY.traits(Traits::COMMUTATIVE);
static EXTREMUM: OpDef = with_bare_enums(COMMUTING).attrs(&[NAN_MODE]);
static LOGICAL: OpDef =
    COMMUTING.operands(&[one("input1", &BOOLS), one("input2", &BOOLS)]).results(&[one("output", &BOOLS)]);
static COMPARISON: OpDef = BINARY
    .without(Traits::SAME_ELEMENT_TYPE)
    .results(&[one("output", &BOOLS)])
    .verify(|ir, op| inputs_share_element(ir, op).and_then(|()| broadcast::verify(ir, op)))
    .fold("Compares two splat constants.", folds::compare);

ops! {
    ABS = UNARY.named("tosa.abs", "Gives the magnitude of each element.")
        .fold("Drops the abs of an abs.", folds::abs)
        .interfaces(&[&LIKE_INPUT, &kernels::ABS, &evaluate::elementwise::MAGNITUDE_OVERFLOWS]);
    BITWISE_NOT = UNARY.named("tosa.bitwise_not", "Flips every bit.")
        .interfaces(&[&LIKE_INPUT, &Kernel::Int(Int::not)]);
    CEIL = UNARY.named("tosa.ceil", "Rounds each element up.").interfaces(&[&LIKE_INPUT, &kernels::CEIL]);
    CLZ = UNARY.named("tosa.clz", "Counts the leading zero bits of each element.")
        .interfaces(&[&LIKE_INPUT, &kernels::CLZ]);
    COS = TRIGONOMETRIC.named("tosa.cos", "Gives the cosine of each element.")
        .interfaces(&[&LIKE_INPUT, &kernels::COS]);
    ERF = ACTIVATION.named("tosa.erf", "Gives the error function of each element.")
        .interfaces(&[&LIKE_INPUT, &kernels::ERF]);
    EXP = UNARY.named("tosa.exp", "Raises e to each element.").interfaces(&[&LIKE_INPUT, &kernels::EXP]);
    FLOOR = UNARY.named("tosa.floor", "Rounds each element down.").interfaces(&[&LIKE_INPUT, &kernels::FLOOR]);
    LOG = UNARY.named("tosa.log", "Gives the natural logarithm of each element.")
        .interfaces(&[&LIKE_INPUT, &kernels::LOG]);
    LOGICAL_NOT = UNARY.named("tosa.logical_not", "Negates each truth value.")
        .operands(&[one("input1", &BOOLS)])
        .results(&[one("output", &BOOLS)])
        .interfaces(&[&LIKE_INPUT, &Kernel::Int(Int::not)]);
    RECIPROCAL = UNARY.named("tosa.reciprocal", "Divides 1 by each element.")
        .fold("Computes the reciprocal of a splat constant.", |rw, op| folds::splats(rw, op, 1))
        .interfaces(&[&LIKE_INPUT, &kernels::RECIPROCAL]);
    RSQRT = UNARY.named("tosa.rsqrt", "Divides 1 by the square root of each element.")
        .interfaces(&[&LIKE_INPUT, &kernels::RSQRT]);
    SIGMOID = ACTIVATION.named("tosa.sigmoid", "Gives the logistic function of each element.")
        .interfaces(&[&LIKE_INPUT, &kernels::SIGMOID]);
    SIN = TRIGONOMETRIC.named("tosa.sin", "Gives the sine of each element.").interfaces(&[&LIKE_INPUT, &kernels::SIN]);
    TANH = ACTIVATION.named("tosa.tanh", "Gives the hyperbolic tangent of each element.")
        .interfaces(&[&LIKE_INPUT, &kernels::TANH]);

    NEGATE = OPERATOR.named("tosa.negate", "Negates each element, around its zero point.")
        .operands(&[one("input1", &NUMBERS), one("input1_zp", &ZERO_POINT), one("output_zp", &ZERO_POINT)])
        .verify(verify_negate)
        .extra_checks(&[ONLY_BYTES_ARE_OFFSET])
        .fold("Cancels two negations whose zero points are all 0.", folds::negate)
        .interfaces(&[&LIKE_INPUT, &kernels::NEGATE, &evaluate::elementwise::NEGATION_OVERFLOWS])
        .semantics(&evaluate::elementwise::NEGATION);

    ADD = COMMUTING.named("tosa.add", "Adds two tensors.")
        .fold("Drops the addition of 0, and adds splat constants.", folds::add)
        .interfaces(&[&BROADCAST, &kernels::ADD, &evaluate::elementwise::SUM_OVERFLOWS]);
    SUB = BINARY.named("tosa.sub", "Subtracts one tensor from another.")
        .fold("Drops the subtraction of 0, and subtracts splat constants.", folds::sub)
        .interfaces(&[&BROADCAST, &kernels::SUB, &evaluate::elementwise::DIFFERENCE_OVERFLOWS]);
    MUL = OPERATOR.named("tosa.mul", "Multiplies two tensors; an i32 product is shifted right and rounded.")
        .operands(&[one("input1", &NUMBERS), one("input2", &NUMBERS), one("shift", &ONE_I8)])
        .verify(verify_mul)
        .extra_checks(&[ExtraCheck::NonLocal(verify_constant_shift)])
        .fold("Simplifies a product with 0 or 1, and multiplies splat constants.", folds::mul)
        .interfaces(&[&BROADCAST, &kernels::MUL])
        .semantics(&evaluate::elementwise::PRODUCT);
    INTDIV = BINARY.named("tosa.intdiv", "Divides integers, rounding toward zero.")
        .operands(&[one("input1", &WIDE_INTS), one("input2", &WIDE_INTS)])
        .results(&[one("output", &WIDE_INTS)])
        .fold("Simplifies 0 / x and x / 1, and divides splat constants.", folds::intdiv)
        .interfaces(&[&BROADCAST, &Kernel::Division(Int::sdiv)])
        .semantics(&evaluate::elementwise::QUOTIENT);
    POW = BINARY.named("tosa.pow", "Raises one tensor to the power of another.")
        .interfaces(&[&BROADCAST, &kernels::POW]);
    MAXIMUM = EXTREMUM.named("tosa.maximum", "Gives the greater of each pair.")
        .interfaces(&[&BROADCAST, &kernels::MAXIMUM]);
    MINIMUM = EXTREMUM.named("tosa.minimum", "Gives the lesser of each pair.")
        .interfaces(&[&BROADCAST, &kernels::MINIMUM]);

    ARITHMETIC_RIGHT_SHIFT = BINARY
        .named("tosa.arithmetic_right_shift", "Shifts right, keeping the sign; it can round.")
        .attrs(&[attr("round", &BOOL_ATTR)])
        .interfaces(&[&BROADCAST, &kernels::ARITHMETIC_RIGHT_SHIFT]);
    LOGICAL_LEFT_SHIFT = BINARY.named("tosa.logical_left_shift", "Shifts left.")
        .interfaces(&[&BROADCAST, &kernels::LEFT_SHIFT]);
    LOGICAL_RIGHT_SHIFT = BINARY.named("tosa.logical_right_shift", "Shifts right, filling with zeros.")
        .interfaces(&[&BROADCAST, &kernels::LOGICAL_RIGHT_SHIFT]);
    BITWISE_AND = COMMUTING.named("tosa.bitwise_and", "Keeps the bits that are set in both.")
        .interfaces(&[&BROADCAST, &Kernel::Ints(Int::and)]);
    BITWISE_OR = COMMUTING.named("tosa.bitwise_or", "Keeps the bits that are set in either.")
        .interfaces(&[&BROADCAST, &Kernel::Ints(Int::or)]);
    BITWISE_XOR = COMMUTING.named("tosa.bitwise_xor", "Sets the bits in which the two differ.")
        .interfaces(&[&BROADCAST, &Kernel::Ints(Int::xor)]);
    LOGICAL_AND = LOGICAL.named("tosa.logical_and", "Is true where both are.")
        .interfaces(&[&BROADCAST, &Kernel::Ints(Int::and)]);
    LOGICAL_OR = LOGICAL.named("tosa.logical_or", "Is true where either is.")
        .interfaces(&[&BROADCAST, &Kernel::Ints(Int::or)]);
    LOGICAL_XOR = LOGICAL.named("tosa.logical_xor", "Is true where the two differ.")
        .interfaces(&[&BROADCAST, &Kernel::Ints(Int::xor)]);

    EQUAL = COMPARISON.named("tosa.equal", "Is true where the two are equal.")
        .traits(Traits::COMMUTATIVE)
        .fold("Compares integers with themselves, and two splat constants.", folds::equal)
        .interfaces(&[&BROADCAST, &kernels::EQUAL]);
    GREATER = COMPARISON.named("tosa.greater", "Is true where the first is greater.")
        .interfaces(&[&BROADCAST, &kernels::GREATER]);
    GREATER_EQUAL = COMPARISON.named("tosa.greater_equal", "Is true where the first is greater or equal.")
        .interfaces(&[&BROADCAST, &kernels::GREATER_EQUAL]);

    SELECT = OPERATOR.named("tosa.select", "Takes each element from one of two tensors.")
        .operands(&[one("input1", &BOOLS), one("input2", &NUMBERS), one("input3", &NUMBERS)])
        .verify(|ir, op| broadcast::verify(ir, op).and(keeps_element(ir, op, 1)).and(keeps_element(ir, op, 2)))
        .fold("Picks a choice when both are the same or the condition is a splat constant.", folds::select)
        .patterns(&[Pattern::method("Swaps the choices instead of negating the condition.", folds::swap_choices)])
        .interfaces(&[&BROADCAST, &Kernel::Select])
        .semantics(&evaluate::elementwise::BROADCASTING);

    TABLE = OPERATOR.named("tosa.table", "Looks each element up in a table; i16 elements are interpolated.")
        .operands(&[one("input1", &NUMBERS), one("table", &NUMBERS_1D)])
        .verify(verify_table)
        .interfaces(&[&Infer(infer_table)])
        .semantics(&evaluate::rescale::LOOKUP);
}

fn inputs_share_element(ir: &Ir, op: Op) -> Fallible {
    let [a, b] = [0, 1].map(|operand| ir.operand_type(op, operand).element());
    require!(a == b, "element-type", "both inputs must have one element type, but hold {a} and {b}");
    Ok(())
}

fn verify_negate(ir: &Ir, op: Op) -> Fallible {
    let input = ir.operand_type(op, 0);
    let result = ir.result_type(op);
    keeps_element(ir, op, 0)?;
    same_shape(input, result)?;
    zero_points::belongs_to(ir, op, 1, input)?;
    zero_points::belongs_to(ir, op, 2, result)
}

fn verify_mul(ir: &Ir, op: Op) -> Fallible {
    inputs_share_element(ir, op)?;
    let factor = ir.operand_type(op, 0).element();
    let product = ir.result_type(op).element();
    let fits = factor == product || factor.is_int() && product.is_int() && factor.width() <= product.width();
    require!(fits, "element-type", "the product of two {factor} cannot be {product}");
    broadcast::verify_ranks(ir, op)?;
    if broadcasts_ranks(ir) {
        // The ranks alone do not hold the result to the inputs then.
        return broadcast::verify(ir, op);
    }
    broadcast::common_shape(ir, op).map(drop)
}

fn verify_constant_shift(ir: &Ir, op: Op) -> Fallible {
    let is_unshifted = zero_points::first_element(ir, op, 2).is_none_or(|shift| zero_points::is_zero(&shift));
    require!(
        is_unshifted || ir.result_type(op).element().is_int(),
        "shift",
        "'shift' must be 0 unless integers are multiplied"
    );
    Ok(())
}

fn verify_table(ir: &Ir, op: Op) -> Fallible {
    checks::keeps_rank(ir, op)?;
    let input = ir.operand_type(op, 0);
    let result = ir.result_type(op);
    let fits = input.shape().iter().zip(result.shape()).all(|(&given, &size)| size == DYNAMIC || size == given);
    require!(fits, "result-shape", "each static size of {result} must be that of the input, {input}");
    Ok(())
}

fn infer_table(ir: &Ir, op: Op) -> Fallible<Vec<Components>> {
    let input = ir.operand_type(op, 0).element();
    let element = if input.is_i(16) { Some(Type::i32()) } else { input.is_i(8).then_some(input) };
    with_specified_element(Components::shaped_like(ir, op, 0), element)
}
