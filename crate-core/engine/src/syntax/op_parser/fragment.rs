//! Fragments: ops that were cut out of a function and pasted on their own. A lenient parser wraps them in a new one.

use super::OpParser;
use crate::define::Traits;
use crate::ir::{Block, Ir, Op, Value};
use crate::problem::Fallible;
use crate::registry;
use crate::syntax::verbatim::{Piece, pieces};

/// Whether the op belongs in a module, rather than in a function.
fn is_definition(ir: &Ir, op: Op) -> bool {
    let names_symbol = pieces(ir, op).any(|piece| matches!(piece, Piece::Attr(attr) if attr.as_symbol().is_some()));
    let may_define = names_symbol && ir.result_count(op) == 0 && ir.operand_count(op) == 0;
    may_define || ir.has(op, Traits::ISOLATED) || ir.symbol_name(op).is_some()
}

impl OpParser<'_> {
    /// Moves the ops of the file's block into a function if they use values that nothing defines, or end in a return.
    /// Those values become its arguments.
    pub(super) fn wrap_fragment(&mut self, file: Block) -> Fallible<Option<Op>> {
        let ir = &self.ir;
        let is_cut_out = |user: Op| ir.ancestors(user).last().is_some_and(|top| !is_definition(ir, top));
        let undefined = self.values.undefined();
        let has_inputs =
            !undefined.is_empty() || self.unresolved_uses.iter().any(|unresolved| is_cut_out(unresolved.op));
        let returns = ir.has(ir.terminator(file), Traits::RETURN_LIKE);
        if !has_inputs && !returns {
            return Ok(None);
        }
        // An undefined value inside a function is an error, not an input.
        if !undefined.iter().all(|value| ir.users(value.placeholder).all(is_cut_out)) {
            return Ok(None);
        }
        let body = self.ir.new_block();
        let ops = self.ir.ops(file).filter(|&op| !is_definition(&self.ir, op));
        for op in ops.collect::<Vec<_>>() {
            self.ir.place_op(op, self.ir.end_of(body));
        }
        let types: Vec<_> = undefined.iter().map(|value| self.ir.ty(value.placeholder)).collect();
        let arguments: Vec<Value> = self.ir.add_args(body, &types).to_vec();
        for (value, argument) in undefined.into_iter().zip(arguments) {
            self.define(value.first_use.name, value.first_use.number, argument)?;
        }
        self.resolve_late_uses(0);
        let function = (registry::fragment_host().wrap)(&mut self.ir, body, file);
        Ok(Some(function))
    }
}
