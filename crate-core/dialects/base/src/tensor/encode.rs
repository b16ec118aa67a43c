//! The terms of the tensor ops that do more than move elements to constant places.

use crease_engine::limits;
use crease_engine::prove::symbolic::{Symbolics, points};
use crease_engine::prove::{Encoded, Encoder, Lane, Layout, Unmodelled};
use smallvec::smallvec;

use crate::arith::REINTERPRET;
use crate::common::encode::by_kernel;
use crate::common::position::Position;
use crate::prelude::*;

pub(super) fn bitcast(p: &mut Encoder, op: Op) -> Encoded {
    by_kernel(p, op, &REINTERPRET)
}

fn valid_position<'a>(p: &mut Encoder<'a>, op: Op, tensor: Value) -> Encoded<Position<'a>> {
    let position = Position::of(p, tensor, &p.ir.group(op, "indices"))?;
    p.fault_if(position.is_invalid);
    Ok(position)
}

pub(super) fn extract(p: &mut Encoder, op: Op) -> Encoded {
    Ok(smallvec![valid_position(p, op, p.ir.operand(op, 0))?.extract()])
}

pub(super) fn insert(p: &mut Encoder, op: Op) -> Encoded {
    let element = p.lanes(p.ir.operand(op, 0))?;
    Ok(smallvec![valid_position(p, op, p.ir.operand(op, 1))?.insert(&element)?])
}

pub(super) fn generate(p: &mut Encoder, op: Op) -> Encoded {
    let Encoder { ir, t, .. } = *p;
    let ty = ir.result_type(op);
    Layout::lane_count(ty)?;
    let mut lanes = Vec::new();
    for point in points(ty.shape(), limits::PROOF_LANES).ok_or_else(|| Unmodelled::at(ir, op))? {
        let index: Symbolics = point.into_iter().map(|at| Lane::defined(t, t.int(64, at)).into()).collect();
        lanes.extend(p.run_in_any_order(ir.region(op, 0), &index)?.iter().flat_map(|element| element.to_vec()));
    }
    Ok(smallvec![lanes.into_iter().collect()])
}
