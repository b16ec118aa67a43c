//! The index dialect.

use super::prelude::*;

pub static DIALECT: Dialect = Dialect::named("index");
