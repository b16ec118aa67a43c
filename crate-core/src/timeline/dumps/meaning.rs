//! The meaning check on a log: each function that a dump changed is run before and after it.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::outcomes::Fate;
use super::survey::new_break;
use super::{Effect, LogViewer};
use crate::data::views::Progress;
use crate::data::{Break, BreakKind, Cause, MeaningCheck, MeaningOutcome, Unchecked};
use crate::log::{Excerpt, When};
use crate::meaning::Outcome;
use crate::problem::{Span, counted, problem};
use crate::timeline::Gap;
use crate::timeline::session::ProgressListener;
use crate::{limits, registry};

/// How much of the log is parsed again for the check. [`Gap::LogTooLong`] names it.
const MOST_BYTES: usize = 16 << 20;

/// How one function fared over all dumps that changed it.
#[derive(Default)]
struct Tally {
    span: Span,
    agreed: usize,
    /// Why not, for each dump across which it was not compared.
    not_compared: Vec<String>,
    difference: Option<String>,
    /// The dump since which its results have differed.
    broken_at: Option<usize>,
    /// Among the report's.
    open_breaks: Vec<usize>,
}

impl Tally {
    fn outcome(self) -> (MeaningOutcome, String) {
        let all = counted(self.agreed + self.not_compared.len(), "dump");
        match (self.difference, self.not_compared.first()) {
            (Some(message), _) => (MeaningOutcome::Differs, message),
            (_, None) => (MeaningOutcome::Agrees, format!("no difference across {all} that changed it")),
            (_, Some(why)) if self.agreed == 0 => (MeaningOutcome::NotChecked, why.clone()),
            (_, Some(why)) => {
                let count = self.not_compared.len();
                (MeaningOutcome::NotChecked, format!("in {count} of {all} that changed it; in the first, {why}"))
            }
        }
    }
}

impl LogViewer<'_> {
    pub(super) fn check_meaning(&mut self, listener: &ProgressListener) {
        if self.report.meaning.is_some() {
            return;
        }
        let due = self.due_steps();
        let mut tallies = IndexMap::<_, Tally, FxBuildHasher>::default();
        let (mut fuel, mut bytes) = (limits::CHECK_FUEL, 0);
        for (done, &index) in due.iter().enumerate() {
            if bytes > MOST_BYTES || fuel == 0 {
                self.leave_unchecked(index, None, &Gap::LogTooLong);
                continue;
            }
            bytes += self.log.dumps[index].extent.whole.range().len();
            listener(Progress { phase: "comparing results".into(), steps: index as u32 });
            let share = fuel / (due.len() - done) as u64;
            let fates = self.fates(index, index, share, &mut fuel);
            if let Some(gap) = &fates.gap {
                self.leave_unchecked(index, None, gap);
            }
            let mut since = FxHashMap::default();
            for fate in fates.functions {
                let tally =
                    tallies.entry(fate.name.clone()).or_insert_with(|| Tally { span: fate.span, ..Tally::default() });
                let is_restored = |first: usize| {
                    let overall = since.entry(first).or_insert_with(|| self.fates(first, index, share, &mut fuel));
                    overall.functions.iter().any(|it| it.name == fate.name && matches!(it.outcome, Outcome::Agrees(_)))
                };
                if matches!(fate.outcome, Outcome::Differs(_)) && tally.broken_at.is_some_and(is_restored) {
                    tally.broken_at = None;
                    for open in tally.open_breaks.drain(..) {
                        self.report.breaks[open].healed_at = Some(index as u32 + 1);
                    }
                } else {
                    self.record(index, fate, tally);
                }
            }
        }
        let check = |(function, tally): (String, Tally)| {
            let place = self.source.place(tally.span);
            let (outcome, message) = tally.outcome();
            MeaningCheck { function, place, outcome, message }
        };
        self.report.meaning = Some(tallies.into_iter().map(check).collect());
        self.conclude();
    }

    /// The steps whose two states are to be run. Those that cannot be, and have no gap yet, get one.
    fn due_steps(&mut self) -> Vec<usize> {
        let mut due = Vec::new();
        for index in 0..self.steps.len() {
            let (step, dump) = (&self.steps[index], &self.log.dumps[index]);
            if step.effect == Effect::First || !step.is_comparable || dump.header.has_failed {
                continue;
            }
            // The driver's log dumps loops alone, whose value names may have shifted against those of their function.
            let is_pieced =
                dump.header.when == When::Rewrite && step.earlier.as_ref().and_then(Excerpt::only_span).is_none();
            match step.effect {
                Effect::Changed if is_pieced => self.leave_unchecked(index, None, &Gap::Fragment),
                Effect::Changed => due.push(index),
                _ => {}
            }
            if self.may_hide_changes(index) {
                self.leave_unchecked(index, None, &Gap::HiddenConstants);
            }
        }
        due
    }

    /// The text of an op does not show the data of an elided constant or of a resource.
    fn may_hide_changes(&self, index: usize) -> bool {
        let (text, step) = (&*self.source.text, &self.steps[index]);
        let resources =
            |state: &str| state.split_once("{-#").map(|parts| parts.1.split_whitespace().collect::<String>());
        let has_other_resources = |own: String| {
            step.earlier.as_ref().and_then(|earlier| resources(&earlier.text(text))).is_some_and(|old| old != own)
        };
        let own = &text[self.log.dumps[index].extent.whole.range()];
        step.author.is_some() && (own.contains("__elided__") || resources(own).is_some_and(has_other_resources))
    }

    fn leave_unchecked(&mut self, index: usize, function: Option<String>, gap: &Gap) {
        self.report.unchecked.push(Unchecked::new(index + 1, self.title(index), function, gap));
    }

    fn record(&mut self, index: usize, Fate { name, span, outcome }: Fate, tally: &mut Tally) {
        let gap = match outcome {
            Outcome::Agrees(_) => return tally.agreed += 1,
            Outcome::NothingToKeep(why) => return tally.not_compared.push(why),
            Outcome::Unchecked(gap) => gap,
            Outcome::Differs(difference) => {
                let message = difference.map_or_else(|| "its results differ".into(), |it| it.message);
                let is_between_passes =
                    self.log.dumps[index].header.when == When::Before && self.steps[index].author.is_none();
                if !is_between_passes {
                    let (rule, op) = (self.steps[index].rule(&self.log), registry::FUNCTION.name);
                    let found = new_break(&self.source, index, rule, op, &problem!("meaning", "{message}").at(span));
                    tally.broken_at.get_or_insert(index);
                    tally.open_breaks.push(self.report.breaks.len());
                    tally.difference.get_or_insert(message);
                    self.report.breaks.push(Break { kind: BreakKind::Meaning, cause: Cause::Introduced, ..found });
                    return;
                }
                Gap::UnnamedChange(message)
            }
        };
        tally.not_compared.push(gap.summary());
        self.leave_unchecked(index, Some(name), &gap);
    }
}
