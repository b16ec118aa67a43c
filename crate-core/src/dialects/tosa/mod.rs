//! The tosa dialect.

use super::prelude::*;

pub static DIALECT: Dialect = Dialect::named("tosa");
