//! What arith's rules ask of operands.

use crate::prelude::*;

/// The first two operands.
pub fn sides(ir: &Ir, op: Op) -> (Value, Value) {
    (ir.operand(op, 0), ir.operand(op, 1))
}

/// The two operands of the op that defines the value, if it is of that kind.
pub fn sides_of(ir: &Ir, value: Value, def: &OpDef) -> Option<(Value, Value)> {
    ir.made_by(value, def).map(|op| sides(ir, op))
}

/// The first operand of the op that defines the value, if it is of that kind.
pub fn input_of(ir: &Ir, value: Value, def: &OpDef) -> Option<Value> {
    ir.made_by(value, def).map(|op| ir.operand(op, 0))
}

/// Of a pair that holds `known`, the other one.
pub(super) fn other_than(known: Value, (lhs, rhs): (Value, Value)) -> Option<Value> {
    if rhs == known { Some(lhs) } else { (lhs == known).then_some(rhs) }
}

/// `a`, if the value is `a def b`.
pub fn lhs_if_rhs_is(ir: &Ir, value: Value, def: &OpDef, b: Value) -> Option<Value> {
    sides_of(ir, value, def).filter(|sides| sides.1 == b).map(|sides| sides.0)
}

/// What both operands are made from by ops of that kind, if those inputs have one type.
pub(super) fn inputs_of_both(ir: &Ir, op: Op, def: &OpDef) -> Match<[Value; 2]> {
    let (lhs, rhs) = sides(ir, op);
    let inputs = input_of(ir, lhs, def).zip(input_of(ir, rhs, def));
    let (x, y) = inputs.ok_or("the operands do not both come from the op that the pattern looks for")?;
    ensure!(ir.ty(x) == ir.ty(y), "the operands are made from different types");
    Ok([x, y])
}

pub(super) fn element_width(ty: Type) -> u32 {
    ty.element().width().unwrap_or(0)
}

pub(super) fn zero(ty: Type) -> Option<Attr> {
    Attr::uniform_number(ty, 0)
}
