//! Finding symbols by name.

use rustc_hash::FxHashMap;

use super::{Attr, Block, Ir, Op};
use crate::define::Traits;

pub const SYMBOL_NAME: &str = "sym_name";

/// For each block that was searched, the first op of each name.
pub(super) type SymbolIndex = FxHashMap<Block, FxHashMap<&'static [u8], Op>>;

impl Ir {
    pub fn symbol_name(&self, op: Op) -> Option<&'static [u8]> {
        self.attr(op, SYMBOL_NAME)?.as_bytes()
    }

    pub fn is_private_symbol(&self, op: Op) -> bool {
        self.attr(op, "sym_visibility").and_then(Attr::as_str) == Some("private")
    }

    pub fn is_public_symbol(&self, op: Op) -> bool {
        self.attr(op, "sym_visibility").and_then(Attr::as_str).is_none_or(|visibility| visibility == "public")
    }

    /// The first op of that name directly in a symbol table.
    pub fn symbol_in(&self, table: Op, name: &[u8]) -> Option<Op> {
        let block = self.body(table);
        let mut index = self.symbols.borrow_mut();
        let names = index.entry(block).or_insert_with(|| {
            let mut names = FxHashMap::default();
            for (name, op) in self.ops(block).filter_map(|op| Some((self.symbol_name(op)?, op))) {
                names.entry(name).or_insert(op);
            }
            names
        });
        names.get(name).copied()
    }

    /// The closest symbol table at or around an op; `None` if an unknown op that could be one comes first.
    pub fn nearest_symbol_table(&self, from: Op) -> Option<Op> {
        let could_be_table = |op: Op| self.has(op, Traits::UNCHECKED) && self.region_count(op) == 1;
        let table = self.ancestors(from).find(|&op| self.has(op, Traits::SYMBOL_TABLE) || could_be_table(op))?;
        self.has(table, Traits::SYMBOL_TABLE).then_some(table)
    }

    /// What a symbol reference on `from` names.
    pub fn resolve_symbol(&self, from: Op, reference: Attr) -> Option<Op> {
        reference.as_symbol()?.iter().try_fold(self.nearest_symbol_table(from)?, |table, name| {
            self.symbol_in(table, name.as_bytes()).filter(|_| self.has(table, Traits::SYMBOL_TABLE))
        })
    }

    pub(super) fn forget_symbol(&mut self, op: Op) {
        if let Some(block) = self[op].block
            && !self.symbols.get_mut().is_empty()
            && self.symbol_name(op).is_some()
        {
            self.symbols.get_mut().remove(&block);
        }
    }
}
