//! The bufferization dialect: the border between tensors and buffers.
#![forbid(unsafe_code)]

mod aliasing;
mod attributes;
mod clone;
mod conversions;
mod dealloc;
mod defects;
mod relaxations;
mod releases;
mod tablegen;
mod tensors;

use crease_base::prelude::*;
use crease_engine::define::ExternalModel;

pub static DIALECT: Dialect = Dialect {
    ops: &[clone::OPS, conversions::OPS, dealloc::OPS, tensors::OPS],
    verify_attr: attributes::verify_on_op,
    verify_parameter_attr: attributes::verify_on_parameter,
    external_models: &[ExternalModel { op: &crease_base::func::FUNC, interface: &attributes::BUFFER_HINTS }],
    external_patterns: &[
        conversions::FOR_TENSOR_DIM,
        tensors::FOR_DIM,
        conversions::FOR_MEMREF_DIM,
        conversions::FOR_LOAD,
    ],
    defects: defects::ALL,
    passes: &[&releases::UPGRADE],
    promises: attributes::promises,
    releases: &releases::SYNTAX,
    tablegen: &tablegen::TABLEGEN,
    ..Dialect::named("bufferization")
};
