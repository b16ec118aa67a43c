//! The linalg dialect.

use super::prelude::*;

pub static DIALECT: Dialect = Dialect::named("linalg");
