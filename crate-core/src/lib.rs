//! Crease's engine: an MLIR parser, verifier and canonicalizer that records every rewrite.
//!
//! [`api`] is the whole public surface. The library knows no browser, files or clock.

pub mod api;

#[cfg(feature = "engine")]
mod defects;
#[cfg(feature = "engine")]
mod define;
#[cfg(feature = "engine")]
mod dialects;
#[cfg(feature = "engine")]
mod eval;
#[cfg(feature = "engine")]
mod infer;
#[cfg(feature = "engine")]
mod ir;
#[cfg(feature = "engine")]
mod limits;
mod order;
#[cfg(feature = "engine")]
mod problem;
#[cfg(feature = "engine")]
mod registry;
#[cfg(feature = "engine")]
mod rewrite;
#[cfg(feature = "engine")]
mod syntax;
#[cfg(feature = "engine")]
mod trace;
#[cfg(feature = "engine")]
mod verify;
#[cfg(feature = "wasm")]
mod wasm;
