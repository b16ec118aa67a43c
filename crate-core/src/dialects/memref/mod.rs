//! The memref dialect: buffers, and views of them.

mod access;
mod allocation;
mod casts;
mod defects;
mod dim;
mod layout;

pub use access::{COPY, LOAD, STORE};
pub use allocation::{ALLOC, ALLOCA, DEALLOC};
pub use casts::{ABSORBS_CASTS, CAST, cast, fold_operand_casts, fold_operand_casts_except, source_of_forgetful_cast};
pub use dim::DIM;
pub use layout::{STRIDED_MEMREF, Strided};

use super::arith;
use super::prelude::*;

pub static DIALECT: Dialect = Dialect {
    ops: &[access::OPS, allocation::OPS, casts::OPS, dim::OPS],
    materialize: arith::materialize,
    defects: defects::DEFECTS,
    ..Dialect::named("memref")
};
