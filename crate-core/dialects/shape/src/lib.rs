//! The shape dialect: computing with shapes, and constraints on them.
#![forbid(unsafe_code)]

mod assuming;
mod broadcast;
mod broadcasting;
mod constants;
mod constraints;
mod defects;
mod evaluate;
mod extents;
mod library;
mod preconditions;
mod reduce;
mod sizes;
mod tablegen;
mod types;
mod values;

use crease_base::prelude::*;

pub static DIALECT: Dialect = Dialect {
    ops: &[
        assuming::OPS,
        broadcast::OPS,
        constants::OPS,
        constraints::OPS,
        extents::OPS,
        library::OPS,
        reduce::OPS,
        sizes::OPS,
        values::OPS,
    ],
    allows_unknown_ops: true,
    types: types::ALL,
    materialize: constants::materialize,
    verify_attr: library::verify_attr,
    external_patterns: &[constants::FOR_CASTS, values::FOR_CASTS, values::FOR_EXTRACT],
    defects: defects::ALL,
    releases: &ReleaseSyntax { clauses: ClauseStyle::Assignments, ..ReleaseSyntax::SAME },
    tablegen: &tablegen::TABLEGEN,
    ..Dialect::named("shape")
};
