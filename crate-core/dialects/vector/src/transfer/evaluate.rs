//! What transfers compute.

use std::rc::Rc;

use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Known, Machine, Tensor, each_index, unsupported};
use smallvec::smallvec;

use super::{Transfer, mask_dims};
use crate::maskable::{is_set, masking_op, outer_mask};
use crate::memory::base::{Base, Lane, require_span};

/// A transfer with all its lanes on must keep its promises. Any other faults only on a lane that it reaches.
pub fn stays_in_bounds(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    let Ok(transfer) = Transfer::of(ir, op) else { return Ok(()) };
    let is_on = |bit: &Datum| bit.as_int().is_some_and(Int::is_one);
    let is_full = |mask| known.datum(mask).is_some_and(|bits| bits.elements().iter().all(is_on));
    let outer_mask = masking_op(ir, op).map(|masking| ir.operand(masking, 0));
    if !transfer.mask.into_iter().chain(outer_mask).all(is_full) {
        return Ok(());
    }
    let mut extents: Vec<_> = transfer.extents(ir).iter().map(|extent| Some(extent.size)).collect();
    for (vector_dim, _) in transfer.in_bounds.iter().enumerate().filter(|&(_, &is_in_bounds)| !is_in_bounds) {
        if let Some(extent) = transfer.base_dim(vector_dim).and_then(|dim| extents.get_mut(dim)) {
            *extent = None;
        }
    }
    require_span(known, transfer.base, &transfer.indices, &extents)
}

/// The lanes of a transfer, each of which is itself a vector if the elements of the base are.
struct Lanes {
    transfer: Transfer,
    start: Vec<i64>,
    sizes: Vec<i64>,
    /// How many scalars a lane has.
    width: usize,
    mask_dims: Vec<usize>,
    mask: Option<Rc<Tensor>>,
    outer_mask: Option<Rc<Tensor>>,
}

impl Lanes {
    fn of(m: &mut Machine, op: Op) -> Evaluated<Lanes> {
        let ir = m.ir;
        let transfer = Transfer::of(ir, op).map_err(unsupported)?;
        let vector = ir.ty(transfer.vector);
        let element = ir.ty(transfer.base).element();
        let mut sizes = m.scaled_shape(vector);
        let inner = sizes.split_off(transfer.rank().min(sizes.len()));
        if element.element() != vector.element() || m.scaled_shape(element) != inner {
            return Err(unsupported("the vector is not made of the base's elements"));
        }
        let start = m.indices(&transfer.indices)?;
        // The docs let a transfer start out of bounds, but MLIR's lowerings test only for the end. So a run proves
        // nothing if it computes a negative start, which the program's author may well have ruled out.
        if start.iter().zip(&transfer.indices).any(|(&at, &index)| at < 0 && ir.constant(index).is_none()) {
            m.has_broken_promise = true;
        }
        Ok(Lanes {
            start,
            sizes,
            width: m.reserve(&inner)?,
            mask_dims: mask_dims(transfer.map),
            mask: transfer.mask.map(|mask| m.tensor(mask)).transpose()?,
            outer_mask: outer_mask(m, op)?,
            transfer,
        })
    }

    fn is_on(&self, mask: Option<&Tensor>, lane: &[i64]) -> Evaluated<bool> {
        let Some(mask) = mask else { return Ok(true) };
        let index: Vec<_> = self.mask_dims.iter().filter_map(|&dim| lane.get(dim).copied()).collect();
        is_set(mask.at(if index.is_empty() { &[0] } else { &index })?)
    }

    fn locate(&self, base: &Base, lane: &[i64]) -> Evaluated<Lane> {
        if !self.is_on(self.outer_mask.as_deref(), lane)? {
            return Ok(Lane::MaskedOutside);
        }
        if !self.is_on(self.mask.as_deref(), lane)? {
            return Ok(Lane::Skipped);
        }
        let mut index = self.start.clone();
        for (vector_dim, (&offset, &is_in_bounds)) in lane.iter().zip(&self.transfer.in_bounds).enumerate() {
            let Some(dim) = self.transfer.base_dim(vector_dim) else { continue };
            let Some((at, &size)) = index.get_mut(dim).zip(base.sizes().get(dim)) else { continue };
            *at = at.saturating_add(offset);
            if !is_in_bounds && !(0..size).contains(at) {
                return Ok(Lane::Skipped);
            }
        }
        Ok(Lane::At(index))
    }
}

pub fn read(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    let lanes = Lanes::of(m, op)?;
    let base = Base::to_read(m, op)?;
    let padding = m.get(ir.named(op, "padding"))?;
    let passthru = masking_op(ir, op).and_then(|masking| ir.optional(masking, "passthru"));
    let passthru = passthru.map(|passthru| m.tensor(passthru)).transpose()?;
    let sizes = m.scaled_shape(ir.result_type(op));
    let mut scalars = Vec::with_capacity(m.reserve(&sizes)?);
    each_index(&lanes.sizes, &mut |lane| {
        let loaded;
        let source = match (lanes.locate(&base, lane)?, &passthru) {
            (Lane::At(index), _) => {
                loaded = base.load(m, &index)?;
                loaded.elements()
            }
            (Lane::MaskedOutside, Some(passthru)) => passthru.elements().get(scalars.len()..).unwrap_or_default(),
            _ => padding.elements(),
        };
        scalars.extend((0..lanes.width).map(|position| source.get(position).cloned().unwrap_or(Datum::Poison)));
        Evaluated::Ok(())
    })?;
    Ok(smallvec![Datum::tensor(sizes, scalars)])
}

pub fn write(m: &mut Machine, op: Op) -> Evaluated {
    let lanes = Lanes::of(m, op)?;
    let mut base = Base::to_write(m, op)?;
    let element = m.ir.ty(lanes.transfer.base).element();
    let vector = m.tensor(lanes.transfer.vector)?;
    m.reserve(&vector.shape)?;
    let mut chunks = vector.elements().chunks(lanes.width.max(1));
    each_index(&lanes.sizes, &mut |lane| match (lanes.locate(&base, lane)?, chunks.next()) {
        (Lane::At(index), Some([scalar])) if !element.is_vector() => base.store(m, &index, scalar.clone()),
        (Lane::At(index), Some(chunk)) => base.store(m, &index, Datum::tensor(m.scaled_shape(element), chunk.to_vec())),
        _ => Ok(()),
    })?;
    Ok(base.into_results())
}
