//! Comparing two states of a run. In large IR only the ops that may differ are printed, and the others once they come
//! into view.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Comparison, Listing, Spelling, changes, key};
use crate::api::Diagnostic;
use crate::api::page::{DiffRow, DiffWindow};
use crate::ir::{Ir, Op, Type};
use crate::rewrite::Rewriter;
use crate::syntax::{Names, Naming};
use crate::verify::has_declared_form;

/// Up to this many ops, all are printed at once, which numbers `distinct` attributes throughout.
const SMALL: usize = 2000;

pub struct State {
    number: usize,
    faults: Vec<(Op, Diagnostic)>,
    malformed: FxHashSet<Op>,
    names: Names,
    /// By the index of the value.
    types: Vec<Type>,
}

impl State {
    /// The IR must be in that state.
    pub fn new(ir: &Ir, number: u32, naming: Naming, faults: Vec<(Op, Diagnostic)>) -> State {
        let malformed = faults.iter().map(|fault| fault.0).filter(|&op| !has_declared_form(ir, op)).collect();
        let types = ir.all_values().map(|value| ir.ty(value)).collect();
        State { number: number as usize, faults, malformed, names: Names::new(ir, ir.root, naming, false), types }
    }

    fn spelling<'a>(&'a self, rw: &'a mut Rewriter, naming: Naming<'a>) -> Spelling<'a> {
        rw.seek_state(self.number);
        Spelling { ir: rw, naming, names: &self.names, malformed: &self.malformed }
    }

    fn listing(&self, rw: &mut Rewriter, naming: Naming, left_blank: &dyn Fn(Op) -> bool) -> Rc<Listing> {
        let is_large = rw.op_capacity() > SMALL;
        Rc::new(Listing::new(self.spelling(rw, naming), self.faults.clone(), &key, &|op| is_large && left_blank(op)))
    }

    /// By the index of the op: whether it is in this state and is sure to read as in the other.
    fn alike(&self, rw: &mut Rewriter, other: &State) -> Vec<bool> {
        rw.seek_state(self.number);
        let mut alike = vec![false; rw.op_capacity()];
        for op in rw.pre_order(rw.root) {
            alike[op.index()] = true;
        }
        let mut changed = rw.edited_ops(self.number.min(other.number)..self.number.max(other.number));
        changed.extend(self.malformed.iter().chain(&other.malformed));
        for value in rw.all_values() {
            if self.names.differ(&other.names, value) || self.types[value.index()] != other.types[value.index()] {
                changed.extend(rw.users(value).chain(rw.defining_op(value)));
            }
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
    pub fn new(rw: &mut Rewriter, naming: Naming, before: Option<State>, after: State) -> StateComparison {
        let comparison = if let Some(before) = before {
            let alike = after.alike(rw, &before);
            let [new, old] = [&after, &before].map(|state| state.listing(rw, naming, &|op| alike[op.index()]));
            Comparison::new(old, new, &changes::successors(rw, before.number, after.number))
        } else {
            let listing = after.listing(rw, naming, &|_| true);
            Comparison::new(listing.clone(), listing, &Default::default())
        };
        StateComparison { comparison, after }
    }

    /// A window that `view` takes of the rows, with the blank lines filled in.
    pub fn window(&self, rw: &mut Rewriter, naming: Naming, view: &dyn Fn(&Comparison) -> DiffWindow) -> DiffWindow {
        let (mut window, spelling) = (view(&self.comparison), self.after.spelling(rw, naming));
        for row in &mut window.rows {
            let lines = match row {
                DiffRow::Same { after, .. } => [None, Some(after)],
                DiffRow::Changed { before, after } => [before.as_mut(), after.as_mut()],
                _ => continue,
            };
            for line in lines.into_iter().flatten().filter(|line| line.text.trim().is_empty()) {
                let op = line.op.and_then(|key| spelling.ir.op_at(key as usize));
                line.text.extend(op.map(|op| spelling.lines(op, &|_| false).0));
            }
        }
        window
    }
}
