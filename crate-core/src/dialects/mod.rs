//! Everything that Crease knows about particular ops, a folder for each dialect.

pub mod affine;
pub mod arith;
pub mod builtin;
pub mod cf;
pub mod complex;
pub mod func;
pub mod index;
pub mod linalg;
pub mod llvm;
pub mod math;
pub mod memref;
pub mod quant;
pub mod scf;
pub mod tensor;
pub mod tosa;
pub mod ub;

mod common;
mod prelude;
#[cfg(test)]
mod tests;

use crate::define::Dialect;

pub static DIALECTS: &[&Dialect] = &[
    &affine::DIALECT,
    &arith::DIALECT,
    &builtin::DIALECT,
    &cf::DIALECT,
    &complex::DIALECT,
    &func::DIALECT,
    &index::DIALECT,
    &linalg::DIALECT,
    &llvm::DIALECT,
    &math::DIALECT,
    &memref::DIALECT,
    &quant::DIALECT,
    &scf::DIALECT,
    &tensor::DIALECT,
    &tosa::DIALECT,
    &ub::DIALECT,
];
