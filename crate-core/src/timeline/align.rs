//! Pairing the lines of two listings by the identity of their ops, and the words of two lines by their text.

use rustc_hash::FxHashMap;
use similar::{Algorithm, DiffTag};

use super::Listing;
use crate::data::views::OpKey;

/// Past this many words, a pair of lines is marked from its first difference to its last.
const MOST_WORDS: usize = 600;

/// A line of the earlier listing, of the later one, or of both.
pub type Pair = (Option<usize>, Option<usize>);

/// Covers both listings in order. `predecessors` gives the op that a new one stands for.
pub fn lines(before: &Listing, after: &Listing, predecessors: &FxHashMap<OpKey, OpKey>) -> Vec<Pair> {
    let same_start = (0..before.len().min(after.len())).take_while(|&line| before.id(line) == after.id(line)).count();
    let is_same = |&back: &usize| before.id(before.len() - back) == after.id(after.len() - back);
    let same_end = (1..=before.len().min(after.len()) - same_start).take_while(is_same).count();
    let (old_end, new_end) = (before.len() - same_end, after.len() - same_end);
    let positions: FxHashMap<_, _> = (same_start..old_end).map(|line| (before.id(line), line)).collect();
    let twin = |line| {
        let (op, ordinal) = after.id(line);
        Some((*positions.get(&(*predecessors.get(&op).unwrap_or(&op), ordinal))?, line))
    };
    let twins: Vec<_> = (same_start..new_end).filter_map(twin).collect();
    let mut pairs: Vec<Pair> = (0..same_start).map(|line| (Some(line), Some(line))).collect();
    let mut next = (same_start, same_start);
    for (old, new) in longest_in_order(&twins).into_iter().chain([(old_end, new_end)]) {
        pairs.extend((next.0..old).map(|line| (Some(line), None)));
        pairs.extend((next.1..new).map(|line| (None, Some(line))));
        pairs.push((Some(old), Some(new)));
        next = (old + 1, new + 1);
    }
    pairs.pop();
    pairs.extend((0..same_end).map(|line| (Some(old_end + line), Some(new_end + line))));
    pairs
}

/// The longest run of twins that rises on the earlier side too. The others have moved.
fn longest_in_order(twins: &[(usize, usize)]) -> Vec<(usize, usize)> {
    let (mut tails, mut previous) = (Vec::<usize>::new(), Vec::with_capacity(twins.len()));
    for (index, twin) in twins.iter().enumerate() {
        let is_below = |&tail: &usize| twins[tail].0 < twin.0;
        let length = if tails.last().is_some_and(is_below) { tails.len() } else { tails.partition_point(is_below) };
        previous.push(length.checked_sub(1).map(|shorter| tails[shorter]));
        match tails.get_mut(length) {
            Some(tail) => *tail = index,
            None => tails.push(index),
        }
    }
    let backwards = std::iter::successors(tails.last().copied(), |&index| previous[index]);
    let mut run: Vec<_> = backwards.map(|index| twins[index]).collect();
    run.reverse();
    run
}

/// Names and numbers are whole words; so is each dimension of `3x?x2xf32`.
fn words(line: &str) -> Vec<&str> {
    let (mut words, mut rest) = (Vec::new(), line);
    let is_digit = |c: char| c.is_ascii_digit() || c == '.';
    let is_name = |c: char| c.is_ascii_alphanumeric() || "_.$".contains(c);
    while let Some(first) = rest.chars().next() {
        let follows_dimension = words.last().is_some_and(|word: &&str| word.starts_with(|c| is_digit(c) || c == '?'));
        let tail = &rest[first.len_utf8()..];
        let tail = match first {
            'x' if follows_dimension => tail,
            _ if is_digit(first) => tail.trim_start_matches(is_digit),
            _ if is_name(first) || "%@^#!".contains(first) => tail.trim_start_matches(is_name),
            ' ' => tail.trim_start_matches(' '),
            _ => tail,
        };
        words.push(&rest[..rest.len() - tail.len()]);
        rest = tail;
    }
    words
}

/// The stretches of each line that the other lacks, in UTF-16 code units.
pub fn marks(before: &str, after: &str) -> [Vec<(u32, u32)>; 2] {
    let (old, new) = (words(before), words(after));
    let changes: Vec<_> = if old.len().max(new.len()) <= MOST_WORDS {
        let edits = similar::capture_diff_slices(Algorithm::Myers, &old, &new).into_iter();
        edits.filter(|edit| edit.tag() != DiffTag::Equal).map(|edit| [edit.old_range(), edit.new_range()]).collect()
    } else {
        let start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count();
        vec![[start..old.len() - end, start..new.len() - end]]
    };
    [(0, old), (1, new)].map(|(side, words)| {
        let units = |count: usize| words[..count].iter().map(|word| word.encode_utf16().count() as u32).sum();
        let has_ink = |range: &std::ops::Range<usize>| words[range.clone()].iter().any(|word| !word.starts_with(' '));
        let ranges = changes.iter().map(|change| change[side].clone()).filter(has_ink);
        ranges.map(|range| (units(range.start), units(range.end))).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_dimension_is_marked_alone() {
        assert_eq!(marks("é tensor<3x?x2xf32>", "é tensor<3x0x2xf32>"), [vec![(11, 12)], vec![(11, 12)]]);
    }

    #[test]
    fn indentation_is_not_marked() {
        assert_eq!(marks("    %a = b", "  %a = b"), [vec![], vec![]]);
    }

    #[test]
    fn a_hoisted_line_is_the_one_that_moved() {
        assert_eq!(longest_in_order(&[(3, 0), (0, 1), (1, 2), (2, 3)]), [(0, 1), (1, 2), (2, 3)]);
    }
}
