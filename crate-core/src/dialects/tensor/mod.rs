//! The tensor dialect: making, slicing and reshaping tensors.

mod cast;
mod create;
mod dim;

pub use cast::{
    BITCAST, CAST, can_fold_into_consumer, can_fold_into_producer, cast, cast_if_needed, foldable_cast_source,
    operands_without_casts, preserves_static_information, replace_with_casts,
};
pub use create::{EMPTY, empty};
pub use dim::{DIM, RANK, dim, mixed_size, mixed_sizes};

use super::arith::materialize;
use super::prelude::*;

pub static DIALECT: Dialect = Dialect {
    ops: &[cast::OPS, create::OPS, dim::OPS],
    materialize,
    lends: &[cast::ABSORB_CASTS],
    ..Dialect::named("tensor")
};
