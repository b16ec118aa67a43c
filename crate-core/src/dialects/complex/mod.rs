//! The complex dialect.

use super::prelude::*;

pub static DIALECT: Dialect = Dialect::named("complex");
