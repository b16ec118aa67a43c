//! The three transforms of a Winograd convolution.

use crease_base::common::destination;
use crease_base::prelude::*;
use crease_engine::eval::{Datum, Evaluated, Machine, Terms, each_index, unsupported};

use super::preconditions;
use super::softmax::{OUTPUT, verify_same_elements};

static RANK_4: Constraint = Constraint::new("a tensor of rank 4", |ty| ty.is_tensor() && ty.rank() == 4);
static RANK_6: Constraint = Constraint::new("a tensor of rank 6", |ty| ty.is_tensor() && ty.rank() == 6);

pub static FMR: EnumDef = EnumDef {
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
        .verify(verify_filter)
        .semantics(&Semantics::new(|m, op| transform(m, op, Stage::Filter)).deduction(preconditions::claim_init_shape));

    INPUT_TRANSFORM = TRANSFORM.named("linalg.winograd_input_transform", "Takes an image into the Winograd domain.")
        .operands(&[one("input", &RANK_4), one("output", &RANK_6)])
        .results(&[one("result", &RANK_6)])
        .format(
            "attr-dict `fmr` `(` $fmr `)` `ins` `(` $input `:` type($input) `)` \
             `outs` `(` $output `:` type($output) `)` `->` type($result)",
        )
        .verify(verify_input)
        .semantics(&Semantics::new(|m, op| transform(m, op, Stage::Input)).deduction(preconditions::claim_init_shape));

    OUTPUT_TRANSFORM = TRANSFORM.named("linalg.winograd_output_transform", "Takes tiles out of the Winograd domain.")
        .operands(&[one("value", &RANK_6), one("output", &RANK_4)])
        .results(&[one("result", &RANK_4)])
        .format(
            "attr-dict `fmr` `(` $fmr `)` `ins` `(` $value `:` type($value) `)` \
             `outs` `(` $output `:` type($output) `)` `->` type($result)",
        )
        .verify(verify_output)
        .semantics(&Semantics::new(|m, op| transform(m, op, Stage::Output)).deduction(preconditions::claim_init_shape));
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
    let from = ir.operand_type(op, 0);
    let to = ir.operand_type(op, 1);
    require!(
        shape::are_compatible(expected, to.shape()),
        "init-shape",
        "transforming {from} gives the shape {}, but the output is {to}",
        shape::describe(expected)
    );
    verify_same_elements(ir, op)
}

fn verify_filter(ir: &Ir, op: Op) -> Fallible {
    let filter = ir.operand_type(op, 0);
    let (_, side, tile) = sides(ir, op);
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
    let input = ir.operand_type(op, 0);
    let output = ir.operand_type(op, 1);
    let (step, side, tile) = sides(ir, op);
    let [(height, rows), (width, columns)] = [0, 1].map(|axis| match input.dim(axis + 1) {
        DYNAMIC => (tile, DYNAMIC),
        size if output.dim(axis) == 1 => (1, size),
        size => (tile, size.saturating_sub(side - 1) / step),
    });
    verify_output_shape(ir, op, &[height, width, rows, columns, input.dim(0), input.dim(3)])
}

fn verify_output(ir: &Ir, op: Op) -> Fallible {
    let value = ir.operand_type(op, 0);
    let (step, _, tile) = sides(ir, op);
    let size = |axis: usize| match (value.dim(axis), value.dim(axis + 2)) {
        (DYNAMIC, _) | (_, DYNAMIC) => Ok(DYNAMIC),
        (1, tiles) => Ok(tiles),
        (side, tiles) if side == tile => Ok(tiles.saturating_mul(step)),
        (side, _) => Err(problem!("tile-size", "dimension {axis} of {value} must be {tile} or 1, but is {side}")),
    };
    verify_output_shape(ir, op, &[value.dim(4), size(0)?, size(1)?, value.dim(5)])
}

/// What a transform applies to.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Filter,
    Input,
    Output,
}

/// For each [`Stage`] and each `fmr`: a denominator, and the numerators of the matrix that is applied along either
/// axis. The ops' definitions leave the matrices open; these have the effect of MLIR's decomposition.
#[rustfmt::skip]
static MATRICES: [[(u8, &[i8]); 3]; 3] = [
    [
        (2, &[-2, 0, 0,  1, -1, 1,  1, 1, 1,  0, 0, 2]),
        (12, &[12, 0, 0,  -4, 4, -4,  -4, -4, -4,  1, -2, 4,  1, 2, 4,  0, 0, 12]),
        (60, &[60, 0, 0, 0, 0,  10, -10, 10, -10, 10,  -10, -10, -10, -10, -10,
               -16, 8, -4, 2, -1,  1, 2, 4, 8, 16,  0, 0, 0, 0, 60]),
    ],
    [
        (1, &[-1, 0, 1, 0,  0, -1, 1, 0,  0, 1, 1, 0,  0, -1, 0, 1]),
        (16, &[4, 0, -5, 0, 1, 0,  0, 4, -4, -1, 1, 0,  0, -4, -4, 1, 1, 0,
               0, 4, -2, -4, 2, 0,  0, -4, -2, 4, 2, 0,  0, 4, 0, -5, 0, 1]),
        (16, &[2, 3, -4, -3, 2, 0,  0, 2, 1, -5, 2, 0,  0, -2, -5, -1, 2, 0,
               0, 4, -2, -4, 2, 0,  0, -2, -4, 2, 4, 0,  0, 2, 3, -4, -3, 2]),
    ],
    [
        (1, &[1, 1, 1, 0,  0, -1, 1, 1]),
        (1, &[4, 8, 8, 4, 4, 0,  0, -8, 8, -8, 8, 0,  0, 8, 8, 16, 16, 0,  0, -8, 8, -32, 32, 16]),
        (1, &[8, 16, 16, 32, 16, 0,  0, -16, 16, -16, 32, 8]),
    ],
];

/// An axis whose transformed tiles have a side of 1 is left as it is. The output transform adds to its output.
fn transform(m: &mut Machine, op: Op, stage: Stage) -> Evaluated {
    let ir = m.ir;
    let (step, side, tile) = sides(m.ir, op);
    let source = m.tensor(ir.operand(op, 0))?;
    let dest = m.tensor(ir.operand(op, 1))?;
    let format = ir.result_type(op).element().float_format().filter(|format| format.width() <= 64);
    let format = format.ok_or_else(|| unsupported("it cannot compute with these operands"))?;
    let (denominator, matrix) = MATRICES[stage as usize][(ir.case(op, "fmr") as usize).min(2)];
    let is_transformed =
        [0, 1].map(|axis| if stage == Stage::Output { &source } else { &dest }.shape.get(axis) != Some(&1));
    let width = if stage == Stage::Filter { side } else { tile };
    let [window, steps] = [width, step].map(|size| is_transformed.map(|is_so| if is_so { size } else { 1 }));
    let result = m.generate(&dest.shape, &mut |m, at| {
        let number = |element: &Datum| element.as_float().map(Float::to_f64);
        let mut sum = if stage == Stage::Output { number(dest.at(at)?) } else { Some(0.0) };
        // The decomposition scales by the denominator in steps of its own.
        let mut terms = Terms { are_whole: false, ..Terms::NONE };
        terms.push(sum.unwrap_or(0.0));
        each_index(&window, &mut |by| {
            let (rows, from) = match (stage, at) {
                (Stage::Filter, &[a, b, c, f]) => ([a, b], vec![f, by[0], by[1], c]),
                (Stage::Input, &[a, b, y, x, n, c]) => ([a, b], vec![n, y * steps[0] + by[0], x * steps[1] + by[1], c]),
                (Stage::Output, &[n, y, x, f]) => {
                    ([y % steps[0], x % steps[1]], vec![by[0], by[1], y / steps[0], x / steps[1], n, f])
                }
                _ => Default::default(),
            };
            let weight = |axis: usize| match is_transformed[axis] {
                true => {
                    Some(f64::from(*matrix.get((rows[axis] * width + by[axis]) as usize)?) / f64::from(denominator))
                }
                false => Some(1.0),
            };
            let element = number(source.at(&from)?);
            let term = element.and_then(|element| Some(weight(0)? * weight(1)? * element));
            terms.push(term.unwrap_or(0.0));
            sum = sum.zip(term).map(|(sum, term)| sum + term);
            m.burn(1)
        })?;
        Ok(sum.map_or(Datum::Poison, |sum| m.rounded_sum(sum, terms, format)))
    })?;
    Ok(smallvec::smallvec![result])
}
