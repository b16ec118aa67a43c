//! `tosa.gather` and `tosa.scatter`.

use crease_base::prelude::*;
use crease_engine::infer::{Components, Infer};

use super::checks::{first_known, keeps_element, one_size, results_fit_inference};
use super::evaluate;
use super::inference::with_input_element;
use super::syntax::OPERATOR;
use super::types::{INDICES, NUMBERS_3D};

/// For each dimension of the result, the dimensions of operands that give it.
type Sources = [&'static [(usize, usize)]; 3];

const GATHERED: Sources = [&[(0, 0), (1, 0)], &[(1, 1)], &[(0, 2)]];
const SCATTERED: Sources = [&[(0, 0), (1, 0), (2, 0)], &[(0, 1)], &[(0, 2), (2, 2)]];

ops! {
    GATHER = OPERATOR.named("tosa.gather", "Picks rows by their indices, in each batch.")
        .operands(&[one("values", &NUMBERS_3D), one("indices", &INDICES)])
        .results(&[one("output", &NUMBERS_3D)])
        .verify(|ir, op| verify(ir, op, GATHERED))
        .interfaces(&[&Infer(|ir, op| infer(ir, op, GATHERED))])
        .semantics(&evaluate::movement::GATHER);

    SCATTER = OPERATOR.named("tosa.scatter", "Replaces rows by their indices, in each batch.")
        .operands(&[one("values_in", &NUMBERS_3D), one("indices", &INDICES), one("input", &NUMBERS_3D)])
        .results(&[one("values_out", &NUMBERS_3D)])
        .verify(verify_scatter)
        .interfaces(&[&Infer(|ir, op| infer(ir, op, SCATTERED))])
        .semantics(&evaluate::movement::SCATTER);
}

fn infer(ir: &Ir, op: Op, sources: Sources) -> Fallible<Vec<Components>> {
    with_input_element(ir, op, Components::ranked(sources.map(|places| first_known(ir, op, places))))
}

fn verify(ir: &Ir, op: Op, [batch, _, channels]: Sources) -> Fallible {
    keeps_element(ir, op, 0)?;
    one_size(ir, op, "batch size", batch)?;
    one_size(ir, op, "number of channels", channels)?;
    results_fit_inference(ir, op)
}

fn verify_scatter(ir: &Ir, op: Op) -> Fallible {
    keeps_element(ir, op, 2)?;
    verify(ir, op, SCATTERED)?;
    let written = one_size(ir, op, "number of indices", &[(1, 1), (2, 1)])?;
    let rows = ir.operand_type(op, 0).dim(1).max(ir.result_type(op).dim(1));
    require!(rows == DYNAMIC || written <= rows, "scatter-rows", "{written} rows cannot be scattered into {rows}");
    Ok(())
}
