//! What the two runs of one query have in common.

use std::cell::{Cell, RefCell};

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::value::HANDLE_WIDTH;
use super::{Token, maps};
use crate::prove::{Budget, Term, Terms};

/// Making so many terms takes about as long as a conflict.
const TERMS_PER_CONFLICT: u64 = 32;
/// Even with no budget left, a query may have a few terms, as they often settle it.
const LEAST_CONFLICTS: u64 = 16;

/// One of the results that an op leaves open. Such ops that come in the same order with the same operand pair up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Choice {
    pub operand: Term,
    pub occurrence: usize,
}

/// The name of an op, and its operands.
type Application = (Vec<Token>, Vec<Term>);

pub struct World {
    pub terms: Terms,
    /// A handle for all memory and all events, when the function is called.
    pub memory: Term,
    /// The position of each is the number of its uninterpreted function.
    names: RefCell<IndexSet<Vec<Token>, FxBuildHasher>>,
    choices: RefCell<FxHashMap<Choice, Term>>,
    pub(super) maps: RefCell<maps::Results>,
    /// The flags with which the earlier run has applied each op to each list of operands.
    pub(super) earlier_flags: RefCell<FxHashMap<Application, Vec<u64>>>,
    /// What making the terms may cost, in conflicts.
    most_conflicts: u64,
    /// Those that the solver has had over the bounds of loops.
    pub(super) conflicts: Cell<u64>,
}

impl World {
    pub fn new(terms: Terms) -> World {
        let memory = terms.variable(HANDLE_WIDTH);
        World {
            terms,
            memory,
            names: RefCell::default(),
            choices: RefCell::default(),
            maps: RefCell::default(),
            earlier_flags: RefCell::default(),
            most_conflicts: u64::MAX,
            conflicts: Cell::new(0),
        }
    }

    /// One whose runs give up once they have cost the budget. [`World::charge`] must follow them.
    pub fn within(budget: &Budget) -> World {
        World { most_conflicts: budget.conflicts.max(LEAST_CONFLICTS), ..World::new(Terms::default()) }
    }

    fn cost(&self) -> u64 {
        self.terms.count() as u64 / TERMS_PER_CONFLICT + self.conflicts.get()
    }

    pub fn is_over_budget(&self) -> bool {
        self.cost() > self.most_conflicts
    }

    pub fn charge(&self, budget: &mut Budget) {
        budget.conflicts = budget.conflicts.saturating_sub(self.cost());
    }

    /// The same number for the same tokens.
    pub fn number_of(&self, name: Vec<Token>) -> u32 {
        self.names.borrow_mut().insert_full(name).0 as u32
    }

    /// A function that is known only by its name. The widths are part of the name.
    pub fn uninterpreted(&self, name: &[Token], operands: &[Term], width: u32) -> Term {
        let widths = operands.iter().map(|operand| operand.width()).chain([width]);
        let name = name.iter().copied().chain(widths.map(|width| Token::Number(width.into())));
        self.terms.uninterpreted(self.number_of(name.collect()), operands, width)
    }

    /// Whether anything was left uninterpreted, so that the solver may find inputs which are none.
    pub fn has_uninterpreted(&self) -> bool {
        !self.names.borrow().is_empty()
    }

    pub(super) fn choice(&self, choice: Choice) -> Term {
        *self.choices.borrow_mut().entry(choice).or_insert_with(|| self.terms.variable(choice.operand.width()))
    }
}
