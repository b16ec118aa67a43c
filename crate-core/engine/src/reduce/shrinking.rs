//! The loop that shrinks a module for as long as some property of it holds.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::program::{Program, Sieve};
use super::ways::{WAYS, Way};
use crate::limits;
use crate::timeline::Answer;

pub struct Shrunk {
    /// The last text that was kept, or else the first.
    pub text: String,
    pub ops_before: u32,
    pub ops: u32,
    /// How often the predicate was asked.
    pub tries: u32,
    /// Whether it ended because nothing more could go, and not at a limit.
    pub is_finished: bool,
}

/// Shrinks a module while `is_kept` holds, which it must for `text` itself. The predicate is asked at most `most_tries`
/// times, never twice about one text, and not about a text that Crease's verifier shows to be newly invalid.
///
/// A text in generic syntax stays in it, and what is not removed from it stays as it is, whichever release printed it.
pub fn shrink(text: &str, most_tries: u32, is_kept: &mut dyn FnMut(&str) -> Answer<bool>) -> Answer<Shrunk> {
    let ops_before = count_ops(text).ok_or("Crease cannot parse the IR that is to be reduced")?;
    let mut shrinker = Shrinker {
        text: text.into(),
        sieve: Sieve::new(text),
        seen: FxHashSet::from_iter([FxBuildHasher.hash_one(text)]),
        tries_left: most_tries,
        bytes_left: limits::REDUCTION_BYTES,
        is_kept,
    };
    while shrinker.round()? {}
    Ok(Shrunk {
        ops_before,
        ops: count_ops(&shrinker.text).unwrap_or(ops_before),
        tries: most_tries - shrinker.tries_left,
        is_finished: !shrinker.is_spent(),
        text: shrinker.text,
    })
}

pub fn count_ops(text: &str) -> Option<u32> {
    Some(Program::read(text)?.op_count())
}

struct Shrinker<'a> {
    text: String,
    sieve: Sieve,
    /// The hashes of the candidates so far.
    seen: FxHashSet<u64>,
    tries_left: u32,
    bytes_left: usize,
    is_kept: &'a mut dyn FnMut(&str) -> Answer<bool>,
}

impl Shrinker<'_> {
    fn is_spent(&self) -> bool {
        self.tries_left == 0 || self.bytes_left == 0
    }

    fn count_targets(&self, way: Way) -> usize {
        Program::read(&self.text).map_or(0, |program| way.count(&program.ir))
    }

    /// Tries each way to shrink on ever shorter stretches of its targets. Says whether any helped.
    fn round(&mut self) -> Answer<bool> {
        let mut has_shrunk = false;
        for way in WAYS {
            let mut end = self.count_targets(way);
            let mut length = end;
            while length > 0 && !self.is_spent() {
                let start = end.saturating_sub(length);
                let is_kept = self.attempt(way, start..end)?;
                has_shrunk |= is_kept;
                end = if is_kept { start.min(self.count_targets(way)) } else { start };
                if end == 0 {
                    end = self.count_targets(way);
                    length = if length == 1 { 0 } else { length.div_ceil(2).min(end) };
                }
            }
        }
        Ok(has_shrunk && !self.is_spent())
    }

    /// Says whether the text has changed.
    fn attempt(&mut self, way: Way, stretch: Range<usize>) -> Answer<bool> {
        self.bytes_left = self.bytes_left.saturating_sub(self.text.len());
        let Some(mut program) = Program::read(&self.text) else { return Ok(false) };
        let ops = program.op_count();
        way.apply(&mut program.ir, stretch);
        let Some(candidate) = program.print() else { return Ok(false) };
        // Custom syntax leaves some regions unprinted, and the parser puts back what was taken from those.
        if way.removes_ops() && count_ops(&candidate).is_none_or(|left| left >= ops) {
            return Ok(false);
        }
        if !self.seen.insert(FxBuildHasher.hash_one(candidate.as_str())) || !self.sieve.passes(&candidate) {
            return Ok(false);
        }
        self.tries_left -= 1;
        let is_kept = (self.is_kept)(&candidate)?;
        if is_kept {
            self.text = candidate;
        }
        Ok(is_kept)
    }
}
