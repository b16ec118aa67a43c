//! Remembering which ops met their declaration. Real IR repeats a few combinations of op, attributes and types.

use crate::ir::{Ir, Op};

const SLOTS: usize = 512;
const MOST_TYPES: usize = 6;

/// All that the declared checks see of an op, besides its regions, as addresses. No address is ever used again.
#[derive(Clone, Copy, Default)]
struct Form {
    def: usize,
    attrs: usize,
    /// Of operands, results, regions and successors.
    counts: usize,
    types: [usize; MOST_TYPES],
}

/// Each form has one slot, from which a later form may drive it.
#[derive(Default)]
pub struct SoundForms {
    slots: Vec<Form>,
}

impl Form {
    /// With its slot, unless the op has too many parts to be remembered.
    #[inline(always)]
    fn of(ir: &Ir, op: Op) -> Option<(Form, usize)> {
        let operands = ir.operand_uses(op);
        let results = ir.result_count(op);
        let regions = ir.region_count(op);
        let successors = ir.successor_count(op);
        if operands.len() + results > MOST_TYPES || (regions | successors) > 0xff {
            return None;
        }
        let counts = operands.len() | results << 8 | regions << 16 | successors << 24;
        let mut form =
            Form { def: ir.def(op).address(), attrs: ir.attrs(op).address(), counts, types: [0; MOST_TYPES] };
        let mut mixed = form.def ^ form.attrs << 1;
        let mut index = 0;
        while index < operands.len() + results {
            let value = match operands.get(index) {
                Some(&slot) => ir.used_value(slot),
                None => ir.result_at(op, index - operands.len()),
            };
            form.types[index] = ir.ty(value).address();
            mixed = mixed.rotate_left(3) ^ form.types[index];
            index = index + 1;
        }
        Some((form, ((mixed as u32).wrapping_mul(0x9e37_79b9) >> 16) as usize % SLOTS))
    }

    #[inline(always)]
    fn is(&self, other: &Form) -> bool {
        let [a, b, c, d, e, f] = self.types;
        let [u, v, w, x, y, z] = other.types;
        (self.def, self.attrs, self.counts, a, b, c, d, e, f)
            == (other.def, other.attrs, other.counts, u, v, w, x, y, z)
    }
}

impl SoundForms {
    pub fn contains(&self, ir: &Ir, op: Op) -> bool {
        Form::of(ir, op).is_some_and(|(form, slot)| slot < self.slots.len() && self.slots[slot].is(&form))
    }

    pub fn insert(&mut self, ir: &Ir, op: Op) {
        let Some((form, slot)) = Form::of(ir, op) else { return };
        self.slots.resize(SLOTS, Form::default());
        self.slots[slot] = form;
    }
}
