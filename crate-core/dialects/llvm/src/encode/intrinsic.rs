//! The terms of an intrinsic that has an op of its own.

use crease_base::common::bits::bits_of;
use crease_base::common::encode::{Application, compute, element_types, kernel_of, operand_lanes, select};
use crease_base::common::kernel::Site;
use crease_base::prelude::*;
use crease_engine::prove::Signedness::Unsigned;
use crease_engine::prove::symbolic::Symbolics;
use crease_engine::prove::{Encoded, Encoder, Lane, Layout, Symbolic, Term, Unmodelled};
use smallvec::smallvec;

use crate::run::intrinsic::{Intrinsic, immediates, site_of};
use crate::types;

pub fn encode(p: &mut Encoder, op: Op) -> Encoded {
    let site = &site_of(p.ir, op);
    match p.ir.def(op).interface() {
        Some(Intrinsic::WithTerms(_, encode)) => encode(p, op),
        Some(Intrinsic::Whole(_)) => Err(Unmodelled::at(p.ir, op)),
        Some(Intrinsic::Reduction(join)) => {
            let operands = operand_lanes(p, op)?;
            let mut terms = operands.iter().flat_map(|operand| operand.iter().copied());
            let first = terms.next().ok_or_else(|| Unmodelled::at(p.ir, op))?;
            Ok(smallvec![terms.try_fold(first, |total, term| compute(p, join, site, &[total, term]))?.into()])
        }
        Some(Intrinsic::PredicatedReduction(join)) => predicated_reduction(p, op, join, site),
        Some(Intrinsic::Predicated(twin)) => predicated(p, op, twin, site),
        None => by_kernel(p, op, site),
    }
}

/// A kernel with two results gives a struct.
fn by_kernel(p: &mut Encoder, op: Op, site: &Site) -> Encoded {
    let Encoder { ir, t, .. } = *p;
    let mut operands = operand_lanes(p, op)?;
    let mut types = element_types(&ir.operand_types(op));
    for (number, ty) in immediates(ir, op).filter_map(|attr| attr.as_scalar().zip(attr.ty())) {
        operands.push(Lane::defined(t, t.constant(bits_of(&number))).into());
        types.push(ty);
    }
    let result = ir.result_type(op);
    let results = element_types(types::as_struct(result).map_or(&[result], |found| found.fields));
    let (Some(kernel), Some(&last)) = (kernel_of(ir.def(op)), results.last()) else {
        return Err(Unmodelled::at(ir, op));
    };
    let application =
        Application { kernel, site: &Site { result: last, ..*site }, operands: &types, results: &results };
    let members = application.to_each(p, &operands, Layout::lane_count(result)? / results.len())?;
    Ok(smallvec![members.iter().flat_map(|member| member.iter().copied()).collect()])
}

/// Whether each of so many lanes is below the length, which is the last operand.
fn within_length(p: &mut Encoder, op: Op, count: usize) -> Encoded<Vec<Term>> {
    let t = p.t;
    let length = p.integer(p.ir.named(op, "evl"))?;
    let number = |number: usize| t.int(length.width(), number as i64);
    p.fault_if(t.less(Unsigned, number(count), length));
    Ok((0..count).map(|lane| t.less(Unsigned, number(lane), length)).collect())
}

/// The mask, with the lanes from the length on turned off. It gives up unless all vectors are as long.
fn active_lanes(p: &mut Encoder, op: Op, vectors: &[Symbolic]) -> Encoded<Vec<Lane>> {
    let t = p.t;
    let mask = p.lanes(p.ir.named(op, "mask"))?;
    if vectors.iter().any(|vector| vector.len() != mask.len()) {
        return Err(Unmodelled::at(p.ir, op));
    }
    let off = Lane::defined(t, t.truth(false));
    let within = within_length(p, op, mask.len())?;
    Ok(mask.iter().zip(within).map(|(&bit, is_within)| Lane::select(t, is_within, bit, off)).collect())
}

/// Does some work where a lane is surely active. Elsewhere it gives `inactive`, or poison if the mask has that.
fn if_active(
    p: &mut Encoder,
    active: Lane,
    inactive: Lane,
    work: &mut dyn FnMut(&mut Encoder) -> Encoded<Lane>,
) -> Encoded<Lane> {
    let t = p.t;
    let result = p.under(t.and(active.bits, t.not(active.poison)), &mut |p| work(p))?.unwrap_or(inactive);
    if result.bits.width() != inactive.bits.width() {
        return Err(Unmodelled::new("an intrinsic has types that its kernel does not take"));
    }
    Ok(select(t, active, result, inactive))
}

fn predicated(p: &mut Encoder, op: Op, twin: &OpDef, site: &Site) -> Encoded {
    let ir = p.ir;
    Layout::lane_count(ir.result_type(op))?;
    let count = ir.operand_count(op).saturating_sub(2);
    let vectors = &operand_lanes(p, op)?[..count];
    let types = element_types(&ir.operand_types(op)[..count]);
    let (Some(kernel), Some(width)) = (twin.interface(), site.result.width()) else {
        return Err(Unmodelled::at(ir, op));
    };
    // MLIR does not verify that the operands have one type.
    if types.iter().any(|&ty| ty != site.operand) {
        return Err(Unmodelled::at(ir, op));
    }
    let application = Application { kernel, site, operands: &types, results: &[site.result] };
    let mut lanes = Vec::new();
    for (lane, active) in active_lanes(p, op, vectors)?.into_iter().enumerate() {
        let row: Vec<_> = vectors.iter().map(|vector| vector[lane]).collect();
        lanes.push(if_active(p, active, Lane::poison(p.t, width), &mut |p| Ok(application.to_lanes(p, &row)?[0]))?);
    }
    Ok(smallvec![lanes.into_iter().collect()])
}

fn predicated_reduction(p: &mut Encoder, op: Op, join: &OpDef, site: &Site) -> Encoded {
    Layout::lane_count(p.ir.result_type(op))?;
    let operands = operand_lanes(p, op)?;
    let [start, vector, ..] = &operands[..] else { return Err(Unmodelled::at(p.ir, op)) };
    let mut total = start[0];
    for (&term, active) in vector.iter().zip(active_lanes(p, op, &operands[1..2])?) {
        total = if_active(p, active, total, &mut |p| compute(p, join, site, &[total, term]))?;
    }
    Ok(smallvec![total.into()])
}

/// Chooses by a mask up to a length. From there on, `past_end` makes each lane of the one that `false` chooses.
pub fn choose(p: &mut Encoder, op: Op, past_end: fn(&Encoder, Lane) -> Lane) -> Encoded {
    let Encoder { ir, t, .. } = *p;
    let operands = operand_lanes(p, op)?;
    match &operands[..] {
        [mask, if_true, if_false, _]
            if ir.operand_type(op, 1) == ir.operand_type(op, 2) && mask.len() == if_true.len() =>
        {
            let within = within_length(p, op, mask.len())?;
            let lane = |at: usize| {
                Lane::select(t, within[at], select(t, mask[at], if_true[at], if_false[at]), past_end(p, if_false[at]))
            };
            Ok(smallvec![(0..mask.len()).map(lane).collect()])
        }
        _ => Err(Unmodelled::at(ir, op)),
    }
}

pub fn active_lane_mask(p: &mut Encoder, op: Op) -> Encoded {
    let Encoder { ir, t, .. } = *p;
    let base = p.scalar(ir.operand(op, 0))?;
    let end = p.scalar(ir.operand(op, 1))?;
    let wide = base.bits.width().max(end.bits.width()).max(16) + 1;
    let [first, last] = [base, end].map(|lane| t.resize(Unsigned, lane.bits, wide));
    let poison = t.or(base.poison, end.poison);
    let lane = |at: usize| Lane { bits: t.less(Unsigned, t.add(first, t.int(wide, at as i64)), last), poison };
    Ok(smallvec![(0..Layout::lane_count(ir.result_type(op))?).map(lane).collect()])
}

/// It gives up on operand bundles, which promise more than a run checks.
pub fn assume(p: &mut Encoder, op: Op) -> Encoded {
    if !p.ir.ints(op, "op_bundle_sizes").is_empty() {
        return Err(Unmodelled::at(p.ir, op));
    }
    let holds = p.integer(p.ir.operand(op, 0))?;
    p.fault_if(p.t.not(holds));
    Ok(Symbolics::new())
}

pub fn trap(p: &mut Encoder, _: Op) -> Encoded {
    p.abort_if(p.t.truth(true));
    Ok(Symbolics::new())
}
