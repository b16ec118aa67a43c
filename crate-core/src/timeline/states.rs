//! Comparing two states of a run. In large IR only the ops that may differ are printed, and the others once they come
//! into view.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Comparison, Listing, Spelling, changes, key};
use crate::data::Diagnostic;
use crate::data::views::{DiffRow, DiffWindow};
use crate::ir::{Ir, Op};
use crate::syntax::Names;
use crate::timeline::run::Recording;
use crate::verify::has_declared_form;

/// Up to this many ops, all are printed at once, which numbers `distinct` attributes throughout.
const SMALL: usize = 2000;

pub struct State {
    number: usize,
    faults: Vec<(Op, Diagnostic)>,
    malformed: FxHashSet<Op>,
    names: Names,
}

impl State {
    /// The IR must be in that state. States that are compared must have their names from one vocabulary.
    pub fn new(ir: &Ir, number: u32, names: Names, faults: Vec<(Op, Diagnostic)>) -> State {
        let malformed = faults.iter().map(|fault| fault.0).filter(|&op| !has_declared_form(ir, op)).collect();
        State { number: number as usize, faults, malformed, names }
    }

    fn spelling<'a>(&'a self, rw: &'a mut Recording) -> Spelling<'a> {
        rw.seek_state(self.number);
        Spelling { ir: rw, names: &self.names, malformed: &self.malformed }
    }

    fn listing(&self, rw: &mut Recording, blank: &[bool]) -> Rc<Listing> {
        let is_large = rw.op_capacity() > SMALL;
        Rc::new(Listing::new(self.spelling(rw), self.faults.clone(), &key, &|op| is_large && blank[op.index()]))
    }

    /// By the index of the op: whether it is in this state and is sure to read as in the other. A branch is not, as its
    /// blocks may have other numbers.
    fn alike(&self, rw: &mut Recording, other: &State) -> Vec<bool> {
        rw.seek_state(self.number);
        let mut alike = vec![false; rw.op_capacity()];
        for op in rw.pre_order(rw.root) {
            alike[op.index()] = rw.next_op(op).is_some() || rw.successor_count(op) == 0;
        }
        let states = self.number.min(other.number)..self.number.max(other.number);
        let mut changed = rw.edited_ops(states.clone());
        changed.extend(self.faults.iter().chain(&other.faults).map(|fault| fault.0));
        let renamed = rw.all_values().filter(|&value| self.names.differ(&other.names, value));
        for value in renamed.chain(rw.retyped_values(states)) {
            changed.extend(rw.users(value).chain(rw.defining_op(value)));
        }
        changed.into_iter().for_each(|op| alike[op.index()] = false);
        alike
    }
}

pub struct StateComparison {
    comparison: Comparison,
    /// Every op whose line was left blank is in it.
    after: State,
}

impl StateComparison {
    /// Without an earlier state, it lists the other.
    pub fn new(rw: &mut Recording, before: Option<State>, after: State) -> StateComparison {
        let alike = after.alike(rw, before.as_ref().unwrap_or(&after));
        let new = after.listing(rw, &alike);
        let comparison = match before {
            Some(before) => {
                let old = before.listing(rw, &alike);
                Comparison::new(old, new, &changes::successors(rw, before.number, after.number))
            }
            None => Comparison::new(new.clone(), new, &Default::default()),
        };
        StateComparison { comparison, after }
    }

    /// A window that `view` takes of the rows, with the blank lines filled in.
    pub fn window(&self, rw: &mut Recording, view: &dyn Fn(&Comparison) -> DiffWindow) -> DiffWindow {
        let (mut window, spelling) = (view(&self.comparison), self.after.spelling(rw));
        for row in &mut window.rows {
            let lines = match row {
                DiffRow::Same { after, .. } => [None, Some(after)],
                DiffRow::Changed { before, after } => [before.as_mut(), after.as_mut()],
                _ => continue,
            };
            for line in lines.into_iter().flatten().filter(|line| line.text.trim().is_empty()) {
                if let Some(op) = line.op.and_then(|key| spelling.ir.op_at(key as usize)) {
                    line.text += &spelling.lines(op, &|_| false).0;
                    line.unchecked = spelling.ir.is_unchecked(op);
                }
            }
        }
        window
    }
}
