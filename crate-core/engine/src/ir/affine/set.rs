//! Integer sets: conjunctions of affine constraints.

use super::{AffineExpr, AffineMap};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerSet {
    pub dims: u32,
    pub symbols: u32,
    /// Each is `expr == 0` when its flag is set, and `expr >= 0` otherwise.
    pub constraints: Vec<(AffineExpr, bool)>,
}

impl IntegerSet {
    /// The canonical empty set, `1 == 0`.
    pub fn empty(dims: u32, symbols: u32) -> Self {
        Self { dims, symbols, constraints: vec![(1.into(), true)] }
    }

    pub fn is_canonical_empty(&self) -> bool {
        matches!(&self.constraints[..], [(expr, true)] if expr.as_constant() == Some(1))
    }

    pub fn input_count(&self) -> usize {
        self.dims as usize + self.symbols as usize
    }

    /// The constraints' expressions as a map, so that every query and substitution on maps serves sets too.
    pub fn to_map(&self) -> AffineMap {
        AffineMap::new(self.dims, self.symbols, self.constraints.iter().map(|(expr, _)| expr.clone()).collect())
    }

    /// The way back from [`to_map`](Self::to_map): this set's relations over the inputs and results of `map`.
    pub fn with_map(&self, map: AffineMap) -> Self {
        let equalities = self.constraints.iter().map(|(_, equality)| *equality);
        Self { dims: map.dims, symbols: map.symbols, constraints: map.results.into_iter().zip(equalities).collect() }
    }
}
