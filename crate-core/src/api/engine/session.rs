//! One run of a pipeline with every step recorded, and the report on it.

use std::rc::Rc;

use super::breaks;
use super::input::Input;
use super::plan::Plan;
use super::source::Source;
use crate::api::page::{HealthSpan, PassSpan, Progress};
use crate::api::{Diagnostic, Report, Settings, Severity, UsageError, Verdict};
use crate::ir::{Op, Value};
use crate::problem::Span;
use crate::rewrite::pipeline::Moment;
use crate::rewrite::{Rewriter, Trace};
use crate::syntax::{Naming, Resources};
use crate::verify::Watch;

/// How many steps pass between two reports of progress.
const PROGRESS_STEPS: usize = 2000;

pub type ProgressListener = Rc<dyn Fn(Progress)>;

/// What there is of an input that parses.
pub struct Program {
    pub rw: Rewriter,
    pub resources: Resources,
    pub mentions: Vec<(Span, Value)>,
    input_values: usize,
}

impl Program {
    pub fn naming<'a>(&self, source: &'a Source) -> Naming<'a> {
        Naming::Stable { source: &source.text, input_values: self.input_values }
    }

    /// The errors of the present state.
    pub fn faults(&mut self, source: &Source) -> Vec<(Op, Diagnostic)> {
        let findings = self.rw.problems(self.rw.root).into_iter();
        findings.map(|found| (found.op, source.diagnostic(Severity::Error, &found.problem))).collect()
    }
}

pub struct Session<'a> {
    pub source: Source<'a>,
    pub plan: Plan,
    pub program: Option<Program>,
    pub report: Report,
    pub passes: Vec<PassSpan>,
    pub health: Vec<HealthSpan>,
}

/// Runs the passes step by step, and reports each step that breaks the IR.
pub fn explain(source: &str, settings: &Settings) -> Result<Report, UsageError> {
    Ok(Session::run(Source::pasted(source), settings, Rc::new(drop))?.report)
}

impl<'a> Session<'a> {
    pub fn run(source: Source<'a>, settings: &Settings, listener: ProgressListener) -> Result<Session<'a>, UsageError> {
        let plan = Plan::new(settings, &source)?;
        listener(Progress { phase: "parsing".into(), steps: 0 });
        let Input { module, verifier, report: checked } = Input::read(&source, &plan);
        let (ops, unchecked_ops, diagnostics) = (checked.ops, checked.unchecked_ops, checked.diagnostics);
        let report = Report {
            version: 1,
            verdict: checked.verdict,
            steps: 0,
            breaks: Vec::new(),
            diagnostics,
            ops,
            unchecked_ops,
        };
        let program = module.map(|module| {
            let (input_values, trace) =
                (module.ir.value_capacity(), Trace::new(true, verifier, Some(Watch::default())));
            let rw = Rewriter::new(module.ir, plan.guards.clone(), plan.disabled_rules.clone(), trace);
            Program { rw, resources: module.resources, mentions: module.mentions, input_values }
        });
        let mut session = Session { source, plan, program, report, passes: Vec::new(), health: Vec::new() };
        if session.report.verdict == Verdict::Ok {
            session.run_passes(&listener);
        }
        session.health = breaks::health(&session.report.breaks, session.report.steps);
        Ok(session)
    }

    fn run_passes(&mut self, listener: &ProgressListener) {
        let Some(Program { rw, .. }) = &mut self.program else { return };
        let (passes, mut start) = (&mut self.passes, 0);
        let outcome = self.plan.pipeline.run(rw, rw.root, &mut |rw, pass, op, moment| {
            if moment == Moment::After {
                rw.settle(op, start);
                return Ok(());
            }
            start = rw.trace.steps.len();
            // A nested pass runs once for each function, which is one stretch of the timeline.
            if op == rw.root || passes.last().is_none_or(|last| last.name != pass.name) {
                passes.push(PassSpan { name: pass.name.into(), first_step: start as u32 + 1, steps: 0 });
            }
            let listener = listener.clone();
            rw.trace.on_step = Some(Box::new(move |steps| {
                if steps % PROGRESS_STEPS == 1 {
                    listener(Progress { phase: pass.name.into(), steps: steps as u32 });
                }
            }));
            Ok(())
        });
        rw.trace.on_step = None;
        let report = &mut self.report;
        report.steps = rw.trace.steps.len() as u32;
        let mut end = report.steps + 1;
        for pass in passes.iter_mut().rev() {
            (pass.steps, end) = (end - pass.first_step, pass.first_step);
        }
        report.breaks = breaks::breaks(rw, &self.source);
        let breaks_nothing =
            |number: usize| report.breaks.binary_search_by_key(&(number as u32), |one| one.step).is_err();
        let warnings = breaks::defect_warnings(rw, &self.source, &breaks_nothing);
        report.diagnostics.extend(warnings);
        if report.breaks.iter().any(|one| one.healed_at.is_none()) {
            report.verdict = Verdict::Broken;
        } else if outcome.is_err() {
            report.verdict = Verdict::InvalidInput;
        }
        report.diagnostics.extend(outcome.err().map(|refusal| self.source.diagnostic(Severity::Error, &refusal)));
    }
}
