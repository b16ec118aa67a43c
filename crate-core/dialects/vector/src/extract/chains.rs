//! The cases of the fold of `vector.extract` that walk up a chain of ops.

use crease_base::prelude::*;

use super::{EXTRACT, has_loose_type, read_from};
use crate::defects::elements::{EXTRACT_FROM_CYCLE, UNIT_VECTOR_FOR_SCALAR};
use crate::insert::{INSERT, expect_fitting_value};
use crate::position::{indices, static_position};
use crate::strided_slice::{INSERT_STRIDED_SLICE, slice_numbers};
use crate::transpose::TRANSPOSE;

/// For a walk that has taken more steps than there are ops, as it can in a graph region.
fn walk_for_ever(rw: &mut Rewriter) -> Option<Folded> {
    rw.hang(&EXTRACT_FROM_CYCLE, "the fold follows a cycle of ops for ever");
    None
}

/// `a[i][j]` is `a[i, j]`. MLIR merges the whole chain or none of it.
pub fn through_extracts(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let mut source = rw.operand(op, 0);
    rw.made_by(source, &EXTRACT)?;
    let mut reversed: Vec<i64> = static_position(rw, op)?.iter().rev().copied().collect();
    for _ in 0..=rw.op_capacity() {
        let Some(earlier) = rw.made_by(source, &EXTRACT) else {
            reversed.reverse();
            return read_from(rw, op, source, &reversed);
        };
        reversed.extend(static_position(rw, earlier)?.iter().rev());
        if has_loose_type(rw, earlier) {
            rw.may_break(&UNIT_VECTOR_FOR_SCALAR);
        }
        source = rw.operand(earlier, 0);
    }
    walk_for_ever(rw)
}

/// The part that is read, as seen from a vector further up the chain.
struct Part {
    /// For each dimension of that vector an index, or a marker if the part has all of it.
    indices: Vec<i64>,
    /// -1, -2 and so on, for the dimensions of the result.
    markers: Vec<i64>,
}

impl Part {
    /// `None` while transposes have moved the dimensions of the result, so that no position selects the part.
    fn position(&self) -> Option<&[i64]> {
        self.indices.strip_suffix(&self.markers[..])
    }

    fn undo_transpose(&mut self, permutation: &[i64]) -> Option<()> {
        let mut indices = self.indices.clone();
        for (&dim, &index) in permutation.iter().zip(&self.indices) {
            *indices.get_mut(usize::try_from(dim).ok()?)? = index;
        }
        self.indices = indices;
        Some(())
    }

    /// Markers and dynamic indices are negative, and may meet any index.
    fn may_overlap(&self, position: &[i64]) -> bool {
        self.indices.iter().zip(position).all(|(&own, &other)| own < 0 || other < 0 || own == other)
    }
}

/// Follows the part through transposes, and past insertions elsewhere, up to the insertion that holds it.
pub fn through_inserts_and_transposes(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let mut source = rw.operand(op, 0);
    // Merging with an extract of a loose type can leave more indices than dimensions.
    let Some(part_rank) = rw.ty(source).rank().checked_sub(indices(rw, op).len()) else {
        rw.crash(&UNIT_VECTOR_FOR_SCALAR, "it makes room for a negative number of dimensions");
        return None;
    };
    let position = static_position(rw, op)?;
    let markers: Vec<i64> = (1..=part_rank as i64).map(|dim| -dim).collect();
    let mut part = Part { indices: [position, &markers].concat(), markers };
    for _ in 0..=rw.op_capacity() {
        if let Some(transpose) = rw.made_by(source, &TRANSPOSE) {
            part.undo_transpose(rw.ints(transpose, "permutation"))?;
            source = rw.operand(transpose, 0);
            continue;
        }
        let Some(insert) = rw.made_by(source, &INSERT) else { return read_part(rw, op, source, &part) };
        if let Some(inserted_at) = static_position(rw, insert)
            && part.indices.starts_with(inserted_at)
        {
            let inserted = rw.operand(insert, 0);
            expect_fitting_value(rw, insert);
            if part.position() == Some(inserted_at) {
                return Some(inserted.into());
            }
            part.indices.drain(..inserted_at.len());
            return read_part(rw, op, inserted, &part);
        }
        if part.may_overlap(indices(rw, insert)) {
            return None;
        }
        source = rw.operand(insert, 1);
    }
    walk_for_ever(rw)
}

fn read_part(rw: &mut Rewriter, op: Op, source: Value, part: &Part) -> Option<Folded> {
    if source == rw.operand(op, 0) {
        return None;
    }
    read_from(rw, op, source, part.position()?)
}

/// Reads from the inserted slice that holds the part. Unlike the walk above, this one never settles for a destination.
pub fn through_inserted_slices(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let position = static_position(rw, op)?;
    let part_rank = rw.result_type(op).rank();
    let mut insert = rw.made_by(rw.operand(op, 0), &INSERT_STRIDED_SLICE)?;
    if rw.operand_type(insert, 0).rank() == 0 {
        return None;
    }
    for _ in 0..=rw.op_capacity() {
        let slice = rw.operand_type(insert, 0).shape();
        let dest = rw.operand_type(insert, 1).shape();
        let trailing_sizes = &slice[slice.len().checked_sub(part_rank)?..];
        let missing_dims = dest.len().checked_sub(slice.len())?;
        let sizes = std::iter::repeat_n(&1, missing_dims).chain(slice);
        let offsets = slice_numbers(rw, insert, "offsets");
        let relative: Vec<i64> = position.iter().zip(offsets).map(|(at, offset)| at.wrapping_sub(offset)).collect();
        if relative.iter().zip(sizes).all(|(index, &size)| (0..size).contains(index)) {
            if !dest.ends_with(trailing_sizes) {
                return None;
            }
            return read_from(rw, op, rw.operand(insert, 0), relative.get(missing_dims..).unwrap_or_default());
        }
        insert = rw.made_by(rw.operand(insert, 1), &INSERT_STRIDED_SLICE)?;
    }
    walk_for_ever(rw)
}
