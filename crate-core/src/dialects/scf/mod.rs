//! The scf dialect.

use super::prelude::*;

pub static DIALECT: Dialect = Dialect::named("scf");
