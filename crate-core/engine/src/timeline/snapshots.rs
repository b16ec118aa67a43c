//! States that a compiler printed. The meaning check asks for the two on either side of a step.

use super::Gap;
use crate::input::source::Source;
use crate::log::Reading;
use crate::problem::Span;

/// Steps count from 1.
pub trait Snapshots {
    fn transition(&self, step: usize) -> Transition;

    /// What a comparison of the step's two states cannot cover.
    fn blind_spots(&self, source: &Source, step: usize) -> Vec<Gap>;

    fn parse_before(&self, source: &Source, step: usize) -> Reading;

    fn parse_after(&self, source: &Source, step: usize) -> Reading;

    /// Whether an op of this name may mean something else to the compiler than it does to Crease.
    fn doubts_op(&self, name: &str) -> bool;
}

/// What is known of a step without parsing its states.
#[derive(Clone, Copy)]
pub struct Transition {
    /// The step changed something, and both states are whole and can be parsed.
    pub needs_comparing: bool,
    pub author: Author,
    /// Neither state has a verifier error.
    pub is_valid: bool,
    /// The pass saw the whole module, and so all callers of its private functions.
    pub sees_all_callers: bool,
    pub bytes_before: usize,
    pub bytes_after: usize,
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
