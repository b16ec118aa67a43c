//! Standing in for mlir-opt. This file takes each part of the input through the stages, in mlir-opt's order.

mod dumps;
mod expectations;
mod other_release;
mod pass_manager;
mod printing;
mod reproducer;
mod round_trip;
mod splits;
mod top_level;

use self::expectations::Unexpected;
use self::pass_manager::{PassManager, first_of_each_function, is_unreadable};
use self::printing::{Validity, print, print_options};
use self::reproducer::Reproducer;
use self::splits::Split;
use crate::data::opt::{OptOptions, OptOutput, SPLIT};
use crate::data::{Diagnostic, Settings, UsageError};
use crate::define::Guards;
use crate::input::plan::Plan;
use crate::input::source::Source;
use crate::ir::{Attr, AttrKind, Location};
use crate::problem::{Problem, Span};
use crate::registry;
use crate::rewrite::{Journal, Trace};
use crate::syntax::{self, Module, ParseOptions};
use crate::timeline::run::{Recorder, warnings};
use crate::verify::{IncrementalVerifier, UnknownOps, Verifier};

pub fn run(source: &Source, settings: &Settings, options: &OptOptions) -> Result<OptOutput, UsageError> {
    let plan = Plan::new(settings, source)?;
    dumps::check_pass_names(options)?;
    let mut driver = OptDriver { source, settings, plan: &plan, options, out: OptOutput::default() };
    if let Some(refusal) = source.size_problem() {
        driver.out.diagnostics.push(refusal);
        return Ok(driver.out);
    }
    let Split { parts, warnings } = match &options.input_split_marker {
        Some(marker) => splits::split(source, marker)?,
        None if options.split_input_file => splits::split(source, SPLIT)?,
        None => Split { parts: vec![plan.part], warnings: Vec::new() },
    };
    driver.out.diagnostics = warnings;
    for (index, part) in parts.into_iter().enumerate() {
        if index > 0 {
            driver.out.output.extend([&options.output_split_marker, "\n"]);
        }
        let mut errors = errors_of(driver.run_part(part), source)?;
        if let Some(unexpected) = unexpected_errors(options) {
            errors = expectations::mismatches(source, part, errors, unexpected);
        }
        driver.out.diagnostics.extend(errors);
    }
    Ok(driver.out)
}

/// Only parses, verifies, runs the passes and prints, whatever other stages the options ask for. The page needs no more,
/// and so its download holds none of those.
pub fn run_plain(source: &Source, settings: &Settings, options: &OptOptions) -> Result<OptOutput, UsageError> {
    let plan = Plan::new(settings, source)?;
    let mut driver = OptDriver { source, settings, plan: &plan, options, out: OptOutput::default() };
    let outcome = driver.read(plan.part).and_then(|module| driver.transform(module, &plan, options));
    driver.out.diagnostics.extend(errors_of(outcome, source)?);
    Ok(driver.out)
}

fn errors_of(outcome: Result<(), Failure>, source: &Source) -> Result<Vec<Diagnostic>, UsageError> {
    match outcome {
        Ok(()) => Ok(Vec::new()),
        Err(Failure::Errors(errors)) => Ok(errors.iter().map(|problem| source.input_error(problem)).collect()),
        Err(Failure::Usage(error)) => Err(error),
    }
}

/// Gives nothing unless diagnostics are to be verified.
fn unexpected_errors(options: &OptOptions) -> Option<Unexpected> {
    if options.verify_only_expected {
        Some(Unexpected::Ignored)
    } else if options.verify_diagnostics {
        Some(Unexpected::Reported)
    } else {
        None
    }
}

struct OptDriver<'a> {
    source: &'a Source<'a>,
    settings: &'a Settings,
    /// For a module, and without the passes of a reproducer.
    plan: &'a Plan,
    options: &'a OptOptions,
    out: OptOutput,
}

enum Failure {
    /// They end one part.
    Errors(Vec<Problem>),
    /// It ends the whole run.
    Usage(UsageError),
}

impl From<Box<Problem>> for Failure {
    fn from(problem: Box<Problem>) -> Failure {
        Failure::Errors(vec![*problem])
    }
}

fn fail_on(errors: Vec<Problem>) -> Result<(), Failure> {
    if errors.is_empty() { Ok(()) } else { Err(Failure::Errors(errors)) }
}

impl OptDriver<'_> {
    fn run_part(&mut self, part: Span) -> Result<(), Failure> {
        let mut module = self.read(part)?;
        let mut reproducer = Reproducer::default();
        if self.options.run_reproducer {
            reproducer = Reproducer::take(&mut module.resources, &self.source.text, part)?;
        }
        let ir = &mut module.ir;
        if self.options.no_implicit_module {
            top_level::drop_implicit_module(ir)?;
        }
        if self.options.verify_roundtrip {
            let printing = print_options(self.options, &module.resources);
            round_trip::verify(ir, self.parse_options(), printing, &mut self.verifier())?;
        }
        if self.options.print_debuginfo || self.options.use_nameloc_as_prefix {
            ir.locate_all(&|span| self.location_of(span));
        }

        let root = ir.name(ir.root);
        let own_plan;
        let mut plan = self.plan;
        if self.options.no_implicit_module || reproducer.pipeline.is_some() {
            own_plan = self.plan_on(root, reproducer.pipeline.as_deref()).map_err(Failure::Usage)?;
            plan = &own_plan;
            top_level::check_anchor(&plan.pipeline.spelling, root).map_err(|problem| problem.at(ir.span(ir.root)))?;
        }
        if self.options.dump_pass_pipeline {
            self.out.dumps += &plan.pipeline.listing(root);
        }
        let verify_each = reproducer.verify_each.unwrap_or(self.options.verify_each);
        self.transform(module, plan, &OptOptions { verify_each, ..self.options.clone() })
    }

    /// Parses and verifies.
    fn read(&self, part: Span) -> Result<Module, Failure> {
        let text = &self.source.text;
        let mut errors = match syntax::parse(text, part, self.parse_options()) {
            Ok(module) => {
                let ir = &module.ir;
                let errors = first_of_each_function(ir, self.verifier().problems(ir, ir.root));
                if errors.is_empty() {
                    return Ok(module);
                }
                errors
            }
            Err(problem) => vec![*problem],
        };
        other_release::name_release(text, part, &mut errors);
        Err(Failure::Errors(errors))
    }

    fn parse_options(&self) -> ParseOptions {
        ParseOptions {
            allows_unregistered: self.options.allow_unregistered_dialect,
            upgrades: registry::upgrades().any(|pass| self.plan.pipeline.has(pass)),
            ..Default::default()
        }
    }

    fn verifier(&self) -> Verifier {
        Verifier::new(self.plan.guards.clone(), UnknownOps::AsInMlir)
    }

    fn location_of(&self, span: Span) -> Attr {
        // The module that is added around a part is located where that starts, and around the first part nowhere.
        let start = if span == Span::default() { (0, 0) } else { self.source.line_and_byte_column(span.start) };
        let file = Attr::string(&self.options.file_name);
        Attr::new(AttrKind::Location(Location::File { file, start, end: start }))
    }

    /// Flags for single passes add to a reproducer's pipeline, while `--pass-pipeline` replaces it.
    fn plan_on(&self, root: &str, reproducers: Option<&str>) -> Result<Plan, UsageError> {
        match reproducers {
            Some(own) if !self.plan.pipeline.spelling.has_pipeline_syntax => {
                let pipeline = format!("--pass-pipeline={{{own}}} {}", self.settings.pipeline);
                Plan::on(root, &Settings { pipeline, ..self.settings.clone() }, self.source)
                    .map_err(|error| format!("in the reproducer's pipeline: {error}").into())
            }
            _ => Plan::on(root, self.settings, self.source),
        }
    }

    /// Runs the passes, and prints the result.
    fn transform(&mut self, module: Module, plan: &Plan, options: &OptOptions) -> Result<(), Failure> {
        let Module { ir, resources, .. } = module;
        // Only a guard needs each step to be verified.
        let incremental = if matches!(plan.guards, Guards::None) { None } else { Some(IncrementalVerifier::default()) };
        let recorder = Recorder::new(Journal::Dropped, None);
        let mut rw = plan.rewriter(ir, Trace::new(Journal::Dropped, recorder.clone(), self.verifier(), incremental));
        let mut pass_manager = PassManager::new(plan, options, &resources, &mut self.out.dumps);
        let errors = pass_manager.run(&mut rw);
        if unexpected_errors(options).is_none() {
            self.out.diagnostics.extend(warnings::of_defects(&rw, &recorder.steps(), self.source, &|_| true));
            self.out.diagnostics.extend(warnings::of_divergences(&rw, self.source));
        }
        if let Some(halt) = warnings::of_halt(&rw, &recorder.steps()) {
            return Err(halt.into());
        }
        fail_on(errors)?;

        let late = pass_manager.late_findings(&mut rw);
        let validity = if late.iter().all(is_unreadable) { Validity::Valid } else { Validity::Invalid };
        let text = print(&rw, rw.root, print_options(options, &resources), validity)?;
        // The text may be very long, so it is not copied unless it has to be.
        if self.out.output.is_empty() {
            self.out.output = text;
        } else {
            self.out.output += &text;
        }
        fail_on(first_of_each_function(&rw, late))
    }
}
