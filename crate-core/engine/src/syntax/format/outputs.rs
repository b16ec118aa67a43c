//! Where the parts of an op go as a format, or one of its custom directives, parses them.

use smallvec::SmallVec;

use super::Part;
use crate::ir::{Attr, Block, Draft, Region, Type, Types};
use crate::syntax::Operand;

type Operands = SmallVec<[Operand; 2]>;

/// The operands and types parsed so far. Operands wait here, unresolved, until all types are known.
#[derive(Default)]
pub(super) struct Pending {
    operands: SmallVec<[Parsed<Operands>; 3]>,
    types: SmallVec<[Parsed<Types>; 3]>,
}

struct Parsed<T> {
    part: Part,
    items: T,
}

impl Pending {
    pub(super) fn operands(&self, part: Part) -> Option<&[Operand]> {
        self.operands.iter().find(|parsed| parsed.part == part).map(|parsed| parsed.items.as_slice())
    }

    pub(super) fn types(&self, part: Part) -> Option<&[Type]> {
        self.types.iter().find(|parsed| parsed.part == part).map(|parsed| parsed.items.as_slice())
    }

    pub(super) fn push_types(&mut self, part: Part, types: &[Type]) {
        self.types.push(Parsed { part, items: Types::from_slice(types) });
    }
}

/// A directive's parameters, for parsing. What it does not set stays empty.
pub struct Outputs<'a> {
    pub draft: &'a mut Draft,
    pub(super) pending: &'a mut Pending,
    pub(super) parts: &'a [Part],
}

impl Outputs<'_> {
    pub fn set_operands(&mut self, index: usize, operands: &[Operand]) {
        self.pending.operands.push(Parsed { part: self.parts[index], items: Operands::from_slice(operands) });
    }

    /// For a slot that is a list of lists.
    pub fn set_operand_lists(&mut self, index: usize, lists: &[Vec<Operand>]) {
        self.set_operands(index, &lists.concat());
        if let Part::Operand(slot) = self.parts[index]
            && let Some(name) = self.draft.def.operands[slot].lengths
        {
            self.draft.set_attr(name, Attr::i32s(&lists.iter().map(|list| list.len() as i64).collect::<Vec<_>>()));
        }
    }

    pub fn set_types(&mut self, index: usize, types: &[Type]) {
        self.pending.push_types(self.parts[index], types);
    }

    pub fn set_attr(&mut self, index: usize, value: impl Into<Option<Attr>>) {
        if let Part::Attr(attr) = self.parts[index] {
            self.draft.set_attr(self.draft.def.attrs[attr].name, value);
        }
    }

    pub fn set_regions(&mut self, index: usize, regions: &[Region]) {
        let slot = if let Part::Region(slot) = self.parts[index] { slot } else { 0 };
        put(&mut self.draft.regions, slot, regions, Region::MISSING);
    }

    pub fn set_successors(&mut self, index: usize, blocks: &[Block]) {
        let slot = if let Part::Successor(slot) = self.parts[index] { slot } else { 0 };
        put(&mut self.draft.successors, slot, blocks, Block::MISSING);
    }

    /// For a `ref(…)` parameter.
    pub fn operands(&self, index: usize) -> &[Operand] {
        self.pending.operands(self.parts[index]).unwrap_or_default()
    }

    /// For a `ref(…)` parameter.
    pub fn types(&self, index: usize) -> &[Type] {
        self.pending.types(self.parts[index]).unwrap_or_default()
    }

    /// For a `ref(…)` parameter.
    pub fn attr(&self, index: usize) -> Option<Attr> {
        let Part::Attr(attr) = self.parts[index] else { return None };
        self.draft.get_attr(self.draft.def.attrs[attr].name)
    }
}

/// A format may spell regions and successors in another order than they are declared in.
fn put<T: Copy>(all: &mut Vec<T>, slot: usize, items: &[T], gap: T) {
    if !items.is_empty() {
        all.resize(all.len().max(slot + items.len()), gap);
        all[slot..slot + items.len()].copy_from_slice(items);
    }
}
