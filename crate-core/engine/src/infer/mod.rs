//! Shape inference by components, as by MLIR's `InferShapedTypeOpInterface`: what an op's operands and attributes say
//! about its results, which may be less than a whole type.

mod components;
mod dimension;

pub use components::{Components, Missing};
pub use dimension::Dimension;

use crate::ir::{Ir, Op};
use crate::problem::Fallible;

/// The interface of an op that may know only some parts of its result types. It gives one entry for each result, and
/// must not look at the declared types. An error says that the operands contradict each other.
pub struct Infer(pub fn(&Ir, Op) -> Fallible<Vec<Components>>);

/// What can be inferred of each result of any op; `None` if the op is unchecked, has no result or infers nothing.
pub fn components(ir: &Ir, op: Op) -> Option<Fallible<Vec<Components>>> {
    if ir.is_unchecked(op) || ir.result_count(op) == 0 {
        return None;
    }
    if let Some(Infer(infer)) = ir.def(op).interface::<Infer>() {
        return Some(infer(ir, op));
    }
    let inferred = ir.inferred_results(op)?;
    Some(inferred.map(|types| types.into_iter().map(Components::whole).collect()))
}
