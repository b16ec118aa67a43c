//! Crease's engine: an MLIR parser, verifier and rewriter that records every step, and all that is built on those steps.
//!
//! It names no dialect, and knows no browser, files or clock. Nothing here is stable: use `crease_core::api`.
#![forbid(unsafe_code)]

pub mod data;
pub mod order;

#[cfg(feature = "engine")]
pub mod bisect;
#[cfg(feature = "engine")]
pub mod compiler;
#[cfg(feature = "engine")]
pub mod defects;
#[cfg(feature = "engine")]
pub mod define;
#[cfg(feature = "engine")]
pub mod eval;
#[cfg(feature = "engine")]
pub mod ide;
#[cfg(feature = "engine")]
pub mod infer;
#[cfg(feature = "engine")]
pub mod input;
#[cfg(feature = "engine")]
pub mod ir;
#[cfg(feature = "engine")]
pub mod limits;
#[cfg(feature = "engine")]
pub mod log;
#[cfg(feature = "engine")]
pub mod meaning;
#[cfg(feature = "engine")]
pub mod opt;
#[cfg(feature = "engine")]
pub mod passes;
#[cfg(feature = "engine")]
pub mod problem;
#[cfg(feature = "engine")]
pub mod prove;
#[cfg(feature = "engine")]
pub mod reduce;
#[cfg(feature = "engine")]
pub mod registry;
#[cfg(feature = "engine")]
pub mod rewrite;
#[cfg(feature = "engine")]
pub mod rule_proofs;
#[cfg(feature = "engine")]
pub mod syntax;
#[cfg(feature = "engine")]
pub mod timeline;
#[cfg(feature = "engine")]
pub mod verify;
