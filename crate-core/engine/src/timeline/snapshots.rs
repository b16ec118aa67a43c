//! States that a compiler printed. The meaning check asks for the two on either side of each step.

use super::Gap;
use crate::input::source::Source;
use crate::log::{Release, Sight};
use crate::problem::Span;

/// Steps count from 1.
pub trait Snapshots {
    /// The steps that changed something and whose result can be read, in order.
    fn transitions(&self, source: &Source) -> Vec<Transition>;

    /// What a comparison of the step's two states cannot cover.
    fn blind_spots(&self, source: &Source, step: usize) -> Vec<Gap>;

    /// The step whose dump holds an offset of the text, or 0 for the input.
    fn state_at(&self, offset: u32) -> usize;

    fn release(&self) -> &Release;
}

/// What is known of a step without parsing its states.
pub struct Transition {
    pub step: usize,
    /// The first step whose work shows in this one. It is an earlier one if dumps in between could not be read.
    pub since: usize,
    /// Which of the compiler's inputs it works on.
    pub input: usize,
    pub author: Author,
    /// The state before has no verifier error.
    pub is_valid_before: bool,
    pub is_valid_after: bool,
    /// The pass saw the whole module, and so all callers of its private functions.
    pub sees_all_callers: bool,
    pub sight: Sight,
    /// Where the step is announced in the user's text.
    pub header: Span,
}

/// What led from one state to the next.
#[derive(Clone, Copy, PartialEq)]
pub enum Author {
    /// One fold or pattern of the greedy driver.
    Rewrite,
    /// A pass that keeps each function's results to the bit.
    ExactPass,
    OtherPass,
    /// Something between two passes, such as the start of another input.
    Unnamed,
}

impl Author {
    pub fn is_exact(self) -> bool {
        matches!(self, Author::Rewrite | Author::ExactPass)
    }
}
