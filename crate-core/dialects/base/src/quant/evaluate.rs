//! Quantizing and dequantizing. A quantized value is the integer that stores it.
//!
//! MLIR leaves the rounding open. This rounds as `--lower-quant-ops` does: towards zero, and to poison where the storage
//! type cannot hold the result.

use crease_engine::eval::{Datum, Evaluated, Machine, Precision, unsupported};
use crease_engine::ir::number::{Rounding, Status};
use smallvec::smallvec;

use super::Uniform;
use super::scales::Granularity;
use crate::prelude::*;

/// How many roundings lie between a stored integer and what comes back from dequantizing and quantizing it.
const ROUNDINGS: f64 = 4.0;

/// What applies to one element, in the expressed type.
struct Grid {
    scale: Float,
    zero_point: Float,
}

impl Uniform {
    fn is_signed(&self) -> bool {
        !self.storage.is_unsigned_int()
    }

    fn width(&self) -> u32 {
        self.storage.width().unwrap_or(0)
    }

    fn number(&self, stored: &Int) -> i64 {
        stored.resize(64, self.is_signed()).to_i64()
    }

    fn to_float(&self, stored: &Int) -> Float {
        Float::from_int(self.expressed, stored, self.is_signed(), Rounding::NearestEven).0
    }

    fn grid_at(&self, index: &[i64]) -> Option<Grid> {
        let position = match self.granularity {
            Granularity::Tensor => 0,
            Granularity::Axis(axis) => *index.get(axis as usize)?,
            Granularity::Blocks(blocks) => {
                let mut block_index = vec![0; self.shape.len()];
                for &[axis, size] in blocks.as_chunks().0 {
                    *block_index.get_mut(axis as usize)? = index.get(axis as usize)? / size;
                }
                block_index.iter().zip(self.shape).fold(0, |flat, (at, count)| flat * count + at)
            }
        };
        let scale = f64::from_bits(*self.scales.get(position as usize)? as u64);
        let zero_point = Int::new(self.width(), *self.zero_points.get(position as usize)?);
        Some(Grid { scale: Float::from_f64(self.expressed, scale), zero_point: self.to_float(&zero_point) })
    }
}

pub(super) fn quantize(m: &mut Machine, op: Op) -> Evaluated {
    each_element(m, op, m.ir.result_type(op), |m, uniform, grid, element| {
        let quotient = element.as_float()?.div(grid.scale);
        let shifted = quotient.add(grid.zero_point);
        let (stored, status) = shifted.to_int(uniform.width(), uniform.is_signed(), Rounding::TowardZero);
        if status.contains(Status::INVALID) {
            return None;
        }
        let rounded = uniform.number(&stored).saturating_add(other_rounding(m, shifted, quotient)?);
        let clamped = rounded.clamp(*uniform.range.start(), *uniform.range.end());
        Some(Int::new(uniform.width(), clamped).into())
    })
}

/// What a perturbed run adds to the integer that `shifted` is cut to. `None` if the floats' own error spans several.
fn other_rounding(m: &mut Machine, shifted: Float, quotient: Float) -> Option<i64> {
    let Some(perturbation) = &mut m.perturbation else { return Some(0) };
    let number = shifted.to_f64();
    let error = ROUNDINGS * Precision::of(shifted.format()).unit_at(number.abs().max(quotient.to_f64().abs()));
    if error >= 0.5 {
        return perturbation.open();
    }
    if shifted.is_integer() {
        return Some(0);
    }
    let rounded = if perturbation.choose() < 0.0 { number.floor() } else { number.ceil() };
    Some((rounded - number.trunc()) as i64)
}

pub(super) fn dequantize(m: &mut Machine, op: Op) -> Evaluated {
    each_element(m, op, m.ir.operand_type(op, 0), |m, uniform, grid, element| {
        let stored = element.as_int()?;
        // The type promises that its values are within its range.
        if !uniform.range.contains(&uniform.number(stored)) && m.leaves_open() {
            return None;
        }
        Some(uniform.to_float(stored).sub(grid.zero_point).mul(grid.scale).into())
    })
}

/// `None` is poison.
type Convert = fn(&mut Machine, &Uniform, Grid, &Datum) -> Option<Datum>;

fn each_element(m: &mut Machine, op: Op, quantized: Type, convert: Convert) -> Evaluated {
    let uniform = Uniform::of(quantized.element()).ok_or_else(|| unsupported("the quantized type has no scale"))?;
    let converted = |m: &mut Machine, index: &[i64], element: &Datum| {
        let grid = uniform.grid_at(index).ok_or_else(|| unsupported("an element has no scale"))?;
        Evaluated::Ok(convert(m, &uniform, grid, element).unwrap_or(Datum::Poison))
    };
    Ok(smallvec![match m.get(m.ir.operand(op, 0))? {
        Datum::Tensor(input) => m.generate(&input.shape, &mut |m, index| converted(m, index, input.at(index)?))?,
        Datum::Poison => Datum::Poison,
        scalar => converted(m, &[], &scalar)?,
    }])
}
