//! The one facade, in plain data. The CLI and the web worker both go through it.

pub mod page;
mod report;

pub use report::*;
