//! The one facade, in plain data. The CLI and the web worker both go through it.

#[doc(hidden)]
pub mod coverage;
#[cfg(feature = "engine")]
mod engine;
#[doc(hidden)]
pub mod files;
pub mod page;
mod report;

#[cfg(feature = "engine")]
pub use engine::{OptOptions, OptOutput, check, decode, explain, opt, passes};
pub use report::*;
