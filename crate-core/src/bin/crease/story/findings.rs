//! What stands below the diff of a step: its breaks, what was not checked, and how to replay a difference.

use crease_core::api::page::{Catalog, Request, Response};
use crease_core::api::{Break, BreakKind, Cause, Difference, Divergence, Severity, Unchecked};

use super::super::render::{BOLD, YELLOW};
use super::super::replay;
use super::Story;

/// `--json` lists them all.
const MOST_BREAKS_OF_A_STEP: usize = 5;

impl Story<'_> {
    /// They are of one step.
    pub(super) fn gaps(&mut self, gaps: &[&Unchecked]) {
        for gap in gaps.iter().take(MOST_BREAKS_OF_A_STEP) {
            let label = if gap.suspect { "suspect: " } else { "not checked: " };
            let function = gap.function.as_ref().map(|name| format!("in @{name}, ")).unwrap_or_default();
            self.page.put(YELLOW.bold(), label).plain(&format!("{function}{}\n", gap.reason));
            self.difference(gap.difference.as_deref(), gaps.len());
        }
        if gaps.len() > MOST_BREAKS_OF_A_STEP {
            self.page.plain(&format!("The step has {} more of these.\n", gaps.len() - MOST_BREAKS_OF_A_STEP));
        }
    }

    /// They are of one step.
    pub(super) fn breaks(&mut self, breaks: &[Break]) {
        let Some(Break { step, defect, .. }) = breaks.first() else { return };
        for one in breaks.iter().take(MOST_BREAKS_OF_A_STEP) {
            self.one_break(one);
            self.difference(one.difference.as_deref(), breaks.len());
        }
        if breaks.len() > MOST_BREAKS_OF_A_STEP {
            self.page.plain(&format!("The step has {} more breaks.\n", breaks.len() - MOST_BREAKS_OF_A_STEP));
        }
        if self.walk.log.is_some()
            && let Response::Inside(replay) = self.walk.ask(Request::Inside { step: *step })
        {
            self.page.plain(&format!("{} --inside={step} shows the replay.\n", replay.message));
        }
        if let Some(id) = defect
            && let Response::Catalog(Catalog { defects, .. }) = self.walk.ask(Request::Catalog)
            && let Some(entry) = defects.iter().find(|entry| entry.id == *id)
        {
            self.page.put(BOLD, &format!("Known defect (--fix={}): ", entry.id)).plain(&entry.explanation).plain("\n");
            self.page.put(BOLD, &entry.trunk.headline()).plain(&format!(" {}\n", entry.trunk.evidence()));
        }
    }

    fn one_break(&mut self, one: &Break) {
        self.page.message(Severity::Error, one.place, &one.message);
        self.page.excerpt(one.place);
        let cause = match one.cause {
            Cause::Exposed => "The fault was already in the input; this step exposed it. ",
            Cause::Introduced => "This step introduced the fault. ",
            _ => "",
        };
        let fate = match one.healed_at {
            Some(step) => format!("Step {} heals it.", self.walk.steps_before + step),
            None if matches!(one.kind, BreakKind::Crash | BreakKind::Loop) => "The run ends here.".into(),
            None => "No later step heals it.".into(),
        };
        self.page.plain(cause).plain(&fate).plain("\n");
    }

    /// Where the two states part, and how to see it again. The step has `count` breaks or suspects.
    fn difference(&mut self, difference: Option<&Difference>, count: usize) {
        let Some(difference) = difference else { return };
        if let Some(Divergence { before, after, message, .. }) = &difference.divergence
            && let Some(site) = after.as_ref().or(before.as_ref())
        {
            self.page.message(Severity::Note, site.place, &format!("the two states part here: {message}"));
            self.page.excerpt(site.place);
            if let Some(before) = before.as_ref().filter(|before| before.place != site.place) {
                self.page.message(Severity::Note, before.place, "before the step, that was this op");
                self.page.excerpt(before.place);
            }
        }
        if let Some(words) = self.words {
            let function = (count > 1).then_some(&*difference.input.function);
            let [before, after] = replay::commands(words, difference, self.walk.steps_before, function);
            self.page.plain(&format!("To replay it, before and after:\n  {before}\n  {after}\n"));
        }
    }
}
