//! What the meaning check found on a run, as the breaks, gaps and outcomes of its report.

use super::{Finding, Outcome, functions};
use crate::data::{MeaningCheck, MeaningOutcome, Report, Unchecked};
use crate::input::source::Source;
use crate::problem::counted;
use crate::timeline::run::Recording;
use crate::timeline::{Gap, breaks};

pub fn record(report: &mut Report, rw: &Recording, source: &Source, findings: Vec<Finding>) {
    let mut checks = Vec::new();
    let mut previous = None;
    for Finding { function, steps, outcome } in findings {
        let name = function.map(|op| functions::name(rw, op));
        let mut leave_unchecked = |gap: &Gap| {
            for row in steps.chunk_by(|first, second| first + 1 == *second) {
                let rule = rw.rule_name(row[0]);
                let last_step = row[row.len() - 1] as u32;
                report.unchecked.push(Unchecked { last_step, ..Unchecked::new(row[0], rule, name.clone(), gap) });
            }
        };
        let (outcome, message) = match outcome {
            Outcome::Agrees(count) => (MeaningOutcome::Agrees, format!("no difference on {}", counted(count, "input"))),
            Outcome::NothingToKeep(why) => (MeaningOutcome::NotChecked, why),
            Outcome::Unchecked(gap) => {
                leave_unchecked(&gap);
                (MeaningOutcome::NotChecked, gap.summary())
            }
            Outcome::Differs(None) => {
                leave_unchecked(&Gap::NotLocated);
                (MeaningOutcome::Differs, Gap::NotLocated.summary())
            }
            Outcome::Differs(Some(difference)) => {
                let found = breaks::of_meaning(rw, source, &difference);
                // The break now says what the warning of its defect did.
                report.diagnostics.retain(|one| (Some(&one.code), one.place) != (found.defect.as_ref(), found.place));
                report.breaks.push(found);
                (MeaningOutcome::Differs, difference.message)
            }
        };
        let (Some(op), Some(name)) = (function, name) else { continue };
        let check = MeaningCheck { function: name, place: source.place(rw.span(op)), outcome, message };
        // A second finding is about the function's last steps, which take back an agreement on the earlier ones.
        if previous.replace(op) != Some(op) {
            checks.push(check);
        } else if let Some(first) = checks.last_mut().filter(|first| first.outcome == MeaningOutcome::Agrees) {
            *first = check;
        }
    }
    report.meaning = Some(checks);
}
