//! A normal form for the exact values of affine expressions. Two that have the same form are equal wherever their divisors
//! are positive, which a SAT solver could not show of 64-bit divisions.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::Extreme;
use super::polynomial::{AtomId, Polynomial};
use crate::ir::affine::{AffineOp, gcd};
use crate::prove::{Term, Terms};

/// Of one minimum or maximum.
pub const MOST_CANDIDATES: usize = 32;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Atom {
    /// As a signed number.
    Index(Term),
    /// Rounded down.
    Quotient { dividend: Polynomial, divisor: Polynomial },
    /// Of several that are in order.
    Extreme(Extreme, Vec<Polynomial>),
}

/// It is known that `0 <= atom < size`.
#[derive(Clone, PartialEq)]
pub struct Range {
    pub atom: AtomId,
    pub size: Polynomial,
}

#[derive(Default)]
pub struct Algebra {
    atoms: IndexSet<Atom, FxBuildHasher>,
}

/// Whether the ranges show that `0 <= value < limit`.
fn is_below(value: &Polynomial, limit: &Polynomial, ranges: &[Range]) -> Option<bool> {
    let greatest_of = |atom| match ranges.iter().find(|range| range.atom == atom) {
        Some(range) => range.size.plus(-1),
        // The size of a range is positive.
        None => ranges.iter().any(|range| range.size.as_atom() == Some(atom)).then(|| Polynomial::atom(atom)),
    };
    let mut room = limit.clone();
    for summand in value.summands() {
        if summand.coefficient < 0 {
            return None;
        }
        let mut greatest = Polynomial::constant(summand.coefficient);
        for &factor in &summand.factors {
            greatest = greatest.times(&greatest_of(factor)?)?;
        }
        room = room.plus_times(&greatest, -1)?;
    }
    Some(room.as_constant()? > 0)
}

impl Algebra {
    fn intern(&mut self, atom: Atom) -> Polynomial {
        Polynomial::atom(self.atoms.insert_full(atom).0 as AtomId)
    }

    pub fn index(&mut self, t: &Terms, bits: Term) -> Polynomial {
        match t.as_constant(bits) {
            Some(number) => Polynomial::constant(number.to_i64().into()),
            None => self.intern(Atom::Index(bits)),
        }
    }

    /// The low 64 bits of a polynomial that only adds and multiplies indices.
    pub fn plain_bits(&self, t: &Terms, polynomial: &Polynomial) -> Option<Term> {
        let mut sum = t.int(64, 0);
        for summand in polynomial.summands() {
            let mut product = t.int(64, summand.coefficient as i64);
            for &factor in &summand.factors {
                let Atom::Index(bits) = self.atoms[factor as usize] else { return None };
                product = t.mul(bits, product);
            }
            sum = t.add(product, sum);
        }
        Some(sum)
    }

    pub fn binary(&mut self, op: AffineOp, a: &Polynomial, b: &Polynomial, ranges: &[Range]) -> Option<Polynomial> {
        match (op, b.as_constant()) {
            (AffineOp::Add, _) => a.plus_times(b, 1),
            (AffineOp::Mul, _) => a.times(b),
            (_, Some(..=0)) => None,
            (AffineOp::FloorDiv, _) => self.quotient(a, b, ranges),
            (AffineOp::CeilDiv, Some(divisor)) => self.quotient(&a.plus(divisor - 1)?, b, ranges),
            (AffineOp::CeilDiv, None) => self.quotient(&a.negated()?, b, ranges)?.negated(),
            (AffineOp::Mod, _) => a.plus_times(&self.quotient(a, b, ranges)?.times(b)?, -1),
        }
    }

    /// `(q * d + r) floordiv d` is `q + r floordiv d`.
    fn quotient(&mut self, dividend: &Polynomial, divisor: &Polynomial, ranges: &[Range]) -> Option<Polynomial> {
        if let Some(exact) = divisor.as_constant().and_then(|divisor| self.quotient_of_remainders(dividend, divisor)) {
            return Some(exact);
        }
        let mut whole = Polynomial::default();
        let mut rest = dividend.clone();
        if let Some(leading) = divisor.summands().last().filter(|leading| leading.coefficient > 0) {
            for summand in dividend.summands() {
                if let Some(factors) = summand.factors_without(&leading.factors) {
                    whole.push(factors, summand.coefficient.div_euclid(leading.coefficient))?;
                }
            }
            rest = dividend.plus_times(&whole.times(divisor)?, -1)?;
        }
        if rest.summands().is_empty() || is_below(&rest, divisor, ranges) == Some(true) {
            return Some(whole);
        }
        let fraction = match divisor.as_constant() {
            Some(divisor) => self.fraction(&rest, divisor, ranges)?,
            None => self.intern(Atom::Quotient { dividend: rest, divisor: divisor.clone() }),
        };
        whole.plus_times(&fraction, 1)
    }

    /// For a dividend that is a multiple of the divisor but for some small remainders, as in `(d0 mod 6) floordiv 12`.
    fn quotient_of_remainders(&self, dividend: &Polynomial, divisor: i128) -> Option<Polynomial> {
        let mut whole = Polynomial::default();
        for summand in dividend.summands().iter().filter(|summand| summand.coefficient % divisor == 0) {
            whole.push(summand.factors.clone(), summand.coefficient / divisor)?;
        }
        let [least, greatest] = self.bounds(dividend.plus_times(&whole, -divisor)?)?.map(|end| end.div_euclid(divisor));
        if least == greatest { whole.plus(least) } else { None }
    }

    /// The least and the greatest value, if all but constants cancel once each `d * (x floordiv d)` is read as `x - r`.
    fn bounds(&self, mut scaled: Polynomial) -> Option<[i128; 2]> {
        // At all times, `value * scale` is `scaled` plus a number between these.
        let mut slack = [0_i128; 2];
        let mut scale = 1_i128;
        // A dividend is older than its quotient, so taking the newest atom first comes to an end.
        while let Some(newest) = scaled.summands().last().filter(|summand| !summand.factors.is_empty()) {
            let [atom] = newest.factors[..] else { return None };
            let Atom::Quotient { dividend, divisor } = &self.atoms[atom as usize] else { return None };
            let coefficient = newest.coefficient;
            let divisor = divisor.as_constant()?;
            let others = scaled.plus_times(&Polynomial::atom(atom), coefficient.checked_neg()?)?;
            scaled = others.times(&Polynomial::constant(divisor))?.plus_times(dividend, coefficient)?;
            let most = coefficient.checked_mul(1 - divisor)?;
            slack[0] = slack[0].checked_mul(divisor)?.checked_add(most.min(0))?;
            slack[1] = slack[1].checked_mul(divisor)?.checked_add(most.max(0))?;
            scale = scale.checked_mul(divisor)?;
        }
        let constant = scaled.as_constant()?;
        let least = constant.checked_add(slack[0])?.checked_add(scale - 1)?;
        Some([least, constant.checked_add(slack[1])?].map(|end| end.div_euclid(scale)))
    }

    /// The quotient of a dividend whose coefficients are positive and less than the divisor.
    fn fraction(&mut self, dividend: &Polynomial, divisor: i128, ranges: &[Range]) -> Option<Polynomial> {
        // `(g * x + k) floordiv (g * d)` is `(x + k floordiv g) floordiv d`.
        let variable = dividend.summands().iter().filter(|summand| !summand.factors.is_empty());
        let common = variable.fold(u64::try_from(divisor).ok()?, |common, it| gcd(common, it.coefficient as u64));
        let divisor = divisor / i128::from(common);
        let mut reduced = Polynomial::default();
        for summand in dividend.summands() {
            reduced.push(summand.factors.clone(), summand.coefficient / i128::from(common))?;
        }
        // `(x floordiv e + y) floordiv d` is `(x + e * y) floordiv (e * d)`.
        for summand in reduced.summands().iter().filter(|summand| summand.coefficient == 1) {
            if let [atom] = summand.factors[..]
                && let Atom::Quotient { dividend: inner, divisor: inner_divisor } = &self.atoms[atom as usize]
                && let Some(scale) = inner_divisor.as_constant()
            {
                let merged = inner.plus_times(&reduced.plus_times(&Polynomial::atom(atom), -1)?, scale)?;
                return self.quotient(&merged, &Polynomial::constant(scale.checked_mul(divisor)?), ranges);
            }
        }
        Some(self.intern(Atom::Quotient { dividend: reduced, divisor: Polynomial::constant(divisor) }))
    }

    /// The order and the nesting of the candidates do not matter, nor does one that is a constant away from a better one.
    pub fn extreme(&mut self, kind: Extreme, given: Vec<Polynomial>) -> Option<Polynomial> {
        let mut candidates: Vec<Polynomial> = Vec::new();
        for polynomial in given {
            let nested = match polynomial.as_atom().map(|atom| &self.atoms[atom as usize]) {
                Some(Atom::Extreme(inner, nested)) if *inner == kind => nested.clone(),
                _ => vec![polynomial],
            };
            for new in nested {
                let rival = candidates.iter_mut().find_map(|old| Some((new.plus_times(old, -1)?.as_constant()?, old)));
                match rival {
                    Some((excess, old)) if (excess > 0) == (kind == Extreme::Greatest) => *old = new,
                    Some(_) => {}
                    None => candidates.push(new),
                }
            }
        }
        crate::order::sort(&mut candidates);
        match candidates.len() {
            0 | 1 => candidates.pop(),
            2..=MOST_CANDIDATES => Some(self.intern(Atom::Extreme(kind, candidates))),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::AffineOp::{Add, CeilDiv, FloorDiv, Mod, Mul};
    use super::*;

    const OPS: [AffineOp; 8] = [Add, Add, Mul, Mod, Mod, FloorDiv, FloorDiv, CeilDiv];

    fn value_of(polynomial: &Polynomial, atoms: &[i128]) -> i128 {
        let product = |factors: &[AtomId]| factors.iter().map(|&atom| atoms[atom as usize]).product::<i128>();
        polynomial.summands().iter().map(|summand| summand.coefficient * product(&summand.factors)).sum()
    }

    #[test]
    fn a_normal_form_has_the_value_of_its_expression() {
        let mut state = 1_u64;
        let mut below = |limit: usize| {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            (state >> 33) as usize % limit
        };
        let t = Terms::default();
        for _ in 0..3000 {
            // The second input is known to be below the third.
            let size = below(9) + 1;
            let mut values = vec![below(200) as i64 - 100, below(size) as i64, size as i64];
            let mut atoms: Vec<i128> = values.iter().map(|&value| value.into()).collect();
            let mut algebra = Algebra::default();
            let mut forms = Vec::from([0; 3].map(|_| algebra.index(&t, t.variable(64))));
            let ranges = [Range { atom: 1, size: forms[2].clone() }];
            for _ in 0..6 {
                let op = OPS[below(OPS.len())];
                let a = below(forms.len()).max(below(forms.len()));
                let b = below(forms.len());
                let number = below(16) as i64 - 3;
                let is_constant = below(4) >= if op == Add { 3 } else { 1 };
                let other = if is_constant { Polynomial::constant(number.into()) } else { forms[b].clone() };
                let other_value = if is_constant { number } else { values[b] };
                if other_value.abs() > 1000 || other_value <= 0 && !matches!(op, Add | Mul) {
                    continue;
                }
                let Some(form) = algebra.binary(op, &forms[a], &other, &ranges) else { break };
                for atom in algebra.atoms.iter().skip(atoms.len()) {
                    let Atom::Quotient { dividend, divisor } = atom else { unreachable!() };
                    atoms.push(value_of(dividend, &atoms).div_euclid(value_of(divisor, &atoms)));
                }
                let value = op.evaluate(values[a], other_value).unwrap();
                assert_eq!(value_of(&form, &atoms), value.into(), "{op:?} of {:?} and {other:?}", forms[a]);
                values.push(value);
                forms.push(form);
            }
        }
    }
}
