//! What must hold of every valid program.

use std::iter::zip;

use crease_core::api::{self, Behavior, Break, OptOptions, OptOutput, Settings, Severity, Verdict};

use crate::programs::Program;

/// The defect that stands for all which have no entry of their own.
const CATCH_ALL: &str = "invalid-result";

pub struct Finding {
    /// The same for findings that are likely to have one cause.
    pub kind: String,
    pub detail: String,
    /// Otherwise it is only a gap in the catalogue of defects.
    pub is_failure: bool,
}

pub struct Outcome {
    pub steps: u32,
    pub findings: Vec<Finding>,
}

pub fn failure(kind: impl Into<String>, detail: impl Into<String>) -> Finding {
    Finding { kind: kind.into(), detail: detail.into(), is_failure: true }
}

pub fn settings(pipeline: &str, behavior: Behavior) -> Settings {
    let mut settings = Settings::default();
    (settings.pipeline, settings.behavior) = (pipeline.into(), behavior);
    settings
}

pub fn opt(text: &str, settings: &Settings, is_generic: bool) -> OptOutput {
    let mut options = OptOptions::default();
    (options.allow_unregistered_dialect, options.print_op_generic) = (true, is_generic);
    api::opt(text, settings, &options).unwrap()
}

pub fn first_error(ran: &OptOutput) -> Option<&api::Diagnostic> {
    ran.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error)
}

pub fn is_valid(text: &str, behavior: Behavior) -> bool {
    first_error(&opt(text, &settings("", behavior), false)).is_none()
}

/// `None` if the program is valid under neither behaviour.
pub fn examine(Program { text, pipeline }: &Program) -> Option<Outcome> {
    let (mut plain, fixed) = (settings(pipeline, Behavior::Mlir22), settings(pipeline, Behavior::Fixed));
    let behavior = [Behavior::Mlir22, Behavior::Fixed].into_iter().find(|&behavior| is_valid(text, behavior))?;
    // A rule that changes the meaning and has no guard shows under `fixed` too.
    plain.no_meaning = true;
    let (unguarded, guarded) = (api::explain(text, &plain).unwrap(), api::explain(text, &fixed).unwrap());
    // Custom syntax cannot spell all that gets through a gap in mlir-opt's verifier.
    let has_gap = guarded.verdict == Verdict::InvalidInput && guarded.steps == 0;
    let mut findings = Vec::from_iter(if has_gap { None } else { round_trip(text, behavior) });
    findings.extend(guarded.breaks.first().map(|one| failure(format!("under fixed, {}", named(one)), &one.message)));
    let is_uncatalogued = |one: &&Break| one.defect.as_deref().is_none_or(|id| id == CATCH_ALL);
    findings.extend(
        unguarded.breaks.first().filter(is_uncatalogued).map(|one| Finding {
            is_failure: false,
            ..failure(format!("under mlir-22, {}", named(one)), &one.message)
        }),
    );
    if matches!(guarded.verdict, Verdict::Ok | Verdict::Inconclusive) {
        let result = opt(text, &fixed, false);
        findings.extend(first_error(&result).map(|error| failure("under fixed, opt fails", &error.message)));
        findings.extend(round_trip(&result.output, Behavior::Fixed));
    }
    Some(Outcome { steps: guarded.steps, findings })
}

fn named(one: &Break) -> String {
    format!("{} brings a break: {} of {}", one.rule, one.code, one.op)
}

/// Printing and parsing again must give valid IR that prints the same, in either syntax.
fn round_trip(text: &str, behavior: Behavior) -> Option<Finding> {
    [("custom", false), ("generic", true)].into_iter().find_map(|(syntax, is_generic)| {
        let print = |text: &str| opt(text, &settings("", behavior), is_generic);
        let once = print(text);
        let again = print(&once.output);
        let refused = if first_error(&once).is_some() { text } else { &once.output };
        let (what, detail) = match first_error(&once).or(first_error(&again)) {
            Some(error) if is_unreadable_in_mlir(refused, error) => return None,
            Some(error) => (error.code.as_str(), format!("{}\n{text}", error.message)),
            None if is_as_stable_as_in_mlir(&once.output, &again.output) => return None,
            None => ("it changes", once.output + &again.output),
        };
        Some(failure(format!("{syntax} syntax does not read back: {what}"), detail))
    })
}

/// Whether the error is at one of the two numbers that mlir-opt prints alike, and cannot read either.
fn is_unreadable_in_mlir(printed: &str, error: &api::Diagnostic) -> bool {
    let line = printed.lines().nth(error.place.line as usize - 1).unwrap_or_default().trim();
    let is_negative_case =
        line.split_once(": ^").is_some_and(|(case, _)| case.parse().is_ok_and(|it: u64| it >> 63 == 1));
    let is_least_bound = line.strip_suffix(" = affine_map<() -> (-9223372036854775808)>").is_some_and(|alias| {
        let uses = |before: &str| [",", "}"].map(|end| printed.matches(&format!("{before}{alias}{end}")).count());
        uses("BoundMap = ") == uses("")
    });
    is_negative_case || is_least_bound
}

/// Each parse may simplify an affine expression further, and a decimal f80 or f128 is read by way of an f64.
fn is_as_stable_as_in_mlir(once: &str, again: &str) -> bool {
    let [once, again] = [once, again].map(|text| Vec::from_iter(text.lines().filter_map(without_affine_expressions)));
    once.len() == again.len() && zip(once, again).all(|(old, new)| old == new || differs_by_rounding(&old, &new))
}

fn without_affine_expressions(line: &str) -> Option<String> {
    let subscripts = line.contains(" affine.").then(|| line.find('[').zip(line.rsplit_once(" : ")?.0.rfind(']')));
    match subscripts.flatten() {
        _ if line.starts_with("#map") || line.starts_with("#set") => None,
        Some((start, end)) => Some([&line[..start], &line[end..]].concat()),
        None => Some(line.into()),
    }
}

fn differs_by_rounding(old: &str, new: &str) -> bool {
    let is_wide = old.contains("f80") || old.contains("f128");
    let became_splat = old.contains("dense<[") && !new.contains("dense<[");
    let [mut old, new] = [old, new].map(|line| {
        Vec::from_iter(line.split([' ', ',', '<', '>', '[', ']', '(', ')']).filter(|word| !word.is_empty()))
    });
    // Elements that round to one value are printed as a splat.
    if became_splat {
        old.dedup_by(|one, other| one.parse().is_ok_and(|one: f64| other.parse() == Ok(one)));
    }
    let is_rounded = |(old, new): (&str, &str)| {
        let is_same_double = |old: f64| new.parse().map_or(new.starts_with("0x"), |new: f64| new == old);
        old == new || old.contains('.') && old.parse().is_ok_and(is_same_double)
    };
    is_wide && old.len() == new.len() && zip(old, new).all(is_rounded)
}
