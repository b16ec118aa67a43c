//! The tensor dialect: making, slicing and reshaping tensors.

mod cast;
mod concat;
mod create;
mod defects;
mod dim;
mod elements;
mod encode;
mod evaluate;
mod extract_slice;
mod gather;
mod insert_slice;
mod pad;
mod pad_patterns;
mod preconditions;
mod regroup;
mod relaxations;
mod releases;
mod reshape;
mod tablegen;

pub use cast::{
    CAST, can_fold_into_producer, cast, cast_if_needed, foldable_cast_source, operands_without_casts,
    preserves_static_information, replace_with_casts,
};
pub use concat::{CONCAT, joined_type};
pub use create::{EMPTY, FROM_ELEMENTS, GENERATE, SPLAT, YIELD, empty};
pub use dim::{DIM, dim};
pub use elements::EXTRACT;
pub use extract_slice::{EXTRACT_SLICE, extract_slice};
pub use insert_slice::{INSERT_SLICE, PARALLEL_INSERT_SLICE, insert_slice};
pub use pad::{PAD, Padding, constant_padding_value, pad};
pub use regroup::{COLLAPSE_SHAPE, EXPAND_SHAPE, RESHAPES};
pub use reshape::RESHAPE;

use super::prelude::*;
use super::{arith, complex};

pub static DIALECT: Dialect = Dialect {
    ops: &[
        cast::OPS,
        concat::OPS,
        create::OPS,
        dim::OPS,
        elements::OPS,
        extract_slice::OPS,
        gather::OPS,
        insert_slice::OPS,
        pad::OPS,
        regroup::OPS,
        reshape::OPS,
    ],
    materialize: |value, ty| arith::materialize(value, ty).or_else(|| (complex::DIALECT.materialize)(value, ty)),
    external_patterns: &[cast::ABSORB_CASTS],
    defects: defects::ALL,
    tablegen: &tablegen::TABLEGEN,
    releases: &releases::SYNTAX,
    ..Dialect::named("tensor")
};
