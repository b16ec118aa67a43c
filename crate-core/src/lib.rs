//! Crease's engine: an MLIR parser, verifier and canonicalizer that records every rewrite.
//!
//! [`api`] is the whole public surface. The library knows no browser, files or clock.
#![forbid(unsafe_code)]

pub mod api;

mod data;
mod order;

#[cfg(feature = "engine")]
mod defects;
#[cfg(feature = "engine")]
mod define;
#[cfg(feature = "engine")]
mod dialects;
#[cfg(feature = "engine")]
mod eval;
#[cfg(feature = "engine")]
mod ide;
#[cfg(feature = "engine")]
mod infer;
#[cfg(feature = "engine")]
mod input;
#[cfg(feature = "engine")]
mod ir;
#[cfg(feature = "engine")]
mod limits;
#[cfg(feature = "engine")]
mod log;
#[cfg(feature = "engine")]
mod meaning;
#[cfg(feature = "engine")]
mod opt;
#[cfg(feature = "engine")]
mod passes;
#[cfg(feature = "engine")]
mod problem;
#[cfg(feature = "engine")]
mod reduce;
#[cfg(feature = "engine")]
mod registry;
#[cfg(feature = "engine")]
mod rewrite;
#[cfg(feature = "engine")]
mod syntax;
#[cfg(feature = "engine")]
mod timeline;
#[cfg(feature = "engine")]
mod verify;
#[cfg(feature = "wasm")]
mod wasm;
