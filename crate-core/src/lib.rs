//! Crease's engine: an MLIR parser, verifier and canonicalizer that records every rewrite.
//!
//! [`api`] is the whole public surface. The library knows no browser, files or clock.

pub mod api;

#[cfg(feature = "engine")]
mod ir;
