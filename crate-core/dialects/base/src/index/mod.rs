//! The index dialect: arithmetic on `index`, which may have 32 or 64 bits.

mod arithmetic;
mod casts;
mod compare;
mod constants;
mod defects;
mod tablegen;

use super::prelude::*;

pub static DIALECT: Dialect = Dialect {
    ops: &[constants::OPS, arithmetic::OPS, casts::OPS, compare::OPS],
    enums: &[&compare::PREDICATE],
    materialize: constants::materialize,
    defects: &[&defects::COMPARED_DIFFERENCE, &defects::CEILING_OF_MINIMUM],
    tablegen: &tablegen::TABLEGEN,
    ..Dialect::named("index")
};

/// The least width that a target may give `index`. A fold must be right for it too.
const NARROW: u32 = 32;

fn constant_operand(ir: &Ir, op: Op, index: usize) -> Option<&'static Int> {
    ir.operand_constant(op, index)?.as_int()
}
