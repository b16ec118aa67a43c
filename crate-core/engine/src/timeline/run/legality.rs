//! Three questions that are apart: whether IR is valid, whether it conforms to its target, and whether it lowers.

use super::conformance::Target;
use super::{PassRun, Recorder, warnings};
use crate::data::Severity;
use crate::data::views::{Conformance, Legality, Listed, Lowering, TargetChoice};
use crate::define::{Guards, Standard};
use crate::input::source::Source;
use crate::ir::{Ir, Op};
use crate::passes::pipeline::{Moment, Pipeline};
use crate::problem::{Fallible, Problem, problem};
use crate::rewrite::{Journal, Rewriter};
use crate::timeline::{Answer, Session};
use crate::verify::Finding;
use crate::{order, registry};

const MOST_LISTED: usize = 50;

impl PassRun {
    /// The standard that the input's ops come under.
    fn standard(&mut self) -> Answer<&'static Standard> {
        let input = &self.seek(0)?.recording;
        let standard = input.pre_order(input.root).into_iter().find_map(|op| registry::standard(input.def(op)));
        standard.ok_or_else(|| "the input has nothing to conform to".into())
    }

    fn last_target(&mut self, session: &Session) -> Answer<Option<Target>> {
        Ok(Target::of(&self.seek(session.step_count())?.recording))
    }

    /// Each choice leads to the same pipeline, with another target attached at its head.
    pub(super) fn conformance_overview(&mut self, session: &Session) -> Answer<Conformance> {
        let standard = self.standard()?;
        let target = self.last_target(session)?;
        let attach = standard.attach.name;
        let (rest, attachments) = session.plan.pipeline.without(&|pass| pass.name == attach);
        let comma = if rest.is_empty() { "" } else { "," };
        let rest = rest.to_string();
        let variants = (standard.variants)(target.map(|target| target.attr));
        let choices = variants.into_iter().map(|variant| TargetChoice {
            part: variant.part.into(),
            value: variant.value.into(),
            is_chosen: variant.is_present,
            pipeline: format!("{attach}{{{}}}{comma}{rest}", variant.options),
        });
        Ok(Conformance {
            lane: self.conformance.clone(),
            choices: choices.collect(),
            without_target: if attachments.is_empty() { None } else { Some(rest) },
        })
    }

    /// A state that has no target yet is held to the one that the run ends with.
    pub fn legality(&mut self, session: &Session, state: usize) -> Answer<Legality> {
        let source = &session.source;
        let standard = self.standard()?;
        let last_target = self.last_target(session)?;
        let rw = &mut self.seek(state)?.recording.rw;
        let errors = rw.problems(rw.root);
        let mut violations = None;
        let mut overlooked = Vec::new();
        if let Some(target) = Target::of(rw).or(last_target) {
            let found = target.violations(rw, rw.all_guards());
            if found.is_empty() {
                overlooked = target.violations(rw, &Guards::All);
            }
            violations = Some(listed(source, Severity::Error, &found));
        }
        Ok(Legality {
            errors: listed(source, Severity::Error, &errors),
            violations,
            overlooked: listed(source, Severity::Warning, &overlooked),
            lowering: if errors.is_empty() { Some(try_lowering(rw, source, standard)) } else { None },
        })
    }
}

fn listed(source: &Source, severity: Severity, findings: &[Finding]) -> Listed {
    let first = findings.iter().take(MOST_LISTED).map(|found| source.diagnostic(severity, &found.problem)).collect();
    Listed { total: findings.len() as u32, first }
}

fn try_lowering(rw: &mut Rewriter, source: &Source, standard: &Standard) -> Lowering {
    let recorder = Recorder::new(Journal::Kept, None);
    rw.dry_run(recorder.clone(), |rw| {
        let count_before = ops_to_lower(rw).len();
        let outcome = lower(rw, &recorder, standard);
        let mut left = ops_to_lower(rw);
        order::sort(&mut left);
        Lowering {
            pipeline: standard.lowering.into(),
            failure: outcome.err().map(|problem| source.diagnostic(Severity::Error, &problem)),
            lowered: count_before.saturating_sub(left.len()) as u32,
            left: left.chunk_by(PartialEq::eq).map(|kind| (kind[0].to_string(), kind.len() as u32)).collect(),
        }
    })
}

/// Verifies after each pass, as mlir-opt does.
fn lower(rw: &mut Rewriter, recorder: &Recorder, standard: &Standard) -> Fallible {
    let pipeline = Pipeline::parse(standard.lowering, &|_| false).map_err(|why| Problem::new("pipeline", why))?;
    pipeline.run(rw, rw.root, &mut |rw, pass, op, moment| {
        if let Some(halt) = warnings::of_halt(rw, &recorder.steps()) {
            return Err(halt);
        }
        if moment == Moment::After
            && let Some(Finding { op, problem, .. }) = rw.problems(op).first()
        {
            let name = rw.name(*op);
            let invalid = problem!(problem.code, "{} leaves an invalid '{name}': {}", pass.name, problem.message);
            return Err(invalid.at(rw.span(*op)));
        }
        Ok(())
    })
}

/// The name of each op that comes under a standard, apart from constants that nothing uses any more.
fn ops_to_lower(ir: &Ir) -> Vec<&'static str> {
    let is_dead_constant = |op: Op| ir.def(op).constant.is_some() && ir.has_unused_results_only(op);
    let needs_lowering = |&op: &Op| registry::standard(ir.def(op)).is_some() && !is_dead_constant(op);
    ir.pre_order(ir.root).into_iter().filter(needs_lowering).map(|op| ir.name(op)).collect()
}
