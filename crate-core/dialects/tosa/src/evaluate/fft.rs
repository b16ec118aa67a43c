//! Fourier transforms, by their definition, first along the rows and then along the columns.

use std::f64::consts::TAU;

use crease_engine::define::Semantics;
use crease_engine::eval::{Evaluated, Machine, Terms};

use super::call::{Call, wrong_types};
use super::given::{Given, Sizes, derived};
use crate::fft::{FFT2D, are_powers_of_two};

pub static TRANSFORM: Semantics = operator!(sizes, transform);

fn sizes(given: &Given) -> Sizes {
    let mut sizes = given.dims(0, 3)?;
    if given.is(&FFT2D) {
        given.dims(1, 3)?;
        for (dim, what) in ["batch size", "height", "width"].into_iter().enumerate() {
            sizes[dim] = given.one_size(what, &[(0, dim), (1, dim)])?;
        }
    }
    are_powers_of_two([sizes[1], sizes[2]])?;
    if !given.is(&FFT2D) {
        sizes[2] = derived(sizes[2], |width| Some(width / 2 + 1));
    }
    Ok(Some(sizes))
}

/// Transforms each line of `length` complex numbers that are `stride` apart.
fn along(numbers: &[[f64; 2]], length: usize, stride: usize, sign: f64) -> Vec<[f64; 2]> {
    let turns = Vec::from_iter((0..length).map(|step| libm::sincos(sign * TAU * step as f64 / length as f64)));
    let transformed = |position: usize| {
        let frequency = position / stride % length;
        let line = numbers[position - frequency * stride..].iter().step_by(stride).take(length).enumerate();
        line.fold([0.0; 2], |sum, (step, [real, imaginary])| {
            let (sin, cos) = turns[step.wrapping_mul(frequency) % length];
            [sum[0] + real * cos + imaginary * sin, sum[1] - real * sin + imaginary * cos]
        })
    };
    (0..numbers.len()).map(transformed).collect()
}

fn transform(m: &mut Machine, call: &Call) -> Evaluated {
    if let Some(poison) = call.propagate_poison(m) {
        return poison;
    }
    let input = &call.inputs[0];
    let real = call.floats(0)?;
    let imaginary = if call.is(&FFT2D) { call.floats(1)? } else { vec![0.0; real.len()] };
    let [height, width] = [1, 2].map(|dim| input.shape[dim] as usize);
    m.burn(real.len() as u64 * (height + width) as u64)?;
    let sign = if call.ir.probe(call.op).flag("inverse") { -1.0 } else { 1.0 };
    let numbers = Vec::from_iter(real.into_iter().zip(imaginary).map(<[f64; 2]>::from));
    // Each number of a plane enters each of its results, with a factor of at most 1.
    let terms_of = |plane: &[[f64; 2]]| {
        let mut terms = Terms { are_whole: false, ..Terms::NONE };
        plane.as_flattened().iter().for_each(|&number| terms.push(number));
        terms
    };
    let terms: Vec<_> = numbers.chunks((height * width).max(1)).map(terms_of).collect();
    let format = call.site.result.float_format().ok_or_else(wrong_types)?;
    let numbers = along(&along(&numbers, width, 1, sign), height, width, sign);
    let part = |part: usize| {
        m.generate(&call.sizes, &mut |m, index| {
            Ok(m.rounded_sum(numbers[input.locate(index)?][part], terms[index[0] as usize], format))
        })
    };
    (0..2).map(part).collect()
}
