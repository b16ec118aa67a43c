//! Where the shapes that mlir-opt infers are not those of the ops' components: it gives up, errs or dies.

use crease_base::prelude::*;
use crease_engine::infer::{Components, Infer};

use super::broadcast::{BROADCAST, mixes_dynamic_and_static};
use super::control::{WHILE_LOOP, yielded_types};
use super::conv::{TRANSPOSE_CONV2D, is_convolution};
use super::data::CONST;
use super::defects::{INFER_BATCH_AS_CHANNELS, INFER_BIAS, INFER_LOOP, INFER_UNRANKED_POOL, RESHAPE_ZERO};
use super::pool::{AVG_POOL2D, MAX_POOL2D};
use super::reshape::{RESHAPE, divides_by_zero};
use super::resize::{RESIZE, is_determined};

/// For each result, `None` if it is unranked. Results past the end have nothing inferred.
pub type Shapes = Vec<Option<Vec<i64>>>;

/// An error if mlir-opt would die.
pub fn inferred_shapes(rw: &mut Rewriter, op: Op) -> Match<Shapes> {
    if (rw.is(op, &AVG_POOL2D) || rw.is(op, &MAX_POOL2D)) && !rw.operand_type(op, 0).is_ranked() {
        return dies(rw, &INFER_UNRANKED_POOL, "it takes the input to be ranked");
    }
    if rw.is(op, &RESHAPE) && divides_by_zero(rw, op) {
        return dies(rw, &RESHAPE_ZERO, "it divides the number of elements by 0");
    }
    let infer = rw.def(op).interface::<Infer>().filter(|infer| !gives_up(rw, op, infer));
    let components = infer.and_then(|infer| infer.0(rw, op).ok()).unwrap_or_default();
    let right: Shapes = components.iter().map(Components::sizes).collect();
    Ok(match mistake(rw, op, &right) {
        Some((defect, wrong)) if !(tells_more(rw, op, &wrong, &right) && rw.avoids(defect)) => wrong,
        _ => right,
    })
}

fn dies(rw: &mut Rewriter, defect: &'static Defect, how: &str) -> Match<Shapes> {
    if rw.guards(defect) { Ok(Shapes::new()) } else { Err(rw.crash(defect, how)) }
}

fn gives_up(ir: &Ir, op: Op, infer: &Infer) -> bool {
    std::ptr::eq(infer, &BROADCAST) && mixes_dynamic_and_static(ir, op)
        || ir.is(op, &RESIZE) && !is_determined(ir, op)
        || ir.is(op, &CONST)
}

/// What mlir-opt infers instead, on no grounds.
fn mistake(ir: &Ir, op: Op, right: &Shapes) -> Option<(&'static Defect, Shapes)> {
    if ir.is(op, &WHILE_LOOP) {
        let shapes = yielded_types(ir, op, 1).into_iter().map(|ty| ty.ranked_shape().map(<[i64]>::to_vec));
        return Some((&INFER_LOOP, shapes.collect()));
    }
    let mut sizes = right.first()?.clone().filter(|_| is_convolution(ir, op))?;
    let (defect, channels) = match ir.is(op, &TRANSPOSE_CONV2D) {
        true if ir.operand_type(op, 1).dim(0) == DYNAMIC => (&INFER_BATCH_AS_CHANNELS, ir.operand_type(op, 0).dim(0)),
        false if sizes.last() == Some(&DYNAMIC) => (&INFER_BIAS, ir.operand_type(op, 2).dim(0)),
        _ => return None,
    };
    *sizes.last_mut()? = channels;
    Some((defect, vec![Some(sizes)]))
}

/// Whether the wrong shapes say anything that neither the right ones nor the declared types do.
fn tells_more(ir: &Ir, op: Op, wrong: &Shapes, right: &Shapes) -> bool {
    let mut results = wrong.iter().zip(right).zip(ir.result_types(op));
    results.any(|((wrong, right), declared)| {
        let (Some(wrong), known) = (wrong, right.as_deref()) else { return false };
        let is_new = |(dim, &size): (usize, &i64)| {
            ![Some(&DYNAMIC), Some(&declared.dim(dim)), known.and_then(|known| known.get(dim))].contains(&Some(&size))
        };
        known.is_none() && !declared.is_ranked() || wrong.iter().enumerate().any(is_new)
    })
}
