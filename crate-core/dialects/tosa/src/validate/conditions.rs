//! What the specification asks of single operators: constant operands, and its ERROR_IF conditions.

use crease_base::prelude::*;
use crease_engine::ir::sparse::densified;
use rustc_hash::FxHashSet;

use crate::attrs::ROUNDING_MODES;
use crate::checks::operand_name;
use crate::data::variable_type;
use crate::shapes::constant_shape;
use crate::target::TargetEnv;
use crate::types::is_int_of;
use crate::window::known;
use crate::zero_points::first_element;

const ERROR_IF: &str = "tosa-error-if";

pub fn check_constants(ir: &Ir, op: Op, name: &str, target: &TargetEnv) -> Fallible {
    let operands = match name {
        _ if target.has_extension("dynamic") => 0..0,
        "table" => 1..2,
        "mul" | "pad" => 2..3,
        "avg_pool2d" | "negate" | "slice_shape" => 1..3,
        "matmul" => 2..4,
        "conv2d" | "conv3d" | "depthwise_conv2d" | "transpose_conv2d" => 3..5,
        "rescale" => 1..5,
        _ => 0..0,
    };
    let Some(index) = operands.into_iter().find(|&index| ir.operand_constant(op, index).is_none()) else {
        return Ok(());
    };
    let slot = operand_name(ir, op, index);
    let problem = problem!("tosa-constant", "'{slot}' must be a constant, unless the target has extension dynamic");
    Err(problem.note(ir.value_span(ir.operand(op, index)), "it is defined here"))
}

fn rounding_mode(ir: &Ir, op: Op) -> &'static str {
    ROUNDING_MODES.name_of(ir.probe(op).case("rounding_mode")).unwrap_or_default()
}

pub fn check_rounding(ir: &Ir, op: Op, name: &str, target: &TargetEnv) -> Fallible {
    let (mode, extension) = match (name, rounding_mode(ir, op)) {
        ("rescale", mode @ "DOUBLE_ROUND") => (mode, "doubleround"),
        ("rescale", mode @ "INEXACT_ROUND") => (mode, "inexactround"),
        _ => return Ok(()),
    };
    require!(
        target.has_extension(extension),
        "tosa-extension",
        "{mode} needs extension {extension}, which the target lacks"
    );
    Ok(())
}

/// A variable is declared before it is used, and with the very type.
pub fn check_variable(ir: &Ir, op: Op, name: &str) -> Fallible {
    let used_as = match name {
        "variable_read" => ir.result_type(op),
        "variable_write" => ir.operand_type(op, 0),
        _ => return Ok(()),
    };
    let symbol = ir.attr(op, "name").and_then(Attr::as_bytes).unwrap_or_default();
    let Some(variable) = ir.nearest_symbol_table(op).and_then(|table| ir.symbol_in(table, symbol)) else {
        return Ok(());
    };
    let user = ir.parent_region(variable).and_then(|region| ir.ancestor_in(op, region));
    let symbol = String::from_utf8_lossy(symbol);
    let problem = match variable_type(ir, variable) {
        _ if user.is_some_and(|user| ir.is_before(user, variable)) => {
            problem!("tosa-variable", "@{symbol} is used above its declaration")
        }
        Some(ty) if ty != used_as => {
            problem!("tosa-variable", "@{symbol} holds {ty}, so it cannot be used as {used_as}")
        }
        _ => return Ok(()),
    };
    Err(problem.note(ir.span(variable), "it is declared here"))
}

pub fn check_error_ifs(ir: &Ir, op: Op, name: &str) -> Fallible {
    match name {
        "resize" => check_resize(ir, op),
        "mul" => check_shift(ir, op),
        "table" => check_table(ir, op),
        "rescale" => check_rescale(ir, op),
        "pad" => check_padding(ir, op),
        "cond_if" | "while_loop" => check_graphs_are_isolated(ir, op),
        "scatter" => check_indices_are_unique(ir, op),
        _ => Ok(()),
    }
}

fn check_resize(ir: &Ir, op: Op) -> Fallible {
    let input = ir.operand_type(op, 0);
    let result = ir.result_type(op);
    require!(input.is_ranked() && result.is_ranked(), ERROR_IF, "the input and the result must be ranked");
    if input.has_static_shape() && result.has_static_shape() {
        let side = [input.dim(1), input.dim(2), result.dim(1), result.dim(2)].into_iter().max().unwrap_or(0);
        require!(side < 16384, ERROR_IF, "an image's sides must be shorter than 16384, but one is {side}");
    }
    let [Some(scale), Some(offset), Some(border)] = [1, 2, 3].map(|operand| constant_shape(ir, op, operand)) else {
        return Err(problem!("tosa-constant", "'scale', 'offset' and 'border' must be constant"));
    };
    for (dim, ((ratio, offset), border)) in (1..).zip(scale.chunks_exact(2).zip(offset).zip(border)) {
        let [up, down, offset, border] = [ratio[0], ratio[1], offset, border].map(i128::from);
        require!(up <= 2048, ERROR_IF, "the numerator of a scale must be at most 2048, but is {up}");
        require!(0 < down && down < 16 * up, ERROR_IF, "a scale must be more than 1/16, but is {up}/{down}");
        for (what, found, least, end) in [("an offset", offset, -up, 16 * up), ("a border", border, -16 * up, up)] {
            let holds = (least..end).contains(&found);
            let most = end - 1;
            require!(holds, ERROR_IF, "with scale {up}/{down}, {what} must be {least} to {most}, but is {found}");
        }
        // The verifier lets a side of 1 be broadcast to any size; the specification does not.
        let Some(side) = known(input.dim(dim)) else { continue };
        let span = (side - 1) * up - offset + border;
        require!(span % down == 0, ERROR_IF, "dimension {dim} scales to {span}/{down}, which is not a whole number");
        let size = span / down + 1;
        let declared = known(result.dim(dim)).unwrap_or(size);
        require!(declared == size, ERROR_IF, "dimension {dim} scales to {size}, but the result has {declared}");
    }
    Ok(())
}

fn check_shift(ir: &Ir, op: Op) -> Fallible {
    let Some(shift) = first_element(ir, op, 2).and_then(|shift| Some(shift.as_int()?.to_i64())) else { return Ok(()) };
    let element = ir.operand_type(op, 0).element();
    require!(shift == 0 || is_int_of(element, 32), ERROR_IF, "'shift' must be 0 for {element}, but is {shift}");
    require!((0..64).contains(&shift), ERROR_IF, "'shift' must be 0 to 63, but is {shift}");
    Ok(())
}

fn check_table(ir: &Ir, op: Op) -> Fallible {
    let element = ir.operand_type(op, 0).element();
    let wanted = if is_int_of(element, 8) { 256 } else { 513 };
    let found = ir.operand_type(op, 1).element_count().unwrap_or(wanted);
    require!(found == wanted, ERROR_IF, "a table for {element} must have {wanted} entries, but has {found}");
    Ok(())
}

fn check_rescale(ir: &Ir, op: Op) -> Fallible {
    let [from, to] = [ir.operand_type(op, 0), ir.result_type(op)].map(|ty| ty.element().width().unwrap_or(0));
    let [scale32, from_unsigned, to_unsigned] =
        ["scale32", "input_unsigned", "output_unsigned"].map(|flag| ir.flag(op, flag));
    require!(!scale32 || from != 48, ERROR_IF, "an i48 input needs scale32 = false");
    require!(scale32 || rounding_mode(ir, op) != "DOUBLE_ROUND", ERROR_IF, "DOUBLE_ROUND needs scale32 = true");
    require!(!from_unsigned || !to_unsigned, ERROR_IF, "only one of the input and the output can be unsigned");
    let is_wide = matches!(from, 32 | 48) || to == 32;
    let holds = !is_wide || !(from_unsigned || to_unsigned);
    require!(holds, ERROR_IF, "neither side of a rescale from i{from} to i{to} can be unsigned");
    Ok(())
}

fn check_padding(ir: &Ir, op: Op) -> Fallible {
    let padding = constant_shape(ir, op, 1).unwrap_or_default();
    let holds = padding.iter().all(|&entry| entry >= 0);
    require!(holds, ERROR_IF, "'padding' must not be negative, but is {}", listed(&padding));
    Ok(())
}

fn check_graphs_are_isolated(ir: &Ir, op: Op) -> Fallible {
    for (region, def) in ir.regions(op).into_iter().zip(ir.def(op).regions) {
        let inner = ir.blocks(region).flat_map(|block| ir.ops(block)).flat_map(|child| ir.pre_order(child));
        if let Some(outer) = inner.flat_map(|user| ir.operands(user)).find(|&value| !ir.is_defined_in(value, region)) {
            let problem = problem!("tosa-isolation", "'{}' uses a value from outside; pass it as an input", def.name);
            return Err(problem.note(ir.value_span(outer), "it is defined here"));
        }
    }
    Ok(())
}

fn check_indices_are_unique(ir: &Ir, op: Op) -> Fallible {
    let Some(indices) = ir.operand_constant(op, 1).and_then(densified) else { return Ok(()) };
    let width = indices.ty().dim(1).max(1) as u64;
    // A splat that repeats an index does so within its first two.
    let count = if indices.is_splat() { width.min(2) } else { indices.stored() as u64 };
    let mut seen = FxHashSet::default();
    for position in 0..count {
        let batch = position / width;
        let index = indices.scalar(position).and_then(|index| Some(index.as_int()?.to_i64()));
        require!(seen.insert((batch, index)), ERROR_IF, "batch {batch} of 'indices' has {} twice", index.unwrap_or(0));
    }
    Ok(())
}
