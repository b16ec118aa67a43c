//! The one place where the verdict on a timeline, and the health of each of its states, is decided.

use super::session::InputState;
use crate::data::views::{Health, HealthSpan};
use crate::data::{Break, BreakKind, Diagnostic, Report, Severity, Unchecked, Verdict};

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

/// Covers all states. One that is not broken is unchecked if the step that led to it is. Conformance has a lane of its
/// own.
pub(super) fn health(report: &Report, input: InputState) -> Vec<HealthSpan> {
    if input == InputState::Refused {
        return vec![HealthSpan { first_state: 0, last_state: 0, health: Health::Broken }];
    }
    let mut is_unchecked = vec![false; report.steps as usize + 1];
    for gap in &report.unchecked {
        is_unchecked[gap.step as usize..=gap.last_step as usize].fill(true);
    }
    let mut spans = Vec::<HealthSpan>::new();
    for span in health_by_breaks(report, &|kind| kind != BreakKind::Nonconforming) {
        for state in span.first_state..=span.last_state {
            let is_in_doubt = is_unchecked[state as usize] && span.health != Health::Broken;
            let health = if is_in_doubt { Health::Unchecked } else { span.health };
            match spans.last_mut() {
                Some(last) if last.health == health => last.last_state = state,
                _ => spans.push(HealthSpan { first_state: state, last_state: state, health }),
            }
        }
    }
    if input == InputState::Missing && spans.len() > 1 && spans[0].last_state == 0 {
        spans.remove(0);
        spans[0].first_state = 0;
    }
    spans
}

/// The states after the input that pass the verifier, in order.
pub fn valid_states(report: &Report) -> Vec<usize> {
    let spans = health_by_breaks(report, &|kind| kind == BreakKind::Invalid);
    (1..=report.steps as usize).filter(|&state| health_of(&spans, state) != Health::Broken).collect()
}

/// Covers all states, going only by the breaks of some kinds.
fn health_by_breaks(report: &Report, counts: &dyn Fn(BreakKind) -> bool) -> Vec<HealthSpan> {
    let from = |first_state, health| HealthSpan { first_state, last_state: report.steps, health };
    let mut spans = vec![from(0, Health::Valid)];
    let mut broken_until = 0;
    for found in report.breaks.iter().filter(|found| counts(found.kind)) {
        let end = found.healed_at.unwrap_or(report.steps + 1);
        if found.step > broken_until {
            spans.push(from(found.step, Health::Broken));
            spans.push(from(end, Health::Healed));
        }
        broken_until = broken_until.max(end);
        if let Some(healed) = spans.last_mut() {
            healed.first_state = broken_until;
        }
    }
    for index in 1..spans.len() {
        spans[index - 1].last_state = spans[index].first_state - 1;
    }
    spans.retain(|span| span.first_state <= span.last_state);
    spans
}

pub(super) fn health_of(spans: &[HealthSpan], state: usize) -> Health {
    let index = spans.partition_point(|span| (span.last_state as usize) < state);
    spans.get(index).map_or(Health::Valid, |span| span.health)
}
