//! The one list of dialects.

use crease_base::{affine, arith, builtin, cf, complex, func, index, math, memref, quant, scf, tensor, ub};
use crease_engine::define::Dialect;
use crease_engine::registry;

static DIALECTS: &[&Dialect] = &[
    &affine::DIALECT,
    &arith::DIALECT,
    &crease_bufferization::DIALECT,
    &builtin::DIALECT,
    &cf::DIALECT,
    &complex::DIALECT,
    &func::DIALECT,
    &index::DIALECT,
    &crease_linalg::DIALECT,
    &crease_llvm::DIALECT,
    &math::DIALECT,
    &memref::DIALECT,
    &quant::DIALECT,
    &scf::DIALECT,
    &crease_shape::DIALECT,
    &tensor::DIALECT,
    &crease_tosa::DIALECT,
    &ub::DIALECT,
    &crease_vector::DIALECT,
];

/// Each way into the engine calls this first.
pub fn register() {
    registry::register(DIALECTS);
    registry::register_trunk_record(include_str!("defects_on_trunk.txt"));
}
