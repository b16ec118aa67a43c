//! Marking the words in which two lines differ.

use similar::{Algorithm, DiffTag};

/// Past this many words, a pair of lines is marked from its first difference to its last.
const MOST_WORDS: usize = 600;

/// Names and numbers are whole words; so is each dimension of `3x?x2xf32`.
fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut rest = line;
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
    let old = words(before);
    let new = words(after);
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
        let is_visible =
            |range: &std::ops::Range<usize>| words[range.clone()].iter().any(|word| !word.starts_with(' '));
        let ranges = changes.iter().map(|change| change[side].clone()).filter(is_visible);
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
}
