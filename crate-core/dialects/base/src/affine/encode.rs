//! The affine ops that touch no memory, for the prover.

use crease_engine::ir::affine::AffineOp;
use crease_engine::prove::Signedness::Signed;
use crease_engine::prove::symbolic::{Counting, Extreme, Overflow, Quantity};
use crease_engine::prove::terms::Binary;
use crease_engine::prove::{Encoded, Encoder, Lane, Side, Symbolic, Term, Unmodelled};
use smallvec::smallvec;

use super::application::Application;
use super::basis;
use super::linearize::Joined;
use super::preconditions::axes;
use crate::prelude::*;

fn any_poison(p: &Encoder, values: &[Value]) -> Encoded<Term> {
    Ok(p.t.any(&p.all(values)?.iter().flat_map(|value| value.iter()).map(|lane| lane.poison).collect::<Vec<_>>()))
}

fn quantity(p: &Encoder, item: impl Into<Mixed>) -> Encoded<Quantity> {
    let lane = p.scalar(item)?;
    if lane.bits.width() == 64 { Ok(p.quantity(lane)) } else { Err(Unmodelled::new("an operand is not an index")) }
}

impl Application {
    /// All results are poison if any operand is.
    fn quantities(&self, p: &mut Encoder) -> Encoded<Vec<Quantity>> {
        let inputs = self.operands.iter().map(|&operand| quantity(p, operand)).collect::<Encoded<Vec<_>>>()?;
        let has_poison = any_poison(p, &self.operands)?;
        let mut results = Vec::new();
        for expr in &self.map.results {
            let result = p.evaluate_affine(expr, self.map.dims, &inputs)?;
            p.fault_if(result.misdivides());
            results.push(result.poisoned_if(p.t, has_poison));
        }
        Ok(results)
    }

    fn extreme(&self, p: &mut Encoder, kind: Extreme) -> Encoded<Lane> {
        let t = p.t;
        let overflow = p.overflow_of_maps();
        let lanes: Vec<_> = self.quantities(p)?.into_iter().map(|result| p.index_of(result, overflow)).collect();
        let extreme = p.extreme(kind, &lanes)?;
        p.overflow_index_if(t.and(extreme.poison, t.not(any_poison(p, &self.operands)?)));
        Ok(extreme)
    }
}

fn choose(p: &mut Encoder, op: Op, kind: Extreme) -> Encoded {
    let application = Application::trailing(p.ir, op).map_err(Unmodelled::new)?;
    Ok(smallvec![application.extreme(p, kind)?.into()])
}

/// Also for `affine.apply`, whose map has one result.
pub(super) fn least(p: &mut Encoder, op: Op) -> Encoded {
    choose(p, op, Extreme::Least)
}

pub(super) fn greatest(p: &mut Encoder, op: Op) -> Encoded {
    choose(p, op, Extreme::Greatest)
}

pub(super) fn for_loop(p: &mut Encoder, op: Op) -> Encoded {
    let Encoder { ir, t, .. } = *p;
    let (lower, upper, step) = axes(ir, op).pop().filter(|axis| axis.2 > 0).ok_or_else(|| Unmodelled::at(ir, op))?;
    let start = lower.extreme(p, Extreme::Greatest)?;
    let end = upper.extreme(p, Extreme::Least)?;
    p.fault_if(t.or(start.poison, end.poison));
    let counting = Counting { start: start.bits, end: end.bits, step: t.int(64, step), signedness: Signed };
    p.run_counted(counting, ir.region(op, 0), p.all(&ir.group(op, "inits"))?)
}

pub(super) fn condition(p: &mut Encoder, op: Op) -> Encoded {
    let Encoder { ir, t, .. } = *p;
    let set = super::condition::condition(ir, op);
    let sides = Application::new(&set.to_map(), &ir.operands(op)).map_err(Unmodelled::new)?;
    p.fault_if(any_poison(p, &sides.operands)?);
    let mut holds = t.truth(true);
    let mut is_unknown = t.truth(false);
    let mut surely_fails = t.truth(false);
    for (side, &(_, is_equality)) in sides.quantities(p)?.into_iter().zip(&set.constraints) {
        let Lane { bits, poison } = p.number_of(side);
        let is_met = if is_equality { t.is(bits, 0) } else { t.not(t.less(Signed, bits, t.int(bits.width(), 0))) };
        holds = t.and(holds, is_met);
        is_unknown = t.or(is_unknown, poison);
        surely_fails = t.or(surely_fails, t.not(t.or(poison, is_met)));
    }
    // With exact maps, one constraint that fails decides.
    p.fault_if(if p.side == Side::Earlier { is_unknown } else { t.and(is_unknown, t.not(surely_fails)) });
    p.run_one_region(op, &[holds, t.not(holds)])
}

pub(super) fn linearize(p: &mut Encoder, op: Op) -> Encoded {
    let Encoder { ir, t, .. } = *p;
    let joined = Joined::of(ir, op).map_err(Unmodelled::new)?;
    let has_poison = any_poison(p, &ir.operands(op))?;
    let mut grid = t.int(64, 1);
    let mut sum: Option<Quantity> = None;
    for part in &joined.parts {
        let mut index = quantity(p, part.index)?;
        if let Some(size) = part.size {
            let size = quantity(p, size)?;
            p.break_promise_if(t.and(t.not(has_poison), t.overflows(Binary::Mul, Signed, grid, size.bits())));
            grid = t.mul(grid, size.bits());
            // Past the outermost size the result is open.
            if joined.is_disjoint || sum.is_none() {
                index = index.below(t, &size);
            }
            if let Some(outer) = &sum {
                index = p.combine(AffineOp::Add, &p.combine(AffineOp::Mul, outer, &size), &index);
            }
        }
        sum = Some(index);
    }
    let sum = sum.unwrap_or_else(|| p.constant_quantity(0)).poisoned_if(t, has_poison);
    Ok(smallvec![p.index_of(sum, Overflow::OfResult).into()])
}

/// The terms are those of `--affine-expand-index-ops`.
pub(super) fn delinearize(p: &mut Encoder, op: Op) -> Encoded {
    let Encoder { ir, t, .. } = *p;
    let mut sizes = Vec::new();
    for size in basis::padded(ir, op, ir.result_count(op)).map_err(Unmodelled::new)? {
        if let Some(size) = size {
            let bits = p.integer(size)?;
            p.fault_if(t.not(t.less(Signed, t.int(bits.width(), 0), bits)));
        }
        sizes.push(size.map(|size| quantity(p, size)).transpose()?);
    }
    let (outer, inner) = sizes.split_first().ok_or_else(|| Unmodelled::at(ir, op))?;
    let index = quantity(p, ir.operand(op, 0))?;
    // From the innermost outwards. The stride is the product of the sizes so far.
    let mut parts = Vec::new();
    let mut stride: Option<Quantity> = None;
    for size in inner.iter().rev().flatten() {
        let next = stride.as_ref().map_or_else(|| size.clone(), |stride| p.combine(AffineOp::Mul, size, stride));
        let mut part = p.combine(AffineOp::Mod, &index, &next);
        if let Some(stride) = &stride {
            part = p.combine(AffineOp::FloorDiv, &part, stride).computed_as(t.div(Signed, part.bits(), stride.bits()));
        }
        parts.push(part);
        stride = Some(next);
    }
    let mut outermost = index.clone();
    if let Some(stride) = &stride {
        let grid = outer.as_ref().map_or_else(|| stride.clone(), |outer| p.combine(AffineOp::Mul, outer, stride));
        p.break_promise_if(grid.overflows());
        outermost = p.combine(AffineOp::FloorDiv, &index, stride).computed_as(t.floor_div(index.bits(), stride.bits()));
    }
    let mut is_open = t.truth(false);
    if let Some(outer) = outer {
        let Lane { bits, poison } = p.index_of(outermost.clone(), Overflow::OfAnyStep);
        is_open = t.any(&[poison, t.less(Signed, bits, t.int(64, 0)), t.not(t.less(Signed, bits, outer.bits()))]);
    }
    parts.push(outermost);
    let lanes = parts.into_iter().rev().map(|part| p.index_of(part.poisoned_if(t, is_open), Overflow::OfAnyStep));
    Ok(lanes.map(Symbolic::from).collect())
}
