//! An op that has no terms. All that it does is some function of its inputs, and of memory if it may touch that.
//!
//! That proves two functions alike where such ops stand alike in both. Any other difference may be none in truth.

use super::forms::{Form, form_of, is_literal};
use super::value::HANDLE_WIDTH;
use super::{Encoded, Encoder, Lane, Layout, Stated, Symbolics, Token, Unmodelled, module_attributes};
use crate::define::{EffectKind, Traits};
use crate::eval::is_pointer;
use crate::ir::{Ir, Op};
use crate::prove::Term;
use crate::rewrite::effects::{all_effects, own_effects};

#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Nothing,
    Reads,
    /// It may also have an event, or end the program.
    Anything,
}

/// Whether the op may write to memory, have an event or end the program. That includes the ops in its regions, even where
/// MLIR takes no account of them.
pub fn may_write(ir: &Ir, op: Op) -> bool {
    let only_reads = |op| {
        !ir.is_unchecked(op)
            && own_effects(ir, op).is_some_and(|effects| effects.iter().all(|effect| effect.kind == EffectKind::READ))
    };
    !only_reads(op) || ir.has_regions(op) && !ir.pre_order(op).into_iter().all(only_reads)
}

/// Whether a copy of the op may give another result.
fn may_choose(ir: &Ir, op: Op) -> bool {
    ir.pre_order(op).into_iter().any(|op| ir.def(op).semantics.chooses)
}

fn reach_of(ir: &Ir, op: Op) -> Reach {
    if may_write(ir, op) {
        return Reach::Anything;
    }
    let ops = ir.pre_order(op);
    // MLIR calls some ops pure that depend on memory, and a pass that believes it must not be proved right.
    let touches_buffer = |&op: &Op| {
        let mut types = ir.operand_types(op).into_iter().chain(ir.result_types(op));
        types.any(|ty| ty.is_memref() || is_pointer(ty.element()))
    };
    if ops.iter().any(touches_buffer) || !all_effects(ir, op, &|_, effects| effects.is_empty()) {
        return Reach::Reads;
    }
    Reach::Nothing
}

impl Encoder<'_> {
    /// What any op means that has no [`Encoding`](super::Encoding), or whose encoding gives up.
    pub fn leave_uninterpreted(&mut self, op: Op) -> Encoded {
        let Encoder { ir, t, world, .. } = *self;
        if ir.successor_count(op) > 0 || ir.has(op, Traits::TERMINATOR) {
            return Err(Unmodelled::at(ir, op));
        }
        let Form { mut tokens, inputs } = form_of(ir, op)?;
        let reach = reach_of(ir, op);
        if reach != Reach::Nothing {
            for Stated { name, value } in module_attributes(ir, op) {
                tokens.extend([Token::Word(name), Token::Attr(value)]);
            }
        }
        self.spend(tokens.len() / 8)?;
        let number = world.number_of(tokens);
        let form = Token::Number(number.into());
        let mut operands = Vec::new();
        if may_choose(ir, op) {
            operands.push(self.choose(t.int(HANDLE_WIDTH, number.into())));
        }
        for lane in self.all(&inputs)?.iter().flat_map(|value| value.iter()) {
            // All poison is alike, whatever its bits are.
            operands.extend([t.select(lane.poison, t.int(lane.bits.width(), 0), lane.bits), lane.poison]);
        }
        if reach != Reach::Nothing {
            operands.push(self.state.memory);
        }
        // The outputs are functions of one handle for the whole, so that the operands are compared only once.
        let outcome = world.uninterpreted(&[form], &operands, HANDLE_WIDTH);
        let mut outputs = 0;
        let mut output = |width: u32| -> Term {
            outputs += 1;
            world.uninterpreted(&[form, Token::Word("output"), Token::Number(outputs)], &[outcome], width)
        };
        if !is_literal(ir, op) {
            self.fault_if(output(1));
        }
        if reach == Reach::Anything {
            self.state.memory = t.select(self.is_running(), output(HANDLE_WIDTH), self.state.memory);
            self.abort_if(output(1));
        }
        let mut results = Symbolics::new();
        for ty in ir.result_types(op) {
            let widths = Layout::of(ty).widths();
            results.push(widths.into_iter().map(|width| Lane { bits: output(width), poison: output(1) }).collect());
        }
        Ok(results)
    }
}
