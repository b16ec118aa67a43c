//! Ops that compute `!tosa.shape` values.

use crease_base::prelude::*;

use super::attrs::{AXIS, INDICES_ATTR};
use super::checks::{axis_is_in, operand_name};
use super::evaluate;
use super::evaluate::shapes::EntryRule;
use super::syntax::OPERATOR;
use super::types::{NUMBERS_WITH_AXIS, ONE_I32, SHAPE, is_shape, shape_length, shape_type};
use super::zero_points::first_element;

/// As an entry of a shape: a size that is left to be worked out.
pub const UNSPECIFIED: i64 = -1;

static SHAPE_OP: OpDef = OPERATOR.results(&[one("output", &SHAPE)]);
static UNARY: OpDef =
    SHAPE_OP.operands(&[one("input", &SHAPE)]).verify(verify_elementwise).semantics(&evaluate::shapes::ENTRY_BY_ENTRY);
static BINARY: OpDef = UNARY.operands(&[one("input1", &SHAPE), one("input2", &SHAPE)]);

ops! {
    CONST_SHAPE = SHAPE_OP.named("tosa.const_shape", "Gives a constant shape.")
        .attrs(&[attr("values", &INDICES_ATTR)])
        .constant(|ir, op| ir.attr(op, "values"))
        .verify(verify_constant)
        .semantics(&evaluate::shapes::CONSTANT);

    DIM = SHAPE_OP.named("tosa.dim", "Gives one size of a tensor, as a shape.")
        .operands(&[one("input1", &NUMBERS_WITH_AXIS)])
        .attrs(&[AXIS])
        .verify(|ir, op| has_length(ir, op, 1).and_then(|()| axis_is_in(ir, op, ir.operand_type(op, 0))))
        .semantics(&evaluate::shapes::DIMENSION);

    CONCAT_SHAPE = SHAPE_OP.named("tosa.concat_shape", "Joins shapes.")
        .operands(&[variadic("input", &SHAPE)])
        .verify(|ir, op| {
            operands_are_resolvable(ir, op)?;
            has_length(ir, op, ir.operand_types(op).into_iter().map(|ty| shape_length(ty) as i64).sum())
        })
        .semantics(&evaluate::shapes::CONCAT);

    SLICE_SHAPE = SHAPE_OP.named("tosa.slice_shape", "Takes a run of entries from a shape.")
        .operands(&[one("input", &SHAPE), one("start", &ONE_I32), one("size", &ONE_I32)])
        .verify(operands_are_resolvable)
        .extra_checks(&[ExtraCheck::NonLocal(verify_constant_range)])
        .semantics(&evaluate::shapes::SLICE);

    ADD_SHAPE = BINARY.named("tosa.add_shape", "Adds two shapes entry by entry.")
        .interfaces(&[&EntryRule(i64::checked_add)]);
    SUB_SHAPE = BINARY.named("tosa.sub_shape", "Subtracts two shapes entry by entry.")
        .interfaces(&[&EntryRule(i64::checked_sub)]);
    MUL_SHAPE = BINARY.named("tosa.mul_shape", "Multiplies two shapes entry by entry.")
        .interfaces(&[&EntryRule(i64::checked_mul)]);
    DIV_CEIL_SHAPE = BINARY.named("tosa.div_ceil_shape", "Divides two shapes entry by entry, rounding up.")
        .interfaces(&[&EntryRule(|a, b| can_divide(a, b).then(|| a / b + i64::from(a % b != 0)))]);
    DIV_FLOOR_SHAPE = BINARY.named("tosa.div_floor_shape", "Divides two shapes entry by entry, rounding down.")
        .interfaces(&[&EntryRule(|a, b| can_divide(a, b).then(|| a / b))]);
    MOD_SHAPE = BINARY.named("tosa.mod_shape", "Gives the remainders of dividing two shapes entry by entry.")
        .interfaces(&[&EntryRule(|a, b| can_divide(a, b).then(|| a % b))]);
    MAX_SHAPE = BINARY.named("tosa.max_shape", "Gives the greater of each pair of entries of two shapes.")
        .interfaces(&[&EntryRule(|a, b| Some(a.max(b)))]);
    MIN_SHAPE = BINARY.named("tosa.min_shape", "Gives the lesser of each pair of entries of two shapes.")
        .interfaces(&[&EntryRule(|a, b| Some(a.min(b)))]);
    EXP2_SHAPE = UNARY.named("tosa.exp2_shape", "Raises 2 to each entry of a shape.")
        .interfaces(&[&EntryRule(|a, _| (0..63).contains(&a).then(|| 1 << a))]);
    LOG2_CEIL_SHAPE = UNARY.named("tosa.log2_ceil_shape", "Gives the binary logarithm of each entry, rounded up.")
        .interfaces(&[&EntryRule(|a, _| (a > 0).then(|| (i64::BITS - (a - 1).leading_zeros()).into()))]);
    LOG2_FLOOR_SHAPE = UNARY.named("tosa.log2_floor_shape", "Gives the binary logarithm of each entry, rounded down.")
        .interfaces(&[&EntryRule(|a, _| a.checked_ilog2().map(i64::from))]);
}

fn can_divide(dividend: i64, divisor: i64) -> bool {
    dividend >= 0 && divisor > 0
}

/// The entries of an operand that is a `tosa.const_shape`.
pub fn constant_shape(ir: &Ir, op: Op, operand: usize) -> Option<Vec<i64>> {
    ir.attr(ir.made_by(ir.operand(op, operand), &CONST_SHAPE)?, "values")?.as_dense()?.to_i64s()
}

/// A literal of `index` entries, in which [`DYNAMIC`] becomes [`UNSPECIFIED`].
pub fn shape_literal(sizes: &[i64]) -> Attr {
    let entries: Vec<_> = sizes.iter().map(|&size| if size == DYNAMIC { UNSPECIFIED } else { size }).collect();
    Attr::dense_ints(Type::tensor(&[sizes.len() as i64], Type::index()), &entries)
}

pub fn shape_constant(sizes: &[i64]) -> Draft {
    CONST_SHAPE.draft().attr("values", shape_literal(sizes)).result(shape_type(sizes.len()))
}

/// Inserts a `tosa.const_shape`.
pub fn shape_value(rw: &mut Rewriter, sizes: &[i64]) -> Value {
    rw.value(shape_constant(sizes))
}

/// The size that an entry of a shape stands for.
pub fn size_of_entry(entry: i64) -> i64 {
    if entry == UNSPECIFIED { DYNAMIC } else { entry }
}

/// Every shape operand comes from one of the ops here, so that it is known at compile time.
pub fn operands_are_resolvable(ir: &Ir, op: Op) -> Fallible {
    for (index, operand) in ir.operands(op).into_iter().enumerate().filter(|&(_, value)| is_shape(ir.ty(value))) {
        if !ir.defining_op(operand).is_some_and(|producer| OPS.contains(&ir.def(producer))) {
            let name = operand_name(ir, op, index);
            let problem = problem!("shape-operand", "'{name}' must come from 'tosa.const_shape' or another shape op");
            return Err(problem.note(ir.value_span(operand), "it is defined here"));
        }
    }
    Ok(())
}

/// A shape operand has `per_dim` entries for each dimension of a tensor, if that is ranked.
pub fn matches_rank(ir: &Ir, op: Op, operand: usize, tensor: Type, per_dim: usize) -> Fallible {
    let found = shape_length(ir.operand_type(op, operand));
    let expected = tensor.rank() * per_dim;
    let name = operand_name(ir, op, operand);
    let holds = !tensor.is_ranked() || found == expected;
    require!(holds, "shape-length", "'{name}' must be !tosa.shape<{expected}> for {tensor}, but has {found} entries");
    Ok(())
}

fn has_length(ir: &Ir, op: Op, expected: i64) -> Fallible {
    let ty = ir.result_type(op);
    require!(
        shape_length(ty) as i64 == expected,
        "shape-length",
        "the result must be !tosa.shape<{expected}>, not {ty}"
    );
    Ok(())
}

fn verify_elementwise(ir: &Ir, op: Op) -> Fallible {
    operands_are_resolvable(ir, op)?;
    ir.operand_types(op).into_iter().try_for_each(|ty| has_length(ir, op, shape_length(ty) as i64))
}

fn verify_constant(ir: &Ir, op: Op) -> Fallible {
    let Some(literal) = ir.attr(op, "values").and_then(Attr::ty) else { return Ok(()) };
    require!(literal.rank() == 1, "shape-literal", "'values' must have rank 1, but is {literal}");
    let stands_for_empty = literal.dim(0) == 1 && shape_length(ir.result_type(op)) == 0;
    if stands_for_empty { Ok(()) } else { has_length(ir, op, literal.dim(0)) }
}

fn verify_constant_range(ir: &Ir, op: Op) -> Fallible {
    let [start, size] = [1, 2].map(|operand| Some(first_element(ir, op, operand)?.as_int()?.to_i64()));
    require!(start.is_none_or(|start| start >= 0), "shape-range", "'start' must not be negative");
    let Some(size) = size else { return Ok(()) };
    require!(size > 0, "shape-range", "'size' must be positive, but is {size}");
    has_length(ir, op, size)?;
    let length = shape_length(ir.operand_type(op, 0)) as i64;
    let end = start.map_or(0, |start| start.saturating_add(size));
    require!(end <= length, "shape-range", "the run ends at {end}, past the shape's {length} entries");
    Ok(())
}
