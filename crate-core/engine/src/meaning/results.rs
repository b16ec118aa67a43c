//! What the meaning check found, and how that enters the report.

use std::rc::Rc;

use super::proofs::Standing;
use super::witness::{Examiner, Witness};
use crate::data::{Break, Cause, Difference, MeaningCheck, MeaningOutcome, ProvedSteps, Report, Unchecked};
use crate::problem::{Problem, Span};
use crate::timeline::{Gap, ProgressListener, Session, Timeline};

#[derive(Clone, Default)]
pub struct Results {
    pub wrong_steps: Vec<WrongStep>,
    pub unchecked: Vec<UncheckedSteps>,
    pub functions: Vec<FunctionSummary>,
    /// The steps that are proved for each function that they changed.
    pub proved_steps: Vec<usize>,
    /// The indices of those of the report's breaks whose op the input runs through without a fault.
    pub introduced_breaks: Vec<usize>,
}

/// A step that changed what a function computes.
#[derive(Clone)]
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
#[derive(Clone)]
pub struct UncheckedSteps {
    pub first: usize,
    pub last: usize,
    pub function: Option<String>,
    pub gap: Gap,
}

#[derive(Clone)]
pub struct FunctionSummary {
    pub name: String,
    pub span: Span,
    pub outcome: MeaningOutcome,
    /// What the tests found.
    pub message: String,
    pub standing: Standing,
}

impl Results {
    pub fn leave_unchecked(&mut self, step: usize, function: Option<String>, gap: Gap) {
        self.unchecked.push(UncheckedSteps { first: step, last: step, function, gap });
    }
}

impl FunctionSummary {
    fn into_check(self, session: &Session) -> MeaningCheck {
        let FunctionSummary { name, span, outcome, message, standing } = self;
        let standing = if outcome == MeaningOutcome::Agrees { standing } else { Standing::Tested };
        MeaningCheck {
            function: name,
            place: session.source.place(span),
            outcome,
            proved: standing.is_proved(),
            why_not_proved: standing.why_not_proved(),
            message: standing.message(&message),
        }
    }
}

/// Writes the report after the tests, and anew after the proofs.
pub struct Reporter {
    /// From before the meaning check.
    untested: Report,
    /// Finding where two runs part is dear, so it is done once for each witness.
    examined: Vec<Examined>,
}

struct Examined {
    witness: Rc<Witness>,
    difference: Option<Box<Difference>>,
}

/// Leaves out the steps that are in doubt for a reason that no function shows.
fn proved_rows(steps: &[usize], report: &Report) -> Vec<ProvedSteps> {
    let mut is_proved = vec![false; report.steps as usize + 1];
    steps.iter().for_each(|&step| is_proved[step] = true);
    report.breaks.iter().for_each(|found| is_proved[found.step as usize] = false);
    report.unchecked.iter().for_each(|gap| is_proved[gap.step as usize..=gap.last_step as usize].fill(false));
    let mut rows = Vec::<ProvedSteps>::new();
    for step in (1..=report.steps).filter(|&step| is_proved[step as usize]) {
        match rows.last_mut() {
            Some(row) if row.last_step + 1 == step => row.last_step = step,
            _ => rows.push(ProvedSteps { step, last_step: step }),
        }
    }
    rows
}

impl Reporter {
    pub fn new(untested: Report) -> Reporter {
        Reporter { untested, examined: Vec::new() }
    }

    fn difference(&mut self, wrong: &WrongStep, examiner: &mut Examiner) -> Option<Box<Difference>> {
        if let Some(known) = self.examined.iter().find(|known| Rc::ptr_eq(&known.witness, &wrong.witness)) {
            return known.difference.clone();
        }
        let difference = examiner.difference(&wrong.witness, wrong.earlier, wrong.step);
        self.examined.push(Examined { witness: wrong.witness.clone(), difference: difference.clone() });
        difference
    }

    pub fn write(&mut self, results: Results, timeline: &mut Timeline, listener: &ProgressListener) {
        let mut examiner = Examiner::new(timeline, listener);
        let differences: Vec<_> =
            results.wrong_steps.iter().map(|wrong| self.difference(wrong, &mut examiner)).collect();
        let session = timeline.session();
        let steps = timeline.steps();
        let mut breaks = Vec::new();
        let mut unchecked = Vec::new();
        for (wrong, difference) in results.wrong_steps.into_iter().zip(differences) {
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
        for UncheckedSteps { first, last, function, gap } in results.unchecked {
            let rule = if first == 0 { String::new() } else { steps.title(first) };
            let entry = Unchecked::new(first, rule, function, &gap);
            unchecked.push(Unchecked { last_step: last as u32, ..entry });
        }
        let checks = results.functions.into_iter().map(|function| function.into_check(session)).collect();
        timeline.amend(|report| {
            report.clone_from(&self.untested);
            for index in results.introduced_breaks {
                report.breaks[index].cause = Cause::Introduced;
            }
            for found in &breaks {
                // The break now says what the warning of its defect did.
                report.diagnostics.retain(|one| found.defect.as_ref() != Some(&one.code) || found.place != one.place);
            }
            report.breaks.append(&mut breaks);
            report.unchecked.append(&mut unchecked);
            report.proved = proved_rows(&results.proved_steps, report);
            report.meaning = Some(checks);
        });
    }
}
