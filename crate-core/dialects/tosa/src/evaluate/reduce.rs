//! Reductions along an axis.

use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine, Tolerance};

use super::call::{Call, wrong_types};
use super::elementwise::ElementRule;
use super::given::{Given, Sizes};
use crate::checks::axis_index;
use crate::elementwise::MAXIMUM;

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

/// Each element of the result from the first of the input's along the axis, and the others.
fn each_line(m: &mut Machine, call: &Call, combine: &dyn Fn(&Datum, &[&Datum]) -> Evaluated<Datum>) -> Evaluated {
    let input = &call.inputs[0];
    let axis = axis_index(call.ir, call.op);
    let length = input.shape[axis] as usize;
    let inner = input.shape[axis + 1..].iter().product::<i64>() as usize;
    m.burn(input.elements().len() as u64)?;
    let mut line = 0;
    call.fill(m, &mut |_| {
        let start = line / inner * length * inner + line % inner;
        let elements = Vec::from_iter(input.elements()[start..].iter().step_by(inner).take(length));
        line += 1;
        combine(elements[0], &elements[1..])
    })
}

/// An op interface: how a reduction takes in one more element.
pub struct Combiner {
    /// An elementwise op.
    pub op: &'static OpDef,
    /// What the specification leaves open about a float result.
    pub tolerance: Tolerance,
}

fn reduce(m: &mut Machine, call: &Call) -> Evaluated {
    let combiner = call.ir.def(call.op).interface::<Combiner>().ok_or_else(wrong_types)?;
    call.tolerate_in_floats(m, combiner.tolerance);
    let rule = ElementRule::of(combiner.op);
    // `tosa.mul` takes a shift as its third operand.
    let no_shift = Datum::from(Int::zero(8));
    let count = combiner.op.operands.len();
    let step = |total: Datum, next: &&Datum| rule.apply(&call.site, &[&total, next, &no_shift][..count]);
    each_line(m, call, &|first, rest| rest.iter().try_fold(first.clone(), step))
}

fn argmax(m: &mut Machine, call: &Call) -> Evaluated {
    let maximum = ElementRule::of(&MAXIMUM);
    let is_nan = |datum: &Datum| datum.as_float().is_some_and(Float::is_nan);
    each_line(m, call, &|first, rest| {
        let mut best = first.clone();
        let mut position = 0;
        for (at, next) in (1..).zip(rest) {
            let greater = maximum.apply(&call.site, &[&best, next])?;
            if greater != best && !(is_nan(&greater) && is_nan(&best)) {
                (best, position) = (greater, at);
            }
        }
        if best == Datum::Poison { Ok(best) } else { call.int(position) }
    })
}
