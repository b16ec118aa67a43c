//! The terms of the tensor ops that do more than move elements to constant places.

use crease_engine::prove::{Encoded, Encoder};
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
