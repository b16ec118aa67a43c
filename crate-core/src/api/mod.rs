//! The one facade, in plain data. The CLI and the web worker both go through it.

#[cfg(feature = "engine")]
mod engine;
mod folder;
pub mod page;
mod report;

#[cfg(feature = "engine")]
pub use engine::{OptOptions, OptOutput, check, decode, explain, opt, passes};
pub use report::*;
