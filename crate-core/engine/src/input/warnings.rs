//! What there is to say of IR besides its errors.

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::source::Source;
use crate::data::{Diagnostic, Severity};
use crate::define::{Exemption, OlderSyntax, Traits};
use crate::eval::latent_faults;
use crate::ir::{Ir, Op};
use crate::problem::{Problem, Span, problem};
use crate::syntax::releases::{Grounds, Origin, Unchecked, WhyUnchecked};
use crate::syntax::{self, Module, Naming};
use crate::verify::Verifier;
use crate::{order, registry};

pub struct Warnings {
    pub diagnostics: Vec<Diagnostic>,
    /// Where the ops stand that are sure to fault.
    pub sure_faults: FxHashSet<Span>,
}

/// What mlir-opt's verifier overlooks, and the ops that are sure to fault when they are run.
pub fn of_valid_ir(ir: &Ir, verifier: &Verifier, source: &Source) -> Warnings {
    let naming = Naming::Stable { source: &source.text, input_values: ir.value_capacity() };
    let names = LazyCell::new(|| syntax::value_names(ir, naming));
    let latent = latent_faults(ir, &|value| names(value).unwrap_or_default());
    let sure_faults = latent.iter().map(|fault| ir.span(fault.op)).collect();
    let mut latent: FxHashMap<_, _> = latent.into_iter().map(|fault| (fault.op, fault.problem)).collect();
    let mut warnings = Vec::new();
    for (found, defect) in verifier.warnings(ir, ir.root) {
        // An op gets one warning: the verifier's, with the analysis's chain of values.
        let mut problem = Box::new(found.problem);
        if let Some(fault) = latent.remove(&found.op).filter(|fault| !fault.notes.is_empty()) {
            problem.notes = fault.notes;
        }
        let about = format!("{}: {} {}", defect.id, defect.explanation, defect.on_trunk());
        warnings.push(problem.note(ir.span(found.op), about));
    }
    warnings.extend(latent.into_values());
    order::sort_by_key(&mut warnings, |warning| warning.span);
    let diagnostics = warnings.iter().map(|warning| source.diagnostic(Severity::Warning, warning)).collect();
    Warnings { diagnostics, sure_faults }
}

/// Where the parser took what mlir-opt would refuse. `ops` are all of the module's.
pub(super) fn of_leniency(module: &Module, ops: &[Op], source: &Source) -> Vec<Diagnostic> {
    let ir = &module.ir;
    let mut diagnostics = Vec::new();
    if let Some(function) = module.wrapper {
        diagnostics.push(source.diagnostic(Severity::Note, &fragment_note(ir, function, source)));
    }
    if let Some((span, older)) = module.older {
        diagnostics.push(source.diagnostic(Severity::Note, &older_syntax_note(older).at(span)));
    }
    if let Some(note) = release_note(&ir.origin) {
        diagnostics.push(source.diagnostic(Severity::Note, &note));
    }
    diagnostics.extend(of_other_releases(&ir.origin, source));
    let mut seen = FxHashSet::default();
    for &op in ops {
        if ir.has(op, Traits::UNCHECKED)
            && seen.insert(ir.name(op))
            && let Some(warning) = misspelling(ir.name(op))
        {
            diagnostics.push(source.diagnostic(Severity::Warning, &warning.at(ir.span(op))));
        }
    }
    diagnostics
}

/// What the text has that MLIR 22 lacks or refuses.
pub fn of_other_releases(origin: &Origin, source: &Source) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for unchecked in &origin.unchecked {
        diagnostics.push(source.diagnostic(Severity::Warning, &unchecked_warning(unchecked)));
    }
    let mut noted = FxHashSet::default();
    for exempted in &origin.exempted {
        let runs = exempted.exemption == Exemption::Runs;
        let outcome = if runs { "no rule rewrites it" } else { "it is unchecked" };
        let message = format!("{}, so {outcome}: {}", exempted.reason(), exempted.problem.message);
        let problem = Problem { code: "other-rules", message, ..exempted.problem.clone() };
        // Where the release is only presumed, this may well be a mistake in a text of MLIR 22.
        if !runs || matches!(exempted.grounds, Grounds::Presumed(_)) {
            diagnostics.push(source.diagnostic(Severity::Warning, &problem));
        } else if noted.insert((exempted.op_name, exempted.problem.code)) {
            diagnostics.push(source.diagnostic(Severity::Note, &problem));
        }
    }
    diagnostics
}

/// An op of an unknown dialect is carried along, which would hide a slip in the name of a known one.
fn misspelling(op_name: &str) -> Option<Box<Problem>> {
    let (dialect, mnemonic) = op_name.split_once('.')?;
    let is_near = |known: &&str| {
        known.split_once('.').is_some_and(|(known_dialect, known_mnemonic)| {
            known_mnemonic == mnemonic && strsim::osa_distance(known_dialect, dialect) == 1
        })
    };
    let meant = registry::all_ops().map(|def| def.name).find(is_near)?;
    Some(problem!("unknown-dialect", "Crease does not know the {dialect} dialect; did you mean '{meant}'?"))
}

fn release_note(origin: &Origin) -> Option<Box<Problem>> {
    let first = origin.signs.first()?;
    let note = problem!("release", "this seems to be from {}", origin.releases().name()).at(first.span);
    Some(match origin.stray_sign() {
        Some(stray) => note.note(stray.span, format!("but this is the syntax of {}", stray.releases.name())),
        None => note,
    })
}

fn unchecked_warning(unchecked: &Unchecked) -> Box<Problem> {
    let outcome = if unchecked.why == WhyUnchecked::Retired { "no rule rewrites it" } else { "it is unchecked" };
    problem!("not-in-22", "{}, so {outcome}", unchecked.reason()).at(unchecked.span)
}

fn older_syntax_note(OlderSyntax { releases, upgrade, .. }: &OlderSyntax) -> Box<Problem> {
    let advice = format!("the pass {} upgrades it", upgrade.name);
    problem!("older-syntax", "this is the syntax of {releases}, which mlir-opt 22 refuses; {advice}")
}

fn fragment_note(ir: &Ir, function: Op, source: &Source) -> Box<Problem> {
    let names: Vec<_> =
        ir.args(ir.body(function)).iter().map(|&arg| &source.text[ir.value_span(arg).range()]).collect();
    let arguments = if names.is_empty() { String::new() } else { format!(" that takes {}", names.join(", ")) };
    problem!("fragment", "this is a fragment, so it was wrapped in a function{arguments}").at(ir.span(function))
}
