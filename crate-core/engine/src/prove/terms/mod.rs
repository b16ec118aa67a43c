//! Terms over bit vectors. A condition is a term of one bit. Equal terms are one term, so comparing them is cheap.
//!
//! Every operation is total, as in SMT-LIB. Poison and undefined behaviour are conditions beside a term.

mod build;
mod evaluate;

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
}

#[derive(PartialEq, Eq, Hash)]
struct Entry {
    node: Node,
    width: u32,
}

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

    /// The term and all that it is made of, each after its operands.
    pub fn parts(&self, term: Term) -> Vec<Term> {
        let mut seen = FxHashSet::from_iter([term]);
        let mut parts = vec![term];
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            parts.extend(self.node(part).operands().into_iter().filter(|&operand| seen.insert(operand)));
            next += 1;
        }
        crate::order::sort(&mut parts);
        parts
    }

    fn intern(&self, node: Node, width: u32) -> Term {
        let (index, _) = self.entries.borrow_mut().insert_full(Entry { node, width });
        Term { index: index as u32, width }
    }

    /// A term that equals the node.
    fn make(&self, node: Node, width: u32) -> Term {
        if let Some(number) = evaluate::node(&node, width, &mut |operand| self.as_constant(operand)) {
            return self.constant(number);
        }
        match node {
            Node::Select { if_true, if_false, .. } if if_true == if_false => if_true,
            Node::Select { condition, if_false, .. } if self.is_false(condition) => if_false,
            Node::Select { condition, if_true, .. } if self.as_constant(condition).is_some() => if_true,
            Node::Binary(op @ (Binary::And | Binary::Or), a, b) => {
                let sides = [(a, b), (b, a)].into_iter();
                let mut sides = sides.filter_map(|(known, other)| Some((known, self.as_constant(known)?, other)));
                match sides.find(|(_, number, _)| number.is_zero() || number.is_all_ones()) {
                    Some((known, number, _)) if number.is_zero() == (op == Binary::And) => known,
                    Some((_, _, other)) => other,
                    None => self.intern(node, width),
                }
            }
            _ => self.intern(node, width),
        }
    }
}
