//! Standing in for mlir-opt.

mod expectations;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::data::{Diagnostic, Settings, UsageError};
use crate::define::{Guards, Pass, Traits};
use crate::input::plan::Plan;
use crate::input::source::Source;
use crate::ir::{Attr, AttrKind, Ir, Location, Op};
use crate::limits::PRINTED_BYTES;
use crate::passes::pipeline::Moment;
use crate::problem::{Fallible, Problem, Span, problem, require};
use crate::registry;
use crate::rewrite::{Journal, Rewriter, Trace};
use crate::syntax::{self, Module, ParseOptions, PrintOptions, Resources};
use crate::timeline::breaks;
use crate::timeline::run::Recorder;
use crate::verify::{Finding, Verifier, Watch};

/// Each stands for the mlir-opt flag of that name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct OptOptions {
    pub allow_unregistered_dialect: bool,
    pub split_input_file: bool,
    pub verify_each: bool,
    /// Compares lines and severities, not wording.
    pub verify_diagnostics: bool,
    pub print_op_generic: bool,
    pub print_debuginfo: bool,
    pub print_local_scope: bool,
    pub elide_elementsattrs_if_larger: Option<u64>,
    pub print_ir_before_all: bool,
    pub print_ir_after_all: bool,
    /// For the locations that `print_debuginfo` shows.
    pub file_name: String,
}

impl Default for OptOptions {
    fn default() -> OptOptions {
        OptOptions {
            allow_unregistered_dialect: false,
            split_input_file: false,
            verify_each: true,
            verify_diagnostics: false,
            print_op_generic: false,
            print_debuginfo: false,
            print_local_scope: false,
            elide_elementsattrs_if_larger: None,
            print_ir_before_all: false,
            print_ir_after_all: false,
            file_name: "<stdin>".into(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OptOutput {
    /// What mlir-opt writes to its output.
    pub output: String,
    /// The IR before and after each pass, if asked for.
    pub dumps: String,
    /// The run failed if any is an error.
    pub diagnostics: Vec<Diagnostic>,
}

/// Runs passes and prints the result, as mlir-opt does.
pub fn opt(source: &str, settings: &Settings, options: &OptOptions) -> Result<OptOutput, UsageError> {
    let source = Source::new(source);
    let plan = Plan::new(settings, &source)?;
    let mut run = Run { source: &source, plan: &plan, options, out: OptOutput::default(), met_unreadable: false };
    if let Some(refusal) = source.size_problem() {
        run.out.diagnostics.push(refusal);
        return Ok(run.out);
    }
    for (index, part) in
        (if options.split_input_file { source.parts() } else { vec![plan.part] }).into_iter().enumerate()
    {
        run.out.output += if index > 0 { "// -----\n" } else { "" };
        let errors: Vec<_> = run.part(part).iter().map(|problem| source.input_error(problem)).collect();
        let errors = if options.verify_diagnostics { expectations::mismatches(&source, part, errors) } else { errors };
        run.out.diagnostics.extend(errors);
    }
    Ok(run.out)
}

struct Run<'a> {
    source: &'a Source<'a>,
    plan: &'a Plan,
    options: &'a OptOptions,
    out: OptOutput,
    met_unreadable: bool,
}

/// mlir-opt gives up on a function at its first error.
fn first_of_each_function(ir: &Ir, findings: Vec<Finding>) -> Vec<Problem> {
    let mut seen = FxHashSet::default();
    let is_first = |found: &Finding| seen.insert(ir.ancestors(found.op).find(|&op| ir.has(op, Traits::ISOLATED)));
    findings.into_iter().filter(is_first).map(|found| found.problem).collect()
}

impl Run<'_> {
    /// Gives the errors.
    fn part(&mut self, part: Span) -> Vec<Problem> {
        let is_upgrade = |pass: &Pass| registry::older_syntaxes().any(|older| older.upgrade.name == pass.name);
        let reads_older = !self.plan.pipeline.without(&is_upgrade).1.is_empty();
        let parse_options = ParseOptions {
            allows_unregistered: self.options.allow_unregistered_dialect,
            reads_older,
            ..Default::default()
        };
        let Module { ir, resources, .. } = match syntax::parse(&self.source.text, part, parse_options) {
            Ok(module) => module,
            Err(problem) => return vec![*problem],
        };
        let mut verifier = Verifier::new(self.plan.guards.clone(), false);
        let errors = first_of_each_function(&ir, verifier.problems(&ir, ir.root));
        if !errors.is_empty() {
            return errors;
        }
        let watch = (!matches!(self.plan.guards, Guards::None)).then(Watch::default);
        let recorder = Recorder::new(Journal::Dropped, None);
        let trace = Trace::new(Journal::Dropped, recorder.clone(), verifier, watch);
        let mut rw = self.plan.rewriter(ir, trace);
        let mut errors = self.passes(&mut rw, &recorder, &resources);
        if !self.options.verify_diagnostics {
            self.out.diagnostics.extend(breaks::defect_warnings(&rw, &recorder.steps(), self.source, &|_| true));
            self.out.diagnostics.extend(breaks::gap_warnings(&rw, self.source));
        }
        if errors.is_empty() {
            let late = if rw.trace.count > 0 { self.late_findings(&mut rw) } else { Vec::new() };
            let is_invalid = late.iter().any(|found| !is_unreadable(found));
            let text = match self.print(&rw, rw.root, &resources, is_invalid) {
                Ok(text) => text,
                Err(problem) => return vec![*problem],
            };
            if self.out.output.is_empty() {
                self.out.output = text
            } else {
                self.out.output += &text
            }
            self.out.output += if self.options.print_local_scope { "" } else { "\n" };
            errors = first_of_each_function(&rw, late);
        }
        errors
    }

    /// What mlir-opt prints without complaint, and could not read back.
    fn late_findings(&self, rw: &mut Rewriter) -> Vec<Finding> {
        let may_have_any = !self.options.verify_each || self.met_unreadable;
        if may_have_any { rw.problems(rw.root) } else { Vec::new() }
    }

    fn passes(&mut self, rw: &mut Rewriter, recorder: &Recorder, resources: &Resources) -> Vec<Problem> {
        let (mut errors, mut verified_at) = (Vec::new(), 0);
        let outcome = self.plan.pipeline.run(rw, rw.root, &mut |rw, pass, op, moment| {
            if moment == Moment::After && self.options.verify_each && !rw.is_halted() && rw.trace.count != verified_at {
                verified_at = rw.trace.count;
                let (unreadable, findings): (Vec<_>, _) = rw.problems(op).into_iter().partition(is_unreadable);
                self.met_unreadable |= !unreadable.is_empty();
                errors = first_of_each_function(rw, findings);
            }
            let (is_wanted, when) = match moment {
                Moment::Before => (self.options.print_ir_before_all, "Before"),
                Moment::After => (self.options.print_ir_after_all && !rw.is_halted(), "After"),
            };
            if is_wanted {
                let failed = if errors.is_empty() { "" } else { " Failed" };
                let text = self.print(rw, op, resources, !errors.is_empty())?;
                let gap = if op == rw.root { "\n\n" } else { "\n" };
                self.out.dumps += &format!(
                    "// -----// IR Dump {when} {}{failed} ({}) //----- //\n{text}{gap}",
                    pass.title, pass.name
                );
            }
            errors.first().map_or(Ok(()), |first| Err(Box::new(first.clone())))
        });
        if let Some((step, message)) = breaks::halt(rw, &recorder.steps()) {
            return vec![*problem!("halted", "{message}").at(rw.span(step.op))];
        }
        if errors.is_empty() { outcome.err().map(|problem| *problem).into_iter().collect() } else { errors }
    }

    fn print(&self, ir: &Ir, op: Op, resources: &Resources, is_invalid: bool) -> Fallible<String> {
        let locate = |span: Span| {
            let place = self.source.place(span);
            // The module around a file that has none is nowhere in it.
            let start = if span.range().is_empty() { (0, 0) } else { (place.line, place.column) };
            Attr::new(AttrKind::Location(Location::File {
                file: Attr::string(&self.options.file_name),
                start,
                end: start,
            }))
        };
        let mut options = PrintOptions {
            generic: self.options.print_op_generic || is_invalid,
            debug_info: self.options.print_debuginfo.then_some(&locate),
            local_scope: self.options.print_local_scope || op != ir.root,
            resources: Some(resources),
            ..PrintOptions::default()
        };
        options.write.elide_elements_above = self.options.elide_elementsattrs_if_larger;
        whole(syntax::print(ir, op, options))
    }
}

/// Refuses printed IR that has passed the limit, and so has gaps.
pub fn whole(printed: String) -> Fallible<String> {
    require!(
        printed.len() <= PRINTED_BYTES,
        "limit",
        "the printed IR would pass the limit of {} MiB",
        PRINTED_BYTES >> 20
    );
    Ok(printed)
}

fn is_unreadable(found: &Finding) -> bool {
    found.problem.code == "ill-formed"
}
