//! The tosa dialect: the Tensor Operator Set Architecture, whole-tensor ops for neural networks.
#![forbid(unsafe_code)]

mod absorb_pad;
mod attrs;
mod block_scaled;
mod broadcast;
mod checks;
mod clamp;
mod concat;
mod constant_fold;
mod control;
mod conv;
mod convert;
mod data;
mod defects;
mod elementwise;
mod elementwise_folds;
mod encode;
mod evaluate;
mod fft;
mod gather;
mod infer_shapes;
mod inference;
mod kernels;
mod lower;
mod pad;
mod pool;
mod reduce;
mod reference_inference;
mod relaxations;
mod releases;
mod reshape;
mod resize;
mod shapes;
mod slice;
mod slice_patterns;
mod syntax;
mod tablegen;
mod target;
mod transpose;
mod types;
mod validate;
mod window;
mod zero_points;

use crease_base::prelude::*;

pub static DIALECT: Dialect = Dialect {
    ops: &[
        block_scaled::OPS,
        clamp::OPS,
        concat::OPS,
        control::OPS,
        conv::OPS,
        convert::OPS,
        data::OPS,
        elementwise::OPS,
        fft::OPS,
        gather::OPS,
        pad::OPS,
        pool::OPS,
        reduce::OPS,
        reshape::OPS,
        resize::OPS,
        shapes::OPS,
        slice::OPS,
        transpose::OPS,
    ],
    types: &[&types::SHAPE_CLASS, &types::MXINT8_CLASS],
    attrs: &[&target::TARGET_ENV, &attrs::UNARY_QUANT, &attrs::CONV_QUANT, &attrs::MATMUL_QUANT, &attrs::PAD_QUANT],
    enums: &[
        &attrs::NAN_MODES,
        &attrs::RESIZE_MODES,
        &attrs::ROUNDING_MODES,
        &attrs::BLOCK_SIZES,
        &target::VERSIONS,
        &target::LEVELS,
        &target::PROFILES,
        &target::EXTENSIONS,
    ],
    materialize: data::materialize,
    passes: &[
        &infer_shapes::INFER_SHAPES,
        &constant_fold::LAYERWISE_CONSTANT_FOLD,
        &validate::ATTACH_TARGET,
        &validate::VALIDATE,
        &lower::TO_TENSOR,
        &lower::TO_ARITH,
    ],
    standard: Some(&validate::STANDARD),
    releases: &releases::SYNTAX,
    defects: defects::ALL,
    has_changed_its_rules: true,
    tablegen: &tablegen::TABLEGEN,
    ..Dialect::named("tosa")
};
