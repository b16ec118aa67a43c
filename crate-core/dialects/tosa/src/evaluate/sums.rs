//! The leeway of the ops that add floats up. The specification leaves the order open, and bounds the error by the sizes
//! of the terms.

use std::rc::Rc;

use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine, Precision, Tensor, Terms};

use super::call::{Call, wrong_types};

/// Each element's absolute value. What is not finite decides a sum in any order, and counts as 0.
fn absolute(tensor: &Rc<Tensor>) -> Rc<Tensor> {
    let element = |element: &Datum| match element.as_float() {
        Some(number) if number.is_finite() => number.abs().into(),
        Some(number) => Float::zero(number.format(), false).into(),
        None => element.clone(),
    };
    Rc::new(Tensor::new(tensor.shape.clone(), tensor.elements().iter().map(element).collect()))
}

/// Runs `evaluate`, whose results are sums of `count` products of its operands. A perturbed run also does so on their
/// absolute values, which gives the magnitude of each sum's terms, and moves the sum by that.
pub fn in_any_order(
    m: &mut Machine,
    call: &Call,
    count: usize,
    evaluate: fn(&mut Machine, &Call) -> Evaluated,
) -> Evaluated {
    let results = evaluate(m, call)?;
    let (Some(format), Some(_)) = (call.site.result.float_format(), &m.perturbation) else { return Ok(results) };
    let inputs = call.inputs.iter().map(absolute).collect();
    let magnitudes = evaluate(m, &Call { inputs, sizes: call.sizes.clone(), ..*call })?;
    let (Some(totals), Some(magnitudes), Some(perturbation)) =
        (results.first(), magnitudes.first(), &mut m.perturbation)
    else {
        return Err(wrong_types());
    };

    let mut numbers = call.inputs.iter().flat_map(|input| input.elements()).filter_map(Datum::as_float);
    let are_whole = numbers.all(|number| number.is_integer() || !number.is_finite());
    let precision = Precision::of(call.accumulator().unwrap_or(format));
    let rounding = Precision::of(format);
    let mut moved = |total: &Datum, magnitude: &Datum| {
        let total = total.as_float()?.to_f64();
        let magnitude = magnitude.as_float()?.to_f64();
        let are_whole = are_whole && rounding.has_whole_numbers_to(magnitude);
        let sum = perturbation.sum(total, Terms { count, magnitude, are_whole }, precision)?;
        // However wide the accumulator is, a lowering may round to the result's type before it adds the bias.
        let least = rounding.unit_at(magnitude).copysign(sum - total);
        let is_less = total.is_finite() && sum != total && (sum - total).abs() < least.abs();
        Some(Datum::from(Float::from_f64(format, if is_less { total + least } else { sum })))
    };
    let pairs = totals.elements().iter().zip(magnitudes.elements());
    let elements = pairs.map(|(total, magnitude)| moved(total, magnitude).unwrap_or(Datum::Poison)).collect();
    Ok(smallvec::smallvec![Datum::tensor(call.sizes.clone(), elements)])
}
