//! The binary search for the attempt that brings a break, with `--mlir-debug-counter`.

use super::actions::Attempts;
use super::scene::{Health, Probe, Scene};
use crate::compiler::Observer;
use crate::data::{Break, BreakKind, RunOutput};
use crate::passes::CANONICALIZE;
use crate::timeline::Answer;

/// The runs that stop just short of an attempt, and just after it.
pub struct Turn {
    /// Among the scene's attempts.
    pub index: usize,
    pub before: Probe,
    pub after: Probe,
}

pub enum Found {
    Turn(Turn),
    /// The break is there though no pattern applies.
    NoPattern(Probe),
    /// The states that lead up to the break cannot be judged.
    Unsettled,
}

/// What the first function whose results changed now gives.
fn wrong_results(probe: &Probe) -> Option<(&[RunOutput], &str, &[String])> {
    let Health::Broken(breaks) = &probe.health else { return None };
    let outcome = &breaks.iter().find_map(|one| one.difference.as_ref())?.after;
    Some((&outcome.outputs, &outcome.printed, &outcome.events))
}

/// `broken` is the run with the first `count` attempts, which has the break.
pub fn search(
    observer: &mut Observer,
    scene: &mut Scene,
    attempts: &Attempts,
    wanted: &Break,
    count: usize,
    broken: Probe,
) -> Answer<Found> {
    let start = if count == 0 { broken.clone() } else { scene.with_count(observer, attempts, 0)? };
    if start.has(wanted) {
        // Canonicalization is optional. Another pass may count on its patterns, and go wrong for the lack of them.
        let is_same_fault = scene.header.pass == CANONICALIZE.name || wrong_results(&start) == wrong_results(&broken);
        return Ok(if is_same_fault { Found::NoPattern(start) } else { Found::Unsettled });
    }
    let mut first = |is_past: &dyn Fn(&Probe) -> bool, count: usize, after: Probe| -> Answer<Turn> {
        let mut turn = Turn { index: 0, before: start.clone(), after };
        let mut end = count;
        while end - turn.index > 1 {
            let middle = (turn.index + end) / 2;
            let probe = scene.with_count(observer, attempts, middle)?;
            if is_past(&probe) {
                end = middle;
                turn.after = probe;
            } else {
                turn.index = middle;
                turn.before = probe;
            }
        }
        Ok(turn)
    };
    let turn = first(&|probe| probe.has(wanted), count, broken)?;
    // Other errors may come and go, but results that cannot be compared may be wrong already.
    let is_other_error = matches!(turn.before.health, Health::Broken(_)) && wanted.kind != BreakKind::Meaning;
    if turn.before.is_sound() || is_other_error && !attempts.all[turn.index].is_in_conversion {
        return Ok(Found::Turn(turn));
    }
    if !start.is_sound() || turn.index == 0 {
        return Ok(Found::Unsettled);
    }
    // The search may have passed the break by, on states that could not be judged.
    let turn = first(&|probe| !probe.is_sound(), turn.index, turn.before)?;
    Ok(if turn.after.has(wanted) { Found::Turn(turn) } else { Found::Unsettled })
}
