//! Proving a step on the few ops that it touched, however large the function is.

use super::Budget;
use crate::ir::{Ir, Op};

/// Whether the later function is proved to refine the earlier. `false` says nothing, as the values at which a proof cuts
/// the function may be ones that no input gives. Each function comes with its state, which must be valid.
pub fn refines_locally(_earlier: (&Ir, Op), _later: (&Ir, Op), _budget: &mut Budget) -> bool {
    false
}
