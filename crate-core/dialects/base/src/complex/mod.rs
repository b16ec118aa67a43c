//! The complex dialect: complex numbers.

mod arithmetic;
mod bitcast;
mod constant;
mod defects;
mod kernels;
mod parts;
mod tablegen;

#[allow(ambiguous_glob_reexports)]
pub use arithmetic::*;
pub use constant::materialize;
pub use parts::{ABS, ANGLE};

use super::arith::{self, FASTMATH_ATTR};
use super::prelude::*;
use crate::common::evaluate::BY_KERNEL;

pub static DIALECT: Dialect = Dialect {
    ops: &[constant::OPS, parts::OPS, arithmetic::OPS, bitcast::OPS],
    attrs: &[&constant::NUMBER],
    materialize: |value, ty| materialize(value, ty).or_else(|| arith::materialize(value, ty)),
    external_patterns: &[bitcast::FOR_ARITH_BITCAST],
    defects: defects::ALL,
    tablegen: &tablegen::TABLEGEN,
    releases: &ReleaseSyntax {
        added_ops: &[AddedOps { lacked_by: Releases::UNTIL_21, names: &["complex.powi"] }],
        ..ReleaseSyntax::SAME
    },
    ..Dialect::named("complex")
};

static COMPLEX: Constraint =
    Constraint::new("a complex number of floats", |ty| ty.complex_part().is_some_and(Type::is_float));

static UNARY: OpDef = OpDef::FAMILY
    .operands(&[one("complex", &COMPLEX)])
    .attrs(&[FASTMATH_ATTR])
    .pure()
    .traits(Traits::ELEMENTWISE)
    .format("$complex (`fastmath` `` $fastmath^)? attr-dict `:` type($complex)")
    .semantics(&BY_KERNEL);

fn part_type(ty: Type) -> Type {
    ty.complex_part().unwrap_or(ty)
}
