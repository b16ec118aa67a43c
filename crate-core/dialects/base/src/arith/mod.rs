//! The arith dialect: integer and floating-point arithmetic.

pub mod formulas;
pub mod kernels;
pub mod older_kinds;

mod cast_kernels;
mod cast_rules;
mod casts;
mod compare;
mod constant;
mod defects;
mod facts;
mod flags;
mod float_compare;
mod floats;
mod integer_folds;
mod integer_patterns;
mod integers;
mod matching;
mod reassociate;
mod reductions;
mod releases;
mod select;
mod tablegen;

pub use cast_kernels::REINTERPRET;
#[allow(ambiguous_glob_reexports)]
pub use casts::*;
pub use compare::*;
pub use constant::{CONSTANT, constant, index_constant, materialize};
pub use facts::claim_by_kernel;
pub use flags::*;
pub use float_compare::{CMPF, accepts};
pub use floats::*;
pub use integers::*;
pub use matching::{input_of, lhs_if_rhs_is, sides, sides_of};
pub use reductions::{combine, neutral};
pub use select::SELECT;

use super::prelude::*;
use crate::common::evaluate::BY_KERNEL;

pub static DIALECT: Dialect = Dialect {
    ops: &[constant::OPS, integers::OPS, floats::OPS, casts::OPS, compare::OPS, float_compare::OPS, select::OPS],
    enums: &[&FASTMATH, &OVERFLOW],
    materialize: |value, ty| super::ub::materialize(value, ty).or_else(|| materialize(value, ty)),
    defects: defects::ALL,
    releases: &releases::SYNTAX,
    tablegen: &tablegen::TABLEGEN,
    ..Dialect::named("arith")
};

pub static ELEMENTWISE: OpDef = OpDef::FAMILY.pure().traits(Traits::ELEMENTWISE).semantics(&BY_KERNEL);
