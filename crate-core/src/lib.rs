//! Crease: an MLIR parser, verifier and canonicalizer that records every rewrite.
//!
//! [`api`] is the whole public surface. The library knows no browser, files or clock.
#![forbid(unsafe_code)]

pub mod api;

#[cfg(feature = "engine")]
mod dialects;
#[cfg(feature = "wasm")]
mod wasm;
