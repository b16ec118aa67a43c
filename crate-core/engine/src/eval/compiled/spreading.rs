//! Poison and NaNs on their way through a loop. A miscompiled network is full of them, and its evaluators would take a
//! hundred times as long as its instructions.

use super::word::{BOXED, unboxed};
use super::{FloatOp, Instruction, IntOp, Kind, Slot};
use crate::eval::{Datum, Machine};
use crate::ir::number::Float;

/// What it costs to leave the instructions for this.
pub const TICKS: u64 = 12;

impl Machine<'_> {
    /// Does what the op of an instruction does if it only passes poison or a NaN on. `None` if nothing was done.
    pub(super) fn spread(&mut self, position: usize) -> Option<()> {
        let program = &self.frame.program;
        let origin = program.origins[position];
        // An earlier instruction of an op computes no result, but a subscript or a bound, for which poison is a fault.
        if origin.resume != Some(position as u32 + 1) {
            return None;
        }
        let is_alone = program.origins[position - 1].resume != origin.resume;
        match program.instructions[position] {
            Instruction::Load { to, pointer, size } => {
                self.memory.has_poison(self.word(pointer) as u64, size).then(|| self.frame.write(to, Datum::Poison))
            }
            Instruction::Store { pointer, from, size } if self.is_poison(from) => {
                self.memory.store_poison(self.word(pointer) as u64, size)
            }
            // Fast-math flags, which come with an instruction of their own, may make poison of a NaN.
            Instruction::Float { to, a, b, format, op } if is_alone && self.perturbation.is_none() => {
                let (Some(x), Some(y)) = (unboxed(self.word(a)), unboxed(self.word(b))) else {
                    return self.pass_poison(to, &[a, b]);
                };
                let number = |word| Kind::Float(format).datum(word).as_float();
                let compute = match op {
                    FloatOp::Add => Float::add,
                    FloatOp::Sub => Float::sub,
                    FloatOp::Mul => Float::mul,
                    FloatOp::Div => Float::div,
                    FloatOp::Min | FloatOp::Max => return None,
                };
                self.frame.write(to, compute(number(x)?, number(y)?).into());
                Some(())
            }
            Instruction::Add { to, a, b, .. }
            | Instruction::Sub { to, a, b, .. }
            | Instruction::Mul { to, a, b, .. }
            | Instruction::Int { to, a, b, op: IntOp::And | IntOp::Or | IntOp::Xor, .. }
            | Instruction::CompareSigned { to, a, b, .. }
            | Instruction::CompareUnsigned { to, a, b, .. } => self.pass_poison(to, &[a, b]),
            Instruction::Resize { to, from, .. } => self.pass_poison(to, &[from]),
            _ => None,
        }
    }

    fn word(&self, Slot(slot): Slot) -> i64 {
        self.frame.words[slot as usize]
    }

    fn is_poison(&self, slot: Slot) -> bool {
        self.word(slot) == BOXED && matches!(self.frame.boxed[slot.0 as usize], Some(Datum::Poison))
    }

    fn pass_poison(&mut self, to: Slot, operands: &[Slot]) -> Option<()> {
        operands.iter().any(|&slot| self.is_poison(slot)).then(|| self.frame.write(to, Datum::Poison))
    }
}
