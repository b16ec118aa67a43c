//! Changes, made of journalled edits. Rules go through the `Rewriter`, which also tells the driver.

use rustc_hash::FxHashMap;

use super::arena::Uses;
use super::{Attr, Block, Edit, Ir, Op, Owner, Position, Region, Type, Use, Value, Values};
use crate::problem::Span;

/// MLIR's `IRMapping`: the value that stands for each original in a clone. An unmapped value stands for itself.
#[derive(Clone, Default)]
pub struct Mapping {
    values: FxHashMap<Value, Value>,
}

impl Mapping {
    pub fn map(&mut self, from: Value, to: Value) {
        self.values.insert(from, to);
    }

    pub fn map_all(&mut self, from: &[Value], to: &[Value]) {
        self.values.extend(from.iter().copied().zip(to.iter().copied()));
    }

    pub fn get(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }
}

impl Ir {
    pub fn place_op(&mut self, op: Op, position: Position) {
        if position.before != Some(op) {
            self.edit(Edit::PlaceOp(op, Some(position)));
        }
    }

    pub fn place_block(&mut self, block: Block, region: Region, before: Option<Block>) {
        if before != Some(block) {
            self.edit(Edit::PlaceBlock(block, Some((region, before))));
        }
    }

    /// Takes an op out of its block and out of its operands' use lists. What is nested in it stays as it is.
    pub fn remove_op(&mut self, op: Op) {
        for index in 0..self[op].uses.len() {
            self.drop_use(self[op].uses[index]);
        }
        self.edit(Edit::PlaceOp(op, None));
    }

    pub fn remove_block(&mut self, block: Block) {
        self.edit(Edit::PlaceBlock(block, None));
    }

    /// The use goes to the front of the value's list, as in MLIR, where that order steers rewriting.
    pub fn set_use(&mut self, slot: Use, value: Value) {
        self.met_unknown_type |= value == Value::MISSING;
        self.edit(Edit::Target { slot, value, linked: true, after: None });
    }

    fn drop_use(&mut self, slot: Use) {
        self.edit(Edit::Target { slot, value: self[slot].value, linked: false, after: None });
    }

    pub fn replace_uses(&mut self, from: Value, to: Value) {
        if from == to {
            return;
        }
        while let Some(slot) = self[from].first_use {
            self.set_use(slot, to);
        }
    }

    /// Replaces a range of operands by any number of values. Those after it are linked anew if they shift.
    pub fn splice_operands(&mut self, op: Op, range: std::ops::Range<usize>, values: &[Value]) {
        let count = self.operand_count(op);
        let start = range.start.min(count);
        let end = range.end.clamp(start, count);
        let old = Uses::from_slice(&self[op].uses);
        if values.len() == end - start {
            for (&slot, &value) in old[start..end].iter().zip(values) {
                self.set_use(slot, value);
            }
            return;
        }
        for &slot in &old[start..end] {
            self.drop_use(slot);
        }
        let mut uses = Uses::from_slice(&old[..start]);
        uses.extend(values.iter().map(|&value| self.new_use(op, value)));
        uses.extend_from_slice(&old[end..]);
        for &slot in &uses[start..start + values.len() + count - end] {
            self.set_use(slot, self[slot].value);
        }
        self.edit(Edit::Uses(op, Box::new(uses)));
    }

    pub fn set_attrs(&mut self, op: Op, dictionary: Attr) {
        self.constants.hold(dictionary);
        self.edit(Edit::Attrs(op, dictionary));
    }

    pub fn set_location(&mut self, op: Op, location: Option<Attr>) {
        if self[op].location != location {
            if let Some(location) = location {
                self.constants.hold(location);
            }
            self.edit(Edit::Location(op, location));
        }
    }

    pub fn set_type(&mut self, value: Value, ty: Type) {
        if value != Value::MISSING {
            self.met_unknown_type |= ty.is_unknown();
            self.edit(Edit::Retype(value, ty));
        }
    }

    /// Moves an op's place in the input. Only for an op that the present step made: undoing does not restore it.
    pub fn set_span(&mut self, op: Op, span: Span) {
        self[op].span = span;
    }

    pub fn set_value_span(&mut self, value: Value, span: Span) {
        self[value].span = span;
    }

    pub fn add_args(&mut self, block: Block, types: &[Type]) -> Values {
        let added: Values = types.iter().map(|&ty| self.new_value(ty, Owner::Argument(block), 0)).collect();
        let mut all = self.args(block);
        all.extend_from_slice(&added);
        self.set_args(block, all);
        added
    }

    /// Reorders a block's arguments, or leaves some out.
    pub fn set_args(&mut self, block: Block, args: Values) {
        if args != self[block].args {
            self.edit(Edit::Arguments(block, Box::new(args)));
        }
    }

    /// A deep copy that is in no block yet.
    pub fn clone_op(&mut self, op: Op, mapping: &mut Mapping) -> Op {
        let copy = self.clone_without_regions(op, mapping);
        for (from, to) in self.regions(op).into_iter().zip(self.regions(copy)) {
            self.clone_region(from, to, mapping);
        }
        copy
    }

    fn clone_without_regions(&mut self, op: Op, mapping: &mut Mapping) -> Op {
        let mut draft = self.draft_of(op);
        draft.operands.iter_mut().for_each(|value| *value = mapping.get(*value));
        draft.regions = self.regions(op).iter().map(|_| self.new_region()).collect();
        let copy = self.create(draft, self.span(op));
        self[copy].location = self[op].location;
        self[copy].exemption = self[op].exemption;
        mapping.map_all(&self.results(op), &self.results(copy));
        copy
    }

    /// Appends copies of a region's blocks to another. Arguments that are already mapped are left out.
    pub fn clone_region(&mut self, from: Region, to: Region, mapping: &mut Mapping) {
        let mut copies = Vec::new();
        for block in self.blocks(from).collect::<Vec<_>>() {
            let copy = self.new_block();
            self.place_block(copy, to, None);
            mapping.map(self[block].label, self[copy].label);
            let args: Values = self.args(block).into_iter().filter(|&arg| mapping.get(arg) == arg).collect();
            let new_args = self.add_args(copy, &self.types(&args));
            for (&old, &new) in args.iter().zip(&new_args) {
                mapping.map(old, new);
                self.set_argument_location(new, self.value_location(old));
            }
            for op in self.ops(block).collect::<Vec<_>>() {
                let op_copy = self.clone_without_regions(op, mapping);
                self.place_op(op_copy, Position { block: copy, before: None });
                copies.push((op, op_copy));
            }
        }
        // A value may be used before it is defined, so operands can be mapped only once every op has its copy. As in
        // MLIR, nested regions are cloned after that, which decides the order of use lists.
        for (op, copy) in copies {
            for (old, new) in self[op].uses.clone().into_iter().zip(self[copy].uses.clone()) {
                self.set_use(new, mapping.get(self[old].value));
            }
            for (from, to) in self.regions(op).into_iter().zip(self.regions(copy)) {
                self.clone_region(from, to, mapping);
            }
        }
    }
}
