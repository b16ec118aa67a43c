//! Finding the patterns that keep a pass from ever finishing.

use super::actions::{Attempt, Attempts};
use super::scene::Scene;
use super::search::Turn;
use crate::compiler::Observer;
use crate::timeline::Answer;

/// In attempts. Each attempt of a round costs a run.
const LONGEST_ROUND: usize = 200;
const LEAST_ROUNDS: usize = 20;

/// A pass that ends makes fewer attempts than this for each line of its input.
const MOST_ATTEMPTS_FOR_A_LINE: usize = 100;

/// The attempts at the end of a log, if those repeat.
struct Round {
    /// Where it first starts.
    start: usize,
    length: usize,
}

fn last_round(attempts: &[Attempt]) -> Option<Round> {
    let is_repeat = |index: usize, length: usize| {
        attempts[index].pattern == attempts[index + length].pattern && attempts[index].op == attempts[index + length].op
    };
    // The last line of the log may be cut off.
    let end = attempts.len().saturating_sub(1);
    let rounds = (1..=LONGEST_ROUND.min(end / LEAST_ROUNDS)).map(|length| {
        let start = (0..end - length).rfind(|&index| !is_repeat(index, length)).map_or(0, |index| index + 1);
        Round { start, length }
    });
    rounds.filter(|round| end - round.start >= round.length * LEAST_ROUNDS).min_by_key(|round| round.start)
}

/// The attempts that succeed in one round. It is empty if the attempts do not go round.
pub fn cycle(observer: &mut Observer, scene: &mut Scene, attempts: &Attempts) -> Answer<Vec<Turn>> {
    let Some(Round { start, length }) = last_round(&attempts.all) else { return Ok(Vec::new()) };
    // The first round may still have work of its own.
    let start = start + length;
    let first = scene.with_count(observer, attempts, start)?;
    let mut turns = Vec::new();
    let mut before = first.clone();
    for index in start..start + length {
        let after = scene.with_count(observer, attempts, index + 1)?;
        if after.sequel.ir.is_none() || before.sequel.ir.is_none() {
            return Ok(Vec::new());
        }
        // If a fold undoes the pattern, only the further attempts that this leads to show that it applied.
        if after.sequel.ir != before.sequel.ir || after.attempts_met != before.attempts_met {
            turns.push(Turn { index, before, after: after.clone() });
        }
        before = after;
    }
    // Like ops in a row repeat their attempts too. But then the IR does not return, and the attempts are few.
    let lines = first.sequel.ir.as_ref().map_or(0, |ir| ir.lines().count());
    let goes_round = before.sequel.ir == first.sequel.ir || attempts.all.len() > lines * MOST_ATTEMPTS_FOR_A_LINE;
    Ok(if goes_round { turns } else { Vec::new() })
}
