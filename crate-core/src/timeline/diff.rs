//! The rows that compare two listings.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Listing;
use super::align::{self, Pair};
use crate::data::Diagnostic;
use crate::data::views::{DiffRow, DiffWindow, OpKey};

/// How many unchanged lines stay in view on each side of a change.
const CONTEXT: usize = 3;
/// A gap is not worth it for fewer lines.
const SHORTEST_GAP: usize = 4;

pub struct Comparison {
    before: Rc<Listing>,
    after: Rc<Listing>,
    /// Each with whether it differs.
    pairs: Vec<(Pair, bool)>,
    old_problems: FxHashSet<(u32, String)>,
}

#[derive(Clone, Copy)]
enum Row {
    Pair(usize),
    Removed(usize),
    Added(usize),
    Gap { first: usize, count: usize },
    Problem { line: usize, index: usize },
}

fn identity(problem: &Diagnostic) -> (u32, String) {
    (problem.place.from, problem.code.clone())
}

impl Comparison {
    pub fn new(before: Rc<Listing>, after: Rc<Listing>, predecessors: &FxHashMap<OpKey, OpKey>) -> Comparison {
        let differs = |(old, new): Pair| old.zip(new).is_none_or(|(old, new)| before.text(old) != after.text(new));
        let pairs = align::lines(&before, &after, predecessors).into_iter().map(|pair| (pair, differs(pair))).collect();
        let old_problems = before.problems().map(identity).collect();
        Comparison { before, after, pairs, old_problems }
    }

    /// `expanded` holds the keys of the gaps to show in full. A listing compared with itself has none.
    pub fn window(&self, is_unified: bool, expanded: &[u32], offset: u32, limit: u32) -> DiffWindow {
        let rows = self.rows(is_unified, expanded);
        let is_new_problem = |row: &Row| matches!(*row, Row::Problem { line, index } if self.is_new(&self.after.problems_at(line)[index]));
        let is_change = |row: &Row| match *row {
            Row::Pair(index) => self.pairs[index].1,
            Row::Gap { .. } => false,
            _ => true,
        };
        let focus = rows.iter().position(is_new_problem).or_else(|| rows.iter().position(is_change)).unwrap_or(0);
        let shown = rows.iter().skip(offset as usize).take(limit as usize).map(|&row| self.shown(row)).collect();
        DiffWindow { total: rows.len() as u32, offset, focus: focus as u32, rows: shown }
    }

    fn is_new(&self, problem: &Diagnostic) -> bool {
        !self.old_problems.contains(&identity(problem))
    }

    fn problem_rows(&self, pair: usize) -> impl Iterator<Item = Row> {
        let rows = |line| (0..self.after.problems_at(line).len()).map(move |index| Row::Problem { line, index });
        self.pairs[pair].0.1.into_iter().flat_map(rows)
    }

    fn rows(&self, is_unified: bool, expanded: &[u32]) -> Vec<Row> {
        let (mut rows, mut first) = (Vec::new(), 0);
        let is_quiet = |pair: usize| !self.pairs[pair].1 && self.problem_rows(pair).next().is_none();
        while first < self.pairs.len() {
            let run = |belongs: &dyn Fn(usize) -> bool| {
                first..(first..self.pairs.len()).find(|&pair| !belongs(pair)).unwrap_or(self.pairs.len())
            };
            let (quiet, changed) = (run(&is_quiet), run(&|pair| self.pairs[pair].1));
            first = if !quiet.is_empty() {
                self.quiet_rows(quiet.clone(), expanded, &mut rows);
                quiet.end
            } else if is_unified && !changed.is_empty() {
                rows.extend(changed.clone().filter(|&pair| self.pairs[pair].0.0.is_some()).map(Row::Removed));
                let added = changed.clone().filter(|&pair| self.pairs[pair].0.1.is_some());
                rows.extend(added.flat_map(|pair| [Row::Added(pair)].into_iter().chain(self.problem_rows(pair))));
                changed.end
            } else {
                let end = changed.end.max(first + 1);
                rows.extend((first..end).flat_map(|pair| [Row::Pair(pair)].into_iter().chain(self.problem_rows(pair))));
                end
            };
        }
        rows
    }

    fn quiet_rows(&self, pairs: std::ops::Range<usize>, expanded: &[u32], rows: &mut Vec<Row>) {
        let first = if pairs.start == 0 { 0 } else { pairs.start + CONTEXT };
        let end = if pairs.end == self.pairs.len() { pairs.end } else { pairs.end.saturating_sub(CONTEXT) };
        let count = end.saturating_sub(first);
        if count < SHORTEST_GAP || expanded.contains(&(first as u32)) || Rc::ptr_eq(&self.before, &self.after) {
            return rows.extend(pairs.map(Row::Pair));
        }
        rows.extend((pairs.start..first).map(Row::Pair));
        rows.push(Row::Gap { first, count });
        rows.extend((end..pairs.end).map(Row::Pair));
    }

    fn shown(&self, row: Row) -> DiffRow {
        let (pair, shows) = match row {
            Row::Gap { first, count } => return DiffRow::Gap { key: first as u32, lines: count as u32 },
            Row::Problem { line, index } => {
                let diagnostic = self.after.problems_at(line)[index].clone();
                return DiffRow::Problem { is_new: self.is_new(&diagnostic), diagnostic };
            }
            Row::Pair(pair) => (pair, (true, true)),
            Row::Removed(pair) => (pair, (true, false)),
            Row::Added(pair) => (pair, (false, true)),
        };
        let ((old, new), differs) = self.pairs[pair];
        let [old_marks, new_marks] = match old.zip(new) {
            Some((old, new)) if !differs => {
                return DiffRow::Same { before: old as u32 + 1, after: self.after.shown(new, Vec::new()) };
            }
            Some((old, new)) => align::marks(self.before.text(old), self.after.text(new)),
            None => Default::default(),
        };
        DiffRow::Changed {
            before: old.filter(|_| shows.0).map(|line| self.before.shown(line, old_marks)),
            after: new.filter(|_| shows.1).map(|line| self.after.shown(line, new_marks)),
        }
    }
}
