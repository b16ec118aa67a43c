//! What the meaning check found, and how that enters the report.

use crate::data::{Break, Cause, MeaningCheck, MeaningOutcome, Unchecked};
use crate::problem::{Problem, Span};
use crate::timeline::{Gap, Timeline};

#[derive(Default)]
pub struct Results {
    pub wrong_steps: Vec<WrongStep>,
    pub unchecked: Vec<UncheckedSteps>,
    pub functions: Vec<FunctionSummary>,
    /// The indices of those of the report's breaks whose op the input runs through without a fault.
    pub introduced_breaks: Vec<usize>,
}

/// A step that changed what a function computes.
pub struct WrongStep {
    pub step: usize,
    pub healed_at: Option<usize>,
    pub function: Span,
    /// The function's own, such as `func.func`.
    pub op_name: &'static str,
    pub message: String,
}

/// Steps in a row.
pub struct UncheckedSteps {
    pub first: usize,
    pub last: usize,
    pub function: Option<String>,
    pub gap: Gap,
}

pub struct FunctionSummary {
    pub name: String,
    pub span: Span,
    pub outcome: MeaningOutcome,
    pub message: String,
}

impl Results {
    pub fn leave_unchecked(&mut self, step: usize, function: Option<String>, gap: Gap) {
        self.unchecked.push(UncheckedSteps { first: step, last: step, function, gap });
    }

    pub fn add_to(self, timeline: &mut Timeline) {
        let session = timeline.session();
        let steps = timeline.steps();
        let mut breaks = Vec::new();
        for WrongStep { step, healed_at, function, op_name, message } in self.wrong_steps {
            let found = steps.meaning_break(session, step, op_name, &Problem::new("meaning", message).at(function));
            breaks.push(Break { cause: Cause::Introduced, healed_at: healed_at.map(|step| step as u32), ..found });
        }
        let mut unchecked = Vec::new();
        for UncheckedSteps { first, last, function, gap } in self.unchecked {
            let entry = Unchecked::new(first, steps.title(first), function, &gap);
            unchecked.push(Unchecked { last_step: last as u32, ..entry });
        }
        let mut checks = Vec::new();
        for FunctionSummary { name, span, outcome, message } in self.functions {
            checks.push(MeaningCheck { function: name, place: session.source.place(span), outcome, message });
        }
        timeline.amend(|report| {
            for index in self.introduced_breaks {
                report.breaks[index].cause = Cause::Introduced;
            }
            for found in &breaks {
                // The break now says what the warning of its defect did.
                report.diagnostics.retain(|one| found.defect.as_ref() != Some(&one.code) || found.place != one.place);
            }
            report.breaks.append(&mut breaks);
            report.unchecked.append(&mut unchecked);
            report.meaning = Some(checks);
        });
    }
}
