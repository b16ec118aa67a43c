//! What stands behind the facade.

mod breaks;
mod bug_report;
mod catalog;
mod command;
mod execution;
mod expectations;
mod hints;
mod input;
mod inspect;
mod log;
mod meaning;
mod opt;
mod pasted;
mod plan;
mod reduce;
mod server;
mod session;
mod source;
mod standing;
mod symbol;
#[cfg(test)]
mod tests;
mod translation;
mod user_rules;
mod verdict;
mod viewer;

pub use input::check;
pub use opt::{OptOptions, OptOutput, opt};
pub use server::Server;
pub use session::explain;
pub use source::decode;

/// The names of the passes that Crease has, each with a summary.
pub fn passes() -> Vec<(&'static str, &'static str)> {
    crate::registry::passes().map(|pass| (pass.name, pass.summary)).collect()
}
