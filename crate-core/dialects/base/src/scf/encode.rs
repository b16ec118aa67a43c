//! Conditionals and loops, for the prover. Parallel loops stay uninterpreted, as a proof would have to hold for each order.

use crease_engine::prove::symbolic::{Counting, switch_conditions};
use crease_engine::prove::terms::Binary;
use crease_engine::prove::{Encoded, Encoder, Signedness, Unmodelled};

use crate::prelude::*;

pub(super) fn if_else(p: &mut Encoder, op: Op) -> Encoded {
    let condition = p.integer(p.ir.operand(op, 0))?;
    p.run_one_region(op, &[condition, p.t.not(condition)])
}

pub(super) fn index_switch(p: &mut Encoder, op: Op) -> Encoded {
    let flag = p.integer(p.ir.operand(op, 0))?;
    let cases = p.ir.ints(op, "cases").iter().map(|&case| Int::new(64, case)).collect();
    p.run_one_region(op, &switch_conditions(p.t, flag, cases))
}

pub(super) fn execute_region(p: &mut Encoder, op: Op) -> Encoded {
    p.run_one_region(op, &[p.t.truth(true)])
}

pub(super) fn for_loop(p: &mut Encoder, op: Op) -> Encoded {
    let Encoder { ir, t, .. } = *p;
    let signedness = if ir.flag(op, "unsignedCmp") { Signedness::Unsigned } else { Signedness::Signed };
    let start = p.integer(ir.operand(op, 0))?;
    let end = p.integer(ir.operand(op, 1))?;
    let step = p.integer(ir.operand(op, 2))?;
    // The precondition sees only steps that fit 64 bits.
    let is_checked = step.width() <= 64 || t.as_constant(step).is_some_and(|step| step.try_i64().is_some());
    if !is_checked || start.width() != end.width() || start.width() != step.width() {
        return Err(Unmodelled::at(ir, op));
    }
    p.fault_if(t.not(t.less(signedness, t.int(step.width(), 0), step)));
    p.overflow_index_if(t.overflows(Binary::Add, signedness, end, step));
    if signedness == Signedness::Signed {
        p.overflow_index_if(t.overflows(Binary::Sub, signedness, end, start));
    }
    let carried = p.all(&ir.group(op, "initArgs"))?;
    p.run_counted(Counting { start, end, step, signedness }, ir.region(op, 0), carried)
}

pub(super) fn while_loop(p: &mut Encoder, op: Op) -> Encoded {
    let ir = p.ir;
    p.run_while(ir.region(op, 0), ir.region(op, 1), p.all(&ir.operands(op))?)
}
