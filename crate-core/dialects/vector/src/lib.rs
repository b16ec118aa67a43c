//! The vector dialect: values of a fixed or scalable shape, and their way to and from memory.
#![forbid(unsafe_code)]

mod bitcast;
mod broadcast;
mod combining;
mod constraints;
mod contract;
mod create_mask;
mod defects;
mod dims;
mod elements;
mod encode;
mod enums;
mod extract;
mod insert;
mod mask;
mod maskable;
mod memory;
mod outerproduct;
mod position;
mod print;
mod rearrange;
mod reduction;
mod relaxations;
mod releases;
mod scalable;
mod scan;
mod shape_cast;
mod shuffle;
mod strided_slice;
mod tablegen;
mod transfer;
mod transpose;

use crease_base::prelude::*;
use crease_base::{arith, ub};

pub static DIALECT: Dialect = Dialect {
    ops: &[
        extract::OPS,
        insert::OPS,
        elements::OPS,
        shuffle::OPS,
        scalable::OPS,
        broadcast::OPS,
        shape_cast::OPS,
        transpose::OPS,
        bitcast::OPS,
        strided_slice::OPS,
        create_mask::OPS,
        transfer::OPS,
        memory::OPS,
        mask::OPS,
        contract::OPS,
        outerproduct::OPS,
        reduction::OPS,
        scan::OPS,
        print::OPS,
    ],
    enums: enums::ATTRIBUTES,
    materialize: |value, ty| ub::materialize(value, ty).or_else(|| arith::materialize(value, ty)),
    external_patterns: &[contract::FOR_ADDI, contract::FOR_ADDF, transfer::FOR_INSERT_SLICE],
    defects: defects::ALL,
    has_changed_its_rules: true,
    releases: &releases::SYNTAX,
    tablegen: &tablegen::TABLEGEN,
    ..Dialect::named("vector")
};
