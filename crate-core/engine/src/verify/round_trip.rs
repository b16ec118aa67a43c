//! Types and attributes that a pass can build but that no parser accepts, such as a vector with a size of zero.
//!
//! mlir-opt does not check for them: it prints such IR, and fails only on parsing it again.

use std::cell::Cell;

use crate::ir::{Attr, Ir, Op, Type, Value};
use crate::problem::{Fallible, problem};

pub fn can_be_parsed_back(ir: &Ir, op: Op) -> Fallible {
    let flaw = Cell::new(None);
    find_flaw_in_attr(ir.attrs(op), &flaw);
    let find_in = |values: &[Value]| values.iter().for_each(|&value| find_flaw_in_type(ir.ty(value), &flaw));
    find_in(&ir.results(op));
    for block in ir.child_blocks(op) {
        find_in(&ir.args(block));
    }
    match flaw.take() {
        Some(flaw) => Err(problem!("ill-formed", "'{}' holds {flaw}", ir.name(op))),
        None => Ok(()),
    }
}

/// A child's flaw replaces its parent's, so the innermost one is reported.
fn find_flaw_in_type(ty: Type, flaw: &Cell<Option<String>>) {
    if ty.summary().ill_formed {
        flaw.set(ty.kind().flaw().map(|why| format!("{ty}, which cannot be parsed back: {why}")));
        ty.kind().for_each_child(&mut |ty| find_flaw_in_type(ty, flaw), &mut |attr| find_flaw_in_attr(attr, flaw));
    }
}

fn find_flaw_in_attr(attr: Attr, flaw: &Cell<Option<String>>) {
    if attr.summary().ill_formed {
        flaw.set(attr.kind().flaw().map(|why| format!("{attr}, which cannot be parsed back: {why}")));
        attr.kind().for_each_child(&mut |ty| find_flaw_in_type(ty, flaw), &mut |attr| find_flaw_in_attr(attr, flaw));
    }
}
