//! The shapes of an op's results, computed from its operands.

use crate::prelude::*;

/// An op interface. It gives a size for each dimension of each result, and may insert ops to compute them.
pub struct ReifyShapes(pub fn(&mut Rewriter, Op) -> Option<Vec<Vec<Mixed>>>);

/// `None` if the op cannot tell.
pub fn result_shapes(rw: &mut Rewriter, op: Op) -> Option<Vec<Vec<Mixed>>> {
    let reify = rw.def(op).interface::<ReifyShapes>()?;
    reify.0(rw, op)
}
