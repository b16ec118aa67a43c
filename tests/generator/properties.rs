//! What must hold of every valid program.

use crease_core::api::{self, Behavior, Break, OptOptions, OptOutput, Settings, Severity, Verdict};

use crate::programs::Program;
use crate::round_trip;

/// The defect that stands for all which have no entry of their own.
const CATCH_ALL: &str = "invalid-result";

pub struct Finding {
    /// The same for findings that are likely to have one cause.
    pub kind: String,
    pub detail: String,
    /// Otherwise it is only worth a look, as a gap in the catalogue of defects is.
    pub is_failure: bool,
}

#[derive(Default)]
pub struct Outcome {
    pub steps: u32,
    /// Each is counted.
    pub headings: Vec<String>,
    pub findings: Vec<Finding>,
}

pub fn failure(kind: impl Into<String>, detail: impl Into<String>) -> Finding {
    Finding { kind: kind.into(), detail: detail.into(), is_failure: true }
}

pub fn settings(pipeline: &str, behavior: Behavior) -> Settings {
    let mut settings = Settings::default();
    settings.pipeline = pipeline.into();
    settings.behavior = behavior;
    // Some generated programs never end, and each of them would burn half of the default budget.
    settings.fuel = Some(4_000_000);
    settings
}

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Custom,
    Generic,
}

pub fn opt(text: &str, settings: &Settings, syntax: Syntax) -> OptOutput {
    let mut options = OptOptions::default();
    options.allow_unregistered_dialect = true;
    options.print_op_generic = syntax == Syntax::Generic;
    api::opt(text, settings, &options).unwrap()
}

pub fn first_error(ran: &OptOutput) -> Option<&api::Diagnostic> {
    ran.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error)
}

pub fn is_valid(text: &str, behavior: Behavior) -> bool {
    first_error(&opt(text, &settings("", behavior), Syntax::Custom)).is_none()
}

/// `None` if the program is valid under neither behaviour.
pub fn examine(Program { text, pipeline }: &Program) -> Option<Outcome> {
    let mut plain = settings(pipeline, Behavior::Mlir22);
    let fixed = settings(pipeline, Behavior::Fixed);
    let behavior = [Behavior::Mlir22, Behavior::Fixed].into_iter().find(|&behavior| is_valid(text, behavior))?;
    // A rule that changes the meaning and has no guard shows under `fixed` too.
    plain.no_meaning = true;
    let unguarded = api::explain(text, &plain).unwrap();
    let guarded = api::explain(text, &fixed).unwrap();
    // Custom syntax cannot spell all that gets through a gap in mlir-opt's verifier.
    let has_gap = guarded.verdict == Verdict::InvalidInput && guarded.steps == 0;
    let mut findings = Vec::new();
    if !has_gap {
        findings.extend(round_trip::check(text, behavior).err());
    }
    findings.extend(guarded.breaks.first().map(|one| failure(format!("under fixed, {}", named(one)), &one.message)));
    let is_uncatalogued = |one: &&Break| one.defect.as_deref().is_none_or(|id| id == CATCH_ALL);
    findings.extend(
        unguarded.breaks.first().filter(is_uncatalogued).map(|one| Finding {
            is_failure: false,
            ..failure(format!("under mlir-22, {}", named(one)), &one.message)
        }),
    );
    if matches!(guarded.verdict, Verdict::Ok | Verdict::Inconclusive) {
        let result = opt(text, &fixed, Syntax::Custom);
        findings.extend(first_error(&result).map(|error| failure("under fixed, opt fails", &error.message)));
        findings.extend(round_trip::check(&result.output, Behavior::Fixed).err());
    }
    Some(Outcome { steps: guarded.steps, findings, headings: Vec::new() })
}

fn named(one: &Break) -> String {
    format!("{} brings a break: {} of {}", one.rule, one.code, one.op)
}
