//! The intrinsics that move lanes, or that give lanes of their own. A matrix is held column by column.

use crease_base::arith;
use crease_base::common::encode::move_all;
use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine, unsupported};
use crease_engine::prove::Lane;

use super::intrinsic::{Intrinsic, Invocation, vector_of};
use super::single;
use crate::encode::intrinsic;
use crate::types;

pub static VSCALE: Intrinsic = Intrinsic::Whole(|m, call| single(Int::new(lane_width(call)?, m.vscale())));

pub static STEPS: Intrinsic = Intrinsic::WithTerms(
    |m, call| {
        let width = lane_width(call)?;
        call.vector(m, &mut |_, lane| Ok(Int::from_u64(width, lane as u64).into()))
    },
    move_all,
);

/// The sum of the base and a lane's number does not wrap around.
pub static ACTIVE_LANES: Intrinsic = Intrinsic::WithTerms(
    |m, call| {
        let bounds = call.argument(0).as_int().zip(call.argument(1).as_int());
        let Some((base, end)) = bounds else { return single(Datum::Poison) };
        let active = end.umax(base).sub(base).try_u64().unwrap_or(u64::MAX);
        call.vector(m, &mut |_, lane| Ok(Int::from_bool((lane as u64) < active).into()))
    },
    intrinsic::active_lane_mask,
);

pub static INSERT: Intrinsic = Intrinsic::WithTerms(
    |m, call| {
        let part = call.operand_types.get(1).copied().unwrap_or(call.result);
        let Some(place) = place_of(m, part, call.count(2)?, call.argument(0)) else { return single(Datum::Poison) };
        let lane = |lane| if place.contains(&lane) { call.lane(1, lane - place.start) } else { call.lane(0, lane) };
        call.vector(m, &mut |_, number| Ok(lane(number).clone()))
    },
    move_all,
);

pub static EXTRACT: Intrinsic = Intrinsic::WithTerms(
    |m, call| {
        let Some(place) = place_of(m, call.result, call.count(1)?, call.argument(0)) else {
            return single(Datum::Poison);
        };
        call.vector(m, &mut |_, lane| Ok(call.lane(0, place.start + lane).clone()))
    },
    move_all,
);

pub static INTERLEAVE: Intrinsic =
    Intrinsic::WithTerms(|m, call| call.vector(m, &mut |_, lane| Ok(call.lane(lane % 2, lane / 2).clone())), move_all);

pub static DEINTERLEAVE: Intrinsic = Intrinsic::WithTerms(
    |m, call| {
        let half = types::member(call.result, 0).unwrap_or(call.result);
        let mut from = |first: usize| vector_of(m, half, &mut |_, lane| Ok(call.lane(0, 2 * lane + first).clone()));
        single(Datum::Aggregate([from(0)?, from(1)?].into()))
    },
    move_all,
);

pub static TRANSPOSE: Intrinsic = Intrinsic::WithTerms(
    |m, call| {
        let rows = call.count(1)?;
        let columns = call.count(2)?.max(1);
        call.vector(m, &mut |_, lane| Ok(entry(call, 0, rows, [lane / columns, lane % columns]).clone()))
    },
    move_all,
);

pub static MULTIPLY: Intrinsic = Intrinsic::Whole(|m, call| {
    let rows = call.count(2)?.max(1);
    let inner = call.count(3)?;
    let is_float = call.result.element().is_float();
    let [add, multiply] = if is_float { [&arith::ADDF, &arith::MULF] } else { [&arith::ADDI, &arith::MULI] };
    call.vector(m, &mut |m, lane| {
        m.burn(inner as u64)?;
        let mut sum = None;
        for at in 0..inner {
            let factors = [entry(call, 0, rows, [lane % rows, at]), entry(call, 1, inner, [at, lane / rows])];
            let product = call.compute(m, multiply, &factors)?;
            sum = Some(match sum {
                Some(sum) => call.compute(m, add, &[&sum, &product])?,
                None => product,
            });
        }
        Ok(sum.unwrap_or(Datum::Poison))
    })
});

pub static PREDICATED_SELECT: Intrinsic = Intrinsic::WithTerms(
    |m, call| choose(m, call, |_, _| Datum::Poison),
    |p, op| intrinsic::choose(p, op, |p, lane| Lane::poison(p.t, lane.bits.width())),
);
pub static MERGE: Intrinsic = Intrinsic::WithTerms(
    |m, call| choose(m, call, |call, lane| call.lane(2, lane).clone()),
    |p, op| intrinsic::choose(p, op, |_, lane| lane),
);

fn lane_width(call: &Invocation) -> Evaluated<u32> {
    let lane = call.result.element();
    lane.width().filter(|_| lane.is_int()).ok_or_else(|| unsupported(format!("the intrinsic gives no {lane}")))
}

/// The lanes of a whole vector that a part takes up; `None` if it does not fit. A scalable part scales its position.
fn place_of(m: &Machine, part: Type, position: usize, whole: &Datum) -> Option<std::ops::Range<usize>> {
    let start = position.checked_mul(if part.is_scalable() { m.vscale() as usize } else { 1 })?;
    let end = start.checked_add(usize::try_from(*m.scaled_shape(part).first()?).ok()?)?;
    (end <= whole.elements().len()).then_some(start..end)
}

/// Of the matrix that is the argument at `position`.
fn entry(call: &Invocation, position: usize, rows: usize, [row, column]: [usize; 2]) -> &Datum {
    call.lane(position, column.saturating_mul(rows).saturating_add(row))
}

/// Chooses by a mask up to a length. `past_end` gives the lanes from there on.
fn choose(m: &mut Machine, call: &Invocation, past_end: fn(&Invocation, usize) -> Datum) -> Evaluated {
    let length = call.explicit_length(3, call.argument(0).elements().len())?;
    call.vector(m, &mut |m, lane| {
        let lanes = [0, 1, 2].map(|position| call.lane(position, lane));
        if lane < length { call.compute(m, &arith::SELECT, &lanes) } else { Ok(past_end(call, lane)) }
    })
}
