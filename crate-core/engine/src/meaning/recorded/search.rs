//! Searching the states of a run for the step that changed a function's results.

use std::rc::Rc;

use super::Candidate;
use crate::eval::Code;
use crate::meaning::judging::{Baseline, Judgement, Version};
use crate::meaning::meter::Meter;
use crate::meaning::results::WrongStep;
use crate::meaning::subject::{self, Equivalence};
use crate::meaning::witness::Witness;
use crate::timeline::run::Recording;

/// How many steps at which a defect fired are looked at, in one function, for a difference that heals.
const MOST_SUSPECTS: usize = 8;

impl Candidate {
    pub fn is_worth_searching(&self, recording: &mut Recording, last_valid_state: usize) -> bool {
        let differs = matches!(self.subject.outcome(), Some(Equivalence::Differs(_)));
        if !differs && self.suspects(recording).is_empty() {
            return false;
        }
        recording.seek_state(last_valid_state);
        recording.is_live(self.subject.function)
    }

    pub fn search(&mut self, earlier: Version, recording: &mut Recording, meter: &mut Meter) {
        let mut starts = self.suspects(recording);
        starts.splice(..0, self.states.last().copied());
        let mut search = Search::new(earlier, 0, recording, meter);
        let found = starts.into_iter().find_map(|state| {
            let mut baselines = self.subject.baselines.iter();
            let baseline = baselines.find(|baseline| search.difference(state, baseline).is_some())?;
            search.locate(baseline, state, &self.states)
        });
        if let Some(found) = found {
            self.note(found);
        }
    }

    pub fn note(&mut self, wrong: WrongStep) {
        self.subject.conclude(Equivalence::Differs(wrong.witness.clone()));
        self.wrong_steps.retain(|known| known.step != wrong.step);
        self.wrong_steps.push(wrong);
    }

    /// Whether it is known to differ in the last valid state.
    pub fn stays_broken(&self) -> bool {
        let differs = matches!(self.subject.outcome(), Some(Equivalence::Differs(_)));
        differs && self.wrong_steps.last().is_none_or(|wrong| wrong.healed_at.is_none())
    }

    /// Those of its states whose step met a known defect.
    fn suspects(&self, recording: &Recording) -> Vec<usize> {
        let has_defect = |state: &usize| !recording.step(*state).defects().is_empty();
        self.states.iter().copied().filter(has_defect).take(MOST_SUSPECTS).collect()
    }
}

/// Holds later states of a function to one earlier state.
pub struct Search<'a> {
    earlier: Version<'a>,
    earlier_state: usize,
    recording: &'a mut Recording,
    meter: &'a mut Meter,
}

impl<'a> Search<'a> {
    pub fn new(
        earlier: Version<'a>,
        earlier_state: usize,
        recording: &'a mut Recording,
        meter: &'a mut Meter,
    ) -> Search<'a> {
        meter.has_run_dry = false;
        Search { earlier, earlier_state, recording, meter }
    }

    pub fn difference(&mut self, state: usize, baseline: &Baseline) -> Option<Rc<Witness>> {
        self.recording.seek_state(state);
        self.meter.state = state;
        let later = Version { ir: self.recording, function: self.earlier.function, code: &Code::default() };
        match subject::judge(self.earlier, later, baseline, self.meter) {
            Judgement::Differs(witness) => Some(witness),
            _ => None,
        }
    }

    /// Bisects on either side of a state that differs from the baseline. `states` come after the earlier state, and
    /// include that one.
    pub fn locate(&mut self, baseline: &Baseline, bad_state: usize, states: &[usize]) -> Option<WrongStep> {
        let (earlier, later) = states.split_at(states.partition_point(|&state| state < bad_state));
        let (sound, rest) =
            states.split_at(earlier.partition_point(|&state| self.difference(state, baseline).is_none()));
        let step = *rest.first()?;
        let mut healed_at = None;
        if self.difference(*later.last()?, baseline).is_none() {
            healed_at = later.get(later.partition_point(|&state| self.difference(state, baseline).is_some())).copied();
        }
        let witness = self.difference(step, baseline)?;
        // A run that was cut short may have led the search astray.
        if self.meter.has_run_dry {
            return None;
        }
        let function = self.earlier.function;
        Some(WrongStep {
            step,
            since: step,
            earlier: sound.last().copied().unwrap_or(self.earlier_state),
            healed_at,
            function: self.recording.span(function),
            op_name: self.recording.name(function),
            witness,
        })
    }
}
