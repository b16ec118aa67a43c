//! Following one function along its track, an input at a time.
//!
//! The first round makes its inputs for the earliest signature. Another starts wherever none of those got to, as after a
//! change of type that no adapter fits. Last, a step whose changes they missed gets inputs of its own.

use super::coverage::{Reach, Visited};
use super::record::Record;
use super::track::Track;
use super::walk::{self, Mark, Walk, Way};
use crate::eval::{self, Inputs, Origin, StopKind};
use crate::meaning::Status;
use crate::meaning::judging::Version;
use crate::meaning::meter::Meter;
use crate::meaning::sampling::{self, Sample, Sampler};
use crate::meaning::subject::Equivalence;
use crate::timeline::Gap;

/// Before any input has gone all the way, a run is expected to cost this many times the first on average.
const FIRST_GROWTH: u64 = 16;
/// Once there is a break, more inputs can only find an earlier one, so they count as this many times as dear.
const WEIGHT_AFTER_A_BREAK: u64 = 8;
/// Until there is evidence, this many walks that give none count as one.
const ATTEMPTS_PER_WALK: u64 = 4;

pub struct Follower {
    pub track: Track,
    /// One for each station, as is the next.
    pub records: Vec<Record>,
    /// Whether the step that leads there is to be checked.
    pub wanted: Vec<bool>,
    stage: Stage,
    round: Option<Round>,
    spent: u64,
    /// The most that the first run on an input has cost.
    dearest: Option<u64>,
    /// It has let the cheap functions go first.
    has_waited: bool,
}

/// With the next station to look at.
#[derive(Clone, Copy)]
enum Stage {
    Following(usize),
    ToppingUp(usize),
}

/// Inputs for one signature, and the stations that they walk along.
struct Round {
    first: usize,
    last: usize,
    /// The station that the inputs are made in.
    source: usize,
    sampler: Sampler,
    walk: Option<Walk>,
    /// How many walks there were, and how many of them have given evidence.
    attempts: u64,
    walks: u64,
    spent: u64,
    /// What the last step was in doubt for, before a round that may only add evidence.
    kept_doubt: Option<Option<Gap>>,
}

impl Follower {
    pub fn new(track: Track, wanted: Vec<bool>) -> Follower {
        let records = track.stations.iter().map(|_| Record::default()).collect();
        let stage = Stage::Following(0);
        Follower { track, records, wanted, stage, round: None, spent: 0, dearest: None, has_waited: false }
    }

    /// Whether it has just turned out to be dear. It says so only once.
    pub fn yields(&mut self) -> bool {
        let is_dear = self.round.as_ref().is_some_and(|round| round.sampler.is_about_to_raise());
        is_dear && !std::mem::replace(&mut self.has_waited, true)
    }

    /// Does the next piece of work. It shares what is left of `fuel` equally with `others`.
    pub fn work(&mut self, fuel: u64, others: usize, meter: &mut Meter) -> Status {
        let Some(mut round) = self.round.take() else {
            self.round = self.next_round(meter);
            return if self.round.is_some() { Status::Working } else { Status::Done };
        };
        let share = ((fuel + self.spent) / (others as u64 + 1)).saturating_sub(self.spent);
        let left = meter.left();
        let status = self.advance(&mut round, share, meter);
        round.spent += left - meter.left();
        self.spent += left - meter.left();
        match status {
            Status::Working => self.round = Some(round),
            Status::Done => self.end(round, meter),
        }
        Status::Working
    }

    fn advance(&mut self, round: &mut Round, share: u64, meter: &mut Meter) -> Status {
        if let Some(walk) = &mut round.walk {
            if walk.advance(&mut Way { track: &self.track, records: &mut self.records, meter, share }) == Status::Done {
                round.attempts += 1;
                round.walks += u64::from(walk.is_telling);
                round.sampler.has_evidence |= walk.is_telling;
                if walk.lacks_fuel {
                    self.give_up(round.first, meter);
                    return Status::Done;
                }
                round.walk = None;
            }
            return Status::Working;
        }
        if !self.wants_more(round, share, meter) {
            round.sampler.stop();
        }
        let origin = &self.track.stations[round.first];
        meter.state = origin.number;
        // A function that was cheap in an earlier round does not get a fortune for what may be an endless loop.
        let most = self.dearest.map_or(u64::MAX, |cost| meter.runaway_fuel(cost)).min(share / 2);
        let growth = if round.walks == 0 { FIRST_GROWTH } else { 1 };
        let new_walk = |input| Walk::new(input, round.first, round.last, growth);
        match round.sampler.next(&self.track.stations[round.source].state.ir, origin.version(), most, meter) {
            Sample::Ran(baseline) => {
                if baseline.is_telling {
                    self.dearest = self.dearest.max(Some(baseline.burnt));
                }
                let walk = round.walk.insert(new_walk(baseline.input.clone()));
                walk.start_from(Mark { station: round.first, baseline: *baseline }, &mut self.records);
            }
            Sample::Blocked(input) => round.walk = Some(new_walk(*input)),
            Sample::Skipped => {}
            Sample::End => return Status::Done,
        }
        Status::Working
    }

    fn wants_more(&self, round: &Round, share: u64, meter: &Meter) -> bool {
        let cost_in_one_state = round.spent / (round.last - round.first + 1) as u64;
        if round.walks == 0 {
            let is_worth_trying = meter.is_worth_more(round.attempts / ATTEMPTS_PER_WALK, cost_in_one_state);
            return meter.left() > 0 && (share > 0 || round.spent == 0) && is_worth_trying;
        }
        let is_broken = self.records[round.first..=round.last].iter().any(|record| record.wrong.is_some());
        let weight = if is_broken { WEIGHT_AFTER_A_BREAK } else { 1 };
        round.spent / round.walks <= share && meter.is_worth_more(round.walks * weight, cost_in_one_state)
    }

    fn end(&mut self, round: Round, meter: &Meter) {
        let Round { first, last, sampler, .. } = round;
        if let Some(doubt) = round.kept_doubt {
            self.records[last].doubt = doubt;
            return;
        }
        let origin = &self.track.stations[first];
        self.records[first].is_tried = true;
        if let Some(gap) = sampler.shortfall(&origin.state.ir, StopKind::Unsupported, meter) {
            self.records[first + 1].doubt.get_or_insert(gap);
        }
        if let Some(gap) = sampler.shortfall(&origin.state.ir, StopKind::OutOfFuel, meter) {
            for record in &mut self.records[first + 1..=last] {
                record.doubt.get_or_insert_with(|| gap.clone());
            }
        }
        if self.records[first + 1].is_settled() {
            return;
        }
        if sampler.lacks_fuel() {
            return self.give_up(first, meter);
        }
        let lack = sampler.lack(origin.version(), &origin.state.sure_faults, meter);
        walk::lack(&mut self.records[first + 1..=first + 1], &lack);
    }

    /// The fuel does not last for the steps after a station, so no more rounds are made.
    fn give_up(&mut self, station: usize, meter: &Meter) {
        let unsettled = self.records[station + 1..].iter_mut().filter(|record| !record.is_settled());
        unsettled.for_each(|record| record.lack = Some(Equivalence::Unchecked(meter.shortage())));
        self.stage = Stage::ToppingUp(self.records.len());
    }

    fn next_round(&mut self, meter: &Meter) -> Option<Round> {
        let count = self.records.len();
        loop {
            let round = match self.stage {
                Stage::Following(station) if station + 1 >= count => {
                    self.stage = Stage::ToppingUp(1);
                    continue;
                }
                Stage::Following(station) => {
                    self.stage = Stage::Following(station + 1);
                    self.round_from(station)
                }
                Stage::ToppingUp(station) if station >= count => return None,
                Stage::ToppingUp(station) => {
                    self.stage = Stage::ToppingUp(station + 1);
                    self.round_for_step(station, meter)
                }
            };
            if round.is_some() {
                return round;
            }
        }
    }

    /// For the steps from a station on that no input has got to.
    fn round_from(&mut self, first: usize) -> Option<Round> {
        let stations = &self.track.stations;
        let is_hopeless = self.records[first].is_tried && self.records[first + 1].is_in_round;
        if is_hopeless || self.records[first].obstacle.is_some() || stations[first].obstacle.is_some() {
            return None;
        }
        let is_open = |&station: &usize| self.wanted[station] && !self.records[station].is_settled();
        let end = (first + 1..stations.len()).take_while(is_open).last()?;
        let origin = Origin::of(&stations[first].state.ir, stations[first].member().op);
        let misfit = |station: usize| {
            let Version { ir, function, .. } = stations[station].version();
            let type_changed = || Some(Gap::Unsupported(eval::adapter_for(ir, function, &origin).err()?.why));
            stations[station].obstacle.clone().or_else(type_changed)
        };
        let Some(last) = (first + 1..=end).rfind(|&station| misfit(station).is_none()) else {
            walk::lack(&mut self.records[first + 1..=first + 1], &Equivalence::Unchecked(misfit(first + 1)?));
            return None;
        };
        for record in &mut self.records[first + 1..=last] {
            record.is_in_round = true;
            record.doubt = None;
            record.lack = None;
        }
        Some(self.round(first, last, first))
    }

    /// For one step, if it changed ops that the inputs did not reach. Its own states may suggest inputs that do.
    fn round_for_step(&self, station: usize, meter: &Meter) -> Option<Round> {
        let record = &self.records[station];
        let is_cheap = self.dearest.is_some_and(|cost| cost <= meter.trial_fuel());
        if record.agreed == 0 || record.wrong.is_some() || !is_cheap || !self.reach(station)?.wants_inputs() {
            return None;
        }
        let [earlier, later] = [station - 1, station].map(|station| &self.track.stations[station]);
        let [was, is] = [earlier, later].map(|station| Origin::of(&station.state.ir, station.member().op));
        if was.parameters.is_empty() || self.records[station - 1].entered.is_empty() || record.entered.is_empty() {
            return None;
        }
        let source = if was.types() == is.types() && was.results == is.results { station } else { station - 1 };
        Some(Round { kept_doubt: Some(record.doubt.clone()), ..self.round(station - 1, station, source) })
    }

    fn round(&self, first: usize, last: usize, source: usize) -> Round {
        let stations = &self.track.stations;
        let mut inputs = Inputs::new(&stations[source].state.ir, stations[source].member().op);
        for index in (first..=last).filter(|&index| index != source && stations[index].obstacle.is_none()) {
            inputs.consider(&stations[index].state.ir, stations[index].member().op);
        }
        let sampler = Sampler::new(inputs);
        Round { first, last, source, sampler, walk: None, attempts: 0, walks: 0, spent: 0, kept_doubt: None }
    }

    /// How far the runs reached what changed between the nearest stations that ran, on either side of a step.
    pub fn reach(&self, station: usize) -> Option<Reach<'_>> {
        let has_run = |&station: &usize| !self.records[station].entered.is_empty();
        let sides = [(0..station).rfind(has_run)?, (station..self.records.len()).find(has_run)?];
        Some(Reach { sides: sides.map(|side| self.visited(side)) })
    }

    fn visited(&self, station: usize) -> Visited<'_> {
        Visited { station: &self.track.stations[station], entered: &self.records[station].entered }
    }

    /// Whether a step changed only ops that the runs did not reach, though some other input might.
    pub fn misses_changes(&self, station: usize) -> bool {
        let Version { ir, function, .. } = self.track.stations[station].version();
        let has_inputs = ir.arg_count(ir.body(function)) > 0;
        has_inputs
            && self.reach(station).is_some_and(|reach| reach.misses_own_changes())
            && !self.has_dead_code(station)
    }

    /// Whether all that the runs miss before a step is what lowering has made of dead code. The ops of a lowered state
    /// tell the analysis too little, so the last state counts in which it finds any.
    fn has_dead_code(&self, station: usize) -> bool {
        for side in (0..station).rev().map(|index| self.visited(index)).filter(|side| !side.entered.is_empty()) {
            let missed = side.missed_blocks();
            let dead = missed.iter().filter(|&&block| side.station.state.is_dead(block)).count();
            if dead > 0 || missed.is_empty() {
                return dead > 0 && dead == missed.len();
            }
        }
        false
    }

    /// Why a station was not run, or not on every path.
    fn obstacle(&self, station: usize) -> Option<Gap> {
        let Record { stops, entered, .. } = &self.records[station];
        let ir = &self.track.stations[station].state.ir;
        stops.iter().find(|&&(op, _)| sampling::is_impassable(ir, op, entered)).map(|(_, gap)| gap.clone())
    }

    /// Of the step that leads to a station, leaving aside which ops the runs reached.
    pub fn outcome(&self, station: usize) -> Equivalence {
        let record = &self.records[station];
        if let Some(wrong) = &record.wrong {
            return Equivalence::Differs(wrong.witness.clone());
        }
        let sides = [station - 1, station];
        let partial = || sides.iter().find_map(|&side| self.obstacle(side));
        if let Some(gap) = record.doubt.clone().or_else(partial) {
            return Equivalence::Unchecked(gap);
        }
        if record.agreed > 0 || record.is_spanned {
            return Equivalence::Agrees(record.agreed.max(1));
        }
        let total = |&side: &usize| self.track.stations[side].obstacle.clone().or(self.records[side].obstacle.clone());
        match (sides.iter().find_map(total), &record.lack) {
            (_, Some(moot @ Equivalence::NothingToKeep(_))) => moot.clone(),
            (Some(gap), _) => Equivalence::Unchecked(gap),
            (None, Some(lack)) => lack.clone(),
            (None, None) => Equivalence::Unchecked(Gap::LeftOpen),
        }
    }
}
