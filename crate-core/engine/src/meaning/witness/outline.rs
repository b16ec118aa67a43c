//! What is watched in one state of a function and its callees, and how values flow between those places.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::define::{EffectKind, Function, RegionFlow, Traits};
use crate::eval::compiled::watch::{Probe, Probes};
use crate::eval::held_as;
use crate::ir::{Attr, Block, Ir, Op, Type, Value, Values};
use crate::problem::Span;
use crate::rewrite::effects::own_effects;

/// Stands for the name of the op that defines an argument of a block which branches lead to.
pub const BLOCK: &str = "^";

/// Only items of one role are matched.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// A value, or what an op leaves in a memref as a whole.
    Value,
    /// What an op writes to memory.
    Store,
    /// What decides where control goes.
    Branch,
    /// What is returned, or is given to a call or another op whose effects are not known.
    Handover,
}

/// One thing that may have a counterpart in the other state.
pub struct Item {
    pub role: Role,
    /// For an argument, the op that its block belongs to.
    pub op: Op,
    pub block: Block,
    /// `None` if only the op's visits are watched.
    pub value: Option<Value>,
    pub ty: Type,
    pub probe: usize,
    pub access: Option<Access>,
    /// It can be seen from outside the values of the function.
    pub is_sink: bool,
    pub is_constant: bool,
    pub is_argument: bool,
    /// It is an element of a tensor or of memory.
    pub is_read: bool,
    pub label: Label,
    /// Of the first op that uses it.
    pub user: Option<Label>,
    /// The op's operands that are watched.
    pub inputs: Values,
    /// All values that flow into the op.
    pub sources: Values,
}

#[derive(Clone, Copy)]
pub struct Access {
    pub probe: usize,
    /// `None` if it goes through a pointer.
    pub memref: Option<Type>,
}

/// What the text says of an item.
#[derive(Clone, Copy)]
pub struct Label {
    pub name: &'static str,
    pub attrs: Attr,
    /// Among the results, the arguments or the operands.
    pub position: usize,
    pub span: Span,
    pub location: Option<Attr>,
}

#[derive(Default)]
pub struct Outline {
    /// In the order of the text.
    pub items: Vec<Item>,
    /// The probe at the definition of each value that has one.
    pub probe_of: FxHashMap<Value, usize>,
    /// The item of each such value but the arguments of functions.
    pub item_of: FxHashMap<Value, usize>,
    /// What each value is computed or handed on from.
    pub sources: FxHashMap<Value, Values>,
}

/// Pointers and memrefs are left out, since two states number their buffers differently.
fn is_watched(ty: Type) -> bool {
    !ty.is_memref() && has_numbers(ty)
}

fn has_numbers(ty: Type) -> bool {
    let element = held_as(ty);
    element.complex_part().unwrap_or(element).width().is_some()
}

impl Label {
    fn new(ir: &Ir, op: Op, position: usize) -> Label {
        Label { name: ir.name(op), attrs: ir.attrs(op), position, span: ir.span(op), location: ir.location(op) }
    }
}

/// The function and those that it may call, in the order of the text.
fn with_callees(ir: &Ir, function: Op) -> Vec<Op> {
    let mut found = FxHashSet::from_iter([function]);
    let mut pending = vec![function];
    while let Some(caller) = pending.pop() {
        for op in ir.pre_order(caller).into_iter().skip(1) {
            let named = ir.references(op).into_iter().filter_map(|symbol| ir.locate_symbol(op, symbol));
            pending.extend(named.filter(|&callee| Function::of(ir, callee).is_some() && found.insert(callee)));
        }
    }
    ir.pre_order(ir.root).into_iter().filter(|op| found.contains(op)).collect()
}

/// Its operands, and what the terminators of its regions hand on.
fn flowing_into(ir: &Ir, op: Op) -> Values {
    let yielded = ir.child_blocks(op).flat_map(|block| ir.operands(ir.terminator(block)));
    ir.operands(op).into_iter().chain(yielded).collect()
}

impl Outline {
    pub fn new(ir: &Ir, function: Op) -> (Outline, Probes) {
        let mut builder = Builder { ir, outline: Outline::default(), probes: Probes::default() };
        for function in with_callees(ir, function) {
            for op in ir.pre_order(function).into_iter().skip(1) {
                let Some(block) = ir.block(op) else { continue };
                if ir.first_op(block) == Some(op) {
                    builder.arguments(block, function);
                }
                builder.op(op, block, function);
            }
        }
        (builder.outline, builder.probes)
    }
}

struct Builder<'a> {
    ir: &'a Ir,
    outline: Outline,
    probes: Probes,
}

impl Builder<'_> {
    /// Adds an item, which the caller may go on to describe.
    fn push(&mut self, role: Role, op: Op, block: Block, probe: Probe) -> &mut Item {
        let ir = self.ir;
        let value = match probe {
            Probe::Value(value) | Probe::Operand(_, value) | Probe::Contents(_, value) => Some(value),
            Probe::Access(_) | Probe::Visit(_) => None,
        };
        let number = self.probes.add(ir, probe);
        let mut item = Item {
            role,
            op,
            block,
            value,
            ty: value.map_or_else(Type::unknown, |value| ir.ty(value)),
            probe: number,
            access: None,
            is_sink: !matches!(probe, Probe::Value(_)),
            is_constant: false,
            is_argument: false,
            is_read: false,
            label: Label::new(ir, op, 0),
            user: None,
            inputs: ir.operands(op).into_iter().filter(|&operand| is_watched(ir.ty(operand))).collect(),
            sources: flowing_into(ir, op),
        };
        if let Probe::Value(value) = probe {
            item.label.position = ir.position(value);
            item.user = ir.first_use(value).map(|slot| Label::new(ir, ir.user(slot), 0));
            self.outline.probe_of.insert(value, number);
            self.outline.item_of.insert(value, self.outline.items.len());
        }
        self.outline.items.push(item);
        self.outline.items.last_mut().expect("one has just been pushed")
    }

    fn arguments(&mut self, block: Block, function: Op) {
        let ir = self.ir;
        let parent = ir.block_parent(block).unwrap_or(function);
        for (position, argument) in ir.args(block).into_iter().enumerate() {
            let is_of_use = is_watched(ir.ty(argument)) && !ir.is_unused(argument);
            if parent == function && ir.is_entry(block) {
                if is_of_use {
                    self.outline.probe_of.insert(argument, self.probes.add(ir, Probe::Value(argument)));
                }
                continue;
            }
            let passed = |(branch, successor)| ir.forwarded_values(branch, successor).get(position).copied();
            let sources: Values = if ir.is_entry(block) {
                flowing_into(ir, parent)
            } else {
                ir.incoming(block).filter_map(passed).collect()
            };
            self.outline.sources.insert(argument, sources.clone());
            if is_of_use {
                let item = self.push(Role::Value, parent, block, Probe::Value(argument));
                item.is_argument = true;
                item.inputs.clear();
                item.sources = sources;
                if ir.is_entry(block) {
                    item.is_read = !item.ty.is_index() && ir.def(parent).interface::<RegionFlow>().is_none();
                } else {
                    item.label = Label { name: BLOCK, span: ir.value_span(argument), location: None, ..item.label };
                }
            }
        }
    }

    fn op(&mut self, op: Op, block: Block, function: Op) {
        let ir = self.ir;
        let effects = own_effects(ir, op);
        let affected = |kind| {
            let effects = effects.iter().flatten().filter(|effect| effect.kind.contains(kind));
            effects.filter_map(|effect| effect.on).collect::<SmallVec<[Value; 2]>>()
        };
        let written = affected(EffectKind::WRITE);
        let may_write =
            effects.as_ref().is_none_or(|all| all.iter().any(|effect| effect.kind.contains(EffectKind::WRITE)));
        let is_terminator = ir.has(op, Traits::TERMINATOR);
        let is_elementary = !ir.has_regions(op) && !is_terminator;
        let is_whole = ir.has_regions(op) || ir.operand_types(op).iter().all(|ty| ty.is_memref());

        if ir.successor_count(op) > 1 {
            self.operands(Role::Branch, op, block, &[ir.operand(op, 0)]);
        } else if ir.def(op).interface::<RegionFlow>().is_some() && written.is_empty() {
            let mut bounds = ir.operands(op);
            bounds.retain(|&mut operand| ir.ty(operand).is_int_or_index());
            self.operands(Role::Branch, op, block, &bounds);
        } else if is_terminator && ir.successor_count(op) == 0 && ir.parent(op) == Some(function) {
            self.operands(Role::Handover, op, block, &ir.operands(op));
        } else if is_whole && !written.is_empty() {
            for &memref in written.iter().filter(|&&memref| ir.ty(memref).is_memref() && has_numbers(ir.ty(memref))) {
                self.push(Role::Value, op, block, Probe::Contents(op, memref));
            }
        } else if is_elementary && let Some(&target) = written.first() {
            self.store(op, block, target);
        } else if is_elementary && may_write {
            self.operands(Role::Handover, op, block, &ir.operands(op));
        }

        let mut read = affected(EffectKind::READ).first().copied().filter(|_| is_elementary && written.is_empty());
        for result in ir.results(op) {
            self.outline.sources.insert(result, flowing_into(ir, op));
            if is_watched(ir.ty(result)) && !is_terminator {
                let access = read.take().map(|source| self.access(op, source));
                let item = self.push(Role::Value, op, block, Probe::Value(result));
                item.is_constant = ir.def(op).constant.is_some();
                item.is_read = access.is_some() || is_elementary && is_element_of(item.ty, ir.operand_type(op, 0));
                item.access = access;
            }
        }
    }

    fn access(&mut self, op: Op, through: Value) -> Access {
        let ty = self.ir.ty(through);
        Access { probe: self.probes.add(self.ir, Probe::Access(op)), memref: ty.is_memref().then_some(ty) }
    }

    fn operands(&mut self, role: Role, op: Op, block: Block, operands: &[Value]) {
        let first = self.outline.items.len();
        for (position, &operand) in operands.iter().enumerate() {
            if is_watched(self.ir.ty(operand)) {
                self.push(role, op, block, Probe::Operand(op, operand)).label.position = position;
            }
        }
        if self.outline.items.len() == first {
            self.push(role, op, block, Probe::Visit(op));
        }
    }

    /// What is stored is taken to be the first operand, or else the last. The subscripts follow the target.
    fn store(&mut self, op: Op, block: Block, target: Value) {
        let operands = self.ir.operands(op);
        let stored = if operands.first() == Some(&target) { operands.last() } else { operands.first() };
        let probe = match stored {
            Some(&stored) if is_watched(self.ir.ty(stored)) => Probe::Operand(op, stored),
            _ => Probe::Visit(op),
        };
        self.push(Role::Store, op, block, probe);
        let access = self.access(op, target);
        if let Some(item) = self.outline.items.last_mut() {
            item.access = Some(access);
        }
    }
}

fn is_element_of(ty: Type, tensor: Type) -> bool {
    tensor.is_tensor() && tensor.element() == ty && !ty.is_index()
}
