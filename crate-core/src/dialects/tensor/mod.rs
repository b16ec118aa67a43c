//! The tensor dialect.

use super::prelude::*;

pub static DIALECT: Dialect = Dialect::named("tensor");
