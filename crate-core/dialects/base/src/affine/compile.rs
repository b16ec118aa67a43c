//! The instructions for the affine ops.

use std::cmp::Ordering;

use crease_engine::eval::compiled::{Compiler, Instruction, IntOp, Kind, Outcomes, Place, Slot, Width};

use super::application::Application;
use super::preconditions::axes;
use crate::prelude::*;

const INDEX: Kind = Kind::Int(64);

pub(super) fn least(c: &mut Compiler, op: Op) -> Option<()> {
    choose(c, op, IntOp::SignedMin)
}

pub(super) fn greatest(c: &mut Compiler, op: Op) -> Option<()> {
    choose(c, op, IntOp::SignedMax)
}

fn extreme(c: &mut Compiler, application: &Application, pick: IntOp) -> Option<Slot> {
    let results = c.affine_map(&application.map, &application.operands)?;
    c.extreme(pick, results)
}

fn choose(c: &mut Compiler, op: Op, pick: IntOp) -> Option<()> {
    let from = extreme(c, &Application::trailing(c.ir, op).ok()?, pick)?;
    let to = c.slot_of_kind(c.ir.result(op), INDEX)?;
    c.emit(Instruction::Copy { to, from });
    Some(())
}

pub(super) fn for_loop(c: &mut Compiler, op: Op) -> Option<()> {
    let (lower, upper, step) = axes(c.ir, op).pop()?;
    let start = extreme(c, &lower, IntOp::SignedMax)?;
    let end = extreme(c, &upper, IntOp::SignedMin)?;
    let step = c.constant(step);
    c.counted_loop(op, [start, end, step], &c.ir.group(op, "inits"))
}

pub(super) fn condition(c: &mut Compiler, op: Op) -> Option<()> {
    let set = super::condition::condition(c.ir, op);
    let application = Application::new(&set.to_map(), &c.ir.operands(op)).ok()?;
    let sides = c.affine_map(&application.map, &application.operands)?;
    let zero = c.constant(0);
    let mut all = c.constant(-1);
    for (side, (_, is_equality)) in sides.into_iter().zip(&set.constraints) {
        let outcomes = Outcomes::new(if *is_equality { &Ordering::is_eq } else { &Ordering::is_ge });
        let holds = c.temporary(Kind::Int(1));
        c.emit(Instruction::CompareSigned { to: holds, a: side, b: zero, outcomes });
        c.emit(Instruction::Int { to: holds, a: holds, b: all, width: Width::WORD, op: IntOp::And });
        all = holds;
    }
    c.conditional(op, all)
}

fn element(c: &mut Compiler, op: Op) -> Option<Place> {
    let application = Application::trailing(c.ir, op).ok()?;
    let indices = c.affine_map(&application.map, &application.operands)?;
    Some(Place::Element { memref: c.ir.named(op, "memref"), indices })
}

pub(super) fn load(c: &mut Compiler, op: Op) -> Option<()> {
    let place = element(c, op)?;
    c.load(c.ir.result(op), place)
}

pub(super) fn store(c: &mut Compiler, op: Op) -> Option<()> {
    let place = element(c, op)?;
    c.store(c.ir.operand(op, 0), place)
}
