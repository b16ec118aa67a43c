//! Putting a report together.

use super::{Gap, verdict};
use crate::data::views::AskedRun;
use crate::data::{Break, BreakKind, Cause, CheckReport, Difference, Place, Release, Report, Unchecked, Verdict};
use crate::input::reading::Summary;
use crate::order;
use crate::problem::Problem;

impl Break {
    /// One of unknown cause that does not heal.
    pub(super) fn new(step: usize, kind: BreakKind, rule: String, op: &str, place: Place, problem: &Problem) -> Break {
        Break {
            step: step as u32,
            kind,
            cause: Cause::Unknown,
            healed_at: None,
            rule,
            pass: None,
            op: op.into(),
            place,
            code: problem.code.into(),
            message: problem.message.clone(),
            defect: None,
            trunk: None,
            difference: None,
        }
    }
}

impl Unchecked {
    pub(crate) fn new(step: usize, rule: String, function: Option<String>, gap: &Gap) -> Unchecked {
        let step = step as u32;
        let summary = gap.summary();
        let evidence = gap.evidence().map(|evidence| format!(": {evidence}")).unwrap_or_default();
        let reason = format!("{}{evidence}. {}.", summary.trim_end_matches('.'), gap.advice());
        Unchecked {
            step,
            last_step: step,
            rule,
            function,
            summary,
            reason,
            suspect: gap.is_suspect(),
            lacks_fuel: gap.lacks_fuel(),
            difference: None,
        }
    }

    /// The break that a suspect of a log would be, if its values were not made up.
    pub(crate) fn as_break(&self) -> Break {
        let problem = Problem::new("suspect", self.summary.clone());
        let found =
            Break::new(self.step as usize, BreakKind::Meaning, self.rule.clone(), "", Place::default(), &problem);
        Break { pass: Some(self.rule.clone()), difference: self.difference.clone(), ..found }
    }
}

impl Difference {
    fn count_on_from(&mut self, steps: u32) {
        self.before.step += steps;
        self.after.step += steps;
    }
}

impl Summary {
    pub fn into_report(self) -> CheckReport {
        let Summary { ops, unchecked_ops, diagnostics, release } = self;
        let verdict = verdict::decide(&[], &diagnostics, &[]);
        CheckReport { version: 1, verdict, ops, unchecked_ops, diagnostics, release }
    }
}

impl Report {
    /// One that has found nothing yet. Its verdict holds once it is concluded.
    #[doc(hidden)]
    pub fn blank() -> Report {
        Report {
            version: 1,
            verdict: Verdict::Inconclusive,
            steps: 0,
            breaks: Vec::new(),
            applied_rules: Vec::new(),
            unchecked: Vec::new(),
            proved: Vec::new(),
            diagnostics: Vec::new(),
            ops: 0,
            unchecked_ops: 0,
            meaning: None,
            release: None,
        }
    }

    /// Puts the findings in order, and gives them their verdict.
    pub(crate) fn conclude(&mut self) {
        order::sort_by_key(&mut self.breaks, |one| one.step);
        order::sort_by_key(&mut self.unchecked, |one| one.step);
        self.verdict = verdict::decide(&self.breaks, &self.diagnostics, &self.unchecked);
    }

    /// Lists a run that the text asks for as unchecked, if Crease cannot make it.
    #[doc(hidden)]
    pub fn leave_out(&mut self, run: &AskedRun, file: &str) {
        let Some(gap) = Gap::of_run(run, file) else { return };
        self.unchecked.push(Unchecked::new(0, String::new(), None, &gap));
        self.conclude();
    }

    /// Adds the report on the next part of a split input, whose steps count on from these.
    #[doc(hidden)]
    pub fn append(&mut self, mut part: Report) {
        for one in &mut part.breaks {
            one.step += self.steps;
            one.healed_at = one.healed_at.map(|step| step + self.steps);
            one.difference.iter_mut().for_each(|difference| difference.count_on_from(self.steps));
        }
        for one in part.unchecked.iter_mut().filter(|one| one.step > 0) {
            one.step += self.steps;
            one.last_step += self.steps;
            one.difference.iter_mut().for_each(|difference| difference.count_on_from(self.steps));
        }
        for row in &mut part.proved {
            row.step += self.steps;
            row.last_step += self.steps;
        }
        self.steps += part.steps;
        self.ops += part.ops;
        self.unchecked_ops += part.unchecked_ops;
        self.release = Release::of_both(self.release.take(), part.release);
        self.breaks.append(&mut part.breaks);
        // A rule has applied to the text if it has to any part.
        part.applied_rules.retain(|rule| !self.applied_rules.contains(rule));
        self.applied_rules.append(&mut part.applied_rules);
        part.unchecked.retain(|gap| gap.unapplied_rule().is_none() || !self.unchecked.contains(gap));
        self.unchecked.append(&mut part.unchecked);
        self.unchecked.retain(|gap| self.applied_rules.iter().all(|rule| gap.unapplied_rule() != Some(rule)));
        self.proved.append(&mut part.proved);
        self.diagnostics.append(&mut part.diagnostics);
        if let Some(checks) = &mut part.meaning {
            self.meaning.get_or_insert_default().append(checks);
        }
        self.conclude();
    }
}
