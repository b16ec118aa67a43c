//! The one way to change ops. Each method tells the driver what MLIR's rewriter would, in the same order.

use std::ops::{Deref, Range};
use std::rc::Rc;

use super::step::Attempt;
use super::worklist::Worklist;
use super::{Journal, Replacement, Trace, UserRules};
use crate::defects::{DYNAMIC_CONSTANT, REPLACEMENT_TYPE};
use crate::define::Guards;
use crate::ir::{Attr, Block, Draft, Ir, Mapping, Marks, Op, Position, SEGMENT_SIZES, Type, Use, Value};
use crate::problem::Span;

#[derive(Clone, Copy)]
pub(super) enum Event {
    Touched(Op),
    Erased(Op),
}

/// Tables as large as the whole IR, which a pass takes and puts back, so that each function costs only its own size.
#[derive(Default)]
pub struct Spare {
    pub worklist: Worklist,
    pub ops: Marks,
    pub values: Marks,
}

/// The source position and `loc` that new ops get.
#[derive(Clone, Copy, Default)]
pub(super) struct Origin {
    span: Span,
    pub(super) location: Option<Attr>,
}

/// Reads as an [`Ir`]. Changes belong inside [`Rewriter::step`].
pub struct Rewriter {
    pub(super) ir: Ir,
    pub(super) guards: Guards,
    pub disabled_rules: Vec<String>,
    pub(super) position: Position,
    pub(super) origin: Origin,
    /// The op whose contents the driver is working on; with `None`, nobody listens.
    pub(super) scope: Option<Op>,
    pub(super) events: Vec<Event>,
    pub(super) attempt: Attempt,
    pub spare: Spare,
    pub trace: Trace,
    pub user_rules: Rc<dyn UserRules>,
}

impl Deref for Rewriter {
    type Target = Ir;

    fn deref(&self) -> &Ir {
        &self.ir
    }
}

impl Rewriter {
    pub fn new(
        mut ir: Ir,
        guards: Guards,
        disabled_rules: Vec<String>,
        user_rules: Rc<dyn UserRules>,
        trace: Trace,
    ) -> Rewriter {
        ir.start_journal();
        Rewriter {
            position: ir.end_of(Block::MISSING),
            ir,
            guards,
            disabled_rules,
            origin: Origin::default(),
            scope: None,
            events: Vec::new(),
            attempt: Attempt::default(),
            spare: Spare::default(),
            trace,
            user_rules,
        }
    }

    pub fn insertion_point(&self) -> Position {
        self.position
    }

    /// `rw.insert_at(rw.after(op))`
    pub fn insert_at(&mut self, position: Position) {
        self.position = position;
    }

    /// New ops take their source position and `loc` from this op, rather than from the one the rule is applied to.
    pub fn locate_at(&mut self, op: Op) {
        self.origin = Origin { span: self.span(op), location: self.location(op) };
    }

    /// Like [`Rewriter::locate_at`], for the op or the block argument that defines a value.
    pub fn locate_at_value(&mut self, value: Value) {
        match self.defining_op(value) {
            Some(op) => self.locate_at(op),
            None => self.origin = Origin { span: self.value_span(value), location: self.value_location(value) },
        }
    }

    /// The ops that `create` makes get an unknown `loc`.
    pub fn without_location<T>(&mut self, create: impl FnOnce(&mut Rewriter) -> T) -> T {
        let outer = self.origin;
        self.origin.location = Some(Attr::unknown_location());
        let outcome = create(self);
        self.origin = outer;
        outcome
    }

    /// For a pattern that MLIR writes in TableGen: its new ops get a `loc` that fuses those of `root`, which it must
    /// replace, and of the ops that define `matched`. MLIR lists the ops below the root in post-order, and keeps only as
    /// many as the pattern names. A `ConstantLikeMatcher` names none, so its constant pushes the last op off the list.
    pub fn fuse_locations(&mut self, root: Op, matched: &[Value]) {
        // Along a chain of ops the fused locations take quadratic space, so they are made only to be printed.
        if self.has_all_locations() {
            let others = matched.iter().filter_map(|&value| self.value_location(value));
            let locations: Vec<_> = self.location(root).into_iter().chain(others).collect();
            self.set_location(root, Attr::fused_location(&locations, None));
            self.locate_at(root);
        }
    }

    /// Has the driver look at the op again, and at those around it. The methods here do so themselves.
    pub fn notify_modified(&mut self, op: Op) {
        let Some(scope) = self.scope else { return };
        let start = self.events.len();
        let mut next = Some(op);
        while let Some(ancestor) = next {
            if ancestor == scope {
                return;
            }
            self.events.push(Event::Touched(ancestor));
            next = self.parent(ancestor);
        }
        self.events.truncate(start);
    }

    /// Makes changes that the driver does not hear of, as MLIR does when a rule bypasses its rewriter.
    pub fn silently<T>(&mut self, change: impl FnOnce(&mut Rewriter) -> T) -> T {
        let scope = self.scope.take();
        let outcome = change(self);
        self.scope = scope;
        outcome
    }

    /// Inserts a new op. Without result types, it gets those that its definition implies.
    pub fn create(&mut self, mut draft: Draft) -> Op {
        draft.fill_in_regions(&mut self.ir);
        let op = self.ir.create(draft, self.origin.span);
        self.ir.set_location(op, self.origin.location);
        self.insert(op);
        if self.ir.complete_results(op).is_err() {
            self.attempt.refusal = Some("the new op would have no valid result type");
        }
        if self.attrs(op).summary().ill_formed {
            self.attempt.suspect.get_or_insert(&DYNAMIC_CONSTANT);
        }
        op
    }

    fn insert(&mut self, op: Op) {
        self.keep_position_valid();
        self.ir.place_op(op, self.position);
        self.notify_modified(op);
    }

    /// The op that new ones go before may have been moved to another block.
    fn keep_position_valid(&mut self) {
        if let Some(next) = self.position.before {
            self.position = self.before(next);
        }
    }

    /// Inserts a new op, and gives its first result.
    pub fn value(&mut self, draft: Draft) -> Value {
        let op = self.create(draft);
        self.result(op)
    }

    /// Inserts a deep copy.
    pub fn clone_op(&mut self, op: Op, mapping: &mut Mapping) -> Op {
        let copy = self.ir.clone_op(op, mapping);
        self.insert(copy);
        self.pre_order(copy).into_iter().skip(1).for_each(|nested| self.notify_modified(nested));
        copy
    }

    pub fn move_op(&mut self, op: Op, position: Position) {
        self.ir.place_op(op, position);
        self.notify_modified(op);
    }

    /// Replaces all uses of the op's results, and erases it.
    pub fn replace(&mut self, op: Op, values: &[Value]) {
        if values.len() != self.result_count(op) {
            self.attempt.refusal = Some("the replacement has another number of results");
            return;
        }
        for (index, &new) in values.iter().enumerate() {
            let old = self.result_at(op, index);
            self.pass_on_identity(op, old, new);
            self.replace_uses(old, new);
        }
        self.erase(op);
    }

    /// A value that this step made takes over the name of the one it replaces, and an op of the same kind its place.
    pub fn pass_on_identity(&mut self, op: Op, old: Value, new: Value) {
        if new.index() < self.attempt.first_new_value {
            return;
        }
        if let (Some(name), None) = (self.name_span(old), self.name_span(new)) {
            self.ir.set_value_span(new, name);
        }
        if let Some(new_op) = self.defining_op(new) {
            if self.trace.journal == Journal::Kept {
                self.attempt.replacements.push(Replacement { old: op, new: new_op });
            }
            if self.def(new_op) == self.def(op) {
                self.ir.set_span(new_op, self.ir.span(op));
            }
        }
    }

    /// Inserts a new op, and replaces `op` by it.
    pub fn replace_with(&mut self, op: Op, draft: Draft) -> Op {
        let outer = self.origin;
        self.locate_at(op);
        let new = self.create(draft);
        self.origin = outer;
        self.replace(op, &self.results(new));
        new
    }

    pub fn replace_uses(&mut self, from: Value, to: Value) {
        if from == to || self.ty(from) != self.ty(to) {
            return self.replace_uses_if(from, to, &|_, _| true);
        }
        while let Some(slot) = self.first_use(from) {
            self.set_use(slot, to);
        }
    }

    pub fn replace_uses_if(&mut self, from: Value, to: Value, condition: &dyn Fn(&Ir, Use) -> bool) {
        let uses: smallvec::SmallVec<[Use; 8]> = self.uses(from).filter(|&slot| condition(self, slot)).collect();
        if !uses.is_empty() && self.ty(from) != self.ty(to) {
            self.attempt.suspect.get_or_insert(&REPLACEMENT_TYPE);
        }
        uses.into_iter().for_each(|slot| self.set_use(slot, to));
    }

    /// Erases an op and all in it.
    pub fn erase(&mut self, op: Op) {
        if self.block(op).is_none() {
            return;
        }
        if self.position.before == Some(op) {
            self.position = self.after(op);
        }
        for index in (0..self.region_count(op)).rev() {
            let region = self.region(op, index);
            if self.has_one_block(region) && self.successor_count(self.terminator(self.body_at(op, index))) == 0 {
                self.empty_block(self.body_at(op, index));
                continue;
            }
            let mut seen = Default::default();
            let blocks: Vec<_> =
                self.blocks(region).flat_map(|block| self.blocks_in_post_order(block, &mut seen)).collect();
            blocks.into_iter().for_each(|block| self.empty_block(block));
        }
        if self.scope.is_some() {
            (0..self.operand_count(op)).for_each(|index| self.revisit_definition(self.operand(op, index), op));
            self.events.push(Event::Erased(op));
        }
        self.ir.remove_op(op);
    }

    /// A value that is about to have at most one user left may be dead, or open to single-use patterns.
    fn revisit_definition(&mut self, value: Value, leaving: Op) {
        let Some(definition) = self.defining_op(value) else { return };
        let mut others = self.users(value).filter(|&user| user != leaving);
        let has_few_users = others.next().is_none_or(|first| others.all(|user| user == first));
        drop(others);
        if has_few_users {
            self.notify_modified(definition);
        }
    }

    pub(super) fn empty_block(&mut self, block: Block) {
        while let Some(last) = self.last_op(block) {
            self.erase(last);
        }
    }

    pub fn set_use(&mut self, slot: Use, value: Value) {
        self.ir.set_use(slot, value);
        self.notify_modified(self.user(slot));
    }

    pub fn set_operand(&mut self, op: Op, index: usize, value: Value) {
        if let Some(&slot) = self.operand_uses(op).get(index) {
            self.set_use(slot, value);
        }
    }

    /// Replaces all operands. Segment sizes stay as they are.
    pub fn set_operands(&mut self, op: Op, values: &[Value]) {
        self.splice_operands(op, 0..self.operand_count(op), values);
    }

    pub fn splice_operands(&mut self, op: Op, range: Range<usize>, values: &[Value]) {
        self.ir.splice_operands(op, range, values);
        self.notify_modified(op);
    }

    /// Replaces the operands of a declared slot, and keeps the segment sizes right.
    pub fn set_group(&mut self, op: Op, name: &str, values: &[Value]) {
        self.splice_group(op, name, self.group_range(op, name), values);
    }

    fn splice_group(&mut self, op: Op, name: &str, range: Range<usize>, values: &[Value]) {
        let growth = values.len() as i64 - range.len() as i64;
        self.splice_operands(op, range, values);
        if let Some(slot) = self.def(op).operands.iter().position(|slot| slot.name == name) {
            self.grow_length(op, SEGMENT_SIZES, slot, growth);
        }
    }

    fn grow_length(&mut self, op: Op, attr: &'static str, index: usize, growth: i64) {
        let mut lengths = self.probe(op).ints(attr).to_vec();
        if growth != 0
            && let Some(length) = lengths.get_mut(index)
        {
            *length += growth;
            self.set_attr(op, attr, Attr::i32s(&lengths));
        }
    }

    /// Replaces a part of what a branch passes to one successor. `range` counts within those operands.
    pub fn splice_forwarded(&mut self, branch: Op, successor: usize, range: Range<usize>, values: &[Value]) {
        let Some((forwarded, all)) = self.forwarded(branch, successor) else { return };
        let range = (all.start + range.start).min(all.end)..all.start.saturating_add(range.end).min(all.end);
        let growth = values.len() as i64 - range.len() as i64;
        self.splice_group(branch, forwarded.slot, range, values);
        let slot = self.def(branch).operands.iter().find(|slot| slot.name == forwarded.slot);
        if let (Some(lengths), Some(list)) = (slot.and_then(|slot| slot.lengths), forwarded.list) {
            self.grow_length(branch, lengths, list, growth);
        }
    }

    /// Sets an attribute, or removes it for `None`.
    #[cfg_attr(debug_assertions, track_caller)]
    pub fn set_attr(&mut self, op: Op, name: &'static str, value: impl Into<Option<Attr>>) {
        self.def(op).check_attr_key(name);
        self.set_any_attr(op, name, value.into());
    }

    /// For a name that the op need not declare.
    pub fn set_any_attr(&mut self, op: Op, name: &'static str, value: Option<Attr>) {
        self.ir.set_attrs(op, self.ir.attrs(op).with_entry(name.into(), value));
        self.notify_modified(op);
    }

    /// Replaces the whole dictionary. Tells the driver nothing.
    pub fn set_attrs(&mut self, op: Op, attrs: Attr) {
        self.ir.set_attrs(op, attrs);
    }

    /// Has rules see these values as constants, until the next call.
    pub fn assume_constants(&mut self, constants: Vec<(Value, Attr)>) {
        self.ir.assumed = constants;
    }

    /// Tells the driver nothing: call [`Rewriter::notify_modified`] if MLIR's rule does so.
    pub fn set_type(&mut self, value: Value, ty: Type) {
        self.ir.set_type(value, ty);
    }

    pub fn set_location(&mut self, op: Op, location: impl Into<Option<Attr>>) {
        self.ir.set_location(op, location.into());
    }
}
