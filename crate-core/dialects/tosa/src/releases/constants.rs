//! The constant operands that stand for attributes of the other side.

use crease_base::prelude::*;
use crease_engine::ir::Dense;
use crease_engine::ir::sparse::densified;

use crate::data::constant;

/// How far back a constant of the text is looked for. Past that, it is printed once more.
const MOST_SEARCHED: usize = 10_000;

pub fn insert_constant(c: &mut Conversion, values: Attr) -> Option<Value> {
    Some(c.insert(constant(values, values.ty()?)))
}

/// Fills a slot with a new constant of rank 1.
pub fn give_ints(c: &mut Conversion, slot: &'static str, element: Type, numbers: &[i64]) -> Option<()> {
    let values = Attr::dense_ints(Type::tensor(&[numbers.len() as i64], element), numbers);
    let value = insert_constant(c, values)?;
    c.set_operands(slot, &[value]);
    Some(())
}

pub fn literal(ir: &Ir, value: Value) -> Option<Dense> {
    densified(ir.constant(value)?)
}

/// Empties a slot, and gives the elements of the constant that it held, sign-extended.
pub fn take_ints(c: &mut Conversion, slot: &str) -> Option<Vec<i64>> {
    let value = c.take_operand(slot)?;
    literal(c.ir, value)?.to_i64s()
}

/// A constant that the text gave as an operand is unused once that has become an attribute. This finds it again.
pub fn unused_constant(c: &Conversion, is_wanted: &dyn Fn(Type, Dense) -> bool) -> Option<Value> {
    let ir = &*c.ir;
    let constants = c.earlier_ops().take(MOST_SEARCHED).filter(|&op| ir.def(op).constant.is_some());
    constants.map(|op| ir.result(op)).find(|&value| {
        ir.is_unused(value)
            && ir.constant(value).and_then(Attr::as_dense).is_some_and(|dense| is_wanted(ir.ty(value), dense))
    })
}

/// Whether an integer of this width holds the number.
pub fn holds(width: u32, is_unsigned: bool, number: i64) -> bool {
    (1..=64).contains(&width) && extended(width, is_unsigned, number) == number
}

/// The number that the low bits stand for.
pub fn extended(width: u32, is_unsigned: bool, bits: i64) -> i64 {
    let int = Int::new(width, bits);
    if is_unsigned { int.to_u64() as i64 } else { int.to_i64() }
}
