//! The affine dialect: loops, conditions and memory accesses whose indices are affine functions.

mod application;
mod apply;
mod builders;
mod compose;
mod defects;
mod min_max;
mod ranges;
mod scope;
mod syntax;

pub use apply::APPLY;
pub use builders::{apply, composed_apply, folded_apply, folded_max, folded_min, folded_results};
pub use min_max::{MAX, MIN};

use super::prelude::*;
use super::{arith, ub};

pub static DIALECT: Dialect = Dialect {
    ops: &[apply::OPS, min_max::OPS],
    materialize: |value, ty| ub::materialize(value, ty).or_else(|| arith::materialize(value, ty)),
    defects: defects::ALL,
    ..Dialect::named("affine")
};
