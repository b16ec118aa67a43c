//! The identities that are applied as a term is made. Each looks only at the nearest operands.

use super::Binary::{Add, And, Div, Equal, Less, Mul, MulOverflows, Or, Rem, ShiftLeft, ShiftRight, Sub, Xor};
use super::Signedness::{Signed, Unsigned};
use super::{Binary, Node, Term, Terms};

impl Terms {
    /// A term that equals the node.
    pub(in crate::prove) fn make(&self, mut node: Node, width: u32) -> Term {
        if let Some(number) = node.evaluate(width, &mut |operand| self.as_constant(operand)) {
            return self.constant(number);
        }
        // Where the order does not matter, a constant comes last, and else the newer term.
        if let Node::Binary(And | Or | Xor | Add | Mul | Equal | MulOverflows(_), a, b) = &mut node
            && (self.as_constant(*a).is_some(), *a) > (self.as_constant(*b).is_some(), *b)
        {
            std::mem::swap(a, b);
        }
        self.fold(&node, width).unwrap_or_else(|| self.intern(node, width))
    }

    fn fold(&self, node: &Node, width: u32) -> Option<Term> {
        match *node {
            Node::Not(a) => self.negated(a),
            Node::Binary(op, a, b) => self.fold_constant(op, a, b).or_else(|| self.fold_binary(op, a, b)),
            Node::Select { condition, if_true, if_false } => self.fold_select(condition, if_true, if_false),
            Node::Extract { source, low } => self.fold_extract(source, low, width),
            Node::Extend(outer, a) => match self.node(a) {
                Node::Extend(inner, a) if inner == outer || inner == Unsigned => Some(self.resize(inner, a, width)),
                _ => None,
            },
            _ => None,
        }
    }

    /// `a`, of `not a`.
    fn negated(&self, term: Term) -> Option<Term> {
        if let Node::Not(a) = self.node(term) { Some(a) } else { None }
    }

    fn fold_constant(&self, op: Binary, a: Term, b: Term) -> Option<Term> {
        let number = self.as_constant(b)?;
        Some(match op {
            And | Mul if number.is_zero() => b,
            Or | Xor | Add | Sub | ShiftLeft | ShiftRight(_) if number.is_zero() => a,
            Less(Unsigned) | MulOverflows(_) if number.is_zero() => self.truth(false),
            And if number.is_all_ones() => a,
            Or if number.is_all_ones() => b,
            Xor if number.is_all_ones() => self.not(a),
            Mul | Div(_) if number.is_one() => a,
            Rem(_) if number.is_one() => self.int(a.width, 0),
            Less(Signed) if number.is_zero() => self.is_negative(a),
            ShiftRight(signedness) => match number.shift_amount() {
                Some(low) => self.resize(signedness, self.extract(a, low, a.width - low), a.width),
                None if signedness == Signed => self.resize(Signed, self.is_negative(a), a.width),
                None => self.int(a.width, 0),
            },
            _ => return None,
        })
    }

    fn fold_binary(&self, op: Binary, a: Term, b: Term) -> Option<Term> {
        let are_opposite = self.negated(b) == Some(a);
        Some(match op {
            And | Or if a == b => a,
            Xor | Sub if a == b => self.int(a.width, 0),
            Equal | Less(_) if a == b => self.truth(op == Equal),
            And if are_opposite => self.int(a.width, 0),
            Or | Xor if are_opposite => self.int(a.width, -1),
            _ if a.width > 1 => return None,
            Add | Sub => self.xor(a, b),
            Mul | MulOverflows(Signed) => self.and(a, b),
            MulOverflows(Unsigned) => self.truth(false),
            Equal => self.not(self.xor(a, b)),
            _ => return None,
        })
    }

    fn fold_select(&self, condition: Term, if_true: Term, if_false: Term) -> Option<Term> {
        if let Some(holds) = self.as_constant(condition) {
            return Some(if holds.is_zero() { if_false } else { if_true });
        }
        if if_true == if_false {
            return Some(if_true);
        }
        if let Some(opposite) = self.negated(condition) {
            return Some(self.select(opposite, if_false, if_true));
        }
        if if_true.width > 1 {
            return None;
        }
        Some(match [if_true, if_false].map(|arm| self.as_constant(arm).map(|number| number.is_one())) {
            [Some(true), _] => self.or(condition, if_false),
            [Some(false), _] => self.and(self.not(condition), if_false),
            [_, Some(true)] => self.or(self.not(condition), if_true),
            [_, Some(false)] => self.and(condition, if_true),
            _ => return None,
        })
    }

    fn fold_extract(&self, source: Term, low: u32, width: u32) -> Option<Term> {
        Some(match self.node(source) {
            Node::Extract { source, low: inner } => self.extract(source, inner + low, width),
            Node::Extend(Unsigned, a) if low >= a.width => self.int(width, 0),
            Node::Extend(signedness, a) => {
                let low = low.min(a.width - 1);
                self.resize(signedness, self.extract(a, low, width.min(a.width - low)), width)
            }
            _ => return None,
        })
    }
}
