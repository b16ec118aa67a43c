//! The ways to make a term. No width is 0.

use super::{Binary, Node, Signedness, Term, Terms};
use crate::ir::number::Int;

impl Terms {
    pub fn constant(&self, number: Int) -> Term {
        let width = number.width();
        self.intern(Node::Constant(number), width)
    }

    /// The number is sign-extended or truncated.
    pub fn int(&self, width: u32, number: i64) -> Term {
        self.constant(Int::new(width, number))
    }

    pub fn truth(&self, holds: bool) -> Term {
        self.constant(Int::from_bool(holds))
    }

    /// A new one each time.
    pub fn variable(&self, width: u32) -> Term {
        self.intern(Node::Variable(self.count() as u32), width)
    }

    /// A function must always be given operands of the same widths, and be asked for the same width.
    pub fn uninterpreted(&self, function: u32, operands: &[Term], width: u32) -> Term {
        self.intern(Node::Uninterpreted { function, operands: operands.into() }, width)
    }

    pub fn binary(&self, op: Binary, a: Term, b: Term) -> Term {
        debug_assert_eq!(a.width, b.width, "the operands of {op:?}");
        let width = if matches!(op, Binary::Equal | Binary::Less(_) | Binary::MulOverflows(_)) { 1 } else { a.width };
        self.make(Node::Binary(op, a, b), width)
    }

    pub fn not(&self, a: Term) -> Term {
        self.make(Node::Not(a), a.width)
    }

    pub fn and(&self, a: Term, b: Term) -> Term {
        self.binary(Binary::And, a, b)
    }

    pub fn or(&self, a: Term, b: Term) -> Term {
        self.binary(Binary::Or, a, b)
    }

    pub fn xor(&self, a: Term, b: Term) -> Term {
        self.binary(Binary::Xor, a, b)
    }

    pub fn all(&self, conditions: &[Term]) -> Term {
        conditions.iter().fold(self.truth(true), |all, &condition| self.and(all, condition))
    }

    pub fn any(&self, conditions: &[Term]) -> Term {
        conditions.iter().fold(self.truth(false), |any, &condition| self.or(any, condition))
    }

    pub fn add(&self, a: Term, b: Term) -> Term {
        self.binary(Binary::Add, a, b)
    }

    pub fn sub(&self, a: Term, b: Term) -> Term {
        self.binary(Binary::Sub, a, b)
    }

    pub fn neg(&self, a: Term) -> Term {
        self.sub(self.int(a.width, 0), a)
    }

    pub fn mul(&self, a: Term, b: Term) -> Term {
        self.binary(Binary::Mul, a, b)
    }

    pub fn div(&self, signedness: Signedness, a: Term, b: Term) -> Term {
        self.binary(Binary::Div(signedness), a, b)
    }

    pub fn rem(&self, signedness: Signedness, a: Term, b: Term) -> Term {
        self.binary(Binary::Rem(signedness), a, b)
    }

    /// Of signed numbers, rounding down.
    pub fn floor_div(&self, a: Term, b: Term) -> Term {
        let remainder = self.rem(Signedness::Signed, a, b);
        let is_rounded_up = self.and(self.not(self.is(remainder, 0)), self.is_negative(self.xor(a, b)));
        self.sub(self.div(Signedness::Signed, a, b), self.resize(Signedness::Unsigned, is_rounded_up, a.width))
    }

    /// Rounding up.
    pub fn ceil_div(&self, signedness: Signedness, a: Term, b: Term) -> Term {
        let mut is_rounded_down = self.not(self.is(self.rem(signedness, a, b), 0));
        if signedness == Signedness::Signed {
            is_rounded_down = self.and(is_rounded_down, self.not(self.is_negative(self.xor(a, b))));
        }
        self.add(self.div(signedness, a, b), self.resize(Signedness::Unsigned, is_rounded_down, a.width))
    }

    pub fn shift_left(&self, a: Term, amount: Term) -> Term {
        self.binary(Binary::ShiftLeft, a, amount)
    }

    pub fn shift_right(&self, signedness: Signedness, a: Term, amount: Term) -> Term {
        self.binary(Binary::ShiftRight(signedness), a, amount)
    }

    pub fn equal(&self, a: Term, b: Term) -> Term {
        self.binary(Binary::Equal, a, b)
    }

    /// Whether the term equals a number.
    pub fn is(&self, a: Term, number: i64) -> Term {
        self.equal(a, self.int(a.width, number))
    }

    pub fn less(&self, signedness: Signedness, a: Term, b: Term) -> Term {
        self.binary(Binary::Less(signedness), a, b)
    }

    pub fn is_negative(&self, a: Term) -> Term {
        self.extract(a, a.width - 1, 1)
    }

    pub fn select(&self, condition: Term, if_true: Term, if_false: Term) -> Term {
        debug_assert_eq!((condition.width, if_true.width), (1, if_false.width), "the operands of a select");
        self.make(Node::Select { condition, if_true, if_false }, if_true.width)
    }

    pub fn min(&self, signedness: Signedness, a: Term, b: Term) -> Term {
        self.select(self.less(signedness, a, b), a, b)
    }

    pub fn max(&self, signedness: Signedness, a: Term, b: Term) -> Term {
        self.select(self.less(signedness, a, b), b, a)
    }

    pub fn extract(&self, source: Term, low: u32, width: u32) -> Term {
        debug_assert!(width > 0 && low + width <= source.width, "the bits of an extraction");
        if width == source.width { source } else { self.make(Node::Extract { source, low }, width) }
    }

    pub fn concat(&self, high: Term, low: Term) -> Term {
        self.make(Node::Concat { high, low }, high.width + low.width)
    }

    /// Extends or truncates.
    pub fn resize(&self, signedness: Signedness, a: Term, width: u32) -> Term {
        if width <= a.width { self.extract(a, 0, width) } else { self.make(Node::Extend(signedness, a), width) }
    }

    /// Whether the number stays the same when it is truncated to a width.
    pub fn fits(&self, signedness: Signedness, a: Term, width: u32) -> Term {
        self.equal(self.resize(signedness, self.resize(signedness, a, width), a.width), a)
    }

    /// Whether the exact result of `Add`, `Sub` or `Mul` does not fit the width of the operands.
    pub fn overflows(&self, op: Binary, signedness: Signedness, a: Term, b: Term) -> Term {
        match (op, signedness) {
            (Binary::Mul, _) => self.binary(Binary::MulOverflows(signedness), a, b),
            (Binary::Sub, Signedness::Unsigned) => self.less(signedness, a, b),
            (_, Signedness::Unsigned) => self.less(signedness, self.add(a, b), a.min(b)),
            (_, Signedness::Signed) => {
                // The operands pull the same way, and the result has the other sign.
                let [a, b] = if op == Binary::Add { [a.min(b), a.max(b)] } else { [a, b] };
                let differs = |other| self.xor(self.is_negative(a), self.is_negative(other));
                let pull_alike = if op == Binary::Add { self.not(differs(b)) } else { differs(b) };
                self.and(pull_alike, differs(self.binary(op, a, b)))
            }
        }
    }
}
