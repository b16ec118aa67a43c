//! Reductions along an axis.

use crease_base::common::leeway::either_zero;
use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine};

use super::call::{Call, wrong_types};
use super::elementwise::ElementRule;
use super::given::{Given, Sizes};
use crate::checks::axis_index;
use crate::elementwise::{ADD, MAXIMUM, MINIMUM};

pub static POSITION_OF_GREATEST: Semantics = operator!(argmax_sizes, argmax);
/// For an op that has a [`Combiner`].
pub static BY_COMBINER: Semantics = operator!(sizes, reduce);

fn sizes(given: &Given) -> Sizes {
    let Some(mut sizes) = given.shape(0) else { return Ok(None) };
    let axis = given.axis_in(&sizes)?;
    sizes[axis] = 1;
    Ok(Some(sizes))
}

fn argmax_sizes(given: &Given) -> Sizes {
    let Some(mut sizes) = given.shape(0) else { return Ok(None) };
    sizes.remove(given.axis_in(&sizes)?);
    Ok(Some(sizes))
}

type Combine<'a> = &'a dyn Fn(&mut Machine, &Datum, &[&Datum]) -> Evaluated<Datum>;

/// Each element of the result from the first of the input's along the axis, and the others.
fn each_line(m: &mut Machine, call: &Call, combine: Combine) -> Evaluated {
    let input = &call.inputs[0];
    let axis = axis_index(call.ir, call.op);
    let length = input.shape[axis] as usize;
    let inner = input.shape[axis + 1..].iter().product::<i64>() as usize;
    m.burn(input.elements().len() as u64)?;
    let mut line = 0;
    let result = m.generate(&call.sizes, &mut |m, _| {
        let start = line / inner * length * inner + line % inner;
        let elements = Vec::from_iter(input.elements()[start..].iter().step_by(inner).take(length));
        line += 1;
        combine(m, elements[0], &elements[1..])
    })?;
    Ok(smallvec::smallvec![result])
}

/// An op interface: the elementwise op by which a reduction takes in one more element.
pub struct Combiner(pub &'static OpDef);

fn reduce(m: &mut Machine, call: &Call) -> Evaluated {
    let &Combiner(op) = call.ir.def(call.op).interface().ok_or_else(wrong_types)?;
    let rule = ElementRule::of(op);
    // `tosa.mul` takes a shift as its third operand.
    let no_shift = Datum::from(Int::zero(8));
    let count = op.operands.len();
    each_line(m, call, &|m, first, rest| {
        let total = m.in_any_order(&mut |m| {
            let step = |total: Datum, next: &&Datum| rule.apply(m, &call.site, &[&total, next, &no_shift][..count]);
            rest.iter().try_fold(first.clone(), step)
        })?;
        Ok(from_any_start(m, op, total))
    })
}

/// What a reduction by `op` may give if it starts from a neutral number, as lowerings do, rather than from its first
/// element. For a sum that is 0.0, and for an extremum the least or the greatest number that is finite.
pub fn from_any_start(m: &mut Machine, op: &'static OpDef, total: Datum) -> Datum {
    let (Some(perturbation), Some(number)) = (&mut m.perturbation, total.as_float()) else { return total };
    let loses_to_all = std::ptr::eq(op, if number.is_negative() { &MAXIMUM } else { &MINIMUM });
    if std::ptr::eq(op, &ADD) {
        either_zero(perturbation, &total)
    } else if number.is_infinite() && loses_to_all && perturbation.choose() > 0.0 {
        Float::largest(number.format(), number.is_negative()).into()
    } else {
        total
    }
}

fn argmax(m: &mut Machine, call: &Call) -> Evaluated {
    let maximum = ElementRule::of(&MAXIMUM);
    let is_nan = |datum: &Datum| datum.as_float().is_some_and(Float::is_nan);
    each_line(m, call, &|m, first, rest| {
        let mut best = first.clone();
        let mut position = 0;
        for (at, next) in (1..).zip(rest) {
            let greater = maximum.apply(m, &call.site, &[&best, next])?;
            if greater != best && !(is_nan(&greater) && is_nan(&best)) {
                (best, position) = (greater, at);
            }
        }
        if best == Datum::Poison { Ok(best) } else { call.int(position) }
    })
}
