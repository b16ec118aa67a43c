//! What the meaning check found, and how that enters the report.

use std::rc::Rc;

use super::witness::{Examiner, Witness};
use crate::data::{Break, Cause, MeaningCheck, MeaningOutcome, Unchecked};
use crate::problem::{Problem, Span};
use crate::timeline::{Gap, ProgressListener, Timeline};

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
    /// The first step that may be the one at fault, if the states since then were not run.
    pub since: usize,
    /// The last state before it in which the function did not differ.
    pub earlier: usize,
    pub healed_at: Option<usize>,
    pub function: Span,
    /// The function's own, such as `func.func`.
    pub op_name: &'static str,
    pub witness: Rc<Witness>,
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

    pub fn add_to(self, timeline: &mut Timeline, listener: &ProgressListener) {
        let mut examiner = Examiner::new(timeline, listener);
        let examine = |wrong: &WrongStep| examiner.difference(&wrong.witness, wrong.earlier, wrong.step);
        let differences: Vec<_> = self.wrong_steps.iter().map(examine).collect();
        let session = timeline.session();
        let steps = timeline.steps();
        let mut breaks = Vec::new();
        let mut unchecked = Vec::new();
        for (wrong, difference) in self.wrong_steps.into_iter().zip(differences) {
            if let Some(gap) = &wrong.witness.suspicion {
                let function = Some(wrong.witness.callee.name.clone());
                unchecked.push(Unchecked {
                    difference,
                    ..Unchecked::new(wrong.step, steps.title(wrong.step), function, gap)
                });
                continue;
            }
            let WrongStep { since, step, .. } = wrong;
            let mut message = wrong.witness.message.clone();
            if since < step {
                message +=
                    &format!("; any of steps {since} to {step} may be at fault, as the states between were not run");
            }
            let problem = Problem::new("meaning", message).at(wrong.function);
            let found = steps.meaning_break(session, wrong.step, wrong.op_name, &problem);
            let healed_at = wrong.healed_at.map(|step| step as u32);
            breaks.push(Break { cause: Cause::Introduced, healed_at, difference, ..found });
        }
        for UncheckedSteps { first, last, function, gap } in self.unchecked {
            let rule = if first == 0 { String::new() } else { steps.title(first) };
            let entry = Unchecked::new(first, rule, function, &gap);
            unchecked.push(Unchecked { last_step: last as u32, ..entry });
        }
        let mut checks = Vec::new();
        for FunctionSummary { name, span, outcome, message } in self.functions {
            checks.push(MeaningCheck {
                function: name,
                place: session.source.place(span),
                outcome,
                proved: false,
                message,
            });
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
