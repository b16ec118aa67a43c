//! The functions of the public API.

use std::borrow::Cow;
use std::rc::Rc;

use crease_engine::compiler::Compiler;
use crease_engine::data::opt::{OptOptions, OptOutput};
use crease_engine::data::views::Progress;
use crease_engine::data::{CheckReport, Report, RulesReport, Settings, UsageError};
use crease_engine::ide::own_input;
use crease_engine::input::reading;
use crease_engine::input::recognise::{Text, recognise};
use crease_engine::input::source::{self, Source};
use crease_engine::timeline::{Answer, ProgressListener, Timeline};
use crease_engine::{meaning, registry, rule_proofs};

use crate::dialects;

/// Verifies the input. Ops of unknown dialects are carried along unchecked, and counted in the report.
pub fn check(source: &str, settings: &Settings) -> Result<CheckReport, UsageError> {
    dialects::register();
    Ok(reading::verify_each_part(&Source::pasted(source), settings)?.into_report())
}

/// Runs the passes step by step, and reports each step that breaks the IR. In a dump log, each dump is a step.
///
/// The steps of an input with `// -----` splits count on from one part to the next.
pub fn explain(source: &str, settings: &Settings) -> Result<Report, UsageError> {
    explain_with_progress(source, settings, drop)
}

/// As [`explain`], for the command line.
#[doc(hidden)]
pub fn explain_with_progress(
    source: &str,
    settings: &Settings,
    on_progress: impl Fn(Progress) + 'static,
) -> Result<Report, UsageError> {
    dialects::register();
    let listener: ProgressListener = Rc::new(on_progress);
    let complete = |mut timeline| -> Result<_, UsageError> {
        if !settings.no_meaning {
            own_input::require_fit(&mut timeline)?;
            meaning::check(&mut timeline, &listener);
            rule_proofs::prove_unapplied(&mut timeline);
        }
        Ok(timeline.into_session())
    };
    let mut source = match recognise(source.into(), settings) {
        Text::Log(source, log) => {
            return Ok(complete(Timeline::of_log(source, log, settings, listener.clone())?)?.report);
        }
        Text::Ir(source) => source,
    };
    let mut report = Report::blank();
    for settings in source.each_part(settings) {
        let part = complete(Timeline::of_run(source, &settings, listener.clone())?)?;
        report.append(part.report);
        source = part.source;
    }
    Ok(report)
}

/// Proves or refutes each rule of a text in PDLL, or of `pdl.pattern` ops, on all the IR that it matches.
pub fn prove(rules: &str) -> RulesReport {
    prove_with_progress(rules, drop)
}

/// As [`prove`], for the command line.
#[doc(hidden)]
pub fn prove_with_progress(rules: &str, on_progress: impl Fn(Progress) + 'static) -> RulesReport {
    dialects::register();
    rule_proofs::prove_all(rules, &(Rc::new(on_progress) as ProgressListener))
}

/// Does one of the command line's verbs that run the user's compiler. An error means that it could not be run as asked.
#[doc(hidden)]
pub fn drive<T>(
    verb: fn(&mut dyn Compiler, &Settings, ProgressListener) -> Answer<T>,
    compiler: &mut dyn Compiler,
    settings: &Settings,
    on_progress: impl Fn(Progress) + 'static,
) -> Answer<T> {
    dialects::register();
    verb(compiler, settings, Rc::new(on_progress))
}

/// Runs passes and prints the result, as mlir-opt does.
pub fn opt(source: &str, settings: &Settings, options: &OptOptions) -> Result<OptOutput, UsageError> {
    dialects::register();
    crease_engine::opt::run(&Source::new(source), settings, options)
}

/// A file's text: UTF-8, or UTF-16 if it starts with a byte-order mark.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    source::decode(bytes)
}

/// The names of the passes that Crease has, each with a summary.
pub fn passes() -> Vec<(&'static str, &'static str)> {
    dialects::register();
    registry::passes().map(|pass| (pass.name, pass.summary)).collect()
}
