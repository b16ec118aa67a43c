//! The llvm dialect.

use super::prelude::*;

pub static DIALECT: Dialect = Dialect::named("llvm");
