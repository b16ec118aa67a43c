//! Integers and floats of any MLIR type, computed bit for bit as LLVM's `APInt` and `APFloat` do.

mod int;
mod int_arithmetic;

pub use int::Int;
