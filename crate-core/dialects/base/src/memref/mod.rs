//! The memref dialect: buffers, and views of them.

mod access;
mod allocation;
mod atomics;
mod casts;
mod defects;
mod dim;
mod dma;
mod evaluate;
mod globals;
mod layout;
mod metadata;
mod preconditions;
mod relaxations;
mod releases;
mod reshapes;
mod scope;
mod subview;
mod tablegen;
mod views;

pub use access::{COPY, LOAD, NONTEMPORAL, require_index_count};
pub use allocation::{ALIGNMENT, ALLOC, REALLOC, verify_dynamic_sizes, with_known_sizes};
pub use casts::{ABSORBS_CASTS, CAST, can_cast, cast, fold_operand_casts, fold_operand_casts_except};
pub use dim::DIM;
pub use globals::{GET_GLOBAL, GLOBAL};
pub use layout::{require_no_layout, require_same_space, with_canonical_layout};
pub use metadata::EXTRACT_STRIDED_METADATA;
pub use relaxations::has_odd_alignment;
pub use scope::StackAllocation;
pub use subview::SUBVIEW;
pub use views::VIEW;

use super::arith;
use super::prelude::*;

pub static DIALECT: Dialect = Dialect {
    ops: &[
        access::OPS,
        allocation::OPS,
        atomics::OPS,
        casts::OPS,
        dim::OPS,
        dma::OPS,
        globals::OPS,
        metadata::OPS,
        reshapes::OPS,
        scope::OPS,
        subview::OPS,
        views::OPS,
    ],
    materialize: arith::materialize,
    defects: defects::DEFECTS,
    releases: &releases::SYNTAX,
    tablegen: &tablegen::TABLEGEN,
    ..Dialect::named("memref")
};
