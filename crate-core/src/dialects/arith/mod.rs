//! The arith dialect: integer and floating-point arithmetic.

mod constant;

pub use constant::{CONSTANT, constant, index_constant, materialize};

use super::prelude::*;

pub static DIALECT: Dialect = Dialect { ops: &[constant::OPS], materialize, ..Dialect::named("arith") };
