//! Affine expressions, maps and integer sets, as values that know nothing of the rest of the IR.
//!
//! The shape of an expression is visible in printed IR, so every rule here rearranges terms just as MLIR does.
//! That includes letting coefficients wrap where MLIR does not check them.

mod bounds;
mod expr;
mod flatten;
mod map;
mod misread;
mod operators;
mod print;
mod set;
mod simplify;
#[cfg(test)]
mod tests;

pub use expr::{AffineExpr, AffineKind, AffineOp, AffineVar, gcd};
pub use flatten::FlatExpr;
pub use map::AffineMap;
pub use set::IntegerSet;

/// A way in which MLIR's algorithms change the value of an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AffineDefect {
    /// `(x - x mod s) floordiv s` is taken for zero.
    ExactQuotient,
    /// A symbol is cancelled inside a quotient whose rounding is multiplied, or added to that of another.
    InnerQuotient,
    /// Of two terms over the same inputs, the first is taken twice.
    RepeatedTerm,
    /// The lower bound of a remainder overlooks that it wraps around to zero.
    RemainderBound,
    /// A bound wraps around.
    Overflow,
    /// `e + (e floordiv q * q - 1)` is taken for `e mod q`.
    SumAsRemainder,
}

/// Called just where MLIR would go wrong. It says whether to compute the right answer instead of MLIR's.
pub type Avoids<'a> = &'a mut dyn FnMut(AffineDefect) -> bool;
