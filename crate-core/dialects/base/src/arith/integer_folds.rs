//! The folds of integer arithmetic. Identities come first, then constants.

use super::defects::CARRY_OF_POISON;
use super::matching::{lhs_if_rhs_is, other_than, sides, sides_of, zero};
use super::{ADDI, ANDI, MULI, SUBI, XORI};
use crate::common::elementwise::{
    constant_operands, fold_constants, fold_constants_by, is_int, map_elements, poison_operand,
};
use crate::common::kernel::{Kernel, Site, int_operands};
use crate::prelude::*;

type Test = fn(&Int) -> bool;

/// The left operand, if the right one is neutral.
fn lhs_if(ir: &Ir, op: Op, is_neutral: Test) -> Option<Value> {
    is_int(ir, ir.operand(op, 1), is_neutral).then(|| ir.operand(op, 0))
}

/// The right operand, if it decides the result.
fn rhs_if(ir: &Ir, op: Op, decides: Test) -> Option<Value> {
    Some(ir.operand(op, 1)).filter(|&rhs| is_int(ir, rhs, decides))
}

/// Tries a rule on the operands in both orders.
fn either_way(ir: &Ir, op: Op, rule: &dyn Fn(Value, Value) -> Option<Value>) -> Option<Value> {
    let (lhs, rhs) = sides(ir, op);
    rule(lhs, rhs).or_else(|| rule(rhs, lhs))
}

pub(super) fn or_constants(same: Option<Value>, rw: &mut Rewriter, op: Op) -> Option<Folded> {
    same.map(Folded::from).or_else(|| fold_constants(rw, op))
}

fn to_zero(ir: &Ir, op: Op) -> Option<Folded> {
    zero(ir.result_type(op)).map(Folded::from)
}

pub fn add(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let undone = || either_way(rw, op, &|difference, b| lhs_if_rhs_is(rw, difference, &SUBI, b));
    or_constants(lhs_if(rw, op, Int::is_zero).or_else(undone), rw, op)
}

pub fn sub(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let (lhs, rhs) = sides(rw, op);
    let ty = rw.result_type(op);
    if lhs == rhs && (!ty.is_shaped() || ty.has_static_shape()) {
        return to_zero(rw, op);
    }
    or_constants(lhs_if(rw, op, Int::is_zero).or_else(|| other_than(rhs, sides_of(rw, lhs, &ADDI)?)), rw, op)
}

pub fn mul(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    or_constants(rhs_if(rw, op, Int::is_zero).or_else(|| lhs_if(rw, op, Int::is_one)), rw, op)
}

/// The left operand and a zero.
fn lhs_and_zero(ir: &Ir, op: Op) -> Option<Folded> {
    Some(Folded::all([Mixed::Value(ir.operand(op, 0)), zero(ir.ty(ir.result_at(op, 1)))?.into()]))
}

/// Computes both results from constants.
fn both_results(ir: &Ir, op: Op, second_type: Type) -> Option<Folded> {
    let operands = constant_operands(ir, op)?;
    let kernel = ir.def(op).interface::<Kernel>()?;
    let site = Site::of(ir, op);
    let result = |ty, index| map_elements(ty, &operands, &mut |pair| kernel.run(pair, &site).ok()?.get(index).cloned());
    Some(Folded::all([result(ir.result_type(op), 0)?, result(second_type, 1)?]))
}

pub fn add_with_carry(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    if rw.literal(rw.operand(op, 1)).is_some() && lhs_if(rw, op, Int::is_zero).is_some() {
        return lhs_and_zero(rw, op);
    }
    if poison_operand(rw, op).is_some() {
        rw.crash(&CARRY_OF_POISON, "it asks poison for its type");
        return None;
    }
    both_results(rw, op, bool_like(rw.result_type(op)))
}

pub fn wide_product(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let both = rhs_if(rw, op, Int::is_zero).and_then(|zero| rw.constant(zero)).or_else(|| poison_operand(rw, op));
    both.map(|both| Folded::all([both, both])).or_else(|| both_results(rw, op, rw.result_type(op)))
}

pub fn unsigned_wide_product(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    if lhs_if(rw, op, Int::is_one).is_some() { lhs_and_zero(rw, op) } else { wide_product(rw, op) }
}

/// `no_wrap` is the flag that a product needs for the division to undo it.
pub fn div(rw: &mut Rewriter, op: Op, no_wrap: u64) -> Option<Folded> {
    let (lhs, rhs) = sides(rw, op);
    let product = rw.made_by(lhs, &MULI).filter(|&product| rw.case(product, "overflowFlags") & no_wrap != 0);
    or_constants(lhs_if(rw, op, Int::is_one).or_else(|| other_than(rhs, sides(rw, product?))), rw, op)
}

pub fn unsigned_ceil_div(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    or_constants(lhs_if(rw, op, Int::is_one), rw, op)
}

/// MLIR divides the magnitudes, and gives up where one does not fit.
pub fn signed_ceil_div(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    lhs_if(rw, op, Int::is_one).map(Folded::from).or_else(|| {
        fold_constants_by(rw, op, &mut |operands, quotient| {
            let [a, b] = int_operands(operands).ok()?;
            quotient.filter(|_| a.is_zero() || !(a.is_signed_min() || b.is_signed_min()))
        })
    })
}

/// MLIR's check of these folds remembers only the last element. An earlier one that has no value gets `stand_in`'s,
/// which is no fault: any number may replace it.
fn fold_if_last_is_defined(ir: &Ir, op: Op, stand_in: fn(&Int) -> Int, by_default: bool) -> Option<Folded> {
    let mut is_defined = by_default;
    let folded = fold_constants_by(ir, op, &mut |operands, value| {
        is_defined = value.is_some();
        value.or_else(|| Some(Scalar::Int(stand_in(operands.first()?.as_int()?))))
    });
    folded.filter(|_| is_defined)
}

pub fn floor_div(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    lhs_if(rw, op, Int::is_one).map(Folded::from).or_else(|| fold_if_last_is_defined(rw, op, Int::clone, true))
}

pub fn shift(rw: &mut Rewriter, op: Op, shifted_out: fn(&Int) -> Int) -> Option<Folded> {
    lhs_if(rw, op, Int::is_zero).map(Folded::from).or_else(|| fold_if_last_is_defined(rw, op, shifted_out, false))
}

pub fn rem(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    if lhs_if(rw, op, Int::is_one).is_some() { to_zero(rw, op) } else { fold_constants(rw, op) }
}

/// The constant of all ones by which one operand is the complement of the other.
fn complement_mask(ir: &Ir, op: Op) -> Option<Value> {
    either_way(ir, op, &|x, complement| {
        let (input, mask) = sides_of(ir, complement, &XORI)?;
        (input == x && is_int(ir, mask, Int::is_all_ones)).then_some(mask)
    })
}

pub fn and(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let decided = rhs_if(rw, op, Int::is_zero).or_else(|| lhs_if(rw, op, Int::is_all_ones));
    if decided.is_none() && complement_mask(rw, op).is_some() {
        return to_zero(rw, op);
    }
    let repeated = || either_way(rw, op, &|inner, a| other_than(a, sides_of(rw, inner, &ANDI)?).and(Some(inner)));
    or_constants(decided.or_else(repeated), rw, op)
}

pub fn or(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let neutral = lhs_if(rw, op, Int::is_zero);
    if let (None, Some(ones)) = (neutral, rhs_if(rw, op, Int::is_all_ones)) {
        return rw.constant(ones).map(Folded::from);
    }
    or_constants(neutral.or_else(|| complement_mask(rw, op)), rw, op)
}

pub fn xor(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let neutral = lhs_if(rw, op, Int::is_zero);
    if neutral.is_none() && rw.operand(op, 0) == rw.operand(op, 1) {
        return to_zero(rw, op);
    }
    let undone = || either_way(rw, op, &|inner, a| other_than(a, sides_of(rw, inner, &XORI)?));
    or_constants(neutral.or_else(undone), rw, op)
}

/// A minimum or maximum.
pub fn extreme(rw: &mut Rewriter, op: Op, always_wins: Test, always_loses: Test) -> Option<Folded> {
    let (lhs, rhs) = sides(rw, op);
    let same = (lhs == rhs).then_some(rhs);
    or_constants(same.or_else(|| rhs_if(rw, op, always_wins)).or_else(|| lhs_if(rw, op, always_loses)), rw, op)
}
