//! Lemmas on quotients and remainders. A signed division is an unsigned one of the magnitudes, so most are on those.

use super::{Lemmas, Noted, magnitude, quotient_overflows};
use crate::ir::number::Int;
use crate::prove::terms::Binary::{Add, Div, Mul, Rem, Sub};
use crate::prove::terms::Signedness::{Signed, Unsigned};
use crate::prove::terms::{Node, Signedness, Term};

impl Lemmas<'_> {
    fn at_most(&self, a: Term, b: Term) -> Term {
        self.t.not(self.t.less(Unsigned, b, a))
    }

    fn is_nonzero(&self, a: Term) -> Term {
        self.t.not(self.t.is(a, 0))
    }

    pub(super) fn of_division(&mut self, signedness: Signedness, a: Term, b: Term) {
        let t = self.t;
        let quotient = t.div(signedness, a, b);
        let remainder = t.rem(signedness, a, b);
        // If `a` is exactly `k * b + rest`, and the rest is a remainder, then `k` is the quotient.
        if let Some(k) = self.simplifier.likely_quotient(a, b) {
            let product = self.product(k, b);
            let rest = self.simplifier.binary(Sub, a, product);
            let is_remainder = if signedness == Signed {
                let has_sign = t.or(t.is(rest, 0), t.equal(t.is_negative(rest), t.is_negative(a)));
                t.and(has_sign, t.less(Unsigned, magnitude(t, rest), magnitude(t, b)))
            } else {
                t.less(Unsigned, rest, b)
            };
            let premises =
                [self.is_exact(signedness, k, b), t.not(t.overflows(Sub, signedness, a, product)), is_remainder];
            self.state(&premises, &[t.equal(quotient, k), t.equal(remainder, rest)]);
        }
        match t.node(a) {
            // `(n / d) / b` is `n / (d * b)`, or nothing if that is too great.
            Node::Binary(Div(kind), n, d) if kind == signedness => {
                let divides =
                    t.all(&[self.is_nonzero(d), self.is_nonzero(b), t.not(quotient_overflows(t, kind, n, d))]);
                let is_exact = self.is_exact(kind, d, b);
                self.state(&[divides, is_exact], &[t.equal(quotient, t.div(kind, n, self.product(d, b)))]);
                self.state(&[divides, t.not(is_exact), t.truth(kind == Unsigned)], &[t.is(quotient, 0)]);
            }
            // `(n % d) % b` is `n % b` if `b` divides `d`.
            Node::Binary(Rem(kind), n, d) if kind == signedness => {
                self.state(&[t.is(t.rem(kind, d, b), 0)], &[t.equal(remainder, t.rem(kind, n, b))]);
            }
            _ => {}
        }
        if signedness == Unsigned {
            self.of_unsigned_division(a, b);
        }
    }

    fn of_unsigned_division(&mut self, a: Term, b: Term) {
        let t = self.t;
        let [one, two] = [1, 2].map(|number| t.int(a.width(), number));
        let quotient = t.div(Unsigned, a, b);
        let remainder = t.rem(Unsigned, a, b);
        let divides = self.is_nonzero(b);
        self.state(&[t.not(divides)], &[t.is(quotient, -1), t.equal(remainder, a)]);
        self.state(&[divides], &[t.less(Unsigned, remainder, b)]);
        self.state(&[t.less(Unsigned, a, b)], &[t.is(quotient, 0), t.equal(remainder, a)]);
        self.state(&[t.is(b, 1)], &[t.equal(quotient, a)]);
        self.state(&[divides, t.equal(a, b)], &[t.is(quotient, 1), t.is(remainder, 0)]);
        for [amount, is_power] in self.logarithms(Unsigned, b) {
            self.state(&[is_power], &[t.equal(quotient, t.shift_right(Unsigned, a, amount))]);
        }
        let mask = t.sub(b, one);
        self.state(&[t.is(t.and(b, mask), 0)], &[t.equal(remainder, t.and(a, mask))]);
        self.state(&[divides], &[self.at_most(quotient, a), self.at_most(remainder, a)]);
        self.state(&[t.less(Unsigned, one, b)], &[self.at_most(quotient, t.div(Unsigned, a, two))]);
        self.state(&[self.at_most(b, a)], &[self.is_nonzero(quotient), self.at_most(remainder, t.sub(a, b))]);
        self.through_select(Div(Unsigned), a, b);
        self.through_select(Rem(Unsigned), a, b);
        // An even divisor is a shift and a division, in either order.
        if let Some(divisor) = t.as_constant(b).filter(|divisor| !divisor.is_zero() && !divisor.bit(0)) {
            let zeros = divisor.trailing_zeros();
            let shifted = |term| t.shift_right(Unsigned, term, t.constant(Int::from_u64(a.width(), zeros.into())));
            self.state(&[], &[t.equal(t.extract(remainder, 0, zeros), t.extract(a, 0, zeros))]);
            self.state(&[], &[t.equal(quotient, t.div(Unsigned, shifted(a), shifted(b)))]);
            self.state(&[], &[t.equal(quotient, shifted(t.div(Unsigned, a, shifted(b))))]);
        }
    }

    /// Two unsigned divisions by the same number, at any widths. The expansions of rounding divisions differ like this.
    pub(super) fn of_divisions(&mut self, first: Noted, second: Noted) {
        let t = self.t;
        let width = first.a.width().max(second.a.width());
        let widened = |Noted { a, b, .. }: Noted| {
            [a, b, t.div(Unsigned, a, b), t.rem(Unsigned, a, b)].map(|term| t.resize(Unsigned, term, width))
        };
        let [a, b, quotient, remainder] = widened(first);
        let [next_a, next_b, next_quotient, next_remainder] = widened(second);
        let is_alike = t.and(t.equal(b, next_b), self.is_nonzero(b));
        self.state(
            &[is_alike, t.equal(a, next_a)],
            &[t.equal(quotient, next_quotient), t.equal(remainder, next_remainder)],
        );
        // One more in the dividend is one more in the remainder, unless that reaches the divisor.
        let one = t.int(width, 1);
        let carries = t.equal(t.add(remainder, one), b);
        self.state(
            &[is_alike, t.equal(t.add(a, one), next_a), self.is_nonzero(next_a)],
            &[
                t.equal(next_quotient, t.select(carries, t.add(quotient, one), quotient)),
                t.equal(carries, t.is(next_remainder, 0)),
                t.or(carries, t.equal(next_remainder, t.add(remainder, one))),
            ],
        );
        // The same for any step up to the divisor.
        let is_later = t.and(is_alike, self.at_most(a, next_a));
        let step = self.simplifier.binary(Sub, next_a, a);
        let room = self.simplifier.binary(Sub, b, step);
        let carries = self.at_most(room, remainder);
        self.state(&[is_later], &[self.at_most(quotient, next_quotient)]);
        self.state(
            &[is_later, self.at_most(step, b)],
            &[
                t.equal(next_quotient, t.select(carries, t.add(quotient, one), quotient)),
                t.equal(next_remainder, t.select(carries, t.sub(remainder, room), t.add(remainder, step))),
            ],
        );
    }

    /// `(x * z) / (k * z)` is `x / k`, if neither product overflows.
    pub(super) fn of_common_factor(&mut self, signedness: Signedness, product: Noted, Noted { a, b, .. }: Noted) {
        let t = self.t;
        for [x, z] in product.orders() {
            let k = self.simplifier.likely_quotient(b, z).unwrap_or_else(|| t.int(b.width(), 1));
            let is_product =
                |term, factor| t.and(t.equal(term, self.product(factor, z)), self.is_exact(signedness, factor, z));
            let quotient = t.equal(t.div(signedness, a, b), t.div(signedness, x, k));
            let remainder = t.equal(t.rem(signedness, a, b), self.product(t.rem(signedness, x, k), z));
            self.state(&[is_product(a, x), is_product(b, k), self.is_nonzero(b)], &[quotient, remainder]);
        }
    }

    /// `(a / b) * b` is `a - a % b`. A quotient that is rounded another way is one off.
    pub(super) fn of_undone_division(&mut self, signedness: Signedness, Noted { a, b, .. }: Noted, product: Noted) {
        let t = self.t;
        for [x, y] in product.orders() {
            for step in [0, 1, -1].map(|step| t.int(a.width(), step)) {
                let rounded = self.simplifier.binary(Sub, a, t.rem(signedness, a, b));
                let undone = self.simplifier.binary(Add, rounded, self.product(b, step));
                let is_quotient = t.equal(x, t.add(t.div(signedness, a, b), step));
                self.state(&[is_quotient, t.equal(y, b)], &[t.equal(t.mul(x, y), undone)]);
            }
        }
    }

    /// Compilers divide by `d` with `(x * m) >> shift`, where `m * d` is `2^shift` and an excess that is too small to matter.
    pub(super) fn of_reciprocal(&mut self, product: Term, shift: u32) -> Option<()> {
        let t = self.t;
        let Node::Binary(Mul, extended, factor) = t.node(product) else { return None };
        let Node::Extend(signedness, x) = t.node(extended) else { return None };
        let m = t.as_constant(factor)?;
        let power = Int::one_bit(m.width(), shift);
        let d = power.udiv_ceil(&m)?;
        let excess = m.mul(&d).sub(&power);
        let digits = x.width() - u32::from(signedness == Signed);
        let room = Int::one_bit(m.width(), shift.checked_sub(digits)?);
        let is_exact = x.width() + m.active_bits() <= m.width();
        if !is_exact || excess.is_zero() || excess.compare(&room, false).is_gt() || d.active_bits() > digits {
            return None;
        }
        let shifted = t.shift_right(signedness, product, t.int(m.width(), shift.into()));
        let quotient = t.div(signedness, x, t.constant(d.trunc(x.width())));
        // The shift rounds down, and a signed division toward zero.
        let is_below = t.less(signedness, x, t.int(x.width(), 0));
        let rounded_down = t.sub(t.resize(signedness, quotient, m.width()), t.resize(Unsigned, is_below, m.width()));
        self.groups.push(vec![t.equal(shifted, rounded_down)]);
        Some(())
    }
}
