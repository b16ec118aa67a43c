//! Reductions along an axis.

use super::call::Call;
use super::elementwise::{element, tolerance};
use super::given::{Given, Sizes};
use crate::dialects::prelude::*;
use crate::dialects::tosa::checks::axis_index;
use crate::dialects::tosa::elementwise::{ADD, BITWISE_AND, BITWISE_OR, MAXIMUM, MINIMUM, MUL};
use crate::eval::{Datum, Evaluated, Machine};

pub fn sizes(given: &Given) -> Sizes {
    let Some(mut sizes) = given.shape(0) else { return Ok(None) };
    let axis = given.axis_in(&sizes)?;
    sizes[axis] = 1;
    Ok(Some(sizes))
}

pub fn argmax_sizes(given: &Given) -> Sizes {
    let Some(mut sizes) = given.shape(0) else { return Ok(None) };
    sizes.remove(given.axis_in(&sizes)?);
    Ok(Some(sizes))
}

/// Each element of the result from the first of the input's along the axis, and the others.
fn each_line(m: &mut Machine, call: &Call, combine: &dyn Fn(&Datum, &[&Datum]) -> Evaluated<Datum>) -> Evaluated {
    let (input, axis) = (&call.inputs[0], axis_index(call.ir, call.op));
    let (length, inner) = (input.shape[axis] as usize, input.shape[axis + 1..].iter().product::<i64>() as usize);
    m.burn(input.elements().len() as u64)?;
    let mut line = 0;
    call.fill(m, &mut |_| {
        let start = line / inner * length * inner + line % inner;
        let elements = Vec::from_iter(input.elements()[start..].iter().step_by(inner).take(length));
        line += 1;
        combine(elements[0], &elements[1..])
    })
}

pub fn reduce(m: &mut Machine, call: &Call) -> Evaluated {
    let def = call.ir.def(call.op);
    m.tolerate(tolerance(def, &call.site));
    let no_shift = Datum::from(Int::zero(8));
    let (combiner, count) = match def.name {
        "tosa.reduce_all" => (&BITWISE_AND, 2),
        "tosa.reduce_any" => (&BITWISE_OR, 2),
        "tosa.reduce_max" => (&MAXIMUM, 2),
        "tosa.reduce_min" => (&MINIMUM, 2),
        "tosa.reduce_product" => (&MUL, 3),
        _ => (&ADD, 2),
    };
    let step = |total: Datum, next: &&Datum| element(combiner, &call.site, &[&total, next, &no_shift][..count]);
    each_line(m, call, &|first, rest| rest.iter().try_fold(first.clone(), step))
}

pub fn argmax(m: &mut Machine, call: &Call) -> Evaluated {
    let is_nan = |datum: &Datum| datum.as_float().is_some_and(Float::is_nan);
    each_line(m, call, &|first, rest| {
        let (mut best, mut position) = (first.clone(), 0);
        for (at, next) in (1..).zip(rest) {
            let greater = element(&MAXIMUM, &call.site, &[&best, next])?;
            if greater != best && !(is_nan(&greater) && is_nan(&best)) {
                (best, position) = (greater, at);
            }
        }
        if best == Datum::Poison { Ok(best) } else { call.int(position) }
    })
}
