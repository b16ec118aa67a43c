//! What several dialects share.

pub mod destination;
pub mod mixed;
pub mod reify;
pub mod slices;
