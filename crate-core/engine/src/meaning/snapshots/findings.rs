//! What came of each step for each function, and how a function fared over all of them.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::follower::Follower;
use super::record::Record;
use super::track::{Station, Track};
use crate::data::MeaningOutcome;
use crate::meaning::proofs::Standing;
use crate::meaning::results::{FunctionSummary, Results, WrongStep};
use crate::meaning::subject::Equivalence;
use crate::order;
use crate::problem::{Span, counted};
use crate::timeline::Gap;

/// Of one function across one step.
pub struct Finding {
    step: usize,
    name: String,
    span: Span,
    pub outcome: Equivalence,
    /// Of the function over all steps of its track.
    pub standing: Standing,
}

impl Finding {
    pub fn new(step: usize, name: String, span: Span, outcome: Equivalence) -> Finding {
        Finding { step, name, span, outcome, standing: Standing::Tested }
    }
}

/// What the runs of its callers have shown of a private function across one step.
#[derive(Clone, Copy, Default)]
struct Cover {
    is_reached: bool,
    /// A caller is sure to fault, so it has no results to keep.
    has_faulting_caller: bool,
    has_unchecked_caller: bool,
    has_broken_caller: bool,
}

/// By the step and the name of the function.
#[derive(Default)]
pub struct Covers(FxHashMap<(usize, String), Cover>);

impl Covers {
    fn of(&self, station: &Station) -> Cover {
        self.0.get(&(station.number, station.member().name.clone())).copied().unwrap_or_default()
    }

    fn is_covered(&self, station: &Station) -> bool {
        let cover = self.of(station);
        cover.has_broken_caller || (cover.is_reached || cover.has_faulting_caller) && !cover.has_unchecked_caller
    }

    /// For each station, whether the function is to be run on inputs of its own across the step that leads there.
    pub fn wanted(&self, track: &Track) -> Vec<bool> {
        let is_wanted = |station: &Station| match station.step {
            _ if track.is_entry => true,
            None => false,
            Some(_) if self.of(station).has_broken_caller => false,
            // A pass that does not know the callers must keep what the function does on any input.
            Some(step) => step.is_own && (!step.may_know_callers || !self.is_covered(station)),
        };
        track.stations.iter().map(is_wanted).collect()
    }

    fn add(&mut self, follower: &Follower, index: usize, outcome: &Equivalence) {
        let stations = &follower.track.stations;
        let step = stations[index].number;
        for station in &stations[index - 1..=index] {
            let state = &station.state;
            for callee in state.closure(station.function).into_iter().map(|member| &state.members[member]) {
                if !callee.is_entry {
                    let cover = self.0.entry((step, callee.name.clone())).or_default();
                    cover.has_unchecked_caller |= matches!(outcome, Equivalence::Unchecked(_));
                    cover.has_broken_caller |= matches!(outcome, Equivalence::Differs(_));
                    cover.has_faulting_caller |= matches!(outcome, Equivalence::NothingToKeep(_));
                }
            }
        }
        if matches!(outcome, Equivalence::Agrees(_)) {
            for name in follower.reach(index).map(|reach| reach.covered_callees()).unwrap_or_default() {
                self.0.entry((step, name.into())).or_default().is_reached = true;
            }
        }
    }
}

/// Takes in a function that has been followed to its end. Gives the position of the finding on each station that has one.
pub fn collect(
    follower: &Follower,
    covers: &mut Covers,
    findings: &mut Vec<Finding>,
    results: &mut Results,
) -> Vec<Option<usize>> {
    let track = &follower.track;
    let mut positions = vec![None; track.stations.len()];
    for (index, station) in track.stations.iter().enumerate() {
        let Some(step) = station.step else { continue };
        let mut outcome = follower.outcome(index);
        if track.is_entry {
            covers.add(follower, index, &outcome);
        }
        match outcome {
            Equivalence::Differs(_) => results.wrong_steps.extend(wrong_step(track, &follower.records, index)),
            _ if !step.is_own => continue,
            _ if !track.is_entry && covers.is_covered(station) => {
                let cover = covers.of(station);
                if cover.has_broken_caller || !cover.is_reached {
                    continue;
                }
                outcome = Equivalence::Agrees(1);
            }
            Equivalence::Agrees(_) if follower.misses_changes(index) => {
                outcome = Equivalence::Unchecked(Gap::Unreached);
            }
            Equivalence::Agrees(_) if station.census().has_lookalikes() => {
                outcome = Equivalence::Unchecked(Gap::ElidedAlike);
            }
            _ => {}
        }
        positions[index] = Some(findings.len());
        findings.push(Finding::new(station.number, station.member().name.clone(), step.span, outcome));
    }
    positions
}

/// `None` if another input has pinned the same break on an earlier step.
pub fn wrong_step(track: &Track, records: &[Record], index: usize) -> Option<WrongStep> {
    let stations = &track.stations;
    let wrong = records[index].wrong.as_ref()?;
    if records[wrong.from + 1..index].iter().any(|record| record.wrong.is_some()) {
        return None;
    }
    let station = &stations[index];
    Some(WrongStep {
        step: station.number,
        since: stations[wrong.from + 1].step?.since,
        earlier: stations[wrong.from].number,
        healed_at: if wrong.open == 0 { Some(stations[wrong.healed_at].number) } else { None },
        function: station.step?.span,
        op_name: station.state.ir.name(station.member().op),
        witness: wrong.witness.clone(),
    })
}

/// Lists the gaps, and each function in the order in which they were first changed.
pub fn summarize(findings: &[Finding], results: &mut Results) {
    let mut findings: Vec<_> = findings.iter().collect();
    order::sort_by_key(&mut findings, |finding| (finding.step, finding.span.start));
    let mut functions = IndexMap::<&str, Vec<&Finding>, FxBuildHasher>::default();
    for finding in findings {
        if let Equivalence::Unchecked(gap) = &finding.outcome {
            results.leave_unchecked(finding.step, Some(finding.name.clone()), gap.clone());
        }
        functions.entry(&finding.name).or_default().push(finding);
    }
    results.functions.extend(functions.values().map(|findings| summary(findings)));
}

/// Takes the findings on one function.
fn summary(findings: &[&Finding]) -> FunctionSummary {
    let mut first_difference = None;
    let mut not_compared = Vec::new();
    for finding in findings {
        match &finding.outcome {
            Equivalence::Agrees(_) => {}
            Equivalence::Differs(witness) => match &witness.suspicion {
                Some(gap) => not_compared.push(gap.summary()),
                None => _ = first_difference.get_or_insert(&witness.message),
            },
            Equivalence::NothingToKeep(why) => not_compared.push(why.clone()),
            Equivalence::Unchecked(gap) => not_compared.push(gap.summary()),
        }
    }
    let all = counted(findings.len(), "dump");
    let (outcome, message) = match (first_difference, not_compared.first()) {
        (Some(message), _) => (MeaningOutcome::Differs, message.clone()),
        (_, None) => (MeaningOutcome::Agrees, format!("no difference across {all} that changed it")),
        (_, Some(why)) if not_compared.len() == findings.len() => (MeaningOutcome::NotChecked, why.clone()),
        (_, Some(why)) => {
            let count = not_compared.len();
            (MeaningOutcome::NotChecked, format!("in {count} of {all} that changed it; in the first, {why}"))
        }
    };
    // Several tracks may be of one name, as those of several inputs are.
    let weakest = findings.iter().find(|finding| !finding.standing.is_proved()).unwrap_or(&findings[0]);
    let standing = weakest.standing.clone();
    FunctionSummary { name: findings[0].name.clone(), span: findings[0].span, outcome, message, standing }
}
