//! Remembering which ops met their declaration. Real IR repeats a few combinations of op, attributes and types.

use crate::define::OpDef;
use crate::ir::{Attr, Ir, Op, Type};

const SLOTS: usize = 512;
const MOST_TYPES: usize = 6;

/// All that the declared checks see of an op, besides its regions.
#[derive(Clone, Copy)]
struct Form {
    def: &'static OpDef,
    attrs: Attr,
    /// Of operands, results, regions and successors.
    counts: u32,
    types: [Option<Type>; MOST_TYPES],
}

/// Each form has one slot, from which a later form may drive it.
#[derive(Default)]
pub struct SoundForms(Vec<Option<Form>>);

/// The slot and the counts, unless the op has too many parts to be remembered.
fn locate(ir: &Ir, op: Op) -> Option<(usize, u32)> {
    let (operands, results) = (ir.operand_count(op), ir.result_count(op));
    let (regions, successors) = (ir.region_count(op), ir.successor_count(op));
    if operands + results > MOST_TYPES || (regions | successors) > 0xff {
        return None;
    }
    let last = if results > 0 { ir.result_type(op).address() } else { 0 };
    let first = if operands > 0 { ir.operand_type(op, 0).address() } else { 0 };
    let mixed = ir.def(op).address() ^ ir.attrs(op).address() << 1 ^ first << 2 ^ last << 3;
    let slot = ((mixed as u32).wrapping_mul(0x9e37_79b9) >> 16) as usize % SLOTS;
    Some((slot, (operands | results << 8 | regions << 16 | successors << 24) as u32))
}

#[inline(always)]
fn type_at(ir: &Ir, op: Op, index: usize) -> Option<Type> {
    let operands = ir.operand_count(op);
    match index < operands {
        true => Some(ir.operand_type(op, index)),
        false => (index - operands < ir.result_count(op)).then(|| ir.ty(ir.result_at(op, index - operands))),
    }
}

impl SoundForms {
    pub fn contains(&self, ir: &Ir, op: Op) -> bool {
        let Some((slot, counts)) = locate(ir, op) else { return false };
        let Some(Some(form)) = self.0.get(slot) else { return false };
        if form.def != ir.def(op) || form.attrs != ir.attrs(op) || form.counts != counts {
            return false;
        }
        let mut left = ir.operand_count(op) + ir.result_count(op);
        while left > 0 && form.types[left - 1] == type_at(ir, op, left - 1) {
            left -= 1;
        }
        left == 0
    }

    pub fn insert(&mut self, ir: &Ir, op: Op) {
        let Some((slot, counts)) = locate(ir, op) else { return };
        self.0.resize(SLOTS, None);
        let types = std::array::from_fn(|index| type_at(ir, op, index));
        self.0[slot] = Some(Form { def: ir.def(op), attrs: ir.attrs(op), counts, types });
    }
}
