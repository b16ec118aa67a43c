//! Shrinking the input until it is plain what the break is about.

use super::actions::{Attempt, Attempts};
use crate::compiler::{Case, Dumps, Observer, Wanted, Witness};
use crate::data::{Break, BreakKind};
use crate::define::Traits;
use crate::log::Reading;
use crate::timeline::Answer;
use crate::{reduce, registry};

/// A try is a run of the compiler. An input gets the least number, and one more for each of its lines.
const LEAST_TRIES: u32 = 150;
const MOST_TRIES: u32 = 600;
/// Each try that still hangs takes the whole timeout.
const MOST_TRIES_OF_A_HANG: u32 = 40;

/// A smallest input that gives the break.
pub struct Reduced {
    /// Its input is in generic syntax.
    pub case: Case,
    pub dumps: Dumps,
    /// The last dump before the break.
    pub last: usize,
}

/// `None` if the break does not show once the input is printed in generic syntax and read again.
pub fn reduce(observer: &mut Observer, case: &Case, found: &Break) -> Answer<Option<Reduced>> {
    let Some(input) = observer.generic_input(case)? else { return Ok(None) };
    if Reading::alone(&input).ir().is_none() {
        return Ok(None);
    }
    // A smaller input may make the compiler hang.
    observer.compiler.stop_slow_runs();
    let with_input = |text: &str| Case { command: case.command.clone(), input: Some(text.into()) };
    let dumps = observer.dumps(&with_input(&input), &[])?;
    let first = Witness { case: with_input(&input), dumps, found: found.clone(), needs_arguments: false };
    let mut wanted = Wanted::new(observer, &first);
    let mut shown = wanted.shown_by(observer, with_input(&input))?;
    if shown.is_none() && wanted.forget_crash_site() {
        shown = wanted.shown_by(observer, with_input(&input))?;
    }
    let Some(mut smallest) = shown else { return Ok(None) };
    let most_tries = if found.kind == BreakKind::Loop { MOST_TRIES_OF_A_HANG } else { MOST_TRIES };
    let tries = most_tries.min(LEAST_TRIES + input.lines().count() as u32);
    reduce::shrink(&input, tries, &mut |text| {
        Ok(wanted.shown_by(observer, with_input(text))?.map(|witness| smallest = witness).is_some())
    })?;
    let Witness { case, dumps, found, .. } = smallest;
    Ok(dumps.last_before(&found).map(|last| Reduced { case, dumps, last }))
}

/// The patterns with which a conversion converted the ops of a smallest input, each once.
///
/// Patterns are tried on an op until one succeeds. Functions, terminators and constants are in any input, so their
/// patterns count only if there is no other.
pub fn converters(attempts: &Attempts) -> Vec<&Attempt> {
    let mut last_on_each_op = Vec::<&Attempt>::new();
    for attempt in attempts.all.iter().rev() {
        if last_on_each_op.iter().all(|later| later.text != attempt.text) {
            last_on_each_op.push(attempt);
        }
    }
    let is_scaffolding = |attempt: &Attempt| {
        let def = registry::op(&attempt.op);
        def.is_some_and(|def| def.constant.is_some() || def.traits.intersects(Traits::SYMBOL | Traits::TERMINATOR))
    };
    if !last_on_each_op.iter().all(|attempt| is_scaffolding(attempt)) {
        last_on_each_op.retain(|attempt| !is_scaffolding(attempt));
    }
    let mut distinct = Vec::<&Attempt>::new();
    for attempt in last_on_each_op.into_iter().rev() {
        if distinct.iter().all(|known| known.pattern != attempt.pattern || known.op != attempt.op) {
            distinct.push(attempt);
        }
    }
    distinct
}
