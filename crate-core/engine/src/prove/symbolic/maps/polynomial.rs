//! Polynomials over the integers, in one normal form. Each operation gives `None` if its result would be too large.

const MOST_SUMMANDS: usize = 64;
const MOST_FACTORS: usize = 8;

/// The number of something that a polynomial does not look into.
pub type AtomId = u32;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Summand {
    /// In order. A constant has none.
    pub factors: Vec<AtomId>,
    pub coefficient: i128,
}

/// The summands are in the order of their factors, and none is zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Polynomial(Vec<Summand>);

impl Summand {
    /// Its factors without some others, if it has all of those.
    pub fn factors_without(&self, others: &[AtomId]) -> Option<Vec<AtomId>> {
        let mut left = self.factors.clone();
        for other in others {
            left.remove(left.iter().position(|factor| factor == other)?);
        }
        Some(left)
    }
}

impl Polynomial {
    pub fn constant(coefficient: i128) -> Polynomial {
        Polynomial(if coefficient == 0 { Vec::new() } else { vec![Summand { factors: Vec::new(), coefficient }] })
    }

    pub fn atom(atom: AtomId) -> Polynomial {
        Polynomial(vec![Summand { factors: vec![atom], coefficient: 1 }])
    }

    pub fn summands(&self) -> &[Summand] {
        &self.0
    }

    pub fn as_constant(&self) -> Option<i128> {
        match self.summands() {
            [] => Some(0),
            [only] if only.factors.is_empty() => Some(only.coefficient),
            _ => None,
        }
    }

    pub fn as_atom(&self) -> Option<AtomId> {
        match self.summands() {
            [Summand { factors, coefficient: 1 }] if factors.len() == 1 => Some(factors[0]),
            _ => None,
        }
    }

    /// Adds one summand, whose factors are in order.
    pub fn push(&mut self, factors: Vec<AtomId>, coefficient: i128) -> Option<()> {
        let position = self.0.iter().take_while(|own| own.factors < factors).count();
        if self.0.get(position).is_none_or(|own| own.factors != factors) {
            if self.0.len() == MOST_SUMMANDS || factors.len() > MOST_FACTORS {
                return None;
            }
            self.0.insert(position, Summand { factors, coefficient: 0 });
        }
        self.0[position].coefficient = self.0[position].coefficient.checked_add(coefficient)?;
        if self.0[position].coefficient == 0 {
            self.0.remove(position);
        }
        Some(())
    }

    /// `self + other * scale`.
    pub fn plus_times(&self, other: &Polynomial, scale: i128) -> Option<Polynomial> {
        let mut sum = self.clone();
        for summand in other.summands() {
            sum.push(summand.factors.clone(), summand.coefficient.checked_mul(scale)?)?;
        }
        Some(sum)
    }

    pub fn plus(&self, number: i128) -> Option<Polynomial> {
        self.plus_times(&Polynomial::constant(number), 1)
    }

    pub fn negated(&self) -> Option<Polynomial> {
        Polynomial::default().plus_times(self, -1)
    }

    pub fn times(&self, other: &Polynomial) -> Option<Polynomial> {
        let mut product = Polynomial::default();
        for own in self.summands() {
            for other in other.summands() {
                let mut factors = [&own.factors[..], &other.factors].concat();
                crate::order::sort(&mut factors);
                product.push(factors, own.coefficient.checked_mul(other.coefficient)?)?;
            }
        }
        Some(product)
    }
}
