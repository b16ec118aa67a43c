//! How one function fared over all steps that changed it.

use super::comparison::FunctionOutcome;
use crate::data::MeaningOutcome;
use crate::meaning::results::{FunctionSummary, Results, WrongStep};
use crate::meaning::subject::Equivalence;
use crate::problem::{Span, counted};
use crate::timeline::{Author, Gap};

#[derive(Default)]
pub struct TrackRecord {
    /// Where the first of those steps shows it.
    span: Span,
    /// Across how many steps it agreed.
    agreed: usize,
    /// Why not, for each step across which it was not compared.
    not_compared: Vec<String>,
    first_difference: Option<String>,
    /// The step since which its results have differed.
    pub broken_since: Option<usize>,
    /// The indices of those of the results' wrong steps that have not healed.
    open: Vec<usize>,
}

impl TrackRecord {
    pub fn new(span: Span) -> TrackRecord {
        TrackRecord { span, ..TrackRecord::default() }
    }

    pub fn add(&mut self, step: usize, author: Author, function: &FunctionOutcome, results: &mut Results) {
        let gap = match function.outcome.clone() {
            Equivalence::Agrees(_) => return self.agreed += 1,
            Equivalence::NothingToKeep(why) => return self.not_compared.push(why),
            Equivalence::Unchecked(gap) => gap,
            Equivalence::Differs(witness) if author == Author::Unnamed => Gap::UnnamedChange(witness.message.clone()),
            Equivalence::Differs(witness) => {
                self.broken_since.get_or_insert(step);
                self.first_difference.get_or_insert_with(|| witness.message.clone());
                self.open.push(results.wrong_steps.len());
                let FunctionOutcome { span, op_name, .. } = *function;
                results.wrong_steps.push(WrongStep {
                    step,
                    earlier: step - 1,
                    healed_at: None,
                    function: span,
                    op_name,
                    witness,
                });
                return;
            }
        };
        self.not_compared.push(gap.summary());
        results.leave_unchecked(step, Some(function.name.clone()), gap);
    }

    /// A step has given the function back the results that it had before it broke.
    pub fn heal(&mut self, step: usize, results: &mut Results) {
        self.broken_since = None;
        for index in self.open.drain(..) {
            results.wrong_steps[index].healed_at = Some(step);
        }
    }

    pub fn summary(self, name: String) -> FunctionSummary {
        let all = counted(self.agreed + self.not_compared.len(), "dump");
        let (outcome, message) = match (self.first_difference, self.not_compared.first()) {
            (Some(message), _) => (MeaningOutcome::Differs, message),
            (_, None) => (MeaningOutcome::Agrees, format!("no difference across {all} that changed it")),
            (_, Some(why)) if self.agreed == 0 => (MeaningOutcome::NotChecked, why.clone()),
            (_, Some(why)) => {
                let count = self.not_compared.len();
                (MeaningOutcome::NotChecked, format!("in {count} of {all} that changed it; in the first, {why}"))
            }
        };
        FunctionSummary { name, span: self.span, outcome, message }
    }
}
