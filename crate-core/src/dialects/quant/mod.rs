//! The quant dialect.

use super::prelude::*;

pub static DIALECT: Dialect = Dialect::named("quant");
