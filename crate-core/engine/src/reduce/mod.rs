//! Shrinking an input for as long as it stays valid and the same rule gives the same kind of break.

mod bug_report;
mod program;
mod removal;
mod roles;
mod shrinking;
mod ways;

use std::rc::Rc;

use self::program::Program;
pub use self::shrinking::{Shrunk, shrink};
use crate::data::opt::{OptOptions, OptOutput};
use crate::data::views::{Progress, Reduction};
use crate::data::{Break, BreakKind, Settings, UsageError};
use crate::input::source::Source;
use crate::meaning;
use crate::timeline::run::command::Command;
use crate::timeline::{Answer, ProgressListener, Session, Timeline};

/// Does what `crease opt` does. A lit test for a wrong result checks for its output with the defect guarded.
pub type Optimizer = fn(&str, &Settings, &OptOptions) -> Result<OptOutput, UsageError>;

/// Of Crease's own passes, which take far less time than a compiler's process.
const MOST_TRIES: u32 = 20_000;

/// A run that has the wanted break.
struct Reproduction<'a> {
    session: Session<'a>,
    found: Break,
}

/// `step` picks the break; by default it is the first that does not heal.
pub fn reduce(session: &Session, step: Option<u32>, opt: Optimizer, listener: ProgressListener) -> Answer<Reduction> {
    let breaks = &session.report.breaks;
    let picked = breaks.iter().find(|one| step.map_or(one.healed_at.is_none(), |step| one.step == step));
    let wanted = picked.or(breaks.first()).ok_or("no step breaks this input, so there is nothing to reduce it to")?;
    let settings = Settings { part: None, ..session.settings.clone() };
    let start = Program::of_input(&session.source, &session.plan).and_then(|program| program.print());
    let mut tries = 0;
    let shrunk = shrink(&start.unwrap_or_default(), MOST_TRIES, &mut |text| {
        tries += 1;
        listener(Progress::new("reducing", tries));
        Ok(reproduce(text, &settings, wanted).is_some())
    })?;
    let Reproduction { session: reduced, found } = reproduce(&shrunk.text, &settings, wanted)
        .ok_or("the break does not show once the input is printed and read again")?;
    let command = Command::to_reproduce(&reduced);
    Ok(Reduction {
        ops_before: session.report.ops,
        ops: reduced.report.ops,
        is_finished: shrunk.is_finished,
        lit_test: bug_report::lit_test(&reduced, &command, &found, opt),
        report: bug_report::markdown(&reduced, &command, &found),
        step: found.step,
        source: shrunk.text.clone(),
    })
}

fn reproduce<'t>(text: &'t str, settings: &Settings, wanted: &Break) -> Option<Reproduction<'t>> {
    let mut timeline = Timeline::of_run(Source::new(text), settings, Rc::new(drop)).ok()?;
    if wanted.kind == BreakKind::Meaning {
        let silent: ProgressListener = Rc::new(drop);
        meaning::check(&mut timeline, &silent);
    }
    let is_wanted = |one: &&Break| {
        let lasts_long_enough = one.healed_at.is_none() || wanted.healed_at.is_some();
        one.kind == wanted.kind && one.rule == wanted.rule && one.defect == wanted.defect && lasts_long_enough
    };
    let found = timeline.report().breaks.iter().find(is_wanted)?.clone();
    Some(Reproduction { session: timeline.into_session(), found })
}
