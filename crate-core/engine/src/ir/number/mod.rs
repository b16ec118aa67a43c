//! Integers and floats of any MLIR type, computed bit for bit as LLVM's `APInt` and `APFloat` do.

mod float;
mod float_arithmetic;
mod float_convert;
mod float_format;
mod float_print;
mod int;
mod int_arithmetic;
mod rounding;
#[cfg(test)]
mod tests;

pub use float::Float;
pub use float_format::FloatFormat;
pub use int::Int;
pub use rounding::{Rounding, Status};
