//! Operands that say which stored number stands for zero.

use crease_base::prelude::*;
use crease_engine::ir::sparse::densified;

use super::checks::operand_name;
use super::types::{is_int_of, stored_element};

/// The first element of a constant operand.
pub fn first_element(ir: &Ir, op: Op, operand: usize) -> Option<Scalar> {
    densified(ir.operand_constant(op, operand)?)?.scalar(0)
}

pub fn is_zero(number: &Scalar) -> bool {
    match number {
        Scalar::Int(value) => value.is_zero(),
        Scalar::Float(value) => value.is_zero(),
    }
}

/// A zero point has the type in which the elements of its tensor are stored.
pub fn belongs_to(ir: &Ir, op: Op, operand: usize, tensor: Type) -> Fallible {
    let expected = stored_element(tensor);
    let found = ir.operand_type(op, operand).element();
    let name = operand_name(ir, op, operand);
    require!(expected == found, "zero-point-type", "'{name}' must hold {expected} like its tensor, but holds {found}");
    Ok(())
}

/// The last two operands are zero points, and only 8-bit ones may be other than 0.
pub const ONLY_BYTES_ARE_OFFSET: ExtraCheck = ExtraCheck::NonLocal(|ir, op| {
    let count = ir.operand_count(op);
    (count.saturating_sub(2)..count).try_for_each(|operand| is_zero_unless_byte(ir, op, operand))
});

pub fn is_zero_unless_byte(ir: &Ir, op: Op, operand: usize) -> Fallible {
    let element = ir.operand_type(op, operand).element();
    let name = operand_name(ir, op, operand);
    let holds = is_int_of(element, 8) || first_element(ir, op, operand).is_none_or(|number| is_zero(&number));
    require!(holds, "zero-point", "'{name}' must be 0 for {element}; only 8-bit integers can have another zero point");
    Ok(())
}
