//! The arith dialect: integer and floating-point arithmetic.

mod casts;
mod compare;
mod constant;
mod flags;
mod floats;
mod integers;
mod select;

#[allow(ambiguous_glob_reexports)]
pub use casts::*;
pub use compare::*;
pub use constant::{CONSTANT, constant, index_constant, materialize};
pub use flags::*;
pub use floats::*;
pub use integers::*;
pub use select::SELECT;

use super::prelude::*;

pub static DIALECT: Dialect = Dialect {
    ops: &[constant::OPS, integers::OPS, floats::OPS, casts::OPS, compare::OPS, select::OPS],
    enums: &[&FASTMATH, &OVERFLOW],
    materialize: |value, ty| super::ub::materialize(value, ty).or_else(|| materialize(value, ty)),
    ..Dialect::named("arith")
};

static ELEMENTWISE: OpDef = OpDef::FAMILY.pure().traits(Traits::ELEMENTWISE);
