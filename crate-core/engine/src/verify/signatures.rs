//! A cache of the ops that met their declaration. Real IR repeats a few combinations of op, attributes and types.

use crate::ir::{Ir, Op};

const SLOTS: usize = 512;
const MOST_TYPES: usize = 6;

/// All that the declared checks see of an op, besides its regions, as addresses. No address is ever used again.
#[derive(Clone, Copy, Default)]
struct Signature {
    def: usize,
    attrs: usize,
    /// The numbers of operands, results, regions and successors, in a byte each.
    counts: usize,
    types: [usize; MOST_TYPES],
}

/// A direct-mapped cache: each signature has one slot, from which a later one may evict it.
#[derive(Default)]
pub struct SignatureCache {
    slots: Vec<Signature>,
}

impl Signature {
    /// Gives the op's signature and the slot for it, unless the op has too many parts to be cached.
    #[inline(always)]
    fn of(ir: &Ir, op: Op) -> Option<(Signature, usize)> {
        let operands = ir.operand_uses(op);
        let results = ir.result_count(op);
        let regions = ir.region_count(op);
        let successors = ir.successor_count(op);
        if operands.len() + results > MOST_TYPES || (regions | successors) > 0xff {
            return None;
        }
        let counts = operands.len() | results << 8 | regions << 16 | successors << 24;
        let mut signature =
            Signature { def: ir.def(op).address(), attrs: ir.attrs(op).address(), counts, types: [0; MOST_TYPES] };
        let mut mixed = signature.def ^ signature.attrs << 1;
        let mut index = 0;
        while index < operands.len() + results {
            let value = match operands.get(index) {
                Some(&slot) => ir.used_value(slot),
                None => ir.result_at(op, index - operands.len()),
            };
            signature.types[index] = ir.ty(value).address();
            mixed = mixed.rotate_left(3) ^ signature.types[index];
            index += 1;
        }
        Some((signature, ((mixed as u32).wrapping_mul(0x9e37_79b9) >> 16) as usize % SLOTS))
    }

    #[inline(always)]
    fn is(&self, other: &Signature) -> bool {
        // Comparing the arrays themselves may compile to a call of `memcmp`.
        let [a, b, c, d, e, f] = self.types;
        let [u, v, w, x, y, z] = other.types;
        (self.def, self.attrs, self.counts, a, b, c, d, e, f)
            == (other.def, other.attrs, other.counts, u, v, w, x, y, z)
    }
}

impl SignatureCache {
    pub fn contains(&self, ir: &Ir, op: Op) -> bool {
        Signature::of(ir, op)
            .is_some_and(|(signature, slot)| slot < self.slots.len() && self.slots[slot].is(&signature))
    }

    pub fn insert(&mut self, ir: &Ir, op: Op) {
        let Some((signature, slot)) = Signature::of(ir, op) else { return };
        self.slots.resize(SLOTS, Signature::default());
        self.slots[slot] = signature;
    }
}
