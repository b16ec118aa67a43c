//! The tensor or memref that an op reads or writes, in a run and in the search for latent faults.

use std::rc::Rc;

use crease_base::common::preconditions::require_within;
use crease_base::prelude::*;
use crease_engine::eval::{Claim, Data, Datum, Evaluated, Known, Machine, Tensor, View, row_major_strides};
use smallvec::smallvec;

/// What becomes of one lane of a vector that is read or written.
pub enum Lane {
    /// The `vector.mask` around the op turns it off.
    MaskedOutside,
    /// The op's own mask turns it off, or a transfer finds it out of bounds.
    Skipped,
    At(Vec<i64>),
}

pub enum Base {
    Tensor(Rc<Tensor>),
    MemRef(Rc<View>),
}

impl Base {
    pub fn to_read(m: &Machine, op: Op) -> Evaluated<Base> {
        let base = m.ir.named(op, "base");
        if m.ir.ty(base).is_memref() { m.view(base).map(Base::MemRef) } else { m.tensor(base).map(Base::Tensor) }
    }

    /// Pays for the copy of a tensor.
    pub fn to_write(m: &mut Machine, op: Op) -> Evaluated<Base> {
        let base = Base::to_read(m, op)?;
        if let Base::Tensor(tensor) = &base {
            m.reserve(&tensor.shape)?;
        }
        Ok(base)
    }

    pub fn sizes(&self) -> &[i64] {
        match self {
            Base::Tensor(tensor) => &tensor.shape,
            Base::MemRef(view) => &view.sizes,
        }
    }

    /// Whether each row starts where the one before it ends.
    pub fn is_contiguous(&self) -> bool {
        match self {
            Base::Tensor(_) => true,
            Base::MemRef(view) => view.strides == row_major_strides(&view.sizes),
        }
    }

    pub fn load(&self, m: &mut Machine, index: &[i64]) -> Evaluated<Datum> {
        match self {
            Base::Tensor(tensor) => tensor.at(index).cloned(),
            Base::MemRef(view) => m.load(view, index),
        }
    }

    pub fn store(&mut self, m: &mut Machine, index: &[i64], datum: Datum) -> Evaluated<()> {
        match self {
            Base::Tensor(tensor) => Rc::make_mut(tensor).at_mut(index).map(|element| *element = datum),
            Base::MemRef(view) => m.store(view, index, datum),
        }
    }

    /// The updated tensor, or nothing for a memref.
    pub fn into_results(self) -> Data {
        match self {
            Base::Tensor(tensor) => smallvec![Datum::Tensor(tensor)],
            Base::MemRef(_) => Data::new(),
        }
    }
}

/// For an op that gives an updated copy of its base.
pub fn claim_base_shape(ir: &Ir, op: Op, known: &dyn Known, _: Value) -> Option<Claim> {
    known.shape(ir.named(op, "base")).map(Claim::shape)
}

/// Holds the first and the last element of a slice to the bounds of its base, in each dimension that has an extent.
pub fn require_span(known: &dyn Known, base: Value, indices: &[Value], extents: &[Option<i64>]) -> Fallible {
    let mut sizes = known.sizes(base);
    let mut firsts = Vec::new();
    let mut lasts = Vec::new();
    for ((&index, &extent), size) in indices.iter().zip(extents).zip(&mut sizes) {
        let first = if extent.is_some() { known.bounds(index.into()) } else { 0..=0 };
        let reach = extent.unwrap_or(1).saturating_sub(1);
        lasts.push(first.start().max(&0).saturating_add(reach)..=first.end().saturating_add(reach));
        firsts.push(first);
        if extent.is_none() {
            *size = DYNAMIC;
        }
    }
    require_within(firsts, &sizes)?;
    require_within(lasts, &sizes)
}
