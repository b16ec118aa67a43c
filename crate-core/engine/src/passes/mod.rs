//! The passes that belong to no dialect, the user's own rules, and pipelines of passes.

mod canonicalize;
mod cse;
pub mod pipeline;
mod sccp;
mod symbol_dce;
pub mod user_rules;

pub use canonicalize::{CANONICALIZE, leaves_out};

use crate::define::Pass;
use crate::rewrite::{Action, constants, greedy, merge_blocks, reading, regions};

/// The passes that belong to no dialect.
pub static PASSES: &[&Pass] = &[
    &canonicalize::CANONICALIZE,
    &canonicalize::FOLD,
    &cse::CSE,
    &sccp::SCCP,
    &symbol_dce::SYMBOL_DCE,
    &user_rules::APPLY_RULES,
];

/// What those passes do besides folds and patterns.
pub static ACTIONS: &[&Action] = &[
    &reading::READ,
    &greedy::ERASE_DEAD,
    &constants::HOIST,
    &constants::MERGE,
    &regions::ERASE_UNREACHABLE,
    &regions::ERASE_UNNEEDED,
    &merge_blocks::MERGE_BLOCKS,
    &merge_blocks::DROP_ARGUMENTS,
    &cse::REUSE,
    &sccp::PROPAGATE,
    &symbol_dce::ERASE_SYMBOL,
];
