//! Lemmas on products, and on whether they overflow.

use super::{Lemmas, Noted, quotient_overflows};
use crate::prove::terms::Binary::{Div, Mul};
use crate::prove::terms::Signedness::{Signed, Unsigned};
use crate::prove::terms::{Node, Signedness, Term};

impl Lemmas<'_> {
    /// The condition under which a product does not overflow.
    pub(super) fn is_exact(&self, signedness: Signedness, a: Term, b: Term) -> Term {
        self.t.not(self.t.overflows(Mul, signedness, a, b))
    }

    pub(super) fn product(&self, a: Term, b: Term) -> Term {
        self.simplifier.binary(Mul, a, b)
    }

    pub(super) fn of_product(&mut self, noted: Noted) {
        let t = self.t;
        let product = t.mul(noted.a, noted.b);
        for [x, y] in noted.orders() {
            self.through_select(Mul, y, x);
            for [amount, is_power] in self.logarithms(Unsigned, x) {
                self.state(&[is_power], &[t.equal(product, t.shift_left(y, amount))]);
            }
            for factor in [0, 1, -1] {
                self.state(&[t.is(x, factor)], &[t.equal(product, self.product(y, t.int(y.width(), factor)))]);
            }
        }
        let is_odd = |term| t.extract(term, 0, 1);
        self.state(&[], &[t.equal(is_odd(product), t.and(is_odd(noted.a), is_odd(noted.b)))]);
    }

    /// The low bits of a product are the product of the low bits, in either order.
    pub(super) fn of_products(&mut self, narrow: Noted, wide: Noted) {
        let t = self.t;
        let is_low_part = |low: Term, whole| t.equal(low, t.extract(whole, 0, low.width()));
        let agree = is_low_part(t.mul(narrow.a, narrow.b), t.mul(wide.a, wide.b));
        for [x, y] in narrow.orders() {
            self.state(&[is_low_part(x, wide.a), is_low_part(y, wide.b)], &[agree]);
        }
    }

    pub(super) fn of_overflow(&mut self, signedness: Signedness, noted @ Noted { a, b, .. }: Noted) {
        let t = self.t;
        let width = a.width();
        let is_exact = self.is_exact(signedness, a, b);
        let product = self.product(a, b);
        for [x, y] in noted.orders() {
            // A quotient times its divisor is no greater than the dividend.
            if let Node::Binary(Div(kind), dividend, divisor) = t.node(x)
                && kind == signedness
            {
                let wraps = quotient_overflows(t, signedness, dividend, divisor);
                self.state(&[t.equal(y, divisor), t.not(wraps)], &[is_exact]);
            }
            // The widths of the factors add up.
            let bits = if let Node::Extend(_, source) = t.node(x) { source.width() } else { width / 2 };
            self.state(&[t.fits(signedness, x, bits), t.fits(signedness, y, width - bits)], &[is_exact]);
            self.state(&[t.less(Unsigned, x, t.int(width, 2))], &[is_exact]);
            for [amount, is_power] in self.logarithms(signedness, x) {
                let is_kept = t.equal(t.shift_right(signedness, t.shift_left(y, amount), amount), y);
                self.state(&[is_power], &[t.equal(is_exact, is_kept)]);
            }
            if signedness == Signed {
                self.state(&[t.is(x, -1)], &[t.xor(is_exact, quotient_overflows(t, Signed, y, x))]);
            } else {
                self.state(&[is_exact, t.not(t.is(y, 0))], &[t.not(t.less(Unsigned, product, x))]);
            }
        }
        let is_zero = t.is(product, 0);
        self.state(&[is_exact], &[t.equal(is_zero, t.or(t.is(a, 0), t.is(b, 0)))]);
        if signedness == Signed {
            let is_negative = t.xor(t.is_negative(a), t.is_negative(b));
            self.state(&[is_exact, t.not(is_zero)], &[t.equal(t.is_negative(product), is_negative)]);
        }
    }

    pub(super) fn of_overflows(&mut self, signedness: Signedness, first: Noted, second: Noted) {
        let t = self.t;
        let are_exact = [first, second].map(|it| self.is_exact(signedness, it.a, it.b));
        let products = [first, second].map(|it| self.product(it.a, it.b));
        for [x, factor] in first.orders() {
            self.state(&[t.equal(x, second.a), t.equal(factor, second.b)], &[t.equal(are_exact[0], are_exact[1])]);
            for [y, other] in second.orders() {
                // A common factor keeps the order, or turns it round.
                if other == factor {
                    let turns = t.less(signedness, factor, t.int(x.width(), 0));
                    let is_less = t.select(turns, t.less(signedness, y, x), t.less(signedness, x, y));
                    let keeps_order = t.equal(t.less(signedness, products[0], products[1]), is_less);
                    let keeps_apart = t.equal(t.equal(products[0], products[1]), t.equal(x, y));
                    self.state(&[are_exact[0], are_exact[1], t.not(t.is(factor, 0))], &[keeps_order, keeps_apart]);
                }
                // `(x * factor) * other` is `x * (factor * other)`.
                if y == products[0] {
                    let is_inner_exact = t.or(t.truth(signedness == Unsigned), self.is_exact(Signed, factor, other));
                    let is_outer_exact = self.is_exact(signedness, x, self.product(factor, other));
                    self.state(&[are_exact[0], are_exact[1], is_inner_exact], &[is_outer_exact]);
                }
            }
        }
    }

    /// A product overflows just where that of the extended factors does not fit.
    pub(super) fn of_wide_product(&mut self, signedness: Signedness, narrow: Noted, wide: Noted) {
        let t = self.t;
        let product = t.mul(wide.a, wide.b);
        let extends = |low, whole: Term| t.equal(t.resize(signedness, low, whole.width()), whole);
        let is_exact = self.is_exact(signedness, narrow.a, narrow.b);
        let fits = t.fits(signedness, product, narrow.a.width());
        let is_whole = t.truth(product.width() >= 2 * narrow.a.width());
        for [x, y] in narrow.orders() {
            let [has_x, has_y] = [extends(x, wide.a), extends(y, wide.b)];
            self.state(&[has_x, has_y, is_exact], &[extends(self.product(x, y), product)]);
            self.state(&[has_x, has_y, is_whole, fits], &[is_exact]);
        }
    }
}
