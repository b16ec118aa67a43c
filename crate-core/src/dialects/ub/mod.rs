//! The ub dialect.

use super::prelude::*;

pub static DIALECT: Dialect = Dialect::named("ub");
