//! The user's text and settings, and what has been found in them so far.

use super::verdict;
use crate::data::views::{Health, HealthSpan, PassSpan};
use crate::data::{Report, Settings, UsageError};
use crate::input::plan::Plan;
use crate::input::source::Source;

/// The part of a timeline that is the same for every source of steps.
pub struct Session<'a> {
    pub source: Source<'a>,
    pub settings: Settings,
    pub plan: Plan,
    pub report: Report,
    /// Empty where each step is a whole pass.
    pub passes: Vec<PassSpan>,
    pub(super) input: InputState,
    pub(super) health: Vec<HealthSpan>,
}

/// What there is of state 0.
#[derive(Clone, Copy, PartialEq)]
pub enum InputState {
    Given,
    /// It does not parse or verify, so no pass was run.
    Refused,
    /// The text starts after the first step, whose state stands in for it.
    Missing,
}

impl<'a> Session<'a> {
    pub(super) fn new(source: Source<'a>, settings: Settings) -> Result<Session<'a>, UsageError> {
        Ok(Session {
            plan: Plan::new(&settings, &source)?,
            source,
            settings,
            report: Report::blank(),
            passes: Vec::new(),
            input: InputState::Given,
            health: Vec::new(),
        })
    }

    pub(super) fn conclude(&mut self) {
        self.report.conclude();
        self.health = verdict::health(&self.report, self.input);
    }

    pub fn step_count(&self) -> usize {
        self.report.steps as usize
    }

    pub(super) fn health_of(&self, state: usize) -> Health {
        verdict::health_of(&self.health, state)
    }

    pub(super) fn is_break(&self, step: usize) -> bool {
        self.report.breaks.binary_search_by_key(&(step as u32), |one| one.step).is_ok()
    }
}
