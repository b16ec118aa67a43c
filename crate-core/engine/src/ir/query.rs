//! Questions about one op or value.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Attr, Block, Ir, Name, Op, Owner, SEGMENT_SIZES, Type, Types, Use, Value, Values};
use crate::define::{Arity, Exemption, Forwarded, OpDef, Semantics, Slot, Traits};
use crate::problem::Span;

/// A value or a constant: what a fold gives, and what a size that may be static is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mixed {
    Value(Value),
    Attr(Attr),
}

impl Mixed {
    pub fn index(number: i64) -> Mixed {
        Mixed::Attr(Attr::index(number))
    }

    pub fn value(self) -> Option<Value> {
        if let Mixed::Value(value) = self { Some(value) } else { None }
    }

    pub fn attr(self) -> Option<Attr> {
        if let Mixed::Attr(attr) = self { Some(attr) } else { None }
    }
}

impl From<Value> for Mixed {
    fn from(value: Value) -> Mixed {
        Mixed::Value(value)
    }
}

impl From<Attr> for Mixed {
    fn from(attr: Attr) -> Mixed {
        Mixed::Attr(attr)
    }
}

/// Ops.
impl Ir {
    pub fn def(&self, op: Op) -> &'static OpDef {
        self[op].def
    }

    pub fn is(&self, op: Op, def: &OpDef) -> bool {
        self[op].def == def
    }

    pub fn has(&self, op: Op, traits: Traits) -> bool {
        self[op].def.traits.contains(traits)
    }

    /// Whether the op has the trait or, being unknown, could have it.
    pub fn might_have(&self, op: Op, traits: Traits) -> bool {
        self[op].def.traits.intersects(traits.union(Traits::UNCHECKED))
    }

    pub fn name(&self, op: Op) -> &'static str {
        self.own_names.get(&op).map_or(self[op].def.name, |name| name.as_str())
    }

    /// The op's name in the input, or that of the op which it replaced.
    pub fn span(&self, op: Op) -> Span {
        self[op].span
    }

    pub fn location(&self, op: Op) -> Option<Attr> {
        self[op].location
    }

    pub fn operand_count(&self, op: Op) -> usize {
        self[op].uses.len() - self[op].successor_count as usize
    }

    pub fn operand_uses(&self, op: Op) -> &[Use] {
        &self[op].uses[..self.operand_count(op)]
    }

    pub fn operands(&self, op: Op) -> Values {
        let slots = self.operand_uses(op);
        gather(slots.len(), |index| self[slots[index]].value)
    }

    pub fn operand(&self, op: Op, index: usize) -> Value {
        self.operand_uses(op).get(index).map_or(Value::MISSING, |&slot| self[slot].value)
    }

    pub fn operand_type(&self, op: Op, index: usize) -> Type {
        self.ty(self.operand(op, index))
    }

    pub fn operand_types(&self, op: Op) -> Types {
        let slots = self.operand_uses(op);
        gather(slots.len(), |index| self.ty(self[slots[index]].value))
    }

    /// Where the operands of the declared slot number `slot` stand.
    pub fn group_range_at(&self, op: Op, slot: usize) -> Range<usize> {
        let def = self.def(op);
        let count = self.operand_count(op);
        if !def.has_segment_sizes() {
            return evenly_split(def.operands, slot, count);
        }
        segment(self.probe(op).ints(SEGMENT_SIZES), slot, count)
    }

    pub fn group_at(&self, op: Op, slot: usize) -> Values {
        self.operands_in(op, self.group_range_at(op, slot))
    }

    pub fn operands_in(&self, op: Op, range: Range<usize>) -> Values {
        gather(range.len(), |index| self.operand(op, range.start + index))
    }

    pub fn result_count(&self, op: Op) -> usize {
        self[op].result_count as usize
    }

    pub fn results(&self, op: Op) -> Values {
        let first = self[op].first_result.index();
        gather(self.result_count(op), |index| Value::from_index(first + index))
    }

    /// The first result.
    pub fn result(&self, op: Op) -> Value {
        self.result_at(op, 0)
    }

    pub fn result_at(&self, op: Op, index: usize) -> Value {
        if index < self.result_count(op) {
            Value::from_index(self[op].first_result.index() + index)
        } else {
            Value::MISSING
        }
    }

    /// The results of the declared slot number `slot`.
    pub fn result_group_at(&self, op: Op, slot: usize) -> Values {
        let range = evenly_split(self.def(op).results, slot, self.result_count(op));
        gather(range.len(), |index| self.result_at(op, range.start + index))
    }

    /// The type of the first result.
    pub fn result_type(&self, op: Op) -> Type {
        self.ty(self.result(op))
    }

    pub fn result_types(&self, op: Op) -> Types {
        self.types(&self.results(op))
    }

    pub fn has_unused_results_only(&self, op: Op) -> bool {
        let first = self[op].first_result.index();
        self.values[first..first + self.result_count(op)].iter().all(|result| result.first_use.is_none())
    }

    /// All attributes, inherent or not, as a dictionary.
    pub fn attrs(&self, op: Op) -> Attr {
        self[op].attrs
    }

    /// The attributes that the op's definition does not declare.
    pub fn discardable_attrs(&self, op: Op) -> Vec<(Name, Attr)> {
        self.attrs(op).entries().iter().copied().filter(|(name, _)| !self.def(op).is_inherent(name)).collect()
    }

    pub fn successors(&self, op: Op) -> Vec<Block> {
        (0..self.successor_count(op)).map(|index| self.successor(op, index)).collect()
    }

    pub fn successor_count(&self, op: Op) -> usize {
        self[op].successor_count as usize
    }

    pub fn successor(&self, op: Op, index: usize) -> Block {
        match self[op].uses.get(self.operand_count(op) + index).map(|&slot| self.owner(self[slot].value)) {
            Some(Owner::Label(block)) => block,
            _ => Block::MISSING,
        }
    }

    /// What a branch passes to a successor, and where those operands stand. `None` for other ops.
    pub fn forwarded(&self, op: Op, successor: usize) -> Option<(Forwarded, Range<usize>)> {
        let forwarded = self.def(op).forwards?(successor);
        let all = self.group_range(op, forwarded.slot);
        let Some(list) = forwarded.list else { return Some((forwarded, all)) };
        let lengths = self.ints(op, self.def(op).operands.iter().find(|slot| slot.name == forwarded.slot)?.lengths?);
        let length = |lists: usize| lengths.iter().take(lists).map(|&length| length.max(0)).sum::<i64>();
        let end = |lists: usize| all.start + length(lists).min(all.len() as i64) as usize;
        Some((forwarded, end(list)..end(list + 1)))
    }

    pub fn forwarded_values(&self, op: Op, successor: usize) -> Values {
        self.operands_in(op, self.forwarded(op, successor).map_or(0..0, |(_, range)| range))
    }

    /// Whether Crease does not know the op, the type of something that it takes or gives, or the rules that it follows.
    pub fn is_unknown(&self, op: Op) -> bool {
        self.is_or_has_unknown(op) || self.exemption(op).is_some()
    }

    fn is_or_has_unknown(&self, op: Op) -> bool {
        self.has(op, Traits::UNCHECKED)
            || (self.met_unknown_type || self.origin.has_newer_types) && self.has_unknown_type(op)
    }

    /// Whether Crease cannot tell what the op means, and so neither rewrites nor runs it. Unless it is unknown too, the
    /// verifier still looks at it.
    pub fn is_unchecked(&self, op: Op) -> bool {
        self.is_unknown(op) || self.foreign_attr(op).is_some()
    }

    /// What the op does when it runs. Nothing is known of an unchecked one, unless it only follows a laxer verifier.
    pub fn semantics(&self, op: Op) -> &'static Semantics {
        let runs = matches!(self.exemption(op), None | Some(Exemption::Runs));
        let is_plain = runs && !self.is_or_has_unknown(op) && self.foreign_attr(op).is_none();
        if is_plain { self.def(op).semantics } else { &Semantics::UNSTATED }
    }

    #[cold]
    fn has_unknown_type(&self, op: Op) -> bool {
        self.operand_types(op)
            .iter()
            .chain(&self.result_types(op))
            .any(|ty| ty.is_unknown() || ty.element().is_newer_builtin())
    }
}

/// Values and their uses.
impl Ir {
    pub fn ty(&self, value: Value) -> Type {
        self[value].ty
    }

    pub fn types(&self, values: &[Value]) -> Types {
        gather(values.len(), |index| self.ty(values[index]))
    }

    pub fn owner(&self, value: Value) -> Owner {
        self[value].owner
    }

    /// Which result or block argument it is.
    pub fn position(&self, value: Value) -> usize {
        self[value].position as usize
    }

    /// The value's name in the input, with its `%`.
    pub fn name_span(&self, value: Value) -> Option<Span> {
        let span = self[value].span;
        (span.start != span.end).then_some(span)
    }

    /// Where to point when a message speaks of the value's definition.
    pub fn value_span(&self, value: Value) -> Span {
        let holder = || self.defining_op(value).or_else(|| self.block_parent(self.defining_block(value)?));
        self.name_span(value).or_else(|| holder().map(|op| self.span(op))).unwrap_or_default()
    }

    pub fn defining_op(&self, value: Value) -> Option<Op> {
        if let Owner::Result(op) = self[value].owner { Some(op) } else { None }
    }

    /// The op that defines the value, if it is of that kind.
    pub fn made_by(&self, value: Value, def: &OpDef) -> Option<Op> {
        self.defining_op(value).filter(|&op| self.is(op, def) && !self.is_unchecked(op))
    }

    /// The block, if the value is one of its arguments.
    pub fn argument_of(&self, value: Value) -> Option<Block> {
        if let Owner::Argument(block) = self[value].owner { Some(block) } else { None }
    }

    pub fn defining_block(&self, value: Value) -> Option<Block> {
        self.argument_of(value).or_else(|| self.block(self.defining_op(value)?))
    }

    /// The attribute of the constant op that defines the value.
    pub fn constant(&self, value: Value) -> Option<Attr> {
        if !self.assumed.is_empty()
            && let Some(&(_, assumed)) = self.assumed.iter().find(|&&(held, _)| held == value)
        {
            return Some(assumed);
        }
        self.literal(value)
    }

    /// Like [`Ir::constant`], for a fold that in MLIR looks for a constant op, and so misses what only `sccp` knows.
    pub fn literal(&self, value: Value) -> Option<Attr> {
        let op = self.defining_op(value)?;
        self.def(op).constant?(self, op)
    }

    /// A scalar integer constant that fits 64 bits, sign-extended.
    pub fn constant_int(&self, item: impl Into<Mixed>) -> Option<i64> {
        match item.into() {
            Mixed::Value(value) => self.constant(value)?.as_int()?.try_i64(),
            Mixed::Attr(attr) => attr.as_int()?.try_i64(),
        }
    }

    /// The constant behind an operand.
    pub fn operand_constant(&self, op: Op, index: usize) -> Option<Attr> {
        self.constant(self.operand(op, index))
    }

    /// Newest first, as in MLIR.
    pub fn uses(&self, value: Value) -> impl Iterator<Item = Use> + '_ {
        std::iter::successors(self[value].first_use, |&slot| self[slot].next)
    }

    pub fn first_use(&self, value: Value) -> Option<Use> {
        self[value].first_use
    }

    /// Once for each use.
    pub fn users(&self, value: Value) -> impl Iterator<Item = Op> + '_ {
        self.uses(value).map(|slot| self[slot].user)
    }

    pub fn is_unused(&self, value: Value) -> bool {
        self[value].first_use.is_none()
    }

    pub fn has_one_use(&self, value: Value) -> bool {
        self.uses(value).take(2).count() == 1
    }

    pub fn user(&self, slot: Use) -> Op {
        self[slot].user
    }

    pub fn used_value(&self, slot: Use) -> Value {
        self[slot].value
    }

    /// Which operand of its user it is.
    pub fn use_index(&self, slot: Use) -> usize {
        self[slot].position as usize
    }
}

/// Several times as fast as collecting, for the few items that most ops have.
#[inline(always)]
fn gather<T: Copy>(count: usize, item: impl Fn(usize) -> T) -> SmallVec<[T; 4]> {
    if count == 0 {
        return SmallVec::new();
    }
    let mut all =
        if count <= 4 { SmallVec::from_buf_and_len([item(0); 4], count) } else { SmallVec::from_elem(item(0), count) };
    let items = all.as_mut_slice();
    let mut index = 1;
    while index < items.len() {
        items[index] = item(index);
        index += 1;
    }
    all
}

/// Where one of the segments with these sizes lies among `count` operands.
pub fn segment(sizes: &[i64], slot: usize, count: usize) -> Range<usize> {
    let mut range = 0..0;
    for &size in &sizes[..sizes.len().min(slot + 1)] {
        // In invalid IR a size may be negative, or claim more operands than are left.
        let left = count - range.end;
        let length = (size.max(0) as u64).min(left as u64) as usize;
        range = range.end..range.end + length;
    }
    if slot < sizes.len() { range } else { range.end..range.end }
}

/// The range of one slot when all slots of variable length are equally long.
pub(crate) fn evenly_split(slots: &[Slot], slot: usize, count: usize) -> Range<usize> {
    let variable = slots.iter().filter(|slot| slot.arity != Arity::One).count();
    if variable == 0 {
        return slot.min(slots.len()).min(count)..(slot + 1).min(slots.len()).min(count);
    }
    let length = count.saturating_sub(slots.len() - variable) / variable;
    let end = |taken: usize| {
        slots.iter().take(taken).map(|slot| if slot.arity == Arity::One { 1 } else { length }).sum::<usize>().min(count)
    };
    end(slot)..end(slot + 1)
}
