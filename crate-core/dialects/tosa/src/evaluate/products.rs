//! Convolutions and the matrix product: sums of products, in the host's widest numbers.

use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine, each_index, row_major_strides};

use super::call::Call;
use super::given::{Given, Sizes, derived};
use super::sums::in_any_order;
use crate::conv::{CONV3D, DEPTHWISE_CONV2D, TRANSPOSE_CONV2D, bias_fits, spread};
use crate::window::{entry, windows_over};

pub static CONVOLUTION: Semantics = operator!(conv_sizes, conv_in_any_order);
pub static MATRIX_PRODUCT: Semantics = operator!(matmul_sizes, matmul_in_any_order);

/// How many products a unit of fuel pays for.
const PRODUCTS_PER_FUEL: u64 = 16;

/// The elements of both factors, less their zero points.
pub enum Factors {
    Ints(Vec<i64>, Vec<i64>),
    Floats(Vec<f64>, Vec<f64>),
}

/// Of `length` elements that follow each other on the left, and are `stride` apart on the right.
#[derive(Clone, Copy)]
pub struct DotProduct {
    pub length: usize,
    pub stride: usize,
}

impl Factors {
    /// Of the first two operands, whose zero points are the last two. `padding` zeros follow the left elements.
    fn of(m: &mut Machine, call: &Call, padding: usize) -> Evaluated<Factors> {
        let first = call.inputs.len() - 2;
        let zero_points =
            if call.site.operand.is_float() { [0, 0] } else { [call.ints(first)?[0], call.ints(first + 1)?[0]] };
        Factors::with_zero_points(m, call, padding, zero_points)
    }

    pub fn with_zero_points(m: &mut Machine, call: &Call, padding: usize, zero_points: [i64; 2]) -> Evaluated<Factors> {
        m.burn(call.inputs.iter().map(|input| input.count() as u64 / PRODUCTS_PER_FUEL).sum())?;
        if call.site.operand.is_float() {
            return Ok(Factors::Floats([call.floats(0)?, vec![0.0; padding]].concat(), call.floats(1)?));
        }
        let centred = |operand: usize| {
            let zero_point = zero_points[operand];
            Evaluated::Ok(Vec::from_iter(call.ints(operand)?.into_iter().map(|x| x.wrapping_sub(zero_point))))
        };
        Ok(Factors::Ints([centred(0)?, vec![0; padding]].concat(), centred(1)?))
    }

    /// An element of the result: the bias, plus a dot product from each pair of starts, moved on by `shift`.
    pub fn sum(
        &self,
        call: &Call,
        product: DotProduct,
        starts: &[[usize; 2]],
        shift: [usize; 2],
        bias: &Datum,
    ) -> Evaluated<Datum> {
        let starts = starts.iter().map(|start| (start[0] + shift[0], start[1] + shift[1]));
        match self {
            Factors::Ints(left, right) => {
                let mut total = bias.as_int().map_or(0, Int::to_i64);
                for (from, mut to) in starts {
                    for x in &left[from..from + product.length] {
                        total = total.wrapping_add(x.wrapping_mul(right[to]));
                        to += product.stride;
                    }
                }
                call.int(total)
            }
            Factors::Floats(left, right) => {
                let mut total = 0.0;
                for (from, mut to) in starts {
                    for x in &left[from..from + product.length] {
                        total += x * right[to];
                        to += product.stride;
                    }
                }
                call.float(total + bias.as_float().map_or(0.0, Float::to_f64))
            }
        }
    }
}

impl DotProduct {
    /// Pays for this many dot products for each element of the result.
    pub fn charge(self, m: &mut Machine, call: &Call, count: u64) -> Evaluated<()> {
        let each = count.saturating_mul((self.length as u64).div_ceil(PRODUCTS_PER_FUEL));
        m.burn(call.sizes.iter().fold(each, |fuel, &size| fuel.saturating_mul(size as u64)))
    }
}

fn conv_sizes(given: &Given) -> Sizes {
    let ir = given.ir;
    let op = given.op;
    let rank = if given.is(&CONV3D) { 5 } else { 4 };
    let input = given.dims(0, rank)?;
    let weight = given.dims(1, rank)?;
    let bias = given.dims(2, 1)?[0];
    given.only_bytes_are_offset()?;
    let (kernel, channels) = if given.is(&DEPTHWISE_CONV2D) {
        let count = given.one_size("number of input channels", &[(0, 3), (1, 2)])?;
        (&weight[..2], derived(weight[3], |multiplier| Some(derived(count, |count| count.checked_mul(multiplier)))))
    } else {
        given.one_size("number of input channels", &[(0, rank - 1), (1, rank - 1)])?;
        (&weight[1..rank - 1], weight[0])
    };
    bias_fits(bias, channels)?;
    let mut sizes = vec![input[0]];
    if given.is(&TRANSPOSE_CONV2D) {
        let side = |axis: usize| spread(ir, op, axis, input[axis + 1], kernel[axis])?.try_into().ok();
        sizes.extend((0..2).map(|axis| side(axis).unwrap_or(DYNAMIC)));
    } else {
        for window in windows_over(ir, op, &input, kernel) {
            sizes.push(window.positions()?);
        }
    }
    sizes.push(channels);
    Ok(Some(sizes))
}

/// Along one axis: for each position of the result and of the kernel, that of the input, which may be outside it.
struct Axis {
    stride: i128,
    dilation: i128,
    padding: i128,
    is_transposed: bool,
}

impl Axis {
    fn of(call: &Call, axis: usize) -> Axis {
        let is_transposed = call.is(&TRANSPOSE_CONV2D);
        let step = |name| entry(call.ir, call.op, name, axis).unwrap_or(1).max(1);
        let padding = entry(call.ir, call.op, if is_transposed { "out_pad" } else { "pad" }, 2 * axis).unwrap_or(0);
        Axis { stride: step("stride"), dilation: step("dilation"), padding, is_transposed }
    }

    fn source(&self, output: i64, kernel: i64) -> Option<i64> {
        let output = i128::from(output);
        let kernel = i128::from(kernel);
        if !self.is_transposed {
            return (output * self.stride - self.padding + kernel * self.dilation).try_into().ok();
        }
        let spread = output - self.padding - kernel;
        (spread / self.stride).try_into().ok().filter(|_| spread % self.stride == 0)
    }
}

fn conv_in_any_order(m: &mut Machine, call: &Call) -> Evaluated {
    let channels = call.sizes.last().map_or(1, |&channels| channels.max(1) as usize);
    in_any_order(m, call, call.inputs[1].elements().len() / channels + 1, conv)
}

fn conv(m: &mut Machine, call: &Call) -> Evaluated {
    if let Some(poison) = call.propagate_poison(m) {
        return poison;
    }
    let input = &call.inputs[0];
    let weight = &call.inputs[1];
    let bias = call.inputs[2].elements();
    let last = input.shape.len() - 1;
    let is_depthwise = call.is(&DEPTHWISE_CONV2D);
    let channels = input.shape[last] as usize;
    let kernel = &weight.shape[usize::from(!is_depthwise)..][..last - 1];
    let taps = kernel.iter().product::<i64>() as usize;
    let strides = row_major_strides(&input.shape);
    // How far apart the weights of two positions of the kernel are.
    let (product, tap_stride) = match is_depthwise {
        true => (DotProduct { length: 1, stride: 1 }, weight.count() / taps),
        false => (DotProduct { length: channels, stride: 1 }, channels),
    };
    product.charge(m, call, taps as u64)?;
    let factors = Factors::of(m, call, channels)?;
    let axes = Vec::from_iter((0..last - 1).map(|axis| Axis::of(call, axis)));
    // The specification lets the padding be multiplied or skipped. Only the first is what an explicit padding does.
    let padding = (!call.is(&TRANSPOSE_CONV2D)).then_some(input.count());
    let mut starts = Vec::new();
    call.fill(m, &mut |index| {
        let channel = index[last] as usize;
        if channel == 0 {
            let mut tap = 0;
            starts.clear();
            each_index(kernel, &mut |offsets| {
                let step = |start: i64, axis: usize| {
                    let at = axes[axis].source(index[axis + 1], offsets[axis])?;
                    (0..input.shape[axis + 1]).contains(&at).then(|| start + at * strides[axis + 1])
                };
                let start = (0..axes.len()).try_fold(index[0] * strides[0], step).map(|start| start as usize);
                starts.extend(start.or(padding).map(|start| [start, tap * tap_stride]));
                tap += 1;
                Evaluated::Ok(())
            })?;
        }
        let shift =
            if is_depthwise { [channel / weight.shape[3] as usize, channel] } else { [0, channel * taps * channels] };
        factors.sum(call, product, &starts, shift, &bias[channel % bias.len()])
    })
}

fn matmul_sizes(given: &Given) -> Sizes {
    given.have_ranks(&[3, 3])?;
    given.only_bytes_are_offset()?;
    given.one_size("number of products in each sum", &[(0, 2), (1, 1)])?;
    Ok(Some(vec![given.one_size("batch size", &[(0, 0), (1, 0)])?, given.dim(0, 1), given.dim(1, 2)]))
}

fn matmul_in_any_order(m: &mut Machine, call: &Call) -> Evaluated {
    in_any_order(m, call, call.inputs[0].shape[2] as usize, matmul)
}

fn matmul(m: &mut Machine, call: &Call) -> Evaluated {
    if let Some(poison) = call.propagate_poison(m) {
        return poison;
    }
    let left = &call.inputs[0];
    let right = &call.inputs[1];
    let product = DotProduct { length: left.shape[2] as usize, stride: right.shape[2] as usize };
    product.charge(m, call, 1)?;
    let factors = Factors::of(m, call, 0)?;
    call.fill(m, &mut |index| {
        let start = [left.locate(&[index[0], index[1], 0])?, right.locate(&[index[0], 0, index[2]])?];
        factors.sum(call, product, &[start], [0, 0], &Datum::index(0))
    })
}
