//! A function of a log between its tests and its proofs, and following a counterexample along its track.

use super::findings::{self, Finding};
use super::follower::Follower;
use super::record::Record;
use super::track::{Station, Step, Track};
use super::walk::{Mark, Walk, Way};
use crate::eval::{Input, Origin};
use crate::meaning::Status;
use crate::meaning::meter::Meter;
use crate::meaning::proofs::{self, Standing};
use crate::meaning::results::Results;
use crate::meaning::subject::Equivalence;
use crate::timeline::Gap;

/// A function whose tests are made.
pub struct Followed {
    pub track: Track,
    /// One for each station.
    pub legs: Vec<Leg>,
    pub ends: Standing,
    /// It has a break that does not heal. A second one would say little.
    pub stays_broken: bool,
}

/// The way to one station from the one before.
pub struct Leg {
    /// Among the check's findings.
    pub finding: Option<usize>,
    /// The function must do the same on inputs of its own.
    pub is_wanted: bool,
    pub is_broken: bool,
    /// It undoes an earlier break.
    heals: bool,
    pub standing: Standing,
}

fn note_healing(legs: &mut [Leg], records: &[Record]) {
    for wrong in records.iter().flat_map(|record| &record.wrong).filter(|wrong| wrong.open == 0) {
        legs[wrong.healed_at].heals = true;
    }
}

impl Followed {
    /// Takes the position of the finding on each station.
    pub fn new(Follower { track, records, wanted, .. }: Follower, findings: Vec<Option<usize>>) -> Followed {
        let leg = |((finding, is_wanted), record): ((_, _), &Record)| Leg {
            finding,
            is_wanted,
            is_broken: record.wrong.is_some(),
            heals: false,
            standing: Standing::Tested,
        };
        let mut legs: Vec<_> = findings.into_iter().zip(wanted).zip(&records).map(leg).collect();
        note_healing(&mut legs, &records);
        Followed {
            track,
            legs,
            ends: Standing::Tested,
            stays_broken: records.iter().flat_map(|record| &record.wrong).any(|wrong| wrong.open > 0),
        }
    }

    pub fn last(&self) -> usize {
        self.legs.len() - 1
    }

    pub fn steps(&self) -> impl Iterator<Item = (&Station, Step, &Leg)> {
        self.track.stations.iter().zip(&self.legs).filter_map(|(station, leg)| Some((station, station.step?, leg)))
    }

    /// Sends an input that refutes the function along the track as the tests do, to find the step at fault and where it heals.
    pub fn follow_counterexample(
        &mut self,
        start: Mark,
        findings: &mut Vec<Finding>,
        results: &mut Results,
        meter: &mut Meter,
    ) {
        if self.stays_broken {
            return;
        }
        let Followed { track, legs, stays_broken, .. } = self;
        // A step that undoes a break differs from the state before it too, so the input starts as early as it can.
        let earliest = earliest_mark(track, start.station, &start.baseline.input, meter);
        let mut records = earliest.map(|mark| walk(track, mark, meter)).unwrap_or_default();
        if records.iter().all(|record| record.wrong.is_none()) {
            records = walk(track, start, meter);
        }
        note_healing(legs, &records);

        for (index, (leg, station)) in legs.iter_mut().zip(&track.stations).enumerate() {
            // As in the tests, a difference that a pass may be excused for leaves the step unchecked.
            if let Some(gap @ (Gap::Uncalled | Gap::UnnamedChange(_))) = &records[index].doubt
                && let Some(finding) = leg.finding.map(|position| &mut findings[position])
                && leg.is_wanted
                && matches!(finding.outcome, Equivalence::Agrees(_))
            {
                finding.outcome = Equivalence::Unchecked(gap.clone());
            }
            let Some(wrong) = findings::wrong_step(track, &records, index) else { continue };
            if leg.is_broken && wrong.healed_at.is_some() || leg.heals || !leg.is_wanted {
                continue;
            }
            leg.is_broken = true;
            *stays_broken |= wrong.healed_at.is_none();
            let outcome = Equivalence::Differs(wrong.witness.clone());
            let finding = Finding::new(station.number, station.member().name.clone(), wrong.function, outcome);
            match leg.finding {
                Some(position) => findings[position] = finding,
                None => {
                    leg.finding = Some(findings.len());
                    findings.push(finding);
                }
            }
            // A break that healed on the inputs of the tests gives way to one that does not.
            let name = &wrong.witness.callee.name;
            results.wrong_steps.retain(|known| known.step != wrong.step || known.witness.callee.name != *name);
            results.wrong_steps.push(wrong);
        }
    }
}

/// What an input that was made for a station does at the first one with the same signature, if that is an earlier one.
fn earliest_mark(track: &Track, station: usize, input: &Input, meter: &mut Meter) -> Option<Mark> {
    let takes_input = |earlier: &Station| {
        let origin = || Origin::of(&earlier.state.ir, earlier.member().op);
        earlier.obstacle.is_none()
            && origin().types() == input.origin.types()
            && origin().results == input.origin.results
    };
    let station = track.stations[..station].iter().position(takes_input)?;
    Some(Mark { station, baseline: proofs::baseline_on(input, track.stations[station].version(), meter)? })
}

/// Gives records of its own, as a state that this one input cannot run in is not in doubt for that.
fn walk(track: &Track, start: Mark, meter: &mut Meter) -> Vec<Record> {
    let mut records: Vec<_> = track.stations.iter().map(|_| Record::default()).collect();
    let mut walk = Walk::new(start.baseline.input.clone(), start.station, records.len() - 1, 1);
    walk.start_from(start, &mut records);
    let mut way = Way { track, records: &mut records, share: meter.left(), meter };
    while walk.advance(&mut way) == Status::Working {}
    records
}
