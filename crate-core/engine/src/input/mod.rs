//! From the user's text and settings to IR that is ready to run.

pub mod arguments;
pub mod inspect;
mod old_spellings;
pub mod pasted;
pub mod plan;
pub mod reading;
pub mod recognise;
pub mod run_lines;
pub mod source;
pub mod user_rules;
pub mod warnings;
