//! The meaning check: running each changed function before and after on the same inputs, and then trying to prove that
//! it agrees on all others.
//!
//! [`check`] drives it and `results` writes the report, for any timeline. `sampling` makes the runs that later states are
//! held to, `judging` holds one run to another, and `meter` hands out the fuel. The choice of what to compare depends on
//! how the timeline holds its states: `recorded` runs both ends and searches between them, and `snapshots` follows each
//! function through a log. Each then puts its functions and steps to `proofs`, which has a budget of its own.

mod evidence;
mod functions;
mod judging;
mod leeway;
mod made_up;
mod meter;
mod own_input;
mod pair;
mod proofs;
mod recorded;
mod results;
mod sampling;
mod snapshots;
mod subject;
mod witness;
mod wording;

use self::meter::Meter;
pub use self::own_input::OwnInput;
pub use self::pair::{Compared, Disagreement, Pair};
use self::recorded::RecordedCheck;
use self::results::Reporter;
use self::snapshots::SnapshotCheck;
use crate::data::Verdict;
use crate::timeline::{ProgressListener, States, Timeline};

/// What came of asking for one more piece of work.
#[derive(Clone, Copy, PartialEq)]
enum Status {
    Working,
    Done,
}

/// A meaning check whose tests are made. It keeps what the proofs need of them.
pub struct Tested {
    check: Check,
    own_input: OwnInput,
    reporter: Reporter,
}

enum Check {
    Recorded(Box<RecordedCheck>),
    Snapshots(Box<SnapshotCheck>),
}

/// Makes the tests and the proofs, and adds what they find to the timeline's report, unless that has been done.
pub fn check(timeline: &mut Timeline, listener: &ProgressListener) {
    if let Some(tested) = test(timeline, listener) {
        tested.prove(timeline, listener);
    }
}

/// As [`check`], but stops before the proofs. `None` if there was nothing to do.
pub fn test(timeline: &mut Timeline, listener: &ProgressListener) -> Option<Tested> {
    let report = timeline.report();
    if report.meaning.is_some() || report.steps == 0 && report.verdict == Verdict::InvalidInput {
        return None;
    }
    let reporter = Reporter::new(report.clone());
    let (session, states) = timeline.states();
    let mut meter = Meter::new(&session.settings, listener.clone());
    let check = match states {
        States::Recorded(run) => {
            let mut check = RecordedCheck::new(session, run, &meter);
            while check.work(run, &mut meter) == Status::Working {}
            Check::Recorded(Box::new(check))
        }
        States::Snapshots(snapshots) => {
            let mut check = SnapshotCheck::new(session, snapshots, &mut meter);
            while check.work(session, snapshots, &mut meter) == Status::Working {}
            Check::Snapshots(Box::new(check))
        }
    };
    let mut tested = Tested { check, own_input: meter.own_input, reporter };
    tested.report(timeline, listener);
    Some(tested)
}

impl Tested {
    /// Takes the timeline that was tested.
    pub fn prove(mut self, timeline: &mut Timeline, listener: &ProgressListener) {
        let (session, states) = timeline.states();
        if session.settings.no_proofs {
            return;
        }
        let mut meter = Meter::for_proofs(&session.settings, listener.clone());
        match (&mut self.check, states) {
            (Check::Recorded(check), States::Recorded(run)) => check.prove(run, &mut meter),
            (Check::Snapshots(check), _) => check.prove(&mut meter),
            (Check::Recorded(_), _) => unreachable!("a timeline keeps its source"),
        }
        self.report(timeline, listener);
    }

    fn report(&mut self, timeline: &mut Timeline, listener: &ProgressListener) {
        let mut results = match (&self.check, timeline.states().1) {
            (Check::Recorded(check), States::Recorded(run)) => check.results(run),
            (Check::Snapshots(check), _) => check.results(),
            (Check::Recorded(_), _) => unreachable!("a timeline keeps its source"),
        };
        self.own_input.add_gaps_to(&mut results);
        self.reporter.write(results, timeline, listener);
    }
}
