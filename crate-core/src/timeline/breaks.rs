//! From the steps of a run to its breaks.

use rustc_hash::{FxHashMap, FxHashSet};

use super::conformance::Lapse;
use super::run::Recording;
use crate::data::views::{Health, HealthSpan};
use crate::data::{Break, BreakKind, Cause, Diagnostic, Severity};
use crate::defects::{DYNAMIC_CONSTANT, REPLACEMENT_TYPE};
use crate::input::source::Source;
use crate::ir::{Hazard, Op};
use crate::meaning;
use crate::meaning::Difference;
use crate::problem::{Problem, Span, problem};
use crate::rewrite::{Divergence, DivergenceCause, Halt, Rewriter, Rule, Step};

/// The code of a `crash` break that mlir-opt may survive.
pub const UNDEFINED_BEHAVIOUR: &str = "undefined-behaviour";

/// The step that stopped the run, and why.
pub fn halt<'a>(rw: &Rewriter, steps: &'a [Step]) -> Option<(&'a Step, String)> {
    let step = steps.last()?;
    let message = match rw.trace.halt.as_ref()? {
        Halt::Crash(how) => format!("mlir-opt would die in {}: {how}", crate::timeline::run::rule_name(rw, step)),
        Halt::Undefined(how) => {
            let program = if matches!(step.rule, Rule::User(..)) { "MLIR" } else { "mlir-opt" };
            let rule = crate::timeline::run::rule_name(rw, step);
            format!("{program} has undefined behaviour in {rule}: {how}. It may die, or go on with any result")
        }
        Halt::Loop(why) => format!("mlir-opt would not finish: {why}"),
        Halt::Limit { limit, rules } => format!("the run was given up at Crease's limit of {limit}{rules}"),
    };
    Some((step, message))
}

/// A place from which on the run may differ from mlir-opt's. It is no break, and no all-clear.
pub struct LimitReached {
    /// The step that was next, or else the last one. It is 0 only in a run without steps.
    pub step: usize,
    /// A clause in lower case that names the limit and its value.
    pub reason: String,
}

/// Where a limit kept a rule from applying or ended the run, or Crease does not copy a fault of mlir-opt's, in order.
/// Each reason comes once.
pub fn limits_reached(rw: &Recording) -> Vec<LimitReached> {
    let last = rw.steps.len();
    let mut reached = Vec::new();
    for (gap, reason) in distinct_gaps(&rw.rw) {
        reached.push(LimitReached { step: last.min(gap.steps + 1), reason });
    }
    if let (Some(Halt::Limit { .. }), Some((_, reason))) = (&rw.rw.trace.halt, halt(&rw.rw, &rw.steps)) {
        reached.push(LimitReached { step: last, reason });
    }
    reached
}

/// The first gap that has each reason.
fn distinct_gaps(rw: &Rewriter) -> Vec<(&Divergence, String)> {
    let mut distinct = Vec::new();
    for gap in &rw.trace.divergences {
        let reason = gap_reason(rw, gap);
        if distinct.iter().all(|(_, earlier)| *earlier != reason) {
            distinct.push((gap, reason));
        }
    }
    distinct
}

fn gap_reason(rw: &Rewriter, gap: &Divergence) -> String {
    match gap.cause {
        DivergenceCause::Limit(rule, limit) => {
            format!("{} stopped at Crease's limit of {limit}, where mlir-opt goes on", rule.name(rw.name(gap.op)))
        }
        DivergenceCause::Hazard(hazard) => {
            let fault = match hazard {
                Hazard::MisreadSum => "misreads 'e + (e floordiv q * q - 1)' as 'e mod q' in a type too",
                Hazard::NoBits => "can die on the type i0",
                Hazard::ComplexBits => "garbles the elements of a complex<i1> literal",
            };
            format!("mlir-opt {fault}, which Crease does not reproduce")
        }
    }
}

/// One for each reason for which the run went on, though not as mlir-opt does.
pub fn gap_warnings(rw: &Rewriter, source: &Source) -> Vec<Diagnostic> {
    let warning = |(gap, reason): (&Divergence, String)| {
        source.diagnostic(Severity::Warning, &Problem::new("limit", reason).at(rw.span(gap.op)))
    };
    distinct_gaps(rw).into_iter().map(warning).collect()
}

/// The break that ended the run, with its code. A limit is none.
fn halting_break(halt: &Halt) -> Option<(BreakKind, &'static str)> {
    match halt {
        Halt::Crash(_) => Some((BreakKind::Crash, "crash")),
        Halt::Undefined(_) => Some((BreakKind::Crash, UNDEFINED_BEHAVIOUR)),
        Halt::Loop(_) => Some((BreakKind::Loop, "loop")),
        Halt::Limit { .. } => None,
    }
}

/// One for each place where a known defect fired, in the steps whose number passes a test.
pub fn defect_warnings(
    rw: &Rewriter,
    steps: &[Step],
    source: &Source,
    is_wanted: &dyn Fn(usize) -> bool,
) -> Vec<Diagnostic> {
    let (mut warnings, mut seen) = (Vec::new(), FxHashSet::default());
    for (_, step) in (1..).zip(steps).filter(|step| is_wanted(step.0)) {
        let span = rw.span(step.op);
        for defect in step.defects().iter().filter(|defect| seen.insert((defect.id, span))) {
            let (rule, id) = (crate::timeline::run::rule_name(rw, step), defect.id);
            let warning = problem!(id, "{rule} meets a known defect of MLIR 22 here; --fix={id} guards against it");
            warnings.push(source.diagnostic(Severity::Warning, &warning.at(span).note(span, defect.explanation)));
        }
    }
    warnings
}

/// A break at step `number`, which is not healed.
fn new(rw: &Recording, source: &Source, number: usize, kind: BreakKind, op: Op, problem: &Problem) -> Break {
    let step = &rw.steps[number - 1];
    let hang = || rw.steps.iter().flat_map(Step::defects).find(|defect| defect.hangs);
    let defect = step.defects().last().or_else(|| (kind == BreakKind::Loop).then(hang)?).copied();
    let is_always_wrong = defect.is_some_and(|defect| [&DYNAMIC_CONSTANT, &REPLACEMENT_TYPE].contains(&defect));
    Break {
        step: number as u32,
        kind,
        cause: if is_always_wrong { Cause::Introduced } else { Cause::Unknown },
        healed_at: None,
        rule: crate::timeline::run::rule_name(rw, step),
        op: rw.name(op).into(),
        place: source.place(problem.span.unwrap_or(rw.span(op))),
        code: problem.code.into(),
        message: problem.message.clone(),
        defect: defect.map(|defect| defect.id.into()),
    }
}

pub fn of_meaning(rw: &Recording, source: &Source, difference: &Difference) -> Break {
    let (op, problem) = (rw.steps[difference.step - 1].op, problem!("meaning", "{}", difference.message));
    let healed_at = difference.healed_at.map(|step| step as u32);
    Break { cause: Cause::Introduced, healed_at, ..new(rw, source, difference.step, BreakKind::Meaning, op, &problem) }
}

pub fn of_lapse(rw: &Recording, source: &Source, Lapse { step, found, healed_at }: &Lapse) -> Break {
    let lapse = new(rw, source, *step, BreakKind::Nonconforming, found.op, &found.problem);
    Break { cause: Cause::Introduced, healed_at: healed_at.map(|step| step as u32), ..lapse }
}

/// For a run that recorded its steps: its breaks, and where the op of each stands in the input. `doomed` has the ops
/// that the input was sure to fault at.
pub fn breaks(rw: &Recording, source: &Source, doomed: &FxHashSet<Span>) -> (Vec<Break>, Vec<Span>) {
    let mut sites = Vec::new();
    let (mut breaks, mut open) = (Vec::<Break>::new(), FxHashMap::<Span, Vec<usize>>::default());
    for (number, step) in (1..).zip(&rw.steps) {
        let Some(trouble) = &step.diagnostics else { continue };
        for healed in trouble.healed.iter().filter_map(|span| open.remove(span)).flatten() {
            breaks[healed].healed_at = Some(number as u32);
        }
        for found in &trouble.new_errors {
            open.entry(found.problem.span.unwrap_or_default()).or_default().push(breaks.len());
            breaks.push(new(rw, source, number, BreakKind::Invalid, found.op, &found.problem));
            sites.push(rw.span(found.op));
        }
    }
    if let Some((step, message)) = halt(&rw.rw, &rw.steps)
        && let Some((kind, code)) = rw.rw.trace.halt.as_ref().and_then(halting_break)
    {
        breaks.push(new(rw, source, rw.steps.len(), kind, step.op, &Problem::new(code, message)));
        sites.push(rw.span(step.op));
    }
    for (found, site) in breaks.iter_mut().zip(&sites) {
        if doomed.contains(site) || doomed.contains(&rw.span(rw.steps[found.step as usize - 1].op)) {
            found.cause = Cause::Exposed;
        }
    }
    (breaks, sites)
}

/// A break of unknown cause was introduced if the input can run through its op without a fault.
pub fn clear_input(rw: &mut Recording, breaks: &mut [Break], sites: &[Span]) {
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
