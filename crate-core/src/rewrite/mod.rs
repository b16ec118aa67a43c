//! Changing IR, one recorded step at a time.

mod blocks;
mod canonicalize;
mod constants;
pub mod conversion;
mod cse;
pub mod effects;
mod fold;
pub mod greedy;
mod limit;
mod loops;
mod merge_blocks;
pub mod pipeline;
mod reading;
mod regions;
mod rewriter;
pub mod rule;
mod sccp;
mod states;
mod step;
mod symbol_dce;
pub mod user_rules;
mod worklist;

pub use canonicalize::CANONICALIZE;
pub use limit::Limit;
pub use rewriter::Rewriter;
pub use rule::{Action, Rule};
pub use step::{Gap, GapCause, Halt, Step, Trace};

use crate::define::Pass;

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
