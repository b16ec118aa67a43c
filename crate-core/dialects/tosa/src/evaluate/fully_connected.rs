//! `tosa.fully_connected`, of MLIR 20 and before.

use crease_base::prelude::*;
use crease_engine::eval::{Evaluated, Machine};

use super::call::Call;
use super::given::{Given, Sizes};
use super::products::{DotProduct, Factors};
use super::sums::in_any_order;
use crate::attrs::CONV_QUANT;
use crate::conv::bias_fits;
use crate::releases::{QUANTIZATION_INFO, zero_points_in};

pub static FULLY_CONNECTED: Semantics = operator!(sizes, multiply_in_any_order);

fn sizes(given: &Given) -> Sizes {
    given.have_ranks(&[2, 2, 1])?;
    given.one_size("number of input channels", &[(0, 1), (1, 1)])?;
    bias_fits(given.dim(2, 0), given.dim(1, 0))?;
    Ok(Some(vec![given.dim(0, 0), given.dim(1, 0)]))
}

fn multiply_in_any_order(m: &mut Machine, call: &Call) -> Evaluated {
    in_any_order(m, call, call.inputs[0].shape[1] as usize + 1, multiply)
}

fn multiply(m: &mut Machine, call: &Call) -> Evaluated {
    if let Some(poison) = call.propagate_poison(m) {
        return poison;
    }
    let product = DotProduct { length: call.inputs[0].shape[1] as usize, stride: 1 };
    product.charge(m, call, 1)?;
    let zero_points = zero_points_in(call.ir.attr(call.op, QUANTIZATION_INFO), &CONV_QUANT);
    let factors = Factors::with_zero_points(m, call, 0, zero_points)?;
    let bias = call.inputs[2].elements();
    call.fill(m, &mut |index| {
        let row = index[0] as usize;
        let channel = index[1] as usize;
        let start = [row * product.length, channel * product.length];
        factors.sum(call, product, &[start], [0, 0], &bias[channel % bias.len()])
    })
}
