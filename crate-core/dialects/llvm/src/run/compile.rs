//! The instructions for the ops that reach an element of a lowered memref.

use crease_base::prelude::*;
use crease_engine::eval::Layout;
use crease_engine::eval::compiled::{Compiler, Instruction, Kind, Place};

use crate::aggregates::INSERTVALUE;
use crate::gep::{self, Index};
use crate::slots::type_attr;
use crate::types;

const POINTER: Kind = Kind::Int(64);
/// A descriptor of rank 8 is made by fewer insertions.
const MOST_INSERTIONS: usize = 32;

pub fn load(c: &mut Compiler, op: Op) -> Option<()> {
    c.load(c.ir.result(op), Place::Pointer(c.ir.named(op, "addr")))
}

pub fn store(c: &mut Compiler, op: Op) -> Option<()> {
    c.store(c.ir.named(op, "value"), Place::Pointer(c.ir.named(op, "addr")))
}

/// Steps that go forward and stay inside their buffer keep every promise that the op's flags can make.
pub fn element_pointer(c: &mut Compiler, op: Op) -> Option<()> {
    let mut pointer = c.slot_of_kind(c.ir.operand(op, 0), POINTER)?;
    let result = c.slot_of_kind(c.ir.result(op), POINTER)?;
    let mut ty = type_attr(c.ir, op, "elem_type");
    let indices = gep::indices(c.ir, op);
    let last = indices.len().checked_sub(1)?;
    for (position, index) in indices.into_iter().enumerate() {
        if position > 0 {
            let (_, element) = types::as_array(ty)?;
            ty = element;
        }
        let index = match index {
            Index::Constant(count) => c.constant(count),
            Index::Dynamic(value) if c.kind(value) != Kind::Other => c.slot(value),
            Index::Dynamic(_) => return None,
        };
        let scale = Layout::of(ty)?.size.try_into().ok()?;
        let to = if position == last { result } else { c.temporary(POINTER) };
        c.emit(Instruction::Advance { to, pointer, index, scale });
        pointer = to;
    }
    Some(())
}

/// The value that an `llvm.insertvalue` before it put at the same position.
fn inserted_value(ir: &Ir, mut container: Value, position: &[i64]) -> Option<Value> {
    for _ in 0..MOST_INSERTIONS {
        let insertion = ir.made_by(container, &INSERTVALUE)?;
        let filled = ir.ints(insertion, "position");
        if position.starts_with(filled) {
            return (position == filled).then(|| ir.operand(insertion, 1));
        }
        container = ir.operand(insertion, 0);
    }
    None
}

pub fn extract_value(c: &mut Compiler, op: Op) -> Option<()> {
    let ir = c.ir;
    let result = ir.result(op);
    let position = ir.ints(op, "position");
    if c.kind(result) == Kind::Other {
        return None;
    }
    if let Some(inserted) = inserted_value(ir, ir.operand(op, 0), position) {
        return c.alias(result, inserted);
    }
    let aggregate = c.slot_of_kind(ir.operand(op, 0), Kind::Other)?;
    let depth = position.len().try_into().ok()?;
    let path: Vec<_> = position.iter().map(|&index| c.constant(index)).collect();
    let indices = c.indices(&path);
    let to = c.slot(result);
    c.emit(Instruction::Member { to, aggregate, indices, depth });
    Some(())
}
