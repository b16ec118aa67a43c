//! Reading and verifying an input leniently, as `check`, `explain` and the playground do.

use rustc_hash::FxHashSet;

use super::plan::Plan;
use super::source::Source;
use super::warnings;
use crate::data::{Diagnostic, Release, Settings, Severity, UsageError};
use crate::define::Releases;
use crate::problem::{Problem, Span};
use crate::syntax::{self, Module, ParseOptions};
use crate::verify::{UnknownOps, Verifier};

/// Whose rules may count for a text that shows no sign of its release. Most projects follow trunk, while an op that
/// only an older release accepts is more likely a mistake.
pub const PRESUMED: Releases = Releases::NEWER;

pub struct Input {
    /// `None` if the text does not parse.
    pub module: Option<Module>,
    pub verifier: Verifier,
    pub summary: Summary,
    /// Where the ops stand that are sure to fault.
    pub sure_faults: FxHashSet<Span>,
}

#[derive(Default)]
pub struct Summary {
    pub ops: u32,
    /// How many of them Crease does not know, and so did not verify.
    pub unchecked_ops: u32,
    pub diagnostics: Vec<Diagnostic>,
    pub release: Option<Release>,
}

impl Summary {
    pub fn is_valid(&self) -> bool {
        self.diagnostics.iter().all(|one| one.severity != Severity::Error)
    }
}

/// Each part between `// -----` splits is read on its own.
pub fn verify_each_part(source: &Source, settings: &Settings) -> Result<Summary, UsageError> {
    let mut total = Summary::default();
    for settings in source.each_part(settings) {
        let part = Input::read(source, &Plan::new(&settings, source)?).summary;
        total.ops += part.ops;
        total.unchecked_ops += part.unchecked_ops;
        total.diagnostics.extend(part.diagnostics);
        total.release = Release::of_both(total.release, part.release);
    }
    Ok(total)
}

impl Input {
    fn parse(source: &Source, plan: &Plan) -> Result<Module, Diagnostic> {
        if let Some(refusal) = source.size_problem() {
            return Err(refusal);
        }
        let options = ParseOptions { allows_unregistered: true, is_lenient: true, ..Default::default() };
        let module =
            syntax::parse(source.code(), plan.part, options).map_err(|problem| source.input_error(&problem))?;
        match source.why_empty() {
            Some(error) if module.ir.children(module.ir.root).next().is_none() => Err(error),
            _ => Ok(module),
        }
    }

    /// The module with its exemptions, whether or not it is valid.
    pub fn module(source: &Source, plan: &Plan) -> Option<Module> {
        let mut module = Input::parse(source, plan).ok()?;
        Verifier::new(plan.guards.clone(), UnknownOps::Trusted).problems_in_its_release(&mut module.ir, PRESUMED);
        Some(module)
    }

    pub fn read(source: &Source, plan: &Plan) -> Input {
        let mut input = Input {
            module: None,
            verifier: Verifier::new(plan.guards.clone(), UnknownOps::Trusted),
            summary: Summary::default(),
            sure_faults: FxHashSet::default(),
        };
        match Input::parse(source, plan) {
            Ok(mut module) => {
                input.verify(&mut module, source);
                input.module = Some(module);
            }
            Err(error) => input.summary.diagnostics.push(error),
        }
        input
    }

    fn verify(&mut self, module: &mut Module, source: &Source) {
        let errors = self.verifier.problems_in_its_release(&mut module.ir, PRESUMED);
        let ir = &module.ir;
        // In a text that was read as another release's, an old spelling is not what is wrong.
        let reported = |problem: &Problem| match ir.origin.is_reference() {
            true => source.input_error(problem),
            false => source.diagnostic(Severity::Error, problem),
        };
        if errors.is_empty() {
            let found = warnings::of_valid_ir(ir, &self.verifier, source);
            self.summary.diagnostics = found.diagnostics;
            self.sure_faults = found.sure_faults;
        } else {
            self.summary.diagnostics = errors.iter().map(|found| reported(&found.problem)).collect();
        }
        let ops = ir.pre_order(ir.root);
        self.summary.diagnostics.extend(warnings::of_leniency(module, &ops, source));
        self.summary.release = ir.origin.reported();
        self.summary.ops = ops.iter().filter(|op| !ir.origin.implied.contains(op)).count() as u32;
        self.summary.unchecked_ops = ops.into_iter().filter(|&op| ir.is_unknown(op)).count() as u32;
    }
}
