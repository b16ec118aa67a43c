//! What loads and stores compute.

use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Known, Machine, each_index, fault, unsupported};
use smallvec::smallvec;

use super::base::{Base, Lane, require_span};
use super::{Access, LOAD};
use crate::maskable::{is_set, outer_mask};

pub fn store_stays_in_bounds(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    let access = Access::of(ir, op);
    let rank = access.start.len();
    let mut extents = vec![Some(1); rank];
    if !ir.ty(access.base).element().is_vector() {
        let sizes = ir.ty(access.vector).shape();
        extents.iter_mut().rev().zip(sizes.iter().rev()).for_each(|(extent, &size)| *extent = Some(size));
    }
    // A row may go on in the next one.
    if rank > 1 {
        extents[rank - 1] = None;
    }
    require_span(known, access.base, &access.start, &extents)
}

fn is_within(index: &[i64], sizes: &[i64]) -> bool {
    index.len() == sizes.len() && index.iter().zip(sizes).all(|(at, &size)| (0..size).contains(at))
}

/// Lets a last index that leaves its row go on in the other rows. MLIR's docs do not promise that, but its lowering
/// does so, and its vectorizer relies on it: it gathers from a tensor of any rank by one linear index.
fn carry_over(index: &mut [i64], sizes: &[i64]) {
    let Some(last) = index.len().checked_sub(1) else { return };
    if index.len() != sizes.len() || sizes[last] <= 0 || !is_within(&index[..last], &sizes[..last]) {
        return;
    }
    for dim in (1..=last).rev() {
        index[dim - 1] = index[dim - 1].saturating_add(index[dim].div_euclid(sizes[dim]));
        index[dim] = index[dim].rem_euclid(sizes[dim]);
    }
}

fn lane_index(index: &Datum, ty: Type) -> Evaluated<i64> {
    let index = index.as_int().ok_or_else(|| fault("an index is poison"))?;
    let index = if ty.is_unsigned_int() { index.try_u64().and_then(|it| it.try_into().ok()) } else { index.try_i64() };
    Ok(index.unwrap_or(i64::MAX))
}

/// Where each lane lies, in row-major order.
fn lanes(m: &mut Machine, op: Op, access: &Access, base: &Base) -> Evaluated<Vec<Lane>> {
    let ir = m.ir;
    let sizes = m.scaled_shape(ir.ty(access.vector));
    let mask = access.mask.map(|mask| m.tensor(mask)).transpose()?;
    let lane_indices = access.lane_indices.map(|indices| m.tensor(indices)).transpose()?;
    let outer_mask = outer_mask(m, op)?;
    if mask.iter().chain(&lane_indices).any(|operand| operand.shape != sizes) {
        return Err(unsupported("its vectors differ in their lanes"));
    }
    let start = m.indices(&access.start)?;
    if lane_indices.is_none() && sizes.len() > start.len().max(1) {
        return Err(unsupported("the vector has a higher rank than the memref"));
    }
    let index_type = access.lane_indices.map_or_else(Type::index, |indices| ir.ty(indices).element());
    let is_contiguous = base.is_contiguous();
    let mut lanes = Vec::with_capacity(m.reserve(&sizes)?);
    let mut packed = 0;
    each_index(&sizes, &mut |lane| {
        if lane.last() == Some(&0) {
            packed = 0;
        }
        for (mask, outcome) in [(&outer_mask, Lane::MaskedOutside), (&mask, Lane::Skipped)] {
            if let Some(mask) = mask
                && !is_set(mask.at(lane)?)?
            {
                lanes.push(outcome);
                return Ok(());
            }
        }
        let mut offsets = lane.to_vec();
        if let Some(indices) = &lane_indices {
            offsets = vec![lane_index(indices.at(lane)?, index_type)?];
        } else if access.is_packed
            && let Some(last) = offsets.last_mut()
        {
            *last = packed;
            packed += 1;
        }
        let mut index = start.clone();
        index.iter_mut().rev().zip(offsets.iter().rev()).for_each(|(at, &offset)| *at = at.saturating_add(offset));
        if start.is_empty() && offsets.iter().any(|&offset| offset != 0) {
            return Err(fault("a base of rank 0 has only one element"));
        }
        if is_contiguous {
            carry_over(&mut index, base.sizes());
        }
        lanes.push(Lane::At(index));
        Ok(())
    })?;
    Ok(lanes)
}

pub fn load(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    let access = Access::of(ir, op);
    let base = Base::to_read(m, op)?;
    // A plain load may leave its memref, but nothing is known of what it finds there.
    let load_at = |m: &mut Machine, index: &[i64]| {
        if ir.is(op, &LOAD) && !is_within(index, base.sizes()) {
            m.has_read_outside = true;
            return Ok(Datum::Poison);
        }
        base.load(m, index)
    };
    if ir.ty(access.base).element().is_vector() {
        let start = m.indices(&access.start)?;
        return Ok(smallvec![load_at(m, &start)?]);
    }
    let pass_thru = access.pass_thru.map(|value| m.tensor(value)).transpose()?;
    let mut scalars = Vec::new();
    for (position, lane) in lanes(m, op, &access, &base)?.into_iter().enumerate() {
        let kept = pass_thru.as_ref().and_then(|pass_thru| pass_thru.elements().get(position));
        scalars.push(match (lane, kept) {
            (Lane::At(index), _) => load_at(m, &index)?,
            (Lane::Skipped, Some(kept)) => kept.clone(),
            // The docs leave such a lane open.
            _ => Datum::Poison,
        });
    }
    Ok(smallvec![Datum::tensor(m.scaled_shape(ir.result_type(op)), scalars)])
}

pub fn store(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    let access = Access::of(ir, op);
    let mut base = Base::to_write(m, op)?;
    if ir.ty(access.base).element().is_vector() {
        let start = m.indices(&access.start)?;
        base.store(m, &start, m.get(access.vector)?)?;
        return Ok(base.into_results());
    }
    let vector = m.tensor(access.vector)?;
    let mut written = rustc_hash::FxHashSet::default();
    for (lane, scalar) in lanes(m, op, &access, &base)?.into_iter().zip(vector.elements()) {
        let Lane::At(index) = lane else { continue };
        base.store(m, &index, scalar.clone())?;
        if access.lane_indices.is_some()
            && let Some(index) = written.replace(index)
        {
            return Err(fault(format!("two lanes are written to the index {index:?}")));
        }
    }
    Ok(base.into_results())
}

pub fn type_cast(m: &mut Machine, op: Op) -> Evaluated {
    let ir = m.ir;
    let source = m.view(ir.operand(op, 0))?;
    Ok(smallvec![m.view_regrouped(&source, ir.result_type(op))?.into()])
}
