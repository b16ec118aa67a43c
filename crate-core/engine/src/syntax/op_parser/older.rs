//! Ops in the syntax of releases before MLIR 19.

use super::OpParser;
use crate::ir::Draft;
use crate::problem::{Fallible, Problem};
use crate::registry;

impl OpParser<'_> {
    /// Parses an op again, in an older syntax, after today's gave `problem`. If that fails too, the attempt that got
    /// further gives the error.
    pub(super) fn older_op(&mut self, problem: Box<Problem>) -> Fallible<Draft> {
        if !self.reads_other_releases || self.op_state.has_entered_region {
            return Err(problem);
        }
        let name = self.slice(self.op_span);
        let reached = self.span().start;
        let found = registry::older_syntaxes().find_map(|older| {
            let &(_, def, parse) = older.ops.iter().find(|(older_name, ..)| *older_name == name)?;
            Some((older, def, parse))
        });
        let Some((older, def, parse)) = found else { return Err(problem) };
        let span = self.op_span;
        let mut draft = def.draft();
        self.reset(span.end);
        match parse(self, &mut draft) {
            Ok(()) if self.span().start >= reached && self.accept_older(span, older) => Ok(draft),
            Err(later) if self.span().start > reached || later.code == "value-type" => Err(later),
            _ => Err(problem),
        }
    }

    /// Gives an op of an earlier release the attributes that it has today.
    pub(super) fn complete_older(&mut self, draft: &mut Draft) {
        let span = self.op_span;
        if self.reads_other_releases
            && let Some(info) = registry::info(draft.def)
            && let Some(older) = info.dialect.older_syntax
            && (older.complete)(&self.ir, draft)
        {
            self.accept_older(span, older);
        }
    }
}
