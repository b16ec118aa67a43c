//! Parsing the states of a log, and tying each function to itself from one state to the next.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::findings::Finding;
use super::state::State;
use super::track::{Station, Step, Track};
use crate::log::{self, Excerpt, Reading, Sides};
use crate::meaning::meter::Meter;
use crate::meaning::results::Results;
use crate::meaning::subject::Equivalence;
use crate::problem::Span;
use crate::syntax::Module;
use crate::timeline::{Gap, Session, Snapshots, Transition};
use crate::verify::{UnknownOps, Verifier};

/// States are held in memory until they have this many ops, or came from this much text. Then they are run and freed.
const MOST_OPS: usize = 600_000;
const MOST_BYTES: usize = 128 << 20;

/// What a track goes on from: a function, and the fingerprint of its own text.
#[derive(PartialEq, Eq, Hash)]
struct End {
    name: String,
    own: u64,
    is_entry: bool,
}

#[derive(Default)]
pub struct Planner {
    tracks: Vec<Track>,
    ends: FxHashMap<End, Vec<usize>>,
    /// By a hash of their text, so that the state after one step is not parsed again as that before the next.
    states: FxHashMap<u64, Rc<State>>,
    ops: usize,
    bytes: usize,
    /// Which of the log's inputs the tracks are of.
    input: usize,
}

/// What reading a step takes and gives.
pub struct Reader<'a> {
    pub session: &'a Session<'a>,
    pub snapshots: &'a dyn Snapshots,
    pub meter: &'a mut Meter,
    pub results: &'a mut Results,
    pub findings: &'a mut Vec<Finding>,
}

#[derive(Clone, Copy)]
enum Validity {
    Known(bool),
    /// The state is put together from several dumps, which need not fit each other.
    Unknown,
}

fn text_hash(log: &str, excerpt: &Excerpt) -> u64 {
    let mut hasher = DefaultHasher::new();
    excerpt.lines(log).for_each(|(_, line)| line.hash(&mut hasher));
    hasher.finish()
}

impl End {
    fn of(station: &Station, is_entry: bool) -> End {
        End { name: station.member().name.clone(), own: station.member().own, is_entry }
    }
}

impl Planner {
    /// Of the states that are held.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn is_full(&self) -> bool {
        self.ops > MOST_OPS || self.bytes > MOST_BYTES
    }

    /// Gives the tracks so far. Each goes on from its last station, and keeps its first for the signature there.
    pub fn take_tracks(&mut self) -> Vec<Track> {
        self.states.clear();
        self.ops = 0;
        self.bytes = 0;
        let mut taken = Vec::new();
        for track in &mut self.tracks {
            let first = track.stations.iter().position(|station| station.obstacle.is_none());
            let last = track.stations.len() - 1;
            let kept = first.filter(|&first| first < last).into_iter().chain([last]);
            let kept = kept.map(|index| Station { step: None, ..track.stations[index].clone() }).collect();
            let stations = std::mem::replace(&mut track.stations, kept);
            if stations.iter().any(|station| station.step.is_some()) {
                taken.push(Track { is_entry: track.is_entry, stations });
            }
        }
        taken
    }

    pub fn add(&mut self, transition: &Transition, reader: &mut Reader) {
        if self.input != transition.input {
            self.input = transition.input;
            self.ends.clear();
        }
        let sight = &transition.sight;
        let [before, after] = [transition.is_valid_before, transition.is_valid_after].map(Validity::Known);
        let mut states = Err(Gap::UnreadableBefore);
        if let Some(sides) = &sight.in_context
            && transition.is_valid_before
            && transition.is_valid_after
        {
            states = self.read_both(sides, [Validity::Unknown; 2], reader);
        }
        match states.or_else(|_| self.read_both(&sight.alone, [before, after], reader)) {
            Ok([old, new]) => self.add_changes(&old, &new, transition, reader),
            Err(Gap::UnreadableBefore) if transition.since < transition.step => {}
            Err(gap) => reader.results.leave_unchecked(transition.step, None, gap),
        }
    }

    fn read_both(
        &mut self,
        sides: &Sides,
        validity: [Validity; 2],
        reader: &mut Reader,
    ) -> Result<[Rc<State>; 2], Gap> {
        let before = match self.states.get(&text_hash(&reader.session.source.text, &sides.before)) {
            Some(known) => known.clone(),
            None => self.read(&sides.before, validity[0], reader)?,
        };
        // It is parsed even if it is known, so that what is reported of it has the right place.
        Ok([before, self.read(&sides.after, validity[1], reader)?])
    }

    fn read(&mut self, excerpt: &Excerpt, validity: Validity, reader: &mut Reader) -> Result<Rc<State>, Gap> {
        let text = &*reader.session.source.text;
        // It is parsed, and printed for the fingerprints.
        reader.meter.count_text(2 * excerpt.bytes());
        let reading = Reading::of_excerpt(text, excerpt, reader.snapshots.release());
        if reading.wrapper().is_some() {
            return Err(Gap::Fragment);
        }
        let Ok(Module { ir, .. }) = reading.module else { return Err(Gap::UnreadableBefore) };
        let is_valid = match validity {
            Validity::Known(is_valid) => is_valid,
            Validity::Unknown => {
                let mut verifier = Verifier::new(reader.session.plan.guards.clone(), UnknownOps::Trusted);
                let findings = verifier.problems(&ir, ir.root);
                // A symbol that is missing stands in the way of its users only.
                if !findings.iter().all(|found| log::unresolved(&ir, found.op).next().is_some()) {
                    return Err(Gap::InvalidIr);
                }
                true
            }
        };
        self.ops += ir.pre_order(ir.root).len();
        self.bytes += excerpt.bytes();
        let state = Rc::new(State::new(ir, is_valid, reader.snapshots));
        self.states.insert(text_hash(text, excerpt), state.clone());
        Ok(state)
    }

    fn add_changes(&mut self, old: &Rc<State>, new: &Rc<State>, transition: &Transition, reader: &mut Reader) {
        let Transition { step: number, since, author, .. } = *transition;
        if old.may_differ_outside_functions(new) {
            reader.results.leave_unchecked(number, None, Gap::OutsideFunctions);
        }
        let successors = old.successors(new);
        let mut is_changed = vec![true; new.members.len()];
        for (was, is) in successors.iter().enumerate().filter_map(|(was, is)| Some((was, (*is)?))) {
            is_changed[is] = old.members[was].own != new.members[is].own;
        }
        // The new ends are held back, as one of them may be like another function's old one.
        let mut ends = Vec::new();
        for (was, successor) in successors.into_iter().enumerate() {
            let earlier = &old.members[was];
            let Some(is) = successor else {
                // A private function that is gone has no caller left, or the state would be invalid.
                if earlier.is_entry {
                    let outcome = Equivalence::Unchecked(Gap::Gone);
                    reader.findings.push(Finding::new(number, earlier.name.clone(), transition.header, outcome));
                }
                continue;
            };
            let later = &new.members[is];
            if earlier.whole == later.whole && !is_changed[is] {
                continue;
            }
            let may_know_callers = !author.is_exact() && transition.sees_all_callers;
            let span = changed_span(new, is, &is_changed);
            let step = Step { since, author, may_know_callers, is_own: is_changed[is], span };
            let is_entry = earlier.is_entry && later.is_entry;
            let shown_in = |member: usize| reader.snapshots.state_at(old.ir.span(old.members[member].op).start);
            let number_before = old.closure(was).into_iter().map(shown_in).max().unwrap_or(0);
            let index = self.track_to(Station::new(old, was, number_before, None), is_entry);
            let station = Station::new(new, is, number, Some(step));
            ends.push((End::of(&station, is_entry), index));
            self.tracks[index].stations.push(station);
        }
        for (end, index) in ends {
            self.ends.entry(end).or_default().push(index);
        }
    }

    /// The track that has come to a function, or else a new one.
    fn track_to(&mut self, station: Station, is_entry: bool) -> usize {
        let Some(index) = self.ends.get_mut(&End::of(&station, is_entry)).and_then(Vec::pop) else {
            self.tracks.push(Track { is_entry, stations: vec![station] });
            return self.tracks.len() - 1;
        };
        let stations = &mut self.tracks[index].stations;
        // What it calls may have changed in dumps that were read without it.
        let is_same =
            |last: &Station| last.member().whole == station.member().whole && last.obstacle == station.obstacle;
        if !stations.last().is_some_and(is_same) {
            stations.push(station);
        }
        index
    }
}

/// That of the function, or else of the nearest of its callees that changed.
fn changed_span(state: &State, function: usize, is_changed: &[bool]) -> Span {
    let is_culprit = |&member: &usize| member < state.function_count && is_changed[member];
    let culprit = state.closure(function).into_iter().find(is_culprit).unwrap_or(function);
    state.ir.span(state.members[culprit].op)
}
