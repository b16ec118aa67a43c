//! Where the vector dialect of mlir-opt 22 goes wrong.

pub mod arithmetic;
pub mod elements;
pub mod layout;
pub mod memory;

use crease_engine::define::Defect;

pub static ALL: &[&Defect] = &[
    // elements
    // layout
    // memory
    // arithmetic
];
