//! The meaning check on a log: each function is followed through all the states that changed it.
//!
//! `planning` parses the states and lays a `track` for each function. A `follower` then makes inputs for the function's
//! earliest signature, and each takes a `walk` along the track. The public functions go first, as their runs cover most
//! private ones. `findings` says what came of each step. The tracks are kept for `proving`.

mod coverage;
mod findings;
mod followed;
mod follower;
mod planning;
mod proving;
mod record;
mod state;
mod track;
mod walk;

use std::collections::VecDeque;

use self::findings::{Covers, Finding};
use self::followed::Followed;
use self::follower::Follower;
use self::planning::{Planner, Reader};
use self::track::Track;
use super::Status;
use super::meter::Meter;
use super::results::Results;
use crate::timeline::{Session, Snapshots, Transition};

/// Text is searched about this many times as fast as it is parsed.
const SEARCH_SPEEDUP: usize = 16;
/// The public functions leave this fraction of their fuel to the private ones.
const PRIVATE_FRACTION: u64 = 8;

pub struct SnapshotCheck {
    /// Those that are yet to be read.
    transitions: VecDeque<Transition>,
    planner: Planner,
    followers: VecDeque<Follower>,
    /// They wait for what the runs of their callers show.
    private_tracks: Vec<Track>,
    /// The fuel for the part of the log that is yet to be read.
    reserve: u64,
    covers: Covers,
    findings: Vec<Finding>,
    results: Results,
    /// The tracks of the first part of the log that was held in memory. Only those are proved.
    followed: Vec<Followed>,
    /// How many such parts were read.
    parts: usize,
}

impl SnapshotCheck {
    pub fn new(session: &Session, snapshots: &dyn Snapshots, meter: &mut Meter) -> SnapshotCheck {
        let mut results = Results::default();
        for step in 1..=session.step_count() {
            for gap in snapshots.blind_spots(&session.source, step) {
                results.leave_unchecked(step, None, gap);
            }
        }
        meter.count_text(session.source.text.len() / SEARCH_SPEEDUP);
        SnapshotCheck {
            transitions: snapshots.transitions(&session.source).into(),
            planner: Planner::default(),
            followers: VecDeque::new(),
            private_tracks: Vec::new(),
            reserve: 0,
            covers: Covers::default(),
            findings: Vec::new(),
            results,
            followed: Vec::new(),
            parts: 0,
        }
    }

    /// Does the next piece of work.
    pub fn work(&mut self, session: &Session, snapshots: &dyn Snapshots, meter: &mut Meter) -> Status {
        if !self.followers.is_empty() {
            self.follow(meter);
        } else if !self.private_tracks.is_empty() {
            let tracks = std::mem::take(&mut self.private_tracks);
            self.start(tracks);
        } else if let Some(transition) = self.transitions.pop_front() {
            meter.state = transition.step;
            let SnapshotCheck { results, findings, .. } = self;
            self.planner.add(&transition, &mut Reader { session, snapshots, meter, results, findings });
            if self.planner.is_full() || self.transitions.is_empty() {
                self.start_on_what_is_read(meter);
            }
        } else {
            return Status::Done;
        }
        Status::Working
    }

    pub fn results(&self) -> Results {
        let mut results = self.results.clone();
        findings::summarize(&self.findings, &mut results);
        results
    }

    fn start_on_what_is_read(&mut self, meter: &Meter) {
        self.parts += 1;
        let unread: usize = self.transitions.iter().map(|transition| transition.sight.alone.after.bytes()).sum();
        let share = unread as f64 / (unread + self.planner.bytes()).max(1) as f64;
        self.reserve = (meter.left() as f64 * share) as u64;
        let (entries, others) = self.planner.take_tracks().into_iter().partition(|track| track.is_entry);
        self.private_tracks = others;
        self.start(entries);
    }

    fn start(&mut self, tracks: Vec<Track>) {
        for track in tracks {
            let wanted = self.covers.wanted(&track);
            self.followers.push_back(Follower::new(track, wanted));
        }
    }

    fn follow(&mut self, meter: &mut Meter) {
        let others = self.followers.len() - 1;
        let mut fuel = meter.left().saturating_sub(self.reserve);
        if !self.private_tracks.is_empty() {
            fuel -= fuel / PRIVATE_FRACTION;
        }
        let follower = &mut self.followers[0];
        // The cheap functions go first, so that the dear ones share all that is left.
        if follower.yields() {
            self.followers.rotate_left(1);
        } else if follower.work(fuel, others, meter) == Status::Done
            && let Some(follower) = self.followers.pop_front()
        {
            let findings = findings::collect(&follower, &mut self.covers, &mut self.findings, &mut self.results);
            if self.parts == 1 {
                self.followed.push(Followed::new(follower, findings));
            }
        }
    }
}
