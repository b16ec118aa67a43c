//! The meaning check: running each changed function before and after on the same inputs. Agreement is evidence, not
//! proof.
//!
//! [`Check`] drives it and `results` writes the report, for any timeline. `sampling` makes the runs that later states are
//! held to, `judging` holds one run to another, and `meter` hands out the fuel. The choice of what to compare depends on
//! how the timeline holds its states: `recorded` runs both ends and searches between them, and `snapshots` follows each
//! function through a log.

mod evidence;
mod functions;
mod judging;
mod leeway;
mod made_up;
mod meter;
mod own_input;
mod recorded;
mod results;
mod sampling;
mod snapshots;
mod subject;
mod witness;

use std::rc::Rc;

use self::meter::Meter;
pub use self::own_input::OwnInput;
use self::recorded::RecordedCheck;
use self::snapshots::SnapshotCheck;
use crate::data::Verdict;
use crate::timeline::{ProgressListener, States, Timeline};

/// The work of one slice, in fuel: some 10 ms in a browser. A slice ends only between two runs of a function.
const SLICE: u64 = 20_000;

/// The check of one timeline. It goes in slices, so that other questions can be answered between them, and it finds
/// the same however it is sliced. The report changes only when it is finished.
#[derive(Default)]
pub struct Check {
    /// `None` before the first slice.
    strategy: Option<Strategy>,
    meter: Meter,
}

enum Strategy {
    Recorded(RecordedCheck),
    Snapshots(SnapshotCheck),
}

/// What came of asking for one more piece of work.
#[derive(Clone, Copy, PartialEq)]
enum Status {
    Working,
    Done,
}

/// Makes the whole check at once.
pub fn check(timeline: &mut Timeline) {
    let listener: ProgressListener = Rc::new(drop);
    Check::default().finish(timeline, &listener);
}

fn is_due(timeline: &Timeline) -> bool {
    let report = timeline.report();
    report.meaning.is_none() && (report.steps > 0 || report.verdict != Verdict::InvalidInput)
}

impl Check {
    /// Does one slice, and tells whether only [`Check::finish`] is left to do.
    pub fn advance(&mut self, timeline: &mut Timeline, listener: &ProgressListener) -> bool {
        if !is_due(timeline) {
            return true;
        }
        if self.strategy.is_none() {
            self.meter = Meter::new(timeline.session().settings.fuel);
            self.meter.own_input = OwnInput::new(&timeline.session().settings);
        }
        self.meter.listener = listener.clone();
        self.meter.work = 0;
        while self.meter.work < SLICE {
            if self.work(timeline) == Status::Done {
                return true;
            }
        }
        false
    }

    /// Does all that is left, and adds what was found to the timeline's report.
    pub fn finish(mut self, timeline: &mut Timeline, listener: &ProgressListener) {
        while !self.advance(timeline, listener) {}
        let (_, states) = timeline.states();
        let mut results = match (self.strategy, states) {
            (Some(Strategy::Recorded(check)), States::Recorded(run)) => check.finish(run),
            (Some(Strategy::Snapshots(check)), _) => check.finish(),
            _ => return,
        };
        self.meter.own_input.add_gaps_to(&mut results);
        results.add_to(timeline, listener);
    }

    fn work(&mut self, timeline: &mut Timeline) -> Status {
        let meter = &mut self.meter;
        let (session, states) = timeline.states();
        match (&mut self.strategy, states) {
            (Some(Strategy::Recorded(check)), States::Recorded(run)) => return check.work(run, meter),
            (Some(Strategy::Snapshots(check)), States::Snapshots(snapshots)) => {
                return check.work(session, snapshots, meter);
            }
            (_, States::Recorded(run)) => {
                self.strategy = Some(Strategy::Recorded(RecordedCheck::new(session, run, meter)))
            }
            (_, States::Snapshots(snapshots)) => {
                self.strategy = Some(Strategy::Snapshots(SnapshotCheck::new(session, snapshots, meter)));
            }
        }
        Status::Working
    }
}
