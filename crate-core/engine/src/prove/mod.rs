//! The prover: whether a later function refines an earlier one on every input, with poison and undefined behaviour.
//!
//! `symbolic` runs a function on unknown inputs, through each op's [`Encoding`], and gives `terms` over bit vectors.
//! `refinement` makes of two such runs a condition that holds where the later is wrong, and `solve` looks for an input that
//! meets it. Nothing here trusts such an input: the caller confirms it with the interpreter.

mod local;
mod refinement;
pub mod solve;
pub mod symbolic;
pub mod terms;

pub use local::refines_locally;
pub use refinement::{Arguments, Comparison, Confirm, Proof, Undecided, refines};
pub use solve::{Answer, Budget, Model};
pub use symbolic::{
    Behaviour, Encoded, Encoder, Encoding, Lane, Layout, Side, Symbolic, Unmodelled, World, take_datum,
};
pub use terms::{Signedness, Term, Terms};
