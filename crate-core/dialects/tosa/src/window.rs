//! A window that slides over the spatial dimensions of an image, as in pooling and convolution.

use crease_base::prelude::*;
use crease_engine::infer::Dimension;

use super::checks::at_least;
use super::releases::rounds_sizes_down;

/// Along one dimension.
pub struct Window {
    /// Which dimension of the input and of the result.
    dim: usize,
    /// How far it can move in the padded input; `None` unless the sizes are known.
    travel: Option<i128>,
    stride: i128,
    may_stop_short: bool,
}

/// A number of an `array<i64>` attribute.
pub fn entry(ir: &Ir, op: Op, name: &str, index: usize) -> Option<i128> {
    ir.probe(op).ints(name).get(index).map(|&value| value.into())
}

pub fn known(size: i64) -> Option<i128> {
    (size != DYNAMIC).then_some(size.into())
}

/// One window for each size of the kernel.
pub fn windows(ir: &Ir, op: Op, kernel: &[i64]) -> Vec<Window> {
    windows_over(ir, op, ir.operand_type(op, 0).shape(), kernel)
}

/// Like [`windows`], for an input of these sizes.
pub fn windows_over(ir: &Ir, op: Op, input: &[i64], kernel: &[i64]) -> Vec<Window> {
    let travel = |axis: usize, size: i64| {
        let padded = known(*input.get(axis + 1)?)? + entry(ir, op, "pad", 2 * axis)?;
        let dilation = entry(ir, op, "dilation", axis).filter(|_| ir.def(op).is_inherent("dilation"));
        Some(padded + entry(ir, op, "pad", 2 * axis + 1)? - (known(size)? - 1) * dilation.unwrap_or(1) - 1)
    };
    let window = |(axis, &size)| Window {
        dim: axis + 1,
        travel: travel(axis, size),
        stride: entry(ir, op, "stride", axis).unwrap_or(1).max(1),
        may_stop_short: rounds_sizes_down(ir),
    };
    kernel.iter().enumerate().map(window).collect()
}

impl Window {
    pub fn dimension(&self, ir: &Ir, op: Op) -> Dimension {
        let positions = |_| (self.travel? / self.stride + 1).try_into().ok();
        Dimension::of(ir, op, 0, self.dim).derive("it counts the positions of the window along {}", positions)
    }

    /// [`DYNAMIC`] if their number is not known.
    pub fn positions(&self) -> Fallible<i64> {
        Ok(self.exact_positions()?.and_then(|count| count.try_into().ok()).unwrap_or(DYNAMIC))
    }

    fn exact_positions(&self) -> Fallible<Option<i128>> {
        let &Window { dim, travel: Some(travel), stride, may_stop_short } = self else { return Ok(None) };
        let is_even = travel % stride == 0 || may_stop_short && travel > 0;
        require!(
            is_even,
            "window-stride",
            "in dimension {dim} the window must move by {travel}, not a multiple of its stride {stride}"
        );
        Ok(Some(travel / stride + 1))
    }

    pub fn verify(&self, result: Type) -> Fallible {
        let Some(positions) = self.exact_positions()? else { return Ok(()) };
        let dim = self.dim;
        let declared = result.dim(self.dim);
        let fits = known(declared).is_none_or(|declared| declared == positions);
        require!(
            fits,
            "result-shape",
            "in dimension {dim} the window has {positions} positions, but the result has {declared}"
        );
        Ok(())
    }
}

pub fn verify_steps(ir: &Ir, op: Op) -> Fallible {
    at_least(ir, op, "pad", 0).and(at_least(ir, op, "stride", 1))
}

/// The type of the sum fits that of the input's elements.
pub fn verify_accumulator(ir: &Ir, op: Op, input: Type, for_others: Option<Type>) -> Fallible {
    use FloatFormat::{BF16, F16, F32};
    let allowed: Vec<Type> = match input.float_format() {
        Some(F16) => [F16, F32].map(Type::float).into(),
        Some(BF16 | F32) => vec![Type::float(F32)],
        _ => for_others.into_iter().collect(),
    };
    let Some(found) = ir.attr(op, "acc_type").and_then(Attr::as_type) else { return Ok(()) };
    let names = || allowed.iter().map(Type::to_string).collect::<Vec<_>>().join(" or ");
    let fits = allowed.is_empty() || allowed.contains(&found);
    require!(fits, "accumulator", "'acc_type' must be {} for {input}, but is {found}", names());
    Ok(())
}
