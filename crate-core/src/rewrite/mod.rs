//! Changing IR, one recorded step at a time.

mod blocks;
pub mod constants;
pub mod conversion;
pub mod effects;
mod fold;
pub mod greedy;
mod limit;
mod loops;
pub mod merge_blocks;
pub mod reading;
pub mod regions;
mod rewriter;
pub mod rule;
mod states;
mod step;
mod user_rules;
pub mod worklist;

pub use limit::Limit;
pub use rewriter::Rewriter;
pub use rule::{Action, Rule};
pub use step::{Gap, GapCause, Halt, Step, Trace};
pub use user_rules::{UserRule, UserRules};
