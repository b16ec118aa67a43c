//! What the ops that compute pointers do in a run.

use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine, pointer, unsupported};

use crate::gep::{self, Index};
use crate::run::single;
use crate::slots::type_attr;
use crate::types;

/// The bits of `noWrapFlags`.
const IN_BOUNDS: u64 = 1;
const NO_SIGNED_WRAP: u64 = 2;
const NO_UNSIGNED_WRAP: u64 = 4;

/// What one index of a `getelementptr` adds to the address.
struct Step {
    /// A number, or a vector of them.
    count: Datum,
    bytes: i64,
}

/// A result with a number for each lane, which is poison where `make` gives `None`.
fn by_lane(m: &mut Machine, op: Op, make: &mut dyn FnMut(&mut Machine, usize) -> Option<Int>) -> Evaluated {
    let ty = m.ir.result_type(op);
    let mut datum = |m: &mut Machine, lane: usize| make(m, lane).map_or(Datum::Poison, Datum::from);
    if !ty.is_vector() {
        return single(datum(m, 0));
    }
    m.generate(&m.scaled_shape(ty), &mut |m, index| Ok(datum(m, index.first().map_or(0, |&lane| lane as usize))))
        .and_then(single)
}

/// A scalar stands for all lanes.
fn lane_of(datum: &Datum, lane: usize) -> Option<&Int> {
    datum.as_int().or_else(|| datum.elements().get(lane)?.as_int())
}

fn steps(m: &mut Machine, op: Op) -> Evaluated<Vec<Step>> {
    let mut ty = type_attr(m.ir, op, "elem_type");
    let mut steps = Vec::new();
    for index in gep::indices(m.ir, op) {
        let is_first = steps.is_empty();
        if !is_first && types::as_struct(ty).is_some() {
            let field = if let Index::Constant(field) = index { field } else { -1 };
            let found = m.layout(ty)?.member(field).map(|(offset, _)| offset).zip(types::member(ty, field));
            let (bytes, inner) = found.ok_or_else(|| unsupported(format!("an index picks no field of {ty}")))?;
            steps.push(Step { count: Datum::index(1), bytes });
            ty = inner;
            continue;
        }
        if !is_first {
            ty = types::as_array(ty).map_or(ty.element(), |(_, element)| element);
        }
        let count = match index {
            Index::Constant(count) => Int::new(32, count).into(),
            Index::Dynamic(value) => m.get(value)?,
        };
        steps.push(Step { count, bytes: m.layout(ty)?.size as i64 });
    }
    Ok(steps)
}

/// An address just past its buffer is in bounds, and so is one in a buffer that was freed.
fn is_in_bounds(m: &Machine, base: u64, address: u64) -> bool {
    m.extent(base).is_some_and(|extent| (extent.start..=extent.end).contains(&address)) || m.is_freed(base)
}

/// `None` if an index is poison, or if the op breaks a promise of its flags.
fn walk(m: &Machine, base: u64, steps: &[Step], lane: usize, flags: u64) -> Option<u64> {
    let mut address = base;
    let mut total = 0i64;
    for step in steps {
        let written = lane_of(&step.count, lane)?;
        let count = written.resize(64, true).to_i64();
        if written.is_zero() {
            continue;
        }
        let bytes = count.wrapping_mul(step.bytes);
        let keeps_signed = written.try_i64().is_some()
            && count.checked_mul(step.bytes).and_then(|bytes| total.checked_add(bytes)).is_some()
            && address.checked_add_signed(bytes).is_some();
        let keeps_unsigned = written.try_u64().is_some()
            && (count as u64).checked_mul(step.bytes as u64).and_then(|bytes| address.checked_add(bytes)).is_some();
        let next = pointer::advance(address, bytes);
        let stays_inside = || bytes == 0 || is_in_bounds(m, base, address) && is_in_bounds(m, base, next);
        if flags & NO_SIGNED_WRAP != 0 && !keeps_signed
            || flags & NO_UNSIGNED_WRAP != 0 && !keeps_unsigned
            || flags & IN_BOUNDS != 0 && !stays_inside()
        {
            return None;
        }
        address = address.wrapping_add(bytes as u64);
        total = total.wrapping_add(bytes);
    }
    Some(pointer::advance(base, total))
}

pub fn element_pointer(m: &mut Machine, op: Op) -> Evaluated {
    let base = m.get(m.ir.operand(op, 0))?;
    let steps = steps(m, op)?;
    let flags = m.ir.case(op, "noWrapFlags");
    by_lane(m, op, &mut |m, lane| {
        Some(Int::from_u64(64, walk(m, lane_of(&base, lane)?.to_u64(), &steps, lane, flags)?))
    })
}

pub fn to_integer(m: &mut Machine, op: Op) -> Evaluated {
    let pointers = m.get(m.ir.operand(op, 0))?;
    let width = m.ir.result_type(op).element().width().unwrap_or(64);
    by_lane(m, op, &mut |m, lane| {
        let address = lane_of(&pointers, lane)?;
        m.expose(address.to_u64());
        Some(address.resize(width, false))
    })
}

pub fn from_integer(m: &mut Machine, op: Op) -> Evaluated {
    let integers = m.get(m.ir.operand(op, 0))?;
    if integers.elements().iter().any(|it| it.as_int().is_some_and(|it| it.width() < 64 && it.to_u64() >= 1 << 31)) {
        return Err(unsupported("an address needs 64 bits in a run, and the integer has fewer"));
    }
    by_lane(m, op, &mut |_, lane| Some(lane_of(&integers, lane)?.resize(64, false)))
}

/// A mask that is narrower than the pointer leaves its high bits as they are.
pub fn mask(m: &mut Machine, op: Op) -> Evaluated {
    let pointers = m.get(m.ir.operand(op, 0))?;
    let masks = m.get(m.ir.operand(op, 1))?;
    by_lane(m, op, &mut |_, lane| {
        let cleared = lane_of(&masks, lane)?.not().resize(64, false).to_u64();
        Some(Int::from_u64(64, lane_of(&pointers, lane)?.to_u64() & !cleared))
    })
}
