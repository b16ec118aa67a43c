//! Where tensors die, so that a long function holds only those that it still needs.

use rustc_hash::FxHashMap;

use crate::ir::{Block, Ir, Op, Value, Values};

/// For each op of a block, the tensors that are not used after it.
pub type Deaths = FxHashMap<Op, Values>;

/// `arguments` are those of the block's that nothing outside it reads. A tensor that another block uses is kept.
pub fn deaths(ir: &Ir, block: Block, arguments: &[Value]) -> Deaths {
    let mut deaths = Deaths::default();
    let results = ir.ops(block).flat_map(|op| ir.results(op));
    for value in arguments.iter().copied().chain(results).filter(|&value| ir.ty(value).is_tensor()) {
        if let Some(last) = last_user(ir, block, value) {
            deaths.entry(last).or_default().push(value);
        }
    }
    deaths
}

/// The last op of the block that makes the value, uses it, or holds a use of it.
fn last_user(ir: &Ir, block: Block, value: Value) -> Option<Op> {
    let mut last = ir.defining_op(value).or(ir.first_op(block))?;
    for user in ir.users(value) {
        let user = ir.ancestors(user).find(|&op| ir.block(op) == Some(block))?;
        if ir.is_before(last, user) {
            last = user;
        }
    }
    Some(last)
}
