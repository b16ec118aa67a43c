//! Terms over bit vectors. A condition is a term of one bit. Equal terms are one term, so comparing them is cheap.
//!
//! Every operation is total, as in SMT-LIB. Poison and undefined behaviour are conditions beside a term.

mod build;
mod evaluate;
mod fold;

use std::cell::RefCell;
use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::{SmallVec, smallvec};

use crate::ir::number::Int;

/// An entry of a [`Terms`]. Its operands were made before it, so they are less.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term {
    index: u32,
    width: u32,
}

impl Term {
    pub fn width(self) -> u32 {
        self.width
    }

    /// How many terms were made before it.
    pub fn index(self) -> usize {
        self.index as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    Signed,
    Unsigned,
}

/// Both operands have one width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    And,
    Or,
    Xor,
    Add,
    Sub,
    Mul,
    /// Rounds toward zero. By zero it gives all ones, or 1 if the dividend is negative.
    Div(Signedness),
    /// Has the sign of the dividend. By zero it gives the dividend.
    Rem(Signedness),
    /// A shift by the width or more shifts all bits out.
    ShiftLeft,
    ShiftRight(Signedness),
    Equal,
    Less(Signedness),
    /// Whether the exact product does not fit the width of the operands.
    MulOverflows(Signedness),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    Constant(Int),
    /// The number only tells it from the others.
    Variable(u32),
    Not(Term),
    Binary(Binary, Term, Term),
    Select {
        condition: Term,
        if_true: Term,
        if_false: Term,
    },
    /// As many bits as the term is wide, from the bit `low` up.
    Extract {
        source: Term,
        low: u32,
    },
    Concat {
        high: Term,
        low: Term,
    },
    Extend(Signedness, Term),
    /// A function of which nothing is known but that it gives equal results for equal operands.
    Uninterpreted {
        function: u32,
        operands: Rc<[Term]>,
    },
}

impl Node {
    pub fn operands(&self) -> SmallVec<[Term; 3]> {
        match *self {
            Node::Constant(_) | Node::Variable(_) => SmallVec::new(),
            Node::Not(a) | Node::Extract { source: a, .. } | Node::Extend(_, a) => smallvec![a],
            Node::Binary(_, a, b) | Node::Concat { high: a, low: b } => smallvec![a, b],
            Node::Select { condition, if_true, if_false } => smallvec![condition, if_true, if_false],
            Node::Uninterpreted { ref operands, .. } => SmallVec::from_slice(operands),
        }
    }

    /// The same node on other operands.
    pub(super) fn map(mut self, new: &dyn Fn(Term) -> Term) -> Node {
        match &mut self {
            Node::Constant(_) | Node::Variable(_) => {}
            Node::Not(a) | Node::Extract { source: a, .. } | Node::Extend(_, a) => *a = new(*a),
            Node::Binary(_, a, b) | Node::Concat { high: a, low: b } => [*a, *b] = [*a, *b].map(new),
            Node::Select { condition: a, if_true: b, if_false: c } => [*a, *b, *c] = [*a, *b, *c].map(new),
            Node::Uninterpreted { operands, .. } => *operands = operands.iter().copied().map(new).collect(),
        }
        self
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Entry {
    node: Node,
    width: u32,
}

/// Equal for two terms that differ only in the names of their variables.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Shape(Vec<Entry>);

/// The terms of one query. Its methods take `&self`, so that their calls can nest as the terms do.
#[derive(Default)]
pub struct Terms {
    entries: RefCell<IndexSet<Entry, FxBuildHasher>>,
}

impl Terms {
    pub fn node(&self, term: Term) -> Node {
        self.entries.borrow()[term.index as usize].node.clone()
    }

    /// How many there are, which measures the work so far.
    pub fn count(&self) -> usize {
        self.entries.borrow().len()
    }

    pub fn as_constant(&self, term: Term) -> Option<Int> {
        if let Node::Constant(number) = self.node(term) { Some(number) } else { None }
    }

    /// Whether a condition is known never to hold, without asking the solver.
    pub fn is_false(&self, condition: Term) -> bool {
        self.as_constant(condition).is_some_and(|number| number.is_zero())
    }

    pub(super) fn at(&self, index: usize) -> Term {
        Term { index: index as u32, width: self.entries.borrow()[index].width }
    }

    /// The terms and all that they are made of, each after its operands.
    pub fn parts(&self, terms: &[Term]) -> Vec<Term> {
        let mut seen = FxHashSet::default();
        let mut parts: Vec<_> = terms.iter().copied().filter(|&term| seen.insert(term)).collect();
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            parts.extend(self.node(part).operands().into_iter().filter(|&operand| seen.insert(operand)));
            next += 1;
        }
        crate::order::sort(&mut parts);
        parts
    }

    pub(super) fn shape(&self, term: Term) -> Shape {
        let parts = self.parts(&[term]);
        let renumbered = |part: Term| Term { index: parts.partition_point(|&other| other < part) as u32, ..part };
        let entry = |&part: &Term| match self.node(part) {
            Node::Variable(_) => Entry { node: Node::Variable(0), width: part.width },
            node => Entry { node: node.map(&renumbered), width: part.width },
        };
        Shape(parts.iter().map(entry).collect())
    }

    fn intern(&self, node: Node, width: u32) -> Term {
        let (index, _) = self.entries.borrow_mut().insert_full(Entry { node, width });
        Term { index: index as u32, width }
    }
}
