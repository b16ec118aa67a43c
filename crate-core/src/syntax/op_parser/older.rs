//! Ops in the syntax of earlier releases.

use super::OpParser;
use crate::ir::Draft;
use crate::problem::{Fallible, Problem};
use crate::registry;

impl OpParser<'_> {
    /// Reads an op again whose custom syntax is not today's. Where that fails too, the reading that got further counts.
    pub(super) fn older_op(&mut self, problem: Box<Problem>) -> Fallible<Draft> {
        let name = self.slice(self.op_span);
        let reached = self.span().start;
        let found =
            registry::older_syntaxes().find_map(|older| Some((older, older.ops.iter().find(|op| op.0 == name)?)));
        let Some((older, &(_, def, parse))) = found.filter(|_| self.reads_older) else { return Err(problem) };
        let span = self.op_span;
        let mut draft = def.draft();
        self.reset(span.end);
        match parse(self, &mut draft) {
            Ok(()) if self.span().start >= reached && self.accept_older(span, older) => Ok(draft),
            Err(later) if self.span().start > reached || later.code == "value-type" => Err(later),
            _ => Err(problem),
        }
    }

    pub(super) fn complete_older(&mut self, draft: &mut Draft) {
        let span = self.op_span;
        let older = || registry::info(draft.def)?.dialect.older_syntax;
        if let Some(older) = self.reads_older.then(older).flatten()
            && (older.complete)(&self.ir, draft)
        {
            self.accept_older(span, older);
        }
    }
}
