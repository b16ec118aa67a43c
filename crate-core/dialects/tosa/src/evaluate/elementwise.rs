//! Ops that have a kernel: broadcasting, and what the specification asks beyond the arithmetic.

use crease_base::common::evaluate::apply_in_run;
use crease_base::common::kernel::{Kernel, Site};
use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine, held_as, row_major_strides};
use smallvec::{SmallVec, smallvec};

use super::call::{Call, wrong_types};
use super::given::{Given, Sizes};
use crate::broadcast::{broadcast_size, input_types};
use crate::encode;
use crate::kernels::is_signed;
use crate::releases::broadcasts_ranks;
use crate::types::is_int_of;

pub static UNARY: Semantics = operator!(sizes, each_element).encoding(encode::elementwise);
pub static NEGATION: Semantics = operator!(negated_sizes, each_element).encoding(encode::elementwise);
pub static BROADCASTING: Semantics = operator!(broadcast_sizes, each_element).encoding(encode::elementwise);
pub static PRODUCT: Semantics = operator!(product_sizes, each_element).encoding(encode::elementwise);
pub static QUOTIENT: Semantics = operator!(quotient_sizes, each_element).encoding(encode::elementwise);

/// For an op whose result is shaped like its first operand.
fn sizes(given: &Given) -> Sizes {
    Ok(given.shape(0))
}

fn negated_sizes(given: &Given) -> Sizes {
    given.only_bytes_are_offset()?;
    sizes(given)
}

fn product_sizes(given: &Given) -> Sizes {
    shift_fits(given)?;
    broadcast_sizes(given)
}

fn quotient_sizes(given: &Given) -> Sizes {
    let divides_by_zero = given.ints(1).is_some_and(|divisors| divisors.contains(&0));
    require!(!divides_by_zero, "zero-divisor", "the divisor is zero");
    broadcast_sizes(given)
}

fn broadcast_sizes(given: &Given) -> Sizes {
    let count = input_types(given.ir, given.op).len();
    let shapes: Vec<_> = (0..count).map(|operand| given.shape(operand)).collect();
    let mut ranks = shapes.iter().flatten().map(Vec::len);
    let may_differ = broadcasts_ranks(given.ir);
    let Some(rank) = (if may_differ { ranks.max() } else { ranks.next() }) else { return Ok(None) };
    if may_differ && shapes.contains(&None) {
        return Ok(None);
    }
    let join = |common: Vec<i64>, operand: usize| {
        let own = match &shapes[operand] {
            Some(sizes) if may_differ => with_rank(sizes, rank),
            _ => given.dims(operand, rank)?,
        };
        let joined: Option<_> = common.iter().zip(&own).map(|(&a, &b)| broadcast_size(a, b)).collect();
        let shown = shape::describe;
        joined
            .ok_or_else(|| problem!("broadcast", "the shapes {} and {} do not broadcast", shown(&common), shown(&own)))
    };
    (0..count).try_fold(vec![1; rank], join).map(Some)
}

/// With leading sizes of 1, if it has fewer dimensions.
fn with_rank(sizes: &[i64], rank: usize) -> Vec<i64> {
    [&vec![1; rank.saturating_sub(sizes.len())], sizes].concat()
}

fn shift_fits(given: &Given) -> Fallible {
    let Some(&[shift]) = given.ints(2).as_deref() else { return Ok(()) };
    let factor = held_as(given.ir.operand_type(given.op, 0));
    require!((0..64).contains(&shift), "shift", "'shift' must be from 0 to 63, but is {shift}");
    require!(shift == 0 || is_int_of(factor, 32), "shift", "'shift' must be 0 for {factor}, but is {shift}");
    Ok(())
}

/// An op interface: whether the specification leaves the result for these elements open, which makes it poison. The
/// kernel still gives one, because MLIR folds such ops.
pub struct Unpredictable(fn(&Site, &[&Datum]) -> bool);

pub static SUM_OVERFLOWS: Unpredictable =
    Unpredictable(|site, operands| signed_pair(site, operands).is_some_and(|(a, b)| a.sadd_overflow(b).1));
pub static DIFFERENCE_OVERFLOWS: Unpredictable =
    Unpredictable(|site, operands| signed_pair(site, operands).is_some_and(|(a, b)| a.ssub_overflow(b).1));
pub static MAGNITUDE_OVERFLOWS: Unpredictable =
    Unpredictable(|site, operands| first_signed(site, operands).is_some_and(Int::is_signed_min));
/// Narrower integers are negated in 32 bits, and then clipped.
pub static NEGATION_OVERFLOWS: Unpredictable =
    Unpredictable(|site, operands| first_signed(site, operands).is_some_and(|x| x.width() >= 32 && x.is_signed_min()));
pub static NAN_TO_INTEGER: Unpredictable = Unpredictable(|site, operands| {
    let is_nan = matches!(operands, [x] if x.as_float().is_some_and(Float::is_nan));
    is_nan && site.result.is_int() && !site.result.is_i(1)
});

fn first_signed<'a>(site: &Site, operands: &[&'a Datum]) -> Option<&'a Int> {
    if is_signed(site.operand) { operands.first()?.as_int() } else { None }
}

fn signed_pair<'a>(site: &Site, operands: &[&'a Datum]) -> Option<(&'a Int, &'a Int)> {
    let [a, b] = operands else { return None };
    let a = a.as_int()?;
    let b = b.as_int()?;
    (is_signed(site.operand) && a.width() == b.width()).then_some((a, b))
}

/// What an op with a kernel does to one element of each operand.
pub struct ElementRule {
    kernel: Option<&'static Kernel>,
    unpredictable: Option<&'static Unpredictable>,
}

impl ElementRule {
    pub fn of(def: &OpDef) -> ElementRule {
        ElementRule { kernel: def.interface(), unpredictable: def.interface() }
    }

    pub fn apply(&self, m: &mut Machine, site: &Site, operands: &[&Datum]) -> Evaluated<Datum> {
        if self.unpredictable.is_some_and(|Unpredictable(is_open)| is_open(site, operands)) {
            return Ok(Datum::Poison);
        }
        let kernel = self.kernel.ok_or_else(wrong_types)?;
        apply_in_run(m, kernel, site, operands, &[site.result])?.pop().ok_or_else(wrong_types)
    }
}

fn each_element(m: &mut Machine, call: &Call) -> Evaluated {
    let rule = ElementRule::of(call.ir.def(call.op));
    // An operand stands still along its sizes of 1. Shifts and zero points have no others.
    let strides = |sizes: &[i64]| {
        let moving = row_major_strides(sizes).into_iter().zip(sizes);
        Vec::from_iter(moving.map(|(stride, &size)| if size == 1 { 0 } else { stride }))
    };
    let rank = call.sizes.len();
    let inputs: Vec<_> =
        call.inputs.iter().map(|input| (input.elements(), strides(&with_rank(&input.shape, rank)))).collect();
    let result = m.generate(&call.sizes, &mut |m, index| {
        let position = |strides: &[i64]| index.iter().zip(strides).map(|(at, stride)| at * stride).sum::<i64>();
        let row = inputs.iter().map(|(elements, strides)| elements.get(position(strides) as usize));
        let row = row.collect::<Option<SmallVec<[_; 3]>>>().ok_or_else(wrong_types)?;
        rule.apply(m, &call.site, &row)
    })?;
    Ok(smallvec![result])
}
