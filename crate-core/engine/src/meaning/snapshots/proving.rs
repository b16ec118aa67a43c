//! The proofs of a log: each function between the ends of its track, and then from each station to the next.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::SnapshotCheck;
use super::findings::Finding;
use super::followed::Leg;
use super::track::Station;
use super::walk::Mark;
use crate::meaning::judging::Versions;
use crate::meaning::meter::Meter;
use crate::meaning::proofs::{self, Attempt, Claim, Entrant, Method, Round, Standing};
use crate::meaning::subject::Equivalence;

/// One track from one station to another.
#[derive(Clone, Copy)]
struct Goal {
    track: usize,
    from: usize,
    to: usize,
}

/// An elided constant looks the same in two states, whatever a pass did to it.
fn can_be_proved(station: &Station) -> bool {
    station.obstacle.is_none() && !station.census().has_hidden_constants()
}

/// Whether only functions can come to call a function.
fn is_named_only_in_functions(Station { state, function, .. }: &Station) -> bool {
    (state.function_count..state.members.len()).all(|other| !state.closure(other).contains(function))
}

/// What is proved of the functions that one step changed.
struct Tally {
    /// Each is proved on inputs of its own.
    are_all_proved: bool,
    /// Each function that can be called from outside is proved, and the pass may change the others to suit those.
    are_callers_proved: bool,
    has_caller: bool,
    /// The log shows the states on both sides of it.
    stands_alone: bool,
}

impl Tally {
    fn is_proved(&self) -> bool {
        self.are_all_proved || self.are_callers_proved && self.has_caller
    }
}

impl SnapshotCheck {
    pub fn prove(&mut self, meter: &mut Meter) {
        let mut ends = Vec::new();
        for (track, followed) in self.followed.iter().enumerate().filter(|(_, followed)| !followed.stays_broken) {
            ends.push(Goal { track, from: 0, to: followed.last() });
        }
        self.pursue(Round::Ends, ends, meter);
        self.pursue(Round::Steps, self.open_legs(&|station| station.step.is_some_and(|step| step.is_own)), meter);
        // A function that only calls what a step changed is proved along with that, if the step is.
        let tallies = self.tallies();
        let is_covered = |station: &Station| tallies.get(&station.number).is_some_and(|tally| tally.are_all_proved);
        let is_open = |station: &Station| station.step.is_none_or(|step| !step.is_own && !is_covered(station));
        self.pursue(Round::Callers, self.open_legs(&is_open), meter);
        self.conclude();
    }

    fn open_legs(&self, is_meant: &dyn Fn(&Station) -> bool) -> Vec<Goal> {
        let mut goals = Vec::new();
        for (track, followed) in self.followed.iter().enumerate() {
            let is_open = |&to: &usize| {
                let Leg { is_broken, standing, .. } = &followed.legs[to];
                !is_broken && matches!(standing, Standing::Tested) && is_meant(&followed.track.stations[to])
            };
            goals.extend((1..=followed.last()).filter(is_open).map(|to| Goal { track, from: to - 1, to }));
        }
        goals
    }

    fn pursue(&mut self, round: Round, mut goals: Vec<Goal>, meter: &mut Meter) {
        goals.retain(|goal| {
            let stations = &self.followed[goal.track].track.stations;
            can_be_proved(&stations[goal.from]) && can_be_proved(&stations[goal.to])
        });
        let entrant = |goal: &Goal| {
            let station = &self.followed[goal.track].track.stations[goal.from];
            Entrant::new(goal.track, &station.state.ir, station.member().op)
        };
        let entrants: Vec<_> = goals.iter().map(entrant).collect();
        let attempt = &mut |position: usize, fuel, meter: &mut Meter| self.attempt(goals[position], fuel, meter);
        let standings = proofs::share_out(round, &entrants, meter, attempt);
        for (Goal { track, from, to }, standing) in goals.into_iter().zip(standings) {
            let followed = &mut self.followed[track];
            if from == 0 && to == followed.last() {
                followed.ends = standing.clone();
            }
            if from + 1 == to {
                followed.legs[to].standing = standing;
            }
        }
    }

    fn attempt(&mut self, goal: Goal, fuel: u64, meter: &mut Meter) -> Standing {
        let track = &self.followed[goal.track].track;
        let [earlier, later] = [goal.from, goal.to].map(|station| &track.stations[station]);
        meter.state = later.number;
        let order = track.order_between(goal.from, goal.to);
        let versions = Versions { earlier: earlier.version(), later: later.version(), order };
        match proofs::attempt(Claim { versions, size: earlier.census().size() }, fuel, meter) {
            Attempt::Stands(standing) => standing,
            Attempt::Refuted(counterexample) => {
                let start = Mark { station: goal.from, baseline: counterexample.baseline };
                self.followed[goal.track].follow_counterexample(start, &mut self.findings, &mut self.results, meter);
                // This is told only if the difference turns out to be no break.
                let why = if self.followed[goal.track].track.is_entry {
                    "it differs on an input, though the log does not show that a pass is at fault"
                } else {
                    "a pass may have changed it to suit its callers"
                };
                Standing::Undecided(why.into())
            }
        }
    }

    /// By the number of each step.
    fn tallies(&self) -> IndexMap<usize, Tally, FxBuildHasher> {
        let mut tallies = IndexMap::default();
        for followed in &self.followed {
            for (station, step, leg) in followed.steps() {
                let stands_alone = step.since == station.number;
                let blank = Tally { are_all_proved: true, are_callers_proved: true, has_caller: false, stands_alone };
                let tally = tallies.entry(station.number).or_insert(blank);
                let is_proved = leg.standing.is_proved();
                let is_entry = followed.track.is_entry;
                tally.are_all_proved &= is_proved || !step.is_own;
                tally.has_caller |= is_entry;
                // It is not wanted if the runs of its callers have reached it.
                let is_left_to_callers = !is_entry && step.may_know_callers && !leg.is_wanted;
                if tally.are_callers_proved && !is_proved {
                    tally.are_callers_proved = is_left_to_callers && is_named_only_in_functions(station);
                }
            }
        }
        tallies
    }

    fn conclude(&mut self) {
        let tallies = self.tallies();
        let proved = tallies.iter().filter(|(_, tally)| tally.is_proved() && tally.stands_alone);
        self.results.proved_steps = proved.map(|(&step, _)| step).collect();
        // Such a step may have changed a callee or a global where no track shows it.
        let gaps = self.results.unchecked.iter().filter(|gap| gap.function.is_none());
        let blind_steps: FxHashSet<_> = gaps.map(|gap| gap.first).collect();
        for followed in &self.followed {
            let stations = &followed.track.stations;
            let mut method = Some(Method::StepByStep);
            for (station, leg) in stations.iter().zip(&followed.legs).skip(1) {
                let tally = tallies.get(&station.number).filter(|_| station.step.is_some());
                let is_covered =
                    tally.is_some_and(|tally| tally.are_all_proved) && !blind_steps.contains(&station.number);
                if leg.standing.is_proved() || is_covered {
                    close_gap(leg, &mut self.findings);
                } else if tally.is_some_and(Tally::is_proved) {
                    method = method.and(Some(Method::Callers));
                } else {
                    method = None;
                }
            }
            let first = &stations[0];
            let mut standing = match method {
                Some(Method::Callers) if !followed.ends.is_proved() => Standing::Proved(Method::Callers),
                _ => followed.ends.clone().of_function(method.is_some(), &first.state.ir, first.member().op),
            };
            // What it uses may change in a part of the log that is not proved.
            if self.parts > 1 && first.state.closure(first.function).len() > 1 {
                standing = Standing::Tested;
            }
            for position in followed.legs.iter().filter_map(|leg| leg.finding) {
                self.findings[position].standing = standing.clone();
            }
        }
    }
}

/// A proof of the leg makes up for runs that showed too little.
fn close_gap(leg: &Leg, findings: &mut [Finding]) {
    let Some(finding) = leg.finding.map(|position| &mut findings[position]) else { return };
    if matches!(&finding.outcome, Equivalence::Unchecked(gap) if gap.yields_to_proof()) {
        finding.outcome = Equivalence::Agrees(0);
    }
}
