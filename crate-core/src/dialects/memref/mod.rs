//! The memref dialect.

use super::prelude::*;

pub static DIALECT: Dialect = Dialect::named("memref");
