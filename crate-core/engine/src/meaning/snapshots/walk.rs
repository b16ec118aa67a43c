//! One input on its way along a track. Each state that it runs in is held to the last one that it ran in.
//!
//! It runs in every state if the fuel allows. If not, it goes to the last one, and searches back only for a difference.

use std::rc::Rc;

use super::record::{Record, Wrong};
use super::track::Track;
use crate::eval::{Input, Stop, StopKind};
use crate::meaning::judging::{self, Baseline, Judged, Judgement, Versions};
use crate::meaning::meter::Meter;
use crate::meaning::subject::Equivalence;
use crate::meaning::witness::Witness;
use crate::meaning::{Status, evidence, sampling};
use crate::timeline::Gap;

/// Once a break has left only poison, the input goes on in search of a healing if that takes at most this fraction of
/// the budget.
const FRACTION_AFTER_A_BREAK: u64 = 8;

/// What the input did at one station.
pub struct Mark {
    pub station: usize,
    pub baseline: Baseline,
}

/// A comparison that did not come out well, and that has stations in between which the input has not been run in.
struct Mismatch {
    from: usize,
    to: usize,
    judged: Judged,
}

/// The breaks that the input has shown, and that have not healed.
struct Breaks {
    /// From before the first of them.
    sound: Mark,
    stations: Vec<usize>,
}

/// What a walk needs, and what it adds to.
pub struct Way<'a> {
    pub track: &'a Track,
    /// One for each station.
    pub records: &'a mut [Record],
    pub meter: &'a mut Meter,
    /// The fuel that is left for this function.
    pub share: u64,
}

pub struct Walk {
    input: Input,
    /// The stations up to this one are done with.
    position: usize,
    last: usize,
    /// What the input did at `position`. `None` if it could not run there, or faulted.
    baseline: Option<Baseline>,
    /// The stations after `position` at which Crease cannot run it.
    blocked: Vec<(usize, Gap)>,
    /// What a run is expected to cost, on average over the stations to come.
    expected: u64,
    /// How many times its first run that is, until a run at the far end has shown it.
    growth: u64,
    may_skip: bool,
    mismatch: Option<Mismatch>,
    breaks: Option<Breaks>,
    /// It has given evidence on some step.
    pub is_telling: bool,
    pub lacks_fuel: bool,
}

impl Walk {
    pub fn new(input: Input, first: usize, last: usize, growth: u64) -> Walk {
        Walk {
            input,
            position: first,
            last,
            baseline: None,
            blocked: Vec::new(),
            expected: 0,
            growth,
            may_skip: true,
            mismatch: None,
            breaks: None,
            is_telling: false,
            lacks_fuel: false,
        }
    }

    /// Moves on to a station at which the input has run to its end.
    pub fn start_from(&mut self, Mark { station, baseline }: Mark, records: &mut [Record]) {
        records[station].note_run(&baseline);
        self.expected = self.expected.max(baseline.burnt.saturating_mul(std::mem::replace(&mut self.growth, 1)));
        self.baseline = Some(baseline);
        self.pass(station);
    }

    fn pass(&mut self, station: usize) {
        self.position = station;
        self.blocked.retain(|&(at, _)| at > station);
    }

    /// The stations after the present one and before `end` that the input may run in.
    fn untried(&self, track: &Track, end: usize) -> Vec<usize> {
        let is_blocked = |station: usize| self.blocked.iter().any(|&(at, _)| at == station);
        let is_open = |&station: &usize| track.stations[station].obstacle.is_none() && !is_blocked(station);
        (self.position + 1..end).filter(is_open).collect()
    }

    fn affords(&self, runs: usize, way: &Way) -> bool {
        // The last run must find twice its cost, and may be dearer than most.
        runs <= 1 || self.expected.saturating_mul(runs as u64 + 2) <= way.share.min(way.meter.left())
    }

    /// Makes one comparison.
    pub fn advance(&mut self, way: &mut Way) -> Status {
        let end = self.mismatch.as_ref().map_or(self.last + 1, |mismatch| mismatch.to);
        let untried = self.untried(way.track, end);
        // Poison keeps a run off the fast instructions, so a broken state may cost far more than a sound one.
        if self.breaks.is_some()
            && let Some(baseline) = &self.baseline
            && baseline.burnt.saturating_mul(untried.len() as u64) > way.meter.budget() / FRACTION_AFTER_A_BREAK
            && !baseline.is_telling
        {
            lack(&mut way.records[self.position + 1..=self.last], &moot());
            self.lacks_fuel = true;
            return Status::Done;
        }
        let goes_in_order = !self.may_skip || self.baseline.is_none() || self.affords(untried.len(), way);
        let target = match (untried.first(), self.mismatch.take_if(|_| untried.is_empty())) {
            (_, Some(Mismatch { from, to, judged })) if from == self.position => return self.accept(to, judged, way),
            (_, Some(mismatch)) => {
                let to = mismatch.to;
                self.mismatch = Some(mismatch);
                to
            }
            (Some(&next), _) if goes_in_order => next,
            (Some(_), _) if self.mismatch.is_some() => untried[untried.len() / 2],
            (Some(_), _) => untried[untried.len() - 1],
            (None, _) => return self.end(way),
        };
        way.meter.state = way.track.stations[target].number;
        let Some(baseline) = &self.baseline else { return self.seek_baseline(target, way) };
        let [here, there] = [self.position, target].map(|station| &way.track.stations[station]);
        if untried.contains(&target)
            && let Some(gap) = here.census().detour(there.census(), there.version())
        {
            self.blocked.push((target, gap));
            return Status::Working;
        }
        let judged = compare(self.position, baseline, target, way);
        let skipped = untried.partition_point(|&station| station < target);
        match (&judged.judgement, &judged.later) {
            (Judgement::OutOfFuel, _) if skipped > 0 && self.mismatch.is_none() => self.may_skip = false,
            (Judgement::OutOfFuel, _) => return self.run_dry(way),
            (Judgement::InDoubt(gap), Some(Err(stop))) if stop.kind == StopKind::Unsupported => {
                way.records[target].is_tried |= stop.op.is_some();
                self.blocked.push((target, gap.clone()));
            }
            _ if skipped > 0 => return self.look_ahead(target, skipped, judged, way),
            _ => {
                self.mismatch.take_if(|mismatch| mismatch.to == target);
                return self.accept(target, judged, way);
            }
        }
        Status::Working
    }

    /// Takes in a comparison that skipped stations.
    fn look_ahead(&mut self, target: usize, skipped: usize, judged: Judged, way: &mut Way) -> Status {
        if let (Some(here), Some(Ok(there))) = (&self.baseline, &judged.later) {
            self.expected = here.burnt.max(there.burnt).min(here.burnt + there.burnt / 2);
        }
        if !matches!(judged.judgement, Judgement::Agrees | Judgement::Open) {
            self.mismatch = Some(Mismatch { from: self.position, to: target, judged });
            return Status::Working;
        }
        if self.mismatch.is_some() || !self.affords(skipped + 1, way) {
            return self.accept(target, judged, way);
        }
        // A fault that a later pass hides shows only in the states between. If the fuel fails there, this still stands.
        self.may_skip = false;
        if matches!(judged.judgement, Judgement::Agrees) && self.baseline.as_ref().is_some_and(|it| it.is_telling) {
            way.records[self.position + 1..=target].iter_mut().for_each(|record| record.is_spanned = true);
        }
        Status::Working
    }

    /// Settles the steps up to a station, and moves on to it.
    fn accept(&mut self, target: usize, Judged { judgement, later }: Judged, way: &mut Way) -> Status {
        let from = self.position;
        let Some(baseline) = self.baseline.take() else { return Status::Done };
        let mut later = later.and_then(Result::ok);
        if let Some(later) = &mut later {
            // A lowered state no longer shows which of its integers are indices.
            later.observation.has_overflowed_index |= baseline.observation.has_overflowed_index;
        }
        // Poison may become any value, so the step that gives back the right one agrees with the broken state too.
        if self.breaks.is_some()
            && matches!(judgement, Judgement::Agrees)
            && later.as_ref().is_some_and(|later| later.poison_count() < baseline.poison_count())
        {
            self.heals_at(target, way);
        }
        match judgement {
            Judgement::Agrees if baseline.is_telling => {
                self.is_telling = true;
                way.records[from + 1..=target].iter_mut().for_each(|record| record.agreed += 1);
            }
            Judgement::Agrees if self.breaks.is_some() => lack(&mut way.records[from + 1..=target], &moot()),
            Judgement::Agrees => lack(&mut way.records[from + 1..=target], &Equivalence::Unchecked(Gap::NoEvidence)),
            Judgement::Open | Judgement::OutOfFuel => {
                lack(&mut way.records[from + 1..=target], &Equivalence::Unchecked(Gap::LeftOpen));
            }
            Judgement::InDoubt(gap) => {
                // The step after one that never ends has nothing to be held to.
                if matches!(gap, Gap::Runaway(_)) {
                    way.records[target].obstacle = Some(gap.clone());
                }
                self.doubt(target, &gap, way);
            }
            Judgement::Differs(witness) => {
                self.is_telling = true;
                self.blame(Mark { station: from, baseline }, target, witness, way);
            }
        }
        match later {
            Some(baseline) => self.start_from(Mark { station: target, baseline }, way.records),
            // From here on the input may do anything, so it is followed only to see whether a break heals.
            None if self.breaks.is_some() => self.pass(target),
            None => return Status::Done,
        }
        Status::Working
    }

    fn blame(&mut self, earlier: Mark, target: usize, witness: Rc<Witness>, way: &mut Way) {
        if self.heals_at(target, way) {
            return;
        }
        if let Some(gap) = way.track.excuse_between(earlier.station, target, &witness.message) {
            return self.doubt(target, &gap, way);
        }
        // A function that no longer took the input has changed together with its callers, which may be unknown ops.
        if witness.suspicion.is_some()
            && let Some((_, gap)) = self.blocked.iter().find(|&&(at, _)| at < target)
        {
            return self.doubt(target, gap, way);
        }
        self.doubt(target - 1, &Gap::NotPinned, way);
        let wrong = &mut way.records[target].wrong;
        if wrong.as_ref().is_none_or(|known| known.from < earlier.station) {
            let open = wrong.as_ref().map_or(0, |known| known.open);
            *wrong = Some(Wrong { from: earlier.station, witness, open, healed_at: 0 });
        }
        wrong.iter_mut().for_each(|wrong| wrong.open += 1);
        self.breaks.get_or_insert(Breaks { sound: earlier, stations: Vec::new() }).stations.push(target);
    }

    /// Whether the function does again what it did before it broke. If so, that is recorded.
    fn heals_at(&mut self, target: usize, way: &mut Way) -> bool {
        let Some(Breaks { sound, stations }) = &self.breaks else { return false };
        if !matches!(compare(sound.station, &sound.baseline, target, way).judgement, Judgement::Agrees) {
            return false;
        }
        for &station in stations {
            if let Some(wrong) = &mut way.records[station].wrong {
                wrong.open -= 1;
                wrong.healed_at = wrong.healed_at.max(target);
            }
        }
        way.records[self.position + 1..=target].iter_mut().for_each(|record| record.agreed += 1);
        self.breaks = None;
        true
    }

    /// Casts doubt on the steps up to a station. One that leads to or from a state that was not run says why not.
    fn doubt(&self, target: usize, gap: &Gap, way: &mut Way) {
        let blocked = |station| self.blocked.iter().find(|&&(at, _)| at == station).map(|(_, gap)| gap);
        let obstacle = |station: usize| blocked(station).or(way.track.stations[station].obstacle.as_ref());
        for station in self.position + 1..=target {
            way.records[station].doubt.get_or_insert_with(|| obstacle(station).unwrap_or(gap).clone());
        }
    }

    /// Runs an input that has nothing to be held to.
    fn seek_baseline(&mut self, target: usize, way: &mut Way) -> Status {
        let version = way.track.stations[target].version();
        let known_cost = self.breaks.as_ref().map_or(0, |breaks| breaks.sound.baseline.burnt);
        let fuel = way.meter.runaway_fuel(known_cost).min(way.meter.most_for_a_run());
        let outcome = sampling::run(version, &self.input, fuel, way.meter).outcome;
        if self.breaks.is_some() {
            lack(&mut way.records[self.position + 1..=target], &moot());
        }
        match outcome.map_err(|stop| *stop) {
            Ok(baseline) => {
                self.heals_at(target, way);
                self.start_from(Mark { station: target, baseline }, way.records);
            }
            Err(stop @ Stop { kind: StopKind::Unsupported, .. }) => {
                way.records[target].note_stop(&stop, evidence::gap_of(version.ir, &stop));
                self.pass(target);
            }
            Err(Stop { kind: StopKind::Fault, .. }) if self.breaks.is_some() => self.pass(target),
            Err(_) => return Status::Done,
        }
        Status::Working
    }

    fn run_dry(&mut self, way: &mut Way) -> Status {
        self.lacks_fuel = true;
        self.may_skip = false;
        lack(&mut way.records[self.position + 1..=self.last], &Equivalence::Unchecked(way.meter.shortage()));
        // A difference that could not be narrowed down any further is a break all the same.
        if let Some(Mismatch { to, judged, .. }) = self.mismatch.take() {
            self.doubt(to - 1, &way.meter.shortage(), way);
            self.accept(to, judged, way);
        }
        Status::Done
    }

    /// No later state has covered those that the input is blocked in.
    fn end(&self, way: &mut Way) -> Status {
        for (station, gap) in &self.blocked {
            for record in &mut way.records[*station..=self.last.min(station + 1)] {
                record.doubt.get_or_insert_with(|| gap.clone());
            }
        }
        Status::Done
    }
}

/// For a step after a break that left only faults or poison.
fn moot() -> Equivalence {
    Equivalence::NothingToKeep("it has had no results to keep since it broke".into())
}

fn compare(from: usize, baseline: &Baseline, to: usize, way: &mut Way) -> Judged {
    let [earlier, later] = [from, to].map(|station| way.track.stations[station].version());
    judging::judge(Versions { earlier, later, order: way.track.order_between(from, to) }, baseline, way.meter)
}

/// Says why an input gave no evidence on some steps.
pub fn lack(records: &mut [Record], why: &Equivalence) {
    for record in records {
        // That more fuel may help matters more than what the runs that were cheap enough showed.
        if record.lack.is_none() || matches!(why, Equivalence::Unchecked(gap) if gap.lacks_fuel()) {
            record.lack = Some(why.clone());
        }
    }
}
