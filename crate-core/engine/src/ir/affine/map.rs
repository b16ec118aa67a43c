//! Affine maps: lists of expressions over shared dims and symbols.

use super::{AffineExpr, AffineVar};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AffineMap {
    pub dims: u32,
    pub symbols: u32,
    pub results: Vec<AffineExpr>,
}

impl AffineMap {
    pub fn new(dims: u32, symbols: u32, results: Vec<AffineExpr>) -> Self {
        Self { dims, symbols, results }
    }

    /// `() -> (value)`
    pub fn constant(value: i64) -> Self {
        Self::new(0, 0, vec![value.into()])
    }

    /// `()[s0] -> (s0)`
    pub fn symbol_identity() -> Self {
        Self::new(0, 1, vec![AffineExpr::symbol(0)])
    }

    /// The map of one result, with just enough dims and symbols for it.
    pub fn over_own_inputs(result: AffineExpr) -> Self {
        let mut dims = 0;
        let mut symbols = 0;
        result.walk(&mut |expr| match expr.as_var() {
            Some(AffineVar::Dim(position)) => dims = dims.max(position.saturating_add(1)),
            Some(AffineVar::Symbol(position)) => symbols = symbols.max(position.saturating_add(1)),
            None => {}
        });
        Self::new(dims, symbols, vec![result])
    }

    pub fn input_count(&self) -> usize {
        self.dims as usize + self.symbols as usize
    }

    /// The dims and then the symbols, in the order of an op's operands.
    pub fn inputs(&self) -> impl Iterator<Item = AffineVar> + use<> {
        (0..self.dims).map(AffineVar::Dim).chain((0..self.symbols).map(AffineVar::Symbol))
    }

    pub fn is_too_large(&self) -> bool {
        self.results.iter().any(AffineExpr::is_too_large)
    }

    /// Whether the results are the dims in order, whatever symbols it declares.
    pub fn is_identity(&self) -> bool {
        self.results.iter().map(AffineExpr::as_dim).eq((0..self.dims).map(Some))
    }

    pub fn is_permutation(&self) -> bool {
        self.results.len() == self.dims as usize && self.is_projected_permutation(false)
    }

    /// Whether the results are distinct dims, or zeros if `allow_zeros`.
    pub fn is_projected_permutation(&self, allow_zeros: bool) -> bool {
        if self.symbols > 0 || self.results.len() > self.dims as usize {
            return false;
        }
        let mut unseen = vec![true; self.dims as usize];
        self.results.iter().all(|result| match result.as_dim() {
            Some(position) => unseen.get_mut(position as usize).is_some_and(std::mem::take),
            None => allow_zeros && result.as_constant() == Some(0),
        })
    }

    pub fn single_constant(&self) -> Option<i64> {
        if let [result] = &self.results[..] { result.as_constant() } else { None }
    }

    /// The results, if all are constants.
    pub fn constant_results(&self) -> Option<Vec<i64>> {
        self.results.iter().map(AffineExpr::as_constant).collect()
    }

    /// The results' positions, if all are dims.
    pub fn dim_positions(&self) -> Option<Vec<u32>> {
        self.results.iter().map(AffineExpr::as_dim).collect()
    }

    pub fn is_function_of_dim(&self, position: u32) -> bool {
        self.results.iter().any(|result| result.is_function_of_dim(position))
    }

    /// Visits every subexpression of every result in post-order.
    pub fn walk(&self, visit: &mut dyn FnMut(&AffineExpr)) {
        self.results.iter().for_each(|result| result.walk(visit));
    }

    /// What divides every result. Zero when all of them are zero.
    pub fn largest_known_divisor(&self) -> u64 {
        self.results.iter().map(|result| result.largest_known_divisor() as u64).fold(0, super::expr::gcd)
    }

    /// Other results over the same inputs.
    pub fn with_results(&self, results: Vec<AffineExpr>) -> Self {
        Self::new(self.dims, self.symbols, results)
    }

    /// The same results over another number of inputs.
    pub fn with_inputs(self, dims: u32, symbols: u32) -> Self {
        Self::new(dims, symbols, self.results)
    }

    pub fn map_results(&self, change: &mut dyn FnMut(&AffineExpr) -> AffineExpr) -> Self {
        self.with_results(self.results.iter().map(change).collect())
    }

    pub fn replace(&self, from: &AffineExpr, to: &AffineExpr) -> Self {
        self.map_results(&mut |result| result.replace(from, to))
    }

    pub fn replace_dims_and_symbols(
        &self,
        dims: &[AffineExpr],
        symbols: &[AffineExpr],
        dim_count: u32,
        symbol_count: u32,
    ) -> Self {
        self.map_results(&mut |result| result.replace_dims_and_symbols(dims, symbols))
            .with_inputs(dim_count, symbol_count)
    }

    /// Inserts `shift` unused dims at position `first`.
    pub fn shift_dims(&self, shift: u32, first: u32) -> Self {
        self.map_results(&mut |result| result.shift_dims(shift, first))
            .with_inputs(self.dims.saturating_add(shift), self.symbols)
    }

    /// Inserts `shift` unused symbols at position `first`.
    pub fn shift_symbols(&self, shift: u32, first: u32) -> Self {
        self.map_results(&mut |result| result.shift_symbols(shift, first))
            .with_inputs(self.dims, self.symbols.saturating_add(shift))
    }

    /// This map applied to the results of `inner`. Its own symbols come first.
    pub fn compose(&self, inner: &Self) -> Self {
        let inner = inner.shift_symbols(self.symbols, 0);
        self.replace_dims_and_symbols(&inner.results, &[], inner.dims, inner.symbols)
    }

    /// The results for these values of the dims, if they all come out as constants.
    pub fn apply(&self, values: &[i64]) -> Option<Vec<i64>> {
        // Most maps only pick dims, and need no substitution.
        let picked = self.results.iter().map(|result| values.get(result.as_dim()? as usize).copied());
        if let Some(results) = picked.collect() {
            return Some(results);
        }
        let constants = Self::new(0, 0, values.iter().copied().map(AffineExpr::constant).collect());
        self.compose(&constants).constant_results()
    }

    /// Substitutes the known `operands` and renumbers the inputs that remain.
    pub fn substitute_constants(&self, operands: &[Option<i64>]) -> Self {
        let value_of = |var: AffineVar| *operands.get(var.operand_index(self.dims))?;
        let renumber = |count: u32, var: fn(u32) -> AffineVar| {
            let mut kept = 0;
            let replacement = |position| match value_of(var(position)) {
                Some(value) => AffineExpr::constant(value),
                None => {
                    kept += 1;
                    var(kept - 1).into()
                }
            };
            ((0..count).map(replacement).collect::<Vec<_>>(), kept)
        };
        let (dims, dim_count) = renumber(self.dims, AffineVar::Dim);
        let (symbols, symbol_count) = renumber(self.symbols, AffineVar::Symbol);
        self.replace_dims_and_symbols(&dims, &symbols, dim_count, symbol_count)
    }

    /// At most `length` results from `start` on.
    pub fn slice(&self, start: usize, length: usize) -> Self {
        self.with_results(self.results.iter().skip(start).take(length).cloned().collect())
    }

    /// Drops a result that repeats the one just before it. As in MLIR, repeats further apart stay.
    pub fn remove_duplicate_results(&self) -> Self {
        let mut map = self.clone();
        map.results.dedup();
        map
    }

    /// For each dim, whether no result mentions it.
    pub fn unused_dims(&self) -> Vec<bool> {
        self.unused(self.dims, AffineExpr::as_dim)
    }

    /// For each symbol, whether no result mentions it.
    pub fn unused_symbols(&self) -> Vec<bool> {
        self.unused(self.symbols, AffineExpr::as_symbol)
    }

    fn unused(&self, count: u32, position: fn(&AffineExpr) -> Option<u32>) -> Vec<bool> {
        let mut unused = vec![true; count as usize];
        self.walk(&mut |expr| {
            if let Some(flag) = position(expr).and_then(|position| unused.get_mut(position as usize)) {
                *flag = false;
            }
        });
        unused
    }
}
