//! Shrinking an input for as long as it stays valid and gives the same break.
//!
//! This file does so for Crease's own passes, and `external` for the user's compiler. Both use the loop in `shrinking`.

mod export;
pub mod external;
mod program;
mod removal;
mod roles;
mod shrinking;
mod ways;

use std::rc::Rc;

use self::export::upstream::{self, first_error, pipeline_that_ends_broken, settings_of_mlir_opt, stand_in};
use self::program::Program;
pub use self::shrinking::{Shrunk, shrink};
use crate::data::opt::{OptOptions, OptOutput};
use crate::data::views::{Progress, Reduction};
use crate::data::{Break, BreakKind, Settings, UsageError};
use crate::define::Guards;
use crate::input::source::Source;
use crate::meaning;
use crate::timeline::{Answer, ProgressListener, Session, Timeline};

/// Does what `crease opt` does. An export is tried on it, in place of mlir-opt.
pub type Optimizer = fn(&str, &Settings, &OptOptions) -> Result<OptOutput, UsageError>;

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
    let mut settings = Settings { part: None, ..session.settings.clone() };
    let unprintable = "Crease cannot print this input so that it can be read again";
    let input = Program::of_input(&session.source, &session.plan).ok_or(unprintable)?;
    let is_generic = input.ir.origin.is_wholly_generic();
    let start = first_text(input).ok_or(unprintable)?;

    // Proofs would only slow down each try, if the tests show the break.
    let tests_only = Settings { no_proofs: true, ..settings.clone() };
    if wanted.kind == BreakKind::Meaning && reproduce(&start, &tests_only, wanted).is_some() {
        settings = tests_only;
    }

    // Under guards, or if its break heals, an input could shrink to one that mlir-opt refuses or shows no break on.
    let plain = settings_of_mlir_opt(session);
    let is_accepted = |text: &str| first_error(&stand_in(opt, text, &Settings::default())).is_none();
    let is_guarded = !matches!(session.plan.guards, Guards::None) || !settings.disabled_rules.is_empty();
    let must_be_accepted = is_guarded && is_accepted(&start);
    let lasting = Break { healed_at: None, ..wanted.clone() };
    let mut must_break_under = None;
    if (is_guarded || wanted.healed_at.is_some())
        && let Some(pipeline) = pipeline_that_ends_broken(&start, &plain, wanted, 0)
    {
        must_break_under = Some(Settings { pipeline, no_proofs: settings.no_proofs, ..plain });
    }

    let mut tries = 0;
    let shrunk = shrink(&start, MOST_TRIES, &mut |text| {
        tries += 1;
        listener(Progress::new("reducing", tries));
        Ok(reproduce(text, &settings, wanted).is_some()
            && (!must_be_accepted || is_accepted(text))
            && must_break_under.as_ref().is_none_or(|plain| reproduce(text, plain, &lasting).is_some()))
    })?;
    let mut source = shrunk.text;
    if is_generic {
        source = Program::read(&source).and_then(|program| program.in_generic_syntax().print()).ok_or(unprintable)?;
    }
    let reduced = reproduce(&source, &settings, wanted)
        .ok_or("the break does not show once the input is printed and read again")?;
    let export = upstream::export(&reduced, opt);
    Ok(Reduction {
        ops_before: session.report.ops,
        ops: reduced.session.report.ops,
        is_finished: shrunk.is_finished,
        lit_test: export.lit_test(),
        report: export.markdown(),
        step: reduced.found.step,
        source: source.clone(),
    })
}

/// The input without comments and other parts. Custom syntax cannot be read back for every valid op.
fn first_text(program: Program) -> Option<String> {
    let custom = program.print().filter(|text| Program::read(text).is_some());
    custom.or_else(|| program.in_generic_syntax().print())
}

fn reproduce<'t>(text: &'t str, settings: &Settings, wanted: &Break) -> Option<Reproduction<'t>> {
    let mut timeline = Timeline::of_run(Source::new(text), settings, Rc::new(drop)).ok()?;
    let is_wanted = |one: &&Break| {
        let lasts_long_enough = one.healed_at.is_none() || wanted.healed_at.is_some();
        one.kind == wanted.kind && one.rule == wanted.rule && one.defect == wanted.defect && lasts_long_enough
    };
    let find = |timeline: &Timeline| timeline.report().breaks.iter().find(is_wanted).cloned();
    let silent: ProgressListener = Rc::new(drop);
    if wanted.kind == BreakKind::Meaning
        && let Some(tested) = meaning::test(&mut timeline, &silent)
        && find(&timeline).is_none()
    {
        tested.prove(&mut timeline, &silent);
    }
    let found = find(&timeline)?;
    Some(Reproduction { session: timeline.into_session(), found })
}

/// Crease's flags for the input on which a break changes the results.
fn argument_flags(found: &Break) -> Vec<String> {
    let Some(difference) = &found.difference else { return Vec::new() };
    let arguments = difference.input.arguments.iter().map(|argument| format!("--arg={}", argument.value));
    [format!("--entry={}", difference.input.function)].into_iter().chain(arguments).collect()
}
