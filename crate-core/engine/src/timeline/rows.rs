//! The list of steps: its filter, a window of its rows, and the details of one step.

use std::ops::Range;

use super::step_source::{Description, Label};
use super::{Answer, Timeline};
use crate::data::views::{EVERY_STEP, Health, StepDetail, StepSummary, StepWindow};

/// The rows that match a filter.
pub struct Rows {
    filter: String,
    /// The steps behind each.
    steps: Vec<Range<usize>>,
}

impl Timeline<'_> {
    pub fn step_window(&mut self, filter: &str, offset: u32, limit: u32) -> StepWindow {
        let rows = self.take_rows(filter);
        let shown = rows.steps.iter().skip(offset as usize).take(limit as usize);
        let steps = shown.map(|row| self.summary(row.clone())).collect();
        let total = rows.steps.len() as u32;
        self.rows = Some(rows);
        StepWindow { total, offset, steps }
    }

    pub fn step_detail(&mut self, step: u32, filter: &str) -> Answer<StepDetail> {
        let step = step as usize;
        if step == 0 || step > self.session.step_count() {
            return Err(self.steps.no_such_step(step));
        }
        let rows = self.take_rows(filter);
        let position = rows.steps.partition_point(|row| row.end <= step) as u32;
        self.rows = Some(rows);
        let Description { explanation, can_disable, defects, op } = self.steps.describe(&self.session, step);
        let place = self.session.source.place(self.steps.span(step));
        Ok(StepDetail { summary: self.summary(step..step + 1), position, explanation, can_disable, defects, op, place })
    }

    fn take_rows(&mut self, filter: &str) -> Rows {
        match self.rows.take() {
            Some(rows) if rows.filter == filter => rows,
            _ => Rows { filter: filter.into(), steps: self.matching_rows(filter) },
        }
    }

    /// Without a filter, quiet steps that follow each other share a row.
    fn matching_rows(&self, filter: &str) -> Vec<Range<usize>> {
        let wanted = filter.trim().to_ascii_lowercase();
        let collapses = self.steps.has_quiet_steps() && wanted.is_empty();
        let lists_all = wanted.is_empty() || self.steps.has_quiet_steps() && wanted == EVERY_STEP;
        let is_quiet = |step| self.steps.is_quiet(&self.session, step);
        let matches = |step| {
            let Label { rule, op } = self.steps.label(step..step + 1);
            rule.to_ascii_lowercase().contains(&wanted) || op.to_ascii_lowercase().contains(&wanted)
        };
        let mut rows = Vec::<Range<usize>>::new();
        for step in 1..=self.session.step_count() {
            match rows.last_mut() {
                Some(last) if collapses && is_quiet(last.start) && is_quiet(step) => last.end += 1,
                _ if lists_all || matches(step) => rows.push(step..step + 1),
                _ => {}
            }
        }
        rows
    }

    fn summary(&self, row: Range<usize>) -> StepSummary {
        let session = &self.session;
        let step = row.start;
        let Label { rule, op } = self.steps.label(row.clone());
        // A row of several steps is no better checked than the least of them.
        let has_unchecked_step = row.into_iter().any(|step| session.health_of(step) == Health::Unchecked);
        StepSummary {
            step: step as u32,
            pass: session.passes.partition_point(|pass| pass.first_step + pass.steps <= step as u32) as u32,
            rule,
            op,
            line: session.source.line(self.steps.span(step)),
            health: if has_unchecked_step { Health::Unchecked } else { session.health_of(step) },
            is_break: session.is_break(step),
            is_proved: session.report.is_proved(step as u32),
        }
    }
}
