//! From the steps of a run to its breaks.

use rustc_hash::{FxHashMap, FxHashSet};

use super::conformance::NewViolation;
use super::{Recording, warnings};
use crate::data::{Break, BreakKind, Cause};
use crate::defects::{DYNAMIC_CONSTANT, REPLACEMENT_TYPE};
use crate::input::source::Source;
use crate::ir::Op;
use crate::problem::{Problem, Span};
use crate::rewrite::{Halt, Step};

/// The code of a `crash` break that mlir-opt may survive.
pub const UNDEFINED_BEHAVIOUR: &str = "undefined-behaviour";

pub struct FoundBreak {
    pub reported: Break,
    /// Where the faulty op stands in the input.
    site: Span,
}

#[derive(Clone, Copy)]
pub struct BreakSite {
    /// Among the report's breaks.
    pub index: usize,
    /// Where the faulty op stands in the input.
    pub site: Span,
}

/// A break of `op` at a step. It does not heal.
pub fn new(recording: &Recording, source: &Source, step: usize, kind: BreakKind, op: Op, problem: &Problem) -> Break {
    let mut defect = recording.step(step).defects().last();
    if defect.is_none() && kind == BreakKind::Loop {
        // A loop is noticed some steps after the rule that starts it.
        defect = recording.steps.iter().flat_map(Step::defects).find(|defect| defect.hangs);
    }
    let is_always_wrong = defect.is_some_and(|defect| [&DYNAMIC_CONSTANT, &REPLACEMENT_TYPE].contains(defect));
    let place = source.place(problem.span.unwrap_or(recording.span(op)));
    Break {
        cause: if is_always_wrong { Cause::Introduced } else { Cause::Unknown },
        defect: defect.map(|defect| defect.id.into()),
        trunk: defect.map(|defect| defect.on_trunk()),
        ..Break::new(step, kind, recording.rule_name(step), recording.name(op), place, problem)
    }
}

/// The verifier's errors and the halt, in order. `sure_faults` has the ops at which the input was sure to fault.
pub fn of_steps(recording: &Recording, source: &Source, sure_faults: &FxHashSet<Span>) -> Vec<FoundBreak> {
    let found = |step: usize, kind, op, problem: &Problem| {
        let mut reported = new(recording, source, step, kind, op, problem);
        let site = recording.span(op);
        if sure_faults.contains(&site) || sure_faults.contains(&recording.span(recording.step(step).op)) {
            reported.cause = Cause::Exposed;
        }
        FoundBreak { reported, site }
    };
    let mut breaks = Vec::<FoundBreak>::new();
    // The breaks that have not healed, by the position of their errors.
    let mut open = FxHashMap::<Span, Vec<usize>>::default();
    for (number, step) in (1..).zip(&recording.steps) {
        let Some(diagnostics) = &step.diagnostics else { continue };
        for healed in diagnostics.healed.iter().filter_map(|span| open.remove(span)).flatten() {
            breaks[healed].reported.healed_at = Some(number as u32);
        }
        for error in &diagnostics.new_errors {
            open.entry(error.problem.span.unwrap_or_default()).or_default().push(breaks.len());
            breaks.push(found(number, BreakKind::Invalid, error.op, &error.problem));
        }
    }
    let (kind, code) = match recording.rw.trace.halt {
        Some(Halt::Crash(_)) => (BreakKind::Crash, "crash"),
        Some(Halt::Undefined(_)) => (BreakKind::Crash, UNDEFINED_BEHAVIOUR),
        Some(Halt::Loop(_)) => (BreakKind::Loop, "loop"),
        Some(Halt::Limit { .. }) | None => return breaks,
    };
    if let Some(halt) = warnings::of_halt(&recording.rw, &recording.steps) {
        let last = recording.steps.len();
        breaks.push(found(last, kind, recording.step(last).op, &Problem { code, ..*halt }));
    }
    breaks
}

pub fn of_violation(recording: &Recording, source: &Source, violation: &NewViolation) -> FoundBreak {
    let NewViolation { step, found, healed_at } = violation;
    let reported = Break {
        cause: Cause::Introduced,
        healed_at: healed_at.map(|step| step as u32),
        ..new(recording, source, *step, BreakKind::Nonconforming, found.op, &found.problem)
    };
    FoundBreak { reported, site: recording.span(found.op) }
}

/// Those whose cause is not known.
pub fn unexplained(breaks: &[FoundBreak]) -> Vec<BreakSite> {
    let mut sites = Vec::new();
    for (index, found) in breaks.iter().enumerate() {
        if found.reported.cause == Cause::Unknown {
            sites.push(BreakSite { index, site: found.site });
        }
    }
    sites
}
