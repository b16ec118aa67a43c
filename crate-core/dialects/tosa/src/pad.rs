//! `tosa.pad`.

use crease_base::prelude::*;
use crease_engine::infer::{Components, Dimension, Infer};

use super::checks::{keeps_element, keeps_rank};
use super::evaluate;
use super::inference::{of_unknown_sizes, with_input_element};
use super::shapes::{UNSPECIFIED, constant_shape, matches_rank, operands_are_resolvable};
use super::syntax::OPERATOR;
use super::types::{NUMBERS_WITH_AXIS, ONE_NUMBER, SHAPE, shape_length};

ops! {
    PAD = OPERATOR.named("tosa.pad", "Surrounds a tensor with a number.")
        .operands(&[one("input1", &NUMBERS_WITH_AXIS), one("padding", &SHAPE), one("pad_const", &ONE_NUMBER)])
        .results(&[one("output", &NUMBERS_WITH_AXIS)])
        .verify(verify)
        .fold("Drops a padding by 0 on every side.", fold)
        .interfaces(&[&Infer(infer)])
        .semantics(&evaluate::movement::PAD);
}

fn verify(ir: &Ir, op: Op) -> Fallible {
    operands_are_resolvable(ir, op)?;
    keeps_element(ir, op, 0)?;
    keeps_element(ir, op, 2)?;
    keeps_rank(ir, op)?;
    let input = ir.operand_type(op, 0);
    let result = ir.result_type(op);
    if !input.is_ranked() || !result.is_ranked() {
        return Ok(());
    }
    let padding = constant_shape(ir, op, 1);
    let padding = padding.ok_or_else(|| problem!("shape-operand", "'padding' must come from 'tosa.const_shape'"))?;
    matches_rank(ir, op, 1, input, 2)?;
    for (dim, &[low, high]) in padding.as_chunks().0.iter().enumerate() {
        let are_amounts = low >= UNSPECIFIED && high >= UNSPECIFIED;
        require!(are_amounts, "pad-amount", "a padding must be -1 or more, but dimension {dim} has {low} and {high}");
        let size = input.dim(dim);
        let declared = result.dim(dim);
        let fits = size == DYNAMIC || declared == DYNAMIC || declared == size.wrapping_add(low).wrapping_add(high);
        require!(
            fits,
            "result-shape",
            "dimension {dim} of the result must be {low} + {size} + {high}, but is {declared}"
        );
    }
    Ok(())
}

fn infer(ir: &Ir, op: Op) -> Fallible<Vec<Components>> {
    let input = ir.operand_type(op, 0);
    let padding = constant_shape(ir, op, 1).unwrap_or_default();
    if !input.is_ranked() {
        let rank = shape_length(ir.operand_type(op, 1)) / 2;
        return with_input_element(ir, op, of_unknown_sizes(rank, "the input is unranked"));
    }
    let dims = (0..input.rank()).map(|dim| {
        let sides = padding.as_chunks().0.get(dim).filter(|&&[low, high]| low >= 0 && high >= 0);
        let padded = |size: i64| sides?.iter().try_fold(size, |size, &side| size.checked_add(side));
        Dimension::of(ir, op, 0, dim).derive("it is {} plus its padding", padded)
    });
    with_input_element(ir, op, Components::ranked(dims))
}

fn fold(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    let adds_nothing = constant_shape(rw, op, 1)?.iter().all(|&side| side == 0);
    (adds_nothing && rw.operand_type(op, 0) == rw.result_type(op)).then(|| rw.operand(op, 0).into())
}
