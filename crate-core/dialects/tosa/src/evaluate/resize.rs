//! Sampling an image at other points.

use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine, Terms};

use super::call::{Call, int_width, wrong_types};
use super::given::{Given, Sizes};
use crate::attrs::BILINEAR;
use crate::resize::Sampling;

pub static RESIZING: Semantics = operator!(sizes, resize);

fn sizes(given: &Given) -> Sizes {
    let mut sizes = given.dims(0, 4)?;
    let declared = given.ir.result_type(given.op);
    let sides = (|| Sampling::new(&given.entries(1)?, &given.entries(2)?, &given.entries(3)?))();
    for dim in 1..3 {
        let Some(side) = sides.as_ref().map(|sides| &sides[dim - 1]) else {
            sizes[dim] = DYNAMIC;
            continue;
        };
        side.has_positive_scale()?;
        sizes[dim] = match sizes[dim] {
            DYNAMIC => DYNAMIC,
            // MLIR lets a single pixel be repeated to any size.
            1 if declared.dim(dim) != DYNAMIC => declared.dim(dim),
            size => side.exact_samples(given.ir, dim, size)?.try_into().unwrap_or(DYNAMIC),
        };
    }
    Ok(Some(sizes))
}

/// The pixels on both sides of a sample, each with its share of the scale's numerator.
fn neighbours(side: &Sampling, at: i64, size: i64) -> [(i64, i64); 2] {
    let point = i128::from(at) * side.denominator + side.offset;
    let before = point.div_euclid(side.numerator);
    let past = point.rem_euclid(side.numerator);
    [(before, side.numerator - past), (before + 1, past)]
        .map(|(pixel, share)| (pixel.clamp(0, i128::from(size) - 1) as i64, share as i64))
}

fn resize(m: &mut Machine, call: &Call) -> Evaluated {
    let input = &call.inputs[0];
    let site = &call.site;
    let sides = Sampling::new(&call.ints(1)?, &call.ints(2)?, &call.ints(3)?).ok_or_else(wrong_types)?;
    let around = |index: &[i64]| [1, 2].map(|dim| neighbours(&sides[dim - 1], index[dim], input.shape[dim]));
    if call.ir.case(call.op, "mode") != BILINEAR {
        if site.operand != site.result {
            return Err(wrong_types());
        }
        return call.fill(m, &mut |index| {
            let [y, x] = around(index).map(|[before, after]| if after.1 >= before.1 { after.0 } else { before.0 });
            input.at(&[index[0], y, x, index[3]]).cloned()
        });
    }
    if let Some(poison) = call.propagate_poison(m) {
        return poison;
    }
    let corners = |index: &[i64]| {
        let [rows, columns] = around(index);
        let corner = |((y, high), (x, wide)): ((i64, i64), (i64, i64))| {
            Ok((input.locate(&[index[0], y, x, index[3]])?, i128::from(high) * i128::from(wide)))
        };
        rows.into_iter().flat_map(|row| columns.map(|column| corner((row, column)))).collect::<Evaluated<Vec<_>>>()
    };
    if site.operand.is_float() {
        let format = site.result.float_format().ok_or_else(wrong_types)?;
        let numbers = call.floats(0)?;
        let unit = (sides[0].numerator * sides[1].numerator) as f64;
        let resized = m.generate(&call.sizes, &mut |m, index| {
            let corners = corners(index)?;
            let sum: f64 = corners.iter().map(|&(at, share)| numbers[at] * (share as f64 / unit)).sum();
            // The error that is allowed grows with the pixels, so nothing is promised beside an infinite one.
            let mut terms = Terms { are_whole: false, ..Terms::NONE };
            corners.iter().for_each(|&(at, _)| terms.push(numbers[at]));
            Ok(if sum.is_finite() { m.rounded_sum(sum, terms, format) } else { Datum::Poison })
        })?;
        return Ok(smallvec::smallvec![resized]);
    }
    // Integers are left multiplied by both numerators, for which the result needs room.
    if int_width(site.result)? <= int_width(site.operand)? {
        return Err(wrong_types());
    }
    let numbers = call.ints(0)?;
    call.fill(m, &mut |index| {
        let add =
            |sum: i64, (at, share): (usize, i128)| sum.checked_add(numbers[at].checked_mul(share.try_into().ok()?)?);
        corners(index)?.into_iter().try_fold(0, add).map_or(Ok(Datum::Poison), |sum| call.int(sum))
    })
}
