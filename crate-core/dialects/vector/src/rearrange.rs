//! What the ops that only repeat, move or pick elements have in common.

use crease_base::prelude::*;
use crease_base::ub;
use crease_engine::eval::{Evaluated, Machine};
use crease_engine::ir::Dense;
use smallvec::smallvec;

use crate::defects::layout::LITERAL_OF_OTHER_WIDTH;

pub fn verify_same_element(ir: &Ir, op: Op) -> Fallible {
    let from = ir.operand_type(op, 0);
    let to = ir.result_type(op);
    require!(
        from.element() == to.element(),
        "element-type",
        "'{}' keeps the element type, but goes from {from} to {to}",
        ir.name(op)
    );
    Ok(())
}

/// The elements of a vector, if it is a dense constant.
pub fn dense_constant(rw: &mut Rewriter, vector: Value) -> Option<Dense> {
    let dense = rw.constant(vector)?.as_dense()?;
    // The literal of an `llvm.mlir.constant` need not have the type of its result.
    if dense.ty().element().width() != rw.ty(vector).element().width() {
        rw.undefined(&LITERAL_OF_OTHER_WIDTH, "it reads a literal as if its elements had another width");
        return None;
    }
    Some(dense)
}

/// The op's result, if its first operand is a constant splat.
pub fn fold_splat(rw: &mut Rewriter, op: Op) -> Option<Folded> {
    if !rw.operand_constant(op, 0)?.as_dense()?.is_splat() {
        return None;
    }
    let splat = dense_constant(rw, rw.operand(op, 0))?;
    Some(Attr::dense(rw.result_type(op), splat.bytes().to_vec()).into())
}

/// The op's result, if its first operand is poison.
pub fn fold_poison(ir: &Ir, op: Op) -> Option<Folded> {
    let constant = ir.operand_constant(op, 0)?;
    ub::is_poison(constant).then(|| constant.into())
}

/// Runs an op that takes each element of its result from its first operand, at the index that `source_index` gives.
pub fn pick_elements(m: &mut Machine, op: Op, source_index: &dyn Fn(&[i64]) -> Vec<i64>) -> Evaluated {
    let source = m.tensor(m.ir.operand(op, 0))?;
    let sizes = m.scaled_shape(m.ir.result_type(op));
    Ok(smallvec![m.generate(&sizes, &mut |_, index| source.at(&source_index(index)).cloned())?])
}
