//! One run of a pipeline with every step recorded, and the report on it.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::breaks::LimitReached;
use super::run::{Recorder, Recording};
use super::{Gap, breaks, conformance, dumps, standing, verdict};
use crate::data::views::{Health, HealthSpan, PassSpan, Progress};
use crate::data::{BreakKind, Diagnostic, Report, Settings, Severity, Unchecked, UsageError, Verdict};
use crate::define::PassTraits;
use crate::input::plan::Plan;
use crate::input::reading::Input;
use crate::input::source::Source;
use crate::ir::{Ir, Op, Value};
use crate::meaning::Scope;
use crate::passes::pipeline::Moment;
use crate::problem::Span;
use crate::rewrite::{Journal, Rewriter, Trace};
use crate::syntax::{Module, Naming, Resources};
use crate::verify::{Verifier, Watch};
use crate::{meaning, registry};

pub use super::ProgressListener;

/// What there is of an input that parses.
pub struct Program {
    pub rw: Recording,
    pub resources: Resources,
    pub mentions: Vec<(Span, Value)>,
    input_values: usize,
}

impl Program {
    pub fn new(module: Module, verifier: Verifier, plan: &Plan) -> Program {
        Program::record(module, verifier, plan, None, &mut |_, _| {})
    }

    fn record(
        module: Module,
        verifier: Verifier,
        plan: &Plan,
        listener: Option<ProgressListener>,
        run: &mut dyn FnMut(&mut Rewriter, &Recorder),
    ) -> Program {
        let input_values = module.ir.value_capacity();
        let recorder = Recorder::new(Journal::Kept, listener);
        let trace = Trace::new(Journal::Kept, recorder.clone(), verifier, Some(Watch::default()));
        let mut rw = plan.rewriter(module.ir, trace);
        run(&mut rw, &recorder);
        Program { rw: recorder.finish(rw), resources: module.resources, mentions: module.mentions, input_values }
    }

    pub fn naming<'a>(&self, source: &'a Source) -> Naming<'a> {
        Naming::Stable { source: &source.text, input_values: self.input_values }
    }

    /// The errors of the present state.
    pub fn faults(&mut self, source: &Source) -> Vec<(Op, Diagnostic)> {
        let findings = self.rw.rw.problems(self.rw.root).into_iter();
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
    /// For the states that have a target to conform to.
    pub conformance: Vec<HealthSpan>,
    /// Where the op of each break stands in the input, until the meaning check has used them.
    break_sites: Vec<Span>,
    meaning: Option<meaning::Check>,
}

/// Runs the passes step by step, and reports each step that breaks the IR. In a dump log, each dump is a step.
///
/// The steps of an input with `// -----` splits count on from one part to the next.
pub fn explain(source: &str, settings: &Settings) -> Result<Report, UsageError> {
    if let Ok(log) = dumps::recognise(source.into(), settings) {
        return dumps::explain(log, settings);
    }
    let (mut source, mut report) = (Source::pasted(source), Report::blank());
    for settings in source.each_part(settings) {
        let mut session = Session::run(source, &settings, Rc::new(drop))?;
        if !settings.no_meaning {
            session.check_meaning();
        }
        report.append(session.report);
        source = session.source;
    }
    Ok(report)
}

/// What keeps a valid input from being checked, whatever the passes do.
fn gap_of_input(ir: &Ir, unchecked_ops: u32) -> Option<Gap> {
    if ir.children(ir.root).next().is_none() {
        return Some(Gap::EmptyInput);
    }
    if unchecked_ops == 0 {
        return None;
    }
    let first = ir.pre_order(ir.root).into_iter().find(|&op| ir.is_unchecked(op))?;
    Some(Gap::UnknownOps(unchecked_ops as usize, ir.name(first).into()))
}

pub fn health_of(spans: &[HealthSpan], state: u32) -> Health {
    spans.get(spans.partition_point(|span| span.last_state < state)).map_or(Health::Valid, |span| span.health)
}

impl<'a> Session<'a> {
    pub fn run(source: Source<'a>, settings: &Settings, listener: ProgressListener) -> Result<Session<'a>, UsageError> {
        let plan = Plan::new(settings, &source)?;
        listener(Progress { phase: "parsing".into(), steps: 0 });
        let Input { module, verifier, report: checked, doomed } = Input::read(&source, &plan);
        let (ops, unchecked_ops, diagnostics) = (checked.ops, checked.unchecked_ops, checked.diagnostics);
        let mut report = Report { diagnostics, ops, unchecked_ops, ..Report::blank() };
        let is_valid = checked.verdict == Verdict::Ok;
        let gap = module.as_ref().filter(|_| is_valid).and_then(|module| gap_of_input(&module.ir, unchecked_ops));
        report.unchecked.extend(gap.map(|gap| Unchecked::new(0, String::new(), None, &gap)));
        let mut passes = Vec::<PassSpan>::new();
        let mut outcome = Ok(());
        let mut run_passes = |rw: &mut Rewriter, recorder: &Recorder| {
            if !is_valid {
                return;
            }
            outcome = plan.pipeline.run(rw, rw.root, &mut |rw, pass, op, moment| {
                if moment == Moment::After {
                    recorder.end_pass(rw, op);
                    return Ok(());
                }
                recorder.start_pass(pass.name);
                // A nested pass runs once for each function, which is one stretch of the timeline.
                if op == rw.root || passes.last().is_none_or(|last| last.name != pass.name) {
                    let first_step = recorder.steps().len() as u32 + 1;
                    passes.push(PassSpan { name: pass.name.into(), first_step, steps: 0 });
                }
                Ok(())
            });
        };
        let program = module.map(|module| Program::record(module, verifier, &plan, Some(listener), &mut run_passes));
        let mut session = Session {
            source,
            plan,
            program,
            report,
            passes,
            health: Vec::new(),
            conformance: Vec::new(),
            break_sites: Vec::new(),
            meaning: None,
        };
        if is_valid {
            session.report_on_passes(outcome, &doomed);
        }
        session.conclude();
        if !is_valid {
            session.health = vec![HealthSpan { first_state: 0, last_state: 0, health: Health::Broken }];
        }
        Ok(session)
    }

    fn conclude(&mut self) {
        self.report.conclude();
        self.health = verdict::health(&self.report);
    }

    /// Lists the input as unchecked, if it was run at all.
    pub fn add_gap(&mut self, gap: &Gap) {
        if self.report.verdict != Verdict::InvalidInput {
            self.report.unchecked.push(Unchecked::new(0, String::new(), None, gap));
            self.conclude();
        }
    }

    pub fn health_of(&self, state: u32) -> Health {
        health_of(&self.health, state)
    }

    pub fn check_meaning(&mut self) {
        self.advance_meaning(0);
        let (Some(Program { rw, .. }), Some(check)) = (&mut self.program, self.meaning.take()) else { return };
        let findings = check.finish(rw);
        crate::meaning::record::record(&mut self.report, rw, &self.source, findings);
        self.conclude();
    }

    /// Does that much of [`Session::check_meaning`] ahead of it, and tells whether only the report is left to do.
    pub fn advance_meaning(&mut self, fuel: u64) -> bool {
        let report = &mut self.report;
        let is_due = report.meaning.is_none() && (report.steps > 0 || report.verdict != Verdict::InvalidInput);
        let Some(Program { rw, .. }) = self.program.as_mut().filter(|_| is_due) else { return true };
        let check = self.meaning.get_or_insert_with(|| {
            breaks::clear_input(rw, &mut report.breaks, &std::mem::take(&mut self.break_sites));
            let invalid: Vec<_> = report.breaks.iter().filter(|one| one.kind == BreakKind::Invalid).cloned().collect();
            let validity = breaks::health(&invalid, report.steps);
            let knows_callers =
                self.passes.iter().any(|pass| registry::pass_has(&pass.name, PassTraits::INTERPROCEDURAL));
            let scope = if knows_callers { Scope::PublicFunctions } else { Scope::EachFunction };
            meaning::Check::new(rw, &|state| health_of(&validity, state as u32) != Health::Broken, scope)
        });
        check.advance(rw, fuel)
    }

    fn report_on_passes(&mut self, outcome: crate::problem::Fallible, doomed: &FxHashSet<Span>) {
        let Some(Program { rw, .. }) = &mut self.program else { return };
        let passes = &mut self.passes;
        let report = &mut self.report;
        report.steps = rw.steps.len() as u32;
        let mut end = report.steps + 1;
        for pass in passes.iter_mut().rev() {
            (pass.steps, end) = (end - pass.first_step, pass.first_step);
        }
        (report.breaks, self.break_sites) = breaks::breaks(rw, &self.source, doomed);
        let course = conformance::follow(rw);
        self.conformance = standing::lane(&course, report.steps);
        for lapse in &course.lapses {
            let index = report.breaks.partition_point(|one| one.step as usize <= lapse.step);
            report.breaks.insert(index, breaks::of_lapse(rw, &self.source, lapse));
            self.break_sites.insert(index, rw.span(lapse.found.op));
        }
        for LimitReached { step, reason } in breaks::limits_reached(rw) {
            let rule = rw.rule_name(step);
            report.unchecked.push(Unchecked::new(step, rule, None, &Gap::Limit(reason)));
        }
        let breaks_nothing =
            |number: usize| report.breaks.binary_search_by_key(&(number as u32), |one| one.step).is_err();
        let mut warnings = breaks::defect_warnings(&rw.rw, &rw.steps, &self.source, &breaks_nothing);
        let said: FxHashSet<_> = report.diagnostics.iter().map(|one| (&one.code, one.place.from)).collect();
        warnings.retain(|one| !said.contains(&(&one.code, one.place.from)));
        report.diagnostics.extend(warnings);
        report.diagnostics.extend(outcome.err().map(|refusal| self.source.diagnostic(Severity::Error, &refusal)));
    }
}
