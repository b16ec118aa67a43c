//! A run of Crease's own passes, in which each rewrite is a step.

mod recorder;
mod recording;

pub use recorder::Recorder;
pub use recording::{Recording, rule_name};
