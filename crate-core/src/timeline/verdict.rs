//! The one place where a verdict is decided, for a run and for a log alike.

use super::{Gap, breaks};
use crate::data::views::{Health, HealthSpan};
use crate::data::{Break, Diagnostic, Report, Severity, Unchecked, Verdict};
use crate::order;

pub fn decide(breaks: &[Break], diagnostics: &[Diagnostic], unchecked: &[Unchecked]) -> Verdict {
    if breaks.iter().any(|one| one.healed_at.is_none()) {
        Verdict::Broken
    } else if diagnostics.iter().any(|one| one.severity == Severity::Error) {
        Verdict::InvalidInput
    } else if unchecked.is_empty() {
        Verdict::Ok
    } else {
        Verdict::Inconclusive
    }
}

impl Unchecked {
    pub(crate) fn new(step: usize, rule: String, function: Option<String>, gap: &Gap) -> Unchecked {
        let (step, summary) = (step as u32, gap.summary());
        let evidence = gap.evidence().map(|evidence| format!(": {evidence}")).unwrap_or_default();
        let reason = format!("{}{evidence}. {}.", summary.trim_end_matches('.'), gap.advice());
        Unchecked { step, last_step: step, rule, function, summary, reason, suspect: false }
    }
}

impl Report {
    /// One that has found nothing yet. It holds once it is concluded.
    pub(crate) fn blank() -> Report {
        Report {
            version: 1,
            verdict: Verdict::Inconclusive,
            steps: 0,
            breaks: Vec::new(),
            unchecked: Vec::new(),
            diagnostics: Vec::new(),
            ops: 0,
            unchecked_ops: 0,
            meaning: None,
        }
    }

    /// Puts the findings in order, and gives them their verdict.
    pub(crate) fn conclude(&mut self) {
        order::sort_by_key(&mut self.breaks, |one| one.step);
        order::sort_by_key(&mut self.unchecked, |one| one.step);
        self.verdict = decide(&self.breaks, &self.diagnostics, &self.unchecked);
    }

    /// Adds the report on the next part of a split input, whose steps count on from these.
    #[doc(hidden)]
    pub fn append(&mut self, mut part: Report) {
        for one in &mut part.breaks {
            one.step += self.steps;
            one.healed_at = one.healed_at.map(|step| step + self.steps);
        }
        for one in part.unchecked.iter_mut().filter(|one| one.step > 0) {
            one.step += self.steps;
            one.last_step += self.steps;
        }
        self.steps += part.steps;
        self.ops += part.ops;
        self.unchecked_ops += part.unchecked_ops;
        self.breaks.append(&mut part.breaks);
        self.unchecked.append(&mut part.unchecked);
        self.diagnostics.append(&mut part.diagnostics);
        if let Some(checks) = &mut part.meaning {
            self.meaning.get_or_insert_default().append(checks);
        }
        self.conclude();
    }
}

/// Covers all states. One that is not broken is unchecked if the step that led to it is.
pub fn health(report: &Report) -> Vec<HealthSpan> {
    let mut is_unchecked = vec![false; report.steps as usize + 1];
    for gap in &report.unchecked {
        is_unchecked[gap.step as usize..=gap.last_step as usize].fill(true);
    }
    let mut spans = Vec::<HealthSpan>::new();
    for span in breaks::health(&report.breaks, report.steps) {
        for state in span.first_state..=span.last_state {
            let is_in_doubt = is_unchecked[state as usize] && span.health != Health::Broken;
            let health = if is_in_doubt { Health::Unchecked } else { span.health };
            match spans.last_mut() {
                Some(last) if last.health == health => last.last_state = state,
                _ => spans.push(HealthSpan { first_state: state, last_state: state, health }),
            }
        }
    }
    spans
}
