//! What TOSA ops do, as the specification defines it. A quantized element is the integer that stores it.
//!
//! Where a condition of the specification is about sizes, indices or parameters, breaking it is a fault. Where it is
//! about one element, such as a sum that overflows, that element is poison.

mod block_scaled;
mod call;
mod control;
mod elementwise;
mod fft;
mod given;
mod movement;
mod pool;
mod products;
mod reduce;
mod rescale;
mod resize;
mod shapes;

use self::call::Call;
use self::given::{Given, Sizes};
use super::broadcast::BROADCAST;
use super::types::is_shape;
use crate::dialects::common::evaluate::pass_on;
use crate::dialects::common::kernel::Kernel;
use crate::dialects::prelude::*;
use crate::eval::{Claim, Deduction, Evaluated, Evaluator, Known, Machine, Precondition};
use crate::infer::Infer;

/// Of an op from tensors to tensors.
struct Meaning {
    /// The shape of the first result. It fails if the op is sure to fault.
    sizes: fn(&Given) -> Sizes,
    compute: fn(&mut Machine, &Call) -> Evaluated,
}

fn meaning(def: &OpDef) -> Option<Meaning> {
    let of = |sizes, compute| Some(Meaning { sizes, compute });
    match def.name.strip_prefix("tosa.")? {
        "conv2d" | "conv3d" | "depthwise_conv2d" | "transpose_conv2d" => of(products::conv_sizes, products::conv),
        "matmul" => of(products::matmul_sizes, products::matmul),
        "avg_pool2d" => of(pool::sizes, pool::average),
        "max_pool2d" => of(pool::sizes, pool::maximum),
        "fft2d" | "rfft2d" => of(fft::sizes, fft::transform),
        "resize" => of(resize::sizes, resize::resize),
        "rescale" => of(rescale::sizes, rescale::rescale),
        "table" => of(rescale::table_sizes, rescale::table),
        "argmax" => of(reduce::argmax_sizes, reduce::argmax),
        "concat" => of(movement::concat_sizes, movement::concat),
        "pad" => of(movement::pad_sizes, movement::pad),
        "reshape" => of(movement::reshape_sizes, movement::reshape),
        "reverse" => of(movement::reverse_sizes, movement::reverse),
        "slice" => of(movement::slice_sizes, movement::slice),
        "tile" => of(movement::tile_sizes, movement::tile),
        "transpose" => of(movement::transpose_sizes, movement::transpose),
        "gather" => of(movement::gather_sizes, movement::gather),
        "scatter" => of(movement::scatter_sizes, movement::scatter),
        "cast_from_block_scaled" => of(block_scaled::cast_sizes, block_scaled::join),
        "cast_to_block_scaled" => of(block_scaled::cast_sizes, block_scaled::split),
        "matmul_t_block_scaled" => of(block_scaled::matmul_sizes, block_scaled::matmul),
        name if name.starts_with("reduce_") => of(reduce::sizes, reduce::reduce),
        _ if def.interface::<Infer>().is_some_and(|infer| std::ptr::eq(infer, &BROADCAST)) => {
            of(elementwise::broadcast_sizes, elementwise::map)
        }
        _ => def.interface::<Kernel>().and(of(elementwise::sizes, elementwise::map)),
    }
}

pub fn evaluator(def: &OpDef) -> Option<Evaluator> {
    Some(match def.name {
        "tosa.identity" => pass_on,
        "tosa.apply_scale" => rescale::apply_scale,
        "tosa.cond_if" => control::cond_if,
        "tosa.while_loop" => control::while_loop,
        "tosa.variable" => |_, _| Ok(Default::default()),
        "tosa.variable_read" => control::read_variable,
        "tosa.variable_write" => control::write_variable,
        _ if super::shapes::OPS.contains(&def) => shapes::evaluate,
        _ => return meaning(def).map(|_| evaluate as Evaluator),
    })
}

pub fn precondition(def: &OpDef) -> Option<Precondition> {
    if super::shapes::OPS.contains(&def) {
        return Some(|ir, op, known| shapes::entries(&Given { ir, op, known }).map(drop));
    }
    meaning(def).map(|_| (|ir, op, known| result_sizes(ir, op, known).map(drop)) as Precondition)
}

pub fn deduction(def: &OpDef) -> Option<Deduction> {
    if super::shapes::OPS.contains(&def) {
        return Some(shapes::deduce);
    }
    let deduce: Deduction =
        |ir, op, known, value| result_sizes(ir, op, known).ok()?.filter(|_| value == ir.result(op)).map(Claim::shape);
    meaning(def).map(|_| deduce)
}

fn result_sizes(ir: &Ir, op: Op, known: &dyn Known) -> Sizes {
    let given = Given { ir, op, known };
    for operand in (0..ir.operand_count(op)).filter(|&operand| !is_shape(ir.operand_type(op, operand))) {
        let is_empty = given.shape(operand).is_some_and(|sizes| sizes.contains(&0));
        require!(!is_empty, "empty-tensor", "'{}' has a size of 0, which TOSA does not allow", given.name(operand));
    }
    let Some(sizes) = meaning(ir.def(op)).map_or(Ok(None), |meaning| (meaning.sizes)(&given))? else { return Ok(None) };
    let (declared, shown) = (ir.result_type(op), || shape::describe(&sizes));
    let has_elements = sizes.iter().all(|&size| size > 0 || size == DYNAMIC);
    require!(has_elements, "empty-tensor", "the result would have the shape {}", shown());
    let Some(own) = declared.ranked_shape() else { return Ok(Some(sizes)) };
    require!(
        shape::are_compatible(&sizes, own),
        "result-shape",
        "the result has the shape {}, not {declared}",
        shown()
    );
    Ok(Some(shape::most_static(&sizes, own)))
}

fn evaluate(m: &mut Machine, op: Op) -> Evaluated {
    let call = Call::new(m, op, result_sizes(m.ir, op, m)?)?;
    meaning(m.ir.def(op)).map_or(Ok(Default::default()), |meaning| (meaning.compute)(m, &call))
}
