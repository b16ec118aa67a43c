//! The meaning check: running each changed function before and after on the same inputs. Agreement is evidence, not
//! proof.
//!
//! [`check`] drives it and `results` writes the report, for any timeline. `sampling` makes the runs that later states are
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
mod wording;

use self::meter::Meter;
pub use self::own_input::OwnInput;
use self::recorded::RecordedCheck;
use self::snapshots::SnapshotCheck;
use crate::data::Verdict;
use crate::timeline::{ProgressListener, States, Timeline};

/// What came of asking for one more piece of work.
#[derive(Clone, Copy, PartialEq)]
enum Status {
    Working,
    Done,
}

/// Adds what it finds to the timeline's report, unless that has been done.
pub fn check(timeline: &mut Timeline, listener: &ProgressListener) {
    let report = timeline.report();
    if report.meaning.is_some() || report.steps == 0 && report.verdict == Verdict::InvalidInput {
        return;
    }
    let (session, states) = timeline.states();
    let mut meter = Meter::new(&session.settings, listener.clone());
    let mut results = match states {
        States::Recorded(run) => {
            let mut check = RecordedCheck::new(session, run, &meter);
            while check.work(run, &mut meter) == Status::Working {}
            check.finish(run)
        }
        States::Snapshots(snapshots) => {
            let mut check = SnapshotCheck::new(session, snapshots, &mut meter);
            while check.work(session, snapshots, &mut meter) == Status::Working {}
            check.finish()
        }
    };
    meter.own_input.add_gaps_to(&mut results);
    results.add_to(timeline, listener);
}
