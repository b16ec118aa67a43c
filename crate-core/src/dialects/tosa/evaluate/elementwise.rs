//! Ops that have a kernel: broadcasting, and what the specification asks beyond the arithmetic.

use smallvec::SmallVec;

use super::call::{Call, wrong_types};
use super::given::{Given, Sizes};
use crate::dialects::common::evaluate::apply;
use crate::dialects::common::kernel::{Kernel, Site};
use crate::dialects::prelude::*;
use crate::dialects::tosa::broadcast::{broadcast_size, input_types};
use crate::dialects::tosa::convert::CAST;
use crate::dialects::tosa::elementwise::{ABS, ADD, INTDIV, MUL, NEGATE, SUB};
use crate::dialects::tosa::kernels::is_signed;
use crate::dialects::tosa::types::{held_as, is_int_of};
use crate::eval::{Datum, Evaluated, Machine, Tolerance, row_major_strides};

/// For an op whose result is shaped like its first operand.
pub fn sizes(given: &Given) -> Sizes {
    if given.is(&NEGATE) {
        given.only_bytes_are_offset()?;
    }
    Ok(given.shape(0))
}

pub fn broadcast_sizes(given: &Given) -> Sizes {
    if given.is(&MUL) {
        shift_fits(given)?;
    }
    let divides_by_zero = given.is(&INTDIV) && given.ints(1).is_some_and(|divisors| divisors.contains(&0));
    require!(!divides_by_zero, "zero-divisor", "the divisor is zero");
    let count = input_types(given.ir, given.op).len();
    let Some(rank) = (0..count).find_map(|operand| given.shape(operand)).map(|sizes| sizes.len()) else {
        return Ok(None);
    };
    let join = |common: Vec<i64>, operand| {
        let own = given.dims(operand, rank)?;
        let joined: Option<_> = common.iter().zip(&own).map(|(&a, &b)| broadcast_size(a, b)).collect();
        let shown = shape::describe;
        joined
            .ok_or_else(|| problem!("broadcast", "the shapes {} and {} do not broadcast", shown(&common), shown(&own)))
    };
    (0..count).try_fold(vec![1; rank], join).map(Some)
}

fn shift_fits(given: &Given) -> Fallible {
    let Some(&[shift]) = given.ints(2).as_deref() else { return Ok(()) };
    let factor = held_as(given.ir.operand_type(given.op, 0));
    require!((0..64).contains(&shift), "shift", "'shift' must be from 0 to 63, but is {shift}");
    require!(shift == 0 || is_int_of(factor, 32), "shift", "'shift' must be 0 for {factor}, but is {shift}");
    Ok(())
}

/// What the specification leaves open about an op's floats.
pub fn tolerance(def: &OpDef, site: &Site) -> Tolerance {
    match def.name.trim_start_matches("tosa.") {
        _ if !site.operand.is_float() => Tolerance::empty(),
        "cos" | "erf" | "exp" | "log" | "pow" | "reciprocal" | "rsqrt" | "sigmoid" | "sin" | "tanh" | "reduce_sum"
        | "reduce_product" => Tolerance::ROUNDING,
        "clamp" | "maximum" | "minimum" | "reduce_max" | "reduce_min" | "max_pool2d" => Tolerance::SIGN_OF_ZERO,
        _ => Tolerance::empty(),
    }
}

/// Whether the specification leaves the result open. The kernel still gives one, because MLIR folds such ops.
fn is_unpredictable(def: &OpDef, site: &Site, operands: &[&Datum]) -> bool {
    use Datum::Number;
    use Scalar::{Float as F, Int as I};
    let is_signed = is_signed(site.operand);
    match operands {
        [Number(I(a)), Number(I(b))] if is_signed && a.width() == b.width() => {
            def == &ADD && a.sadd_overflow(b).1 || def == &SUB && a.ssub_overflow(b).1
        }
        [Number(I(x)), ..] => (def == &ABS || def == &NEGATE && x.width() >= 32) && is_signed && x.is_signed_min(),
        [Number(F(x))] => def == &CAST && x.is_nan() && site.result.is_int() && !site.result.is_i(1),
        _ => false,
    }
}

/// What an op with a kernel gives for one element of each operand.
pub fn element(def: &OpDef, site: &Site, operands: &[&Datum]) -> Evaluated<Datum> {
    if is_unpredictable(def, site, operands) {
        return Ok(Datum::Poison);
    }
    let kernel = def.interface::<Kernel>().ok_or_else(wrong_types)?;
    apply(kernel, site, operands, &[site.result])?.pop().ok_or_else(wrong_types)
}

pub fn map(m: &mut Machine, call: &Call) -> Evaluated {
    let def = call.ir.def(call.op);
    m.tolerate(tolerance(def, &call.site));
    // An operand stands still along its sizes of 1. Shifts and zero points have no others.
    let strides = |sizes: &[i64]| {
        let moving = row_major_strides(sizes).into_iter().zip(sizes);
        Vec::from_iter(moving.map(|(stride, &size)| if size == 1 { 0 } else { stride }))
    };
    let inputs: Vec<_> = call.inputs.iter().map(|input| (input.elements(), strides(&input.shape))).collect();
    call.fill(m, &mut |index| {
        let position = |strides: &[i64]| index.iter().zip(strides).map(|(at, stride)| at * stride).sum::<i64>();
        let row = inputs.iter().map(|(elements, strides)| elements.get(position(strides) as usize));
        element(def, &call.site, &row.collect::<Option<SmallVec<[_; 3]>>>().ok_or_else(wrong_types)?)
    })
}
