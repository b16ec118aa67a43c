//! What a [`Kernel`](super::kernel::Kernel) computes, as terms for the prover.

use std::cell::Cell;

use crease_engine::prove::{Encoded, Encoder, Lane, Signedness, Term, Terms, Unmodelled};
use smallvec::{SmallVec, smallvec};

use super::kernel::Site;
use crate::arith::{NSW, NUW};
use crate::prelude::*;

/// One for each operand or result.
pub type Lanes = SmallVec<[Lane; 3]>;

/// It is given the bits of the operands. Poison in any of them makes the results poison.
#[derive(Clone, Copy)]
pub enum Formula {
    Nullary(fn(&Element) -> Term),
    Unary(fn(&Element, Term) -> Term),
    Binary(fn(&Element, Term, Term) -> Term),
    Ternary(fn(&Element, Term, Term, Term) -> Term),
    TwoResults(fn(&Element, Term, Term) -> [Term; 2]),
}

/// One element of an op, for which a formula makes terms and notes conditions.
pub struct Element<'a> {
    terms: &'a Terms,
    pub site: &'a Site,
    /// Of the site's result.
    pub width: u32,
    pub operands: &'a [Lane],
    poison: Cell<Term>,
    faults: Cell<Term>,
    breaks_promise: Cell<Term>,
    overflows_index: Cell<Term>,
}

impl std::ops::Deref for Element<'_> {
    type Target = Terms;

    fn deref(&self) -> &Terms {
        self.terms
    }
}

impl Element<'_> {
    pub fn poison_if(&self, condition: Term) {
        self.poison.set(self.or(self.poison.get(), condition));
    }

    /// It counts even where an operand is poison.
    pub fn fault_if(&self, condition: Term) {
        self.faults.set(condition);
    }

    pub fn break_promise_if(&self, condition: Term) {
        self.breaks_promise.set(condition);
    }

    /// Whether an operand is the number, or is poison, which a rewrite may make that number.
    pub fn may_be(&self, operand: usize, number: fn(u32) -> Int) -> Term {
        let Lane { bits, poison } = self.operands[operand];
        self.or(poison, self.equal(bits, self.constant(number(bits.width()))))
    }

    /// Makes poison where the op has `nsw` or `nuw` and wraps in that sense.
    pub fn honour_overflow_flags(&self, wraps: &dyn Fn(Signedness) -> Term) {
        for (flag, signedness) in [(NSW, Signedness::Signed), (NUW, Signedness::Unsigned)] {
            if self.site.overflow & flag != 0 {
                self.poison_if(wraps(signedness));
            }
        }
    }

    /// Likewise, for arithmetic. An `index` that wraps is noted whatever the flags are.
    pub fn note_wrapping(&self, wraps: &dyn Fn(Signedness) -> Term) {
        if self.site.result.is_index() {
            self.overflows_index.set(self.and(self.not(self.poison.get()), wraps(Signedness::Signed)));
        }
        self.honour_overflow_flags(wraps);
    }

    /// A shift by the width or more gives poison.
    pub fn limit_shift(&self, amount: Term) {
        let last = self.int(amount.width(), i64::from(amount.width()) - 1);
        self.poison_if(self.less(Signedness::Unsigned, last, amount));
    }
}

pub fn any_poison(t: &Terms, lanes: &[Lane]) -> Term {
    lanes.iter().fold(t.truth(false), |any, lane| t.or(any, lane.poison))
}

impl Formula {
    pub fn apply(self, p: &mut Encoder, site: &Site, operands: &[Lane]) -> Encoded<Lanes> {
        let misfit = || Unmodelled::new("an op has types that its kernel does not take");
        let never = p.t.truth(false);
        let e = &Element {
            terms: p.t,
            site,
            width: site.result.width().ok_or_else(misfit)?,
            operands,
            poison: any_poison(p.t, operands).into(),
            faults: never.into(),
            breaks_promise: never.into(),
            overflows_index: never.into(),
        };
        let results: SmallVec<[Term; 2]> = match (self, operands) {
            (Formula::Nullary(make), []) => smallvec![make(e)],
            (Formula::Unary(make), [a]) => smallvec![make(e, a.bits)],
            (Formula::Binary(make), [a, b]) => smallvec![make(e, a.bits, b.bits)],
            (Formula::Ternary(make), [a, b, c]) => smallvec![make(e, a.bits, b.bits, c.bits)],
            (Formula::TwoResults(make), [a, b]) => make(e, a.bits, b.bits).into(),
            _ => return Err(misfit()),
        };
        p.fault_if(e.faults.get());
        p.break_promise_if(e.breaks_promise.get());
        p.overflow_index_if(e.overflows_index.get());
        Ok(results.into_iter().map(|bits| Lane { bits, poison: e.poison.get() }).collect())
    }
}
