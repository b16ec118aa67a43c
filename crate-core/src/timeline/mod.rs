//! Looking back at recorded steps: listings of states, diffs, histories and graphs.

mod align;
pub mod breaks;
mod changes;
pub mod command;
pub mod conformance;
mod diff;
pub mod dumps;
mod gap;
mod graph;
mod history;
mod listing;
pub mod run;
pub mod session;
mod standing;
mod states;
#[cfg(test)]
mod tests;
pub mod verdict;
pub mod viewer;

pub use diff::Comparison;
pub use gap::Gap;
pub use graph::graph;
pub use history::history;
pub use listing::{Listing, Spelling};
pub use states::{State, StateComparison};

use crate::data::views::OpKey;
use crate::ir::Op;

pub type ProgressListener = std::rc::Rc<dyn Fn(crate::data::views::Progress)>;

pub fn key(op: Op) -> OpKey {
    op.index() as OpKey
}
