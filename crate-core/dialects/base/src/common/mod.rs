//! What several dialects share.

pub mod compile;
pub mod destination;
pub mod mixed;
pub mod reassociation;
pub mod reify;
pub mod reshape;
pub mod slices;

pub mod bits;
pub mod bulk;
pub mod elementwise;
pub mod encode;
pub mod evaluate;
mod float_terms;
pub mod formula;
pub mod indexing;
pub mod kernel;
pub mod leeway;
pub mod position;
pub mod preconditions;
