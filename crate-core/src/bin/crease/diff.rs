//! The diff of a step, for a terminal.

use clap::builder::styling::Style;
use crease_core::api::Difference;
use crease_core::api::page::{DiffLine, DiffRow, DiffWindow, Request, Response};

use super::render::{DIM, GREEN, RED, Renderer, counted};
use super::walk::Walk;

const MOST_ROWS: u32 = 80;
const ROWS_AROUND_PARTING: u32 = 15;

fn rows(walk: &mut Walk, step: u32, offset: u32, limit: u32) -> Option<DiffWindow> {
    let request = Request::Diff { from: step - 1, to: step, unified: true, expanded: Vec::new(), offset, limit };
    if let Response::Diff(window) = walk.ask(request) { Some(window) } else { None }
}

pub fn whole(walk: &mut Walk, step: u32) -> Option<DiffWindow> {
    let total = rows(walk, step, 0, 0)?.total;
    rows(walk, step, 0, total)
}

/// Of a long diff, it gives the start, or else what stands around the op at which the two states part.
pub fn excerpt(walk: &mut Walk, step: u32, difference: Option<&Difference>) -> Option<DiffWindow> {
    let window = rows(walk, step, 0, MOST_ROWS)?;
    if window.total > MOST_ROWS && difference.is_some_and(|difference| difference.divergence.is_some()) {
        let offset = window.focus.saturating_sub(ROWS_AROUND_PARTING / 2);
        return rows(walk, step, offset, ROWS_AROUND_PARTING).or(Some(window));
    }
    Some(window)
}

pub fn has_change(window: &DiffWindow) -> bool {
    window.offset > 0 || window.rows.iter().any(|row| matches!(row, DiffRow::Changed { .. }))
}

/// Shows nothing if nothing changed.
pub fn show(page: &mut Renderer, window: &DiffWindow) {
    if !has_change(window) {
        return;
    }
    if window.offset > 0 {
        page.put(DIM, "  ⋯ the diff starts further up\n");
    }
    for row in &window.rows {
        match row {
            DiffRow::Same { after, .. } => {
                let sign = if after.invalid { "! " } else { "  " };
                show_line(page, sign, Style::new(), after);
            }
            DiffRow::Changed { before, after } => {
                before.iter().for_each(|line| show_line(page, "- ", RED, line));
                after.iter().for_each(|line| show_line(page, "+ ", GREEN, line));
            }
            DiffRow::Gap { lines, .. } => {
                page.put(DIM, &format!("  ⋯ {}\n", counted(*lines, "line")));
            }
            DiffRow::Problem { .. } => {}
        }
    }
    if window.total > window.offset + window.rows.len() as u32 {
        page.put(DIM, "  ⋯ the diff goes on\n");
    }
    page.plain("\n");
}

fn show_line(page: &mut Renderer, sign: &str, style: Style, line: &DiffLine) {
    // The marks count UTF-16 units, as the page's editor does.
    let units: Vec<u16> = line.text.encode_utf16().collect();
    let piece = |from: u32, to: u32| String::from_utf16_lossy(&units[from as usize..to as usize]);
    let mut at = 0;
    page.put(style, sign);
    for &(from, to) in &line.marks {
        page.put(style, &piece(at, from)).put(style.bold().underline(), &piece(from, to));
        at = to;
    }
    page.put(style, &piece(at, units.len() as u32)).plain("\n");
}
