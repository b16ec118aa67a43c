//! Making one term of all sums and products that have the same polynomial.
//!
//! A term keeps the structure that it was written with, unless its polynomial is plainly simpler. Multiplying everything out
//! would hide from the SAT solver what two circuits share.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::polynomial::{Polynomial, Summand, inverse};
use crate::ir::number::Int;
use crate::prove::terms::Binary::{Add, And, Div, Equal, Mul, Or, ShiftLeft, Sub, Xor};
use crate::prove::terms::{Binary, Node, Term, Terms};

/// How far down a truncation is pushed.
const TRUNCATION_DEPTH: u32 = 24;

#[derive(Default)]
pub struct Simplifier {
    pub terms: Terms,
    polynomials: RefCell<FxHashMap<Term, Polynomial>>,
    /// The first term that had each polynomial.
    firsts: RefCell<FxHashMap<Polynomial, Term>>,
    /// By the source and the width.
    truncations: RefCell<FxHashMap<(Term, u32), Term>>,
}

impl Simplifier {
    /// A term that equals the node.
    pub fn make(&self, node: Node, width: u32) -> Term {
        let t = &self.terms;
        let term = t.make(node, width);
        let simpler = match t.node(term) {
            Node::Extract { source, low: 0 } => Some(self.truncate(source, width, TRUNCATION_DEPTH)),
            Node::Binary(Equal, a, b) => self.equation(a, b),
            _ if width == 1 => None,
            _ if self.polynomials.borrow().contains_key(&term) => Some(self.first(term, self.polynomial(term))),
            Node::Not(a) => self.sum(term, t.int(width, -1), a, -1),
            Node::Binary(Add, a, b) => self.sum(term, a, b, 1),
            Node::Binary(Sub, a, b) => self.sum(term, a, b, -1),
            Node::Binary(Mul, a, b) => self.product(term, a, b),
            Node::Binary(ShiftLeft, a, amount) => self.shift(term, a, amount),
            _ => None,
        };
        simpler.unwrap_or(term)
    }

    /// For an op whose result is as wide as its operands.
    pub fn binary(&self, op: Binary, a: Term, b: Term) -> Term {
        self.make(Node::Binary(op, a, b), a.width())
    }

    /// A guess at a `k` for which `a` is about `k * b`.
    pub fn likely_quotient(&self, a: Term, b: Term) -> Option<Term> {
        if a == b {
            return Some(self.terms.int(a.width(), 1));
        }
        let quotient = self.polynomial(a).divided_by(&self.polynomial(b));
        if quotient.0.is_empty() { None } else { self.write(&quotient, a.width()) }
    }

    fn polynomial(&self, term: Term) -> Polynomial {
        match self.terms.as_constant(term) {
            Some(number) => Polynomial::product(number, &[]),
            None => {
                let known = self.polynomials.borrow().get(&term).cloned();
                known.unwrap_or_else(|| Polynomial::product(Int::one(term.width()), &[term]))
            }
        }
    }

    /// The first term that has the polynomial, which this one has.
    fn first(&self, term: Term, polynomial: Polynomial) -> Term {
        self.polynomials.borrow_mut().entry(term).or_insert_with(|| polynomial.clone());
        // Zero is the one polynomial that does not tell its width.
        if polynomial.0.is_empty() { term } else { *self.firsts.borrow_mut().entry(polynomial).or_insert(term) }
    }

    /// `None` if that would take a new multiplier.
    fn write(&self, polynomial: &Polynomial, width: u32) -> Option<Term> {
        let t = &self.terms;
        let mut sum = t.int(width, 0);
        let mut so_far = Polynomial::default();
        for summand @ Summand { factors, coefficient } in &polynomial.0 {
            let product = match factors[..] {
                [] => t.int(width, 1),
                [factor] => factor,
                _ => *self.firsts.borrow().get(&Polynomial::product(Int::one(width), factors))?,
            };
            let next = if !coefficient.is_all_ones() {
                let scaled = t.mul(product, t.constant(coefficient.clone()));
                t.add(sum, self.first(scaled, Polynomial(vec![summand.clone()])))
            } else if sum == t.int(width, -1) {
                t.not(product)
            } else {
                t.sub(sum, product)
            };
            so_far.add(summand.clone());
            sum = self.first(next, so_far.clone());
        }
        Some(sum)
    }

    /// `term` has the polynomial. It is written anew if that has at most so many summands beside the constant.
    fn settle(&self, term: Term, polynomial: Polynomial, simple: usize) -> Term {
        let written = if polynomial.varying().len() <= simple { self.write(&polynomial, term.width()) } else { None };
        written.unwrap_or_else(|| self.first(term, polynomial))
    }

    /// `term` is `a + b * sign`.
    fn sum(&self, term: Term, a: Term, b: Term, sign: i64) -> Option<Term> {
        let [a, b] = [a, b].map(|operand| self.polynomial(operand));
        let longer = a.varying().len().max(b.varying().len());
        let sum = a.plus(&b, Int::new(term.width(), sign))?;
        Some(self.settle(term, sum, longer.max(2) - 1))
    }

    /// `a << n` is `a * (1 << n)`.
    fn shift(&self, term: Term, a: Term, amount: Term) -> Option<Term> {
        let t = &self.terms;
        let power = t.shift_left(t.int(a.width(), 1), amount);
        if t.as_constant(power).is_some() {
            return Some(self.binary(Mul, a, power));
        }
        Some(self.settle(term, self.polynomial(a).times(&self.polynomial(power))?, 0))
    }

    fn product(&self, term: Term, a: Term, b: Term) -> Option<Term> {
        let t = &self.terms;
        let product = self.polynomial(a).times(&self.polynomial(b))?;
        for [x, y] in [[a, b], [b, a]] {
            if let Some(undone) = self.undo_division(x, y) {
                return Some(undone);
            }
            if let Node::Binary(ShiftLeft, one, amount) = t.node(y)
                && one == t.int(y.width(), 1)
            {
                return Some(self.settle(t.shift_left(x, amount), product, 0));
            }
        }
        let simple = usize::from(product.0.len() == 1);
        Some(self.settle(term, product, simple))
    }

    /// `(n / d) * d` is `n - n % d`. The quotient may be a summand of `x`, and `y` a multiple of `d`.
    fn undo_division(&self, x: Term, y: Term) -> Option<Term> {
        let t = &self.terms;
        let mut rest = self.polynomial(x);
        let last = rest.0.pop()?;
        let [quotient] = last.factors[..] else { return None };
        let Node::Binary(Div(signedness), dividend, divisor) = t.node(quotient) else { return None };
        let multiple = self.polynomial(self.likely_quotient(y, divisor)?);
        if multiple.times(&self.polynomial(divisor))? != self.polynomial(y) {
            return None;
        }
        let remainder = self.polynomial(t.rem(signedness, dividend, divisor));
        let rounded = self.polynomial(dividend).plus(&remainder, Int::all_ones(x.width()))?;
        let scale = Polynomial::default().plus(&multiple, last.coefficient)?;
        self.write(&rest.times(&self.polynomial(y))?.plus_product(&rounded, &scale)?, x.width())
    }

    /// `a | b` is `a + b - (a & b)`, and `a ^ b` is `a + b - 2 (a & b)`.
    fn without_or_and_xor(&self, polynomial: &Polynomial) -> Option<Polynomial> {
        let mut result = Polynomial::default();
        for summand in &polynomial.0 {
            if let [factor] = summand.factors[..]
                && let Node::Binary(op @ (Or | Xor), a, b) = self.terms.node(factor)
            {
                for (part, scale) in [(a, 1), (b, 1), (self.terms.and(a, b), if op == Or { -1 } else { -2 })] {
                    result =
                        result.plus(&self.polynomial(part), summand.coefficient.mul(&Int::new(a.width(), scale)))?;
                }
            } else {
                result.add(summand.clone());
            }
        }
        Some(result)
    }

    /// Cancels what both sides have, and an odd factor.
    fn equation(&self, a: Term, b: Term) -> Option<Term> {
        let width = a.width();
        let [a, b] = [a, b].map(|side| self.polynomial(side));
        let written = a.varying().len() + b.varying().len();
        let mut difference = a.plus(&b, Int::all_ones(width))?;
        if let Some(constant) = self.without_or_and_xor(&difference).filter(|it| it.varying().is_empty()) {
            return Some(self.terms.truth(constant.0.is_empty()));
        }
        let leading = &difference.varying().first()?.coefficient;
        let scaled = Polynomial::default().plus(&difference, inverse(&leading.abs().lshr(leading.trailing_zeros())))?;
        if scaled.varying().iter().all(|summand| summand.coefficient.abs().is_power_of_two()) {
            difference = scaled;
        }
        let left = difference.varying().len();
        if left > 1 && left == written && difference.0.len() > 2 {
            return None;
        }
        // The constant goes to the side that has no other summand, if there is one.
        let is_negative = |summand: &Summand| summand.coefficient.is_negative();
        let is_constant_moved = !difference.varying().iter().any(is_negative);
        let mut sides = [Polynomial::default(), Polynomial::default()];
        for mut summand in difference.0 {
            let is_moved = if summand.factors.is_empty() { is_constant_moved } else { is_negative(&summand) };
            if is_moved {
                summand.coefficient = summand.coefficient.neg();
            }
            sides[usize::from(is_moved)].add(summand);
        }
        Some(self.terms.equal(self.write(&sides[0], width)?, self.write(&sides[1], width)?))
    }

    /// The low bits of most ops depend only on the low bits of their operands.
    fn truncate(&self, term: Term, width: u32, depth: u32) -> Term {
        let t = &self.terms;
        if let Some(&known) = self.truncations.borrow().get(&(term, width)) {
            return known;
        }
        let low = |operand| self.truncate(operand, width, depth - 1);
        let truncated = match t.node(term) {
            _ if depth == 0 => t.extract(term, 0, width),
            node @ (Node::Not(_) | Node::Binary(And | Or | Xor | Add | Sub | Mul, ..)) => {
                // What is folded to an extraction is left so, as pushing that too would have no limit.
                let narrow = t.make(node.map(&low), width);
                if let Node::Extract { .. } = t.node(narrow) { narrow } else { self.make(t.node(narrow), width) }
            }
            Node::Select { condition, if_true, if_false } => t.select(condition, low(if_true), low(if_false)),
            _ => t.extract(term, 0, width),
        };
        self.truncations.borrow_mut().insert((term, width), truncated);
        truncated
    }
}
