//! Finding symbols by name.

use rustc_hash::FxHashMap;

use super::{Attr, Block, Ir, Op};
use crate::define::{Function, Traits};

pub const SYMBOL_NAME: &str = "sym_name";

/// For each block that was searched, the first op of each name.
pub(super) type SymbolIndex = FxHashMap<Block, FxHashMap<&'static [u8], Op>>;

impl Ir {
    pub fn symbol_name(&self, op: Op) -> Option<&'static [u8]> {
        self.probe(op).attr(SYMBOL_NAME)?.as_bytes()
    }

    pub fn is_symbol(&self, op: Op) -> bool {
        self.has(op, Traits::SYMBOL) && self.symbol_name(op).is_some()
    }

    /// Whether no reference from outside can reach into the op.
    pub fn hides_symbols(&self, op: Op) -> bool {
        !self.has(op, Traits::SYMBOL_TABLE) || !self.is_symbol(op) || self.is_private_symbol(op)
    }

    pub fn is_private_symbol(&self, op: Op) -> bool {
        self.probe(op).attr("sym_visibility").and_then(Attr::as_str) == Some("private")
    }

    pub fn is_public_symbol(&self, op: Op) -> bool {
        self.probe(op).attr("sym_visibility").and_then(Attr::as_str).is_none_or(|visibility| visibility == "public")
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
        let table =
            self.ancestors(from).find(|&op| self.has(op, Traits::SYMBOL_TABLE) || self.could_be_symbol_table(op))?;
        self.has(table, Traits::SYMBOL_TABLE).then_some(table)
    }

    /// What a symbol reference on `from` names.
    pub fn resolve_symbol(&self, from: Op, reference: Attr) -> Option<Op> {
        self.symbol_path(self.nearest_symbol_table(from)?, reference).pop()
    }

    /// What a reference names when the program runs. Unlike MLIR, which cannot see past an unknown op, this takes one for
    /// a symbol table wherever it holds the symbol, and finds unknown functions by the names in their text.
    pub fn locate_symbol(&self, from: Op, reference: Attr) -> Option<Op> {
        if let Some(found) = self.resolve_symbol(from, reference) {
            return Some(found);
        }
        for table in self.ancestors(from) {
            let is_table = self.has(table, Traits::SYMBOL_TABLE);
            if !is_table && !self.could_be_symbol_table(table) {
                continue;
            }
            let found = match reference.as_symbol()? {
                [name] => {
                    self.symbol_in(table, name.as_bytes()).or_else(|| self.unknown_function(table, name.as_bytes()))
                }
                _ => self.symbol_path(table, reference).pop(),
            };
            if found.is_some() || is_table {
                return found;
            }
        }
        None
    }

    fn unknown_function(&self, table: Op, name: &[u8]) -> Option<Op> {
        let mut unknown = self.children(table).filter(|&op| self.has(op, Traits::UNCHECKED));
        unknown.find(|&op| Function::of(self, op).and_then(|function| function.name(self)) == Some(name))
    }

    /// What each part of a reference names, starting in a table. Empty if a part names nothing.
    pub fn symbol_path(&self, mut table: Op, reference: Attr) -> Vec<Op> {
        let path = reference.as_symbol().unwrap_or_default().iter().map(|name| {
            table = self.symbol_in(table, name.as_bytes()).filter(|_| self.has(table, Traits::SYMBOL_TABLE))?;
            Some(table)
        });
        path.collect::<Option<_>>().unwrap_or_default()
    }

    /// The symbol references in an op's attributes, at any depth.
    pub fn references(&self, op: Op) -> Vec<Attr> {
        let mut found = Vec::new();
        let mut pending = vec![self.attrs(op)];
        let mut seen = rustc_hash::FxHashSet::default();
        while let Some(attr) = pending.pop() {
            // By sharing its parts, an attribute can be far larger than its text.
            if attr.summary().size > 100 && !seen.insert(attr) {
                continue;
            }
            found.extend(attr.as_symbol().map(|_| attr));
            attr.kind().for_each_child(&mut |_| {}, &mut |child| pending.push(child));
        }
        found
    }

    /// The op and those in it, but not those inside symbol tables. `None` if an unknown op could be such a table, or
    /// could hide references in its text.
    pub fn ops_in_scope(&self, op: Op) -> Option<Vec<Op>> {
        let mut found = Vec::new();
        let mut pending = vec![op];
        while let Some(op) = pending.pop() {
            if self.could_be_symbol_table(op) || self.has(op, Traits::VERBATIM) {
                return None;
            }
            found.push(op);
            if !self.has(op, Traits::SYMBOL_TABLE) {
                pending.extend(self.children(op));
            }
        }
        Some(found)
    }

    fn could_be_symbol_table(&self, op: Op) -> bool {
        self.has(op, Traits::UNCHECKED) && self.region_count(op) == 1
    }

    pub(super) fn forget_symbol(&mut self, op: Op) {
        if let Some(block) = self.block(op)
            && !self.symbols.get_mut().is_empty()
            && self.symbol_name(op).is_some()
        {
            self.symbols.get_mut().remove(&block);
        }
    }
}
