//! What TOSA ops do, as the specification defines it. A quantized element is the integer that stores it.
//!
//! Where a condition of the specification is about sizes, indices or parameters, breaking it is a fault. Where it is
//! about one element, such as a sum that overflows, that element is poison.

/// The semantics of an op from tensors to tensors. `$sizes` gives the shape of the first result, and fails if the op
/// is sure to fault. `$compute` gives the results.
macro_rules! operator {
    ($sizes:expr, $compute:expr) => {
        crease_engine::define::Semantics::new(|m, op| super::evaluate(m, op, $sizes, $compute))
            .precondition(|ir, op, known| super::result_sizes(ir, op, known, $sizes).map(drop))
            .deduction(|ir, op, known, value| super::claim_shape(ir, op, known, value, $sizes))
    };
}

pub mod block_scaled;
mod call;
pub mod control;
pub mod elementwise;
pub mod fft;
pub mod fully_connected;
mod given;
pub mod movement;
pub mod pool;
pub mod products;
pub mod reduce;
pub mod rescale;
pub mod resize;
pub mod shapes;
mod sums;

use crease_base::prelude::*;
use crease_engine::eval::{Claim, Evaluated, Known, Machine};

use self::call::Call;
pub use self::call::clipped;
use self::given::{Given, Sizes};
use super::types::is_shape;

type SizeRule = fn(&Given) -> Sizes;

fn result_sizes(ir: &Ir, op: Op, known: &dyn Known, sizes: SizeRule) -> Sizes {
    let given = Given { ir, op, known };
    for operand in (0..ir.operand_count(op)).filter(|&operand| !is_shape(ir.operand_type(op, operand))) {
        let is_empty = given.shape(operand).is_some_and(|sizes| sizes.contains(&0));
        require!(!is_empty, "empty-tensor", "'{}' has a size of 0, which TOSA does not allow", given.name(operand));
    }
    let Some(sizes) = sizes(&given)? else { return Ok(None) };
    let declared = ir.result_type(op);
    let shown = || shape::describe(&sizes);
    let has_elements = sizes.iter().all(|&size| size > 0 || size == DYNAMIC);
    require!(has_elements, "empty-tensor", "the result would have the shape {}", shown());
    let Some(own) = declared.ranked_shape() else { return Ok(Some(sizes)) };
    require!(
        shape::are_compatible(&sizes, own),
        "result-shape",
        "the result has the shape {}, not {declared}",
        shown()
    );
    Ok(Some(shape::most_static(&sizes, own)))
}

fn claim_shape(ir: &Ir, op: Op, known: &dyn Known, value: Value, sizes: SizeRule) -> Option<Claim> {
    if value != ir.result(op) {
        return None;
    }
    result_sizes(ir, op, known, sizes).ok()?.map(Claim::shape)
}

fn evaluate(m: &mut Machine, op: Op, sizes: SizeRule, compute: fn(&mut Machine, &Call) -> Evaluated) -> Evaluated {
    let call = Call::new(m, op, result_sizes(m.ir, op, m, sizes)?)?;
    compute(m, &call)
}
