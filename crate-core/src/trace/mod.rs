//! Looking back at recorded steps: listings of states, diffs, histories and graphs.

mod align;
mod changes;
pub mod conformance;
mod diff;
mod gap;
mod graph;
mod history;
mod listing;
pub mod log;
pub mod meaning;
pub mod shrink;
mod states;

pub use diff::Comparison;
pub use gap::Gap;
pub use graph::graph;
pub use history::history;
pub use listing::{Listing, Spelling};
pub use states::{State, StateComparison};

use crate::api::page::OpKey;
use crate::ir::Op;

pub fn key(op: Op) -> OpKey {
    op.index() as OpKey
}
