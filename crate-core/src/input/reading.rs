//! Reading and verifying an input leniently, as `check`, `explain` and the playground do.

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::plan::Plan;
use super::source::Source;
use crate::data::{CheckReport, Diagnostic, Settings, Severity, UsageError};
use crate::define::{OlderSyntax, Traits};
use crate::eval::latent_faults;
use crate::ir::{Ir, Op};
use crate::problem::{Problem, Span, problem};
use crate::syntax::{self, Module, Naming, ParseOptions};
use crate::timeline::verdict;
use crate::verify::Verifier;
use crate::{order, registry};

pub struct Input {
    /// `None` if the text does not parse.
    pub module: Option<Module>,
    pub verifier: Verifier,
    pub report: CheckReport,
    /// Where the ops stand that are sure to fault.
    pub doomed: FxHashSet<Span>,
}

/// Verifies the input. Ops of unknown dialects are carried along unchecked, and counted in the report.
pub fn check(source: &str, settings: &Settings) -> Result<CheckReport, UsageError> {
    let source = Source::pasted(source);
    let (mut ops, mut unchecked_ops, mut diagnostics) = (0, 0, Vec::new());
    for settings in source.each_part(settings) {
        let part = Input::read(&source, &Plan::new(&settings, &source)?).report;
        ops += part.ops;
        unchecked_ops += part.unchecked_ops;
        diagnostics.extend(part.diagnostics);
    }
    Ok(report_on(ops, unchecked_ops, diagnostics))
}

fn report_on(ops: u32, unchecked_ops: u32, diagnostics: Vec<Diagnostic>) -> CheckReport {
    CheckReport { version: 1, verdict: verdict::decide(&[], &diagnostics, &[]), ops, unchecked_ops, diagnostics }
}

impl Input {
    pub fn parse(source: &Source, plan: &Plan) -> Result<Module, Diagnostic> {
        if let Some(refusal) = source.size_problem() {
            return Err(refusal);
        }
        let parsed = syntax::parse(
            source.code(),
            plan.part,
            ParseOptions { allows_unregistered: true, is_lenient: true, ..Default::default() },
        );
        let module = parsed.map_err(|problem| source.input_error(&problem))?;
        match source.why_empty() {
            Some(error) if module.ir.children(module.ir.root).next().is_none() => Err(error),
            _ => Ok(module),
        }
    }

    pub fn read(source: &Source, plan: &Plan) -> Input {
        let mut verifier = Verifier::new(plan.guards.clone(), true);
        let mut doomed = FxHashSet::default();
        let (module, mut diagnostics) = match Input::parse(source, plan) {
            Ok(module) => {
                let diagnostics = verify(&module, &mut verifier, source, &mut doomed);
                (Some(module), diagnostics)
            }
            Err(error) => (None, vec![error]),
        };
        let (mut ops, mut unchecked_ops) = (0, 0);
        if let Some(Module { ir, wrapper, older, .. }) = &module {
            diagnostics.extend(wrapper.map(|function| fragment_note(ir, function, source)));
            diagnostics.extend(older.map(|(span, older)| older_note(span, older, source)));
            let all = ir.pre_order(ir.root);
            diagnostics.extend(misspellings(ir, &all).map(|warning| source.diagnostic(Severity::Warning, &warning)));
            (ops, unchecked_ops) = (all.len() as u32, all.into_iter().filter(|&op| ir.is_unchecked(op)).count() as u32);
        }
        Input { module, verifier, doomed, report: report_on(ops, unchecked_ops, diagnostics) }
    }
}

/// An op of an unknown dialect is carried along, which would hide a slip in the name of a known one.
fn misspellings<'a>(ir: &'a Ir, ops: &'a [Op]) -> impl Iterator<Item = Box<Problem>> + 'a {
    let mut seen = FxHashSet::default();
    let unknown = ops.iter().filter(move |&&op| ir.has(op, Traits::UNCHECKED) && seen.insert(ir.name(op)));
    unknown.filter_map(|&op| {
        let (dialect, name) = ir.name(op).split_once('.')?;
        let is_near = |known: &&str| {
            known.split_once('.').is_some_and(|known| known.1 == name && strsim::osa_distance(known.0, dialect) == 1)
        };
        let meant = registry::all_ops().map(|def| def.name).find(is_near)?;
        let warning =
            problem!("unknown-dialect", "Crease does not know the {dialect} dialect; did you mean '{meant}'?");
        Some(warning.at(ir.span(op)))
    })
}

fn older_note(span: Span, OlderSyntax { releases, upgrade, .. }: &OlderSyntax, source: &Source) -> Diagnostic {
    let advice = format!("the pass {} upgrades it", upgrade.name);
    let note = problem!("older-syntax", "this is the syntax of {releases}, which mlir-opt 22 refuses; {advice}");
    source.diagnostic(Severity::Note, &note.at(span))
}

fn fragment_note(ir: &Ir, function: Op, source: &Source) -> Diagnostic {
    let names: Vec<_> =
        ir.args(ir.body(function)).iter().map(|&arg| &source.text[ir.value_span(arg).range()]).collect();
    let arguments = if names.is_empty() { String::new() } else { format!(" that takes {}", names.join(", ")) };
    let note = problem!("fragment", "this is a fragment, so it was wrapped in a function{arguments}");
    source.diagnostic(Severity::Note, &note.at(ir.span(function)))
}

fn verify(
    Module { ir, .. }: &Module,
    verifier: &mut Verifier,
    source: &Source,
    doomed: &mut FxHashSet<Span>,
) -> Vec<Diagnostic> {
    let errors = verifier.problems(ir, ir.root);
    if !errors.is_empty() {
        return errors.iter().map(|found| source.input_error(&found.problem)).collect();
    }
    warnings(ir, verifier, source, doomed)
}

/// For IR that has no errors. `doomed` gets the ops that are sure to fault.
pub fn warnings(ir: &Ir, verifier: &Verifier, source: &Source, doomed: &mut FxHashSet<Span>) -> Vec<Diagnostic> {
    let naming = Naming::Stable { source: &source.text, input_values: ir.value_capacity() };
    let names = LazyCell::new(|| syntax::value_names(ir, naming));
    let latent = latent_faults(ir, &|value| names(value).unwrap_or_default());
    doomed.extend(latent.iter().map(|fault| ir.span(fault.op)));
    let mut latent: FxHashMap<_, _> = latent.into_iter().map(|fault| (fault.op, fault.problem)).collect();
    let mut warnings = Vec::new();
    for (found, defect) in verifier.warnings(ir, ir.root) {
        // An op gets one warning: the verifier's, with the analysis's chain of values.
        let mut problem = Box::new(found.problem);
        if let Some(fault) = latent.remove(&found.op).filter(|fault| !fault.notes.is_empty()) {
            problem.notes = fault.notes;
        }
        warnings.push(problem.note(ir.span(found.op), format!("{}: {}", defect.id, defect.explanation)));
    }
    warnings.extend(latent.into_values());
    order::sort_by_key(&mut warnings, |warning| warning.span);
    warnings.iter().map(|warning| source.diagnostic(Severity::Warning, warning)).collect()
}
