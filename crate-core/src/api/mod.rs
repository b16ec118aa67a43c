//! The one facade, in plain data. The CLI and the web worker both go through it.

#[cfg(feature = "engine")]
mod entry_points;
#[cfg(feature = "link")]
pub mod link;
pub mod page;
#[cfg(feature = "engine")]
mod server;

#[cfg(feature = "engine")]
pub use self::entry_points::{
    check, decode, drive, explain, explain_with_progress, opt, passes, prove, prove_with_progress,
};
pub use crease_engine::data::Argument;
pub use crease_engine::data::difference::*;
pub use crease_engine::data::opt::{OptOptions, OptOutput};
pub use crease_engine::data::release::Release;
pub use crease_engine::data::report::*;
pub use crease_engine::data::rule_proofs::*;
pub use crease_engine::data::trunk::{OnTrunk, TrunkStatus};
#[doc(hidden)]
pub use crease_engine::data::{coverage, files, fuel, shell};
#[cfg(feature = "engine")]
#[doc(hidden)]
pub use crease_engine::input::run_lines::may_be_pass;
#[cfg(feature = "engine")]
#[doc(hidden)]
pub use crease_engine::{bisect, compiler, reduce::external as reduce};
