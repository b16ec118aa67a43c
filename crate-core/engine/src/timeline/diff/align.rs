//! Pairing the lines of two listings by the identity of their ops.

use rustc_hash::FxHashMap;

use super::Listing;
use super::listing::LineId;
use crate::data::views::OpKey;

/// A line of the earlier listing, of the later one, or of both.
#[derive(Clone, Copy)]
pub struct LinePair {
    pub old: Option<usize>,
    pub new: Option<usize>,
}

/// A line that both listings have, with its position in each.
#[derive(Clone, Copy)]
struct Common {
    old: usize,
    new: usize,
}

/// Covers both listings in order. `predecessors` gives the op that a new one stands for.
pub fn lines(before: &Listing, after: &Listing, predecessors: &FxHashMap<OpKey, OpKey>) -> Vec<LinePair> {
    let shorter = before.len().min(after.len());
    let same_start = (0..shorter).take_while(|&line| before.id(line) == after.id(line)).count();
    let is_same = |&back: &usize| before.id(before.len() - back) == after.id(after.len() - back);
    let same_end = (1..=shorter - same_start).take_while(is_same).count();
    let end = Common { old: before.len() - same_end, new: after.len() - same_end };

    let old_lines: FxHashMap<_, _> = (same_start..end.old).map(|line| (before.id(line), line)).collect();
    let find_old = |new| {
        let LineId { op, ordinal } = after.id(new);
        let op = *predecessors.get(&op).unwrap_or(&op);
        Some(Common { old: *old_lines.get(&LineId { op, ordinal })?, new })
    };
    let common: Vec<_> = (same_start..end.new).filter_map(find_old).collect();

    let both = |old, new| LinePair { old: Some(old), new: Some(new) };
    let mut pairs: Vec<_> = (0..same_start).map(|line| both(line, line)).collect();
    let mut next = Common { old: same_start, new: same_start };
    for Common { old, new } in longest_in_order(&common).into_iter().chain([end]) {
        pairs.extend((next.old..old).map(|line| LinePair { old: Some(line), new: None }));
        pairs.extend((next.new..new).map(|line| LinePair { old: None, new: Some(line) }));
        pairs.push(both(old, new));
        next = Common { old: old + 1, new: new + 1 };
    }
    // `end` only closed the last stretch of changes.
    pairs.pop();
    pairs.extend((0..same_end).map(|line| both(end.old + line, end.new + line)));
    pairs
}

/// The longest subsequence that rises on the earlier side too, by patience sorting. The other lines have moved.
fn longest_in_order(common: &[Common]) -> Vec<Common> {
    // For each length, the last line of the subsequence of that length that ends lowest.
    let mut tails = Vec::<usize>::new();
    let mut previous = Vec::with_capacity(common.len());
    for (index, line) in common.iter().enumerate() {
        let is_below = |&tail: &usize| common[tail].old < line.old;
        let length = if tails.last().is_some_and(is_below) { tails.len() } else { tails.partition_point(is_below) };
        previous.push(length.checked_sub(1).map(|shorter| tails[shorter]));
        match tails.get_mut(length) {
            Some(tail) => *tail = index,
            None => tails.push(index),
        }
    }
    let backwards = std::iter::successors(tails.last().copied(), |&index| previous[index]);
    let mut longest: Vec<_> = backwards.map(|index| common[index]).collect();
    longest.reverse();
    longest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hoisted_line_is_the_one_that_moved() {
        let common = [(3, 0), (0, 1), (1, 2), (2, 3)].map(|(old, new)| Common { old, new });
        let kept: Vec<_> = longest_in_order(&common).into_iter().map(|line| (line.old, line.new)).collect();
        assert_eq!(kept, [(0, 1), (1, 2), (2, 3)]);
    }
}
