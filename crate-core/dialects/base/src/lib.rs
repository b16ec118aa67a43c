//! The dialects that the others build on, a folder for each. They share a crate because they use each other.
#![forbid(unsafe_code)]

pub mod affine;
pub mod arith;
pub mod builtin;
pub mod cf;
pub mod complex;
pub mod func;
pub mod index;
pub mod math;
pub mod memref;
pub mod quant;
pub mod scf;
pub mod tensor;
pub mod ub;

pub mod common;
pub mod prelude;

#[cfg(test)]
fn register_for_tests() {
    static DIALECTS: &[&prelude::Dialect] = &[&affine::DIALECT, &arith::DIALECT, &memref::DIALECT, &tensor::DIALECT];
    crease_engine::registry::register(DIALECTS);
}
