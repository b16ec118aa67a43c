//! The terms for a part of a vector or tensor whose position need not be constant.

use crease_engine::prove::Signedness::Unsigned;
use crease_engine::prove::{Encoded, Encoder, Lane, Symbolic, Term, Terms, Unmodelled};

use crate::prelude::*;

/// An index for each of some leading dimensions.
pub struct Position<'a> {
    t: &'a Terms,
    whole: Symbolic,
    /// For each part in row-major order, whether it is the one.
    is_at: Vec<Term>,
    /// An index is poison or out of bounds.
    pub is_invalid: Term,
}

impl<'a> Position<'a> {
    pub fn of<T: Copy + Into<Mixed>>(p: &mut Encoder<'a>, whole: Value, indices: &[T]) -> Encoded<Position<'a>> {
        let t = p.t;
        let mut position =
            Position { t, whole: p.lanes(whole)?, is_at: vec![t.truth(true)], is_invalid: t.truth(false) };
        if position.whole.is_empty() {
            return Err(Unmodelled::new("an index is into an empty tensor"));
        }
        p.spend(position.whole.len() / 16)?;
        for (&index, &size) in indices.iter().zip(p.ir.ty(whole).shape()) {
            let Lane { bits, poison } = p.scalar(index)?;
            // The size need not fit the type of a narrow index.
            let index = t.resize(Unsigned, bits, bits.width().max(64));
            let is_within = t.less(Unsigned, index, t.int(index.width(), size));
            position.is_invalid = t.any(&[position.is_invalid, poison, t.not(is_within)]);
            let inner = |&outer: &Term| (0..size).map(move |at| t.and(outer, t.is(index, at)));
            position.is_at = position.is_at.iter().flat_map(inner).collect();
        }
        Ok(position)
    }

    fn part_size(&self) -> usize {
        self.whole.len() / self.is_at.len()
    }

    fn unless_invalid(&self, lane: Lane) -> Lane {
        Lane { poison: self.t.or(self.is_invalid, lane.poison), ..lane }
    }

    /// The part there. It is poison if the position is invalid.
    pub fn extract(&self) -> Symbolic {
        let lane = |offset: usize| {
            let candidates = self.whole[offset..].iter().step_by(self.part_size()).zip(&self.is_at).skip(1);
            candidates.fold(self.whole[offset], |other, (&lane, &is_at)| Lane::select(self.t, is_at, lane, other))
        };
        (0..self.part_size()).map(|offset| self.unless_invalid(lane(offset))).collect()
    }

    /// The whole with another part there. It is poison if the position is invalid.
    pub fn insert(&self, part: &[Lane]) -> Encoded<Symbolic> {
        if part.len() != self.part_size() {
            return Err(Unmodelled::new("a value does not have the size of the part that it replaces"));
        }
        let lane = |(at, &old): (usize, &Lane)| {
            self.unless_invalid(Lane::select(self.t, self.is_at[at / part.len()], part[at % part.len()], old))
        };
        Ok(self.whole.iter().enumerate().map(lane).collect())
    }
}
