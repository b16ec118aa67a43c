//! Pooling. The padding only places the windows, and adds no elements to them.

use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine, Precision, Terms, fault};

use super::call::{Call, clipped, int_width, wrong_types};
use super::elementwise::ElementRule;
use super::given::{Given, Sizes};
use super::reduce::from_any_start;
use super::rescale::scaled;
use crate::elementwise::MAXIMUM;
use crate::kernels::is_signed;
use crate::window::{entry, windows_over};

pub static AVERAGE: Semantics = operator!(average_sizes, average);
pub static GREATEST: Semantics = operator!(sizes, maximum);

fn average_sizes(given: &Given) -> Sizes {
    given.have_ranks(&[4])?;
    given.only_bytes_are_offset()?;
    sizes(given)
}

fn sizes(given: &Given) -> Sizes {
    let mut sizes = given.dims(0, 4)?;
    let windows = windows_over(given.ir, given.op, &sizes, given.ir.ints(given.op, "kernel"));
    for (size, window) in sizes[1..].iter_mut().zip(windows) {
        *size = window.positions()?;
    }
    Ok(Some(sizes))
}

/// Each element of the result from the positions of the input's elements in its window, of which there is at least one.
fn each_window(
    m: &mut Machine,
    call: &Call,
    combine: &dyn Fn(&mut Machine, &[usize]) -> Evaluated<Datum>,
) -> Evaluated {
    let input = &call.inputs[0];
    let number = |name, index| entry(call.ir, call.op, name, index).unwrap_or(0);
    let axes = [0, 1].map(|axis| (number("stride", axis), number("pad", 2 * axis), number("kernel", axis)));
    let covered = |axis: usize, at: i64| {
        let (stride, padding, kernel) = axes[axis];
        let inside = |bound: i128| bound.clamp(0, input.shape[axis + 1].into()) as i64;
        let start = i128::from(at) * stride - padding;
        inside(start)..inside(start + kernel)
    };
    let mut positions = Vec::new();
    let pooled = m.generate(&call.sizes, &mut |m, index| {
        positions.clear();
        for y in covered(0, index[1]) {
            for x in covered(1, index[2]) {
                positions.push(input.locate(&[index[0], y, x, index[3]])?);
            }
        }
        m.burn(positions.len() as u64)?;
        if positions.is_empty() { Err(fault("a window covers only padding")) } else { combine(m, &positions) }
    });
    Ok(smallvec::smallvec![pooled?])
}

fn maximum(m: &mut Machine, call: &Call) -> Evaluated {
    let maximum = ElementRule::of(&MAXIMUM);
    let elements = call.inputs[0].elements();
    each_window(m, call, &|m, positions| {
        let step = |best: Datum, &next: &usize| maximum.apply(m, &call.site, &[&best, &elements[next]]);
        let best = positions[1..].iter().try_fold(elements[positions[0]].clone(), step)?;
        Ok(from_any_start(m, &MAXIMUM, best))
    })
}

/// The sum is open to any order, and the division may be a multiplication.
fn mean(m: &mut Machine, call: &Call, format: FloatFormat, numbers: impl Iterator<Item = f64>) -> Datum {
    let mut terms = Terms { are_whole: false, ..Terms::NONE };
    let total: f64 = numbers.inspect(|&number| terms.push(number)).sum();
    let count = terms.count as f64;
    if terms.magnitude > Precision::of(call.accumulator().unwrap_or(format)).largest && m.leaves_open() {
        return Datum::Poison;
    }
    m.rounded_sum(total / count, Terms { magnitude: terms.magnitude / count, ..terms }, format)
}

fn average(m: &mut Machine, call: &Call) -> Evaluated {
    if let Some(poison) = call.propagate_poison(m) {
        return poison;
    }
    if call.site.operand.is_float() {
        let numbers = call.floats(0)?;
        let format = call.site.result.float_format().ok_or_else(wrong_types)?;
        return each_window(m, call, &|m, positions| {
            Ok(mean(m, call, format, positions.iter().map(|&at| numbers[at])))
        });
    }
    let numbers = call.ints(0)?;
    let input_zp = call.ints(1)?[0];
    let output_zp = call.ints(2)?[0];
    let width = int_width(call.site.result)?;
    each_window(m, call, &|_, positions| {
        let total = positions.iter().map(|&at| i128::from(numbers[at]) - i128::from(input_zp)).sum::<i128>();
        // The specification divides by multiplying with a reciprocal in fixed point.
        let count = positions.len() as i64;
        let bits = i64::from(i64::BITS - (count - 1).leading_zeros());
        let multiplier = (((1 << 30) + 1) << bits) / count;
        match i32::try_from(total).ok().and_then(|total| scaled(total.into(), multiplier, 30 + bits, false)) {
            Some(mean) => call.int(clipped(mean.saturating_add(output_zp), width, is_signed(call.site.result))),
            None => Ok(Datum::Poison),
        }
    })
}
