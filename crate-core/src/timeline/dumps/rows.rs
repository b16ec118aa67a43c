//! The dumps as a list of steps, in which those that changed nothing are collapsed.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{Effect, LogViewer};
use crate::data::views::{EVERY_STEP, Health, StepDetail, StepSummary, StepWindow};
use crate::log::When;
use crate::timeline::session::health_of;

/// How many passes a collapsed row names.
const MOST_NAMED: usize = 3;

impl LogViewer<'_> {
    pub(super) fn title(&self, index: usize) -> String {
        self.steps[index].title(&self.log, index)
    }

    fn subject(&self, index: usize) -> String {
        let scope = &self.log.dumps[self.steps[index].author.unwrap_or(index)].header.scope;
        scope.as_ref().unwrap_or(&self.log.dumps[index].extent.key).to_string()
    }

    fn is_break(&self, index: usize) -> bool {
        self.report.breaks.binary_search_by_key(&(index as u32 + 1), |one| one.step).is_ok()
    }

    pub(super) fn is_quiet(&self, index: usize) -> bool {
        self.steps[index].effect == Effect::Unchanged && !self.is_break(index) && self.steps[index].gap.is_none()
    }

    /// The dumps behind each row.
    fn rows(&self, filter: &str) -> Vec<Range<usize>> {
        let (wanted, mut rows) = (filter.trim().to_ascii_lowercase(), Vec::<Range<usize>>::new());
        for index in 0..self.steps.len() {
            let matches = || {
                [self.title(index), self.subject(index)].iter().any(|text| text.to_ascii_lowercase().contains(&wanted))
            };
            match rows.last_mut() {
                Some(last) if wanted.is_empty() && self.is_quiet(last.start) && self.is_quiet(index) => last.end += 1,
                _ if wanted.is_empty() || wanted == EVERY_STEP || matches() => rows.push(index..index + 1),
                _ => {}
            }
        }
        rows
    }

    fn summary(&self, row: Range<usize>) -> StepSummary {
        let (step, dumps) = (row.start as u32 + 1, &self.log.dumps[row.clone()]);
        let (mut rule, mut op) = (self.title(row.start), self.subject(row.start));
        if dumps.len() > 1 {
            let passes: IndexSet<_, FxBuildHasher> = row
                .clone()
                .map(|index| &*self.log.dumps[self.steps[index].author.unwrap_or(index)].header.pass)
                .collect();
            rule = format!("{} dumps with no change", dumps.len());
            op = Vec::from_iter(passes.iter().copied().take(MOST_NAMED)).join(", ");
            op += if passes.len() > MOST_NAMED { ", …" } else { "" };
        }
        // A row of several dumps is no better checked than the least of them.
        let mut healths = row.clone().map(|index| health_of(&self.health, index as u32 + 1));
        let health = healths.find(|&health| health == Health::Unchecked).unwrap_or(health_of(&self.health, step));
        let line = self.source.line(dumps[0].header_span);
        StepSummary { step, pass: 0, rule, op, line, health, is_break: self.is_break(row.start) }
    }

    pub(super) fn window(&self, filter: &str, offset: u32, limit: u32) -> StepWindow {
        let rows = self.rows(filter);
        let shown = rows.iter().skip(offset as usize).take(limit as usize).map(|row| self.summary(row.clone()));
        StepWindow { total: rows.len() as u32, offset, steps: shown.collect() }
    }

    pub(super) fn detail(&self, index: usize, filter: &str) -> StepDetail {
        let dump = &self.log.dumps[index];
        StepDetail {
            summary: self.summary(index..index + 1),
            position: self.rows(filter).partition_point(|row| row.end <= index) as u32,
            explanation: self.explanation(index),
            can_disable: false,
            defects: Vec::new(),
            op: dump.extent.op.start,
            place: self.source.place(dump.header_span),
        }
    }

    fn explanation(&self, index: usize) -> String {
        let (header, step) = (&self.log.dumps[index].header, &self.steps[index]);
        let what = match header.when {
            When::Before if step.author.is_some() => &format!("The IR after the pass, as {} found it.", header.pass),
            When::Before => "The IR as the pass found it.",
            When::After if header.has_failed => "The IR as the pass left it when it failed.",
            When::After if header.is_whole_file => "The IR in this file.",
            When::After => "The IR after the pass.",
            When::Rewrite => "The IR after the rewrite.",
            When::Note => "The op that the compiler's error is about.",
            When::Never => "The compiler printed no dump of this pass.",
            When::Version => "The text holds two versions, which are compared.",
        };
        let effect = match (step.effect, header.when) {
            (_, When::Note | When::Never) => String::new(),
            (Effect::First, _) if header.is_written() => String::new(),
            (Effect::First, _) => " The log has no earlier state to compare it with.".into(),
            (Effect::Unchanged, _) => " Nothing that the log shows has changed.".into(),
            (Effect::Changed, _) if step.author.is_none() => " The log does not name what changed it.".into(),
            (Effect::Changed, _) => String::new(),
        };
        format!("{what}{effect}")
    }
}
