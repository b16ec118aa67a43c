//! The limits of level 8k. mlir-opt checks none at level `none`.

use crease_base::func;
use crease_base::prelude::*;

use super::operator;
use crate::checks::operand_name;
use crate::data::variable_type;
use crate::shapes::constant_shape;
use crate::target::TargetEnv;
use crate::types::{is_shape, shape_length};

const MAX_RANK: i64 = 6;
const MAX_KERNEL: i64 = 8192;
const MAX_STRIDE: i64 = 8192;
const MAX_SCALE: i64 = 256;
const MAX_BYTES: i64 = (1 << 31) - 1;
const MAX_DEPTH: i64 = 5;
const MAX_LIST: i64 = 64;

fn at_most(what: std::fmt::Arguments, found: i64, limit: i64) -> Fallible {
    require!(found <= limit, "tosa-level", "{what} is {found}, and level 8k allows at most {limit}");
    Ok(())
}

pub fn check(ir: &Ir, op: Op, name: &str, target: &TargetEnv) -> Fallible {
    if !target.has_limits() || matches!(name, "yield" | "apply_scale") {
        return Ok(());
    }
    let operands = ir.operand_types(op).into_iter().enumerate().map(|(index, ty)| (operand_name(ir, op, index), ty));
    let results =
        ir.result_types(op).into_iter().map(|ty| (ir.def(op).results.first().map_or("", |slot| slot.name), ty));
    let held = variable_type(ir, op).filter(|_| name == "variable").map(|ty| ("type", ty));
    let types: Vec<_> = operands.chain(results).chain(held).collect();
    let limited_in_rank = match name {
        "custom" | "while_loop" | "const_shape" => 0,
        "cond_if" => 1,
        _ => types.len(),
    };
    for &(slot, ty) in types.iter().take(limited_in_rank) {
        let rank = if is_shape(ty) { shape_length(ty) } else { ty.rank() };
        at_most(format_args!("the rank of '{slot}'"), rank as i64, MAX_RANK)?;
    }
    if name != "slice_shape" {
        types.iter().filter(|entry| entry.1.is_tensor()).try_for_each(|&(slot, ty)| check_size(slot, ty, target))?;
    }
    check_windows(ir, op, target, |number| (number as i32).into())?;
    check_lists(ir, op, name)
}

fn check_size(slot: &str, ty: Type, target: &TargetEnv) -> Fallible {
    require!(ty.is_ranked(), "tosa-unranked", "level 8k needs ranked tensors, but '{slot}' is {ty}");
    if !ty.has_static_shape() {
        require!(target.is_draft(), "tosa-dynamic", "level 8k of TOSA 1.0 needs static sizes, but '{slot}' is {ty}");
        return Ok(());
    }
    let element_bytes = i64::from(ty.element().width().unwrap_or(8) / 8).max(1);
    let bytes = ty.element_count().unwrap_or(i64::MAX).saturating_mul(element_bytes);
    at_most(format_args!("the number of bytes in '{slot}'"), bytes, MAX_BYTES)
}

/// Kernels, strides, padding and scales. Each number passes through `narrow` before it is compared.
pub fn check_windows(ir: &Ir, op: Op, target: &TargetEnv, narrow: fn(i64) -> i64) -> Fallible {
    let Some(name) = operator(ir, op).filter(|_| target.has_limits()) else { return Ok(()) };
    let attrs = ["kernel", "dilation", "pad", "out_pad", "stride"].into_iter();
    for attr in attrs.filter(|attr| ir.def(op).is_inherent(attr)) {
        let limit = if attr == "stride" { MAX_STRIDE } else { MAX_KERNEL };
        for &entry in ir.ints(op, attr) {
            at_most(format_args!("an entry of '{attr}'"), narrow(entry), limit)?;
        }
    }
    let (operand, dims) = match name {
        "conv2d" | "transpose_conv2d" => (1, 1..3),
        "conv3d" => (1, 1..4),
        "depthwise_conv2d" => (1, 0..2),
        "fft2d" | "rfft2d" => (0, 1..3),
        _ => (0, 0..0),
    };
    let dilations = if ir.def(op).is_inherent("dilation") { ir.ints(op, "dilation") } else { &[] };
    for (axis, dim) in dims.enumerate() {
        let slot = operand_name(ir, op, operand);
        let size = ir.operand_type(op, operand).dim(dim);
        let (dilation, dilated) = dilations.get(axis).map_or((1, ""), |&factor| (factor, " times its dilation"));
        let reach = narrow(size.max(0).saturating_mul(dilation));
        at_most(format_args!("dimension {dim} of '{slot}'{dilated}"), reach, MAX_KERNEL)?;
    }
    if name == "resize" {
        let scale = constant_shape(ir, op, 1).ok_or_else(|| problem!("tosa-constant", "'scale' must be constant"))?;
        for ratio in scale.chunks_exact(2) {
            let factor = narrow(ratio[0].checked_div(ratio[1]).unwrap_or(0));
            at_most(format_args!("the scale {}/{}", ratio[0], ratio[1]), factor, MAX_SCALE)?;
        }
    }
    Ok(())
}

fn check_lists(ir: &Ir, op: Op, name: &str) -> Fallible {
    let inputs = ir.operand_count(op) as i64 - i64::from(name == "cond_if");
    at_most(format_args!("the number of inputs"), inputs, MAX_LIST)?;
    at_most(format_args!("the number of results"), ir.result_count(op) as i64, MAX_LIST)?;
    if ir.region_count(op) == 0 {
        return Ok(());
    }
    let is_inside = |&outer: &Op| !ir.is(outer, &func::FUNC) && !ir.is(outer, &MODULE);
    at_most(format_args!("the depth of nesting"), ir.ancestors(op).take_while(is_inside).count() as i64, MAX_DEPTH)
}
