//! Lists of dimension numbers.

/// The numbers as indices, if they are distinct and below `rank`.
pub fn distinct_dims(numbers: &[i64], rank: usize) -> Option<Vec<usize>> {
    let mut seen = vec![false; rank];
    let admit = |&number: &i64| {
        let dim = usize::try_from(number).ok()?;
        (!std::mem::replace(seen.get_mut(dim)?, true)).then_some(dim)
    };
    numbers.iter().map(admit).collect()
}

/// The numbers as indices, if they are 0 to `rank - 1` in some order.
pub fn permutation(numbers: &[i64], rank: usize) -> Option<Vec<usize>> {
    distinct_dims(numbers, rank).filter(|dims| dims.len() == rank)
}

pub fn is_identity(numbers: &[i64]) -> bool {
    numbers.iter().copied().eq(0..numbers.len() as i64)
}

pub fn inverse(permutation: &[usize]) -> Vec<usize> {
    let mut inverse: Vec<_> = (0..permutation.len()).collect();
    inverse.sort_by_key(|&index| permutation[index]);
    inverse
}

/// The dimensions below `rank` that are not listed.
pub fn other_dims(listed: &[i64], rank: usize) -> Vec<usize> {
    (0..rank).filter(|&dim| !listed.contains(&(dim as i64))).collect()
}

pub fn numbers(dims: impl IntoIterator<Item = usize>) -> Vec<i64> {
    dims.into_iter().map(|dim| dim as i64).collect()
}
