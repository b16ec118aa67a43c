//! Branches and assertions, for the prover.

use crease_engine::prove::symbolic::{Symbolics, switch_conditions};
use crease_engine::prove::{Encoded, Encoder};

use super::switch::case_values;
use crate::prelude::*;

pub(super) fn br(p: &mut Encoder, _: Op) -> Encoded {
    p.branch(vec![p.t.truth(true)])
}

pub(super) fn cond_br(p: &mut Encoder, op: Op) -> Encoded {
    let condition = p.integer(p.ir.operand(op, 0))?;
    p.branch(vec![condition, p.t.not(condition)])
}

pub(super) fn switch(p: &mut Encoder, op: Op) -> Encoded {
    let flag = p.integer(p.ir.operand(op, 0))?;
    p.branch(switch_conditions(p.t, flag, case_values(p.ir, op)))
}

pub(super) fn assert(p: &mut Encoder, op: Op) -> Encoded {
    let condition = p.integer(p.ir.operand(op, 0))?;
    p.abort_if(p.t.not(condition));
    Ok(Symbolics::new())
}
