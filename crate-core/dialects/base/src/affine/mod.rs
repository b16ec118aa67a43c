//! The affine dialect: loops, conditions and memory accesses whose indices are affine functions.

mod access;
mod application;
mod apply;
mod basis;
mod builders;
mod compile;
mod compose;
mod condition;
mod defects;
mod delinearize;
mod dma;
mod encode;
mod evaluate;
mod for_loop;
mod linearize;
mod min_max;
mod overflow;
mod parallel;
mod preconditions;
mod ranges;
mod relaxations;
mod releases;
mod scope;
mod syntax;
mod tablegen;

pub use apply::APPLY;
pub use builders::folded_apply;
pub use condition::YIELD;
pub use delinearize::DELINEARIZE_INDEX;
pub use for_loop::FOR;
pub use linearize::LINEARIZE_INDEX;
pub use parallel::PARALLEL;

use super::prelude::*;
use super::{arith, ub};

pub static DIALECT: Dialect = Dialect {
    ops: &[
        access::OPS,
        apply::OPS,
        condition::OPS,
        delinearize::OPS,
        dma::OPS,
        for_loop::OPS,
        linearize::OPS,
        min_max::OPS,
        parallel::OPS,
    ],
    materialize: |value, ty| ub::materialize(value, ty).or_else(|| arith::materialize(value, ty)),
    external_models: scope::EXTERNAL_MODELS,
    defects: defects::ALL,
    releases: &releases::SYNTAX,
    tablegen: &tablegen::TABLEGEN,
    ..Dialect::named("affine")
};
