//! What is known of an op's operands: some of it to the search for latent faults, and all of it in a run.

use crease_base::prelude::*;
use crease_engine::eval::{Datum, Known};

use crate::checks::{agreed_size, axis, axis_index, operand_name};
use crate::shapes::constant_shape;
use crate::types::{is_int_of, shape_length};
use crate::zero_points::is_zero;

/// A shape with [`DYNAMIC`] for each unknown size; `None` if the rank is unknown.
pub type Sizes = Fallible<Option<Vec<i64>>>;

pub struct Given<'a> {
    pub ir: &'a Ir,
    pub op: Op,
    pub known: &'a dyn Known,
}

/// A size that is worked out from another, and is unknown if that one is or if it does not fit 64 bits.
pub fn derived(size: i64, compute: impl FnOnce(i64) -> Option<i64>) -> i64 {
    Some(size).filter(|&size| size != DYNAMIC).and_then(compute).unwrap_or(DYNAMIC)
}

impl Given<'_> {
    pub fn is(&self, def: &'static OpDef) -> bool {
        self.ir.is(self.op, def)
    }

    pub fn name(&self, operand: usize) -> &'static str {
        operand_name(self.ir, self.op, operand)
    }

    pub fn shape(&self, operand: usize) -> Option<Vec<i64>> {
        let declared = || self.ir.operand_type(self.op, operand).ranked_shape().map(<[_]>::to_vec);
        self.known.shape(self.ir.operand(self.op, operand)).or_else(declared)
    }

    /// The shape of an operand that must have this rank.
    pub fn dims(&self, operand: usize, rank: usize) -> Fallible<Vec<i64>> {
        let sizes = self.shape(operand).unwrap_or_else(|| vec![DYNAMIC; rank]);
        let name = self.name(operand);
        let found = sizes.len();
        require!(found == rank, "rank", "'{name}' must have rank {rank}, but has rank {found}");
        Ok(sizes)
    }

    /// The first operands have these ranks.
    pub fn have_ranks(&self, ranks: &[usize]) -> Fallible {
        ranks.iter().enumerate().try_for_each(|(operand, &rank)| self.dims(operand, rank).map(drop))
    }

    pub fn dim(&self, operand: usize, dim: usize) -> i64 {
        self.shape(operand).and_then(|sizes| sizes.get(dim).copied()).unwrap_or(DYNAMIC)
    }

    /// Dimensions of operands stand for one size, which this gives.
    pub fn one_size(&self, what: &str, places: &[(usize, usize)]) -> Fallible<i64> {
        agreed_size(self.ir, self.op, what, places, &|operand, dim| self.dim(operand, dim))
    }

    /// The op's axis, which a tensor of these sizes must have.
    pub fn axis_in(&self, sizes: &[i64]) -> Fallible<usize> {
        let index = axis_index(self.ir, self.op);
        let written = axis(self.ir, self.op);
        require!(index < sizes.len(), "axis", "the shape {} has no axis {written}", shape::describe(sizes));
        Ok(index)
    }

    pub fn datum(&self, operand: usize) -> Option<Datum> {
        self.known.datum(self.ir.operand(self.op, operand))
    }

    /// The elements of a tensor of integers.
    pub fn ints(&self, operand: usize) -> Option<Vec<i64>> {
        self.datum(operand)?.as_indices()
    }

    /// The entries of a `!tosa.shape`.
    pub fn entries(&self, operand: usize) -> Option<Vec<i64>> {
        let mut entries = self.ints(operand).or_else(|| constant_shape(self.ir, self.op, operand))?;
        // An empty shape is written with one entry.
        entries.truncate(shape_length(self.ir.operand_type(self.op, operand)));
        Some(entries)
    }

    /// The last two operands are zero points, and only 8-bit ones may be other than 0.
    pub fn only_bytes_are_offset(&self) -> Fallible {
        let count = self.ir.operand_count(self.op);
        (count.saturating_sub(2)..count).try_for_each(|operand| self.is_zero_unless_byte(operand))
    }

    pub fn is_zero_unless_byte(&self, operand: usize) -> Fallible {
        let name = self.name(operand);
        let element = self.ir.operand_type(self.op, operand).element();
        let is_offset = |datum: Datum| datum.elements().iter().flat_map(Datum::numbers).any(|number| !is_zero(number));
        let holds = is_int_of(element, 8) || !self.datum(operand).is_some_and(is_offset);
        require!(holds, "zero-point", "'{name}' must be 0 for {element}");
        Ok(())
    }
}
