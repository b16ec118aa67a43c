//! The linalg dialect: loop nests over tensors and buffers, and packing.
#![forbid(unsafe_code)]

mod body;
mod contractions;
mod convolutions;
mod defects;
mod elementwise;
mod encode;
mod enums;
mod evaluate;
mod fill;
mod generic;
mod loops;
mod map_reduce;
mod named;
mod pack;
mod pack_rules;
mod permutations;
mod preconditions;
mod races;
mod relaxations;
mod releases;
mod rules;
mod softmax;
mod structured;
mod syntax;
mod tablegen;
mod transpose;
mod winograd;

use crease_base::arith::materialize;
use crease_base::prelude::*;

pub static DIALECT: Dialect = Dialect {
    ops: &[
        generic::OPS,
        map_reduce::OPS,
        transpose::OPS,
        fill::OPS,
        elementwise::OPS,
        contractions::OPS,
        convolutions::OPS,
        softmax::OPS,
        winograd::OPS,
        pack::OPS,
    ],
    enums: enums::ATTRIBUTES,
    materialize,
    verify_attr,
    external_patterns: &[
        rules::FOR_STRUCTURED_OPS,
        rules::FOR_CASTS,
        fill::FOR_EXTRACT,
        fill::FOR_CONCAT,
        fill::FOR_COLLAPSE,
        fill::FOR_EXPAND,
        fill::FOR_PAD,
        fill::FOR_INSERT_SLICE,
    ],
    defects: defects::ALL,
    has_changed_its_rules: true,
    releases: &releases::SYNTAX,
    tablegen: &tablegen::TABLEGEN,
    ..Dialect::named("linalg")
};

fn verify_attr(_: &Ir, _: Op, name: &str, _: Attr) -> Fallible {
    require!(name == loops::MEMOIZED_MAPS, "dialect-attribute", "the linalg dialect has no attribute '{name}'");
    Ok(())
}
