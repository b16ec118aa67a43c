//! What is true of products, quotients and shifts, and is too hard for the SAT solver to find in their circuits.
//!
//! Each lemma must hold for all values at all widths, division by zero included. One that does not makes false proofs.

mod products;
mod quotients;
#[cfg(test)]
mod tests;

use super::simplify::Simplifier;
use crate::ir::number::Int;
use crate::prove::terms::Binary::{Add, Div, Mul, MulOverflows, Rem, ShiftLeft, ShiftRight};
use crate::prove::terms::Signedness::{Signed, Unsigned};
use crate::prove::terms::{Binary, Node, Signedness, Term, Terms};

/// How many ops get lemmas.
const MOST_OPS: usize = 48;

/// With how many of the ops before it an op is paired.
const MOST_PARTNERS: usize = 10;

const MOST_AMOUNTS: usize = 3;

/// An op and its operands. A remainder is noted as the division that leaves it.
#[derive(Clone, Copy, PartialEq)]
struct Noted {
    op: Binary,
    a: Term,
    b: Term,
}

impl Noted {
    fn orders(self) -> [[Term; 2]; 2] {
        [[self.a, self.b], [self.b, self.a]]
    }
}

pub struct Lemmas<'a> {
    t: &'a Terms,
    simplifier: &'a Simplifier,
    /// By which the goal shifts, but for constants.
    amounts: Vec<Term>,
    noted: Vec<Noted>,
    /// How many of them have their lemmas.
    stated: usize,
    /// The lemmas of each op and each pair, with the simplest first.
    groups: Vec<Vec<Term>>,
}

fn negated_if(t: &Terms, condition: Term, a: Term) -> Term {
    t.select(condition, t.neg(a), a)
}

fn magnitude(t: &Terms, a: Term) -> Term {
    negated_if(t, t.is_negative(a), a)
}

/// The condition under which a quotient overflows.
fn quotient_overflows(t: &Terms, signedness: Signedness, a: Term, b: Term) -> Term {
    t.all(&[t.truth(signedness == Signed), t.equal(a, t.constant(Int::signed_min(a.width()))), t.is(b, -1)])
}

/// A term that is blasted in place of the node.
pub fn expansion(t: &Terms, node: &Node) -> Option<Term> {
    let Node::Binary(op, a, b) = *node else { return None };
    let of_magnitudes = |op| t.binary(op, magnitude(t, a), magnitude(t, b));
    Some(match op {
        Div(Signed) => negated_if(t, t.xor(t.is_negative(a), t.is_negative(b)), of_magnitudes(Div(Unsigned))),
        Rem(Signed) => negated_if(t, t.is_negative(a), of_magnitudes(Rem(Unsigned))),
        // A product with a constant fits if the other factor is in a range.
        MulOverflows(signedness) => {
            let factor = t.as_constant(b)?;
            let bound = |end: Int| t.div(signedness, t.constant(end), b);
            let [low, high] = [Int::signed_min(a.width()), Int::signed_max(a.width())].map(bound);
            match signedness {
                Unsigned => t.less(Unsigned, bound(Int::all_ones(a.width())), a),
                Signed if factor.is_all_ones() => quotient_overflows(t, Signed, a, b),
                Signed if factor.is_negative() => t.or(t.less(Signed, a, high), t.less(Signed, low, a)),
                Signed => t.or(t.less(Signed, a, low), t.less(Signed, high, a)),
            }
        }
        _ => return None,
    })
}

impl<'a> Lemmas<'a> {
    pub fn new(simplifier: &'a Simplifier, parts: &[Term]) -> Lemmas<'a> {
        let t = &simplifier.terms;
        let mut lemmas =
            Lemmas { t, simplifier, amounts: Vec::new(), noted: Vec::new(), stated: 0, groups: Vec::new() };
        for &part in parts {
            match t.node(part) {
                Node::Binary(ShiftLeft | ShiftRight(_), _, amount) if !lemmas.amounts.contains(&amount) => {
                    lemmas.amounts.push(amount);
                    lemmas.amounts.truncate(MOST_AMOUNTS);
                }
                Node::Extract { source, low } => _ = lemmas.of_reciprocal(source, low),
                _ => {}
            }
        }
        lemmas
    }

    /// The SAT solver has met this term.
    pub fn note(&mut self, term: Term) {
        let Node::Binary(op, a, b) = self.t.node(term) else { return };
        let noted = Noted { op: if let Rem(signedness) = op { Div(signedness) } else { op }, a, b };
        if self.noted.len() < MOST_OPS && !self.noted.contains(&noted) {
            self.noted.push(noted);
        }
    }

    /// Makes the lemmas of the ops that were noted since the last time.
    pub fn state_new(&mut self) {
        for index in self.stated..self.noted.len() {
            let new = self.noted[index];
            self.groups.push(Vec::new());
            self.of_one(new);
            for partner in index.saturating_sub(MOST_PARTNERS)..index {
                for [first, second] in [[self.noted[partner], new], [new, self.noted[partner]]] {
                    self.groups.push(Vec::new());
                    self.of_two(first, second);
                }
            }
        }
        self.stated = self.noted.len();
    }

    /// The first lemma of each group that does not hold, given the value of each term.
    pub fn broken(&self, values: &[Int]) -> Vec<Term> {
        self.groups.iter().filter_map(|group| group.iter().copied().find(|it| values[it.index()].is_zero())).collect()
    }

    fn state(&mut self, premises: &[Term], conclusions: &[Term]) {
        let lemma = self.t.or(self.t.not(self.t.all(premises)), self.t.all(conclusions));
        if let Some(group) = self.groups.last_mut() {
            group.push(lemma);
        }
    }

    /// Each amount as wide as a term, with the condition that the term is two to that power, and so above zero.
    fn logarithms(&self, signedness: Signedness, term: Term) -> Vec<[Term; 2]> {
        let t = self.t;
        let [zero, one] = [0, 1].map(|number| t.int(term.width(), number));
        let is_power = |amount| t.and(t.equal(term, t.shift_left(one, amount)), t.less(signedness, zero, term));
        let amounts = self.amounts.iter().filter(|amount| amount.width() == term.width());
        amounts.map(|&amount| [amount, is_power(amount)]).collect()
    }

    /// `op(a, select(c, x, y))` is `select(c, op(a, x), op(a, y))`.
    fn through_select(&mut self, op: Binary, a: Term, b: Term) {
        let t = self.t;
        if let Node::Select { condition, if_true, if_false } = t.node(b) {
            let result = |arm| self.simplifier.binary(op, if a == b { arm } else { a }, arm);
            self.state(&[], &[t.equal(t.binary(op, a, b), t.select(condition, result(if_true), result(if_false)))]);
        }
    }

    fn of_one(&mut self, noted @ Noted { op, a, b }: Noted) {
        let t = self.t;
        match (op, t.node(a)) {
            (Mul, _) => self.of_product(noted),
            (MulOverflows(signedness), _) => self.of_overflow(signedness, noted),
            (Div(signedness), _) => self.of_division(signedness, a, b),
            // Two shifts are one.
            (_, Node::Binary(inner, source, amount)) if inner == op => {
                let at_once = t.binary(op, source, self.simplifier.binary(Add, amount, b));
                self.state(&[t.not(t.overflows(Add, Unsigned, amount, b))], &[t.equal(t.binary(op, a, b), at_once)]);
            }
            _ => {}
        }
    }

    fn of_two(&mut self, first: Noted, second: Noted) {
        let widths = first.a.width().cmp(&second.a.width());
        match (first.op, second.op) {
            (Mul, Mul) if widths.is_le() => self.of_products(first, second),
            (MulOverflows(signedness), Mul) if widths.is_lt() => self.of_wide_product(signedness, first, second),
            (Div(Unsigned), Div(Unsigned)) => self.of_divisions(first, second),
            _ if widths.is_ne() => {}
            (MulOverflows(signedness), _) if first.op == second.op => self.of_overflows(signedness, first, second),
            (MulOverflows(one), Div(other)) if one == other => self.of_common_factor(one, first, second),
            (Div(signedness), Mul) => self.of_undone_division(signedness, first, second),
            _ => {}
        }
    }
}
