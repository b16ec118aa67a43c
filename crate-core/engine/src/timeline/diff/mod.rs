//! The rows that compare two listings.

mod align;
mod listing;
mod words;

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::align::LinePair;
pub use self::listing::{Listing, OpError, Spelling, TextLine};
use crate::data::views::{DiffRow, DiffWindow, OpKey};
use crate::data::{Diagnostic, Site};

/// How many unchanged lines stay in view on each side of a change.
const CONTEXT: usize = 3;
/// Collapsing is not worth it for fewer lines.
const FEWEST_COLLAPSED: usize = 4;

/// Which rows of a comparison are wanted, and in what form.
pub struct Viewport {
    pub is_unified: bool,
    /// The keys of the collapsed stretches to show in full.
    pub expanded: Vec<u32>,
    pub offset: u32,
    pub limit: u32,
}

pub struct Comparison {
    before: Rc<Listing>,
    after: Rc<Listing>,
    pairs: Vec<LinePair>,
    /// For each pair.
    differs: Vec<bool>,
    old_problems: FxHashSet<(u32, String)>,
}

/// The first three hold the index of a pair.
#[derive(Clone, Copy)]
enum Row {
    Both(usize),
    Removed(usize),
    Added(usize),
    Collapsed { first: usize, count: usize },
    Problem { line: usize, index: usize },
}

fn identity(problem: &Diagnostic) -> (u32, String) {
    (problem.place.from, problem.code.clone())
}

impl Comparison {
    /// `predecessors` gives the op of `before` that an op of `after` stands for, where their keys differ.
    pub fn new(before: Listing, after: Listing, predecessors: &FxHashMap<OpKey, OpKey>) -> Comparison {
        Comparison::of_shared(Rc::new(before), Rc::new(after), predecessors)
    }

    /// Lists one state, with nothing collapsed.
    pub fn of_one(listing: Listing) -> Comparison {
        let listing = Rc::new(listing);
        Comparison::of_shared(listing.clone(), listing, &FxHashMap::default())
    }

    fn of_shared(before: Rc<Listing>, after: Rc<Listing>, predecessors: &FxHashMap<OpKey, OpKey>) -> Comparison {
        let pairs = align::lines(&before, &after, predecessors);
        let differs = |pair: &LinePair| match (pair.old, pair.new) {
            (Some(old), Some(new)) => before.text(old) != after.text(new),
            _ => true,
        };
        let differs = pairs.iter().map(differs).collect();
        let old_problems = before.problems().map(identity).collect();
        Comparison { before, after, pairs, differs, old_problems }
    }

    /// `sites` are where the two states part. Those lines are never collapsed, and are the first to scroll to.
    pub fn window(&self, viewport: &Viewport, sites: [Option<&Site>; 2]) -> DiffWindow {
        let shows = |listing: &Listing, line: Option<usize>, site: Option<&Site>| {
            line.zip(site)
                .is_some_and(|(line, site)| listing.id(line).op == site.key && site.is_shown_by(listing.text(line)))
        };
        let parting = match sites {
            [None, None] => None,
            [before, None] => self.pairs.iter().position(|pair| shows(&self.before, pair.old, before)),
            [_, after] => self.pairs.iter().position(|pair| shows(&self.after, pair.new, after)),
        };
        let rows = self.rows(viewport, parting);
        let is_parting = |row: &Row| match *row {
            Row::Removed(_) if sites[1].is_some() => false,
            Row::Both(pair) | Row::Removed(pair) | Row::Added(pair) => Some(pair) == parting,
            _ => false,
        };
        let is_new_problem = |row: &Row| match *row {
            Row::Problem { line, index } => self.is_new(&self.after.problems_at(line)[index]),
            _ => false,
        };
        let is_change = |row: &Row| match *row {
            Row::Both(pair) => self.differs[pair],
            Row::Collapsed { .. } => false,
            _ => true,
        };
        let first = |is_wanted: &dyn Fn(&Row) -> bool| rows.iter().position(is_wanted);
        let focus = first(&is_new_problem).or_else(|| first(&is_parting)).or_else(|| first(&is_change)).unwrap_or(0);
        let shown = rows.iter().skip(viewport.offset as usize).take(viewport.limit as usize);
        DiffWindow {
            total: rows.len() as u32,
            offset: viewport.offset,
            focus: focus as u32,
            rows: shown.map(|&row| self.shown(row)).collect(),
        }
    }

    fn is_new(&self, problem: &Diagnostic) -> bool {
        !self.old_problems.contains(&identity(problem))
    }

    fn rows(&self, viewport: &Viewport, parting: Option<usize>) -> Vec<Row> {
        let has_problems =
            |pair: usize| self.pairs[pair].new.is_some_and(|line| !self.after.problems_at(line).is_empty());
        let is_quiet = |pair: usize| !self.differs[pair] && !has_problems(pair) && Some(pair) != parting;
        let mut rows = Vec::new();
        let mut first = 0;
        while first < self.pairs.len() {
            let stretch = |belongs: &dyn Fn(usize) -> bool| {
                first..(first..self.pairs.len()).find(|&pair| !belongs(pair)).unwrap_or(self.pairs.len())
            };
            let quiet = stretch(&is_quiet);
            let changed = stretch(&|pair| self.differs[pair]);
            if !quiet.is_empty() {
                first = quiet.end;
                self.add_quiet_rows(quiet, &viewport.expanded, &mut rows);
            } else if viewport.is_unified && !changed.is_empty() {
                first = changed.end;
                rows.extend(changed.clone().filter(|&pair| self.pairs[pair].old.is_some()).map(Row::Removed));
                for pair in changed.filter(|&pair| self.pairs[pair].new.is_some()) {
                    rows.push(Row::Added(pair));
                    self.add_problem_rows(pair, &mut rows);
                }
            } else {
                let end = changed.end.max(first + 1);
                for pair in first..end {
                    rows.push(Row::Both(pair));
                    self.add_problem_rows(pair, &mut rows);
                }
                first = end;
            }
        }
        rows
    }

    fn add_problem_rows(&self, pair: usize, rows: &mut Vec<Row>) {
        if let Some(line) = self.pairs[pair].new {
            rows.extend((0..self.after.problems_at(line).len()).map(|index| Row::Problem { line, index }));
        }
    }

    fn add_quiet_rows(&self, pairs: Range<usize>, expanded: &[u32], rows: &mut Vec<Row>) {
        let first = if pairs.start == 0 { 0 } else { pairs.start + CONTEXT };
        let end = if pairs.end == self.pairs.len() { pairs.end } else { pairs.end.saturating_sub(CONTEXT) };
        let count = end.saturating_sub(first);
        if count < FEWEST_COLLAPSED || expanded.contains(&(first as u32)) || Rc::ptr_eq(&self.before, &self.after) {
            return rows.extend(pairs.map(Row::Both));
        }
        rows.extend((pairs.start..first).map(Row::Both));
        rows.push(Row::Collapsed { first, count });
        rows.extend((end..pairs.end).map(Row::Both));
    }

    fn shown(&self, row: Row) -> DiffRow {
        let pair = match row {
            Row::Collapsed { first, count } => return DiffRow::Gap { key: first as u32, lines: count as u32 },
            Row::Problem { line, index } => {
                let diagnostic = self.after.problems_at(line)[index].clone();
                return DiffRow::Problem { is_new: self.is_new(&diagnostic), diagnostic };
            }
            Row::Both(pair) | Row::Removed(pair) | Row::Added(pair) => pair,
        };
        let LinePair { mut old, mut new } = self.pairs[pair];
        let [old_marks, new_marks] = match old.zip(new) {
            Some((old, new)) if !self.differs[pair] => {
                return DiffRow::Same { before: old as u32 + 1, after: self.after.shown(new, Vec::new()) };
            }
            Some((old, new)) => words::marks(self.before.text(old), self.after.text(new)),
            None => Default::default(),
        };
        match row {
            Row::Removed(_) => new = None,
            Row::Added(_) => old = None,
            _ => {}
        }
        DiffRow::Changed {
            before: old.map(|line| self.before.shown(line, old_marks)),
            after: new.map(|line| self.after.shown(line, new_marks)),
        }
    }
}
