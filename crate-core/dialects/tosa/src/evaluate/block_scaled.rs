//! Formats in which each block of small numbers shares a scale, which is a power of two.

use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine};
use smallvec::smallvec;

use super::call::{Call, wrong_types};
use super::given::{Given, Sizes};
use super::products::{DotProduct, Factors};
use super::sums::in_any_order;
use crate::block_scaled::{BLOCK, CAST_FROM_BLOCK_SCALED, is_in_blocks};

pub static JOIN: Semantics = operator!(cast_sizes, join);
pub static SPLIT: Semantics = operator!(cast_sizes, split);
pub static MATRIX_PRODUCT: Semantics = operator!(matmul_sizes, matmul_in_any_order);

/// What the integer 1 stands for in `!tosa.mxint8`.
const MXINT8_STEP: f64 = 1.0 / 64.0;

/// The shape of data whose scales are the next operand.
fn scaled_sizes(given: &Given, operand: usize) -> Sizes {
    let Some(sizes) = given.shape(operand) else { return Ok(None) };
    let scales = given.dims(operand + 1, sizes.len())?;
    let last = sizes.len().checked_sub(1).ok_or_else(|| problem!("rank", "the data must have rank 1 or more"))?;
    is_in_blocks(sizes[last], scales[last])?;
    let agree = shape::are_compatible(&sizes[..last], &scales[..last]);
    require!(agree, "block-scales", "the data and its scales may differ only in their last size");
    Ok(Some(sizes))
}

fn cast_sizes(given: &Given) -> Sizes {
    if given.is(&CAST_FROM_BLOCK_SCALED) {
        return scaled_sizes(given, 0);
    }
    let Some(sizes) = given.shape(0) else { return Ok(None) };
    is_in_blocks(sizes.last().copied().unwrap_or(1), DYNAMIC).map(|()| Some(sizes))
}

fn matmul_sizes(given: &Given) -> Sizes {
    given.have_ranks(&[3; 4])?;
    scaled_sizes(given, 0).and(scaled_sizes(given, 2))?;
    given.one_size("number of channels", &[(0, 2), (2, 2)])?;
    let batch = match given.dim(2, 0) {
        1 | DYNAMIC => given.dim(0, 0),
        _ => given.one_size("batch size", &[(0, 0), (2, 0)])?,
    };
    Ok(Some(vec![batch, given.dim(0, 1), given.dim(2, 1)]))
}

/// The numbers that an operand and the next one stand for.
fn joined(call: &Call, operand: usize) -> Evaluated<Vec<f64>> {
    let steps = |_| call.ints(operand).map(|ints| ints.into_iter().map(|int| int as f64 * MXINT8_STEP).collect());
    let data = call.floats(operand).or_else(steps)?;
    let scales = call.floats(operand + 1)?;
    Ok(data
        .chunks(BLOCK as usize)
        .zip(scales)
        .flat_map(|(block, scale)| block.iter().map(move |x| x * scale))
        .collect())
}

fn join(m: &mut Machine, call: &Call) -> Evaluated {
    if let Some(poison) = call.propagate_poison(m) {
        return poison;
    }
    let mut numbers = joined(call, 0)?.into_iter();
    call.fill(m, &mut |_| call.float(numbers.next().ok_or_else(wrong_types)?))
}

/// The scale that brings a block's greatest magnitude into the top power of two of the data's format.
fn scale_of(block: &[f64], top_exponent: i32) -> f64 {
    if !block.iter().all(|x| x.is_finite()) {
        return f64::NAN;
    }
    let greatest = block.iter().fold(0.0, |greatest, x| x.abs().max(greatest));
    libm::scalbn(1.0, libm::ilogb(greatest).saturating_sub(top_exponent).clamp(-127, 127))
}

fn split(m: &mut Machine, call: &Call) -> Evaluated {
    let format = call.site.result.float_format();
    let numbers = call.inputs[0].elements().iter().map(|element| element.as_float().map_or(f64::NAN, Float::to_f64));
    let numbers = Vec::from_iter(numbers);
    let scales =
        numbers.chunks(BLOCK as usize).map(|block| scale_of(block, format.map_or(0, FloatFormat::max_exponent)));
    let scales = Vec::from_iter(scales);
    let element = |(at, number): (usize, &f64)| match (number / scales[at / BLOCK as usize], format) {
        (scaled, _) if scaled.is_nan() => Datum::Poison,
        (scaled, None) => Int::new(8, libm::rint(scaled / MXINT8_STEP).clamp(-128.0, 127.0) as i64).into(),
        (scaled, Some(format)) => {
            let limit = Float::largest(format, false).to_f64();
            Float::from_f64(format, scaled.clamp(-limit, limit)).into()
        }
    };
    m.reserve(&call.sizes)?;
    let mut blocks = call.sizes.clone();
    blocks[call.sizes.len() - 1] /= BLOCK;
    Ok(smallvec![
        Datum::tensor(call.sizes.clone(), numbers.iter().enumerate().map(element).collect()),
        Datum::tensor(
            blocks,
            scales.iter().map(|&scale| Float::from_f64(FloatFormat::F8E8M0FNU, scale).into()).collect()
        ),
    ])
}

fn matmul_in_any_order(m: &mut Machine, call: &Call) -> Evaluated {
    in_any_order(m, call, call.inputs[0].shape[2] as usize, matmul)
}

fn matmul(m: &mut Machine, call: &Call) -> Evaluated {
    if let Some(poison) = call.propagate_poison(m) {
        return poison;
    }
    let left = &call.inputs[0];
    let right = &call.inputs[2];
    let product = DotProduct { length: left.shape[2] as usize, stride: 1 };
    product.charge(m, call, 1)?;
    let factors = Factors::Floats(joined(call, 0)?, joined(call, 2)?);
    call.fill(m, &mut |index| {
        let start = [left.locate(&[index[0], index[1], 0])?, right.locate(&[index[0] % right.shape[0], index[2], 0])?];
        factors.sum(call, product, &[start], [0, 0], &Datum::index(0))
    })
}
