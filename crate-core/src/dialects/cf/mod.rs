//! The cf dialect.

use super::prelude::*;

pub static DIALECT: Dialect = Dialect::named("cf");
