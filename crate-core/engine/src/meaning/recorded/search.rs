//! Searching the states of a run for the step that changed a function's results.

use super::Candidate;
use crate::eval::Code;
use crate::meaning::judging::{Baseline, Judgement, Version};
use crate::meaning::meter::Meter;
use crate::meaning::results::WrongStep;
use crate::meaning::subject::{self, Equivalence};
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
        meter.has_run_dry = false;
        self.wrong_step = self.find_wrong_step(earlier, recording, meter);
        // A run that was cut short may have led the search astray.
        self.wrong_step.take_if(|_| meter.has_run_dry);
        if let Some(found) = &self.wrong_step {
            self.subject.conclude(Equivalence::Differs(found.witness.clone()));
        }
    }

    /// Those of its states whose step met a known defect.
    fn suspects(&self, recording: &Recording) -> Vec<usize> {
        let has_defect = |state: &usize| !recording.step(*state).defects().is_empty();
        self.states.iter().copied().filter(has_defect).take(MOST_SUSPECTS).collect()
    }

    fn find_wrong_step(&self, earlier: Version, recording: &mut Recording, meter: &mut Meter) -> Option<WrongStep> {
        let function = self.subject.function;
        let span = recording.span(function);
        let op_name = recording.name(function);
        let mut starts = self.suspects(recording);
        starts.insert(0, *self.states.last()?);
        let mut difference = |state: usize, baseline: &Baseline| {
            recording.seek_state(state);
            meter.state = state;
            let later = Version { ir: recording, function, code: &Code::default() };
            match subject::judge(earlier, later, baseline, meter) {
                Judgement::Differs(witness) => Some(witness),
                _ => None,
            }
        };
        let (bad_state, baseline) = starts.into_iter().find_map(|state| {
            let baseline = self.subject.baselines.iter().find(|baseline| difference(state, baseline).is_some())?;
            Some((state, baseline))
        })?;
        // Bisects on either side of the bad state, with the input that shows the difference.
        let (earlier, later) = self.states.split_at(self.states.partition_point(|&state| state < bad_state));
        let (sound, rest) =
            self.states.split_at(earlier.partition_point(|&state| difference(state, baseline).is_none()));
        let step = rest[0];
        let healed_at = later.get(later.partition_point(|&state| difference(state, baseline).is_some())).copied();
        let earlier = sound.last().copied().unwrap_or(0);
        Some(WrongStep {
            step,
            since: step,
            earlier,
            healed_at,
            function: span,
            op_name,
            witness: difference(step, baseline)?,
        })
    }
}
