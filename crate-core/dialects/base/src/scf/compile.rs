//! The instructions for loops and conditionals, whose regions they hold in place.

use crease_engine::eval::compiled::{Compiler, Instruction, Kind};

use crate::prelude::*;

pub(super) fn for_loop(c: &mut Compiler, op: Op) -> Option<()> {
    if c.ir.flag(op, "unsignedCmp") {
        return None;
    }
    let bounds = [0, 1, 2].map(|index| c.slot(c.ir.operand(op, index)));
    c.counted_loop(op, bounds, &c.ir.group(op, "initArgs"))
}

pub(super) fn if_else(c: &mut Compiler, op: Op) -> Option<()> {
    let condition = c.slot_of_kind(c.ir.operand(op, 0), Kind::Int(1))?;
    c.conditional(op, condition)
}

pub(super) fn while_loop(c: &mut Compiler, op: Op) -> Option<()> {
    let ir = c.ir;
    let before = ir.body_at(op, 0);
    let tested = ir.yielded(before);
    let (&condition, passed) = tested.split_first()?;
    if c.kind(condition) != Kind::Int(1) {
        return None;
    }
    let results = ir.results(op);
    let initial = ir.operands(op);
    let fits = c.can_inline(ir.region(op, 0), &initial, &tested)
        && c.can_inline(ir.region(op, 1), &results, &initial)
        && c.can_pass(passed, &results)
        && ir.entry(ir.region(op, 1)).is_some();
    if !fits {
        return None;
    }

    let start = c.label();
    let done = c.label();
    c.pass(&initial, &ir.args(before));
    c.place(start);
    c.region(ir.region(op, 0));
    let condition = c.slot(condition);
    c.pass(passed, &results);
    c.emit(Instruction::JumpUnless { condition, target: done });
    c.pass(&results, &ir.args(ir.body_at(op, 1)));
    let yielded = c.region(ir.region(op, 1));
    c.pass(&yielded, &ir.args(before));
    c.emit(Instruction::Jump(start));
    c.place(done);
    Some(())
}
