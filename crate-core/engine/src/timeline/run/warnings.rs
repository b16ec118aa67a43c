//! Telling the user where a run met a defect, stopped, or parted from mlir-opt. `crease opt` tells the same.

use rustc_hash::FxHashSet;

use super::Recording;
use super::recording::rule_name;
use crate::data::{Diagnostic, Severity, Unchecked};
use crate::input::source::Source;
use crate::ir::{Hazard, Ir};
use crate::problem::{Problem, problem};
use crate::rewrite::{Divergence, DivergenceCause, Halt, Rewriter, Rule, Step};
use crate::timeline::Gap;

/// Why the run stopped, if it did, at the op of its last step.
pub fn of_halt(rw: &Rewriter, steps: &[Step]) -> Option<Box<Problem>> {
    let halt = rw.trace.halt.as_ref()?;
    let step = steps.last()?;
    let rule = rule_name(rw, step);
    let message = match halt {
        Halt::Crash(how) => format!("mlir-opt would die in {rule}: {how}"),
        Halt::Undefined(how) => {
            let program = if matches!(step.rule, Rule::User(..)) { "MLIR" } else { "mlir-opt" };
            format!("{program} has undefined behaviour in {rule}: {how}. It may die, or go on with any result")
        }
        Halt::Loop(why) => format!("mlir-opt would not finish: {why}"),
        Halt::Limit { limit, rules } => format!("the run was given up at Crease's limit of {limit}{rules}"),
    };
    Some(Problem::new("halted", message).at(rw.span(step.op)))
}

/// One for each place where a known defect fired, in the steps whose number passes a test.
pub fn of_defects(ir: &Ir, steps: &[Step], source: &Source, is_wanted: &dyn Fn(usize) -> bool) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let mut seen = FxHashSet::default();
    for (number, step) in (1..).zip(steps) {
        for defect in step.defects() {
            let span = ir.span(step.op);
            let id = defect.id;
            if is_wanted(number) && seen.insert((id, span)) {
                let rule = rule_name(ir, step);
                let warning = problem!(id, "{rule} meets a known defect of MLIR 22 here; --fix={id} guards against it");
                let warning = warning.at(span).note(span, format!("{} {}", defect.explanation, defect.on_trunk()));
                warnings.push(source.diagnostic(Severity::Warning, &warning));
            }
        }
    }
    warnings
}

/// One for each reason for which the run went on, though not as mlir-opt does.
pub fn of_divergences(rw: &Rewriter, source: &Source) -> Vec<Diagnostic> {
    let warning = |Explained { divergence, reason }| {
        source.diagnostic(Severity::Warning, &Problem::new("limit", reason).at(rw.span(divergence.op)))
    };
    distinct_divergences(rw).into_iter().map(warning).collect()
}

/// The places from which on the run may differ from mlir-opt's, in order. They are no breaks, and no all-clear.
pub(super) fn limits_reached(recording: &Recording) -> Vec<Unchecked> {
    let last = recording.steps.len();
    let at = |step, gap| Unchecked::new(step, recording.rule_name(step), None, &gap);
    let mut reached = Vec::new();
    for Explained { divergence, reason } in distinct_divergences(&recording.rw) {
        let is_undecided = matches!(divergence.cause, DivergenceCause::Unknown(..));
        let gap = if is_undecided { Gap::UndecidedRule(reason) } else { Gap::Limit(reason) };
        // It goes by the step that was next, or else by the last one.
        reached.push(at(last.min(divergence.steps + 1), gap));
    }
    if matches!(recording.rw.trace.halt, Some(Halt::Limit { .. }))
        && let Some(halt) = of_halt(&recording.rw, &recording.steps)
    {
        reached.push(at(last, Gap::Limit(halt.message)));
    }
    reached
}

struct Explained<'a> {
    divergence: &'a Divergence,
    /// A clause in lower case.
    reason: String,
}

/// The first that has each reason.
fn distinct_divergences(rw: &Rewriter) -> Vec<Explained<'_>> {
    let mut distinct = Vec::<Explained>::new();
    for divergence in &rw.trace.divergences {
        let reason = reason(rw, divergence);
        if distinct.iter().all(|earlier| earlier.reason != reason) {
            distinct.push(Explained { divergence, reason });
        }
    }
    distinct
}

fn reason(ir: &Ir, divergence: &Divergence) -> String {
    match divergence.cause {
        DivergenceCause::Limit(rule, limit) => {
            let rule = rule.name(ir.name(divergence.op));
            format!("{rule} stopped at Crease's limit of {limit}, where mlir-opt goes on")
        }
        DivergenceCause::Unknown(rule, unknown) => {
            let rule = rule.name(ir.name(divergence.op));
            format!("{rule} was not applied, as Crease does not know {unknown}")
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
