//! Changing IR, one recorded step at a time.

mod blocks;
pub mod constants;
pub mod conversion;
pub mod effects;
mod fold;
pub mod greedy;
mod known_defects;
mod limit;
mod loops;
pub mod merge_blocks;
pub mod reading;
pub mod regions;
mod rewriter;
pub mod rule;
mod step;
mod trace;
mod user_rules;
mod verification;
pub mod worklist;

pub use limit::Limit;
pub use rewriter::Rewriter;
pub use rule::{Action, Rule};
pub use trace::{Divergence, DivergenceCause, Halt, Journal, Replacement, Step, StepDiagnostics, StepListener, Trace};
pub use user_rules::{UserRule, UserRules};
