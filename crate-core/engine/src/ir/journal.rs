//! The primitive edits. Applying one yields its inverse, so the same record serves undo and redo.

use super::arena::{Links, Uses};
use super::{Attr, Block, Ir, Op, Region, Type, Use, Value, Values};

/// A place in a block: before an op, or else at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub block: Block,
    pub before: Option<Op>,
}

#[derive(Clone)]
pub enum Edit {
    /// `None` takes the op out of its block.
    PlaceOp(Op, Option<Position>),
    /// Into a region, before a block or else at the end.
    PlaceBlock(Block, Option<(Region, Option<Block>)>),
    /// Points a use at a value, and links it into that value's list after another use or else first.
    Target {
        slot: Use,
        value: Value,
        linked: bool,
        after: Option<Use>,
    },
    Uses(Op, Box<Uses>),
    Arguments(Block, Box<Values>),
    Attrs(Op, Attr),
    Location(Op, Option<Attr>),
    Retype(Value, Type),
}

const ORDER_GAP: u64 = 1 << 28;

impl Ir {
    pub fn start_journal(&mut self) {
        self.journal.get_or_insert_default();
    }

    /// The number of edits in effect, which names the present state.
    #[inline(always)]
    pub fn mark(&self) -> usize {
        self.applied
    }

    /// The records between two marks. Those in effect hold what was there before.
    pub fn edits(&self, marks: std::ops::Range<usize>) -> &[Edit] {
        self.journal.as_ref().and_then(|journal| journal.get(marks)).unwrap_or_default()
    }

    /// Undoes or redoes up to a mark.
    pub fn seek(&mut self, mark: usize) {
        let Some(mut journal) = self.journal.take() else { return };
        while self.applied > mark {
            self.applied -= 1;
            self.swap(&mut journal[self.applied]);
        }
        while self.applied < mark.min(journal.len()) {
            self.swap(&mut journal[self.applied]);
            self.applied += 1;
        }
        self.journal = Some(journal);
    }

    /// Undoes up to a mark, for good.
    pub fn roll_back(&mut self, mark: usize) {
        if self.journal.as_ref().is_some_and(|journal| journal.len() > mark) {
            self.seek(mark);
            self.journal.iter_mut().for_each(|journal| journal.truncate(mark));
        }
    }

    /// Makes the present state the first one.
    pub fn forget_history(&mut self) {
        self.journal.iter_mut().for_each(Vec::clear);
        self.applied = 0;
        self.forgets_history = true;
    }

    pub(super) fn has_only_present_state(&self) -> bool {
        self.forgets_history && self.journal.as_ref().is_none_or(Vec::is_empty)
    }

    /// Takes away the edits that are not in effect, so that others can be tried and rolled back from here.
    pub fn take_future(&mut self) -> Vec<Edit> {
        self.journal.as_mut().map(|journal| journal.split_off(self.applied)).unwrap_or_default()
    }

    pub fn restore_future(&mut self, mut future: Vec<Edit>) {
        self.journal.iter_mut().for_each(|journal| journal.append(&mut future));
    }

    pub(super) fn edit(&mut self, mut edit: Edit) {
        self.swap(&mut edit);
        if let Some(journal) = &mut self.journal {
            debug_assert_eq!(self.applied, journal.len(), "an earlier state was edited");
            journal.push(edit);
            self.applied += 1;
        }
    }

    fn swap(&mut self, edit: &mut Edit) {
        use std::mem::swap;
        match edit {
            Edit::PlaceOp(op, position) => {
                let old = self.unlink_op(*op);
                if let Some(position) = *position {
                    self.link_op(*op, position);
                }
                *position = old;
            }
            Edit::PlaceBlock(block, place) => {
                let old = self.unlink_block(*block);
                if let Some((region, before)) = *place {
                    self.link_block(*block, region, before);
                }
                *place = old;
            }
            Edit::Target { slot, value, linked, after } => {
                let old_after = self.unlink_use(*slot);
                swap(&mut self[*slot].value, value);
                swap(&mut self[*slot].linked, linked);
                if self[*slot].linked {
                    self.link_use(*slot, *after);
                }
                *after = old_after;
            }
            Edit::Uses(op, uses) => {
                for (position, &slot) in uses.iter().enumerate() {
                    self[slot].position = position as u32;
                }
                swap(&mut self[*op].uses, uses);
            }
            Edit::Arguments(block, args) => {
                for (position, &arg) in args.iter().enumerate() {
                    self[arg].position = position as u32;
                }
                swap(&mut self[*block].args, args);
            }
            Edit::Attrs(op, attrs) => {
                self.forget_symbol(*op);
                swap(&mut self[*op].attrs, attrs);
                self.forget_symbol(*op);
            }
            Edit::Location(op, location) => swap(&mut self[*op].location, location),
            Edit::Retype(value, ty) => swap(&mut self[*value].ty, ty),
        }
    }

    fn unlink_op(&mut self, op: Op) -> Option<Position> {
        self.forget_symbol(op);
        let block = self[Links(op)].block.take()?;
        let prev = self[Links(op)].prev.take();
        let next = self[Links(op)].next.take();
        self.join_ops(block, prev, next);
        Some(Position { block, before: next })
    }

    fn link_op(&mut self, op: Op, Position { block, before }: Position) {
        let prev = before.map_or(self[block].last, |next| self[Links(next)].prev);
        self[Links(op)].block = Some(block);
        self.join_ops(block, prev, Some(op));
        self.join_ops(block, Some(op), before);
        self.number_op(op);
        self.forget_symbol(op);
    }

    #[inline(always)]
    fn join_ops(&mut self, block: Block, prev: Option<Op>, next: Option<Op>) {
        match prev {
            Some(prev) => self[Links(prev)].next = next,
            None => self[block].first = next,
        }
        match next {
            Some(next) => self[Links(next)].prev = prev,
            None => self[block].last = prev,
        }
    }

    /// Where there is no gap, spreads out the shortest run of following ops that has room for its length squared.
    fn number_op(&mut self, op: Op) {
        let Some(prev) = self[Links(op)].prev else {
            self[op].order = self[Links(op)].next.map_or(1 << 62, |next| self[next].order - ORDER_GAP);
            return;
        };
        let base = self[prev].order;
        let mut count = 1;
        let mut end = self[Links(op)].next;
        while let Some(next) = end.filter(|&next| self[next].order - base <= count * count) {
            count += 1;
            end = self[Links(next)].next;
        }
        let gap = end.map_or(ORDER_GAP, |end| (self[end].order - base) / (count + 1));
        let mut current = Some(op);
        for step in 1..=count {
            let Some(op) = current else { break };
            self[op].order = base + gap * step;
            current = self[Links(op)].next;
        }
    }

    fn unlink_block(&mut self, block: Block) -> Option<(Region, Option<Block>)> {
        let region = self[block].region.take()?;
        let prev = self[block].prev.take();
        let next = self[block].next.take();
        self.join_blocks(region, prev, next);
        self.later_blocks -= usize::from(prev.or(next).is_some());
        Some((region, next))
    }

    fn link_block(&mut self, block: Block, region: Region, before: Option<Block>) {
        let prev = before.map_or(self[region].last, |next| self[next].prev);
        self[block].region = Some(region);
        self.later_blocks += usize::from(prev.or(before).is_some());
        self.join_blocks(region, prev, Some(block));
        self.join_blocks(region, Some(block), before);
    }

    fn join_blocks(&mut self, region: Region, prev: Option<Block>, next: Option<Block>) {
        match prev {
            Some(prev) => self[prev].next = next,
            None => self[region].first = next,
        }
        match next {
            Some(next) => self[next].prev = prev,
            None => self[region].last = prev,
        }
    }

    /// Gives the use that it stood after.
    fn unlink_use(&mut self, slot: Use) -> Option<Use> {
        let prev = self[slot].prev.take();
        let next = self[slot].next.take();
        if self[slot].linked {
            self.join_uses(self[slot].value, prev, next);
        }
        prev
    }

    fn link_use(&mut self, slot: Use, after: Option<Use>) {
        let value = self[slot].value;
        let next = after.map_or(self[value].first_use, |prev| self[prev].next);
        self.join_uses(value, after, Some(slot));
        self.join_uses(value, Some(slot), next);
    }

    #[inline(always)]
    fn join_uses(&mut self, value: Value, prev: Option<Use>, next: Option<Use>) {
        match prev {
            Some(prev) => self[prev].next = next,
            None => self[value].first_use = next,
        }
        if let Some(next) = next {
            self[next].prev = prev;
        }
    }
}
