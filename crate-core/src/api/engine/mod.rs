//! What stands behind the facade.

mod breaks;
mod expectations;
mod opt;
mod plan;
mod source;

pub use opt::{OptOptions, OptOutput, opt};
pub use source::decode;

/// The names of the passes that Crease has, each with a summary.
pub fn passes() -> Vec<(&'static str, &'static str)> {
    crate::registry::passes().map(|pass| (pass.name, pass.summary)).collect()
}
