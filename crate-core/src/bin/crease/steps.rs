//! The list of steps that `explain --steps` gives.

use crease_core::api::page::{EVERY_STEP, Overview, Request, Response};
use serde::Serialize;

use super::render::{BOLD, DIM, GREEN, RED, Renderer, YELLOW};
use super::walk::Walk;

/// A longer cell pushes the rest of its own row aside, and not that of all others.
const WIDEST_COLUMN: usize = 44;

/// Steps count on through all parts.
#[derive(Clone, Serialize)]
pub struct Row {
    pub step: u32,
    pub pass: String,
    pub rule: String,
    pub op: String,
    pub line: u32,
    pub breaks: bool,
    /// The steps whose breaks it heals.
    pub heals: Vec<u32>,
    pub unchecked: bool,
    pub proved: bool,
    /// Only a dump may change nothing.
    pub unchanged: bool,
}

/// What `explain --json --step` adds.
#[derive(Serialize)]
pub struct Detail {
    #[serde(flatten)]
    pub row: Row,
    pub explanation: String,
    pub diff: String,
}

/// Those of the walk's latest task.
pub fn rows(walk: &mut Walk, run: &Overview) -> Vec<Row> {
    let filter = if run.log.is_some() { EVERY_STEP } else { "" };
    let request = Request::Steps { filter: filter.into(), offset: 0, limit: run.report.steps };
    let Response::Steps(window) = walk.ask(request) else { unreachable!("a request is answered in kind") };
    let mut rows = Vec::new();
    for step in window.steps {
        rows.push(Row {
            step: walk.steps_before + step.step,
            pass: run.passes.get(step.pass as usize).map(|pass| pass.name.clone()).unwrap_or_default(),
            rule: step.rule,
            op: step.op,
            line: step.line,
            breaks: false,
            heals: Vec::new(),
            unchecked: false,
            proved: step.is_proved,
            unchanged: run.log.as_ref().is_some_and(|log| log.unchanged.binary_search(&step.step).is_ok()),
        });
    }
    for one in &run.report.breaks {
        rows[one.step as usize - 1].breaks = true;
        if let Some(step) = one.healed_at {
            let heals = &mut rows[step as usize - 1].heals;
            heals.push(walk.steps_before + one.step);
            heals.dedup();
        }
    }
    for gap in &run.report.unchecked {
        for step in gap.step.max(1)..=gap.last_step {
            rows[step as usize - 1].unchecked = true;
        }
    }
    rows
}

impl Row {
    /// Such as `heals step 2`.
    pub fn healing(&self) -> Option<String> {
        let steps: Vec<_> = self.heals.iter().map(u32::to_string).collect();
        match steps.len() {
            0 => None,
            1 => Some(format!("heals step {}", steps[0])),
            _ => Some(format!("heals steps {}", steps.join(", "))),
        }
    }
}

pub fn table(page: &mut Renderer, rows: &[Row]) {
    let Some(last) = rows.last() else { return };
    // In a log a step goes by its pass.
    let shows_passes = rows.iter().any(|row| row.pass != last.pass) && rows.iter().any(|row| row.pass != row.rule);
    let columns = |pass: &str, rule: &str, op: &str, line: String| {
        let pass = shows_passes.then(|| pass.to_string());
        Vec::from_iter(pass.into_iter().chain([rule.into(), op.into(), line]))
    };
    let heading = columns("Pass", "Rule", "Op", "Line".into());
    let cells: Vec<_> =
        rows.iter().map(|row| columns(&row.pass, &row.rule, &row.op, page.short_place(row.line))).collect();
    let width = |column: usize| {
        let widest = cells.iter().chain([&heading]).map(|cells| cells[column].chars().count()).max();
        widest.unwrap_or(0).min(WIDEST_COLUMN)
    };
    let widths: Vec<_> = (0..heading.len()).map(width).collect();
    let digits = last.step.to_string().len().max("Step".len());
    let line = |step: &str, cells: &[String]| {
        let padded: String = cells.iter().zip(&widths).map(|(cell, &width)| format!("  {cell:width$}")).collect();
        format!("{step:>digits$}{padded}")
    };
    page.put(BOLD, line("Step", &heading).trim_end()).plain("\n");
    for (row, cells) in rows.iter().zip(&cells) {
        let marks = [
            (RED.bold(), row.breaks.then(|| "breaks".into())),
            (GREEN, row.healing()),
            (YELLOW, row.unchecked.then(|| "unchecked".into())),
            (GREEN, row.proved.then(|| "proved".into())),
            (DIM, row.unchanged.then(|| "no change".into())),
        ];
        let marks: Vec<_> = marks.into_iter().filter_map(|(style, mark)| Some((style, mark?))).collect();
        let text = line(&row.step.to_string(), cells);
        page.plain(if marks.is_empty() { text.trim_end() } else { &text });
        for (index, (style, mark)) in marks.iter().enumerate() {
            page.plain(if index == 0 { "  " } else { ", " }).put(*style, mark);
        }
        page.plain("\n");
    }
    page.plain("\n");
}
