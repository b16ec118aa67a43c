//! The one facade, in plain data. The CLI and the web worker both go through it.

#[doc(hidden)]
pub mod coverage;
pub mod page;
#[cfg(feature = "engine")]
mod server;

#[doc(hidden)]
pub use crate::data::files;
pub use crate::data::report::*;
#[cfg(feature = "engine")]
pub use crate::{
    input::reading::check,
    input::source::decode,
    opt::{OptOptions, OptOutput, opt},
    timeline::session::explain,
};

/// The names of the passes that Crease has, each with a summary.
#[cfg(feature = "engine")]
pub fn passes() -> Vec<(&'static str, &'static str)> {
    crate::registry::passes().map(|pass| (pass.name, pass.summary)).collect()
}
