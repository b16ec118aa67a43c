//! The three transforms of a Winograd convolution.

use super::softmax::{OUTPUT, verify_same_elements};
use crate::dialects::common::destination;
use crate::dialects::prelude::*;

static RANK_4: Constraint = Constraint::new("a tensor of rank 4", |ty| ty.is_tensor() && ty.rank() == 4);
static RANK_6: Constraint = Constraint::new("a tensor of rank 6", |ty| ty.is_tensor() && ty.rank() == 6);

static FMR: EnumDef = EnumDef {
    description: "F_2_3, F_4_3 or F_2_5",
    cases: &[("F_2_3", 0), ("F_4_3", 1), ("F_2_5", 2)],
    separator: None,
    storage: EnumStorage::Int(32),
};
static FMR_ATTR: AttrRule = AttrRule::of_enum(&FMR);

static TRANSFORM: OpDef =
    OpDef::FAMILY.attrs(&[attr("fmr", &FMR_ATTR)]).interfaces(&[&OUTPUT]).verify_regions(destination::verify);

ops! {
    FILTER_TRANSFORM = TRANSFORM.named("linalg.winograd_filter_transform", "Takes a filter into the Winograd domain.")
        .operands(&[one("filter", &RANK_4), one("output", &RANK_4)])
        .results(&[one("result", &RANK_4)])
        .format(
            "attr-dict `fmr` `(` $fmr `)` `ins` `(` $filter `:` type($filter) `)` \
             `outs` `(` $output `:` type($output) `)` `->` type($result)",
        )
        .verify(verify_filter);

    INPUT_TRANSFORM = TRANSFORM.named("linalg.winograd_input_transform", "Takes an image into the Winograd domain.")
        .operands(&[one("input", &RANK_4), one("output", &RANK_6)])
        .results(&[one("result", &RANK_6)])
        .format(
            "attr-dict `fmr` `(` $fmr `)` `ins` `(` $input `:` type($input) `)` \
             `outs` `(` $output `:` type($output) `)` `->` type($result)",
        )
        .verify(verify_input);

    OUTPUT_TRANSFORM = TRANSFORM.named("linalg.winograd_output_transform", "Takes tiles out of the Winograd domain.")
        .operands(&[one("value", &RANK_6), one("output", &RANK_4)])
        .results(&[one("result", &RANK_4)])
        .format(
            "attr-dict `fmr` `(` $fmr `)` `ins` `(` $value `:` type($value) `)` \
             `outs` `(` $output `:` type($output) `)` `->` type($result)",
        )
        .verify(verify_output);
}

/// The sides of an output tile, of the filter, and of a transformed tile.
fn sides(ir: &Ir, op: Op) -> (i64, i64, i64) {
    match ir.case(op, "fmr") {
        0 => (2, 3, 4),
        1 => (4, 3, 6),
        _ => (2, 5, 6),
    }
}

fn verify_output_shape(ir: &Ir, op: Op, expected: &[i64]) -> Fallible {
    let (from, to) = (ir.operand_type(op, 0), ir.operand_type(op, 1));
    require!(
        shape::are_compatible(expected, to.shape()),
        "init-shape",
        "transforming {from} gives the shape {}, but the output is {to}",
        shape::describe(expected)
    );
    verify_same_elements(ir, op)
}

fn verify_filter(ir: &Ir, op: Op) -> Fallible {
    let (filter, (_, side, tile)) = (ir.operand_type(op, 0), sides(ir, op));
    let window = [filter.dim(1), filter.dim(2)];
    require!(
        [[side, side], [side, 1], [1, side]].contains(&window),
        "filter-size",
        "the filter must be {side}x{side}, {side}x1 or 1x{side}, but is {}",
        shape::describe(&window)
    );
    let [height, width] = window.map(|size| if size == side { tile } else { 1 });
    verify_output_shape(ir, op, &[height, width, filter.dim(3), filter.dim(0)])
}

fn verify_input(ir: &Ir, op: Op) -> Fallible {
    let (input, output, (step, side, tile)) = (ir.operand_type(op, 0), ir.operand_type(op, 1), sides(ir, op));
    let [(height, rows), (width, columns)] = [0, 1].map(|axis| match input.dim(axis + 1) {
        DYNAMIC => (tile, DYNAMIC),
        size if output.dim(axis) == 1 => (1, size),
        size => (tile, size.saturating_sub(side - 1) / step),
    });
    verify_output_shape(ir, op, &[height, width, rows, columns, input.dim(0), input.dim(3)])
}

fn verify_output(ir: &Ir, op: Op) -> Fallible {
    let (value, (step, _, tile)) = (ir.operand_type(op, 0), sides(ir, op));
    let size = |axis: usize| match (value.dim(axis), value.dim(axis + 2)) {
        (DYNAMIC, _) | (_, DYNAMIC) => Ok(DYNAMIC),
        (1, tiles) => Ok(tiles),
        (side, tiles) if side == tile => Ok(tiles.saturating_mul(step)),
        (side, _) => Err(problem!("tile-size", "dimension {axis} of {value} must be {tile} or 1, but is {side}")),
    };
    verify_output_shape(ir, op, &[value.dim(4), size(0)?, size(1)?, value.dim(5)])
}
