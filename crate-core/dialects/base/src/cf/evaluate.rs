//! What branches and assertions do.

use crease_engine::eval::{Data, Evaluated, Known, Machine};

use super::switch::successor_for;
use crate::prelude::*;

pub(super) fn cond_br(m: &mut Machine, op: Op) -> Evaluated {
    let condition = m.integer(m.ir.operand(op, 0))?;
    m.jump(if condition.is_zero() { 1 } else { 0 })
}

pub(super) fn switch(m: &mut Machine, op: Op) -> Evaluated {
    let flag = m.integer(m.ir.operand(op, 0))?;
    m.jump(successor_for(m.ir, op, &flag))
}

/// The precondition has ruled out a false condition. One that is poison faults here.
pub(super) fn assert(m: &mut Machine, op: Op) -> Evaluated {
    m.integer(m.ir.operand(op, 0)).map(|_| Data::new())
}

pub fn assertion_may_hold(ir: &Ir, op: Op, known: &dyn Known) -> Fallible {
    let text = ir.attr(op, "msg").unwrap_or_else(Attr::unit);
    require!(known.int(ir.operand(op, 0)) != Some(0), "assertion", "the assertion {text} fails");
    Ok(())
}
