//! The math dialect: elementary functions, rounding and bit counts.

pub mod formulas;

mod defects;
mod elementary;
mod exact;
mod host;
mod integers;
mod refined;
mod releases;
mod tablegen;

#[allow(ambiguous_glob_reexports)]
pub use elementary::*;
pub use exact::*;
pub use host::{from_host, to_host};
pub use integers::*;

use super::arith;
use super::prelude::*;

pub static DIALECT: Dialect = Dialect {
    ops: &[elementary::OPS, exact::OPS, integers::OPS],
    materialize: arith::DIALECT.materialize,
    defects: &[&defects::ATAN2_OF_ZEROS],
    releases: &releases::SYNTAX,
    tablegen: &tablegen::TABLEGEN,
    ..Dialect::named("math")
};

const COMPUTES: &str = "Computes constants.";
