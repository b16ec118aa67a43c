//! Building `affine.apply`, also for the rules of other dialects.

use crease_engine::ir::affine::{AffineExpr, AffineMap};

use super::APPLY;
use super::application::Application;
use crate::prelude::*;

pub(super) fn apply(application: &Application) -> Draft {
    APPLY.draft().attr("map", application.attr()).group(&application.operands)
}

/// MLIR's `makeComposedFoldedAffineApply`: `folded_apply(rw, AffineExpr::symbol(0) + AffineExpr::symbol(1), &[a, b])`.
pub fn folded_apply(rw: &mut Rewriter, expr: AffineExpr, operands: &[Mixed]) -> Mixed {
    let map = AffineMap::over_own_inputs(expr);
    let operands = &operands[..operands.len().min(map.input_count())];
    let constants: Vec<_> = operands.iter().map(|operand| operand.attr()?.as_i64()).collect();
    let values = operands.iter().filter_map(|operand| operand.value()).collect();
    let plain = Application { map: map.substitute_constants(&constants), operands: values };
    let composed = Application::new(&plain.map, &plain.operands).and_then(|mut new| new.compose(rw).map(|()| new));
    rw.mixed_or_fold(apply(&composed.unwrap_or(plain)))
}
