//! The affine dialect.

use super::prelude::*;

pub static DIALECT: Dialect = Dialect::named("affine");
