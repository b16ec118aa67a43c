//! Three questions that are apart: whether IR is valid, whether it conforms to its target, and whether it lowers.

use super::breaks;
use super::conformance::{Course, Target};
use super::run::Recorder;
use crate::data::Severity;
use crate::data::views::{Conformance, Health, HealthSpan, Listed, Lowering, Standing, TargetChoice};
use crate::define::{Guards, Standard};
use crate::input::source::Source;
use crate::ir::Op;
use crate::passes::pipeline::{Moment, Pipeline};
use crate::problem::{Fallible, Problem, problem};
use crate::registry;
use crate::rewrite::{Journal, Rewriter};
use crate::verify::Finding;

const MOST_LISTED: usize = 50;

/// Covers the states that have a target.
pub fn lane(course: &Course, steps: u32) -> Vec<HealthSpan> {
    let ends = course.turns.iter().skip(1).map(|turn| turn.0 as u32 - 1).chain([steps]);
    let span = |(&(first, conforms), last_state): (&(usize, bool), u32)| {
        let has_lapsed = course.lapses.first().is_some_and(|lapse| lapse.step < first);
        let health = match conforms {
            false => Health::Broken,
            true if has_lapsed => Health::Healed,
            true => Health::Valid,
        };
        HealthSpan { first_state: first as u32, last_state, health }
    };
    course.turns.iter().zip(ends).map(span).collect()
}

/// The standard that the present state's ops come under.
pub fn standard_of(rw: &crate::ir::Ir) -> Option<&'static Standard> {
    rw.pre_order(rw.root).into_iter().find_map(|op| registry::standard(rw.def(op)))
}

/// Each choice leads to the same pipeline, with another target attached at its head.
pub fn conformance(
    standard: &Standard,
    target: Option<Target>,
    pipeline: &Pipeline,
    lane: &[HealthSpan],
) -> Conformance {
    let (rest, attachments) = pipeline.without(&|pass| pass.name == standard.attach.name);
    let (rest, comma) = (rest.to_string(), if rest.is_empty() { "" } else { "," });
    let choices = (standard.variants)(target.map(|target| target.attr)).into_iter().map(|variant| TargetChoice {
        part: variant.part.into(),
        value: variant.value.into(),
        is_chosen: variant.is_present,
        pipeline: format!("{}{{{}}}{comma}{rest}", standard.attach.name, variant.options),
    });
    let choices = choices.collect();
    Conformance { lane: lane.into(), choices, without_target: (!attachments.is_empty()).then_some(rest) }
}

fn listed(source: &Source, severity: Severity, findings: &[Finding]) -> Listed {
    let first = findings.iter().take(MOST_LISTED).map(|found| source.diagnostic(severity, &found.problem)).collect();
    Listed { total: findings.len() as u32, first }
}

/// Of the present state.
pub fn standing(rw: &mut Rewriter, source: &Source, standard: &Standard, target: Option<Target>) -> Standing {
    let errors = rw.problems(rw.root);
    let violations = target.map(|target| target.violations(rw, rw.all_guards()));
    let conforms = violations.as_ref().is_some_and(Vec::is_empty);
    let overlooked = target.filter(|_| conforms).map(|target| target.violations(rw, &Guards::All));
    let recorder = Recorder::new(Journal::Kept, None);
    Standing {
        errors: listed(source, Severity::Error, &errors),
        violations: violations.map(|found| listed(source, Severity::Error, &found)),
        overlooked: listed(source, Severity::Warning, &overlooked.unwrap_or_default()),
        lowering: errors
            .is_empty()
            .then(|| rw.dry_run(recorder.clone(), |rw| lowering(rw, &recorder, source, standard))),
    }
}

fn lowering(rw: &mut Rewriter, recorder: &Recorder, source: &Source, standard: &Standard) -> Lowering {
    let before = subject_ops(rw).len() as u32;
    let failure = lower(rw, recorder, standard).err().map(|problem| source.diagnostic(Severity::Error, &problem));
    let mut names = subject_ops(rw);
    crate::order::sort(&mut names);
    let left: Vec<_> = names.chunk_by(PartialEq::eq).map(|kind| (kind[0].to_string(), kind.len() as u32)).collect();
    let lowered = before.saturating_sub(left.iter().map(|kind| kind.1).sum());
    Lowering { pipeline: standard.lowering.into(), failure, lowered, left }
}

/// Verifies after each pass, as mlir-opt does.
fn lower(rw: &mut Rewriter, recorder: &Recorder, standard: &Standard) -> Fallible {
    let pipeline = Pipeline::parse(standard.lowering, &|_| false).map_err(|why| Problem::new("pipeline", why))?;
    pipeline.run(rw, rw.root, &mut |rw, pass, op, moment| {
        if let Some((step, message)) = breaks::halt(rw, &recorder.steps()) {
            return Err(Problem::new("halted", message).at(rw.span(step.op)));
        }
        let findings = if moment == Moment::After { rw.problems(op) } else { Vec::new() };
        findings.first().map_or(Ok(()), |Finding { op, problem, .. }| {
            let invalid =
                problem!(problem.code, "{} leaves an invalid '{}': {}", pass.name, rw.name(*op), problem.message);
            Err(invalid.at(rw.span(*op)))
        })
    })
}

/// The name of each op that comes under a standard, apart from constants that nothing uses any more.
fn subject_ops(rw: &Rewriter) -> Vec<&'static str> {
    let is_subject = |&op: &Op| {
        registry::standard(rw.def(op)).is_some() && (rw.def(op).constant.is_none() || !rw.has_unused_results_only(op))
    };
    rw.pre_order(rw.root).into_iter().filter(is_subject).map(|op| rw.name(op)).collect()
}
