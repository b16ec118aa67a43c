//! Accounting for every step that changed anything that computes, and for each function that was run.

use rustc_hash::{FxHashMap, FxHashSet};

use super::changes::Changed;
use super::proving::{Change, Proofs};
use super::{Candidate, RecordedCheck};
use crate::data::MeaningOutcome;
use crate::ir::{Ir, Op};
use crate::meaning::functions;
use crate::meaning::proofs::Standing;
use crate::meaning::results::{FunctionSummary, Results, UncheckedSteps, WrongStep};
use crate::meaning::subject::Equivalence;
use crate::problem::counted;
use crate::timeline::Gap;
use crate::timeline::run::Recording;

/// What came of comparing a function.
struct Compared {
    outcome: Equivalence,
    wrong_steps: Vec<WrongStep>,
}

impl Compared {
    fn unchecked(gap: Gap) -> Compared {
        Compared { outcome: Equivalence::Unchecked(gap), wrong_steps: Vec::new() }
    }
}

pub fn summarize(recording: &mut Recording, check: &RecordedCheck) -> Results {
    let last_valid_state = check.last_valid_state;
    // A private function that was erased has no caller left, or the state would be invalid.
    recording.seek_state(last_valid_state);
    let is_dropped = |function: Op| !recording.is_live(function) && !recording.is_public_symbol(function);
    let changed: Vec<_> = check.changed.iter().filter(|changed| !changed.function.is_some_and(is_dropped)).collect();

    recording.seek_state(0);
    let input: &Ir = recording;
    let mut reached = FxHashSet::<Op>::default();
    let mut are_callers_compared = true;
    let mut compared = FxHashMap::default();
    let mut run_functions = Vec::new();
    for Candidate { subject, wrong_steps, .. } in &check.candidates {
        let Some(outcome) = subject.outcome().cloned() else { continue };
        if matches!(outcome, Equivalence::Unchecked(_)) {
            are_callers_compared &= functions::used_symbols(input, subject.function).next().is_none();
        } else {
            reached.extend(&subject.completed);
        }
        compared.insert(subject.function, Compared { outcome, wrong_steps: wrong_steps.clone() });
        run_functions.push(subject.function);
    }
    let is_run_by_callers = |function| are_callers_compared && functions::is_reached(input, function, &reached);

    let results = Results { proved_steps: check.proofs.steps.clone(), ..Results::default() };
    let mut writer = Writer { input, proofs: &check.proofs, results, previous: None };
    for &Changed { function, ref steps } in changed {
        let own = match function {
            None => Some(Compared::unchecked(Gap::OutsideFunctions)),
            Some(op) if !functions::is_runnable(input, op) => {
                Some(Compared::unchecked(Gap::UnknownOp(input.name(op).into())))
            }
            Some(op) if is_run_by_callers(op) => compared.remove(&op),
            Some(op) => compared.remove(&op).or(Some(Compared::unchecked(Gap::Uncalled))),
        };
        let own = own.map(|own| writer.with_proofs(function, own));
        // A comparison says nothing of the steps after the last valid state.
        let was_compared =
            own.as_ref().is_none_or(|own| matches!(own.outcome, Equivalence::Agrees(_) | Equivalence::Differs(_)));
        let covered = if was_compared { steps.partition_point(|&step| step <= last_valid_state) } else { steps.len() };
        let (steps, invalid_steps) = steps.split_at(covered);
        if let Some(own) = own {
            writer.add(function, steps, own);
        }
        if !invalid_steps.is_empty() {
            writer.add(function, invalid_steps, Compared::unchecked(Gap::InvalidIr));
        }
    }
    // What is left are public functions that no step changed, which were run for the sake of those they call.
    for function in run_functions {
        if input.is_public_symbol(function)
            && let Some(own) = compared.remove(&function)
        {
            writer.add(Some(function), &[], writer.with_proofs(Some(function), own));
        }
    }
    writer.results
}

struct Writer<'a> {
    input: &'a Ir,
    proofs: &'a Proofs,
    results: Results,
    /// The function of the latest summary.
    previous: Option<Op>,
}

impl Writer<'_> {
    fn is_proved(&self, function: Option<Op>, step: usize) -> bool {
        function.is_some_and(|function| self.proofs.changes.contains(&Change { function, step }))
    }

    fn standing(&self, function: Option<Op>) -> Standing {
        function.and_then(|function| self.proofs.functions.get(&function)).cloned().unwrap_or_default()
    }

    /// A proof makes up for runs that showed too little.
    fn with_proofs(&self, function: Option<Op>, compared: Compared) -> Compared {
        let is_proved = self.standing(function).is_proved();
        match &compared.outcome {
            Equivalence::Unchecked(gap) if is_proved && gap.yields_to_proof() => {
                Compared { outcome: Equivalence::Agrees(0), ..compared }
            }
            _ => compared,
        }
    }

    /// `function` is `None` for the ops outside any function. The outcome speaks of `steps`, which changed it.
    fn add(&mut self, function: Option<Op>, steps: &[usize], Compared { outcome, wrong_steps }: Compared) {
        let standing = self.standing(function);
        let mut steps = steps.to_vec();
        if matches!(&outcome, Equivalence::Unchecked(gap) if gap.yields_to_proof()) {
            steps.retain(|&step| !self.is_proved(function, step));
        }
        let name = function.map(|op| functions::name(self.input, op));
        let mut leave_unchecked = |gap: Gap| {
            for row in steps.chunk_by(|first, second| first + 1 == *second) {
                let last = row[row.len() - 1];
                let unchecked = UncheckedSteps { first: row[0], last, function: name.clone(), gap: gap.clone() };
                self.results.unchecked.push(unchecked);
            }
            gap.summary()
        };
        let (outcome, message) = match outcome {
            Equivalence::Agrees(count) => {
                (MeaningOutcome::Agrees, format!("no difference on {}", counted(count, "input")))
            }
            Equivalence::NothingToKeep(why) => (MeaningOutcome::NotChecked, why),
            Equivalence::Unchecked(gap) => (MeaningOutcome::NotChecked, leave_unchecked(gap)),
            Equivalence::Differs(witness) if !wrong_steps.is_empty() => match &witness.suspicion {
                Some(gap) => (MeaningOutcome::NotChecked, gap.summary()),
                None => (MeaningOutcome::Differs, witness.message.clone()),
            },
            Equivalence::Differs(_) => (MeaningOutcome::Differs, leave_unchecked(Gap::NotLocated)),
        };
        self.results.wrong_steps.extend(wrong_steps);
        let (Some(function), Some(name)) = (function, name) else { return };
        let summary = FunctionSummary { name, span: self.input.span(function), outcome, message, standing };
        let summaries = &mut self.results.functions;
        // A second outcome is about the function's last steps, which take back an agreement on the earlier ones.
        if self.previous.replace(function) != Some(function) {
            summaries.push(summary);
        } else if let Some(first) = summaries.last_mut().filter(|first| first.outcome == MeaningOutcome::Agrees) {
            *first = summary;
        }
    }
}
