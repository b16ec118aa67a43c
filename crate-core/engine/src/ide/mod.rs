//! What an editor asks about one state: hovers, type hints, running a function, and its LLVM IR.

pub mod catalog;
pub mod execution;
pub mod hints;
pub mod own_input;
pub mod signatures;
pub mod symbol;
pub mod translation;
