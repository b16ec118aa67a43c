//! Arithmetic in fixed point: `tosa.rescale`, `tosa.apply_scale` and `tosa.table`.

use std::ops::RangeInclusive;

use crease_base::common::evaluate::by_kernel;
use crease_base::common::kernel::{Computed, Fault, Kernel, Numbers, Site, int_operands};
use crease_base::common::leeway::Leeway;
use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine, held_as};
use smallvec::smallvec;

use super::call::{Call, clipped, host_int, int_width, wrong_types};
use super::given::{Given, Sizes};
use crate::attrs::{DOUBLE_ROUND, INEXACT_ROUND, ROUNDING_MODE};
use crate::types::is_int_of;

pub static RESCALING: Semantics = operator!(sizes, rescale);
pub static LOOKUP: Semantics = operator!(table_sizes, table);

const SHIFTS: RangeInclusive<i64> = 2..=62;

/// `value * multiplier / 2^shift`, rounded; `None` unless the specification defines it, which is only within i32.
pub fn scaled(value: i64, multiplier: i64, shift: i64, rounds_twice: bool) -> Option<i64> {
    if multiplier >= 0 && SHIFTS.contains(&shift) { rounded(value, multiplier, shift, rounds_twice) } else { None }
}

/// The same for any factors. `tosa.apply_scale` is not in the specification, and `tosa.mul` with a shift is lowered to
/// it, so it must take all that a product does.
fn rounded(value: i64, multiplier: i64, shift: i64, rounds_twice: bool) -> Option<i64> {
    let half = (0..64).contains(&shift).then(|| (1i128 << shift) >> 1)?;
    let nudge = if !rounds_twice || shift <= 31 {
        0
    } else if value >= 0 {
        1 << 30
    } else {
        -1 << 30
    };
    i32::try_from((i128::from(value) * i128::from(multiplier) + half + nudge) >> shift).ok().map(i64::from)
}

/// With a 32-bit multiplier, the specification also asks that the value is below half of 2^shift.
fn scaled_32(value: i64, multiplier: i64, shift: i64, rounds_twice: bool) -> Option<i64> {
    scaled(value, multiplier, shift, rounds_twice).filter(|_| matches!(value >> (shift - 1), -1 | 0))
}

pub fn apply_scale(m: &mut Machine, op: Op) -> Evaluated {
    fn compute(numbers: &[Scalar], site: &Site, rounds_twice: bool) -> Computed<Numbers> {
        let [value, multiplier, shift] = int_operands(numbers)?.map(Int::try_i64);
        let ((value, multiplier), shift) = value.zip(multiplier).zip(shift).ok_or(Fault::Unsupported)?;
        let result = rounded(value, multiplier, shift, rounds_twice).ok_or(Fault::Poison)?;
        Ok(smallvec![Scalar::Int(Int::new(site.width()?, result))])
    }
    static ONCE: Kernel = Kernel::General(|numbers, site| compute(numbers, site, false));
    static TWICE: Kernel = Kernel::General(|numbers, site| compute(numbers, site, true));
    match m.ir.case(op, ROUNDING_MODE.name) {
        DOUBLE_ROUND => by_kernel(m, op, &TWICE),
        INEXACT_ROUND => by_kernel(m, op, &Kernel::Loose(Leeway::LastUnit, &ONCE)),
        _ => by_kernel(m, op, &ONCE),
    }
}

fn sizes(given: &Given) -> Sizes {
    let ir = given.ir;
    let op = given.op;
    let sizes = given.shape(0);
    let last = sizes.as_ref().map_or(Some(DYNAMIC), |sizes| sizes.last().copied());
    let channels = if ir.flag(op, "per_channel") { last } else { Some(1) };
    let channels = channels.ok_or_else(|| problem!("rank", "per_channel needs an input of rank 1 or more"))?;
    for (operand, allowed) in [(1, 0..=i32::MAX.into()), (2, SHIFTS)] {
        let name = given.name(operand);
        let count = given.dims(operand, 1)?[0];
        let fits = shape::sizes_are_compatible(count, channels);
        require!(fits, "operand-sizes", "'{name}' must have {channels} elements, but has {count}");
        if let Some(stray) = given.ints(operand).into_iter().flatten().find(|number| !allowed.contains(number)) {
            let (least, greatest) = allowed.into_inner();
            return Err(problem!("scale-range", "'{name}' must be from {least} to {greatest}, but holds {stray}"));
        }
    }
    for (operand, is_unsigned) in [(3, "input_unsigned"), (4, "output_unsigned")] {
        if ir.flag(op, is_unsigned) && is_int_of(ir.operand_type(op, operand).element(), 16) {
            let fits = given.ints(operand).is_none_or(|bits| matches!(bits[..], [0 | -32768]));
            require!(fits, "zero-point", "an unsigned 16-bit '{}' must be 0 or 32768", given.name(operand));
        } else {
            given.is_zero_unless_byte(operand)?;
        }
    }
    Ok(sizes)
}

fn rescale(m: &mut Machine, call: &Call) -> Evaluated {
    let ir = call.ir;
    let op = call.op;
    let mode = ir.case(op, ROUNDING_MODE.name);
    let rounds_twice = mode == DOUBLE_ROUND;
    let [reads_sign, writes_sign] = ["input_unsigned", "output_unsigned"].map(|name| !ir.flag(op, name));
    let input_zp = call.extended(3, reads_sign)?[0];
    let output_zp = call.extended(4, writes_sign)?[0];
    let multipliers = call.ints(1)?;
    let shifts = call.ints(2)?;
    let width = int_width(call.site.result)?;
    let scale = if ir.flag(op, "scale32") { scaled_32 } else { scaled };
    let mut rows = call.inputs[0].elements().iter().zip(multipliers.iter().zip(&shifts).cycle());
    let rescaled = m.generate(&call.sizes, &mut |m, _| {
        let (element, (&multiplier, &shift)) = rows.next().ok_or_else(wrong_types)?;
        let centred = host_int(element, reads_sign)?.and_then(|value| value.checked_sub(input_zp));
        let moved = centred.and_then(|value| scale(value, multiplier, shift, rounds_twice)?.checked_add(output_zp));
        let result = moved.filter(|&moved| i32::try_from(moved).is_ok());
        let Some(mut result) = result else { return Ok(Datum::Poison) };
        if let (Some(perturbation), INEXACT_ROUND) = (&mut m.perturbation, mode) {
            result += perturbation.choose().round() as i64;
        }
        Ok(Int::new(width, clipped(result, width, writes_sign)).into())
    })?;
    Ok(smallvec![rescaled])
}

fn table_length(input: Type) -> Option<i64> {
    [(8, 256), (16, 513)].into_iter().find(|entry| held_as(input).is_i(entry.0)).map(|entry| entry.1)
}

fn table_sizes(given: &Given) -> Sizes {
    let input = given.ir.operand_type(given.op, 0).element();
    let found = given.dims(1, 1)?[0];
    let length = table_length(input).unwrap_or(DYNAMIC);
    let fits = shape::sizes_are_compatible(found, length);
    require!(fits, "table-size", "a table for {input} must have {length} entries, but has {found}");
    Ok(given.shape(0))
}

fn table(m: &mut Machine, call: &Call) -> Evaluated {
    table_length(call.site.operand).ok_or_else(wrong_types)?;
    let mut elements = call.inputs[0].elements().iter();
    let table = call.extended(1, true)?;
    let look_up = |value: i64| {
        if call.site.operand.is_i(8) {
            return Some(table[(value + 128) as usize]);
        }
        let at = ((value + 32768) >> 7) as usize;
        let slope = i16::try_from(table[at + 1].checked_sub(table[at])?).ok()?;
        table[at].checked_mul(128)?.checked_add(i64::from(slope) * (value & 127))
    };
    call.fill(m, &mut |_| {
        let value = host_int(elements.next().ok_or_else(wrong_types)?, true)?;
        value.and_then(look_up).map_or(Ok(Datum::Poison), |found| call.int(found))
    })
}
