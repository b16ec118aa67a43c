//! Standing in for mlir-opt.

mod expectations;

use rustc_hash::FxHashSet;

use crate::data::opt::{OptOptions, OptOutput};
use crate::data::{Settings, UsageError};
use crate::define::{Guards, Traits};
use crate::input::plan::Plan;
use crate::input::source::Source;
use crate::ir::{Attr, AttrKind, Ir, Location, Op};
use crate::passes::pipeline::Moment;
use crate::problem::{Fallible, Problem, Span};
use crate::registry;
use crate::rewrite::{Journal, Rewriter, Trace};
use crate::syntax::{self, Module, ParseOptions, PrintOptions, Resources};
use crate::timeline::run::{Recorder, warnings, within_print_limit};
use crate::verify::{Finding, IncrementalVerifier, UnknownOps, Verifier};

pub fn run(source: &Source, settings: &Settings, options: &OptOptions) -> Result<OptOutput, UsageError> {
    let plan = Plan::new(settings, source)?;
    let mut driver = OptDriver { source, plan: &plan, options, out: OptOutput::default(), met_unreadable: false };
    if let Some(refusal) = source.size_problem() {
        driver.out.diagnostics.push(refusal);
        return Ok(driver.out);
    }
    let parts = if options.split_input_file { source.parts() } else { vec![plan.part] };
    for (index, part) in parts.into_iter().enumerate() {
        if index > 0 {
            driver.out.output += "// -----\n";
        }
        let mut errors: Vec<_> = driver.run_part(part).iter().map(|problem| source.input_error(problem)).collect();
        if options.verify_diagnostics {
            errors = expectations::mismatches(source, part, errors);
        }
        driver.out.diagnostics.extend(errors);
    }
    Ok(driver.out)
}

struct OptDriver<'a> {
    source: &'a Source<'a>,
    plan: &'a Plan,
    options: &'a OptOptions,
    out: OptOutput,
    /// A pass has made IR that mlir-opt's verifier accepts, and its parser would not.
    met_unreadable: bool,
}

/// mlir-opt prints IR that does not verify in generic syntax.
#[derive(Clone, Copy, PartialEq)]
enum Validity {
    Valid,
    Invalid,
}

/// mlir-opt gives up on a function at its first error.
fn first_of_each_function(ir: &Ir, findings: Vec<Finding>) -> Vec<Problem> {
    let mut seen = FxHashSet::default();
    let is_first = |found: &Finding| seen.insert(ir.ancestors(found.op).find(|&op| ir.has(op, Traits::ISOLATED)));
    findings.into_iter().filter(is_first).map(|found| found.problem).collect()
}

impl OptDriver<'_> {
    /// Gives the errors.
    fn run_part(&mut self, part: Span) -> Vec<Problem> {
        let parse_options = ParseOptions {
            allows_unregistered: self.options.allow_unregistered_dialect,
            reads_older: registry::older_syntaxes().any(|older| self.plan.pipeline.has(older.upgrade)),
            ..Default::default()
        };
        let Module { mut ir, resources, .. } = match syntax::parse(&self.source.text, part, parse_options) {
            Ok(module) => module,
            Err(problem) => return vec![*problem],
        };
        let mut verifier = Verifier::new(self.plan.guards.clone(), UnknownOps::AsInMlir);
        let errors = first_of_each_function(&ir, verifier.problems(&ir, ir.root));
        if !errors.is_empty() {
            return errors;
        }

        if self.options.print_debuginfo {
            ir.locate_all(&|span| self.location_of(span, part));
        }

        // Only a guard needs each step to be verified.
        let incremental =
            if matches!(self.plan.guards, Guards::None) { None } else { Some(IncrementalVerifier::default()) };
        let recorder = Recorder::new(Journal::Dropped, None);
        let mut rw = self.plan.rewriter(ir, Trace::new(Journal::Dropped, recorder.clone(), verifier, incremental));
        let errors = self.run_passes(&mut rw, &recorder, &resources);
        if !self.options.verify_diagnostics {
            self.out.diagnostics.extend(warnings::of_defects(&rw, &recorder.steps(), self.source, &|_| true));
            self.out.diagnostics.extend(warnings::of_divergences(&rw, self.source));
        }
        if !errors.is_empty() {
            return errors;
        }

        let late = self.late_findings(&mut rw);
        let validity = if late.iter().all(is_unreadable) { Validity::Valid } else { Validity::Invalid };
        match self.print(&rw, rw.root, &resources, validity) {
            // The text may be very long, so it is not copied unless it has to be.
            Ok(text) if self.out.output.is_empty() => self.out.output = text,
            Ok(text) => self.out.output += &text,
            Err(problem) => return vec![*problem],
        }
        if !self.options.print_local_scope {
            self.out.output += "\n";
        }
        first_of_each_function(&rw, late)
    }

    fn location_of(&self, span: Span, part: Span) -> Attr {
        // The module that is added around a part is located at the marker above it, and around the first part nowhere.
        let offset = if span.range().is_empty() { self.source.marker_end(part) } else { Some(span.start) };
        let start = offset.map_or((0, 0), |offset| self.source.line_and_byte_column(offset));
        let file = Attr::string(&self.options.file_name);
        Attr::new(AttrKind::Location(Location::File { file, start, end: start }))
    }

    /// What mlir-opt prints without complaint, and could not read back.
    fn late_findings(&self, rw: &mut Rewriter) -> Vec<Finding> {
        let may_have_any = rw.trace.count > 0 && (!self.options.verify_each || self.met_unreadable);
        if may_have_any { rw.problems(rw.root) } else { Vec::new() }
    }

    /// Gives the errors.
    fn run_passes(&mut self, rw: &mut Rewriter, recorder: &Recorder, resources: &Resources) -> Vec<Problem> {
        let mut errors = Vec::new();
        let mut verified_at = 0;
        let outcome = self.plan.pipeline.run(rw, rw.root, &mut |rw, pass, op, moment| {
            if moment == Moment::After && self.options.verify_each && !rw.is_halted() && rw.trace.count != verified_at {
                verified_at = rw.trace.count;
                let mut findings = rw.problems(op);
                if findings.iter().any(is_unreadable) {
                    // mlir-opt does not notice that, but may find another fault in the same op.
                    self.met_unreadable = true;
                    let verifier = Verifier::new(self.plan.guards.clone(), UnknownOps::AsInMlir);
                    findings = verifier.allowing_ill_formed().problems(rw, op);
                }
                errors = first_of_each_function(rw, findings);
            }
            let (is_wanted, when) = match moment {
                Moment::Before => (self.options.print_ir_before_all, "Before"),
                Moment::After => (self.options.print_ir_after_all && !rw.is_halted(), "After"),
            };
            if is_wanted {
                let failed = if errors.is_empty() { "" } else { " Failed" };
                let validity = if errors.is_empty() { Validity::Valid } else { Validity::Invalid };
                let text = self.print(rw, op, resources, validity)?;
                let blank_lines = if op == rw.root { "\n\n" } else { "\n" };
                self.out.dumps += &format!(
                    "// -----// IR Dump {when} {}{failed} ({}) //----- //\n{text}{blank_lines}",
                    pass.title, pass.name
                );
            }
            errors.first().map_or(Ok(()), |first| Err(Box::new(first.clone())))
        });
        if let Some(halt) = warnings::of_halt(rw, &recorder.steps()) {
            return vec![*halt];
        }
        if errors.is_empty() { outcome.err().map(|problem| *problem).into_iter().collect() } else { errors }
    }

    fn print(&self, ir: &Ir, op: Op, resources: &Resources, validity: Validity) -> Fallible<String> {
        let mut options = PrintOptions {
            generic: self.options.print_op_generic || validity == Validity::Invalid,
            debug_info: self.options.print_debuginfo,
            local_scope: self.options.print_local_scope || op != ir.root,
            resources: Some(resources),
            ..PrintOptions::default()
        };
        options.write.elide_elements_above = self.options.elide_elementsattrs_if_larger;
        within_print_limit(syntax::print(ir, op, options))
    }
}

fn is_unreadable(found: &Finding) -> bool {
    found.problem.code == "ill-formed"
}
