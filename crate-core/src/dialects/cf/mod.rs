//! The cf dialect: branches between the blocks of a region.

mod branches;
mod switch;

pub use branches::{ASSERT, BR, COND_BR};

use super::prelude::*;

pub static DIALECT: Dialect = Dialect { ops: &[branches::OPS, switch::OPS], ..Dialect::named("cf") };
