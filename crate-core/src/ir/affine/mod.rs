//! Affine expressions, maps and integer sets, as values that know nothing of the rest of the IR.
//!
//! The shape of an expression is visible in printed IR, so every rule here rearranges terms just as MLIR does.
//! That includes letting coefficients wrap where MLIR does not check them.

mod bounds;
mod expr;
mod flatten;
mod map;
mod operators;
mod print;
mod set;
mod simplify;
#[cfg(test)]
mod tests;

pub use expr::{AffineExpr, AffineKind, AffineOp, AffineVar};
pub use flatten::FlatExpr;
pub use map::AffineMap;
pub use set::IntegerSet;
