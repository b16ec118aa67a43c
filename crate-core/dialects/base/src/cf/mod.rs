//! The cf dialect: branches between the blocks of a region.

mod branch_patterns;
mod branches;
mod defects;
mod encode;
mod evaluate;
mod releases;
mod switch;
mod switch_patterns;
mod tablegen;

pub use branches::{BR, COND_BR, verify_weights};
pub use evaluate::assertion_may_hold;
pub use switch::SWITCH;

use super::prelude::*;

pub static DIALECT: Dialect = Dialect {
    ops: &[branches::OPS, switch::OPS],
    defects: defects::ALL,
    releases: &releases::SYNTAX,
    tablegen: &tablegen::TABLEGEN,
    ..Dialect::named("cf")
};
