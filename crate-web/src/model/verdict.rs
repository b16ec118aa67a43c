//! How far the checks have come, and the one verdict that the page draws from the run, the other parts and the rules.

use crease_core::api::Verdict;

use super::{Check, Model, Status};
use crate::rule_proofs::ActiveRules;

impl Model {
    /// Why the checks were given up before their end, if they were.
    pub fn stopped_check(&self) -> Option<&str> {
        match &self.check {
            Check::Stopped(reason) if self.is_current() => Some(reason),
            _ => None,
        }
    }

    fn may_be_checking(&self) -> bool {
        self.is_current() && self.stopped_check().is_none()
    }

    pub fn is_checking(&self) -> bool {
        self.is_checking_meaning() || self.is_checking_parts()
    }

    /// The meaning check tests the steps, and then tries to prove them, and the rules that made none.
    pub fn is_checking_meaning(&self) -> bool {
        let mut gaps = self.run.iter().flat_map(|run| &run.report.unchecked);
        let has_work = self.steps() > 0 || gaps.any(|gap| gap.unapplied_rule().is_some());
        self.may_be_checking() && has_work && !self.has_proofs && !self.has_rules_alone()
    }

    pub fn is_testing(&self) -> bool {
        self.is_checking_meaning()
            && self.run.as_ref().is_some_and(|run| run.report.steps > 0 && run.report.meaning.is_none())
    }

    pub fn is_proving(&self) -> bool {
        self.is_checking_meaning() && !self.is_testing()
    }

    pub fn is_checking_parts(&self) -> bool {
        self.may_be_checking() && self.part_verdicts.as_ref().is_some_and(|verdicts| verdicts.next_waiting().is_some())
    }

    /// The part that decides the text's verdict, unless the part on show does.
    pub fn graver_part(&self) -> Option<(u32, Verdict)> {
        if self.is_testing() {
            return None;
        }
        let shown = self.run.as_ref()?.report.verdict;
        self.part_verdicts.as_ref()?.gravest().filter(|(_, verdict)| verdict.gravity() > shown.gravity())
    }

    /// Whether there are rules and no IR, so that the verdict is that of `crease prove`.
    pub fn has_rules_alone(&self) -> bool {
        let Some(run) = &self.run else { return false };
        // An empty text is read as an empty module.
        let is_empty = run.report.ops <= 1 && run.log.is_none() && run.report.verdict != Verdict::InvalidInput;
        is_empty && self.part_verdicts.is_none() && !self.rule_proofs.text.trim().is_empty()
    }

    pub fn active_rules(&self) -> ActiveRules<'_> {
        let disabled = &self.document.settings.disabled_rules;
        ActiveRules {
            answers: self.rule_proofs.answers.iter().filter(|answer| !disabled.contains(&answer.name)).collect(),
        }
    }

    /// Of all parts of the text, so far.
    fn verdict_on_text(&self) -> Option<Verdict> {
        let shown = self.run.as_ref()?.report.verdict;
        Some(match self.graver_part().map_or(shown, |(_, verdict)| verdict) {
            Verdict::Ok if self.stopped_check().is_some() => Verdict::Inconclusive,
            verdict => verdict,
        })
    }

    /// Whether a wrong rule decides the verdict, though the text has neither a lasting break nor an error.
    pub fn is_broken_by_rules(&self) -> bool {
        matches!(self.verdict_on_text(), Some(Verdict::Ok | Verdict::Inconclusive))
            && !self.is_checking()
            && self.active_rules().verdict() == Some(Verdict::Broken)
    }

    /// `None` while a check could still change it.
    pub fn final_verdict(&self) -> Option<Verdict> {
        let of_rules = self.active_rules().verdict();
        if self.has_rules_alone() {
            return of_rules;
        }
        match self.verdict_on_text()? {
            Verdict::Broken => Some(Verdict::Broken),
            // The checks can turn any other verdict into `broken`, and `ok` into `inconclusive`.
            _ if self.is_checking() => None,
            Verdict::InvalidInput => Some(Verdict::InvalidInput),
            _ if self.is_broken_by_rules() => Some(Verdict::Broken),
            _ if of_rules.is_none() => None,
            of_text => Some(of_text),
        }
    }

    /// The value of `data-verdict`. A run that was cut short has none.
    pub fn verdict(&self) -> Option<&'static str> {
        Some(match self.status {
            Status::Running | Status::Slow => "running",
            Status::Cancelled | Status::Died(_) => return None,
            Status::Refused(_) => "invalid-input",
            Status::Done => match self.final_verdict() {
                None => "running",
                Some(Verdict::Broken) => "broken",
                Some(Verdict::Ok) => "ok",
                Some(Verdict::Inconclusive) => "inconclusive",
                Some(_) => "invalid-input",
            },
        })
    }
}
