//! From the steps of a run to its breaks.

use rustc_hash::{FxHashMap, FxHashSet};

use super::source::Source;
use crate::api::page::{Health, HealthSpan};
use crate::api::{Break, BreakKind, Cause, Diagnostic, Severity};
use crate::defects::{DYNAMIC_CONSTANT, REPLACEMENT_TYPE};
use crate::ir::Op;
use crate::problem::{Problem, Span, problem};
use crate::rewrite::{Halt, Rewriter, Rule, Step};
use crate::trace::conformance::Lapse;
use crate::trace::meaning::{self, Difference};

/// The step that stopped the run, and why.
pub fn halt(rw: &Rewriter) -> Option<(&Step, String)> {
    let step = rw.trace.steps.last()?;
    let message = match rw.trace.halt.as_ref()? {
        Halt::Crash(how) if matches!(step.rule, Rule::User(..)) => {
            format!("MLIR would die or corrupt its memory in {}: {how}", rw.rule_name(step))
        }
        Halt::Crash(how) => format!("mlir-opt would die in {}: {how}", rw.rule_name(step)),
        Halt::Loop(why) => format!("mlir-opt would not finish: {why}"),
    };
    Some((step, message))
}

/// One for each place where a known defect fired, in the steps whose number passes a test.
pub fn defect_warnings(rw: &Rewriter, source: &Source, is_wanted: &dyn Fn(usize) -> bool) -> Vec<Diagnostic> {
    let (mut warnings, mut seen) = (Vec::new(), FxHashSet::default());
    for (_, step) in (1..).zip(&rw.trace.steps).filter(|step| is_wanted(step.0)) {
        let span = rw.span(step.op);
        for defect in step.defects().iter().filter(|defect| seen.insert((defect.id, span))) {
            let (rule, id) = (rw.rule_name(step), defect.id);
            let warning = problem!(id, "{rule} meets a known defect of MLIR 22 here; --fix={id} guards against it");
            warnings.push(source.diagnostic(Severity::Warning, &warning.at(span).note(span, defect.explanation)));
        }
    }
    warnings
}

/// A break at step `number`, which is not healed.
fn new(rw: &Rewriter, source: &Source, number: usize, kind: BreakKind, op: Op, problem: &Problem) -> Break {
    let step = &rw.trace.steps[number - 1];
    let hang = || rw.trace.steps.iter().flat_map(Step::defects).find(|defect| defect.hangs);
    let defect = step.defects().last().or_else(|| (kind == BreakKind::Loop).then(hang)?).copied();
    let is_always_wrong = defect.is_some_and(|defect| [&DYNAMIC_CONSTANT, &REPLACEMENT_TYPE].contains(&defect));
    Break {
        step: number as u32,
        kind,
        cause: if is_always_wrong { Cause::Introduced } else { Cause::Unknown },
        healed_at: None,
        rule: rw.rule_name(step),
        op: rw.name(op).into(),
        place: source.place(problem.span.unwrap_or(rw.span(op))),
        code: problem.code.into(),
        message: problem.message.clone(),
        defect: defect.map(|defect| defect.id.into()),
    }
}

pub fn of_meaning(rw: &Rewriter, source: &Source, difference: &Difference) -> Break {
    let (op, problem) = (rw.trace.steps[difference.step - 1].op, problem!("meaning", "{}", difference.message));
    let healed_at = difference.healed_at.map(|step| step as u32);
    Break { cause: Cause::Introduced, healed_at, ..new(rw, source, difference.step, BreakKind::Meaning, op, &problem) }
}

pub fn of_lapse(rw: &Rewriter, source: &Source, Lapse { step, found, healed_at }: &Lapse) -> Break {
    let lapse = new(rw, source, *step, BreakKind::Nonconforming, found.op, &found.problem);
    Break { cause: Cause::Introduced, healed_at: healed_at.map(|step| step as u32), ..lapse }
}

/// For a run that recorded its steps: its breaks, and where the op of each stands in the input. `doomed` has the ops
/// that the input was sure to fault at.
pub fn breaks(rw: &Rewriter, source: &Source, doomed: &FxHashSet<Span>) -> (Vec<Break>, Vec<Span>) {
    let mut sites = Vec::new();
    let (mut breaks, mut open) = (Vec::<Break>::new(), FxHashMap::<Span, Vec<usize>>::default());
    for (number, step) in (1..).zip(&rw.trace.steps) {
        let Some(trouble) = &step.trouble else { continue };
        for healed in trouble.cleared.iter().filter_map(|span| open.remove(span)).flatten() {
            breaks[healed].healed_at = Some(number as u32);
        }
        for found in &trouble.brought {
            open.entry(found.problem.span.unwrap_or_default()).or_default().push(breaks.len());
            breaks.push(new(rw, source, number, BreakKind::Invalid, found.op, &found.problem));
            sites.push(rw.span(found.op));
        }
    }
    if let Some((step, message)) = halt(rw) {
        let is_crash = matches!(rw.trace.halt, Some(Halt::Crash(_)));
        let (kind, code) = if is_crash { (BreakKind::Crash, "crash") } else { (BreakKind::Loop, "loop") };
        breaks.push(new(rw, source, rw.trace.steps.len(), kind, step.op, &Problem::new(code, message)));
        sites.push(rw.span(step.op));
    }
    for (found, site) in breaks.iter_mut().zip(&sites) {
        if doomed.contains(site) || doomed.contains(&rw.span(rw.trace.steps[found.step as usize - 1].op)) {
            found.cause = Cause::Exposed;
        }
    }
    (breaks, sites)
}

/// A break of unknown cause was introduced if the input can run through its op without a fault.
pub fn clear_input(rw: &mut Rewriter, breaks: &mut [Break], sites: &[Span]) {
    let open: Vec<_> = breaks.iter_mut().zip(sites).filter(|(found, _)| found.cause == Cause::Unknown).collect();
    let passed = meaning::passed_without_fault(rw, open.iter().map(|entry| *entry.1).collect());
    open.into_iter().filter(|entry| passed.contains(entry.1)).for_each(|(found, _)| found.cause = Cause::Introduced);
}

/// Covers the states from 0 to `steps`. Conformance has a lane of its own.
pub fn health(breaks: &[Break], steps: u32) -> Vec<HealthSpan> {
    let mut spans = vec![HealthSpan { first_state: 0, last_state: steps, health: Health::Valid }];
    let mut broken_until = 0;
    for found in breaks.iter().filter(|found| found.kind != BreakKind::Nonconforming) {
        let end = found.healed_at.unwrap_or(steps + 1);
        if found.step > broken_until {
            spans.push(HealthSpan { first_state: found.step, last_state: steps, health: Health::Broken });
            spans.push(HealthSpan { first_state: end, last_state: steps, health: Health::Healed });
        }
        broken_until = broken_until.max(end);
        spans.last_mut().into_iter().for_each(|healed| healed.first_state = broken_until);
    }
    for index in 1..spans.len() {
        spans[index - 1].last_state = spans[index].first_state - 1;
    }
    spans.retain(|span| span.first_state <= span.last_state);
    spans
}
