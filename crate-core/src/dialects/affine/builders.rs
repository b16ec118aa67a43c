//! Index arithmetic for the rules of other dialects. Operands are the map's dims, then its symbols.

use super::application::Application;
use super::{APPLY, MAX, MIN};
use crate::dialects::prelude::*;
use crate::ir::affine::{AffineExpr, AffineMap};

/// An `affine.apply` just as it is given.
pub fn apply(map: AffineMap, operands: &[Value]) -> Draft {
    with_map(&APPLY, &Application { map, operands: operands.into() })
}

pub(super) fn with_map(def: &'static OpDef, application: &Application) -> Draft {
    def.draft().attr("map", application.attr()).group(&application.operands).result(Type::index())
}

/// MLIR's `makeComposedAffineApply`.
pub fn composed_apply(rw: &mut Rewriter, map: &AffineMap, operands: &[Mixed]) -> Value {
    let draft = composed(rw, &APPLY, map, operands);
    rw.value(draft)
}

/// MLIR's `makeComposedFoldedAffineApply`: `folded_apply(rw, AffineExpr::symbol(0) + AffineExpr::symbol(1), &[a, b])`.
pub fn folded_apply(rw: &mut Rewriter, expr: AffineExpr, operands: &[Mixed]) -> Mixed {
    let map = AffineMap::infer_from_lists(vec![vec![expr]]).pop().unwrap_or_default();
    folded(rw, &APPLY, &map, operands)
}

/// MLIR's `makeComposedFoldedMultiResultAffineApply`: one value or constant for each result of the map.
pub fn folded_results(rw: &mut Rewriter, map: &AffineMap, operands: &[Mixed]) -> Vec<Mixed> {
    (0..map.results.len()).map(|index| folded(rw, &APPLY, &map.slice(index, 1), operands)).collect()
}

/// MLIR's `makeComposedFoldedAffineMin`.
pub fn folded_min(rw: &mut Rewriter, map: &AffineMap, operands: &[Mixed]) -> Mixed {
    folded(rw, &MIN, map, operands)
}

/// MLIR's `makeComposedFoldedAffineMax`.
pub fn folded_max(rw: &mut Rewriter, map: &AffineMap, operands: &[Mixed]) -> Mixed {
    folded(rw, &MAX, map, operands)
}

fn folded(rw: &mut Rewriter, def: &'static OpDef, map: &AffineMap, operands: &[Mixed]) -> Mixed {
    let draft = composed(rw, def, map, operands);
    rw.mixed_or_fold(draft)
}

fn composed(rw: &mut Rewriter, def: &'static OpDef, map: &AffineMap, operands: &[Mixed]) -> Draft {
    let operands = &operands[..operands.len().min(map.input_count())];
    let constants: Vec<_> = operands.iter().map(|operand| operand.attr()?.as_i64()).collect();
    let values: Values = operands.iter().filter_map(|operand| operand.value()).collect();
    let plain = Application { map: map.substitute_constants(&constants), operands: values };
    let composed = Application::new(&plain.map, &plain.operands).and_then(|mut composed| {
        if def == &APPLY { composed.compose(rw) } else { composed.compose_each(rw) }.map(|()| composed)
    });
    with_map(def, &composed.unwrap_or(plain))
}
