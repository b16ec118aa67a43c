//! The terms of the ops that touch no memory, where they are more than those of a kernel of arith or math.

pub mod formulas;
pub mod intrinsic;
pub mod values;
