//! Running the passes with every step recorded, and reporting on them.

use rustc_hash::FxHashSet;

use super::conformance::{self, NewViolation};
use super::{PassRun, Program, Recorder, Recording, breaks, warnings};
use crate::data::views::{PassSpan, Progress};
use crate::data::{Diagnostic, Severity, Unchecked};
use crate::input::reading::Input;
use crate::ir::Ir;
use crate::passes::pipeline::Moment;
use crate::problem::{Fallible, Span};
use crate::rewrite::{Journal, Rewriter, Rule, Trace, UserRule};
use crate::syntax::Module;
use crate::timeline::session::InputState;
use crate::timeline::{Gap, ProgressListener, Session};
use crate::verify::IncrementalVerifier;

impl PassRun {
    /// Fills in the session's report and its passes.
    pub(in crate::timeline) fn new(session: &mut Session, listener: ProgressListener) -> PassRun {
        listener(Progress::new("parsing", 0));
        let Input { module, verifier, summary, sure_faults } = Input::read(&session.source, &session.plan);
        let is_valid = summary.is_valid();
        if !is_valid {
            session.input = InputState::Refused;
        }
        session.report.ops = summary.ops;
        session.report.unchecked_ops = summary.unchecked_ops;
        session.report.diagnostics = summary.diagnostics;
        session.report.release = summary.release;
        let mut run = PassRun::default();
        let Some(Module { ir, resources, mentions, .. }) = module else { return run };

        let input_values = ir.value_capacity();
        let recorder = Recorder::new(Journal::Kept, Some(listener));
        let trace = Trace::new(Journal::Kept, recorder.clone(), verifier, Some(IncrementalVerifier::default()));
        let mut rw = session.plan.rewriter(ir, trace);
        let mut outcome = Ok(());
        let is_empty = rw.children(rw.root).next().is_none();
        if is_valid {
            if let Some(gap) = gap_of_input(&rw, summary.unchecked_ops) {
                session.report.unchecked.push(Unchecked::new(0, String::new(), None, &gap));
            }
            outcome = run_pipeline(session, &mut rw, &recorder);
        }
        let mut recording = recorder.finish(rw);
        if is_valid {
            run.report_on_steps(session, &mut recording, &sure_faults);
            if !is_empty {
                report_on_user_rules(session, &recording);
            }
        }
        if let Err(refusal) = outcome {
            session.report.diagnostics.push(session.source.diagnostic(Severity::Error, &refusal));
        }
        run.program = Some(Program { recording, resources, mentions, input_values });
        run
    }

    fn report_on_steps(&mut self, session: &mut Session, recording: &mut Recording, sure_faults: &FxHashSet<Span>) {
        let Session { source, report, .. } = session;
        report.steps = recording.steps.len() as u32;

        let mut found = breaks::of_steps(recording, source, sure_faults);
        let history = conformance::follow(recording);
        self.conformance = history.lane(report.steps);
        for violation @ NewViolation { step, .. } in &history.new_violations {
            let index = found.partition_point(|one| one.reported.step as usize <= *step);
            found.insert(index, breaks::of_violation(recording, source, violation));
        }
        self.unexplained_breaks = breaks::unexplained(&found);
        report.breaks = found.into_iter().map(|one| one.reported).collect();
        report.unchecked.extend(warnings::limits_reached(recording));

        // A break names its defect itself, and the input's own warnings may have named it already.
        let breaks_nothing = |step: usize| report.breaks.binary_search_by_key(&(step as u32), |one| one.step).is_err();
        let mut defects = warnings::of_defects(recording, &recording.steps, source, &breaks_nothing);
        let identity = |one: &Diagnostic| (one.place.from, one.code.clone());
        let given: FxHashSet<_> = report.diagnostics.iter().map(identity).collect();
        defects.retain(|one| !given.contains(&identity(one)));
        report.diagnostics.extend(defects);
    }
}

/// A run says nothing of a rule that never applied in it.
fn report_on_user_rules(session: &mut Session, recording: &Recording) {
    let Session { plan, report, .. } = session;
    let mut has_applied = vec![false; plan.user_rules.rules.len()];
    for step in &recording.steps {
        if let Rule::User(index, _) = step.rule {
            has_applied[index as usize] = true;
        }
    }
    for (&UserRule { rule, .. }, has_applied) in plan.user_rules.rules.iter().zip(has_applied) {
        let name = rule.name("");
        if has_applied {
            report.applied_rules.push(name);
        } else if !recording.rw.is_halted() && !plan.switches_off(rule) {
            report.unchecked.push(Unchecked::new(0, name.clone(), None, &Gap::UnappliedRule(name)));
        }
    }
}

/// What keeps a valid input from being checked, whatever the passes do.
fn gap_of_input(ir: &Ir, unchecked_ops: u32) -> Option<Gap> {
    if ir.children(ir.root).next().is_none() {
        return Some(Gap::EmptyInput);
    }
    if let Some(first) = ir.origin.unchecked.first() {
        return Some(Gap::NotIn22(first.reason()));
    }
    if let Some(first) = ir.origin.exempted.first() {
        return Some(Gap::NotIn22(first.reason()));
    }
    if unchecked_ops == 0 {
        return None;
    }
    let first = ir.pre_order(ir.root).into_iter().find(|&op| ir.is_unchecked(op))?;
    Some(Gap::UnknownOps { count: unchecked_ops as usize, first: ir.name(first).into() })
}

/// An error is a pass's refusal of its input.
fn run_pipeline(session: &mut Session, rw: &mut Rewriter, recorder: &Recorder) -> Fallible {
    let passes = &mut session.passes;
    let outcome = session.plan.pipeline.run(rw, rw.root, &mut |rw, pass, op, moment| {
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
    let mut end = recorder.steps().len() as u32 + 1;
    for pass in passes.iter_mut().rev() {
        pass.steps = end - pass.first_step;
        end = pass.first_step;
    }
    outcome
}
