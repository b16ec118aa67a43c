//! The meaning check on states that are parsed apart: each function that a step changed is run before and after it.

mod comparison;
mod pairing;
mod track_record;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use self::comparison::{FunctionOutcome, StateComparison};
use self::track_record::TrackRecord;
use super::Status;
use super::meter::Meter;
use super::results::Results;
use super::subject::Equivalence;
use crate::data::views::Progress;
use crate::timeline::{Gap, ProgressListener, Session, Snapshots};

/// How much text is parsed again for the check. [`Gap::LogTooLong`] names it.
const MOST_BYTES: usize = 16 << 20;
/// Text is searched about this many times as fast as it is parsed.
const SEARCH_SPEEDUP: usize = 16;

#[derive(Default)]
pub struct SnapshotCheck {
    /// How many steps have been looked at for whether they need comparing.
    surveyed: usize,
    /// Those that do.
    due: Vec<usize>,
    /// How many of these have been started.
    started: usize,
    bytes_parsed: usize,
    current: Option<StepCheck>,
    /// By name, in the order in which the functions were first changed.
    functions: IndexMap<String, TrackRecord, FxBuildHasher>,
    results: Results,
}

/// The check of one step.
struct StepCheck {
    step: usize,
    /// The fuel for the baselines of one comparison.
    share: u64,
    /// The first is across the step itself. Each other one reaches back to an earlier step that broke a function, to
    /// see whether this one restores it.
    comparisons: Vec<StateComparison>,
    /// How many of the first one's outcomes have been recorded.
    recorded: usize,
}

impl SnapshotCheck {
    /// Does the next piece of work.
    pub fn work(
        &mut self,
        session: &Session,
        snapshots: &dyn Snapshots,
        meter: &mut Meter,
        listener: &ProgressListener,
    ) -> Status {
        if self.surveyed < session.step_count() {
            self.survey_next_step(session, snapshots, meter);
        } else if let Some(current) = &mut self.current {
            match current.comparisons.last_mut().filter(|last| !last.is_done()) {
                Some(comparison) => comparison.work(&session.source, snapshots, meter),
                None => self.record_next_outcome(snapshots),
            }
        } else if self.started < self.due.len() {
            self.start_next_step(snapshots, meter, listener);
        } else {
            return Status::Done;
        }
        Status::Working
    }

    pub fn finish(self) -> Results {
        let functions = self.functions.into_iter().map(|(name, record)| record.summary(name)).collect();
        Results { functions, ..self.results }
    }

    fn survey_next_step(&mut self, session: &Session, snapshots: &dyn Snapshots, meter: &mut Meter) {
        self.surveyed += 1;
        let step = self.surveyed;
        let transition = snapshots.transition(step);
        if transition.needs_comparing {
            self.due.push(step);
        }
        for gap in snapshots.blind_spots(&session.source, step) {
            self.results.leave_unchecked(step, None, gap);
        }
        meter.count_text(transition.bytes_after / SEARCH_SPEEDUP);
    }

    fn start_next_step(&mut self, snapshots: &dyn Snapshots, meter: &Meter, listener: &ProgressListener) {
        let step = self.due[self.started];
        let share = meter.budget / (self.due.len() - self.started) as u64;
        self.started += 1;
        if self.bytes_parsed > MOST_BYTES || meter.budget == 0 {
            return self.results.leave_unchecked(step, None, Gap::LogTooLong);
        }
        self.bytes_parsed += snapshots.transition(step).bytes_after;
        listener(Progress::new("comparing results", step as u32 - 1));
        let comparisons = vec![StateComparison::new(step, step, share)];
        self.current = Some(StepCheck { step, share, comparisons, recorded: 0 });
    }

    /// Or else starts the comparison that this takes, or ends the step.
    fn record_next_outcome(&mut self, snapshots: &dyn Snapshots) {
        let Some(StepCheck { step, share, comparisons, recorded }) = &mut self.current else { return };
        let step = *step;
        if let Some(gap) = comparisons[0].gap.take() {
            self.results.leave_unchecked(step, None, gap);
        }
        let Some(function @ FunctionOutcome { name, span, outcome, .. }) = comparisons[0].outcomes.get(*recorded)
        else {
            self.current = None;
            return;
        };
        let record = self.functions.entry(name.clone()).or_insert_with(|| TrackRecord::new(*span));
        let mut is_restored = false;
        if let (Equivalence::Differs(_), Some(first)) = (outcome, record.broken_since) {
            let Some(overall) = comparisons[1..].iter().find(|comparison| comparison.first_step == first) else {
                return comparisons.push(StateComparison::new(first, step, *share));
            };
            is_restored = overall.agrees_on(name);
        }
        if is_restored {
            record.heal(step, &mut self.results);
        } else {
            record.add(step, snapshots.transition(step).author, function, &mut self.results);
        }
        *recorded += 1;
    }
}
