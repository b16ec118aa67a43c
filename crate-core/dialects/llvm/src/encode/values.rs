//! The terms of constants, of the arithmetic that means more than arith's, and of the ops on lanes.

use crease_base::common::encode::{elementwise, operand_lanes, poison, regroup_bits};
use crease_base::common::position::Position;
use crease_base::prelude::*;
use crease_engine::prove::symbolic::Token;
use crease_engine::prove::{Encoded, Encoder, Lane, Term, Terms, Unmodelled};
use smallvec::smallvec;

use crate::{attrs, types};

/// Undef lies between one unknown number and poison, since each use of it may see another number. A proof must hold for
/// both readings. So it neither lets undef become poison, nor relies on two uses to agree.
fn undef(p: &Encoder, width: u32) -> Lane {
    let unknown = |name, width| p.world.uninterpreted(&[Token::Word(name)], &[], width);
    Lane { bits: unknown("undef", width), poison: unknown("undef is poison", 1) }
}

pub fn constant(p: &mut Encoder, op: Op) -> Encoded {
    let Encoder { ir, t, .. } = *p;
    let value = ir.constant(ir.result(op)).ok_or_else(|| Unmodelled::at(ir, op))?;
    if attrs::POISON.is(value) {
        return poison(p, op);
    }
    let lanes = if attrs::UNDEF.is(value) { poison(p, op)? } else { p.constant(op)? };
    // What else runs as poison is undef, or may be.
    let lane = |&lane: &Lane| if t.is_false(lane.poison) { lane } else { undef(p, lane.bits.width()) };
    Ok(lanes.iter().map(|result| result.iter().map(lane).collect()).collect())
}

/// If the op has the flag, a lane is poison where `violates` holds for its first and last operands.
pub fn poison_where(p: &mut Encoder, op: Op, flag: &str, violates: fn(&Terms, Term, Term) -> Term) -> Encoded {
    let t = p.t;
    let results = elementwise(p, op)?;
    let operands = operand_lanes(p, op)?;
    let (true, Some(first), Some(last)) = (p.ir.flag(op, flag), operands.first(), operands.last()) else {
        return Ok(results);
    };
    let lane = |(&lane, (a, b)): (&Lane, (&Lane, &Lane))| Lane {
        poison: t.or(lane.poison, violates(t, a.bits, b.bits)),
        ..lane
    };
    Ok(results.iter().map(|result| result.iter().zip(first.iter().zip(last.iter())).map(lane).collect()).collect())
}

pub fn bitcast(p: &mut Encoder, op: Op) -> Encoded {
    let keeps_lanes = types::same_lanes(p.ir.operand_type(op, 0), p.ir.result_type(op));
    if keeps_lanes { elementwise(p, op) } else { regroup_bits(p, op) }
}

pub fn freeze(p: &mut Encoder, op: Op) -> Encoded {
    let t = p.t;
    let lanes = p.lanes(p.ir.operand(op, 0))?;
    let frozen = |lane: &Lane| Lane::defined(t, t.select(lane.poison, p.choose(lane.bits), lane.bits));
    Ok(smallvec![lanes.iter().map(frozen).collect()])
}

fn position<'a>(p: &mut Encoder<'a>, op: Op) -> Encoded<Position<'a>> {
    Position::of(p, p.ir.operand(op, 0), &[p.ir.named(op, "position")])
}

pub fn extract_element(p: &mut Encoder, op: Op) -> Encoded {
    Ok(smallvec![position(p, op)?.extract()])
}

pub fn insert_element(p: &mut Encoder, op: Op) -> Encoded {
    let element = p.lanes(p.ir.operand(op, 1))?;
    Ok(smallvec![position(p, op)?.insert(&element)?])
}
