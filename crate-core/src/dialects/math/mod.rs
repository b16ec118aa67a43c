//! The math dialect.

use super::prelude::*;

pub static DIALECT: Dialect = Dialect::named("math");
