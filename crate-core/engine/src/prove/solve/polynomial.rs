//! Sums of products of terms, modulo a power of two. Two terms that have the same polynomial are equal.

use smallvec::SmallVec;

use crate::ir::number::Int;
use crate::prove::Term;

const MOST_SUMMANDS: usize = 64;
const MOST_FACTORS: usize = 8;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Summand {
    /// In order. The constant has none.
    pub factors: SmallVec<[Term; 2]>,
    pub coefficient: Int,
}

/// The summands are in the order of their factors, and no coefficient is zero.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Polynomial(pub Vec<Summand>);

impl Polynomial {
    /// The factors must be in order.
    pub fn product(coefficient: Int, factors: &[Term]) -> Polynomial {
        let mut product = Polynomial::default();
        product.add(Summand { factors: SmallVec::from_slice(factors), coefficient });
        product
    }

    /// The summands but for the constant.
    pub fn varying(&self) -> &[Summand] {
        &self.0[usize::from(self.0.first().is_some_and(|first| first.factors.is_empty()))..]
    }

    pub fn add(&mut self, summand: Summand) {
        let place = self.0.partition_point(|other| other.factors < summand.factors);
        match self.0.get_mut(place) {
            Some(like) if like.factors == summand.factors => {
                like.coefficient = like.coefficient.add(&summand.coefficient);
            }
            _ => self.0.insert(place, summand),
        }
        if self.0[place].coefficient.is_zero() {
            self.0.remove(place);
        }
    }

    /// `self + a * b`. `None` if that is too large to keep.
    pub fn plus_product(mut self, a: &Polynomial, b: &Polynomial) -> Option<Polynomial> {
        if a.0.len() * b.0.len() > MOST_SUMMANDS {
            return None;
        }
        for a in &a.0 {
            for b in &b.0 {
                let mut factors = a.factors.clone();
                for &factor in &b.factors {
                    factors.insert(factors.partition_point(|&other| other < factor), factor);
                }
                if factors.len() > MOST_FACTORS {
                    return None;
                }
                self.add(Summand { factors, coefficient: a.coefficient.mul(&b.coefficient) });
            }
        }
        (self.0.len() <= MOST_SUMMANDS).then_some(self)
    }

    /// `self + other * scale`.
    pub fn plus(self, other: &Polynomial, scale: Int) -> Option<Polynomial> {
        self.plus_product(other, &Polynomial::product(scale, &[]))
    }

    pub fn times(&self, other: &Polynomial) -> Option<Polynomial> {
        Polynomial::default().plus_product(self, other)
    }

    /// The quotient of those summands that the divisor's last summand divides. It is only a guess at the whole quotient.
    pub fn divided_by(&self, divisor: &Polynomial) -> Polynomial {
        let mut quotient = Polynomial::default();
        let Some(divisor) = divisor.0.last() else { return quotient };
        let divide = |summand: &Summand| {
            let mut factors = summand.factors.clone();
            for factor in &divisor.factors {
                factors.remove(factors.iter().position(|other| other == factor)?);
            }
            let coefficient = summand.coefficient.sdiv(&divisor.coefficient)?;
            (coefficient.mul(&divisor.coefficient) == summand.coefficient).then_some(Summand { factors, coefficient })
        };
        self.0.iter().filter_map(divide).for_each(|summand| quotient.add(summand));
        quotient
    }
}

/// The number that gives 1 when it is multiplied by an odd one. Each step of Newton's method doubles the right bits.
pub fn inverse(odd: &Int) -> Int {
    let two = Int::new(odd.width(), 2);
    (0..=odd.width().ilog2()).fold(odd.clone(), |guess, _| guess.mul(&two.sub(&guess.mul(odd))))
}
